"""A tighter floor under the cost of a state, for the positions that a narrow pass does not settle.

Taken alone, a suit gives cards to sets for nothing, although its partners may have to break melds.
So each face gets a price, which its suit pays and its rank's sets receive. Any prices give a true
floor, since they cancel in a whole answer. Good ones come from making each suit and each rank agree,
face by face, on what giving a card is worth (dual decomposition, by sequential message passing).
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from machiavelli.engine.cards import MOST_DECKS
from machiavelli.solver.problem import CARD, COLUMNS, IMPOSSIBLE, MELD, Meter, cards_held
from machiavelli.solver.sets import Gathering
from machiavelli.solver.suits import Node

_COUNTS = range(MOST_DECKS + 1)
_NEVER = float(IMPOSSIBLE)

# Cards given to sets, half jokers, cost, and where that leads.
_Option: TypeAlias = tuple[int, int, int, Hashable]


class _Chain:
    """A suit or a rank as numbered nodes, with a layer of links for each of its faces."""

    def __init__(self, first: Hashable, length: int, options: Callable[[Any], Iterable[_Option]]):
        self.numbers = {first: 0}
        # By layer and cards given: from, to, cost in melds, cards held and half jokers.
        self.links: list[list[list[tuple[int, int, int, int, int]]]] = []
        self.layers = [range(1)]
        for _ in range(length):
            links: list[dict[tuple[int, int, int, int, int], None]] = [{} for _ in _COUNTS]
            begin = len(self.numbers)
            for number, node in enumerate(list(self.numbers)[self.layers[-1].start :]):
                source = self.layers[-1].start + number
                for given, halves, cost, following in options(node):
                    target = self.numbers.setdefault(following, len(self.numbers))
                    held = cards_held(cost)
                    links[given][source, target, cost - held * CARD, held, halves] = None
            self.links.append([list(each) for each in links])
            self.layers.append(range(begin, len(self.numbers)))
        self.size = sum(len(each) for layer in self.links for each in layer)
        self.prices = [[0.0 for _ in _COUNTS] for _ in range(length)]
        self.before = [0.0] * len(self.numbers)
        self.after = [0.0] * len(self.numbers)
        self.weighed: list[list[list[tuple[int, int, float]]]] = []

    def weigh(self, card: float, half_joker: float) -> None:
        self.weighed = [
            [
                [(a, b, cost + held * card + h * half_joker) for a, b, cost, held, h in each]
                for each in layer
            ]
            for layer in self.links
        ]
        for layer in reversed(range(len(self.links))):
            self.backward(layer)

    def totals(self, layer: int) -> list[float]:
        """The chain's least cost for each number of cards that it could give in this layer."""
        before, after = self.before, self.after
        return [
            price + min([before[a] + cost + after[b] for a, b, cost in links], default=_NEVER)
            for price, links in zip(self.prices[layer], self.weighed[layer], strict=True)
        ]

    def forward(self, layer: int) -> None:
        before, nodes = self.before, self.layers[layer + 1]
        before[nodes.start : nodes.stop] = [_NEVER] * len(nodes)
        for price, links in zip(self.prices[layer], self.weighed[layer], strict=True):
            for a, b, cost in links:
                if (total := before[a] + cost + price) < before[b]:
                    before[b] = total

    def backward(self, layer: int) -> None:
        after, nodes = self.after, self.layers[layer]
        after[nodes.start : nodes.stop] = [_NEVER] * len(nodes)
        for price, links in zip(self.prices[layer], self.weighed[layer], strict=True):
            for a, b, cost in links:
                if (total := after[b] + cost + price) < after[a]:
                    after[a] = total

    def forbid(self, layer: int, given: int) -> None:
        self.links[layer][given] = []
        self.weighed[layer][given] = []

    def usage(self, card: float, half_joker: float) -> tuple[int, int]:
        """The cards held and the half jokers used along the cheapest path."""
        node = cards = halves = 0
        for prices, layer in zip(self.prices, self.links, strict=True):
            _, node, held, used = min(
                (
                    (price + cost + held * card + used * half_joker + self.after[b], b, held, used)
                    for price, links in zip(prices, layer, strict=True)
                    for a, b, cost, held, used in links
                    if a == node
                ),
                default=(0, 0, 0, 0),
            )
            cards += held
            halves += used
        return cards, halves


@dataclass(frozen=True, slots=True)
class Floors:
    """The parts of a state's priced floor. Its nodes carry theirs as `priced`."""

    # By column: for the sets gathered so far, with all later ranks and the allowance of cards.
    gatherings: list[dict[Gathering | None, float]]
    # How much less than CARD each card held so far counts for, and what a half joker is worth.
    card_rebate: float
    half_joker: float
    start: float


class Prices:
    def __init__(
        self, suits: Sequence[Node], ranks: Sequence[Gathering], jokers: int, held: int | None
    ) -> None:
        """`held` is the number of cards that stay in the hand, once that is known."""
        self._suits = [_Chain(suit, COLUMNS, _suit_options) for suit in suits]
        self._ranks = [_Chain(rank, len(suits), _rank_options) for rank in ranks]
        self._halves, self._held = 2 * jokers, held
        self._card = float(CARD if held is None else 3 * MELD)
        self._half_joker = (CARD if held is None else MELD) / 2 if jokers else 0.0
        self._rounds = 0

    def improve(self, rounds: int, limit: int, meter: Meter) -> Floors:
        """Bargain for so many rounds, or until no answer can cost `limit` or less."""
        chains = [*self._suits, *self._ranks]
        cells = [(suit, column) for column in range(COLUMNS) for suit in range(len(self._suits))]
        for _ in range(rounds):
            meter.spend(sum(chain.size for chain in chains) // 2)
            if not self._rounds or self._adjust_allowances():
                for chain in chains:
                    chain.weigh(self._card, self._half_joker)
            self._rounds += 1
            for order, move in ((cells, _Chain.forward), (cells[::-1], _Chain.backward)):
                for suit, column in order:
                    self._agree(suit, column)
                    move(self._suits[suit], column)
                    move(self._ranks[column], suit)
            if self._floor() > limit + 1:
                break
        return self._floors()

    def _agree(self, suit: int, column: int) -> None:
        row, rank = self._suits[suit], self._ranks[column]
        ours, theirs = row.totals(column), rank.totals(suit)
        level = min(ours) - min(theirs)
        for given in _COUNTS:
            if max(ours[given], theirs[given]) > _NEVER / 2:
                row.forbid(column, given)
                rank.forbid(suit, given)
            else:
                change = (theirs[given] - ours[given] + level) / 2
                row.prices[column][given] += change
                rank.prices[suit][given] -= change

    def _adjust_allowances(self) -> bool:
        """Raise the price of holding cards, or of jokers, when the chains use more than there are."""
        if not self._held and not self._halves:
            return False
        usages = [
            chain.usage(self._card, self._half_joker) for chain in (*self._suits, *self._ranks)
        ]
        held, halves = map(sum, zip(*usages, strict=True))
        before = self._card, self._half_joker
        factor = 1 + 2 / (3 + self._rounds)
        if self._held:
            self._card *= factor ** ((held > self._held) - (held < self._held))
        self._half_joker *= factor ** ((halves > self._halves) - (halves < self._halves))
        return before != (self._card, self._half_joker)

    def _allowance(self) -> float:
        return (CARD - self._card) * (self._held or 0)

    def _floor(self) -> float:
        chains = sum(chain.after[0] for chain in (*self._suits, *self._ranks))
        return chains + self._allowance() - self._half_joker * self._halves

    def _floors(self) -> Floors:
        for suit in self._suits:
            for node, number in suit.numbers.items():
                node.priced = suit.after[number]
        gatherings = []
        later = self._allowance()
        for rank in reversed(self._ranks):
            gatherings.append(
                {at: rank.after[number] + later for at, number in rank.numbers.items()}
            )
            later += rank.after[0]
        return Floors(gatherings[::-1], CARD - self._card, self._half_joker, self._floor())


def _suit_options(node: Node) -> Iterable[_Option]:
    return [edge[:4] for edge in node.edges]


def _rank_options(gathering: Gathering) -> Iterable[_Option]:
    return [
        (given, halves, cost, following)
        for given, outcomes in enumerate(gathering.after)
        for following, cost, halves, _ in outcomes
    ]
