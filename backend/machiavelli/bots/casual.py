"""Easy and Medium: they make every move that they notice, and think no further."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from machiavelli.bots.moves import Move
from machiavelli.bots.plan import Plan, must_open, without_jokers
from machiavelli.bots.points import dearest_of, values_count
from machiavelli.engine.cards import JOKER, Meld, faces_of
from machiavelli.engine.view import View
from machiavelli.solver.play import Play


@dataclass(frozen=True, slots=True)
class Attention:
    """How much a player takes in during one turn. The fuller the table, the more it misses."""

    # How many melds it checks for a card to add, and how many for a card to borrow or a split.
    glanced: int
    studied: int
    # How often it then puzzles over a few of its cards, how many, and the melds that it may break.
    puzzling: float
    cards: int
    broken: int
    # How often it thinks of keeping a joker for going out. Under the swap it forgets more
    # often, as a joker that stays bound seems no gift.
    thrift: float
    thrift_under_swap: float


_EASY = Attention(
    glanced=9, studied=6, puzzling=0.35, cards=2, broken=2, thrift=0.85, thrift_under_swap=0
)
_MEDIUM = Attention(
    glanced=16, studied=12, puzzling=0.7, cards=4, broken=3, thrift=0.97, thrift_under_swap=0.93
)


def easy(view: View, rng: Random) -> Play | None:
    return _turn(view, rng, _EASY)


def medium(view: View, rng: Random) -> Play | None:
    return _turn(view, rng, _MEDIUM)


def _turn(view: View, rng: Random, attention: Attention) -> Play | None:
    play = lay_what_is_noticed(view, rng, attention)
    spends = play and JOKER in faces_of(play.laid) and len(play.laid) < len(view.hand)
    thrift = attention.thrift_under_swap if view.rules.joker_swap else attention.thrift
    if spends and view.stock and not values_count(view) and rng.random() < thrift:
        thrifty = lay_what_is_noticed(replace(view, hand=without_jokers(view)), rng, attention)
        return thrifty if view.opened else thrifty or play
    return play


def lay_what_is_noticed(view: View, rng: Random, attention: Attention) -> Play | None:
    plan = Plan(view)
    if must_open(view):
        if not (opening := plan.least_opening()):
            return None
        plan.make(opening)
    # With nothing left to draw, anybody looks the whole table over and thinks hard.
    melds = rng.sample(plan.table, len(plan.table)) if view.stock else []
    puzzles = not view.stock or rng.random() < attention.puzzling
    while plan.hand:
        # Nor does anybody miss the place for a last card.
        unseen = melds[attention.glanced :] if len(plan.hand) > 1 else []
        moves = _apart_from(unseen, plan.plain_moves(), plan) or _apart_from(
            melds[attention.studied :], plan.small_rearrangements(), plan
        )
        if not moves and puzzles:
            puzzles = False
            faces = rng.sample(plan.hand, min(attention.cards, len(plan.hand)))
            moves = [move] if (move := plan.solved_move(faces, attention.broken)) else []
        if not moves:
            break
        rng.shuffle(moves)
        plan.make(dearest_of(moves, view.rules) if values_count(view) else max(moves, key=_appeal))
    return plan.play()


def _apart_from(overlooked: Collection[Meld], moves: list[Move], plan: Plan) -> list[Move]:
    return [move for move in moves if all(plan.table[at] not in overlooked for at in move.replaces)]


def _appeal(move: Move) -> tuple[int, int]:
    """A whole meld before a single card, and a joker last of all."""
    return -move.laid.count(JOKER), len(move.laid)
