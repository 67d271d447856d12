"""The ways to count: what a card is worth, who wins a blocked deal, and what a deal scores."""

from collections.abc import Collection, Iterable

from machiavelli.engine.cards import JOKER, faces_of, rank_and_suit
from machiavelli.engine.rules import Rules, Scoring
from machiavelli.engine.shapes import readings
from machiavelli.engine.state import Game

_DEFAULT_RULES = Rules()


class WayToCount:
    """As card players count."""

    # A joker in a hand, then the ranks from the ace up.
    worths: tuple[int, ...] = (25, 11, *range(2, 11), 10, 10, 10)

    def points(self, cards: Iterable[str]) -> int:
        return sum([self.worths[card[0] if card else 0] for card in map(rank_and_suit, cards)])

    def burden(self, hand: Collection[str]) -> int:
        """The lightest hand wins the deal."""
        return len(hand)

    def forfeit(self, hand: Collection[str]) -> int:
        """What a hand that leaves the match during a deal gives to the deal's winners."""
        return 0

    def scores(self, game: Game, winners: Collection[int]) -> tuple[int, ...]:
        return tuple(self.points(player.hand) for player in game.players)


class _Tiles(WayToCount):
    worths = (30, *range(1, 14))

    def burden(self, hand: Collection[str]) -> int:
        return self.points(hand)

    def forfeit(self, hand: Collection[str]) -> int:
        return self.points(hand)

    def scores(self, game: Game, winners: Collection[int]) -> tuple[int, ...]:
        hands = dict(enumerate(super().scores(game, winners)))
        lost = game.forfeited + sum(hands[seat] for seat in hands if seat not in winners)
        return tuple(-lost if seat in winners else hands[seat] for seat in hands)


_WAYS: dict[Scoring, WayToCount] = {"cards": WayToCount(), "tiles": _Tiles()}


def scoring_of(rules: Rules) -> WayToCount:
    return _WAYS[rules.scoring]


def hand_points(cards: Iterable[str], rules: Rules = _DEFAULT_RULES) -> int:
    """What these cards or faces count for when a deal ends with them in a hand."""
    return scoring_of(rules).points(cards)


def meld_worth(meld: Iterable[str], rules: Rules) -> int:
    """What a valid meld is worth, with its jokers as the dearest cards that they can be."""
    faces = faces_of(meld)
    jokers = max(hand_points(reading, rules) for reading in readings(faces, rules.ace))
    return jokers + hand_points([face for face in faces if face != JOKER], rules)
