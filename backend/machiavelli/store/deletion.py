"""Deleting rooms, with all that any table holds of them."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.outbox import letters
from machiavelli.store.profile_tables import listings
from machiavelli.store.tables import drafts, log, presence, reviews, rooms, scores

# A profile keeps its results, and its place at a room that a backup may yet bring back.
ROOM_TABLES = (log, scores, reviews, drafts, presence, letters, listings)


async def delete_rooms(connection: AsyncConnection, room_ids: Collection[str]) -> int:
    """Returns how many there were. The rooms go first, so that no entry can be added after."""
    deleted = await connection.execute(rooms.delete().where(rooms.c.id.in_(room_ids)))
    for table in ROOM_TABLES:
        await connection.execute(table.delete().where(table.c.room.in_(room_ids)))
    return deleted.rowcount
