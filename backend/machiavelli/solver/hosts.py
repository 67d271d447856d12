"""The runs that could hold an old run whole: itself, longer, or with its jokers moved."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from machiavelli.engine.melds import LONGEST_RUN, SHORTEST_MELD
from machiavelli.engine.rules import Ace
from machiavelli.solver.problem import COLUMNS, Meter, Problem, count_at, holds, one_at


class OldRun(NamedTuple):
    meld: int
    cards: int
    jokers: int


class Host(NamedTuple):
    """A run of packed natural cards and jokers. It keeps the melds whose bits are in `melds`."""

    cards: int
    jokers: int
    melds: int


class _Window(NamedTuple):
    """A stretch of ranks around some old runs. Its places count from its low end."""

    size: int
    cards: int
    # The places that the old runs' natural cards do not take, each with its column.
    free: tuple[tuple[int, int], ...]
    overhang: int
    # Where it could be cut in two melds between old runs, and the jokers owed below the cut.
    cuts: tuple[tuple[int, int], ...]


def hosts_of(
    problem: Problem, suit: int, old: Sequence[OldRun], *, wide: bool, strict: bool, meter: Meter
) -> list[Host]:
    """Every host that does not divide into smaller melds keeping the same old runs.

    A joker freed from its gap may travel far along its run, even across other old runs. Those
    many hosts are included only when `wide`.
    """
    groups = _groups(old, problem) if wide else ((run,) for run in old)
    return [host for group in groups for host in _hosts(problem, suit, group, wide, strict, meter)]


def _groups(old: Sequence[OldRun], problem: Problem) -> Iterator[tuple[OldRun, ...]]:
    """The old runs alone, and those that can share a run. Sharing gains nothing without a joker."""
    for size in range(1, LONGEST_RUN // SHORTEST_MELD + 1):
        for group in combinations(old, size):
            if size == 1 or any(run.jokers for run in group):
                cards = sum(run.cards for run in group)
                longest = _stretches(problem.rules.ace, problem.first_rank)[-COLUMNS:]
                if any(holds(stretch, cards) for stretch, _ in longest):
                    yield group


def _hosts(
    problem: Problem, suit: int, group: tuple[OldRun, ...], wide: bool, strict: bool, meter: Meter
) -> list[Host]:
    owed = sum(run.jokers for run in group)
    melds = sum(1 << run.meld for run in group)
    shapes = tuple((run.cards, run.jokers) for run in group)
    reach = LONGEST_RUN if wide and (owed or strict) else max(2, owed)
    spare = problem.cards[suit] - sum(run.cards for run in group)
    # The same cards may be read in several ways; one needless reading rules them out.
    needed: dict[Host, bool] = {}
    for window in _windows(shapes, problem.rules.ace, problem.first_rank, reach):
        meter.spend(8 * len(group))
        gaps = [cell for cell in window.free if not count_at(spare, cell[1])]
        choices = [cell for cell in window.free if cell not in gaps]
        for extra in range(max(0, owed - len(gaps)), problem.jokers - len(gaps) + 1):
            for chosen in combinations(choices, extra):
                meter.spend(2)
                cards, places = window.cards, 0
                for place, column in (*gaps, *chosen):
                    cards -= one_at(column)
                    places |= 1 << place
                if holds(problem.cards[suit], cards):
                    host = Host(cards, places.bit_count(), melds)
                    useful = not _is_needless(window, places, owed, strict)
                    needed[host] = useful and needed.get(host, True)
    return [host for host, useful in needed.items() if useful]


def _is_needless(window: _Window, joker_places: int, owed: int, strict: bool) -> bool:
    jokers = joker_places.bit_count()
    at_an_end = joker_places & (1 | 1 << window.size - 1)
    if at_an_end and jokers > owed and window.size > SHORTEST_MELD and not strict:
        return True
    for cut, owed_below in window.cuts:
        below = (joker_places & (1 << cut) - 1).bit_count()
        if owed_below <= below < cut and owed - owed_below <= jokers - below < window.size - cut:
            return True
    return False


@lru_cache(maxsize=512)
def _windows(
    shapes: tuple[tuple[int, int], ...], ace: Ace, first_rank: int, reach: int
) -> tuple[_Window, ...]:
    wanted = sum(cards for cards, _ in shapes)
    windows = (
        _window(shapes, cards, columns)
        for cards, columns in _stretches(ace, first_rank)
        if holds(cards, wanted)
    )
    return tuple(window for window in windows if window.overhang <= reach)


def _window(shapes: tuple[tuple[int, int], ...], cards: int, columns: tuple[int, ...]) -> _Window:
    free = dict(enumerate(columns))
    spans = []
    for unplaced, jokers in shapes:
        places = []
        for place, column in list(free.items()):
            if count_at(unplaced, column):
                unplaced -= one_at(column)
                places.append(place)
                del free[place]
        spans.append((places[0], places[-1], jokers))
    size = len(columns)
    cuts = tuple(
        (cut, sum(jokers for _, high, jokers in spans if high < cut))
        for cut in range(SHORTEST_MELD, size - SHORTEST_MELD + 1)
        if not any(low < cut <= high for low, high, _ in spans)
    )
    overhang = max(min(span[0] for span in spans), size - 1 - max(span[1] for span in spans))
    return _Window(size, cards, tuple(free.items()), overhang, cuts)


@cache
def _stretches(ace: Ace, first_rank: int) -> list[tuple[int, tuple[int, ...]]]:
    """Every run of a suit, shortest first: its packed cards, and its columns in order."""
    lowest = 1 if ace == "high" else 0
    end = {"low": COLUMNS, "wrap": 2 * COLUMNS}.get(ace, COLUMNS + 1)
    runs = [
        tuple((rank - first_rank) % COLUMNS for rank in range(start, start + size))
        for size in range(SHORTEST_MELD, LONGEST_RUN + 1)
        for start in range(lowest, min(COLUMNS, end - size + 1))
    ]
    return [(sum(map(one_at, columns)), columns) for columns in runs]
