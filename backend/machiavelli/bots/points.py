"""Getting rid of points, for a match in which the cards left in a hand count against it."""

from dataclasses import replace
from itertools import accumulate

from machiavelli.bots.moves import Move
from machiavelli.bots.plan import Plan
from machiavelli.engine.cards import Card
from machiavelli.engine.scoring import hand_points
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, most_cards

_CHEAP = 6


def points_of(move: Move) -> int:
    return hand_points(move.laid)


def dearest_play(view: View) -> Play | None:
    """The solver lays the most cards, and three kings are worth more than four low ones."""
    plays = filter(None, (_largest_with_dear_cards(view), _dearest_move_by_move(view)))
    return max(plays, key=lambda play: hand_points(play.laid), default=None)


def dear_play(view: View, spare_points: int) -> Play | None:
    """As `dearest_play`, but it keeps back cheap cards, up to so many points in all."""
    if not (dearest := dearest_play(view)):
        return None
    cheapest = sorted((card for card in dearest.laid if _worth(card) <= _CHEAP), key=_worth)
    totals = accumulate(map(_worth, cheapest))
    kept = {card for card, total in zip(cheapest, totals, strict=True) if total <= spare_points}
    smaller = dearest_play(replace(view, hand=tuple(c for c in view.hand if c not in kept)))
    # The dearer cards may have needed the cheap ones.
    forgone = hand_points(dearest.laid) - hand_points(smaller.laid if smaller else ())
    return smaller if forgone <= spare_points else dearest


def _worth(card: Card) -> int:
    return hand_points([card])


def _largest_with_dear_cards(view: View) -> Play | None:
    def most(cards: list[str]) -> int:
        return most_cards(view.table, cards, view.rules, view.opened)

    offered = sorted(view.hand, key=_worth)
    if not (largest := most(offered)):
        return None
    for card in tuple(offered):
        others = [each for each in offered if each != card]
        if len(others) >= largest and most(others) == largest:
            offered = others
    return best_play(view.table, offered, view.rules, view.opened)


def _dearest_move_by_move(view: View) -> Play | None:
    plan = Plan(view)
    while moves := [*plan.plain_moves(), *plan.small_rearrangements()]:
        plan.make(max(moves, key=points_of))
    return plan.play()
