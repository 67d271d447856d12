"""What a room can write, and the few statements that write many rooms' worth at once."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TypeAlias

from sqlalchemy import bindparam, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.runtime.clock import Clock
from machiavelli.store import tables
from machiavelli.store.database import Database
from machiavelli.store.listings import Listing, ListingStatements
from machiavelli.store.outbox import Mail
from machiavelli.store.posting import post
from machiavelli.store.wakeups import Topic, announce


@dataclass(frozen=True, slots=True)
class Append:
    """An entry of a room's log. The first one makes the room."""

    room: str
    seq: int
    body: str
    match: int | None = None
    snapshot: str | None = None
    # The scorebook's sheet of `match`, when this entry ends it.
    score: str | None = None
    due_changed: bool = False
    due_at: float | None = None
    mail: Sequence[Mail] = ()
    listing: Listing | None = None


@dataclass(frozen=True, slots=True)
class SetDraft:
    room: str
    number: int
    body: str
    made_at: float


@dataclass(frozen=True, slots=True)
class SetPresence:
    """Who is in a room through this server; None for nobody."""

    room: str
    body: str | None


@dataclass(frozen=True, slots=True)
class Post:
    """Pushes that go with no entry."""

    room: str
    mail: Sequence[Mail]


Write: TypeAlias = Append | SetDraft | SetPresence | Post

_TOPICS = {Append: Topic.LOG, SetDraft: Topic.DRAFT, SetPresence: Topic.PRESENCE}


class Statements:
    """Built once: making a statement costs more than running it."""

    def __init__(
        self, database: Database, server: str, clock: Clock, listings: ListingStatements
    ) -> None:
        self._clock = clock
        self._server = server
        self._shared = database.shared
        self._listings = listings
        self._add_entry = tables.log.insert()
        self._add_room = tables.rooms.insert()
        self._add_score = tables.scores.insert()
        self._set_room = tables.rooms.update().where(tables.rooms.c.id == bindparam("room"))
        draft = database.insert(tables.drafts)
        self._set_draft = draft.on_conflict_do_update(
            index_elements=["room"],
            set_={name: draft.excluded[name] for name in ("number", "body", "made_at")},
            where=tuple_(tables.drafts.c.number, tables.drafts.c.made_at)
            <= tuple_(draft.excluded.number, draft.excluded.made_at),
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
        now = self._clock.now()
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
        dues = [
            {"room": a.room, "due_at": a.due_at, "claimed_until": None}
            for a in appends
            if a.due_changed
        ]
        scores = [{"room": a.room, "match": a.match, "body": a.score} for a in appends if a.score]
        # One statement cannot change a row twice, so only each room's latest draft is written.
        drafts = {write.room: asdict(write) for write in writes if isinstance(write, SetDraft)}
        occupied = [
            {"room": room, "server": self._server, "body": body}
            for room, body in present.items()
            if body
        ]
        vacated = [{"left": room} for room, body in present.items() if not body]
        for statement, rows in (
            (self._add_room, rooms),
            (self._add_entry, entries),
            (self._set_room, snapshots),
            (self._set_room, dues),
            (self._add_score, scores),
            (self._set_draft, [*drafts.values()]),
            (self._set_presence, occupied),
            (self._clear_presence, vacated),
        ):
            if rows:
                await connection.execute(statement, rows)
        await self._listings.put(connection, [a.listing for a in appends if a.listing])
        mail = [item for w in writes if isinstance(w, Append | Post) for item in w.mail]
        await post(connection, mail)
        if self._shared:
            changes = [(_TOPICS[type(w)], w.room) for w in writes if not isinstance(w, Post)]
            await announce(connection, self._server, changes)
