"""A player's first play of a deal is new melds of their own cards, together worth so much."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain

from machiavelli.engine.cards import Table, melds_not_in
from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.melds import shortest_melds
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.scoring import hand_points, meld_worth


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
        cards = turn.begun + turn.hand
        melding = set(chain(*shortest_melds(cards, self.rules)))
        # A joker in the hand counts for more than any card that it could be.
        at_best = hand_points(filter(melding.__contains__, cards), self.rules)
        if at_best >= self.rules.opening_points:
            yield terms._replace(apart=True, worth=self.rules.opening_points)
