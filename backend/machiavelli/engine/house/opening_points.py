"""A player's first play of a deal is new melds of their own cards, together worth so much."""

from collections import Counter
from collections.abc import Collection, Iterator

from machiavelli.engine.cards import Table, melds_not_in
from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.scoring import meld_worth


class OpeningPoints(HouseRule):
    option = "opening_points"
    first_play_only = True
    reads_jokers = True

    def check_table(self, found: Table, proposed: Table, laid: Collection[str]) -> Refusal | None:
        needed, touched = self.rules.opening_points, bool(melds_not_in(found, proposed))
        own = (meld for meld in melds_not_in(proposed, found) if Counter(meld) <= Counter(laid))
        worth = sum(meld_worth(meld, self.rules) for meld in own)
        if worth >= needed and not touched:
            return None
        return Refusal(
            "opening",
            f"Your first play of a deal is new melds of your own cards, worth {needed} or more. "
            + ("It must leave the other melds alone." if touched else f"These are worth {worth}."),
            {"needed": needed, "worth": worth, "touched": touched},
        )

    def narrow(self, terms: Terms, turn: Turn) -> Iterator[Terms]:
        yield terms._replace(apart=True, worth=self.rules.opening_points)
