"""A shortcut to the second objective, for plays with no joker that break few melds.

It starts from the hand and looks only at what it touches: each loose card joins a meld, and a meld
that gives up a card leaves its others loose. It tries breaking no meld, then one, and so on.

A set of faces is an integer with sixteen bits to a suit. Several copies are layers of such sets.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from machiavelli.engine.cards import FACES, MOST_DECKS, RANKS, SUITS, Face, Faces
from machiavelli.engine.rules import Ace
from machiavelli.solver.problem import NewMeld, Problem

_MOST_VISITS = 70

_COLUMNS = len(RANKS)
_BIT = {face: 1 << 16 * (at // _COLUMNS) + at % _COLUMNS for at, face in enumerate(FACES)}
_FACE = {bit: face for face, bit in _BIT.items()}
_ALL_FACES = sum(_FACE)
_ACES = sum(1 << 16 * suit for suit in range(len(SUITS)))
_LAYER = 64
_ALL_PLACES = (1 << _LAYER) - 1
_EVERY_LAYER = sum(1 << _LAYER * copy for copy in range(MOST_DECKS))
# The places that a run may cover: 0 is the low ace and 13 the high one.
_PLACES = {"low": range(_COLUMNS), "high": range(1, _COLUMNS + 1), "both": range(_COLUMNS + 1)}
# Each old meld has two bits for its two ends. It can be broken only while neither is used.
_LOW_END, _HIGH_END, _BOTH_ENDS = 1, 2, 3


class _TooLongError(Exception):
    pass


class _Extensions(NamedTuple):
    # The faces that could lengthen a meld together, and the end that they join.
    ways: list[tuple[int, int]]
    # Each open end and the place next to it, in the layer of sets, of low ends or of high ends.
    beside: list[tuple[int, int]]
    # All the faces of the ways.
    reach: int


def repair(problem: Problem, held: int) -> tuple[list[NewMeld] | None, int]:
    """Melds that leave out `held` cards of the hand, and how many old melds they break.

    When the search is too long: None, and a number of melds that any such play must break.
    """
    old = problem.old
    if any(len(meld) >= _COLUMNS for meld in old):
        return None, 0
    search = _Search([_faces(meld) for meld in old], problem.rules.ace)
    pool = 0
    for face in problem.hand:
        pool = _with(pool, _BIT[face])
    for breaks in range(len(old) + 1):
        try:
            found = search.place(pool, pool, held, breaks, 0)
        except _TooLongError:
            return None, breaks
        if found:
            return search.melds(old), breaks
    return None, 0


class _Search:
    def __init__(self, old: list[int], ace: Ace) -> None:
        self._old = old
        self._new_melds = _new_melds(ace)
        self._run_starts = sum(1 << place for place in _PLACES[ace][:-2]) * _ACES
        self._on_table = 0
        self._extensions = [_extensions(meld, ace) for meld in old]
        for meld in old:
            self._on_table |= meld
        self._beside_ends = [
            (end << 2 * index, beside)
            for index, each in enumerate(self._extensions)
            for end, beside in each.beside
        ]
        self._owners: dict[int, list[tuple[int, int]]] = {}
        self._open_ends: dict[int, tuple[int, int, int]] = {}
        self._options: dict[int, list[tuple[int, int]]] = {}
        self._failed: set[tuple[int, int, int, int, int]] = set()
        self._visits = 0
        # Filled on the way back from a success: faces and the end that they join, if any.
        self._placed: list[tuple[int, int]] = []
        self._ends_used = 0

    def place(self, pool: int, holdable: int, holds: int, breaks: int, ends: int) -> bool:
        """Whether the pool can be melded, holding `holds` cards and breaking `breaks` melds."""
        faces = pool & _ALL_FACES
        if not faces:
            self._ends_used = ends
            return not holds
        lonely = faces & ~self._meldable(faces, ends)
        stranded = lonely & ~holdable if holds else lonely
        if not breaks and (stranded or lonely.bit_count() > holds):
            return False
        if (state := (pool, holdable, holds, breaks, ends)) in self._failed:
            return False
        self._visits += 1
        if self._visits > _MOST_VISITS:
            raise _TooLongError
        urgent = stranded or lonely or faces & ~holdable or faces
        face = urgent & -urgent
        if holds and face & holdable:
            fewer = _without(pool, face), _without(holdable, face)
            if self.place(*fewer, holds - 1, breaks, ends):
                return True
        beyond = ~(faces | self._on_table) if breaks else ~faces
        for wanted, end in self._options.get(face) or self._options_for(face):
            if not (wanted & beyond or end & ends):
                if missing := wanted & ~faces:
                    ways = self._supplied(missing, pool, breaks, ends | end)
                else:
                    ways = [(pool, breaks, ends | end)]
                for richer, left, used in ways:
                    if self.place(_without(richer, wanted), holdable, holds, left, used):
                        self._placed.append((wanted, end))
                        return True
        self._failed.add(state)
        return False

    def melds(self, old: Sequence[Faces]) -> list[NewMeld]:
        melds = [NewMeld(_spelt(faces)) for faces, end in self._placed if not end]
        added = {end: faces for faces, end in self._placed}
        for index, meld in enumerate(old):
            low, high = _LOW_END << 2 * index, _HIGH_END << 2 * index
            if not self._ends_used & (low | high):
                melds.append(NewMeld(list(meld), (index,)))
            elif low in added or high in added:
                more = _spelt(added.get(low, 0)) + _spelt(added.get(high, 0))
                melds.append(NewMeld([*meld, *more], (index,)))
        return melds

    def _supplied(
        self, missing: int, pool: int, breaks: int, ends: int
    ) -> list[tuple[int, int, int]]:
        """The ways to bring the missing faces into the pool by breaking melds."""
        face = missing & -missing
        if (owners := self._owners.get(face)) is None:
            owners = self._owners[face] = [
                (meld, _BOTH_ENDS << 2 * index)
                for index, meld in enumerate(self._old)
                if meld & face
            ]
        ways = []
        for meld, its_ends in owners:
            if not ends & its_ends:
                if not missing & ~meld:
                    ways.append((_with(pool, meld), breaks - 1, ends | its_ends))
                elif breaks > 1:
                    richer = _with(pool, meld)
                    ways += self._supplied(missing & ~meld, richer, breaks - 1, ends | its_ends)
        return ways

    def _options_for(self, face: int) -> list[tuple[int, int]]:
        options = self._options[face] = [
            (faces, end << 2 * index)
            for index, each in enumerate(self._extensions)
            if each.reach & face
            for faces, end in each.ways
            if faces & face
        ] + self._new_melds[face]
        return options

    def _meldable(self, faces: int, ends: int) -> int:
        """The faces that could be placed with no further meld broken."""
        in_sets, below, above = self._open_ends.get(ends) or self._ends_apart_from(ends)
        places = faces | (faces & _ACES) << _COLUMNS
        starts = places & places >> 1 & places >> 2 & self._run_starts
        in_runs = starts | starts << 1 | starts << 2
        in_runs |= below | (below & places) >> 1 | above | (above & places) << 1
        a, b, c, d = faces & 0xFFFF, faces >> 16 & 0xFFFF, faces >> 32 & 0xFFFF, faces >> 48
        in_sets |= (a & b & (c | d) | c & d & (a | b)) * _ACES
        return in_runs | in_runs >> _COLUMNS & _ACES | in_sets

    def _ends_apart_from(self, used: int) -> tuple[int, int, int]:
        layers = 0
        for end, beside in self._beside_ends:
            if not used & end:
                layers |= beside
        found = layers & _ALL_PLACES, layers >> _LAYER & _ALL_PLACES, layers >> 2 * _LAYER
        self._open_ends[used] = found
        return found


def _with(pool: int, faces: int) -> int:
    return pool | (pool << _LAYER | _ALL_FACES) & faces * _EVERY_LAYER


def _without(pool: int, faces: int) -> int:
    return pool ^ (pool ^ pool >> _LAYER) & faces * _EVERY_LAYER


@lru_cache(maxsize=1024)
def _faces(meld: Faces) -> int:
    return sum(map(_BIT.__getitem__, meld))


def _spelt(faces: int) -> list[Face]:
    spelt = []
    while faces:
        spelt.append(_FACE[faces & -faces])
        faces &= faces - 1
    return spelt


def _run(suit: int, places: range) -> int:
    return sum(1 << 16 * suit + place % _COLUMNS for place in places)


@cache
def _new_melds(ace: Ace) -> dict[int, list[tuple[int, int]]]:
    """By face: the melds that hold it and cannot be cut in two. They join no end."""
    places = _PLACES[ace]
    melds = [
        _run(suit, places[start : start + size])
        for suit in range(len(SUITS))
        for size in (3, 4, 5)
        for start in range(len(places) - size + 1)
    ]
    for lacking in (0, *(1 << 16 * suit for suit in range(len(SUITS)))):
        melds += [_ACES - lacking << rank for rank in range(_COLUMNS)]
    melds.sort(key=int.bit_count)
    return {face: [(meld, 0) for meld in melds if meld & face] for face in _FACE}


@lru_cache(maxsize=1024)
def _extensions(meld: int, ace: Ace) -> _Extensions:
    """A run gains two cards at most at each end, since three are a meld of their own."""
    suit, rank = divmod((meld & -meld).bit_length() - 1, 16)
    if meld & ~(0xFFFF << 16 * suit):
        fourth = _ACES << rank & ~meld
        return (
            _Extensions([(fourth, _LOW_END)], [(_LOW_END, fourth)], fourth)
            if fourth
            else _Extensions([], [], 0)
        )
    places, size = _PLACES[ace], meld.bit_count()
    low = next(at for at in range(_COLUMNS) if _run(suit, places[at : at + size]) == meld)
    sides = {_LOW_END: places[:low][::-1][:2], _HIGH_END: places[low + size :][:2]}
    ways = [
        (_run(suit, side[: more + 1]), end)
        for end, side in sides.items()
        for more in range(len(side))
    ]
    beside = [(end, 1 << _LAYER * end + 16 * suit + side[0]) for end, side in sides.items() if side]
    return _Extensions(ways, beside, reduce(or_, (faces for faces, _ in ways), 0))
