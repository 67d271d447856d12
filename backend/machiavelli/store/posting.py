"""How what a room posts becomes a row of the outbox for each device that wants it."""

import json
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from sqlalchemy import Double, Integer, Row, bindparam, case, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.outbox import Address, Attention, Channel, Letter, Mail, Recipients, letters
from machiavelli.store.profile_tables import devices, seats

# Nobody looks at one turn for so long: the server that saw them looking has died.
LONGEST_HOLD_SECONDS = 3600
# Long enough for a reload.
RELEASE_SECONDS = 2


def _replacing(insert: postgresql.Insert | sqlite.Insert) -> postgresql.Insert | sqlite.Insert:
    changing = ("id", "body", "due_at", "expires_at", "tries", "held")
    return insert.on_conflict_do_update(
        index_elements=["room", "device"], set_={name: insert.excluded[name] for name in changing}
    )


_POST = {
    "postgresql": _replacing(postgresql.insert(letters)),
    "sqlite": _replacing(sqlite.insert(letters)),
}
_RECALL = letters.delete().where(
    letters.c.room == bindparam("room"), letters.c.device == bindparam("device")
)
_HOLD = (
    letters.update()
    .where(letters.c.room == bindparam("of"), letters.c.held.is_not(None), letters.c.tries == 0)
    .values(
        due_at=case(
            (letters.c.held <= bindparam("level", type_=Integer), bindparam("later", type_=Double)),
            else_=bindparam("soon", type_=Double),
        )
    )
)
_SUBSCRIBERS = (
    select(seats, devices.c.push, devices.c.address, devices.c.service, devices.c.subscription)
    .join(devices, devices.c.profile == seats.c.profile)
    .where(seats.c.room.in_(bindparam("rooms", expanding=True)), devices.c.address.is_not(None))
    .where(devices.c.service.is_not(None))
)

_Subscriber: TypeAlias = Row[*tuple[Any, ...]]


async def post(connection: AsyncConnection, mail: Sequence[Mail]) -> None:
    """Write these in the caller's transaction. For one device and channel, the last one counts."""
    addressed = [item for item in mail if not isinstance(item, Attention)]
    subscribers = defaultdict[str, list[_Subscriber]](list)
    if rooms := {item.to.room for item in addressed if item.to.holds}:
        for row in await connection.execute(_SUBSCRIBERS, {"rooms": [*rooms]}):
            subscribers[row.room].append(row)
    latest: dict[tuple[str, str], dict[str, object] | None] = {}
    for item in addressed:
        room = item.to.room
        channel = item.channel if isinstance(item, Letter) else "game"
        for address in _addresses(item.to, channel, subscribers[room]):
            slot = address.device if channel == "game" else f"{address.device} {channel}"
            latest[room, slot] = _row(item, address, slot) if isinstance(item, Letter) else None
    holds = [
        {
            "of": item.room,
            "level": item.level,
            "later": item.at + LONGEST_HOLD_SECONDS,
            "soon": item.at + RELEASE_SECONDS,
        }
        for item in mail
        if isinstance(item, Attention)
    ]
    recalled = [{"room": room, "device": slot} for (room, slot), row in latest.items() if not row]
    for statement, rows in (
        (_POST[connection.dialect.name], [row for row in latest.values() if row]),
        (_RECALL, recalled),
        (_HOLD, holds),
    ):
        if rows:
            await connection.execute(statement, rows)


async def recall_all(connection: AsyncConnection, device: str, room: str | None = None) -> None:
    """Take back what waits for a device, or, but for news of the seat, what one room sent it."""
    slots = [device, f"{device} chat", f"{device} ask", *([] if room else [f"{device} seat"])]
    waiting = letters.delete().where(letters.c.device.in_(slots))
    await connection.execute(waiting.where(letters.c.room == room) if room else waiting)


async def mark_gone(connection: AsyncConnection, address: Address) -> None:
    """Its service says that this subscription has ended."""
    ended = devices.update().where(devices.c.address == address.device)
    await connection.execute(ended.values(push="gone"))


def _addresses(
    to: Recipients, channel: Channel, subscribers: Sequence[_Subscriber]
) -> Iterator[Address]:
    """Where a profile knows a subscription of the seat too, its switch and its mutes decide."""
    theirs = [row for row in subscribers if row.hold in to.holds]
    known = {row.address for row in theirs}
    yield from (address for address in to.addresses if address.device not in known)
    for row in theirs:
        muted = row.muted or (channel == "chat" and row.chat_muted)
        if row.push == "on" and (channel == "seat" or not muted):
            yield Address(row.address, row.service, row.subscription)


def _row(letter: Letter, address: Address, slot: str) -> dict[str, object]:
    return {
        "id": secrets.token_hex(12),
        "room": letter.to.room,
        "device": slot,
        "service": address.service,
        "body": f"[{address.subscription}, {json.dumps(letter.message)}]",
        "due_at": letter.at + (LONGEST_HOLD_SECONDS if letter.held else 0),
        "expires_at": letter.expires_at,
        "tries": 0,
        "held": letter.held,
    }
