"""What a room can write, and the few statements that write many rooms' worth at once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store import tables
from machiavelli.store.database import Database
from machiavelli.store.notices import Topic, announce


@dataclass(frozen=True, slots=True)
class Append:
    """An entry of a room's log. The first one makes the room."""

    room: str
    seq: int
    body: str
    match: int | None = None
    snapshot: str | None = None


@dataclass(frozen=True, slots=True)
class SetDraft:
    room: str
    number: int
    body: str


@dataclass(frozen=True, slots=True)
class SetPresence:
    """Who is in a room through this server; None for nobody."""

    room: str
    body: str | None


Write: TypeAlias = Append | SetDraft | SetPresence

_TOPICS = {Append: Topic.LOG, SetDraft: Topic.DRAFT, SetPresence: Topic.PRESENCE}


class Statements:
    """Built once: making a statement costs more than running it."""

    def __init__(self, database: Database, server: str) -> None:
        self._server = server
        self._shared = database.shared
        self._add_entry = tables.log.insert()
        self._add_room = tables.rooms.insert()
        self._set_snapshot = tables.rooms.update().where(tables.rooms.c.id == bindparam("room"))
        draft = database.insert(tables.drafts)
        self._set_draft = draft.on_conflict_do_update(
            index_elements=["room"],
            set_={"number": draft.excluded.number, "body": draft.excluded.body},
            where=tables.drafts.c.number <= draft.excluded.number,
        )
        presence = database.insert(tables.presence)
        self._set_presence = presence.on_conflict_do_update(
            index_elements=["room", "server"], set_={"body": presence.excluded.body}
        )
        self._clear_presence = tables.presence.delete().where(
            tables.presence.c.room == bindparam("left"), tables.presence.c.server == server
        )

    async def execute(self, connection: AsyncConnection, writes: Sequence[Write]) -> None:
        # Servers take their locks in one order, so they cannot deadlock.
        writes = sorted(writes, key=lambda write: write.room)
        now = time.time()
        appends = [write for write in writes if isinstance(write, Append)]
        present = {write.room: write.body for write in writes if isinstance(write, SetPresence)}
        entries = [
            {"room": a.room, "seq": a.seq, "match": a.match, "body": a.body} for a in appends
        ]
        rooms = [{"id": a.room, "used_at": now, "snapshot_seq": 0} for a in appends if a.seq == 1]
        snapshots = [
            {"room": a.room, "used_at": now, "snapshot_seq": a.seq, "snapshot": a.snapshot}
            for a in appends
            if a.snapshot
        ]
        drafts = [
            {"room": write.room, "number": write.number, "body": write.body}
            for write in writes
            if isinstance(write, SetDraft)
        ]
        occupied = [
            {"room": room, "server": self._server, "body": body}
            for room, body in present.items()
            if body
        ]
        vacated = [{"left": room} for room, body in present.items() if not body]
        for statement, rows in (
            (self._add_entry, entries),
            (self._add_room, rooms),
            (self._set_snapshot, snapshots),
            (self._set_draft, drafts),
            (self._set_presence, occupied),
            (self._clear_presence, vacated),
        ):
            if rows:
                await connection.execute(statement, rows)
        if self._shared:
            changes = [(_TOPICS[type(write)], write.room) for write in writes]
            await announce(connection, self._server, changes)
