"""Wake-up calls between servers. A notice names what to read again, and carries no data."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

CHANNEL = "machiavelli"
# PostgreSQL takes at most 8,000 bytes in a notice.
_CHANGES_PER_NOTICE = 200
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))


class Topic(StrEnum):
    LOG = "l"
    DRAFT = "d"
    PRESENCE = "p"
    # A server that had sockets open to the room is gone.
    SERVER_LOST = "s"


_TOPICS = {topic.value: topic for topic in Topic}


async def announce(
    connection: AsyncConnection, server: str, changes: Sequence[tuple[Topic, str]]
) -> None:
    """Tell every server of these (topic, room) changes when the transaction commits."""
    for start in range(0, len(changes), _CHANGES_PER_NOTICE):
        words = (topic + room for topic, room in changes[start : start + _CHANGES_PER_NOTICE])
        await connection.execute(_NOTIFY, {"payload": " ".join((server, *words))})


def changes_by_others(payload: str, server: str) -> Iterator[tuple[Topic, str]]:
    sender, *words = payload.split(" ")
    if sender != server:
        yield from ((_TOPICS[word[:1]], word[1:]) for word in words if word[:1] in _TOPICS)
