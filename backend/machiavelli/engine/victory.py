"""The ways to win a match. Each says what a deal costs, who leads, and when the match is over."""

from collections.abc import Callable
from dataclasses import replace

from machiavelli.engine.events import DealEnded, MatchEnded
from machiavelli.engine.rules import Rules, Victory
from machiavelli.engine.scoring import scoring_of
from machiavelli.engine.state import DealOutcome, Game, Player


class WayToWin:
    """What all the ways share. In each of them the last player left wins too."""

    def may_deal_again(self, rules: Rules) -> bool:
        return True

    def end_deal(self, game: Game, outcome: DealOutcome) -> DealEnded:
        burden = scoring_of(game.rules).burden
        return DealEnded(outcome, _lowest(game, lambda player: burden(player.hand)))

    def end_match(self, game: Game) -> MatchEnded | None:
        """Between deals, with several players left: the end of the match, if it has come."""
        return None

    def leaders(self, game: Game) -> tuple[int, ...]:
        return _lowest(game, lambda player: player.penalties)


class _LastStanding(WayToWin):
    def end_deal(self, game: Game, outcome: DealOutcome) -> DealEnded:
        ended = super().end_deal(game, outcome)
        losers = tuple(seat for seat in game.remaining if seat not in ended.winners)
        return replace(ended, penalised=losers) if game.rules.deal_penalty else ended


class _FirstOut(WayToWin):
    def may_deal_again(self, rules: Rules) -> bool:
        return False

    def end_match(self, game: Game) -> MatchEnded:
        return MatchEnded(game.deal_winners)


class _Points(WayToWin):
    def may_deal_again(self, rules: Rules) -> bool:
        return rules.deals > 1

    def end_deal(self, game: Game, outcome: DealOutcome) -> DealEnded:
        ended = super().end_deal(game, outcome)
        return replace(ended, points=scoring_of(game.rules).scores(game, ended.winners))

    def end_match(self, game: Game) -> MatchEnded | None:
        return MatchEnded(self.leaders(game)) if game.deal >= game.rules.deals else None

    def leaders(self, game: Game) -> tuple[int, ...]:
        return _lowest(game, lambda player: player.points)


_WAYS: dict[Victory, WayToWin] = {
    "last_standing": _LastStanding(),
    "first_out": _FirstOut(),
    "points": _Points(),
}


def victory_of(rules: Rules) -> WayToWin:
    return _WAYS[rules.victory]


def _lowest(game: Game, score: Callable[[Player], int]) -> tuple[int, ...]:
    scores = {seat: score(game.players[seat]) for seat in game.remaining}
    least = min(scores.values(), default=0)
    return tuple(seat for seat in scores if scores[seat] == least)
