"""The moves that a person sees at a glance. Everything here is in faces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, product
from typing import NamedTuple

from machiavelli.engine.cards import FACES, JOKER, Meld
from machiavelli.engine.melds import SHORTEST_MELD, is_meld
from machiavelli.engine.rules import Ace, Rules
from machiavelli.engine.shapes import readings
from machiavelli.solver.reading import reading_order


class Move(NamedTuple):
    laid: tuple[str, ...]
    # The indices of the melds that it changes, and the melds that take their place.
    replaces: tuple[int, ...]
    melds: tuple[Meld, ...]

    def table_after(self, table: Sequence[Meld]) -> list[Meld]:
        return [meld for at, meld in enumerate(table) if at not in self.replaces] + [*self.melds]


def plain_moves(table: Sequence[Meld], hand: Sequence[str], rules: Rules) -> Iterator[Move]:
    """Three cards of the hand as a new meld, or one added to a meld."""
    held = Counter(hand)
    for meld in _melds_with(hand, set(hand), rules):
        if held[JOKER] >= meld.count(JOKER):
            yield Move(meld, (), (meld,))
    for face in held:
        for at, meld in enumerate(table):
            if face in accepted_by(meld, rules):
                yield Move((face,), (at,), ((*meld, face),))


def small_rearrangements(
    table: Sequence[Meld], hand: Sequence[str], rules: Rules
) -> Iterator[Move]:
    """A run split round a second copy, a new meld with cards that others spare, or a swap."""
    yield from _swaps(table, hand, rules)
    lenders: dict[str, list[tuple[int, tuple[Meld, ...]]]] = {}
    for at, meld in enumerate(table):
        for face, rest in _spared_by(meld, rules):
            lenders.setdefault(face, []).append((at, rest))
        for face, halves in _splits(meld, rules):
            if face in hand:
                yield Move((face,), (at,), halves)
    for meld in _melds_with(hand, {*hand, *lenders}, rules):
        sources = [([None] if face in hand else []) + [*lenders.get(face, ())] for face in meld]
        for choice in product(*sources):
            loans = dict(filter(None, choice))
            laid = tuple(face for face, loan in zip(meld, choice, strict=True) if not loan)
            one_from_each = len(laid) + len(loans) == SHORTEST_MELD
            if laid and loans and one_from_each and laid.count(JOKER) <= hand.count(JOKER):
                rests = (piece for rest in loans.values() for piece in rest)
                yield Move(laid, tuple(loans), (*rests, meld))


def _swaps(table: Sequence[Meld], hand: Sequence[str], rules: Rules) -> Iterator[Move]:
    """A card in its joker's place, and the joker in another meld or with two more of the hand."""
    for at, meld in enumerate(table):
        for face in sorted(freeing(meld, rules).intersection(hand)):
            mended, rest = [*meld, face], list(hand)
            mended.remove(JOKER)
            rest.remove(face)
            for trio in _melds_with([JOKER], {*rest, JOKER}, rules):
                if trio.count(JOKER) == 1:
                    pair = (each for each in trio if each != JOKER)
                    yield Move((face, *pair), (at,), (tuple(mended), trio))
            for other, home in enumerate(table):
                if other != at and JOKER in accepted_by(home, rules):
                    yield Move((face,), (at, other), (tuple(mended), (*home, JOKER)))
                    break


def freeing(meld: Meld, rules: Rules) -> set[str]:
    """The faces that could take the place of a joker in this meld."""
    return set(chain(*readings(meld, rules.ace))) if JOKER in meld else set()


@lru_cache(maxsize=4096)
def accepted_by(meld: Meld, rules: Rules) -> frozenset[str]:
    """The faces that can be added to a meld."""
    natural = next(face for face in meld if face != JOKER)
    akin = [face for face in FACES if face[-1] == natural[-1] or face[:-1] == natural[:-1]]
    return frozenset(face for face in (*akin, JOKER) if is_meld((*meld, face), rules))


@lru_cache(maxsize=4096)
def _spared_by(meld: Meld, rules: Rules) -> list[tuple[str, tuple[Meld, ...]]]:
    """Each face that a meld can do without, and the one or two melds that would remain."""
    meld = _in_order(meld, rules)
    spared: list[tuple[str, tuple[Meld, ...]]] = []
    for at, face in enumerate(meld):
        low, high = meld[:at], meld[at + 1 :]
        if is_meld(low + high, rules):
            spared.append((face, (low + high,)))
        elif is_meld(low, rules) and is_meld(high, rules):
            spared.append((face, (low, high)))
    return spared


@lru_cache(maxsize=4096)
def _splits(meld: Meld, rules: Rules) -> list[tuple[str, tuple[Meld, ...]]]:
    meld = _in_order(meld, rules)
    halves = ((face, (meld[: at + 1], meld[at:])) for at, face in enumerate(meld))
    return [(face, pair) for face, pair in halves if all(is_meld(half, rules) for half in pair)]


def _in_order(meld: Meld, rules: Rules) -> Meld:
    return tuple(meld[at] for at in reading_order(meld, rules))


def _melds_with(hand: Sequence[str], within: set[str], rules: Rules) -> Iterator[Meld]:
    """The three-card melds of faces `within` that have a face of the hand."""
    by_face = _shortest_melds(rules.ace)
    return iter({meld: None for face in hand for meld in by_face[face] if within.issuperset(meld)})


@cache
def _shortest_melds(ace: Ace) -> dict[str, list[Meld]]:
    rules = Rules(ace=ace)
    by_face: dict[str, list[Meld]] = {face: [] for face in (*FACES, JOKER)}
    for meld in combinations((*FACES, JOKER, JOKER), SHORTEST_MELD):
        if is_meld(meld, rules):
            for face in set(meld):
                if meld not in by_face[face]:
                    by_face[face].append(meld)
    return by_face
