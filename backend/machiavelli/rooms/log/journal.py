"""A room's state kept equal to its log: it changes only by an entry that is on disk."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import TypeAlias

from machiavelli.engine.events import GameEvent, MatchEnded
from machiavelli.rooms.decide.duties import due_at
from machiavelli.rooms.log import codec
from machiavelli.rooms.log.faults import DeletedError, RewoundError, RoomError
from machiavelli.rooms.log.listing import listing_of
from machiavelli.rooms.log.soundness import replay, starting_point, state_after
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Entry, Event, Judged
from machiavelli.rooms.model.state import RoomState
from machiavelli.runtime import metrics
from machiavelli.store.errors import ConflictError, UnavailableError, UncertainError
from machiavelli.store.outbox import Letter, Recall
from machiavelli.store.rows import RESTORED, Head, Rows, Tail
from machiavelli.store.store import Store
from machiavelli.store.writes import Append

SNAPSHOT_EVERY = 32
_DAY = 24 * 60 * 60

Mail: TypeAlias = Callable[[RoomState, Entry, RoomState], Sequence[Letter | Recall]]


class Journal:
    """Its owner calls one method at a time. Any may raise UnavailableError or RoomError."""

    def __init__(self, store: Store, room: str) -> None:
        self._store = store
        self.room = room
        self.seq = 0
        self.state = RoomState()
        # The log may hold an entry that the state does not: catch up before relying on it.
        self.in_doubt = False
        # When this game was first loaded after a restore; until then it had no server.
        self.restored_at = 0.0
        self.on_entry: Callable[[Entry], None] = lambda _: None
        self.on_fault: Callable[[RoomError], None] = lambda _: None

    async def load(self, *, to_serve: bool = True) -> None:
        """Loading a room to serve it also mends its row, and counts as using it."""
        head = await self._store.logs.head(self.room)
        if head is None:
            raise DeletedError
        state, self.seq = starting_point(head.snapshot, head.snapshot_seq)
        tail = await self._tail()
        if len(tail.rows) > 2 * SNAPSHOT_EVERY:
            self.state = await asyncio.to_thread(state_after, state, tail, self.seq)
        else:
            self.state = state_after(state, tail, self.seq)
        self.seq += len(tail.rows)
        if head.due_at == RESTORED:
            self.restored_at = self._store.clock.now()
        if to_serve:
            with contextlib.suppress(UnavailableError):
                await self._mend(head, tail)

    async def catch_up(self) -> Rows:
        """Apply the entries that this server has not seen, and return them."""
        try:
            tail = await self._tail()
            if tail.last_seq < self.seq:
                raise RewoundError("its log is shorter than it was")
            for entry, state in replay(self.state, tail, self.seq):
                self._advance(entry, state)
        except RoomError as fault:
            self.in_doubt = True
            self.on_fault(fault)
            raise
        self.in_doubt = False
        return tail.rows

    async def append(self, events: Sequence[Event], mail: Mail | None = None) -> bool:
        """Save the events, then apply them. Returns whether any mail went with them.

        UncertainError means that nobody can tell whether they were saved.
        """
        clock, before = self._store.clock, self.state
        entry = Entry(clock.now(), tuple(events))
        judged = events.games if isinstance(events, Judged) else ()
        state, seq = apply_entry(before, entry, judged), self.seq + 1
        kinds, due = set(map(type, events)), due_at(state)
        row = Append(
            self.room,
            seq,
            codec.encode_entry(entry, seq),
            state.match if any(issubclass(kind, GameEvent) for kind in kinds) else None,
            codec.encode_snapshot(state, seq) if seq % SNAPSHOT_EVERY == 0 else None,
            codec.encode_sheet(state.sheet) if state.sheet and MatchEnded in kinds else None,
            due != due_at(before),
            due,
            mail(before, entry, state) if mail else (),
            listing_of(self.room, seq, before, entry, state),
        )
        self.in_doubt = True
        try:
            await self._store.write(row)
        except UncertainError as doubt:
            await self._settle(row.body, doubt)
        except UnavailableError:
            self.in_doubt = False
            raise
        else:
            self.in_doubt = False
            metrics.SAVE_SECONDS.observe(clock.now() - entry.at)
            self._advance(entry, state)
        return bool(row.mail)

    async def _tail(self) -> Tail:
        tail = await self._store.logs.tail(self.room, self.seq)
        if tail is None:
            raise DeletedError
        return tail

    async def _mend(self, head: Head, tail: Tail) -> None:
        """Bring up to date what the room's row derives from its log."""
        now, columns = self._store.clock.now(), dict[str, object]()
        if tail.last_seq < self.seq:
            columns |= {"last_seq": self.seq}
        if len(tail.rows) >= SNAPSHOT_EVERY:
            snapshot = codec.encode_snapshot(self.state, self.seq)
            columns |= {"snapshot": snapshot, "snapshot_seq": self.seq}
        if head.due_at != (due := due_at(self.state)):
            columns |= {"due_at": due, "claimed_until": None}
        if head.used_at < now - _DAY:
            columns |= {"used_at": now}
        if columns:
            await self._store.logs.mend_head(self.room, self.seq, **columns)

    async def _settle(self, body: str, doubt: UncertainError) -> None:
        """Find out from the log whether a failed commit happened after all."""
        try:
            found = await self.catch_up()
        except UnavailableError:
            raise doubt from None
        except DeletedError:
            if self.seq:
                raise
            found = []
        if found:
            if found[0][1] == body.encode():
                return
            raise ConflictError
        if self._store.shared:
            # The commit may still be on its way to PostgreSQL.
            self.in_doubt = True
            raise doubt
        raise UnavailableError(str(doubt))

    def _advance(self, entry: Entry, state: RoomState) -> None:
        self.state = state
        self.seq += 1
        self.on_entry(entry)
