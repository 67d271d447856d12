"""Positions that fill the screen."""

from collections import Counter

from machiavelli.engine.cards import FACES, RANKS, SUITS


def crowded_position(table_cards, hand_cards):
    """`table` (up to 91 cards) and two `hands`, as text. Short melds take the most room."""
    runs = [
        [rank + suit for rank in RANKS[first : first + 3]]
        for first in (0, 3, 6, 9)
        for suit in SUITS
    ]
    sets = [
        [rank + suit for suit in SUITS if suit != SUITS[index % 4]]
        for index, rank in enumerate(RANKS)
    ]
    table = [*runs, *sets][: table_cards // 3]
    for meld in runs[-4:][: table_cards - 3 * len(table)]:
        meld.append("K" + meld[0][-1])
    used = Counter(face for meld in table for face in meld)
    assert used.total() == table_cards
    rest = list((Counter(FACES * 2) - used).elements())
    return {
        "table": ", ".join(" ".join(meld) for meld in table),
        "hands": [" ".join(rest[:hand_cards]), " ".join(rest[hand_cards : hand_cards + 2])],
    }
