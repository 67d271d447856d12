"""The order in which a person lays the cards of a meld."""

from collections.abc import Sequence

from machiavelli.engine.cards import RANKS, rank_and_suit
from machiavelli.engine.melds import run_starts
from machiavelli.engine.rules import Rules

_RING = len(RANKS)


def reading_order(cards: Sequence[str], rules: Rules) -> list[int]:
    """The indices of the cards: a run from its low end with jokers in its gaps, a set as it is.

    Cards that are neither, as in the middle of a rearrangement, go by rank.
    """
    naturals = {at: card for at, card in enumerate(map(rank_and_suit, cards)) if card}
    jokers = [at for at in range(len(cards)) if at not in naturals]
    ranks = {at: rank for at, (rank, _) in naturals.items()}
    suits = {suit for _, suit in naturals.values()}
    if len(set(ranks.values())) == 1 and len(suits) == len(naturals) and len(cards) <= 4:
        return [*naturals, *jokers]
    if len(suits) == 1 and (run := _as_run(ranks, jokers, rules)):
        return run
    ace_is_high = rules.ace != "low" and 2 not in ranks.values()
    return (
        sorted(ranks, key=lambda at: 14 if ranks[at] == 1 and ace_is_high else ranks[at]) + jokers
    )


def _as_run(ranks: dict[int, int], jokers: list[int], rules: Rules) -> list[int] | None:
    size = len(ranks) + len(jokers)
    starts = run_starts(size, rules.ace)
    # Jokers with no gap to fill go last, unless the run can reach no higher.
    present = set(ranks.values())
    downwards = starts[::-1]
    for start in (*filter(present.__contains__, downwards), *downwards):
        places: dict[int, int] = {}
        for at, rank in ranks.items():
            place = (rank - start) % _RING
            place += _RING * (place in places)
            if place >= size or place in places:
                break
            places[place] = at
        else:
            unplaced = iter(jokers)
            return [places[place] if place in places else next(unplaced) for place in range(size)]
    return None
