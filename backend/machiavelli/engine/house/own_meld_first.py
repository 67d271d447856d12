"""The cards of a player's first play of a deal contain a meld by themselves."""

from collections import Counter
from collections.abc import Collection, Iterator

from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.melds import holds_meld, shortest_melds
from machiavelli.engine.refusal import Refusal


class OwnMeldFirst(HouseRule):
    option = "own_meld_first"
    first_play_only = True

    def check_laid(self, laid: Collection[str]) -> Refusal | None:
        if holds_meld(laid, self.rules):
            return None
        return Refusal(
            "own_meld_first", "Your first play of a deal must include a meld from your hand alone."
        )

    def narrow(self, terms: Terms, turn: Turn) -> Iterator[Terms]:
        trios = shortest_melds(turn.begun + turn.hand, self.rules)
        if choice := tuple(Counter(trio) - Counter(turn.begun) for trio in trios):
            yield terms._replace(laid=(*terms.laid, choice))
