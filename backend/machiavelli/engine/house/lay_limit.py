"""A play lays at most so many cards, or else cards that are one meld by themselves."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations, groupby

from machiavelli.engine.cards import JOKER, SUITS, Face
from machiavelli.engine.house.rule import HouseRule, Terms, Turn
from machiavelli.engine.melds import is_meld
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.shapes import naturals_of, shapes_of_size


class LayLimit(HouseRule):
    option = "lay_limit"

    def check_laid(self, laid: Collection[str]) -> Refusal | None:
        limit = self.rules.lay_limit
        if len(laid) <= limit or is_meld(laid, self.rules):
            return None
        return Refusal(
            "too_many_laid",
            f"That lays {len(laid)} cards. The limit is {limit}, "
            "unless they are one meld by themselves.",
            {"limit": limit, "laid": len(laid)},
        )

    def narrow(self, terms: Terms, turn: Turn) -> Iterator[Terms]:
        room = self.rules.lay_limit - len(turn.begun)
        if terms.most > room:
            for size, fillings in groupby(self._long_melds(turn), key=lambda each: each[0]):
                if size <= terms.most:
                    naturals = [faces for _, faces in fillings]
                    for choice in _with_jokers(naturals, size, turn):
                        yield terms._replace(most=size, laid=(*terms.laid, choice))
        if room >= 0:
            yield terms._replace(most=min(room, terms.most))

    def _long_melds(self, turn: Turn) -> Iterator[tuple[int, list[Face]]]:
        """For each shape past the limit that the play could be: its open places, and the natural
        cards of the hand that fit them. The longest come first."""
        cards = turn.begun + turn.hand
        present, jokers = set(cards), cards.count(JOKER)
        suits = "".join([face[-1] for face in cards])
        longest = max(len(SUITS), jokers + max(map(suits.count, SUITS)))
        for size in range(longest, max(self.rules.lay_limit, len(turn.begun) - 1), -1):
            for shape in shapes_of_size(size, self.rules.ace):
                if len(shape.faces - present) > jokers:
                    continue
                if (wanted := naturals_of(turn.begun)) <= shape.counts:
                    fitting = (shape.counts - wanted) & Counter(turn.hand)
                    yield size - len(turn.begun), list(fitting.elements())


def _with_jokers(
    fillings: list[list[Face]], size: int, turn: Turn
) -> Iterator[tuple[Counter[Face], ...]]:
    """The ways to fill so many places, by the number of jokers that the hand could have spared."""
    jokers = turn.hand.count(JOKER)
    least = max(size - jokers, 0 if naturals_of(turn.begun) else 1)
    for spared in range(jokers + 1):
        groups = dict.fromkeys(
            group
            for naturals in fillings
            if (count := min(size, len(naturals)) - spared) >= least
            for group in combinations(naturals, count)
        )
        if groups:
            yield tuple(Counter(group + (JOKER,) * (size - len(group))) for group in groups)
