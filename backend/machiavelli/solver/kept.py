"""Counting the melds that a play breaks."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from machiavelli.engine.cards import face_of


def melds_broken(before: Iterable[Iterable[str]], after: Iterable[Iterable[str]]) -> int:
    """How many melds of `before` no longer have all their faces together in one meld.

    No card of `after` counts for two melds. Either table may be in faces or in cards.
    """
    old = [Counter(map(face_of, meld)) for meld in before]
    new = [Counter(map(face_of, meld)) for meld in after]
    homes = [[at for at, meld in enumerate(new) if faces <= meld] for faces in old]
    # Melds that compete for a home are settled together, and apart from all the others.
    rivalries: list[tuple[list[int], set[int]]] = []
    for index, places in enumerate(homes):
        melds, wanted = [index], set(places)
        for rivalry in [rivalry for rivalry in rivalries if rivalry[1] & wanted]:
            rivalries.remove(rivalry)
            melds += rivalry[0]
            wanted |= rivalry[1]
        rivalries.append((melds, wanted))

    @cache
    def homeless(melds: tuple[int, ...], settled: frozenset[tuple[int, int]]) -> int:
        if not melds:
            return 0
        first, rest = melds[0], melds[1:]
        contested = {home for meld in rest for home in homes[meld]}
        still = frozenset(pair for pair in settled if pair[1] in contested)
        least = len(melds)
        for home in homes[first]:
            if sum((old[meld] for meld, at in settled if at == home), old[first]) <= new[home]:
                least = min(least, homeless(rest, still | {(first, home)}))
                if not least:
                    return 0
        return min(least, 1 + homeless(rest, still))

    return sum(homeless(tuple(melds), frozenset()) for melds, _ in rivalries)
