"""What makes cards a meld, and why other cards are not one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal

from machiavelli.engine.cards import JOKER, SUITS, Face, Faces, faces_of, rank_and_suit
from machiavelli.engine.rules import Ace, Rules

Fault = Literal[
    "too_short", "too_long", "repeated_suit", "repeated_rank", "gap", "mixed", "only_jokers"
]

SHORTEST_MELD = 3
LONGEST_RUN = 14

# The places that a run may cover. Place 1 is the low ace, 14 the high ace, 15 a two after it.
_RUN_PLACES: dict[Ace, tuple[int, int]] = {
    "both": (1, 14),
    "low": (1, 13),
    "high": (2, 14),
    "wrap": (1, 26),
}
_ALL_RANKS = (1 << 13) - 1
_DEFAULT_RULES = Rules()


def is_meld(cards: Iterable[str], rules: Rules = _DEFAULT_RULES) -> bool:
    """Whether these faces or cards, in any order, are a set or a run."""
    return meld_fault(tuple(cards), rules) is None


def holds_meld(cards: Iterable[str], rules: Rules) -> bool:
    """Whether some of these cards are a meld by themselves."""
    return any(shortest_melds(cards, rules))


def shortest_melds(cards: Iterable[str], rules: Rules) -> Iterator[Faces]:
    """The melds of three, in faces, that these cards can make. Every longer meld contains one."""
    faces = sorted(faces_of(cards))
    jokers = (JOKER,) * faces.count(JOKER)
    lines: dict[str, list[Face]] = {}
    for face in dict.fromkeys(faces):
        if face != JOKER:
            lines.setdefault(face[:-1], []).append(face)
            lines.setdefault(face[-1], []).append(face)
    trios = (
        trio for line in lines.values() for trio in combinations((*line, *jokers), SHORTEST_MELD)
    )
    return (trio for trio in dict.fromkeys(trios) if not meld_fault(trio, rules))


def meld_fault(cards: Sequence[str], rules: Rules) -> Fault | None:
    """The reason that these cards are no meld, or None when they are one."""
    naturals = [natural for natural in map(rank_and_suit, cards) if natural]
    size = len(cards)
    ranks = [rank for rank, _ in naturals]
    suits = {suit for _, suit in naturals}
    one_rank = len(set(ranks)) == 1
    if size < SHORTEST_MELD:
        return "too_short"
    if not naturals:
        return "only_jokers"
    if one_rank and len(suits) == len(naturals) and size <= len(SUITS):
        return None
    if len(suits) == 1 and _run_start(ranks, size, rules.ace) is not None:
        return None
    if one_rank:
        return "repeated_suit" if len(suits) < len(naturals) else "too_long"
    if len(suits) > 1:
        return "mixed"
    first, last = _RUN_PLACES[rules.ace]
    if size > min(LONGEST_RUN, last - first + 1):
        return "too_long"
    return "repeated_rank" if len(set(ranks)) < len(ranks) else "gap"


def run_starts(size: int, ace: Ace) -> range:
    """The ranks, from 1 for the ace, at which a run of this size may begin."""
    first, last = _RUN_PLACES[ace]
    return range(first, min(13, last - size + 1) + 1)


def _run_start(ranks: list[int], size: int, ace: Ace) -> int | None:
    """The lowest place at which a run of `size` cards holds all these ranks."""
    if size > LONGEST_RUN:
        return None
    # A bit for each rank, round the ring twice.
    held = sum({1 << rank - 1 for rank in ranks})
    repeats = len(ranks) - held.bit_count()
    held |= held << 13
    for start in run_starts(size, ace):
        # Only the longest run meets a rank twice: at its two ends.
        if repeats and (repeats > 1 or size < LONGEST_RUN or ranks.count(start) != 2):
            continue
        if not (held >> start - 1 & _ALL_RANKS) >> size:
            return start
    return None
