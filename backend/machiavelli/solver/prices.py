"""A tighter floor under the cost of a state.

Taken alone, a suit gives cards to sets for nothing, although its partners may have to break melds.
So each face gets a price, which its suit pays and its rank's sets receive. Any prices give a true
floor, since they cancel in a whole answer. Good ones come from making suits and ranks agree, face
by face, on what giving a card is worth (dual decomposition, by sequential message passing).
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeAlias, TypeVar

from machiavelli.engine.cards import MOST_DECKS, SUITS
from machiavelli.solver.problem import CARD, COLUMNS, IMPOSSIBLE, MELD, Meter, cards_held
from machiavelli.solver.sets import Gathering
from machiavelli.solver.suits import Node

_COUNTS = MOST_DECKS + 1
_NEVER = float(IMPOSSIBLE)
_PAYS, _RECEIVES = 1.0, -1.0
# Holding a card is first taken to be worth this much; rounds of bargaining adjust it.
_CARD_WORTH = 4 * MELD

_At = TypeVar("_At")
# From, to, cards given to sets and cost; a link as found adds its cards held and half jokers.
_Link: TypeAlias = tuple[int, int, int, float]
_FoundLink: TypeAlias = tuple[int, int, int, int, int, int]


@dataclass(frozen=True, slots=True)
class _Graph(Generic[_At]):
    """A suit or a rank as numbered nodes, with a layer of links for each of its faces."""

    numbers: dict[_At, int]
    layers: list[list[_FoundLink]]


def _graph(
    first: _At, length: int, options: Callable[[_At], Iterable[tuple[int, int, int, _At]]]
) -> _Graph[_At]:
    numbers = {first: 0}
    layers, done = [], 0
    for _ in range(length):
        nodes = list(enumerate(list(numbers)[done:], done))
        done = len(numbers)
        layers.append(
            [
                (
                    source,
                    numbers.setdefault(to, len(numbers)),
                    given,
                    cost,
                    cards_held(cost),
                    halves,
                )
                for source, node in nodes
                for given, halves, cost, to in options(node)
            ]
        )
    return _Graph(numbers, layers)


def _suit_graph(first: Node) -> _Graph[Node]:
    return _graph(first, COLUMNS, lambda node: [edge[:4] for edge in node.edges])


@lru_cache(maxsize=2048)
def _rank_graph(first: Gathering) -> _Graph[Gathering | None]:
    def options(at: Gathering | None) -> list[tuple[int, int, int, Gathering | None]]:
        after = enumerate(at.after if at else ())
        return [(given, halves, cost, to) for given, each in after for to, cost, halves, _ in each]

    return _graph(first, len(SUITS), options)


class _Chain:
    """A graph with the least cost of reaching each node, and of going on from it."""

    __slots__ = ("after", "before", "found", "links", "nodes")

    def __init__(self, graph: _Graph[_At]) -> None:
        self.found, self.nodes = graph.layers, len(graph.numbers)
        self.links: list[list[_Link]] = [[] for _ in graph.layers]
        self.before = [0.0] * self.nodes
        self.after = [0.0] * self.nodes

    def weigh(
        self, rebate: float, half_joker: float, prices: list[list[float]], sign: float
    ) -> None:
        self.after[:-1] = [_NEVER] * (self.nodes - 1)
        for links, found, price in reversed(list(zip(self.links, self.found, prices, strict=True))):
            links[:] = [
                (a, b, given, cost - held * rebate + halves * half_joker)
                for a, b, given, cost, held, halves in found
            ]
            self.backward(links, price, sign)

    def forward(self, links: list[_Link], price: list[float], sign: float) -> None:
        before = self.before
        for a, b, given, cost in links:
            if (total := before[a] + cost + sign * price[given]) < before[b]:
                before[b] = total

    def backward(self, links: list[_Link], price: list[float], sign: float) -> None:
        after = self.after
        for a, b, given, cost in links:
            if (total := after[b] + cost + sign * price[given]) < after[a]:
                after[a] = total

    def usage(self, prices: list[list[float]], sign: float) -> tuple[int, int]:
        """The cards held and the half jokers used along the cheapest path."""
        node = held = halves = 0
        for links, found, price in zip(self.links, self.found, prices, strict=True):
            _, (_, node, _, _, cards, used) = min(
                (cost + sign * price[given] + self.after[b], link)
                for (a, b, given, cost), link in zip(links, found, strict=True)
                if a == node
            )
            held += cards
            halves += used
        return held, halves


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
        self._suit_graphs = list(map(_suit_graph, suits))
        self._rank_graphs = list(map(_rank_graph, ranks))
        self._suits = [_Chain(graph) for graph in self._suit_graphs]
        self._ranks = [_Chain(graph) for graph in self._rank_graphs]
        prices = [[[0.0] * _COUNTS for _ in ranks] for _ in suits]
        self._accounts = [(suit, row, _PAYS) for suit, row in zip(self._suits, prices, strict=True)]
        for column, rank in enumerate(self._ranks):
            self._accounts.append((rank, [row[column] for row in prices], _RECEIVES))
        self._faces = [
            (suit, suit.links[column], rank, rank.links[row], prices[row][column])
            for column, rank in enumerate(self._ranks)
            for row, suit in enumerate(self._suits)
        ]
        self._size = sum(len(layer) for chain, _, _ in self._accounts for layer in chain.found)
        self._halves, self._held = 2 * jokers, held
        self._card = float(CARD if held is None else _CARD_WORTH)
        self._half_joker = (CARD if held is None else MELD) / 2 if jokers else 0.0
        self._rounds = 0
        self._weigh()

    def improve(self, rounds: int, limit: int, meter: Meter) -> Floors:
        """Bargain for so many rounds, or until no answer can cost `limit` or less."""
        for _ in range(rounds):
            meter.spend(self._size // 2)
            if self._rounds and (self._halves or (self._held and self._rounds % 4 == 0)):
                self._adjust_allowances()
            self._rounds += 1
            self._bargain()
            if self._floor() > limit + 1:
                break
        return self._floors()

    def _bargain(self) -> None:
        """Price every face from the first to the last, and back again."""
        for chain, _, _ in self._accounts:
            chain.before[1:] = [_NEVER] * (chain.nodes - 1)
        for suit, suit_links, rank, rank_links, price in self._faces:
            _agree(suit, suit_links, rank, rank_links, price)
            suit.forward(suit_links, price, _PAYS)
            rank.forward(rank_links, price, _RECEIVES)
        for chain, _, _ in self._accounts:
            chain.after[:-1] = [_NEVER] * (chain.nodes - 1)
        for suit, suit_links, rank, rank_links, price in reversed(self._faces):
            _agree(suit, suit_links, rank, rank_links, price)
            suit.backward(suit_links, price, _PAYS)
            rank.backward(rank_links, price, _RECEIVES)

    def _weigh(self) -> None:
        for chain, prices, sign in self._accounts:
            chain.weigh(CARD - self._card, self._half_joker, prices, sign)

    def _adjust_allowances(self) -> None:
        """Make holding cards, or jokers, dearer when the chains use more than there are."""
        usages = [chain.usage(prices, sign) for chain, prices, sign in self._accounts]
        held, halves = map(sum, zip(*usages, strict=True))
        before = self._card, self._half_joker
        factor = 1 + 2 / (3 + self._rounds)
        if self._held:
            self._card *= factor ** ((held > self._held) - (held < self._held))
        self._half_joker *= factor ** ((halves > self._halves) - (halves < self._halves))
        if before != (self._card, self._half_joker):
            self._weigh()

    def _allowance(self) -> float:
        return (CARD - self._card) * (self._held or 0)

    def _floor(self) -> float:
        chains = sum([chain.after[0] for chain, _, _ in self._accounts])
        return chains + self._allowance() - self._half_joker * self._halves

    def _floors(self) -> Floors:
        for suit, graph in zip(self._suits, self._suit_graphs, strict=True):
            for node, floor in zip(graph.numbers, suit.after, strict=True):
                node.priced = floor
        gatherings = []
        later = self._allowance()
        for rank, sets in zip(self._ranks[::-1], self._rank_graphs[::-1], strict=True):
            floors = zip(sets.numbers, rank.after, strict=True)
            gatherings.append({at: floor + later for at, floor in floors})
            later += rank.after[0]
        return Floors(gatherings[::-1], CARD - self._card, self._half_joker, self._floor())


def _agree(
    suit: _Chain, suit_links: list[_Link], rank: _Chain, rank_links: list[_Link], price: list[float]
) -> None:
    """Price a face so that its suit and its rank lose the same by each number of cards given."""
    ours, theirs = [_NEVER] * _COUNTS, [_NEVER] * _COUNTS
    before, after = suit.before, suit.after
    for a, b, given, cost in suit_links:
        if (total := before[a] + cost + after[b]) < ours[given]:
            ours[given] = total
    before, after = rank.before, rank.after
    for a, b, given, cost in rank_links:
        if (total := before[a] + cost + after[b]) < theirs[given]:
            theirs[given] = total
    level = min(ours) - min(theirs)
    for given in range(_COUNTS):
        price[given] = (theirs[given] - ours[given] + level) / 2
