"""Counting the melds that a play breaks."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from machiavelli.engine.cards import face_of, rank_and_suit


def melds_broken(before: Iterable[Iterable[str]], after: Iterable[Iterable[str]]) -> int:
    """How many melds of `before` no longer have all their faces together in one meld.

    No card of `after` counts for two melds. Either table may be in faces or in cards.
    """
    old = sorted((Counter(map(face_of, meld)) for meld in before), key=_neighbours_together)
    new = [Counter(map(face_of, meld)) for meld in after]
    # For each old meld, each new meld that could hold it, as the cards that it would take there.
    claims = [
        [
            [(home, face) for face in faces.elements()]
            for home, meld in enumerate(new)
            if faces.keys() <= meld.keys() and faces <= meld
        ]
        for faces in old
    ]
    last_claimed = {card: at for at, each in enumerate(claims) for cards in each for card in cards}

    @cache
    def broken(at: int, taken: tuple[tuple[int, str], ...]) -> int:
        """Only the cards that a later meld could claim are remembered, so the cases stay few."""
        if at == len(old):
            return 0
        least = len(old)
        for cards in (*claims[at], []):
            together = [*taken, *cards]
            if all(together.count((home, face)) <= new[home][face] for home, face in cards):
                contested = sorted(card for card in together if last_claimed[card] > at)
                least = min(least, (not cards) + broken(at + 1, tuple(contested)))
        return least

    return broken(0, ())


def _neighbours_together(faces: Counter[str]) -> tuple[str, int]:
    """Sets by rank, then runs by suit and lowest rank."""
    naturals = [card for card in map(rank_and_suit, faces) if card]
    rank, suit = min(naturals, default=(0, ""))
    return "" if all(other == rank for other, _ in naturals) else suit, rank
