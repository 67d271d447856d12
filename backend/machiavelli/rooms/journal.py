"""A room's state kept equal to its log: it changes only by an entry that is on disk."""

import time
from collections.abc import Callable, Sequence

from machiavelli import metrics
from machiavelli.engine.events import GameEvent
from machiavelli.rooms import codec
from machiavelli.rooms.events import Entry, Event
from machiavelli.rooms.replay import apply_entry
from machiavelli.rooms.state import RoomState
from machiavelli.store.errors import ConflictError, UnavailableError, UncertainError
from machiavelli.store.store import Store
from machiavelli.store.writes import Append

SNAPSHOT_EVERY = 32
_DAY = 24 * 60 * 60


class Journal:
    """Its owner calls one method at a time."""

    def __init__(self, store: Store, room: str) -> None:
        self._store = store
        self._room = room
        self._seq = 0
        self.state = RoomState()
        # The log may hold an entry that the state does not: catch up before relying on it.
        self.in_doubt = False
        self.on_entry: Callable[[Entry], None] = lambda _: None

    async def load(self) -> bool:
        """Returns whether the room exists."""
        snapshot = await self._store.snapshot(self._room)
        if snapshot is None:
            return False
        if snapshot.body and (state := codec.decode_snapshot(snapshot.body)):
            self.state, self._seq = state, snapshot.seq
        await self.catch_up()
        if snapshot.used_at < time.time() - _DAY:
            await self._store.mark_used([self._room])
        return True

    async def catch_up(self) -> list[str]:
        """Apply the entries that this server has not seen, and return their text."""
        bodies = await self._store.entries(self._room, self._seq)
        for entry in map(codec.decode_entry, bodies):
            self._advance(entry, apply_entry(self.state, entry))
        self.in_doubt = False
        return bodies

    async def append(self, events: Sequence[Event]) -> None:
        """Save the events, then apply them. UncertainError means that nobody can tell."""
        entry = Entry(time.time(), tuple(events))
        state, seq = apply_entry(self.state, entry), self._seq + 1
        row = Append(
            self._room,
            seq,
            codec.encode_entry(entry),
            state.match if any(isinstance(event, GameEvent) for event in events) else None,
            codec.encode_snapshot(state) if seq % SNAPSHOT_EVERY == 0 else None,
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
            metrics.SAVE_SECONDS.observe(time.time() - entry.at)
            self._advance(entry, state)

    async def _settle(self, body: str, doubt: UncertainError) -> None:
        """Find out from the log whether a failed commit happened after all."""
        try:
            found = await self.catch_up()
        except UnavailableError:
            raise doubt from None
        if found[:1] == [body]:
            return
        if found:
            raise ConflictError
        if self._store.shared:
            # The commit may still be on its way to PostgreSQL.
            self.in_doubt = True
            raise doubt
        raise UnavailableError(str(doubt))

    def _advance(self, entry: Entry, state: RoomState) -> None:
        self.state = state
        self._seq += 1
        self.on_entry(entry)
