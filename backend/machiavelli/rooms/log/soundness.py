"""Reading a log with every check: nothing missing, nothing altered, nothing unknown."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

from machiavelli.engine.cards import Card, cards_of, full_deck
from machiavelli.engine.state import Game
from machiavelli.rooms.log.codec import decode_entry, decode_snapshot
from machiavelli.rooms.log.faults import DamagedError
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.rows import Rows, Tail


def read_entries(rows: Rows, after: int) -> Iterator[Entry]:
    """The entries that follow number `after`. Raises DamagedError or NewerError."""
    for expected, (seq, body) in enumerate(rows, after + 1):
        if seq != expected:
            raise DamagedError(f"entry {expected} is missing")
        yield decode_entry(body, seq)


def replay(state: RoomState, tail: Tail, after: int) -> Iterator[tuple[Entry, RoomState]]:
    """Each entry after number `after`, with the state that it leads to."""
    _check_end(tail, after)
    return _applied(state, read_entries(tail.rows, after), after)


def starting_point(snapshot: bytes | None, seq: int) -> tuple[RoomState, int]:
    """The state of a sound snapshot and the entry that it follows, or else the log's start."""
    state = decode_snapshot(snapshot, seq) if snapshot else None
    return (state, seq) if state else (RoomState(), 0)


def state_after(state: RoomState, tail: Tail, after: int) -> RoomState:
    last = deque(replay(state, tail, after), maxlen=1)
    return last[0][1] if last else state


def sound_entries(whole_log: Tail) -> list[Entry]:
    """Raises RoomError if a server could not rebuild the room from this log."""
    _check_end(whole_log, 0)
    entries = list(read_entries(whole_log.rows, 0))
    # A checksum vouches for the later formats.
    if entries[0].format == 1:
        return [entry for entry, _ in _applied(RoomState(), entries, 0)]
    return entries


def _check_end(tail: Tail, after: int) -> None:
    last = tail.rows[-1][0] if tail.rows else after
    if not isinstance(last, int) or last < max(tail.last_seq, 1):
        raise DamagedError(f"entry {after + len(tail.rows) + 1} is missing")


def _applied(
    state: RoomState, entries: Iterable[Entry], after: int
) -> Iterator[tuple[Entry, RoomState]]:
    for seq, entry in enumerate(entries, after + 1):
        try:
            state = apply_entry(state, entry)
        except (LookupError, ValueError):
            raise DamagedError(f"entry {seq} is damaged: it does not follow the last") from None
        if entry.format == 1 and state.game and not _has_every_card_once(state.game):
            raise DamagedError(f"entry {seq} is damaged: the cards do not add up")
        yield entry, state


def _has_every_card_once(game: Game) -> bool:
    cards = [*game.stock, *cards_of(game.table), *cards_of(p.hand for p in game.players)]
    deck = _deck(game.rules.decks, game.rules.jokers)
    return len(cards) == len(deck) and deck == set(cards)


@cache
def _deck(decks: int, jokers: int) -> frozenset[Card]:
    return frozenset(full_deck(decks, jokers))
