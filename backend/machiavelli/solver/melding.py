"""A position as an integer program, after den Hertog and Hulshof, and its solution as melds.

Each face has a row, in which the places of the chosen shapes must be filled exactly: by the
table's cards, by cards laid and by jokers that stand in.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product
from math import inf
from typing import Any, TypeVar

from machiavelli.engine.cards import FACES, JOKER, Face, Faces
from machiavelli.engine.house.rule import Choice, Terms
from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD
from machiavelli.engine.scoring import hand_points
from machiavelli.engine.shapes import Shape, naturals_of
from machiavelli.solver.branching import Program
from machiavelli.solver.problem import NewMeld, Problem
from machiavelli.solver.shapes import Host, hosts_of, short_shapes

_LAID = "laid"
# How soon to branch on a kind of variable. Once these are whole, the melds seldom need it.
_HOW_MANY, _WHICH_CARDS, _JOKERS, _BREAKING = 4, 3, 2, 1
_T = TypeVar("_T")


def most_laid(problem: Problem, least: int, goal: Terms) -> int | None:
    """The most cards that can be laid, from `least` up to the goal; None if no such number can."""
    melding = _Melding(problem, least, goal, keeping=False)
    values = melding.program.minimum()
    return None if values is None else least + values[melding.more]


def fewest_broken(problem: Problem, goal: Terms, work: int) -> tuple[list[NewMeld], bool]:
    """Melds that meet a goal and keep the most old ones, and whether the work sufficed for that."""
    melding = _Melding(problem, goal.most, goal, keeping=True)
    values, proved = melding.program.search(work)
    if values is None:
        melding = _Melding(problem, goal.most, goal, keeping=False)
        values = melding.program.minimum()
    assert values is not None, "the goal was counted, so it can be met"
    return melding.melds(values), proved


class _Melding:
    """Each card laid beyond the `least` earns one. When `keeping`, each meld broken costs one."""

    def __init__(self, problem: Problem, least: int, goal: Terms, *, keeping: bool) -> None:
        self.program = program = Program()
        self._old, self._ace = problem.old, problem.rules.ace
        self._table = table = Counter(chain.from_iterable(problem.old))
        hand = Counter(problem.hand)
        self._jokers = jokers = table[JOKER] + hand[JOKER]
        self._present = present = {*table, *hand}
        for face in (*FACES, JOKER):
            if jokers or face in present:
                program.row(face, table[face], table[face])
        program.row(_LAID, least, least)
        self.more = program.variable({_LAID: -1}, goal.most - least, cost=-1, urgency=_HOW_MANY)
        self._laid = {
            face: program.variable({face: -1, _LAID: 1}, count, urgency=_WHICH_CARDS)
            for face, count in hand.items()
        }
        self._stand_ins = {
            face: program.variable({face: -1, JOKER: 1}, jokers, urgency=_JOKERS)
            for face in FACES
            if jokers
        }
        self._new = {
            program.variable(shape.counts, problem.rules.decks + jokers): shape
            for shape in short_shapes(self._ace, jokers if goal.shown or goal.worth else 0)
            if len(shape.faces - present) <= jokers
        }
        # By old meld: the variables of its breaking, its hosts, its jokers' places and its guests.
        self._broken: dict[int, int] = {}
        self._hosts: dict[int, dict[int, Shape]] = {}
        self._own_jokers: dict[int, dict[int, Face]] = {}
        self._guests: dict[int, dict[int, int]] = {}
        if keeping:
            self._keep_old_melds()
        if jokers >= SHORTEST_MELD:
            self._forbid_melds_of_jokers()
        for choice in goal.laid:
            self._require_groups([choice], self._laid_faces())
        # A table that is left alone goes on showing all that it did.
        if goal.shown and not goal.apart:
            supply = self._laid_faces() | self._faces_stood_for()
            self._require_groups(goal.shown, supply, given=problem.begun)
        if goal.worth:
            shapes = self._new | _merged(self._hosts)
            worths = {at: hand_points(shape.places, problem.rules) for at, shape in shapes.items()}
            program.require(worths, goal.worth)

    def _keep_old_melds(self) -> None:
        """Each is broken, or in a host, or a guest in another's. A draft's lone cards are free."""
        for index, meld in enumerate(self._old):
            if len(meld) > max(1, meld.count(JOKER)):
                self.program.row(index, 1, 1)
                self._broken[index] = self.program.variable(
                    {index: 1}, 1, cost=1, urgency=_BREAKING
                )
        for index in self._broken:
            hosts = [
                host
                for host in hosts_of(self._old[index], self._ace, self._jokers)
                if len(host.shape.faces - self._present) <= self._jokers
            ]
            owed = self._old[index].count(JOKER)
            shared = hosts if owed else [host for host in hosts if self._is_ring(host.shape)]
            if shared:
                self._share_free_places(index, shared)
            self._hosts[index] = {}
            for shape, free in hosts:
                uses: dict[Any, int] = {**shape.counts, index: 1}
                if owed or self._is_ring(shape):
                    uses |= {(index, face): count for face, count in free.items()}
                if owed:
                    uses[index, JOKER] = -owed
                self._hosts[index][self.program.variable(uses, 1)] = shape

    def _is_ring(self, shape: Shape) -> bool:
        """The longest wrapping run can hold an old meld in two parts, one at each of its ends."""
        return self._ace == "wrap" and len(shape.places) == LONGEST_RUN

    def _share_free_places(self, index: int, hosts: list[Host]) -> None:
        """A meld's jokers take free places of its host, and so may other old runs on the way.

        Melds with no joker need guests only in a ring: any other run could be cut between them.
        """
        program = self.program
        free = dict.fromkeys(face for host in hosts for face in host.free)
        program.row((index, JOKER), 0, 0)
        self._own_jokers[index], self._guests[index] = {}, {}
        for face in free:
            program.row((index, face), 0, inf)
        for face in free if JOKER in self._old[index] else ():
            uses: dict[Any, int] = {(index, face): -1, (index, JOKER): 1, face: -1, JOKER: 1}
            self._own_jokers[index][program.variable(uses, 2, urgency=_JOKERS)] = face
        suit = next(iter(naturals_of(self._old[index])))[-1]
        for guest in self._broken:
            naturals = naturals_of(self._old[guest])
            if guest != index and all(face in free and face[-1] == suit for face in naturals):
                uses = {(index, face): -count for face, count in naturals.items()}
                uses |= {guest: 1, (index, JOKER): -self._old[guest].count(JOKER)}
                self._guests[index][program.variable(uses, 1)] = guest

    def _forbid_melds_of_jokers(self) -> None:
        """Each new meld that jokers alone could fill needs a natural card that no kept meld has."""
        loose = self._table.copy()
        sources: dict[Face, list[tuple[int, int]]] = {face: [] for face in FACES}
        for face in self._laid.keys() & sources:
            sources[face].append((self._laid[face], 1))
        for index, broken in self._broken.items():
            for face, count in naturals_of(self._old[index]).items():
                loose[face] -= count
                sources[face].append((broken, count))
        for variable, shape in self._new.items():
            if len(shape.places) <= self._jokers:
                terms = {variable: -1}
                for face in shape.places:
                    for source, count in sources[face]:
                        terms[source] = terms.get(source, 0) + count
                self.program.require(terms, -sum(loose[face] for face in shape.places))

    def _laid_faces(self) -> dict[int, Face]:
        return {variable: face for face, variable in self._laid.items()}

    def _faces_stood_for(self) -> dict[int, Face]:
        free = {variable: face for face, variable in self._stand_ins.items()}
        return free | _merged(self._own_jokers)

    def _require_groups(
        self, choices: Iterable[Choice], supply: dict[int, Face], given: Faces = ()
    ) -> None:
        """The faces `given`, with those that `supply` counts, hold a group of each choice."""
        rows: dict[Face, dict[int, int]] = {}
        for choice in choices:
            self.program.row(name := object(), 1, 1)
            for group in choice:
                chosen = self.program.variable({name: 1}, 1)
                for face, count in group.items():
                    rows.setdefault(face, {})[chosen] = -count
        for variable, face in supply.items():
            if face in rows:
                rows[face][variable] = 1
        for face, row in rows.items():
            self.program.require(row, -given.count(face))

    def melds(self, values: list[int]) -> list[NewMeld]:
        def chosen(variables: dict[int, _T]) -> list[_T]:
            return [each for variable, each in variables.items() for _ in range(values[variable])]

        # Each meld with the cards that it must have, and the places that are still open.
        outlines = [(NewMeld([]), shape.counts) for shape in chosen(self._new)]
        for index, hosts in self._hosts.items():
            for shape in chosen(hosts):
                keeps = (index, *chosen(self._guests.get(index, {})))
                faces = [face for each in keeps for face in self._old[each]]
                taken = Counter(faces + chosen(self._own_jokers.get(index, {})))
                outlines.append((NewMeld(faces, keeps), shape.counts - taken))
        stand_ins = chosen({variable: face for face, variable in self._stand_ins.items()})
        return next(_filled(outlines, stand_ins))


def _merged(by_meld: dict[int, dict[int, _T]]) -> dict[int, _T]:
    return {
        variable: each for variables in by_meld.values() for variable, each in variables.items()
    }


def _filled(
    outlines: list[tuple[NewMeld, Counter[Face]]], stand_ins: list[Face]
) -> Iterator[list[NewMeld]]:
    """The ways to put jokers in open places of these faces, and natural cards in the rest."""
    homes = [[at for at, (_, free) in enumerate(outlines) if face in free] for face in stand_ins]
    for choice in product(*homes):
        places = [list(free.elements()) for _, free in outlines]
        for at, face in zip(choice, stand_ins, strict=True):
            if face not in places[at]:
                break
            places[at][places[at].index(face)] = JOKER
        else:
            melds = [
                NewMeld(meld.faces + more, meld.keeps)
                for (meld, _), more in zip(outlines, places, strict=True)
            ]
            if all(meld.faces.count(JOKER) < len(meld.faces) for meld in melds):
                yield melds
