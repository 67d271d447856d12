"""Whole deals played by bots, for tournaments, puzzles and tests."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeAlias, TypeVar

from machiavelli.bots.choice import choose
from machiavelli.engine import commands
from machiavelli.engine.cards import as_table
from machiavelli.engine.events import GameEvent
from machiavelli.engine.game import advance, start
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.replay import replay
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import Game
from machiavelli.engine.view import View, view_of
from machiavelli.solver import Play
from machiavelli.vocabulary import Level

# From a view and a seed to a play, or None to draw.
Strategy: TypeAlias = Callable[[View, int], Play | None]
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Turn:
    # What the mover saw, and chose.
    view: View
    play: Play | None
    # The events of the first turn begin with the start of the match and the deal.
    events: list[GameEvent]
    after: Game


def self_play(players: Sequence[Level | Strategy], rules: Rules, seed: int) -> Iterator[Turn]:
    """The turns of one deal, to its end. The seed settles the cards and every choice."""
    strategies = [partial(choose, each) if isinstance(each, str) else each for each in players]
    cards = Random(seed)
    choices = Random(cards.random())
    opening = _accepted(start(rules, len(players), cards))
    game = replay(opening)
    while game.phase == "playing":
        view = view_of(game, game.turn)
        play = strategies[game.turn](view, choices.getrandbits(32))
        command = (
            commands.Play(game.turn, as_table(play.table)) if play else commands.Draw(game.turn)
        )
        changes = _accepted(advance(game, command, cards))
        game = changes[-1].game
        yield Turn(view, play, opening + [change.event for change in changes], game)
        opening = []


def _accepted(outcome: _T | Refusal) -> _T:
    if isinstance(outcome, Refusal):
        raise ValueError(outcome.message)
    return outcome
