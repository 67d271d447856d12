"""The work behind each route, as JSON text or a refusal: both are cheap to send from a worker."""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Literal

from machiavelli.engine.cards import CardError
from machiavelli.engine.events import GameEvent
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.learn.record import write_record
from machiavelli.learn.record_file import open_record
from machiavelli.learn.replay import replay_of
from machiavelli.learn.review import review_of
from machiavelli.learn.story import Deal, deals_of
from machiavelli.solver import best_play

Study = Literal["replay", "review"]

NO_DEAL = Refusal("not_found", "There is no such finished deal.")


def match_record(names: Sequence[str], events: Sequence[GameEvent]) -> str:
    return write_record(names, deals_of(events))


def match_study(
    study: Study,
    names: Sequence[str],
    events: Sequence[GameEvent],
    number: int,
    player_ids: Sequence[int] = (),
    minded: Collection[int] = (),
) -> str | Refusal:
    """`player_ids` are the room's, seat by seat: by them a page knows its own turns."""
    return _study(study, names, deals_of(events, minded), number, player_ids=player_ids)


def file_record(file: bytes) -> str | Refusal:
    """The record in a file, as this server would have written it."""
    opened = open_record(file)
    return opened if isinstance(opened, Refusal) else write_record(opened.names, opened.deals)


def file_study(study: Study, file: bytes, number: int) -> str | Refusal:
    opened = open_record(file)
    if isinstance(opened, Refusal):
        return opened
    return _study(study, opened.names, opened.deals, number)


def solution(
    table: list[list[str]], hand: list[str], rules: Rules, opened: bool = True
) -> str | Refusal:
    try:
        return _json(asdict(best_play(table, hand, rules, opened)))
    except CardError as error:
        return Refusal("bad_position", f"This position is impossible: {error}.")


def _study(
    study: Study, names: Sequence[str], deals: list[Deal], number: int, **more: object
) -> str | Refusal:
    if not 1 <= number <= len(deals):
        return NO_DEAL
    deal = deals[number - 1]
    if study == "replay":
        return _json(replay_of(names, deal, len(deals)) | more)
    return _json(asdict(review_of(names, deal)) | more)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
