"""The shapes that a search needs: short ones for new melds, and hosts for the old."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from machiavelli.engine.cards import JOKER, Face, Faces
from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD
from machiavelli.engine.rules import Ace
from machiavelli.engine.shapes import Shape, all_shapes, naturals_of, shapes_with


class Host(NamedTuple):
    """A shape that has all the natural cards of an old meld, and its other places."""

    shape: Shape
    free: Counter[Face]


@cache
def short_shapes(ace: Ace, fixed_jokers: int = 0) -> list[Shape]:
    """All that new melds need: any longer one can be cut in two, each with a natural card.

    But where it matters what they stand for, three jokers at one end cannot be cut off.
    """
    longest = SHORTEST_MELD + max(SHORTEST_MELD - 1, fixed_jokers)
    return [shape for shape in all_shapes(ace) if len(shape.places) <= longest]


@lru_cache(maxsize=1024)
def hosts_of(meld: Faces, ace: Ace, jokers: int) -> list[Host]:
    """The shapes in which an old meld can stay whole, with so many jokers about.

    Three cards added to one end are a meld of their own, unless they are all jokers. But a joker
    of the meld itself may be freed, and go to any place of a far longer run.
    """
    own = naturals_of(meld)
    reach = LONGEST_RUN if JOKER in meld else max(SHORTEST_MELD - 1, jokers)
    hosts = []
    for shape in shapes_with(next(iter(own)), ace):
        size = len(shape.places)
        if size >= len(meld) and shape.faces.issuperset(own):
            taken = [place for place, face in enumerate(shape.places) if face in own]
            if max(taken[0], size - 1 - taken[-1]) <= reach and own <= shape.counts:
                hosts.append(Host(shape, shape.counts - own))
    return hosts
