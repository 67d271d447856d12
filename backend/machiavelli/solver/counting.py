"""A shortcut to the first objective, for positions with no joker and no wrapping runs.

There a suit's graph depends only on a few counts at a time, so its stages are remembered from one
position to the next, and a depth-first walk of the four suits usually settles the count at once.
"""

from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from machiavelli.engine.cards import MOST_DECKS
from machiavelli.solver.problem import CARD, COLUMNS, Problem
from machiavelli.solver.sets import Share, groupings, rank_of
from machiavelli.solver.suits import moves_of

_MOST_VISITS = 2500
_NEVER = 1000
_OPEN = sorted(
    ((a, b, c) for a, b, c in product(range(MOST_DECKS + 1), repeat=3) if a + b + c <= MOST_DECKS),
    key=sum,
)
_NUMBER = {runs: number for number, runs in enumerate(_OPEN)}
_OPEN_WITH = {decks: sum(sum(runs) <= decks for runs in _OPEN) for decks in (2, 3)}
_COUNTS = range(MOST_DECKS + 1)
# By the cards that each suit gives: whether they make sets.
_MAKE_SETS = [
    [
        [[bool(groupings((a, b, c, d), (), 0, False)) for d in _COUNTS] for c in _COUNTS]
        for b in _COUNTS
    ]
    for a in _COUNTS
]

# By the runs open: cards held beyond the suit's floor, cards given to sets, the runs open next.
_Stage: TypeAlias = list[list[tuple[int, int, int]]]


def count_held(problem: Problem, fewer_than: int) -> int | None:
    """The fewest cards that must be held, up to the number given; None if this way is too long."""
    if problem.jokers or problem.rules.ace == "wrap":
        return None
    cards = [f"{packed:013x}" for packed in problem.cards]
    givable = zip(*map(_givable, *cards), strict=True)
    suits = [
        _beginnings(counts, f"{optional:013x}", most, problem)
        for counts, optional, most in zip(cards, problem.optional, givable, strict=True)
    ]
    best, visits = fewer_than, 0

    def walk(column: int, runs: tuple[int, int, int, int], least: int) -> None:
        nonlocal best, visits
        if column == COLUMNS:
            best = least
            return
        visits += 1
        seen = reached[column]
        clubs, diamonds, hearts, spades = stages[column]
        for extra_c, c, next_c in clubs[runs[0]]:
            for extra_d, d, next_d in diamonds[runs[1]]:
                if (half := least + extra_c + extra_d) >= best or visits > _MOST_VISITS:
                    break
                make_sets = _MAKE_SETS[c][d]
                for extra_h, h, next_h in hearts[runs[2]]:
                    for extra_s, s, next_s in spades[runs[3]]:
                        if (held := half + extra_h + extra_s) >= best:
                            break
                        if make_sets[h][s]:
                            following = (next_c, next_d, next_h, next_s)
                            if held < seen.get(following, _NEVER):
                                seen[following] = held
                                walk(column + 1, following, held)

    for one, two, three, four in product(*suits):
        if (floor := one[0] + two[0] + three[0] + four[0]) < best:
            stages = list(zip(one[2], two[2], three[2], four[2], strict=True))
            reached: list[dict[object, int]] = [{} for _ in stages]
            walk(0, (one[1], two[1], three[1], four[1]), floor)
    return None if visits > _MOST_VISITS else best


def _beginnings(
    cards: str, optional: str, givable: tuple[int, ...], problem: Problem
) -> list[tuple[int, int, list[_Stage]]]:
    """For each number of low aces: the suit's floor, its open runs and its stages.

    The counts come as digits, the last column first.
    """
    beginnings = []
    may_go_low = problem.rules.ace == "both"
    for aces in range(int(min(cards[0], cards[-1], cards[-2])) + 1 if may_go_low else 1):
        floors: tuple[int, ...] = (0,) * _OPEN_WITH[problem.rules.decks]
        base, above, stages = 0, None, []
        counts = str(int(cards[0]) - aces) + cards[1:] if aces else cards
        for count, spare, most in zip(counts, optional, givable, strict=True):
            floors, rise, stage = _stage(floors, count, spare, most, above)
            base += rise
            above = count
            stages.append(stage)
        runs = _NUMBER[aces, 0, 0]
        beginnings.append((base + floors[runs], runs, stages[::-1]))
    return beginnings


@cache
def _givable(*cards: str) -> tuple[int, ...]:
    return tuple(len(each) - 1 for each in rank_of(tuple(map(int, cards)), (), 0, False).shares)


@lru_cache(maxsize=8192)
def _stage(
    later: tuple[int, ...], cards: str, optional: str, givable: int, above: str | None
) -> tuple[tuple[int, ...], int, _Stage]:
    """From a column's later floors: its own, less the lowest; that lowest; and its moves."""
    shares = (Share(0, 0),) * (givable + 1)
    floors, stage = [], []
    for runs in _OPEN[: len(later)]:
        moves = moves_of(
            runs, int(cards), int(optional), None if above is None else int(above), shares, 0, False
        )
        ways = sorted(
            (move.cost // CARD + later[_NUMBER[move.open_after]], -move.to_sets, move.open_after)
            for move in moves
            if later[_NUMBER[move.open_after]] < _NEVER
        )
        floor = ways[0][0] if ways else _NEVER
        floors.append(floor)
        stage.append([(held - floor, -given, _NUMBER[after]) for held, given, after in ways])
    rise = min(floors)
    return tuple(floor - rise if floor < _NEVER else _NEVER for floor in floors), rise, stage
