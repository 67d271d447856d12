"""The sets of one rank: which cards the four suits can give to them, and at what cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from machiavelli.engine.cards import MOST_DECKS, SUITS
from machiavelli.engine.melds import SHORTEST_MELD
from machiavelli.solver.problem import MELD

LARGEST_SET = len(SUITS)

# How many cards of the rank each suit has, or gives.
Counts: TypeAlias = tuple[int, ...]


class Set(NamedTuple):
    suits: Counts
    jokers: int


class Grouping(NamedTuple):
    """Cards of one rank in sets. `kept` has, for each old set, the set that holds it, if any."""

    jokers: int
    kept: tuple[Set | None, ...]
    rest: Counts
    rest_sets: int

    @property
    def kept_count(self) -> int:
        return len(self.kept) - self.kept.count(None)


class Share(NamedTuple):
    """The best that giving so many cards to sets could turn out for one suit, taken alone."""

    cost: int
    half_jokers: int


@dataclass(frozen=True, slots=True, eq=False)
class Gathering:
    """A rank's sets when only some suits have given their cards.

    `after[n]` lists what follows when the next suit gives n: the next gathering (None after the
    last suit), the cost and half jokers that the suits' shares had left out, and after the last
    suit the index of the grouping.
    """

    after: tuple[tuple[tuple["Gathering | None", int, int, int], ...], ...]


class Rank(NamedTuple):
    # By suit, then by the number of cards given.
    shares: tuple[tuple[Share, ...], ...]
    gathering: Gathering


@lru_cache(maxsize=4096)
def rank_of(cards: Counts, old: tuple[Set, ...], jokers: int, strict: bool) -> Rank:
    shares = tuple(_shares(suit, cards, old, jokers) for suit in range(len(SUITS)))
    alike: dict[object, Gathering] = {}

    def outcomes(given: Counts) -> list[tuple[Gathering | None, int, int, int]]:
        if len(given) == len(SUITS):
            cost = sum(shares[suit][count].cost for suit, count in enumerate(given))
            halves = sum(shares[suit][count].half_jokers for suit, count in enumerate(given))
            return [
                (None, -MELD * grouping.kept_count - cost, 2 * grouping.jokers - halves, index)
                for index, grouping in enumerate(groupings(given, old, jokers, strict))
            ]
        after = [outcomes((*given, count)) for count in range(len(shares[len(given)]))]
        if not any(after):
            return []
        # What every continuation must pay is paid now: it prunes sooner and merges more.
        cost = min(outcome[1] for options in after for outcome in options)
        halves = min(outcome[2] for options in after for outcome in options)
        rest = tuple(
            tuple((n, c - cost, h - halves, i) for n, c, h, i in options) for options in after
        )
        return [(alike.setdefault(rest, Gathering(rest)), cost, halves, 0)]

    start = outcomes(())[0][0]
    assert start is not None
    return Rank(shares, start)


def _shares(suit: int, cards: Counts, old: tuple[Set, ...], jokers: int) -> tuple[Share, ...]:
    rewards = sorted((MELD // sum(kept.suits) for kept in old if kept.suits[suit]), reverse=True)
    shares = []
    for given in range(cards[suit] + 1):
        partners = sum(min(count, given) for count in cards) - given
        # A card with one partner needs half a joker, and a card with none needs two jokers.
        halves = max(0, 2 * given - partners, 4 * given - 3 * partners)
        if 2 * given - partners > jokers:
            break
        shares.append(Share(-sum(rewards[:given]), halves))
    return tuple(shares)


@lru_cache(maxsize=16384)
def groupings(
    given: Counts, old: tuple[Set, ...], jokers: int, strict: bool
) -> tuple[Grouping, ...]:
    """The best way for each number of jokers; unless `strict`, more jokers must keep more."""
    best: dict[int, Grouping] = {}
    for grouping in _all_groupings(given, old, jokers):
        rival = best.get(grouping.jokers)
        if rival is None or grouping.kept_count > rival.kept_count:
            best[grouping.jokers] = grouping
    useful: list[Grouping] = []
    for _, grouping in sorted(best.items()):
        if strict or not useful or grouping.kept_count > useful[-1].kept_count:
            useful.append(grouping)
    return tuple(useful)


def _all_groupings(given: Counts, old: tuple[Set, ...], jokers: int) -> Iterator[Grouping]:
    if not old:
        cards = sum(given)
        for sets in range(max(given), min(cards, MOST_DECKS + jokers) + 1):
            least = max(0, SHORTEST_MELD * sets - cards)
            for used in range(least, min(jokers, LARGEST_SET * sets - cards) + 1):
                yield Grouping(used, (), given, sets)
        return
    for host in (*_sets_holding(old[0]), None):
        taken, used = host or ((0,) * len(SUITS), 0)
        rest = tuple(count - part for count, part in zip(given, taken, strict=True))
        if min(rest) >= 0 and used <= jokers:
            for other in _all_groupings(rest, old[1:], jokers - used):
                yield other._replace(jokers=other.jokers + used, kept=(host, *other.kept))


@lru_cache(maxsize=256)
def _sets_holding(old: Set) -> tuple[Set, ...]:
    size = sum(old.suits) + old.jokers
    found = [old] if size >= SHORTEST_MELD else []
    if size < LARGEST_SET:
        found += _sets_holding(Set(old.suits, old.jokers + 1))
        for suit, present in enumerate(old.suits):
            if not present:
                suits = (*old.suits[:suit], 1, *old.suits[suit + 1 :])
                found += _sets_holding(Set(suits, old.jokers))
    return tuple(dict.fromkeys(found))
