"""Melds of natural cards. Every meld is one of these shapes, with jokers in some of its places."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from machiavelli.engine.cards import JOKER, RANKS, SUITS, Face, Faces, faces_of
from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD, run_starts
from machiavelli.engine.rules import Ace


class Shape(NamedTuple):
    # A run's places go from its low end.
    places: Faces
    faces: frozenset[Face]
    counts: Counter[Face]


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
def shapes_of_size(size: int, ace: Ace) -> list[Shape]:
    """The highest first."""
    return [shape for shape in reversed(all_shapes(ace)) if len(shape.places) == size]


@cache
def shapes_with(face: Face, ace: Ace) -> list[Shape]:
    return [shape for shape in all_shapes(ace) if face in shape.faces]


def naturals_of(meld: Faces) -> Counter[Face]:
    return Counter([face for face in meld if face != JOKER])


def readings(meld: Iterable[str], ace: Ace) -> tuple[Faces, ...]:
    """Each choice of faces that the jokers of a valid meld can stand for, all sorted."""
    faces = faces_of(meld)
    return _readings(tuple(sorted(faces)), ace) if JOKER in faces else ((),)


@lru_cache(maxsize=1024)
def _readings(meld: Faces, ace: Ace) -> tuple[Faces, ...]:
    own = naturals_of(meld)
    found = {
        tuple(sorted((shape.counts - own).elements()))
        for shape in shapes_with(next(iter(own)), ace)
        if len(shape.places) == len(meld) and own <= shape.counts
    }
    return tuple(sorted(found))
