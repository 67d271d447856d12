"""An integer program, solved by branch and bound over the linear programs of HiGHS.

HiGHS can branch by itself, but spends ten times longer on preparing than these programs need.
"""

from collections.abc import Hashable, Mapping
from math import ceil, inf
from typing import Any, NamedTuple

import highspy
import numpy as np

_TOLERANCE = 1e-5
_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    "simplex_scale_strategy": 0,
}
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
        self._variables: list[tuple[int, int, int]] = []
        self._starts: list[int] = []
        self._indices: list[int] = []
        self._amounts: list[float] = []
        self._requirements: list[tuple[Mapping[int, int], int]] = []

    def row(self, name: Hashable, least: float, most: float) -> None:
        self._rows[name] = len(self._bounds)
        self._bounds.append((least, most))

    def variable(self, uses: Mapping[Any, int], most: int, cost: int = 0, urgency: int = 1) -> int:
        """A variable that adds to the rows in `uses`. The most urgent are branched on first."""
        self._starts.append(len(self._indices))
        self._indices += map(self._rows.__getitem__, uses)
        self._amounts += uses.values()
        self._variables.append((most, cost, urgency))
        return len(self._variables) - 1

    def require(self, terms: Mapping[int, int], least: int) -> None:
        """A row given by its variables: their weighted sum is at least so much."""
        self._requirements.append((terms, least))

    def minimise(self, work: float = inf) -> Solution:
        """The cheapest solution.

        Work is counted and not timed, so that a program always gets the same answer. A unit is
        about a microsecond.
        """
        most, costs, urgency = np.array(self._variables, float).T.copy()
        highs = self._relaxed(most, costs)
        every = np.arange(len(most), dtype=np.int32)
        best, to_beat = None, inf
        branches = [(-inf, np.zeros(len(most)), most)]
        while branches:
            floor, lower, upper = branches.pop()
            if floor >= to_beat:
                continue
            if work < 0:
                return Solution(best, False)
            highs.changeColsBounds(len(every), every, lower, upper)
            solved = _solve(highs)
            pivots = highs.getInfoValue("simplex_iteration_count")[1]
            work -= (10 + pivots) * (10 + len(self._indices) / 400)
            if not solved:
                continue
            floor = max(floor, ceil(highs.getObjectiveValue() - _TOLERANCE))
            if floor >= to_beat:
                continue
            values = np.array(highs.getSolution().col_value)
            whole = values.round()
            doubt = abs(values - whole)
            at = ((doubt > _TOLERANCE) * (urgency + doubt)).argmax()
            if doubt[at] <= _TOLERANCE:
                best, to_beat = whole.astype(int).tolist(), round(costs @ whole)
                continue
            below, above = upper.copy(), lower.copy()
            below[at], above[at] = int(values[at]), int(values[at]) + 1
            both = [(floor, lower, below), (floor, above, upper)]
            branches += both[::-1] if costs[at] > 0 else both
        return Solution(best, True)

    def _relaxed(self, most: Any, costs: Any) -> highspy.Highs:
        """The same program in fractions."""
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            highs.setOptionValue(option, value)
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


def _solve(highs: highspy.Highs) -> bool:
    """Whether the linear program has a solution. A doubtful answer must never pass for a no."""
    for _ in range(2):
        highs.run()
        if (status := highs.getModelStatus()) in (_Status.kOptimal, _Status.kInfeasible):
            return status == _Status.kOptimal
        highs.clearSolver()
    raise ArithmeticError(f"HiGHS gave up: {highs.modelStatusToString(status)}")
