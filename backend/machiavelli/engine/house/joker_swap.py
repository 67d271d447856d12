"""A joker on the table goes on standing for its card until somebody lays that card."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, product

from machiavelli.engine.cards import JOKER, Face, Table, face_of, faces_of, melds_not_in
from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.shapes import readings


class JokerSwap(HouseRule):
    option = "joker_swap"
    reads_jokers = True

    def check_table(self, found: Table, proposed: Table, laid: Collection[str]) -> Refusal | None:
        moved = (meld for meld in found if meld not in proposed)
        if JOKER not in faces_of(chain(*moved)):
            return None
        unlaid = [before - Counter(faces_of(laid)) for before in self._stood_for(found)]
        lacks = [before - after for after in self._stood_for(proposed) for before in unlaid]
        if not (fewest := min(lack.total() for lack in lacks)):
            return None
        faces = {face for lack in lacks if lack.total() == fewest for face in lack}
        jokers = [
            card
            for meld in melds_not_in(found, proposed)
            if not faces.isdisjoint(chain(*readings(meld, self.rules.ace)))
            for card in meld
            if face_of(card) == JOKER
        ]
        return Refusal(
            "joker_bound",
            f"A joker stands for {' or '.join(sorted(faces))} until that card is laid from a hand.",
            {"faces": sorted(faces), "jokers": sorted(jokers)},
        )

    def narrow(self, terms: Terms, turn: Turn) -> Iterator[Terms]:
        bound = (readings(meld, self.rules.ace) for meld in turn.found if JOKER in meld)
        yield terms._replace(shown=(*terms.shown, *(tuple(map(Counter, each)) for each in bound)))

    def _stood_for(self, table: Table) -> list[Counter[Face]]:
        """What the jokers of a whole table can stand for."""
        choices = (readings(meld, self.rules.ace) for meld in table)
        return [Counter(chain(*choice)) for choice in product(*choices)]
