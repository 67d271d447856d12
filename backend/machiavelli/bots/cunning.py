"""Hard and the Prince: they know what the solver knows, and choose how little of it to show.

Whether a player can go out depends only on the cards of the table and the hand together, and
laying does not change those. So laying early gains one thing, not having to draw, and gives every
card laid to the others. Both bots therefore go out at once if they can, and otherwise choose
between drawing and a small play.
"""

from collections import Counter
from random import Random

from machiavelli.bots.moves import Move, accepted_by, faces_in, plain_moves, small_rearrangements
from machiavelli.engine.cards import JOKER, cards_of, face_of, full_deck
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, most_cards, play_towards

# Tuned by self-play. A rival with this few cards is about to go out. At a larger table somebody
# nearly always is, and Hard would be poor company if it were as wary there.
_FEW_CARDS_OF_ONE_RIVAL = 3
_FEW_CARDS = 1
# With no more cards than this stuck in the hand, a draw is likelier to add one than to free one.
_NEARLY_OUT = 2
# What a play gives away, in cards laid: an unseen card that the table then accepts, and a joker.
_OPENING = 0.3
_JOKER_GIVEN = 10
# How many small plays the Prince tries against a hand that it has counted out.
_PLAYS_TRIED = 12


def hard(view: View, rng: Random) -> Play | None:
    """Lays a little on most turns, but nothing for a rival who is about to go out."""
    most = most_cards(view.table, view.hand, view.rules)
    if most == len(view.hand):
        return best_play(view.table, view.hand, view.rules)
    rivals = _rival_hands(view)
    few = _FEW_CARDS_OF_ONE_RIVAL if len(rivals) == 1 else _FEW_CARDS
    if not most or (view.stock and min(rivals) <= few):
        return None
    return _smallest_play(view, rng)


def prince(view: View, rng: Random) -> Play | None:
    """Hoards, and lays only to spare a nearly finished hand another card, or to win a block."""
    most = most_cards(view.table, view.hand, view.rules)
    if most == len(view.hand):
        return best_play(view.table, view.hand, view.rules)
    if not most:
        return None
    if view.stock:
        return _smallest_play(view, rng) if len(view.hand) - most <= _NEARLY_OUT else None
    rivals = _rival_hands(view)
    if len(view.hand) < min(rivals):
        return None
    return _safe_play(view, rng) if len(rivals) == 1 else _smallest_play(view, rng)


def _rival_hands(view: View) -> list[int]:
    hands = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    return hands or [view.rules.card_count]


def _smallest_play(view: View, rng: Random) -> Play:
    table, _ = faces_in(view)
    if moves := _by_what_they_give(view, rng):
        return play_towards(view.table, view.hand, moves[0].table_after(table), view.rules)
    return best_play(view.table, view.hand, view.rules)


def _safe_play(view: View, rng: Random) -> Play:
    """With no stock and one rival, the unseen cards are that rival's hand: do not let it out."""
    table, _ = faces_in(view)
    theirs = list(_unseen(view).elements())
    for move in _by_what_they_give(view, rng)[:_PLAYS_TRIED]:
        after = move.table_after(table)
        if most_cards(after, theirs, view.rules) < len(theirs):
            return play_towards(view.table, view.hand, after, view.rules)
    return _smallest_play(view, rng)


def _by_what_they_give(view: View, rng: Random) -> list[Move]:
    """The small plays, those that help the others least first."""
    table, hand = faces_in(view)
    rules, unseen = view.rules, _unseen(view)
    moves = [*plain_moves(table, hand, rules), *small_rearrangements(table, hand, rules)]
    accepted = [accepted_by(meld, rules) for meld in table]

    def gift(move: Move) -> float:
        openings = set().union(
            *(faces for at, faces in enumerate(accepted) if at not in move.replaces),
            *(accepted_by(meld, rules) for meld in move.melds),
        )
        fitting = sum([unseen[face] for face in openings])
        return len(move.laid) + _OPENING * fitting + _JOKER_GIVEN * move.laid.count(JOKER)

    rng.shuffle(moves)
    return sorted(moves, key=gift)


def _unseen(view: View) -> Counter[str]:
    deck = Counter(map(face_of, full_deck(view.rules.decks, view.rules.jokers)))
    return deck - Counter(map(face_of, [*cards_of(view.table), *view.hand]))
