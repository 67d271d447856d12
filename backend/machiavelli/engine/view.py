"""What a seat may know. Every frame and every bot gets its cards from here."""

from dataclasses import dataclass

from machiavelli.engine.cards import Card, Table
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import Game


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    drawn: tuple[Card, ...]
    table: Table
    stock: int
    # How many cards each seat holds; 0 for a seat that is out of the match.
    hand_sizes: tuple[int, ...]
    passes: int


def view_of(game: Game, seat: int | None) -> View:
    """The game as `seat` sees it, or as a watcher does when that is None."""
    own = None if seat is None else game.players[seat]
    return View(
        game.rules,
        seat,
        own.hand if own else (),
        own.drawn if own else (),
        game.table,
        len(game.stock),
        tuple([len(player.hand) for player in game.players]),
        game.passes,
    )
