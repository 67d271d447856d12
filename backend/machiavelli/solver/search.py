"""One run of the sweep: a position and its old melds in, ever better melds out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from machiavelli.engine.cards import JOKER, MOST_DECKS, SUITS
from machiavelli.solver.hosts import OldRun, hosts_of
from machiavelli.solver.layout import NewMeld, lay_out
from machiavelli.solver.problem import (
    COLUMN_BITS,
    COLUMN_MASK,
    COLUMNS,
    SUIT_AND_RANK,
    Meter,
    Problem,
    pack,
)
from machiavelli.solver.sets import LARGEST_SET, Set, rank_of
from machiavelli.solver.suits import suit_graph
from machiavelli.solver.sweep import better_routes

# An old meld as a run of a suit, or as a set in a column.
Reading: TypeAlias = tuple[int, OldRun | Set]


@dataclass(slots=True)
class Arrangement:
    melds: list[NewMeld]
    cost: int
    # Whether every joker was given its place by the search, rather than afterwards.
    strict: bool


def search(
    problem: Problem,
    old: dict[int, Reading],
    cost_to_beat: int,
    strict: bool,
    wide: bool,
    meter: Meter,
) -> Iterator[Arrangement | None]:
    """Ever better arrangements; None for one whose spare jokers fit nowhere.

    A spare joker nearly always fits somewhere, so the search first ignores them. When `strict`,
    it places every joker itself, which is much more work.
    """
    runs: list[list[OldRun]] = [[] for _ in SUITS]
    sets: list[dict[int, Set]] = [{} for _ in range(COLUMNS)]
    for index, (line, meld) in old.items():
        if isinstance(meld, OldRun):
            runs[line].append(meld)
        else:
            sets[line][index] = meld
    # A draft may hold many pairs of one rank, and each multiplies the ways to make its sets.
    meter.spend(sum([500 * 3 ** len(each) for each in sets if len(each) > MOST_DECKS]))
    ranks = [
        rank_of(
            tuple([cards >> column * COLUMN_BITS & COLUMN_MASK for cards in problem.cards]),
            tuple(sets[column].values()),
            problem.jokers,
            strict,
        )
        for column in range(COLUMNS)
    ]
    graphs = []
    for suit, old_runs in enumerate(runs):
        hosts = hosts_of(problem, suit, old_runs, wide=wide, strict=strict, meter=meter)
        shares = [rank.shares[suit] for rank in ranks]
        if not (graph := suit_graph(problem, suit, shares, hosts, strict=strict, meter=meter)):
            return
        graphs.append(graph)
    gatherings = [rank.gathering for rank in ranks]
    for route in better_routes(
        problem, graphs, gatherings, cost_to_beat, strict=strict, meter=meter
    ):
        melds = lay_out(problem, route, sets, strict)
        yield None if melds is None else Arrangement(melds, route.cost, strict)


def readings_of(problem: Problem, index: int, faces: Sequence[str]) -> list[Reading]:
    """Whether an old meld is a set or a run. With one natural card it may become either."""
    naturals = [SUIT_AND_RANK[face] for face in faces if face != JOKER]
    jokers = len(faces) - len(naturals)
    suits = {suit for suit, _ in naturals}
    ranks = {rank for _, rank in naturals}
    readings: list[Reading] = []
    if len(ranks) == 1 and len(suits) == len(naturals) and len(faces) <= LARGEST_SET:
        column = (naturals[0][1] - problem.first_rank) % COLUMNS
        present = tuple([int(suit in suits) for suit in range(len(SUITS))])
        readings.append((column, Set(present, jokers)))
    if len(suits) == 1:
        suit = naturals[0][0]
        readings.append((suit, OldRun(index, pack(faces, problem.first_rank)[suit], jokers)))
    return readings
