"""Hard and the Prince: they know what the solver knows, and choose how little of it to show.

Whether a player can go out depends only on the cards of the table and the hand together, and on
the hand's fitting into one play. Laying does not change those cards, and gives each card laid to
the others. Both bots therefore go out at once if they can, and otherwise choose between drawing
and a small play.
"""

from collections.abc import Callable
from random import Random
from typing import Literal

from machiavelli.bots.gifts import (
    meanest_at_a_glance,
    meanest_by_count,
    safest_for_a_known_hand,
    unseen_cards,
)
from machiavelli.bots.moves import Move
from machiavelli.bots.plan import Plan, must_open, without_jokers
from machiavelli.bots.points import dear_play, dearest_play, values_count
from machiavelli.engine.scoring import scoring_of
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, most_cards

Reason = Literal["out", "opening", "points", "no_stock", "limit", "nearly_out"]

# Tuned by self-play. A rival with this few cards is about to go out. At a larger table somebody
# nearly always is, and Hard would be poor company if it were as wary there.
_FEW_CARDS_OF_ONE_RIVAL = 3
_FEW_CARDS = 1
# How often Hard will part with a joker that stays bound.
_CARELESS_UNDER_SWAP = 0.05
# Against a hand of this size or less, the Prince counts what each of its moves would free.
_WORTH_COUNTING = 4
# With no more cards than this stuck in the hand, a draw is likelier to add one than to free one.
_NEARLY_OUT = 2
# With tiles the Prince begins to lay sooner than is best, or Hard would win only one deal in eight.
_NEARLY_OUT_OF_TILES = 3
# The points that the Prince will hold in cards that it could lay, to keep them from the others.
_POINTS_RISKED = 12


def hard(view: View, rng: Random) -> Play | None:
    """Lays a little on most turns, but nothing for a rival who is about to go out."""
    most = most_cards(view.table, view.hand, view.rules, view.opened)
    if most in (0, len(view.hand)):
        return _all_or_nothing(view, most)
    if values_count(view):
        return dearest_play(view)
    if must_open(view):
        return _open(view)
    rivals = _rival_hands(view)
    few = _FEW_CARDS_OF_ONE_RIVAL if len(rivals) == 1 else _FEW_CARDS
    if min(rivals) <= few and _can_afford_a_draw(view):
        return None
    careless = view.rules.joker_swap and rng.random() < _CARELESS_UNDER_SWAP
    return _small_play(view, most, meanest_at_a_glance, rng, keeps_jokers=not careless)


def prince(view: View, rng: Random) -> Play | None:
    """Holds as many cards as it could go out with, and lays those that help the others least."""
    most = most_cards(view.table, view.hand, view.rules, view.opened)
    reason = _reason_to_play(view, most)
    if most in (0, len(view.hand)):
        return _all_or_nothing(view, most)
    relents = view.rules.scoring == "tiles" and len(view.hand) - most <= _NEARLY_OUT_OF_TILES
    if not reason and not (relents and view.stock):
        return None
    if reason == "points":
        return _shed_points(view)
    if reason == "opening":
        return _open(view)
    rivals = _rival_hands(view)
    if not view.stock and len(rivals) == 1:
        return _small_play(view, most, safest_for_a_known_hand, rng)
    counts = min(rivals) <= _WORTH_COUNTING
    return _small_play(view, most, meanest_by_count if counts else meanest_at_a_glance, rng)


def reason_to_play(view: View) -> Reason | None:
    """Why the Prince thinks it best to lay cards here; None when to draw or pass is sound."""
    most = most_cards(view.table, view.hand, view.rules, view.opened)
    reason = _reason_to_play(view, most)
    if reason in (None, "out", "opening"):
        return reason
    plays = _shed_points(view) if reason == "points" else _most_without_jokers(view, most)
    return reason if plays else None


def _reason_to_play(view: View, most: int) -> Reason | None:
    held = len(view.hand)
    if most in (0, held):
        return "out" if most else None
    if must_open(view):
        return "opening"
    if view.rules.victory == "points":
        return "points"
    if not view.stock:
        return None if _would_win_a_block(view) and _fits_one_play(view, held) else "no_stock"
    if not _can_afford_a_draw(view):
        return "limit"
    return "nearly_out" if not view.rules.lay_limit and held - most <= _NEARLY_OUT else None


def _would_win_a_block(view: View) -> bool:
    """With no stock the unseen cards are the rivals' hands, taken to be alike in worth."""
    burden, unseen = scoring_of(view.rules).burden, list(unseen_cards(view).elements())
    return burden(view.hand) * len(unseen) < burden(unseen) * min(_rival_hands(view))


def _open(view: View) -> Play | None:
    if view.rules.victory == "points":
        return dearest_play(view)
    plan = Plan(view)
    if opening := plan.least_opening():
        plan.make(opening)
    return plan.play()


def _shed_points(view: View) -> Play | None:
    has_time = _can_afford_a_draw(view) and min(_rival_hands(view)) > _FEW_CARDS
    return dear_play(view, _POINTS_RISKED) if has_time else dearest_play(view)


def _all_or_nothing(view: View, most: int) -> Play | None:
    return best_play(view.table, view.hand, view.rules, view.opened) if most else None


def _rival_hands(view: View) -> list[int]:
    hands = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    return hands or [view.rules.card_count]


def _fits_one_play(view: View, cards: int) -> bool:
    return not 0 < view.rules.lay_limit < cards


def _can_afford_a_draw(view: View) -> bool:
    return view.stock > 0 and _fits_one_play(view, len(view.hand) + 1)


def _most_without_jokers(view: View, most: int) -> int:
    cards = without_jokers(view)
    return most if cards == view.hand else most_cards(view.table, cards, view.rules, view.opened)


def _small_play(
    view: View,
    most: int,
    pick: Callable[[Plan, Random], Move | None],
    rng: Random,
    keeps_jokers: bool = True,
) -> Play | None:
    """One move, and as many more as it takes to have room for a draw within the limit."""
    plan = Plan(view, without_jokers(view) if keeps_jokers else view.hand)
    most = _most_without_jokers(view, most) if keeps_jokers else most
    while len(plan.laid) < most:
        if plan.laid and _fits_one_play(view, len(view.hand) - len(plan.laid) + 1):
            break
        if not (move := pick(plan, rng) or plan.least_solved_move()):
            break
        plan.make(move)
    return plan.play()
