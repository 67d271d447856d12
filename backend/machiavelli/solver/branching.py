"""An integer program, solved by branch and bound over the linear programs of HiGHS.

HiGHS can branch by itself, and better, but it prepares for ten times longer than most of these
programs take. So it gets only those that hold out.
"""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple

import highspy
import numpy as np

_TOLERANCE = 1e-5
_WORK_BEFORE_HANDING_OVER = 100_000
_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    "simplex_scale_strategy": 0,
    # Devex pricing, which is the quickest on programs this small.
    "simplex_dual_edge_weight_strategy": 1,
}
_ANY_THREADS = 0
_Status = highspy.HighsModelStatus


class Solution(NamedTuple):
    # By variable; None when no solution was found.
    values: list[int] | None
    # False when the work ran out before that was proved the best.
    proved: bool


class Program:
    """Whole numbers from zero, with whole costs, and rows that keep their sums within bounds."""

    def __init__(self) -> None:
        self._rows: dict[Hashable, int] = {}
        self._bounds: list[tuple[float, float]] = []
        self._most: list[int] = []
        self._costs: list[int] = []
        self._urgencies: list[int] = []
        self._starts: list[int] = []
        self._indices: list[int] = []
        self._amounts: list[float] = []
        self._requirements: list[tuple[Mapping[int, int], int]] = []

    def row(self, name: Hashable, least: float, most: float) -> None:
        self._rows[name] = len(self._bounds)
        self._bounds.append((least, most))

    def variable(self, uses: Mapping[Any, int], most: int, cost: int = 0, urgency: int = 0) -> int:
        """A variable that adds to the rows in `uses`. The most urgent are branched on first."""
        self._starts.append(len(self._indices))
        self._indices += map(self._rows.__getitem__, uses)
        self._amounts += uses.values()
        self._most.append(most)
        self._costs.append(cost)
        self._urgencies.append(urgency)
        return len(self._most) - 1

    def require(self, terms: Mapping[int, int], least: int) -> None:
        """A row given by its variables: their weighted sum is at least so much."""
        self._requirements.append((terms, least))

    def minimum(self) -> list[int] | None:
        """The cheapest solution, whatever it takes; None if there is none."""
        values, proved = self.search(_WORK_BEFORE_HANDING_OVER)
        if proved:
            return values
        highs = self._relaxed()
        for variable in range(len(self._most)):
            highs.changeColIntegrality(variable, highspy.HighsVarType.kInteger)
        with _borrowing_threads(highs):
            solved = _solve(highs) is not None
        return list(map(round, highs.getSolution().col_value)) if solved else None

    def search(self, work: float) -> Solution:
        """A cheap solution, by dives that each begin at the most promising branch left.

        Work is counted and not timed, so that a program always gets the same answer. A unit is
        about a microsecond.
        """
        highs = self._relaxed()
        with _borrowing_threads(highs):
            return self._dive(highs, work)

    def _dive(self, highs: highspy.Highs, work: float) -> Solution:
        most, costs, urgency = np.array((self._most, self._costs, self._urgencies), float)
        every = np.arange(len(most), dtype=np.int32)
        best, limit = None, inf
        newest_first = count(0, -1)
        waiting = [(-inf, next(newest_first), np.zeros(len(most)), most)]
        while waiting and waiting[0][0] <= limit:
            _, _, lower, upper = heappop(waiting)
            while True:
                if work < 0:
                    return Solution(best, False)
                highs.changeColsBounds(len(every), every, lower, upper)
                floor = _solve(highs)
                pivots = highs.getInfoValue("simplex_iteration_count")[1]
                work -= (20 + pivots) * (6 + highs.getNumNz() / 180)
                if floor is None or floor > limit:
                    break
                values = np.array(highs.getSolution().col_value)
                whole = values.round()
                doubt = abs(values - whole)
                at = ((doubt > _TOLERANCE) * (urgency + doubt)).argmax()
                if doubt[at] <= _TOLERANCE:
                    best, limit = whole.astype(int).tolist(), costs @ whole - 1 + _TOLERANCE
                    break
                below, above = upper.copy(), lower.copy()
                below[at], above[at] = int(values[at]), int(values[at]) + 1
                sides = (above, upper), (lower, below)
                (lower, upper), other = sides[::-1] if costs[at] > 0 else sides
                heappush(waiting, (floor, next(newest_first), *other))
        return Solution(best, True)

    def _relaxed(self) -> highspy.Highs:
        """The same program in fractions."""
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            highs.setOptionValue(option, value)
        most, costs = np.array((self._most, self._costs), float)
        rows, columns = len(self._bounds), len(most)
        lower, upper = np.array(self._bounds, float).T.copy()
        highs.addRows(rows, lower, upper, 0, np.zeros(rows, np.int32), [], [])
        highs.addCols(
            columns,
            costs,
            np.zeros(columns),
            most,
            len(self._indices),
            self._starts,
            self._indices,
            self._amounts,
        )
        for terms, least in self._requirements:
            highs.addRow(least, inf, len(terms), list(terms), list(terms.values()))
        return highs


@contextmanager
def _borrowing_threads(highs: highspy.Highs) -> Iterator[None]:
    """Leave HiGHS's pool of threads to the program that called us.

    The first run fixes its size, and any run that asks for another is refused. So `_solve` takes
    the pool that is there, and one that it made itself is ended afterwards.
    """
    try:
        yield
    finally:
        if highs.getOptionValue("threads")[1] == _OPTIONS["threads"]:
            highspy.Highs.resetGlobalScheduler(True)


def _solve(highs: highspy.Highs) -> float | None:
    """The least cost, or None with no solution. A doubt must never pass for that."""
    for _ in range(2):
        if highs.run() == highspy.HighsStatus.kError:
            highs.setOptionValue("threads", _ANY_THREADS)
            highs.run()
        if (status := highs.getModelStatus()) == _Status.kOptimal:
            return highs.getObjectiveValue()
        if status == _Status.kInfeasible:
            return None
        highs.clearSolver()
    raise ArithmeticError(f"HiGHS gave up: {highs.modelStatusToString(status)}")
