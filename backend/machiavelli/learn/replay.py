"""One finished deal as pictures to step through, with every hand face up."""

from collections.abc import Sequence
from dataclasses import asdict

from machiavelli.engine.state import Game
from machiavelli.learn.story import Deal


def replay_of(names: Sequence[str], deal: Deal, deal_count: int) -> dict[str, object]:
    return {
        "players": names,
        "rules": asdict(deal.opening.rules),
        "deals": deal_count,
        "dealer": deal.opening.dealer,
        "outcome": deal.ending.outcome,
        "winners": deal.ending.deal_winners,
        "points": deal.points,
        "opening": _picture(deal.opening),
        "closing": _picture(deal.closing),
        "moves": [
            {
                "action": move.action,
                "seat": move.seat,
                "cards": move.cards,
                "timed_out": move.timed_out,
                "automatic": move.automatic,
                "put_out": move.put_out,
                "after": _picture(move.after),
            }
            for move in deal.moves
            if move.before.phase == "playing"
        ],
    }


def _picture(game: Game) -> dict[str, object]:
    return {
        "table": game.table,
        "hands": [player.hand for player in game.players],
        "excluded": [seat for seat, player in enumerate(game.players) if player.excluded],
        "stock": len(game.stock),
        "points": [player.points for player in game.players],
        "unopened": [seat for seat in game.remaining if not game.players[seat].opened],
    }
