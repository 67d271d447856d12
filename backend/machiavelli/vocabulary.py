"""The words for a room's life that both its stored state and the protocol use."""

from typing import Literal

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
]
