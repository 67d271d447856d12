"""The two objectives in turn: the most cards, then the most melds kept whole."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import product

from machiavelli.engine.cards import JOKER, Meld
from machiavelli.engine.melds import is_meld
from machiavelli.solver.counting import count_held
from machiavelli.solver.hosts import OldRun
from machiavelli.solver.layout import NewMeld
from machiavelli.solver.problem import (
    CARD,
    MELD,
    Meter,
    Problem,
    WorkLimitError,
    cards_held,
)
from machiavelli.solver.search import Arrangement, readings_of, search

# The work allowed to each stage of the second objective. A unit is about a microsecond.
FIRST_TRY_WORK = 300_000
SETTING_ASIDE_WORK = 600_000
LAST_TRY_WORK = 1_200_000
# How many melds are first tried together for setting aside.
_BATCH = 4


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
    proof = _fewest_held(problem, fewer_than)
    return cards_held(proof.cost) if proof else fewer_than, proof


@_collector_paused()
def _fewest_held(problem: Problem, fewer_than: int) -> Arrangement | None:
    for strict in (False, True):
        found = list(search(problem, {}, fewer_than * CARD, strict, False, Meter()))
        if not found or found[-1]:
            break
    return found[-1] if found else None


@_collector_paused()
def keep_most(
    problem: Problem, old: Sequence[Meld], proof: Arrangement | None, least_broken: int = 0
) -> tuple[list[NewMeld], bool]:
    """Melds that leave out `problem.held` cards and keep the most `old` ones; and if that is sure.

    An old meld may be unfinished. A lone card, or cards that no meld could hold, are ignored.
    """
    assert problem.held is not None
    keeper = _Keeper(problem, dict(enumerate(old)), proof, least_broken)
    exact = keeper.improve(FIRST_TRY_WORK)
    if not exact:
        keeper.best = keeper.best or _fewest_held(replace(problem, held=None), problem.held + 1)
        keeper.offer(_with_melds_set_aside(problem, old))
        exact = keeper.improve(LAST_TRY_WORK)
    assert keeper.best
    return keeper.best.melds, exact


class _Keeper:
    """The best answer so far to the second objective, and the search for a better one."""

    def __init__(
        self, problem: Problem, old: dict[int, Meld], proof: Arrangement | None, least_broken: int
    ) -> None:
        self.best = proof
        self._problem = problem
        self._needs_strict = bool(proof and proof.strict)
        self._options = {
            index: readings
            for index, faces in old.items()
            if len(faces) > 1 and (readings := readings_of(problem, index, faces))
        }
        held = (problem.held or 0) * CARD
        self._perfect = held - (len(self._options) - least_broken) * MELD
        self._to_beat = held + MELD

    def offer(self, found: Arrangement | None) -> None:
        if found and found.cost < self._to_beat:
            self.best, self._to_beat = found, found.cost

    def improve(self, work: int) -> bool:
        """Whether this much work was enough to prove the best."""
        meter = Meter(work)
        try:
            if self._needs_strict or not self._search(meter, strict=False):
                self._search(meter, strict=True)
        except WorkLimitError:
            return False
        return True

    def _search(self, meter: Meter, *, strict: bool) -> bool:
        """False when a cheaper route was found but its spare jokers had no place."""
        readings = [meld for each in self._options.values() for _, meld in each]
        joker_runs = any(isinstance(meld, OldRun) and meld.jokers for meld in readings)
        homeless = False
        for wide in (False, True) if joker_runs or strict else (False,):
            for choice in product(*self._options.values()):
                if self._to_beat == self._perfect:
                    return True
                old = dict(zip(self._options, choice, strict=True))
                for found in search(self._problem, old, self._to_beat, strict, wide, meter):
                    homeless |= not found
                    self.offer(found)
                    if self._to_beat == self._perfect:
                        return True
        return not homeless


def _with_melds_set_aside(problem: Problem, old: Sequence[Meld]) -> Arrangement | None:
    """A good answer for a crowded table: leave alone the melds that the play can do without.

    What remains is a much smaller position. Melds with jokers are tried first, since each joker
    set aside makes every later search cheaper.
    """
    others, aside = dict(enumerate(old)), []
    proof = None
    meter = Meter(SETTING_ASIDE_WORK)
    finished = [index for index, meld in others.items() if is_meld(meld, problem.rules)]
    finished.sort(key=lambda index: -old[index].count(JOKER))
    batches = [finished[at : at + _BATCH] for at in range(0, len(finished), _BATCH)]
    with suppress(WorkLimitError):
        while batches:
            batch = batches.pop(0)
            smaller = problem.without([face for index in batch for face in old[index]])
            to_beat = (problem.held or 0) * CARD + MELD
            if found := next(search(smaller, {}, to_beat, False, False, meter), None):
                problem, proof = smaller, found
                aside += [NewMeld(list(others.pop(index)), (index,)) for index in batch]
            elif len(batch) > 1:
                batches[:0] = batch[: len(batch) // 2], batch[len(batch) // 2 :]
    if proof is None:
        return None
    keeper = _Keeper(problem, others, proof, 0)
    keeper.improve(SETTING_ASIDE_WORK)
    rest = keeper.best or proof
    return Arrangement(aside + rest.melds, rest.cost - len(aside) * MELD, rest.strict)
