"""Putting a backup's rooms and profiles into a database, while servers may be using it."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import Literal, TypeAlias

from sqlalchemy import select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.backup.file import BackupError, SavedProfile, SavedRoom
from machiavelli.backup.profiles import write_profiles
from machiavelli.store.database import Database
from machiavelli.store.deletion import delete_rooms
from machiavelli.store.errors import ConflictError
from machiavelli.store.logs import as_bytes
from machiavelli.store.outbox import Key, offer_key, push_key
from machiavelli.store.rows import RESTORED
from machiavelli.store.schema import migrate_beside_servers, refuse_if_served
from machiavelli.store.sqlite_file import sole_server
from machiavelli.store.tables import log, rooms

Outcome: TypeAlias = Literal["added", "kept", "replaced", "profiles"]
Batch: TypeAlias = Sequence[SavedRoom | SavedProfile]


async def write_backup(
    database: Database, batches: Callable[[], Iterable[Batch]], key: Key | None, *, replace: bool
) -> Counter[Outcome]:
    """Add what the database lacks, all or none. `batches` may be called twice.

    A server keeps its rooms' states in memory, so only with none running can one be replaced.
    """

    async def write(connection: AsyncConnection) -> Counter[Outcome]:
        if replace and database.shared:
            # A server that starts from now on cannot join, and so loads no room, until the commit.
            await connection.exec_driver_sql("LOCK TABLE servers IN EXCLUSIVE MODE")
            await refuse_if_served(connection, database)
        # Every subscription dies with its key. A new server's own has none to lose.
        takes_key = replace or await connection.scalar(select(rooms.c.id != "").limit(1)) is None
        outcomes = Counter[Outcome]()
        for batch in batches():
            if tables := [item for item in batch if isinstance(item, SavedRoom)]:
                outcomes.update(await _write_batch(connection, database, tables, replace))
            if people := [item for item in batch if isinstance(item, SavedProfile)]:
                outcomes["profiles"] += await write_profiles(connection, database, people, replace)
        if key:
            if takes_key:
                await connection.execute(push_key.delete())
            await offer_key(connection, key)
        return outcomes

    await migrate_beside_servers(database)
    with sole_server(database) if replace else nullcontext():
        try:
            return await database.run(write, commit=True, patience=None)
        except ConflictError:
            raise BackupError("another restore is adding the same rooms: try again") from None


async def _write_batch(
    connection: AsyncConnection, database: Database, batch: Sequence[SavedRoom], replace: bool
) -> dict[Outcome, int]:
    ids = [room.id for room in batch]
    present = set(await connection.scalars(select(rooms.c.id).where(rooms.c.id.in_(ids))))
    # A log can outlive its room's own row.
    logged = set(await connection.scalars(select(log.c.room).where(log.c.room.in_(ids)).distinct()))
    kept = set() if replace else present
    if kept:
        await _check_kept(connection, database, [room for room in batch if room.id in kept])
    if in_the_way := (present | logged) - kept:
        await delete_rooms(connection, in_the_way)
    if written := [room for room in batch if room.id not in kept]:
        await _add(connection, written)
    return {"added": len(batch) - len(present), "replaced" if replace else "kept": len(present)}


async def _check_kept(
    connection: AsyncConnection, database: Database, batch: Sequence[SavedRoom]
) -> None:
    """An entry holds the instant at which it was made, so an equal one has an equal past."""
    ends = select(log.c.room, as_bytes(log.c.body, database)).where(
        log.c.room.in_([room.id for room in batch]),
        tuple_(log.c.room, log.c.seq).in_([(room.id, len(room.entries)) for room in batch]),
    )
    found = {row[0]: row[1] for row in await connection.execute(ends)}
    for room in batch:
        if found.get(room.id) != room.entries[-1][1].encode():
            raise BackupError(
                f"room {room.id} is in the database without the backup's last move: delete that "
                "room first, or stop every server and add --replace to overwrite them all"
            )


async def _add(connection: AsyncConnection, batch: Sequence[SavedRoom]) -> None:
    # Used now, or the rooms of an old backup would be deleted as abandoned within the hour.
    now = time.time()
    heads = [
        {
            "id": room.id,
            "used_at": now,
            "snapshot_seq": room.snapshot_seq,
            "snapshot": room.snapshot,
            "due_at": RESTORED if room.over_days else None,
        }
        for room in batch
    ]
    await connection.execute(rooms.insert(), heads)
    # Straight to the driver: moves wait meanwhile, and SQLAlchemy's work on each row adds up.
    entries = [
        (room.id, seq, match, body)
        for room in batch
        for seq, (match, body) in enumerate(room.entries, 1)
    ]
    await connection.exec_driver_sql(str(log.insert().compile(connection.sync_engine)), entries)
