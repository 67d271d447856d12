"""Melds of natural cards. Every meld is one of these shapes, with jokers in some of its places."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from machiavelli.engine.cards import JOKER, RANKS, SUITS, Face, Faces
from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD, run_starts
from machiavelli.engine.rules import Ace


class Shape(NamedTuple):
    # A run's places go from its low end.
    places: Faces
    faces: frozenset[Face]
    counts: Counter[Face]


class Host(NamedTuple):
    """A shape that has all the natural cards of an old meld, and its other places."""

    shape: Shape
    free: Counter[Face]


@cache
def all_shapes(ace: Ace) -> list[Shape]:
    """Shortest first."""
    sets = [
        tuple(Face(rank + suit) for suit in suits)
        for size in (SHORTEST_MELD, len(SUITS))
        for rank in RANKS
        for suits in combinations(SUITS, size)
    ]
    runs = [
        tuple(Face(RANKS[(start + step - 1) % len(RANKS)] + suit) for step in range(size))
        for size in range(SHORTEST_MELD, LONGEST_RUN + 1)
        for suit in SUITS
        for start in run_starts(size, ace)
    ]
    return [Shape(each, frozenset(each), Counter(each)) for each in sorted(sets + runs, key=len)]


@cache
def short_shapes(ace: Ace) -> list[Shape]:
    """All that new melds need: any longer one can be cut in two, each with a natural card."""
    return [shape for shape in all_shapes(ace) if len(shape.places) < 2 * SHORTEST_MELD]


def naturals_of(meld: Faces) -> Counter[Face]:
    return Counter([face for face in meld if face != JOKER])


@lru_cache(maxsize=1024)
def hosts_of(meld: Faces, ace: Ace, jokers: int) -> list[Host]:
    """The shapes in which an old meld can stay whole, with so many jokers about.

    Three cards added to one end are a meld of their own, unless they are all jokers. But a joker
    of the meld itself may be freed, and go to any place of a far longer run.
    """
    own = naturals_of(meld)
    reach = LONGEST_RUN if JOKER in meld else max(SHORTEST_MELD - 1, jokers)
    hosts = []
    for shape in _shapes_with(next(iter(own)), ace):
        size = len(shape.places)
        if size >= len(meld) and shape.faces.issuperset(own):
            taken = [place for place, face in enumerate(shape.places) if face in own]
            if max(taken[0], size - 1 - taken[-1]) <= reach and own <= shape.counts:
                hosts.append(Host(shape, shape.counts - own))
    return hosts


@cache
def _shapes_with(face: Face, ace: Ace) -> list[Shape]:
    return [shape for shape in all_shapes(ace) if face in shape.faces]


def melds_longer_than(size: int, begun: Faces, hand: Faces, ace: Ace) -> Iterator[Counter[Face]]:
    """What the hand can add to the `begun` cards to make one meld; the longest melds first."""
    held, wanted = Counter(hand), naturals_of(begun)
    present = {*begun, *hand}
    begun_jokers = begun.count(JOKER)
    for shape in reversed(all_shapes(ace)):
        if len(shape.places) <= max(size, len(begun) - 1):
            return
        if len(shape.faces - present) <= begun_jokers + held[JOKER] and wanted <= shape.counts:
            room = len(shape.places) - len(begun)
            naturals = list(((shape.counts - wanted) & held).elements())[:room]
            if (wanted or naturals) and room - len(naturals) <= held[JOKER]:
                yield Counter(naturals + [JOKER] * (room - len(naturals)))
