"""Who has won a room's matches. Seats and the scorebook both count wins here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from machiavelli.engine.evolve import evolve


@dataclass(frozen=True, slots=True)
class Season:
    title: str | None
    ended: float
    last_match: int


@dataclass(frozen=True)
class Tally:
    # Of each finished match, from the first.
    winners: tuple[tuple[int, ...], ...] = ()
    struck: tuple[int, ...] = ()
    seasons: tuple[Season, ...] = ()
    # The ids of those who played and left, by name, for when they sit down again.
    departed: dict[str, int] = field(default_factory=dict)
    # The id under which each of those came back.
    returned: dict[int, int] = field(default_factory=dict)

    def latest_id(self, player: int) -> int:
        return self.returned.get(player, player)

    def wins(self, matches: Iterable[int] | None = None) -> Counter[int]:
        """In these matches, or in all."""
        counted = set(range(1, len(self.winners) + 1) if matches is None else matches)
        counted.difference_update(self.struck)
        return Counter(self.latest_id(id_) for match in counted for id_ in self.winners[match - 1])

    def season_of(self, match: int) -> int:
        return 1 + sum(season.last_match < match for season in self.seasons)

    def without(self, name: str, player: int) -> "Tally":
        return evolve(self, departed=self.departed | {name.casefold(): player})

    def with_newcomer(self, name: str, player: int) -> "Tally":
        """Only the tally follows a name: the player is new."""
        departed = dict(self.departed)
        if (former := departed.pop(name.casefold(), None)) is None:
            return self
        earlier = [former, *(id_ for id_, latest in self.returned.items() if latest == former)]
        return evolve(
            self, departed=departed, returned=self.returned | dict.fromkeys(earlier, player)
        )
