"""Reading a whole database as it was at one instant, damaged or not, while servers use it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Double, Integer, case, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.backup.file import LeftOut, SavedProfile
from machiavelli.backup.profiles import read_profiles
from machiavelli.store.database import DRIVER_ERRORS, Database, cause
from machiavelli.store.errors import UnavailableError
from machiavelli.store.logs import as_bytes
from machiavelli.store.outbox import Key, push_key
from machiavelli.store.profile_tables import profiles
from machiavelli.store.schema import revision_in_use
from machiavelli.store.tables import log, rooms

_ROWS_AT_A_TIME = 1000
_SINCE_LAST_SEQ = "0002"
_SINCE_PUSH_KEY = "0003"
_SINCE_PROFILES = "0004"


@dataclass(slots=True)
class StoredRoom:
    """A room's rows, unchecked. It is not `listed` if its log has outlived its own row."""

    id: str
    last_seq: int
    snapshot_seq: int
    snapshot: bytes | None
    rows: list[tuple[int, bytes]] = field(default_factory=list)
    used_at: float = 0.0
    listed: bool = True


class Instant:
    """Reviews, scores and listings are not read: they are worked out again from the log."""

    def __init__(self, connection: AsyncConnection, database: Database, revision: str) -> None:
        self._connection = connection
        self._database = database
        self._revision = revision

    async def room_count(self) -> int:
        return await self._connection.scalar(select(func.count()).select_from(rooms)) or 0

    async def profile_count(self) -> int:
        if self._revision < _SINCE_PROFILES:
            return 0
        return await self._connection.scalar(select(func.count()).select_from(profiles)) or 0

    async def profiles(self) -> AsyncIterator[SavedProfile | LeftOut]:
        if self._revision >= _SINCE_PROFILES:
            async for profile in read_profiles(self._connection):
                yield profile

    async def key(self) -> Key | None:
        if self._revision < _SINCE_PUSH_KEY:
            return None
        halves = select(self._bytes(push_key.c.private), self._bytes(push_key.c.public))
        row = (await self._connection.execute(halves)).first()
        return Key(*map(as_text, row)) if row else None

    async def rooms(self) -> AsyncIterator[StoredRoom]:
        # The first schema knew only that a log reaches its snapshot.
        last = rooms.c.last_seq if self._revision >= _SINCE_LAST_SEQ else rooms.c.snapshot_seq
        entries = (
            select(
                self._bytes(log.c.room),
                log.c.seq,
                self._bytes(log.c.body),
                cast(last, Integer),
                cast(rooms.c.snapshot_seq, Integer),
                cast(rooms.c.used_at, Double),
                case((log.c.seq == 1, self._bytes(rooms.c.snapshot))),
            )
            .outerjoin(rooms, rooms.c.id == log.c.room)
            # Other rows without a room are what the first release left of a deleted one.
            .where(rooms.c.id.is_not(None) | _has_opening(log.c.room))
            .order_by(log.c.room, log.c.seq)
        )
        room, current = None, None
        async for some in (await self._connection.stream(entries)).partitions(_ROWS_AT_A_TIME):
            for room_id, seq, body, last_seq, snapshot_seq, used_at, snapshot in some:
                if room is None or room_id != current:
                    if room:
                        yield room
                    room = StoredRoom(as_text(room_id), last_seq or 0, snapshot_seq or 0, snapshot)
                    room.used_at, room.listed = used_at or 0.0, last_seq is not None
                    current = room_id
                room.rows.append((seq, body or b""))
        if room:
            yield room
        bare = select(self._bytes(rooms.c.id)).where(~exists().where(log.c.room == rooms.c.id))
        for room_id in await self._connection.scalars(bare):
            yield StoredRoom(as_text(room_id), 0, 0, None)

    def _bytes(self, column: ColumnElement[str]) -> ColumnElement[bytes]:
        return as_bytes(column, self._database)


@asynccontextmanager
async def one_instant(database: Database) -> AsyncIterator[Instant]:
    """The database is neither created nor migrated."""
    revision = await revision_in_use(database)
    # Not `Database.run`, whose second try would give the first rooms twice.
    try:
        async with database.engine.connect() as connection:
            if database.shared:
                await connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                # The reader may be a slow pipe, and this transaction holds up no move.
                await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout=0")
            else:
                await connection.exec_driver_sql("BEGIN")
            yield Instant(connection, database, revision)
    except DRIVER_ERRORS as error:
        # An OSError here is the caller's own: the drivers' come wrapped.
        if isinstance(error, OSError):
            raise
        raise UnavailableError(f"cannot read {database}: {cause(error)}") from error


def _has_opening(room: ColumnElement[str]) -> ColumnElement[bool]:
    opening = log.alias("opening")
    return exists().where(opening.c.room == room, opening.c.seq == 1)


def as_text(damaged: bytes) -> str:
    """As near as either database can store."""
    return damaged.replace(b"\0", b"").decode(errors="replace")
