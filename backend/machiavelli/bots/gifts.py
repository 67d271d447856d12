"""What a move gives to the other players, as far as the mover's seat can tell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from machiavelli.bots.moves import Move, accepted_by
from machiavelli.bots.plan import Plan
from machiavelli.engine.cards import JOKER, MOST_DECKS, Meld, cards_of, face_of, full_deck
from machiavelli.engine.rules import Rules
from machiavelli.engine.shapes import readings
from machiavelli.engine.view import View
from machiavelli.solver.play import most_cards

# In cards laid: an unseen card that the table then accepts, and a joker.
_OPENING = 0.3
_JOKER_GIVEN = 10
# How many of the meanest-looking moves are put to the solver.
_MOVES_WEIGHED = 6
_MOVES_TRIED_ON_A_KNOWN_HAND = 12


def meanest_at_a_glance(plan: Plan, rng: Random) -> Move | None:
    """The small move that lays least, and after which the fewest cards can be added to melds."""
    return next(iter(_meanest_first(plan, rng)), None)


def meanest_by_count(plan: Plan, rng: Random) -> Move | None:
    """The small move that frees the fewest of the unseen cards that cannot be laid now.

    Those are the cards that a rival who is nearly out must be holding.
    """
    moves = _distinct(_meanest_first(plan, rng))[:_MOVES_WEIGHED]
    if len(moves) < 2:
        return next(iter(moves), None)
    unseen = unseen_cards(plan.view)
    stuck = unseen.keys() - _layable(unseen, plan.table, plan.rules)

    def freed(move: Move) -> int:
        after = move.table_after(plan.table)
        return sum([unseen[face] for face in _layable(stuck, after, plan.rules)])

    return min(moves, key=freed)


def safest_for_a_known_hand(plan: Plan, rng: Random) -> Move | None:
    """With no stock and one rival, the unseen cards are that rival's hand: do not let it out."""
    moves = _distinct(_meanest_first(plan, rng))[:_MOVES_TRIED_ON_A_KNOWN_HAND]
    theirs, opened = list(unseen_cards(plan.view).elements()), not plan.view.unopened
    for move in moves:
        if most_cards(move.table_after(plan.table), theirs, plan.rules, opened) < len(theirs):
            return move
    return next(iter(moves), None)


def _layable(faces: Iterable[str], table: list[Meld], rules: Rules) -> Iterator[str]:
    """The faces that could be laid alone, taking each joker of the table for one card.

    The solver is ten times quicker without jokers, and this asks it hundreds of times.
    """
    read = [[*(f for f in meld if f != JOKER), *readings(meld, rules.ace)[0]] for meld in table]
    copies = Counter(cards_of(read))
    plain = {decks: Rules(decks=decks, ace=rules.ace) for decks in (rules.decks, MOST_DECKS)}
    for face in faces:
        decks = max(rules.decks, copies[face] + 1, *copies.values())
        if face == JOKER or decks > MOST_DECKS:
            laid = most_cards(table, [face], rules)
        else:
            laid = most_cards(read, [face], plain[decks])
        if laid:
            yield face


def _meanest_first(plan: Plan, rng: Random) -> list[Move]:
    rules, unseen = plan.rules, unseen_cards(plan.view)
    moves = [*plan.plain_moves(), *plan.small_rearrangements()]
    accepted = [accepted_by(meld, rules) for meld in plan.table]

    def gift(move: Move) -> float:
        openings = set().union(
            *(faces for at, faces in enumerate(accepted) if at not in move.replaces),
            *(accepted_by(meld, rules) for meld in move.melds),
        )
        fitting = sum([unseen[face] for face in openings])
        return len(move.laid) + _OPENING * fitting + _JOKER_GIVEN * move.laid.count(JOKER)

    rng.shuffle(moves)
    return sorted(moves, key=gift)


def _distinct(moves: list[Move]) -> list[Move]:
    """To the solver, moves that lay the same faces are one."""
    first: dict[tuple[str, ...], Move] = {}
    for move in moves:
        first.setdefault(tuple(sorted(move.laid)), move)
    return list(first.values())


def unseen_cards(view: View) -> Counter[str]:
    deck = Counter(map(face_of, full_deck(view.rules.decks, view.rules.jokers)))
    return deck - Counter(map(face_of, [*cards_of(view.table), *view.hand]))
