"""What happened in a game. Events hold outcomes, never seeds, so they always replay the same.

These are stored: a field may be added with a default, but never renamed or dropped.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from machiavelli.engine.cards import Card, Table
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import DealOutcome


@dataclass(frozen=True, slots=True)
class MatchStarted:
    rules: Rules
    players: int
    kind: Literal["match_started"] = "match_started"


@dataclass(frozen=True, slots=True)
class Dealt:
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    table: Table = ()
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    table: Table
    laid: tuple[Card, ...]
    timed_out: bool = False
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class Drew:
    """A turn that laid nothing: a draw, a pass (no cards) or an error (a penalty)."""

    seat: int
    cards: tuple[Card, ...]
    error: bool = False
    timed_out: bool = False
    kind: Literal["drew"] = "drew"
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class Excluded:
    seat: int
    resigned: bool = False
    kind: Literal["excluded"] = "excluded"
    put_out: bool = False


@dataclass(frozen=True, slots=True)
class DealEnded:
    outcome: DealOutcome
    winners: tuple[int, ...]
    penalised: tuple[int, ...] = ()
    kind: Literal["deal_ended"] = "deal_ended"
    # What each seat scores for this deal; empty when the deal is not scored.
    points: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class MatchEnded:
    winners: tuple[int, ...]
    agreed: bool = False
    kind: Literal["match_ended"] = "match_ended"


GameEvent: TypeAlias = MatchStarted | Dealt | Played | Drew | Excluded | DealEnded | MatchEnded
