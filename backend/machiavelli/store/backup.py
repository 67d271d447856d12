"""Rooms out of a database and into one, while servers may be using either."""

import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import nullcontext
from typing import Literal, TypeAlias

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, case, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.resources import resource_folder
from machiavelli.store.backup_file import BackupError, SavedRoom
from machiavelli.store.database import DRIVER_ERRORS, Database, cause
from machiavelli.store.errors import ConflictError, UnavailableError
from machiavelli.store.lock import sole_server
from machiavelli.store.schema import migrate
from machiavelli.store.tables import drafts, log, presence, reviews, rooms, servers

Outcome: TypeAlias = Literal["added", "kept", "replaced"]

# One statement sees one instant, on either database. Reviews are left out: they are worked out
# again on demand.
_EVERYTHING = (
    select(
        log.c.room,
        log.c.seq,
        log.c.match,
        log.c.body,
        rooms.c.snapshot_seq,
        case((log.c.seq == 1, rooms.c.snapshot)),
    )
    .join(rooms, rooms.c.id == log.c.room)
    .order_by(log.c.room, log.c.seq)
)
_ROWS_AT_A_TIME = 500


async def read_rooms(database: Database) -> AsyncGenerator[SavedRoom, None]:
    """Every room as it was at one instant. The database is neither created nor migrated."""
    if database.path and not database.path.is_file():
        raise BackupError(f"{database} does not exist: set MACHIAVELLI_DATABASE_URL")
    # Not `Database.run`, whose second try would give the first rooms twice.
    try:
        async with database.engine.connect() as connection:
            await connection.run_sync(_check_schema, database)
            if database.shared:
                # The reader may be a slow pipe, and this transaction holds up no move.
                await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout=0")
            room = None
            async for rows in (await connection.stream(_EVERYTHING)).partitions(_ROWS_AT_A_TIME):
                for room_id, seq, match, body, snapshot_seq, snapshot in rows:
                    if room is None or room.id != room_id:
                        if room:
                            yield room
                        room = SavedRoom(room_id, snapshot_seq, snapshot)
                    room.entries.append((match, body))
                    if seq != len(room.entries):
                        raise BackupError(f"{database} lacks entry {seq - 1} of room {room_id}")
            if room:
                yield room
    except DRIVER_ERRORS as error:
        raise UnavailableError(f"cannot read {database}: {cause(error)}") from error


def _check_schema(connection: Connection, database: Database) -> None:
    scripts = ScriptDirectory(resource_folder("migrations")).walk_revisions()
    heads = MigrationContext.configure(connection).get_current_heads()
    if not heads:
        raise BackupError(f"no Machiavelli server has used {database}")
    if not {script.revision for script in scripts}.issuperset(heads):
        raise BackupError(f"{database} was written by a newer version of Machiavelli: upgrade")


async def write_rooms(
    database: Database, saved_rooms: Callable[[], Iterable[SavedRoom]], *, replace: bool
) -> Counter[Outcome]:
    """Add the rooms that the database lacks, all or none. `saved_rooms` may be called twice.

    A server keeps its rooms' states in memory, so only with none running can one be replaced.
    """

    async def write(connection: AsyncConnection) -> Counter[Outcome]:
        if replace and database.shared:
            await _keep_servers_out(connection, database)
        return Counter([await _write_room(connection, room, replace) for room in saved_rooms()])

    with sole_server(database) if replace else nullcontext():
        await migrate(database)
        try:
            return await database.run(write, commit=True, patience=None)
        except ConflictError:
            raise BackupError("another restore is adding the same rooms: try again") from None


async def _keep_servers_out(connection: AsyncConnection, database: Database) -> None:
    """A server that starts from now on cannot join, and so loads no room, until the commit."""
    await connection.exec_driver_sql("LOCK TABLE servers IN EXCLUSIVE MODE")
    if await connection.scalar(select(servers.c.id).where(servers.c.expires_at > time.time())):
        raise BackupError(f"another server is using {database}: stop every server first")


async def _write_room(connection: AsyncConnection, room: SavedRoom, replace: bool) -> Outcome:
    present = await connection.scalar(select(rooms.c.id).where(rooms.c.id == room.id))
    if present and not replace:
        # An entry holds the instant at which it was made, so an equal one has an equal past.
        last = select(log.c.body).where(log.c.room == room.id, log.c.seq == len(room.entries))
        if await connection.scalar(last) != room.entries[-1][1]:
            raise BackupError(
                f"room {room.id} is in the database without the backup's last move: "
                "to overwrite it, stop every server and add --replace"
            )
        return "kept"
    if present:
        await connection.execute(rooms.delete().where(rooms.c.id == room.id))
        for table in (log, reviews, drafts, presence):
            await connection.execute(table.delete().where(table.c.room == room.id))
    # Used now, or the rooms of an old backup would be deleted as abandoned within the hour.
    await connection.execute(
        rooms.insert(),
        {
            "id": room.id,
            "used_at": time.time(),
            "snapshot_seq": room.snapshot_seq,
            "snapshot": room.snapshot,
        },
    )
    await connection.execute(
        log.insert(),
        [
            {"room": room.id, "seq": seq, "match": match, "body": body}
            for seq, (match, body) in enumerate(room.entries, 1)
        ],
    )
    return "replaced" if present else "added"
