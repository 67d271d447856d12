"""Judging each room by itself, so that one that is damaged costs no other its backup."""

from machiavelli.backup.file import LeftOut, SavedRoom
from machiavelli.backup.reading import StoredRoom, as_text
from machiavelli.engine.events import GameEvent, MatchStarted
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.soundness import sound_entries, starting_point, state_after
from machiavelli.rooms.model.events import Opened, RulesSet
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.rows import Tail


def examine(stored: StoredRoom) -> SavedRoom | LeftOut:
    """The log is the room. What is derived from it is worked out again, or dropped if damaged."""
    try:
        entries = sound_entries(Tail(stored.rows, stored.last_seq))
    except RoomError as fault:
        return LeftOut(stored.id, str(fault))
    room, match = SavedRoom(stored.id, *_usable_snapshot(stored)), 0
    for entry, (_, body) in zip(entries, stored.rows, strict=True):
        of_game = False
        for event in entry.events:
            if isinstance(event, GameEvent):
                of_game = True
                match += isinstance(event, MatchStarted)
            elif isinstance(event, (Opened, RulesSet)):
                room.over_days = event.rules.correspondence
        room.entries.append((match if of_game else None, body.decode()))
    return room


def examine_again(saved: SavedRoom) -> SavedRoom | LeftOut:
    """The first release backed up whatever it found, and a later one may hold what is new."""
    rows = [(seq, body.encode()) for seq, (_, body) in enumerate(saved.entries, 1)]
    snapshot = saved.snapshot.encode() if saved.snapshot else None
    return examine(StoredRoom(saved.id, saved.snapshot_seq, saved.snapshot_seq, snapshot, rows))


def state_of(stored: StoredRoom) -> RoomState:
    """As a server would load it, but writing nothing. Raises RoomError."""
    state, after = starting_point(stored.snapshot, stored.snapshot_seq)
    return state_after(state, Tail(stored.rows[after:], stored.last_seq), after)


def _usable_snapshot(stored: StoredRoom) -> tuple[int, str | None]:
    """A server checks a snapshot as it loads it; here it need only be text for any database."""
    if not stored.snapshot or not 0 < stored.snapshot_seq <= len(stored.rows):
        return 0, None
    return stored.snapshot_seq, as_text(stored.snapshot)
