"""Pushes that wait to be sent, and the key that signs them.

A letter is written with the move that causes it. Claiming one moves its time past a lease, so one
server sends it, and another does if that one dies first.
"""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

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
    # Set on a letter that was written while its reader was looking: see `Attention`.
    Column("held", Integer),
    Index("letters_by_device", "room", "device", unique=True),
    Index("letters_by_time", "due_at"),
)


# A newer letter replaces a waiting one only within its channel. "seat" cannot be muted.
Channel: TypeAlias = Literal["game", "chat", "ask", "seat"]


class Address(NamedTuple):
    """A digest of a subscription's endpoint, the name of its service, and all of it in JSON."""

    device: str
    service: str
    subscription: str


@dataclass(frozen=True, slots=True)
class Recipients:
    """A player's devices: those subscribed at the seat, and those of the profiles that hold it."""

    room: str
    addresses: Sequence[Address] = ()
    holds: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Letter:
    """With `held`, it waits while `Attention.level` is that or more."""

    to: Recipients
    channel: Channel
    message: Mapping[str, object]
    at: float
    expires_at: float
    held: int | None = None


@dataclass(frozen=True, slots=True)
class Recall:
    """Takes back the game's letter that still waits: its player has moved, or wants no more."""

    to: Recipients


@dataclass(frozen=True, slots=True)
class Attention:
    """The mover has begun or ceased to look, which holds their letters back or lets them go."""

    room: str
    level: int
    at: float


Mail: TypeAlias = Letter | Recall | Attention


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


_INSERT: dict[str, Any] = {"postgresql": postgresql.insert, "sqlite": sqlite.insert}


def _unlocked(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Senders never wait for a row, so they cannot deadlock with a move that replaces it."""
    return select(letters.c.id).where(*conditions).with_for_update(skip_locked=True)


async def claim(
    connection: AsyncConnection, now: float, until: float, limit: int, busy: Collection[str] = ()
) -> list[Claimed]:
    """Take the letters that are due, longest first, but none for the services that are `busy`."""
    due = _unlocked(letters.c.due_at <= now, letters.c.service.not_in(busy))
    # Apart from the update: PostgreSQL may run a subquery again, and take more each time.
    chosen = (await connection.scalars(due.order_by(letters.c.due_at).limit(limit))).all()
    taking = (
        letters.update()
        .where(letters.c.id.in_(chosen), letters.c.due_at <= now)
        .values(due_at=until, tries=letters.c.tries + 1)
        .returning(*(letters.c[name] for name in Claimed.__slots__))
    )
    return [Claimed(*row) for row in await connection.execute(taking)] if chosen else []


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
