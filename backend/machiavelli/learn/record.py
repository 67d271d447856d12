"""The game record: its shape, and how a match is written as one. docs/record.md describes it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from machiavelli.engine.rules import MOST_PLAYERS, Rules
from machiavelli.engine.state import DealOutcome, Game
from machiavelli.learn.story import Deal, Move
from machiavelli.protocol.fields import MOST_CARDS, Name

FORMAT = "machiavelli-record"
VERSION = 1
# The options that each later release added. Earlier readers of this version refuse them, so a
# record leaves out those of the releases that its match does not need.
_LATER_OPTIONS = (
    ("deals", "lay_limit", "own_meld_first", "auto_draw", "correspondence"),
    ("joker_swap", "opening_points", "scoring"),
)

Seat = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
CardText = Annotated[str, Field(max_length=10 * MOST_CARDS)]
CardTexts = Annotated[list[CardText], Field(max_length=MOST_CARDS, fail_fast=True)]


class _Part(BaseModel):
    # Unknown fields are ignored, so that a version may gain some.
    model_config = ConfigDict(strict=True, frozen=True)


class RecordedPlay(_Part):
    action: Literal["play"]
    seat: Seat
    melds: CardTexts
    timed_out: bool = False


class RecordedDraw(_Part):
    action: Literal["draw", "error"]
    seat: Seat
    cards: CardText
    timed_out: bool = False
    automatic: bool = False


class RecordedResignation(_Part):
    action: Literal["resign"]
    seat: Seat
    put_out: bool = False


class RecordedStop(_Part):
    action: Literal["stop"]


RecordedMove = Annotated[
    RecordedPlay | RecordedDraw | RecordedResignation | RecordedStop, Field(discriminator="action")
]


class RecordedDeal(_Part):
    dealer: Seat
    hands: CardTexts
    # Present, even if empty, when the deal began from a practice position.
    table: CardTexts | None = None
    moves: Annotated[list[RecordedMove], Field(fail_fast=True)]
    outcome: DealOutcome
    winners: Annotated[list[Seat], Field(max_length=MOST_PLAYERS, fail_fast=True)]
    points: Annotated[list[int], Field(max_length=MOST_PLAYERS, fail_fast=True)] | None = None


class Record(_Part):
    players: Annotated[list[Name], Field(min_length=1, max_length=MOST_PLAYERS, fail_fast=True)]
    rules: Rules
    deals: Annotated[list[RecordedDeal], Field(min_length=1, fail_fast=True)]


def write_record(names: Sequence[str], deals: Sequence[Deal]) -> str:
    """JSON with one move a line, so that it reads like a score sheet."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "players": tuple(names),
        "rules": _written_rules(deals[0].opening.rules),
        "deals": [_written_deal(deal) for deal in deals],
    }
    return _laid_out(document) + "\n"


def _written_rules(rules: Rules) -> dict[str, object]:
    written, defaults = asdict(rules), asdict(Rules())
    used = {key for key in written if written[key] != defaults[key]}
    if rules.victory == "points":
        used.add("deals")
    unused = {key for added in takewhile(used.isdisjoint, _LATER_OPTIONS[::-1]) for key in added}
    return {key: value for key, value in written.items() if key not in unused}


def _written_deal(deal: Deal) -> dict[str, object]:
    opening = deal.opening
    table = [" ".join(meld) for meld in opening.table]
    return {
        "dealer": opening.dealer,
        "hands": [" ".join(player.hand) for player in opening.players],
        **({"table": table} if _is_practice(opening) else {}),
        "moves": [_written_move(move) for move in deal.moves],
        "outcome": deal.ending.outcome,
        "winners": deal.ending.deal_winners,
        **({"points": deal.points} if deal.points else {}),
    }


def _is_practice(opening: Game) -> bool:
    seats = opening.remaining
    sizes = {len(opening.players[seat].hand) for seat in seats}
    return bool(opening.table) or len(seats) == 1 or sizes != {opening.rules.cards_each(len(seats))}


def _written_move(move: Move) -> dict[str, object]:
    written: dict[str, object] = {"action": move.action}
    if move.seat is not None:
        written["seat"] = move.seat
    if move.action == "play":
        untouched = set(map(frozenset, move.before.table))
        made = (meld for meld in move.after.table if frozenset(meld) not in untouched)
        written["melds"] = [" ".join(meld) for meld in made]
    elif move.action in ("draw", "error"):
        written["cards"] = " ".join(move.cards)
    marks = {"timed_out": move.timed_out, "automatic": move.automatic, "put_out": move.put_out}
    return written | {mark: True for mark, applies in marks.items() if applies}


def _laid_out(value: object, indent: str = "") -> str:
    """A list, a deal and the record take a line for each item. A tuple or a move takes one."""
    inner = indent + "  "
    if isinstance(value, list) and value:
        items, ends = [_laid_out(item, inner) for item in value], "[]"
    elif isinstance(value, dict) and ("deals" in value or "moves" in value):
        items, ends = [f'"{key}": {_laid_out(item, inner)}' for key, item in value.items()], "{}"
    else:
        return json.dumps(value, ensure_ascii=False)
    lines = ",\n".join(inner + item for item in items)
    return f"{ends[0]}\n{lines}\n{indent}{ends[1]}"
