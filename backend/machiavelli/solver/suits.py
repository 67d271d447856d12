"""One suit as a graph: every way to spend its cards, column by column, on runs and sets.

Between two columns, all that matters of the new runs is how many are open with one card, with
two, and with three or more. Lengthening a run is never worse than starting another, so the number
of cards that a column gives to runs settles the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from machiavelli.engine.cards import MOST_DECKS
from machiavelli.solver.hosts import Host
from machiavelli.solver.problem import (
    CARD,
    COLUMN_BITS,
    COLUMN_MASK,
    COLUMNS,
    GUARDS,
    IMPOSSIBLE,
    MELD,
    Meter,
    Problem,
    count_at,
    holds,
    one_at,
)
from machiavelli.solver.sets import Share

# How many runs are open with one card, with two, and with three or more.
Open: TypeAlias = tuple[int, int, int]
NONE_OPEN: Open = (0, 0, 0)
_LAST = COLUMNS - 1
_WEAKNESS_BITS = 3 * MOST_DECKS


class Move(NamedTuple):
    """What one column does with the cards that no host takes."""

    to_sets: int
    half_jokers: int
    cost: int
    open_after: Open
    to_runs: int
    jokers_in_runs: int


# Cards given to sets, half jokers, cost and the next node, which the search reads; then, for
# laying out the answer, the move, the hosts begun and the runs open before the first column.
Edge: TypeAlias = tuple[int, int, int, "Node", Move, tuple[Host, ...], Open]


@dataclass(slots=True, eq=False)
class Node:
    edges: list[Edge]
    # By the half jokers allowed: the least cost of the rest of the suit, if sets oblige.
    floors: tuple[int, ...]
    floor: int
    # Of two nodes of one kind, the one whose weakness bits are a subset can do all the other can.
    kind: tuple[int, int]
    weakness: int
    # Its part of the floor that prices give, once there are any.
    priced: float = 0


class _Choice(NamedTuple):
    """Hosts that begin in the same column, taken together."""

    cards: int
    half_jokers: int
    cost: int
    melds: int
    hosts: tuple[Host, ...]


def suit_graph(
    problem: Problem,
    suit: int,
    shares: Sequence[tuple[Share, ...]],
    hosts: Sequence[Host],
    *,
    strict: bool,
    meter: Meter,
) -> Node | None:
    """The first node of the suit, or None when its required cards cannot all be melded."""
    cards, jokers = problem.cards[suit], problem.jokers
    optional = [count_at(problem.optional[suit], column) for column in range(COLUMNS)]
    wraps = problem.rules.ace == "wrap"
    choices, contested = _choices(hosts, cards, jokers, meter)
    end = Node([], (0,) * (2 * jokers + 1), 0, (0, 0), 0)
    known: dict[tuple[int, int, int, Open, Open], Node | None] = {}

    def edges_from(column: int, left: int, kept: int, runs: Open, seed: Open) -> list[Edge]:
        edges: list[Edge] = []
        last = column == _LAST
        for taken, host_halves, host_cost, melds, begun in choices[column]:
            if melds and (melds & kept or (left | GUARDS) - taken & GUARDS != GUARDS):
                continue
            here = left - taken
            ahead = here >> COLUMN_BITS
            still_kept = (kept | melds) & contested[column]
            moves = moves_of(
                runs,
                here & COLUMN_MASK,
                optional[column],
                (MOST_DECKS if wraps else None) if last else ahead & COLUMN_MASK,
                shares[column],
                jokers - host_halves // 2,
                strict,
            )
            for move in moves:
                to_sets, halves, cost, after, _, _ = move
                if last:
                    following = None if wraps and _weakness(after) & ~_weakness(seed) else end
                else:
                    key = (column + 1, ahead, still_kept, after, seed if wraps else NONE_OPEN)
                    following = known[key] if key in known else node_at(key)
                if following:
                    halves += host_halves
                    edges.append((to_sets, halves, cost + host_cost, following, move, begun, seed))
        meter.spend(len(choices[column]) // 4 + len(edges) * (2 if jokers else 1) + 2)
        return edges

    def node_at(key: tuple[int, int, int, Open, Open]) -> Node | None:
        _, left, kept, runs, seed = key
        # The end must match the seed, so a stronger seed is a weakness.
        weakness = ~_weakness(seed) % (1 << _WEAKNESS_BITS) << _WEAKNESS_BITS if wraps else 0
        node = known[key] = _node(
            edges_from(*key), jokers, (left, kept), weakness | _weakness(runs)
        )
        return node

    first = [
        edge for left, seed in _seeds(problem, suit) for edge in edges_from(0, left, 0, seed, seed)
    ]
    # The two functions refer to each other, so this would wait for the garbage collector.
    known.clear()
    return _node(first, jokers, (cards, 0), 0)


def _seeds(problem: Problem, suit: int) -> Iterator[tuple[int, Open]]:
    """The runs that may be open before the first column, each with the cards then left."""
    cards = problem.cards[suit]
    if problem.rules.ace == "wrap":
        most = max(count_at(cards, column) for column in range(COLUMNS))
        most = min(
            most, count_at(cards, 0) + problem.jokers, count_at(cards, _LAST) + problem.jokers
        )
        for ones, twos, longer in product(range(most + 1), repeat=3):
            if ones + twos + longer <= most and ones <= count_at(cards, _LAST):
                yield cards, (ones, twos, longer)
    else:
        low_aces = count_at(cards, _LAST) if problem.rules.ace == "both" else 0
        for aces in range(low_aces + 1):
            yield cards - aces * one_at(_LAST), (aces, 0, 0)


def _node(edges: list[Edge], jokers: int, kind: tuple[int, int], weakness: int) -> Node | None:
    if not edges:
        return None
    if not jokers:
        floor = min([edge[2] + edge[3].floor for edge in edges])
        return Node(edges, (floor,), floor, kind, weakness)
    floors = [IMPOSSIBLE] * (2 * jokers + 1)
    for halves, cost, later in {(edge[1], edge[2], edge[3].floors) for edge in edges}:
        for allowed in range(halves, len(floors)):
            if (floor := later[allowed - halves]) < IMPOSSIBLE and floor + cost < floors[allowed]:
                floors[allowed] = floor + cost
    if floors[-1] == IMPOSSIBLE:
        return None
    return Node(edges, tuple(floors), floors[-1], kind, weakness)


@cache
def _weakness(runs: Open) -> int:
    """Runs that must go on for two cards, runs that must go on, and runs lacking: in unary."""
    ones, twos, longer = runs
    counts = (ones, ones + twos, MOST_DECKS - ones - twos - longer)
    return sum((1 << count) - 1 << MOST_DECKS * field for field, count in enumerate(counts))


@lru_cache(maxsize=16384)
def moves_of(
    runs: Open,
    cards: int,
    optional: int,
    next_cards: int | None,
    shares: tuple[Share, ...],
    jokers: int,
    strict: bool,
) -> tuple[Move, ...]:
    """The moves of a column. `next_cards` is None when runs can go no higher."""
    ones, twos, longer = runs
    moves = []
    for held, to_sets in product(range(min(optional, cards) + 1), range(len(shares))):
        naturals = cards - held - to_sets
        if naturals < 0:
            continue
        # A joker only lengthens a run: one that begins a run serves as well at its other end.
        for wild in range(max(0, ones + twos - naturals), max(0, sum(runs) - naturals) + 1):
            if wild and held and not strict:
                break
            free = naturals + wild - ones - twos
            after = (max(0, free - longer), ones, twos + min(longer, free))
            used = wild
            if next_cards is None:
                used += 2 * after[0] + after[1]
            elif (room := next_cards + jokers - wild - after[0] - after[1]) >= 0:
                after = (after[0], after[1], min(after[2], room))
            else:
                continue
            cost = held * CARD + shares[to_sets].cost
            # A run has room for any number of jokers that are of no use but must be laid.
            for placed in range(used, jokers + 1 if strict and naturals else used + 1):
                if (halves := 2 * placed + shares[to_sets].half_jokers) <= 2 * jokers:
                    moves.append(Move(to_sets, halves, cost, after, naturals, wild))
    return tuple(moves)


def _choices(
    hosts: Sequence[Host], cards: int, jokers: int, meter: Meter
) -> tuple[list[list[_Choice]], list[int]]:
    """By column: the ways to begin hosts there, and the melds that a later host could keep."""
    choices = [[_NO_HOST] for _ in range(COLUMNS)]
    contested = [0] * COLUMNS
    for host in hosts:
        column = ((host.cards & -host.cards).bit_length() - 1) // COLUMN_BITS
        shift = column * COLUMN_BITS
        meter.spend(len(choices[column]) // 4)
        choices[column] += [
            _Choice(
                other.cards + (host.cards >> shift),
                other.half_jokers + 2 * host.jokers,
                other.cost - MELD * host.melds.bit_count(),
                other.melds | host.melds,
                (*other.hosts, host),
            )
            for other in choices[column]
            if not other.melds & host.melds
            and other.half_jokers + 2 * host.jokers <= 2 * jokers
            and holds(cards >> shift, other.cards + (host.cards >> shift))
        ]
        for earlier in range(column):
            contested[earlier] |= host.melds
    return choices, contested


_NO_HOST = _Choice(0, 0, 0, 0, ())
