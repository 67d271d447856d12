"""A shortcut to the best melds: most plays only add to the table, and nothing can keep more.

A set of faces is an integer with a bit for each. A hand is a layer of such bits for each copy.
"""

from collections.abc import Collection
from functools import cache, lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from machiavelli.engine.cards import FACES, JOKER, MOST_DECKS, Face, Faces
from machiavelli.engine.melds import SHORTEST_MELD
from machiavelli.engine.rules import Ace
from machiavelli.solver.problem import NewMeld, Problem
from machiavelli.solver.shapes import hosts_of, short_shapes

_MOST_VISITS = 25

_BIT = {face: 1 << place for place, face in enumerate(FACES)}
_LAYER = len(FACES)
_FIRST_LAYER = (1 << _LAYER) - 1
_EVERY_LAYER = sum(1 << _LAYER * copy for copy in range(MOST_DECKS))


class _Addition(NamedTuple):
    bits: int
    faces: Faces


def only_adding(problem: Problem, cards: int) -> list[NewMeld] | None:
    """Melds that lay so many natural cards and break nothing, if a short search finds them."""
    ace, hand = problem.rules.ace, 0
    for face in problem.hand:
        hand |= (hand << _LAYER | _FIRST_LAYER) & _BIT.get(face, 0) * _EVERY_LAYER
    absent = ~hand
    # Each with the index of the old meld that it lengthens, or None for a new meld.
    options: list[tuple[_Addition, int | None]] = [
        (each, index)
        for index, meld in enumerate(problem.old)
        for each in _extensions(meld, ace)
        if not each.bits & absent
    ]
    if cards >= SHORTEST_MELD:
        options += [(each, None) for each in _new_melds(ace) if not each.bits & absent]
    options.sort(key=lambda option: (option[0].bits & -option[0].bits, -len(option[0].faces)))
    # The cards that the options from each one on could lay.
    reach = list(accumulate([each.bits * _EVERY_LAYER for each, _ in options[::-1]], or_))[::-1]
    visits = 0

    def choose(first: int, hand: int, wanted: int, extended: int) -> list[int] | None:
        nonlocal visits
        if not wanted:
            return []
        visits += 1
        for at in range(first, len(options)):
            if (hand & reach[at]).bit_count() < wanted or visits > _MOST_VISITS:
                break
            (bits, faces), index = options[at]
            meld = 0 if index is None else 1 << index
            if len(faces) <= wanted and hand & bits == bits and not meld & extended:
                rest = hand ^ (hand ^ hand >> _LAYER) & bits * _EVERY_LAYER
                if (more := choose(at, rest, wanted - len(faces), extended | meld)) is not None:
                    return [at, *more]
        return None

    if (chosen := choose(0, hand, cards, 0)) is None:
        return None
    melds = [NewMeld(list(meld), (index,)) for index, meld in enumerate(problem.old)]
    for addition, index in map(options.__getitem__, chosen):
        if index is None:
            melds.append(NewMeld(list(addition.faces)))
        else:
            melds[index].faces += addition.faces
    return melds


def _addition(faces: Collection[Face]) -> _Addition:
    return _Addition(sum(map(_BIT.__getitem__, faces)), tuple(faces))


@cache
def _new_melds(ace: Ace) -> list[_Addition]:
    return [_addition(shape.places) for shape in short_shapes(ace)]


@lru_cache(maxsize=1024)
def _extensions(meld: Faces, ace: Ace) -> list[_Addition]:
    hosts = [] if JOKER in meld else hosts_of(meld, ace, 0)
    return [_addition(host.free) for host in hosts if set(host.free.values()) == {1}]
