"""From the route that the search found to melds of faces."""

from collections.abc import Sequence
from dataclasses import dataclass

from machiavelli.engine.cards import JOKER, SUITS
from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD, is_meld
from machiavelli.engine.rules import Rules
from machiavelli.solver.hosts import Host
from machiavelli.solver.problem import COLUMNS, Problem, count_at
from machiavelli.solver.sets import Set, groupings
from machiavelli.solver.suits import Edge
from machiavelli.solver.sweep import Route

# A piece this long has a natural card, however the jokers fall.
_SAFE_PIECE = 6


@dataclass(slots=True)
class NewMeld:
    faces: list[str]
    # The indices of the old melds that it holds whole.
    keeps: tuple[int, ...] = ()


@dataclass(slots=True, eq=False)
class _Run:
    faces: list[str]
    # The length that it was taken to have before the first column.
    head: int = 0

    def length(self) -> int:
        return self.head + len(self.faces)


def lay_out(
    problem: Problem, route: Route, old_sets: Sequence[dict[int, Set]], strict: bool
) -> list[NewMeld] | None:
    """The melds of a route, or None when its spare jokers fit nowhere."""
    suits = len(SUITS)
    melds = []
    for suit in range(suits):
        edges = [edge for edge, _ in route.turns[suit::suits]]
        melds += [_hosted(problem, suit, host) for edge in edges for host in edge[5]]
        melds += map(NewMeld, _runs(problem, suit, edges))
    for column, old in enumerate(old_sets):
        turns = route.turns[column * suits : (column + 1) * suits]
        if any(given := tuple([edge[0] for edge, _ in turns])):
            melds += _sets(problem, column, given, old, turns[-1][1], strict)
    laid = problem.jokers - route.jokers_left if strict else problem.jokers
    spare = laid - sum(meld.faces.count(JOKER) for meld in melds)
    return melds if all(_add_joker(melds, problem.rules) for _ in range(spare)) else None


def _hosted(problem: Problem, suit: int, host: Host) -> NewMeld:
    faces = [
        problem.face_at(suit, column)
        for column in range(COLUMNS)
        for _ in range(count_at(host.cards, column))
    ]
    keeps = tuple(index for index in range(host.melds.bit_length()) if host.melds >> index & 1)
    return NewMeld(faces + [JOKER] * host.jokers, keeps)


def _runs(problem: Problem, suit: int, edges: list[Edge]) -> list[list[str]]:
    seeds = [_Run([], head) for head, count in enumerate(edges[0][6], 1) for _ in range(count)]
    runs, unfinished = list(seeds), list(seeds)
    for column, edge in enumerate(edges):
        move = edge[4]
        faces = [JOKER] * move.jokers_in_runs + [problem.face_at(suit, column)] * move.to_runs
        unfinished = sorted(unfinished, key=_Run.length)[: len(faces)]
        for run, face in zip(unfinished, faces, strict=False):
            run.faces.append(face)
        begun = [_Run([face]) for face in faces[len(unfinished) :]]
        runs += begun
        unfinished += begun
    if problem.rules.ace == "wrap":
        return _close_ring(
            runs, dict(zip(sorted(unfinished, key=_Run.length), seeds, strict=False))
        )
    low_ace = problem.face_at(suit, COLUMNS - 1)
    return [
        [low_ace] * run.head + run.faces + [JOKER] * (SHORTEST_MELD - run.length()) for run in runs
    ]


def _close_ring(runs: list[_Run], goes_on_as: dict[_Run, _Run]) -> list[list[str]]:
    """Join the runs that reach the last column to those open before the first."""
    joined = []
    unread = sorted(runs, key=lambda run: run.head)
    while unread:
        faces = []
        run: _Run | None = unread[0]
        while run in unread:
            unread.remove(run)
            faces += run.faces
            run = goes_on_as.get(run)
        while len(faces) > LONGEST_RUN:
            joined.append(faces[:_SAFE_PIECE])
            del faces[:_SAFE_PIECE]
        joined.append(faces)
    return joined


def _sets(
    problem: Problem,
    column: int,
    given: tuple[int, ...],
    old: dict[int, Set],
    choice: int,
    strict: bool,
) -> list[NewMeld]:
    def faces(counts: tuple[int, ...]) -> list[str]:
        return [problem.face_at(suit, column) for suit, n in enumerate(counts) for _ in range(n)]

    grouping = groupings(given, tuple(old.values()), problem.jokers, strict)[choice]
    kept = [
        NewMeld(faces(host.suits) + [JOKER] * host.jokers, (index,))
        for index, host in zip(old, grouping.kept, strict=True)
        if host
    ]
    jokers = grouping.jokers - sum(meld.faces.count(JOKER) for meld in kept)
    # Dealt round like cards, equal faces fall in different sets and the sizes stay even.
    rest = faces(grouping.rest) + [JOKER] * jokers
    return kept + [NewMeld(rest[turn :: grouping.rest_sets]) for turn in range(grouping.rest_sets)]


def _add_joker(melds: list[NewMeld], rules: Rules) -> bool:
    for meld in sorted(melds, key=lambda meld: bool(meld.keeps)):
        if is_meld([*meld.faces, JOKER], rules):
            meld.faces.append(JOKER)
            return True
    for meld in melds:
        if not meld.keeps and len(meld.faces) >= 2 * _SAFE_PIECE:
            melds.append(NewMeld([*meld.faces[:_SAFE_PIECE], JOKER]))
            del meld.faces[:_SAFE_PIECE]
            return True
    return False
