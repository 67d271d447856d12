"""A match as the scorebook keeps it. It names players by id, and holds no card."""

from dataclasses import dataclass

from machiavelli.engine.rules import Rules
from machiavelli.engine.state import DealOutcome
from machiavelli.vocabulary import Ending, Level


@dataclass(frozen=True, slots=True)
class Entrant:
    player: int
    name: str
    colour: int
    bot: Level | None


@dataclass(frozen=True, slots=True)
class DealScore:
    """`points` and `cards` (left in hand) are in the order of the sheet's players."""

    deal: int
    outcome: DealOutcome
    winners: tuple[int, ...]
    points: tuple[int, ...]
    cards: tuple[int, ...]
    # Those who were out of the match by then.
    out: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    match: int
    started: float
    rules: Rules
    players: tuple[Entrant, ...]
    results: tuple[DealScore, ...] = ()
    ended: float | None = None
    ending: Ending | None = None
    winners: tuple[int, ...] = ()
    # Who went out of the match and why, earliest first.
    out: tuple[tuple[int, Ending], ...] = ()
