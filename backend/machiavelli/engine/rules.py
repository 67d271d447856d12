"""The options that a table plays by."""

from dataclasses import dataclass, fields, replace
from typing import Literal, get_args

Victory = Literal["last_standing", "first_out", "points"]
Ace = Literal["both", "low", "high", "wrap"]
Scoring = Literal["cards", "tiles"]

MOST_PLAYERS = 10
LEAST_STOCK = 10
LARGEST_LAY_LIMIT = 12
LARGEST_OPENING = 50
_USUAL_HAND = 15
_USUAL_STOCK = 29
_LONGEST_TURN = 600
_LONGEST_TURN_OVER_DAYS = 7 * 24 * 3600


class RulesError(ValueError):
    """An option has a value that the game does not offer."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    victory: Victory = "last_standing"
    max_penalties: int = 5
    deal_penalty: bool = True
    free_reset: bool = False
    turn_seconds: int = 0
    hand_size: int | None = None
    decks: int = 2
    jokers: int = 0
    ace: Ace = "both"
    hints: bool = False
    # Trying moves on a private table out of turn; `free_reset` always allows it.
    planning: bool = False
    # The length of a match for points.
    deals: int = 3
    # The most cards in a play, unless they are one meld by themselves; 0 for no limit.
    lay_limit: int = 0
    own_meld_first: bool = False
    auto_draw: bool = False
    correspondence: bool = False
    # A joker on the table stands for its card until that card is laid from a hand.
    joker_swap: bool = False
    # What the melds of a player's first play must be worth; 0 for no such opening.
    opening_points: int = 0
    scoring: Scoring = "cards"

    # A misspelt option in a request must be refused, not ignored.
    __pydantic_config__ = {"extra": "forbid", "strict": True}  # noqa: RUF012

    def __post_init__(self) -> None:
        self._require("victory", str, get_args(Victory), "last_standing, first_out or points")
        self._require("deals", int, range(1, 11), "from 1 to 10")
        self._require("lay_limit", int, range(LARGEST_LAY_LIMIT + 1), "from 0 to 12")
        self._require("opening_points", int, range(LARGEST_OPENING + 1), "from 0 to 50")
        self._require("scoring", str, get_args(Scoring), "cards or tiles")
        self._require("max_penalties", int, range(1, 11), "from 1 to 10")
        self._require("decks", int, (2, 3), "2 or 3")
        self._require("jokers", int, (0, 2, 4), "0, 2 or 4")
        self._require("ace", str, get_args(Ace), "both, low, high or wrap")
        if self.hand_size is not None:
            self._require("hand_size", int, range(3, 21), "from 3 to 20")
        for switch in _SWITCHES:
            self._require(switch, bool, (True, False), "true or false")
        longest = _LONGEST_TURN_OVER_DAYS if self.correspondence else _LONGEST_TURN
        seconds = range(10, longest + 1) if self.turn_seconds else (0,)
        self._require("turn_seconds", int, seconds, f"0, or from 10 to {longest}")
        if self.victory == "last_standing" and self.free_reset and not self.deal_penalty:
            raise RulesError("free_reset needs deal_penalty: without it nobody could ever lose")

    def _require(
        self, option: str, kind: type, allowed: tuple[object, ...] | range, wording: str
    ) -> None:
        value = getattr(self, option)
        if type(value) is not kind or value not in allowed:
            raise RulesError(f"{option} must be {wording}")

    @property
    def card_count(self) -> int:
        return 52 * self.decks + self.jokers

    def cards_each(self, players: int) -> int:
        """The size of the hand dealt to each of so many players."""
        return self.hand_size or min(_USUAL_HAND, (self.card_count - _USUAL_STOCK) // players)

    def assisted(self) -> "Rules":
        """These rules for a player who is given hints, free reset and no clock."""
        return replace(self, hints=True, free_reset=True, deal_penalty=True, turn_seconds=0)


_SWITCHES = [option.name for option in fields(Rules) if option.type is bool]
