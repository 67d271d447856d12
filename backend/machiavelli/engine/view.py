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
    # False only while a rule of the first play still binds this seat.
    opened: bool = True
    # The other seats that it still binds.
    unopened: tuple[int, ...] = ()


def view_of(game: Game, seat: int | None) -> View:
    """The game as `seat` sees it, or as a watcher does when that is None."""
    hand, drawn = own_cards(game, seat)
    return View(
        game.rules,
        seat,
        hand,
        drawn,
        game.table,
        len(game.stock),
        tuple([len(player.hand) for player in game.players]),
        game.passes,
        seat is None or game.players[seat].opened,
        tuple([each for each in game.remaining if each != seat and not game.players[each].opened]),
    )


def own_cards(game: Game | None, seat: int | None) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """All that a seat sees and a watcher does not: its hand, and what it last drew."""
    if game is None or seat is None:
        return (), ()
    return game.players[seat].hand, game.players[seat].drawn
