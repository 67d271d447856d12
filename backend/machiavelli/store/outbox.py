"""Pushes that wait to be sent, and the key that signs them.

A letter is written with the move that causes it. Claiming one moves its time past a lease, so one
server sends it, and another does if that one dies first.
"""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    func,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.tables import metadata

# One row. A backup needs it: every subscription dies with the key.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private", Text, nullable=False),
    Column("public", Text, nullable=False),
)

letters = Table(
    "letters",
    metadata,
    # New with each letter, so that finishing an older one never touches its replacement.
    Column("id", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("device", Text, nullable=False),
    Column("service", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Index("letters_by_device", "room", "device", unique=True),
    Index("letters_by_time", "due_at"),
)


@dataclass(frozen=True, slots=True)
class Letter:
    """A push for one device. It replaces any that still waits for that device from that room."""

    room: str
    device: str
    service: str
    body: str
    due_at: float
    expires_at: float


@dataclass(frozen=True, slots=True)
class Recall:
    """Takes back what still waits for a device: its player has moved, or wants no more."""

    room: str
    device: str


@dataclass(frozen=True, slots=True)
class Claimed:
    id: str
    room: str
    service: str
    body: str
    expires_at: float
    tries: int


@dataclass(frozen=True, slots=True)
class Key:
    """`private` is in PEM; `public` is the point in base64url, as browsers take it."""

    private: str
    public: str


def device_of(endpoint: str) -> str:
    return hashlib.sha256(endpoint.encode(errors="replace")).hexdigest()[:32]


def _replacing(insert: postgresql.Insert | sqlite.Insert) -> postgresql.Insert | sqlite.Insert:
    changing = ("id", "body", "due_at", "expires_at", "tries")
    return insert.on_conflict_do_update(
        index_elements=["room", "device"], set_={name: insert.excluded[name] for name in changing}
    )


_INSERT: dict[str, Any] = {"postgresql": postgresql.insert, "sqlite": sqlite.insert}
_POST = {dialect: _replacing(insert(letters)) for dialect, insert in _INSERT.items()}
_RECALL = letters.delete().where(
    letters.c.room == bindparam("room"), letters.c.device == bindparam("device")
)


async def post(connection: AsyncConnection, mail: Iterable[Letter | Recall]) -> None:
    """Write these in the caller's transaction. For one room and device, the last one counts."""
    latest = {(item.room, item.device): item for item in mail}.values()
    posted = [
        asdict(item) | {"id": secrets.token_hex(12), "tries": 0}
        for item in latest
        if isinstance(item, Letter)
    ]
    if posted:
        await connection.execute(_POST[connection.dialect.name], posted)
    if recalled := [asdict(item) for item in latest if isinstance(item, Recall)]:
        await connection.execute(_RECALL, recalled)


def _unlocked(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Senders never wait for a row, so they cannot deadlock with a move that replaces it."""
    return select(letters.c.id).where(*conditions).with_for_update(skip_locked=True)


async def claim(
    connection: AsyncConnection, now: float, until: float, limit: int, busy: Collection[str] = ()
) -> list[Claimed]:
    """Take the letters that are due, longest first, but none for the services that are `busy`."""
    due = _unlocked(letters.c.due_at <= now, letters.c.service.not_in(busy))
    taking = (
        letters.update()
        .where(letters.c.id.in_(due.order_by(letters.c.due_at).limit(limit)))
        .values(due_at=until, tries=letters.c.tries + 1)
        .returning(*(letters.c[name] for name in Claimed.__slots__))
    )
    return [Claimed(*row) for row in await connection.execute(taking)]


async def settle(connection: AsyncConnection, outcomes: Mapping[str, float | None]) -> None:
    """For each claimed letter's id: when to try it again, or None when it is done with."""
    if done := [letter for letter, again in outcomes.items() if again is None]:
        finished = letters.c.id.in_(_unlocked(letters.c.id.in_(done)))
        await connection.execute(letters.delete().where(finished))
    if put_off := [{"letter": id_, "again": at} for id_, at in outcomes.items() if at is not None]:
        this = letters.c.id.in_(_unlocked(letters.c.id == bindparam("letter")))
        await connection.execute(
            letters.update().where(this).values(due_at=bindparam("again")), put_off
        )


async def next_due(connection: AsyncConnection, busy: Collection[str] = ()) -> float | None:
    earliest = select(func.min(letters.c.due_at)).where(letters.c.service.not_in(busy))
    when: float | None = await connection.scalar(earliest)
    return when


async def read_key(connection: AsyncConnection) -> Key | None:
    row = (await connection.execute(select(push_key.c.private, push_key.c.public))).first()
    return Key(*row) if row else None


async def offer_key(connection: AsyncConnection, key: Key) -> Key:
    """The database's key: this one, unless another server's came first."""
    insert = _INSERT[connection.dialect.name](push_key).values(id=1, **asdict(key))
    await connection.execute(insert.on_conflict_do_nothing())
    return await read_key(connection) or key
