"""Getting rid of points, for when the worth of the cards left in a hand counts against it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from machiavelli.bots.moves import Move
from machiavelli.bots.plan import Plan
from machiavelli.engine.cards import Card
from machiavelli.engine.rules import Rules
from machiavelli.engine.scoring import hand_points
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, most_cards

_CHEAP = 6


def values_count(view: View) -> bool:
    """Whether it is the worth of a hand, and not its size, that may soon decide."""
    return view.rules.victory == "points" or (view.rules.scoring == "tiles" and not view.stock)


def dearest_of(moves: Iterable[Move], rules: Rules) -> Move:
    return max(moves, key=lambda move: hand_points(move.laid, rules))


def dearest_play(view: View) -> Play | None:
    """The solver lays the most cards, and three kings are worth more than four low ones."""
    plays = filter(None, (_largest_with_dear_cards(view), _dearest_move_by_move(view)))
    return max(plays, key=lambda play: hand_points(play.laid, view.rules), default=None)


def dear_play(view: View, spare_points: int) -> Play | None:
    """As `dearest_play`, but it keeps back cheap cards, up to so many points in all."""
    if not (dearest := dearest_play(view)):
        return None
    worth = _worths(view)
    cheapest = sorted(
        (card for card in dearest.laid if worth[card] <= _CHEAP), key=worth.__getitem__
    )
    totals = accumulate(worth[card] for card in cheapest)
    kept = {card for card, total in zip(cheapest, totals, strict=True) if total <= spare_points}
    smaller = dearest_play(replace(view, hand=tuple(c for c in view.hand if c not in kept)))
    # The dearer cards may have needed the cheap ones.
    forgone = hand_points(dearest.laid, view.rules) - hand_points(
        smaller.laid if smaller else (), view.rules
    )
    return smaller if forgone <= spare_points else dearest


def _worths(view: View) -> dict[Card, int]:
    return {card: hand_points([card], view.rules) for card in view.hand}


def _largest_with_dear_cards(view: View) -> Play | None:
    def most(cards: list[str]) -> int:
        return most_cards(view.table, cards, view.rules, view.opened)

    offered = sorted(view.hand, key=_worths(view).__getitem__)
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
        plan.make(dearest_of(moves, view.rules))
    return plan.play()
