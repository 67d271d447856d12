"""The finished deals of a match. Workers import this, so it needs no database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from machiavelli.engine.events import DealEnded, Dealt, Drew, GameEvent, MatchStarted, Played
from machiavelli.rooms.log.faults import DamagedError
from machiavelli.rooms.log.soundness import read_entries
from machiavelli.rooms.model.events import Event, LinedUp, Minded
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.store.rows import Rows


@dataclass(frozen=True, slots=True)
class PastMatch:
    number: int
    started_at: float
    names: tuple[str, ...]
    # The ids of those who were dealt in, in the order of `names` and of the events' seats.
    players: tuple[int, ...]
    # From the start of the match to the end of its last finished deal, and what followed from it.
    events: tuple[GameEvent, ...]
    # The indexes of the turns that a bot took for a person.
    minded: frozenset[int]


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A match as it was read. Decoding a long one is work for another process."""

    sheet: Sheet
    rows: Rows

    def finished_part(self) -> PastMatch:
        """Raises DamagedError or NewerError."""
        first = self.rows[0][0] if self.rows else 0
        events = [event for entry in read_entries(self.rows, first - 1) for event in entry.events]
        played = [event for event in events if isinstance(event, GameEvent)]
        ends = [at for at, event in enumerate(played) if isinstance(event, DealEnded)]
        if len(ends) < len(self.sheet.results) or not isinstance(played[0], MatchStarted):
            raise DamagedError(f"an entry of match {self.sheet.match} is missing")
        last_end = ends[len(self.sheet.results) - 1]
        deals = (at for at, event in enumerate(played) if isinstance(event, Dealt))
        unfinished = next((at for at in deals if at > last_end), None)
        return PastMatch(
            self.sheet.match,
            self.sheet.started,
            tuple(entrant.name for entrant in self.sheet.players),
            tuple(entrant.player for entrant in self.sheet.players),
            tuple(played[:unfinished]),
            frozenset(_minded_turns(events)),
        )


def _minded_turns(events: Iterable[Event]) -> Iterator[int]:
    lineup, minded, index = list[int](), dict[int, bool](), 0
    for event in events:
        match event:
            case LinedUp(names, sitting_out):
                lineup = sorted(set(range(len(names) + len(sitting_out))).difference(sitting_out))
            case Minded(seat, on):
                minded[seat] = on
            case Played(place) | Drew(place) if minded and minded.get(lineup[place]):
                yield index
        index += isinstance(event, GameEvent)
