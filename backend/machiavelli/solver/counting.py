"""A shortcut to the most cards, for positions with no joker and no wrapping runs.

It is the dynamic program over ranks of van Rijn, Takes and Vis. Between two ranks, all that matters
of a suit is how many runs are open with one card, with two, and with more. Its moves depend on only
a few counts at a time, so they are remembered from one position to the next, and a depth-first walk
of the four suits usually settles the count at once.
"""

from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from machiavelli.engine.cards import FACES, JOKER, MOST_DECKS, RANKS, Faces
from machiavelli.engine.melds import SHORTEST_MELD
from machiavelli.engine.rules import Rules
from machiavelli.solver.problem import Problem

_MOST_VISITS = 2500
_NEVER = 1000
_COLUMNS = len(RANKS)
_COUNTS = range(MOST_DECKS + 1)
# A position is the sum of its cards, with a hexadecimal digit for each face.
_DIGIT = {face: 16**place for place, face in enumerate((*FACES, JOKER))}

_Open: TypeAlias = tuple[int, int, int]
_OPEN = sorted(
    ((a, b, c) for a, b, c in product(_COUNTS, repeat=3) if a + b + c <= MOST_DECKS), key=sum
)
_NUMBER = {runs: number for number, runs in enumerate(_OPEN)}
_OPEN_WITH = {decks: sum(sum(runs) <= decks for runs in _OPEN) for decks in (2, 3)}
# By the cards that each suit gives: whether they make sets.
_MAKE_SETS = [
    [
        [[SHORTEST_MELD * max(a, b, c, d) <= a + b + c + d for d in _COUNTS] for c in _COUNTS]
        for b in _COUNTS
    ]
    for a in _COUNTS
]

# By the runs open: cards held beyond the suit's floor, cards given to sets, the runs open next.
_Stage: TypeAlias = list[list[tuple[int, int, int]]]


def count_held(problem: Problem, fewer_than: int) -> int | None:
    """The fewest cards that must be held, up to the number given; None if this way cannot say."""
    rules = problem.rules
    hand = _packed(problem.hand)
    everything = hand + sum(map(_packed, problem.old))
    if rules.ace == "wrap" or everything >= _DIGIT[JOKER]:
        return None
    cards = _by_suit(everything, rules)
    givable = zip(*map(_givable, *cards), strict=True)
    suits = [
        _beginnings(counts, optional, most, rules)
        for counts, optional, most in zip(cards, _by_suit(hand, rules), givable, strict=True)
    ]
    best, visits = fewer_than, 0

    def walk(column: int, runs: tuple[int, int, int, int], least: int) -> None:
        nonlocal best, visits
        if column == _COLUMNS:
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
                    if half + extra_h >= best:
                        break
                    for extra_s, s, next_s in spades[runs[3]]:
                        if (held := half + extra_h + extra_s) >= best:
                            break
                        if make_sets[h][s]:
                            following = (next_c, next_d, next_h, next_s)
                            if held < seen.get(following, _NEVER):
                                seen[following] = held
                                walk(column + 1, following, held)
                                if best == least:
                                    return

    for one, two, three, four in product(*suits):
        if (floor := one[0] + two[0] + three[0] + four[0]) < best:
            stages = list(zip(one[2], two[2], three[2], four[2], strict=True))
            reached: list[dict[object, int]] = [{} for _ in stages]
            walk(0, (one[1], two[1], three[1], four[1]), floor)
    return None if visits > _MOST_VISITS else best


@lru_cache(maxsize=1024)
def _packed(faces: Faces) -> int:
    return sum(map(_DIGIT.__getitem__, faces))


def _by_suit(packed: int, rules: Rules) -> list[str]:
    """Each suit's counts as digits, from its highest rank down. An ace is high if it may be."""
    digits = f"{packed:052x}"
    suits = [digits[at : at + _COLUMNS] for at in range(0, len(digits), _COLUMNS)]
    return suits if rules.ace == "low" else [suit[-1] + suit[:-1] for suit in suits]


def _beginnings(
    cards: str, optional: str, givable: tuple[int, ...], rules: Rules
) -> list[tuple[int, int, list[_Stage]]]:
    """For each number of low aces: the suit's floor, its open runs and its stages."""
    beginnings = []
    may_go_low = rules.ace == "both"
    for aces in range(int(min(cards[0], cards[-1], cards[-2])) + 1 if may_go_low else 1):
        floors: tuple[int, ...] = (0,) * _OPEN_WITH[rules.decks]
        base, above, stages = 0, "0", []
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
def _givable(*digits: str) -> tuple[int, ...]:
    """By suit, the most cards of a rank for which the other suits have enough partners."""
    cards = list(map(int, digits))
    sets = max(n for n in _COUNTS if SHORTEST_MELD * n <= sum(min(count, n) for count in cards))
    return tuple(min(count, sets) for count in cards)


@lru_cache(maxsize=8192)
def _stage(
    later: tuple[int, ...], cards: str, optional: str, givable: int, above: str
) -> tuple[tuple[int, ...], int, _Stage]:
    """From a column's later floors: its own, less the lowest; that lowest; and its moves."""
    floors, stage = [], []
    for runs in _OPEN[: len(later)]:
        ways = sorted(
            (held + later[after], -given, after)
            for held, given, after in _moves(runs, int(cards), int(optional), givable, int(above))
            if later[after] < _NEVER
        )
        floor = ways[0][0] if ways else _NEVER
        floors.append(floor)
        stage.append([(held - floor, -given, after) for held, given, after in ways])
    rise = min(floors)
    return tuple(floor - rise if floor < _NEVER else _NEVER for floor in floors), rise, stage


@cache
def _moves(
    runs: _Open, cards: int, optional: int, givable: int, above: int
) -> list[tuple[int, int, int]]:
    """Cards held, cards given to sets and the runs open next. Lengthening beats beginning a run."""
    ones, twos, longer = runs
    moves = []
    for held, given in product(range(optional + 1), range(givable + 1)):
        free = cards - held - given - ones - twos
        begun = max(0, free - longer)
        if free >= 0 and (room := above - begun - ones) >= 0:
            moves.append((held, given, _NUMBER[begun, ones, min(twos + min(longer, free), room)]))
    return moves
