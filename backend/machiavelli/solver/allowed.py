"""The most cards that the house rules let a hand lay."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from machiavelli.engine.cards import JOKER, RANKS, SUITS, face_of
from machiavelli.engine.melds import LONGEST_RUN, is_meld, shortest_melds
from machiavelli.engine.rules import Rules
from machiavelli.engine.tables import check_laid
from machiavelli.solver.optimum import fewest_held
from machiavelli.solver.problem import Problem


def most_allowed(
    table: list[str], begun: tuple[str, ...], hand: tuple[str, ...], rules: Rules, opened: bool
) -> tuple[str, ...]:
    """The cards of a largest play that lays all of `begun`, those first; none without a play."""
    limit = rules.lay_limit or len(begun) + len(hand)
    melds = [
        (*begun, *_taken(meld, (*begun, *hand), len(begun)))
        for meld in _candidates((*begun, *hand), rules)
    ]
    best = max([meld for meld in melds if is_meld(meld, rules)], key=len, default=())

    def walk(laid: tuple[str, ...], rest: tuple[str, ...]) -> None:
        nonlocal best
        if not len(best) < limit >= len(laid):
            return
        hopeless = len(laid) + len(rest) - len(best)
        held = fewest_held(Problem.of([*table, *laid], rest, rules), max(hopeless, 0))[0]
        if held >= hopeless:
            return
        if not rest and not check_laid(laid, rules, opened=opened):
            best = laid
        elif len(laid) == limit:
            walk(laid, ())
        elif rest:
            walk((*laid, rest[0]), rest[1:])
            walk(laid, rest[1:])

    if opened or not rules.own_meld_first:
        walk(begun, tuple(sorted(hand)))
    else:
        for trio in shortest_melds((*begun, *hand), rules):
            more = _taken(trio, (*begun, *hand), len(begun))
            rest = sorted(hand)
            for card in more:
                rest.remove(card)
            walk((*begun, *more), tuple(rest))
    return best


def _taken(faces: Sequence[str], cards: Sequence[str], skip: int) -> list[str]:
    free = dict(enumerate(cards))
    taken = []
    for face in faces:
        at = next(at for at, card in free.items() if face_of(card) == face)
        taken += [free[at]] * (at >= skip)
        del free[at]
    return taken


def _candidates(cards: Sequence[str], rules: Rules) -> Iterator[list[str]]:
    faces = list(map(face_of, cards))
    lines = [
        [RANKS[(start + step) % len(RANKS)] + suit for step in range(size)]
        for suit in SUITS
        for start in range(len(RANKS))
        for size in range(3, LONGEST_RUN + 1)
    ] + [
        [rank + suit for suit in suits]
        for rank in RANKS
        for size in (3, 4)
        for suits in combinations(SUITS, size)
    ]
    for line in filter(lambda line: is_meld(line, rules), lines):
        left, meld = list(faces), []
        for face in line:
            if (used := face if face in left else JOKER) not in left:
                break
            left.remove(used)
            meld.append(used)
        else:
            yield meld
