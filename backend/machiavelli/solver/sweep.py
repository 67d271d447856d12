"""The four suits walked together through the columns, joined by the sets that they share.

This is a dynamic program, pruned by the suits' floors. A narrow pass keeps only the most promising
states and finds a good answer; wider passes follow until nothing dropped could have beaten it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from operator import add, itemgetter
from typing import NamedTuple, TypeAlias, TypeVar

from machiavelli.solver.prices import Floors, Prices
from machiavelli.solver.problem import CARD, IMPOSSIBLE, MELD, Meter, Problem, cards_held
from machiavelli.solver.sets import Gathering
from machiavelli.solver.suits import Edge, Node

_UNPRICED_WIDTH = 12
_FIRST_WIDTH = 6
_WIDENING = 4
_ROUNDS = 2
# Priced floors are floats; true costs differ by far more than this.
_ROUNDING = 0.5
# Looking for outdone states pays only in a layer larger than this.
_CROWD = 100

# The four suits' nodes, the next to move first; the rank's sets; the half jokers left.
_State: TypeAlias = tuple[Node, Node, Node, Node, Gathering | None, int]
# The least total cost, the cost so far, the way there, and the last edge and choice of sets.
_Way: TypeAlias = tuple[float, int, "_Way | None", Edge | None, int]
_Layer: TypeAlias = list[tuple[_State, _Way]]
_Value = TypeVar("_Value")


class Route(NamedTuple):
    cost: int
    jokers_left: int
    # For each column and suit in turn: the suit's edge, and the choice among the rank's groupings.
    turns: list[tuple[Edge, int]]


def better_routes(
    problem: Problem,
    suits: Sequence[Node],
    ranks: Sequence[Gathering],
    cost_to_beat: int,
    *,
    strict: bool,
    meter: Meter,
) -> Iterator[Route]:
    """Ever cheaper routes. The last, if the meter allows it to be reached, is the cheapest."""
    one, two, three, four = suits
    start: _State = (one, two, three, four, None, 2 * problem.jokers)
    floor: float = min(map(add, one.floors, _together(two.floors, three.floors, four.floors)))
    least_gain = CARD if problem.held is None else MELD
    limit = cost_to_beat - least_gain
    prices = floors = None
    # An easy position needs no prices, but the shortcuts leave none of those without jokers.
    for attempt in count(0 if problem.jokers or problem.rules.ace == "wrap" else 1):
        if attempt and floor <= limit + _ROUNDING:
            prices = prices or Prices(suits, ranks, problem.jokers, problem.held)
            floors = prices.improve(_ROUNDS * attempt, limit, meter)
            floor = max(floor, floors.start)
        if floor > limit + _ROUNDING:
            return
        width = _FIRST_WIDTH * _WIDENING ** (attempt - 1) if attempt else _UNPRICED_WIDTH
        layer: _Layer = [(start, (floor, 0, None, None, 0))]
        least_dropped: float = IMPOSSIBLE
        for column, rank in enumerate(ranks):
            for _ in suits:
                layer = _advance(layer, rank, column, limit, bool(problem.jokers), floors, meter)
                if len(layer) > _CROWD:
                    meter.spend(len(layer) * (2 + len(layer) // 4096))
                    layer = _not_outdone(layer, strict)
                if len(layer) > width:
                    layer.sort(key=_promise)
                    least_dropped = min(least_dropped, layer[width][1][0])
                    del layer[width:]
        route = _cheapest(layer, problem, strict)
        if route and route.cost <= limit:
            limit = route.cost - least_gain
            yield route
        floor = max(floor, least_dropped)


def _advance(
    layer: _Layer,
    rank: Gathering,
    column: int,
    limit: int,
    jokers: bool,
    floors: Floors | None,
    meter: Meter,
) -> _Layer:
    """Move the first suit of every state on by one column."""
    reached: dict[_State, _Way] = {}
    work = 0
    least: float
    for (node, two, three, four, gathering, halves), way in layer:
        after = (gathering or rank).after
        spent = way[1]
        others = two.floor + three.floor + four.floor
        others_priced = two.priced + three.priced + four.priced
        shared = _together(two.floors, three.floors, four.floors) if jokers else ()
        work += len(node.edges)
        for edge in node.edges:
            following = edge[3]
            for outcome in after[edge[0]]:
                cost = spent + edge[2] + outcome[1]
                least = cost + others + following.floor
                left = halves - edge[1] - outcome[2]
                if least > limit or left < 0:
                    continue
                if floors:
                    priced = cost + others_priced + following.priced
                    priced += floors.gatherings[column][outcome[0]] - floors.half_joker * left
                    priced -= floors.card_rebate * cards_held(cost)
                    if priced > limit + _ROUNDING:
                        continue
                if jokers:
                    least = cost + min(map(add, following.floors, shared[-1 - left :]))
                    if least > limit:
                        continue
                if floors and priced > least:
                    least = priced
                state = (two, three, four, following, outcome[0], left)
                rival = reached.get(state)
                if rival is None or cost < rival[1]:
                    reached[state] = (least, cost, way, edge, outcome[3])
    meter.spend(work // 2 + len(layer) + len(reached))
    return list(reached.items())


@lru_cache(maxsize=4096)
def _together(*suits: tuple[int, ...]) -> tuple[int, ...]:
    """The floors of suits that share the jokers, from the most half jokers down to none."""
    first, *others = suits
    if not others:
        return first[::-1]
    rest = _together(*others)
    return tuple(min(map(add, first, rest[used:])) for used in range(len(first)))


def _promise(entry: tuple[_State, _Way]) -> tuple[float, int]:
    state, way = entry
    return way[0], -state[5]


def _not_outdone(layer: _Layer, strict: bool) -> _Layer:
    """Drop each state for which another, reached as cheaply, can do everything that it can.

    A set of states is an integer with a bit for each, so one `&` compares a state with all others.
    """
    layer.sort(key=_strength)
    states = [state for state, _ in layer]
    ones, twos, threes, fours = (_as_strong(states, suit) for suit in range(4))
    gatherings = _places(map(itemgetter(4), states))
    jokers = _places(map(itemgetter(5), states))
    if not strict:
        richer = 0
        for halves in sorted(jokers, reverse=True):
            richer = jokers[halves] = richer | jokers[halves]
    survivors = []
    for place, entry in enumerate(layer):
        one, two, three, four, gathering, halves = entry[0]
        rivals = ones[one] & (1 << place) - 1 & twos[two] & threes[three] & fours[four]
        if not rivals & gatherings[gathering] & jokers[halves]:
            survivors.append(entry)
    return survivors


def _strength(entry: tuple[_State, _Way]) -> tuple[int, int, int]:
    """An order in which a state comes after all that outdo it."""
    (one, two, three, four, _, halves), way = entry
    return way[1], -halves, one.weakness + two.weakness + three.weakness + four.weakness


def _as_strong(states: list[_State], suit: int) -> dict[Node, int]:
    """For each node of a suit, the states whose node in that suit is at least as strong."""
    places: dict[Node, int] = _places(map(itemgetter(suit), states))
    kinds: dict[object, list[tuple[int, int]]] = {}
    for node, where in places.items():
        kinds.setdefault(node.kind, []).append((node.weakness, where))
    return {
        node: sum([where for weakness, where in kinds[node.kind] if not weakness & ~node.weakness])
        for node in places
    }


def _places(values: Iterator[_Value]) -> dict[_Value, int]:
    places: dict[_Value, int] = {}
    for place, value in enumerate(values):
        places[value] = places.get(value, 0) | 1 << place
    return places


def _cheapest(layer: _Layer, problem: Problem, strict: bool) -> Route | None:
    """Unless `strict`, jokers left over are taken to find a place somewhere, at no cost."""
    ends = [
        (way[1] + (CARD * (state[5] // 2) if strict else 0), state[5] // 2, way)
        for state, way in layer
        if not strict or state[5] // 2 <= problem.optional_jokers
    ]
    if not ends:
        return None
    cost, jokers_left, way = min(ends, key=itemgetter(0))
    turns = []
    while way[2] and way[3]:
        turns.append((way[3], way[4]))
        way = way[2]
    return Route(cost, jokers_left, turns[::-1])
