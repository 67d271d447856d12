"""The two objectives in turn: the most cards, then the most melds kept whole."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeAlias

from machiavelli.engine.cards import JOKER, MOST_DECKS, SUITS, Meld
from machiavelli.solver.counting import count_held
from machiavelli.solver.hosts import OldRun, hosts_of
from machiavelli.solver.layout import NewMeld, lay_out
from machiavelli.solver.problem import (
    CARD,
    COLUMN_BITS,
    COLUMN_MASK,
    COLUMNS,
    MELD,
    SUIT_AND_RANK,
    Meter,
    Problem,
    WorkLimitError,
    cards_held,
    pack,
)
from machiavelli.solver.sets import LARGEST_SET, Set, rank_of
from machiavelli.solver.suits import suit_graph
from machiavelli.solver.sweep import better_routes

# A unit is about a microsecond and a half.
WORK_LIMIT = 1_200_000

# An old meld as a run of a suit, or as a set in a column.
_Reading: TypeAlias = tuple[int, OldRun | Set]


@dataclass(slots=True)
class Arrangement:
    melds: list[NewMeld]
    cost: int
    # Whether every joker was given its place by the search, rather than afterwards.
    strict: bool


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes many tuples and no cycles. Collecting meanwhile can double its time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def fewest_held(problem: Problem, fewer_than: int) -> tuple[int, Arrangement | None]:
    """The fewest optional cards that stay out of the melds, up to the number given.

    Melds that prove it come too, when the search happened to find them.
    """
    if (held := count_held(problem, fewer_than)) is not None:
        return held, None
    proof = _any_arrangement(problem, fewer_than)
    return cards_held(proof.cost) if proof else fewer_than, proof


@_collector_paused()
def keep_most(
    problem: Problem, old: Sequence[Meld], proof: Arrangement | None, least_broken: int = 0
) -> tuple[list[NewMeld], bool]:
    """Melds that leave out `problem.held` cards and keep the most `old` ones; and if that is sure.

    An old meld may be unfinished. A lone card, or cards that no meld could hold, are ignored.
    """
    assert problem.held is not None
    options = {
        index: readings
        for index, faces in enumerate(old)
        if len(faces) > 1 and (readings := _readings(problem, index, faces))
    }
    perfect = problem.held * CARD - (len(options) - least_broken) * MELD
    joker_runs = any(
        isinstance(old, OldRun) and old.jokers for each in options.values() for _, old in each
    )
    meter = Meter(WORK_LIMIT)
    best, to_beat = proof, problem.held * CARD + MELD

    def improve(strict: bool) -> bool:
        """False when a cheaper route was found but its spare jokers had no place."""
        nonlocal best, to_beat
        homeless = False
        for wide in (False, True) if joker_runs or strict else (False,):
            for choice in product(*options.values()):
                readings = dict(zip(options, choice, strict=True))
                for found in _search(problem, readings, to_beat, strict, wide, meter):
                    homeless |= not found
                    if found:
                        best, to_beat = found, found.cost
                    if to_beat == perfect:
                        return True
        return not homeless

    exact = True
    try:
        if (proof and proof.strict) or not improve(strict=False):
            improve(strict=True)
    except WorkLimitError:
        exact = False
    best = best or _any_arrangement(replace(problem, held=None), problem.held + 1)
    assert best
    return best.melds, exact


@_collector_paused()
def _any_arrangement(problem: Problem, fewer_than: int) -> Arrangement | None:
    for strict in (False, True):
        found = list(_search(problem, {}, fewer_than * CARD, strict, False, Meter()))
        if not found or found[-1]:
            break
    return found[-1] if found else None


def _search(
    problem: Problem,
    old: dict[int, _Reading],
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


def _readings(problem: Problem, index: int, faces: Sequence[str]) -> list[_Reading]:
    """Whether an old meld is a set or a run. With one natural card it may become either."""
    naturals = [SUIT_AND_RANK[face] for face in faces if face != JOKER]
    jokers = len(faces) - len(naturals)
    suits = {suit for suit, _ in naturals}
    ranks = {rank for _, rank in naturals}
    readings: list[_Reading] = []
    if len(ranks) == 1 and len(suits) == len(naturals) and len(faces) <= LARGEST_SET:
        column = (naturals[0][1] - problem.first_rank) % COLUMNS
        present = tuple([int(suit in suits) for suit in range(len(SUITS))])
        readings.append((column, Set(present, jokers)))
    if len(suits) == 1:
        suit = naturals[0][0]
        readings.append((suit, OldRun(index, pack(faces, problem.first_rank)[suit], jokers)))
    return readings
