"""The words that bots, stored rooms and the protocol share. Every layer may name them."""

from typing import Literal, get_args

# Weakest first.
Level = Literal["easy", "medium", "hard", "prince"]
LEVELS: tuple[Level, ...] = get_args(Level)

Phase = Literal["lobby", "playing", "between_deals", "over"]
Ending = Literal["played", "penalties", "resigned", "agreed", "put_out"]
NewsKind = Literal[
    "dealt",
    "played",
    "drew",
    "passed",
    "error",
    "excluded",
    "resigned",
    "deal_won",
    "blocked",
    "ended_early",
    "proposal_dropped",
    "hint",
    "nudged",
    "paused",
    "resumed",
    "host",
    "owner",
    "locked",
    "unlocked",
    "joined",
    "put_out",
    "new_link",
    "admitted",
    "assisted",
    "unassisted",
    "minded",
    "returned",
    "left",
    "removed",
    "recovery_refused",
    "struck",
    "unstruck",
    "season_closed",
]
