"""One finished deal as pictures to step through, with every hand face up."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate

from machiavelli.engine.cards import Meld, Table
from machiavelli.engine.state import Game
from machiavelli.learn.story import Deal


def replay_of(names: Sequence[str], deal: Deal, deal_count: int) -> dict[str, object]:
    tables = tables_of(deal)
    return {
        "players": names,
        "rules": asdict(deal.opening.rules),
        "deals": deal_count,
        "dealer": deal.opening.dealer,
        "outcome": deal.ending.outcome,
        "winners": deal.ending.deal_winners,
        "points": deal.points,
        "opening": _picture(deal.opening, tables[0]),
        "closing": _picture(deal.closing, tables[-1]),
        "moves": [
            {
                "action": move.action,
                "seat": move.seat,
                "cards": move.cards,
                "timed_out": move.timed_out,
                "automatic": move.automatic,
                "put_out": move.put_out,
                "minded": move.minded,
                "after": _picture(move.after, table),
            }
            for move, table in zip(deal.moves, tables[1:], strict=True)
            if move.before.phase == "playing"
        ],
    }


def tables_of(deal: Deal) -> list[Table]:
    """The table as dealt, and after each move."""
    afterwards = (move.after.table for move in deal.moves)
    return list(accumulate(afterwards, _in_place, initial=deal.opening.table))


def _in_place(before: Table, after: Table) -> Table:
    """Each meld where the one that gave it most cards lay, and new ones last.

    A record keeps only the melds that a play changed, so a room's replay goes by no more than that.
    """
    untouched = {frozenset(meld): meld for meld in before}
    if untouched.keys() == set(map(frozenset, after)):
        return before

    def place(meld: Meld) -> int:
        shares = [len(set(old) & set(meld)) for old in before]
        return shares.index(max(shares)) if any(shares) else len(before)

    return tuple(sorted((untouched.get(frozenset(meld), meld) for meld in after), key=place))


def _picture(game: Game, table: Table) -> dict[str, object]:
    return {
        "table": table,
        "hands": [player.hand for player in game.players],
        "excluded": [seat for seat, player in enumerate(game.players) if player.excluded],
        "stock": len(game.stock),
        "points": [player.points for player in game.players],
        "unopened": [seat for seat in game.remaining if not game.players[seat].opened],
    }
