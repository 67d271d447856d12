"""The referee: a command becomes the events that it causes, or a refusal."""

from random import Random
from typing import NamedTuple

from machiavelli.engine.cards import Card, Table, full_deck
from machiavelli.engine.commands import (
    Command,
    Draw,
    EndEarly,
    GiveUp,
    NextDeal,
    Play,
    Resign,
    TimeOut,
    TurnCommand,
)
from machiavelli.engine.events import (
    DealEnded,
    Dealt,
    Drew,
    Excluded,
    GameEvent,
    MatchEnded,
    MatchStarted,
    Played,
)
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.replay import apply
from machiavelli.engine.rules import LEAST_STOCK, MOST_PLAYERS, Rules
from machiavelli.engine.state import Game
from machiavelli.engine.tables import check_table, judge_play
from machiavelli.engine.victory import victory_of

ERROR_CARDS = 3
_ABANDONED = DealEnded("abandoned", ())


class Change(NamedTuple):
    """An event, and the game after it."""

    event: GameEvent
    game: Game


def start(
    rules: Rules, players: int, rng: Random, position: Position | None = None
) -> list[GameEvent] | Refusal:
    """Begin a match and deal, or lay out a checked `position`, in which seat 0 moves first."""
    least = len(position.hands) if position else 2
    most = len(position.hands) if position else MOST_PLAYERS
    if not least <= players <= most:
        needed = least if players < least else most
        return Refusal(
            "wrong_phase",
            f"This game needs at {'least' if players < least else 'most'} {needed} players.",
            {"reason": "player_count", "needed": needed},
        )
    stock = rules.card_count - players * rules.cards_each(players)
    ever_deals = not position or (players > 1 and victory_of(rules).may_deal_again(rules))
    if ever_deals and stock < LEAST_STOCK:
        largest = (rules.card_count - LEAST_STOCK) // players
        return Refusal(
            "stock_too_small",
            f"Hands of {rules.hand_size} would leave under {LEAST_STOCK} cards in the stock: "
            f"{players} players can have {largest} each at most.",
            {"largest": largest},
        )
    started = MatchStarted(rules, players)
    if position:
        laid_out = position.numbered(rules, rng)
        return [started, Dealt(players - 1, laid_out.hands, laid_out.table)]
    return [started, _deal(apply(None, started), rng.randrange(players), rng)]


def decide(
    game: Game, command: Command, rng: Random, *, assisted: bool = False
) -> list[GameEvent] | Refusal:
    """The events of `advance`, without the games between them."""
    changes = advance(game, command, rng, assisted=assisted)
    return changes if isinstance(changes, Refusal) else [change.event for change in changes]


def advance(
    game: Game, command: Command, rng: Random, *, assisted: bool = False
) -> list[Change] | Refusal:
    """All that follows from a command. An `assisted` mover has free reset whatever the rules."""
    if game.phase == "over":
        return Refusal("wrong_phase", "The match is over.")
    match command:
        case NextDeal():
            if game.phase != "between_deals":
                return Refusal("wrong_phase", "This deal has not ended.")
            return [_change(game, _deal(game, game.left_of(game.dealer), rng))]
        case EndEarly():
            return _end_early(game)
        case Resign(seat, put_out):
            if game.players[seat].excluded:
                return Refusal("forbidden", "That player is already out of the match.")
            return with_consequences(game, Excluded(seat, resigned=True, put_out=put_out))
    if refusal := check_turn(game, command.seat):
        return refusal
    turn = _end_turn(game, command, rng, game.rules.free_reset or assisted)
    return turn if isinstance(turn, Refusal) else with_consequences(game, turn)


def check_turn(game: Game, seat: int) -> Refusal | None:
    if game.phase != "playing":
        return Refusal("wrong_phase", "No deal is being played.")
    if seat != game.turn:
        return Refusal("not_your_turn", "It is another player's turn.")
    return None


def with_consequences(game: Game, event: GameEvent) -> list[Change]:
    """An event and what the rules make of it: exclusions, the end of the deal and of the match."""
    changes = [last := _change(game, event)]
    while following := _consequence(last.game, last.event):
        changes.append(last := _change(last.game, following))
    return changes


def _change(game: Game, event: GameEvent) -> Change:
    return Change(event, apply(game, event))


def _deal(game: Game, dealer: int, rng: Random) -> Dealt:
    remaining = game.remaining
    size = game.rules.cards_each(len(remaining))
    cards = rng.sample(full_deck(game.rules.decks, game.rules.jokers), size * len(remaining))
    hands = {seat: tuple(cards[index :: len(remaining)]) for index, seat in enumerate(remaining)}
    return Dealt(dealer, tuple(hands.get(seat, ()) for seat in range(len(game.players))))


def _end_turn(
    game: Game, command: TurnCommand, rng: Random, free_reset: bool
) -> Played | Drew | Refusal:
    match command:
        case Play(seat, table):
            laid = _judge(game, table)
            return laid if isinstance(laid, Refusal) else Played(seat, table, laid)
        case Draw(seat, draft, automatic):
            refusal = None if free_reset else _check_draft(game, draft)
            return refusal or Drew(seat, _drawn(game, rng), automatic=automatic)
        case GiveUp(seat):
            if free_reset:
                return Refusal("forbidden", "With free reset there is nothing to give up: draw.")
            return Drew(seat, _drawn(game, rng, ERROR_CARDS), error=True)
        case TimeOut(seat, draft):
            if draft and not isinstance(laid := _judge(game, draft), Refusal):
                return Played(seat, draft, laid, timed_out=True)
            forgiven = free_reset or game.rules.correspondence
            error = not forgiven and _check_draft(game, draft) is not None
            return Drew(seat, _drawn(game, rng, ERROR_CARDS if error else 1), error, timed_out=True)


def _judge(game: Game, table: Table) -> tuple[Card, ...] | Refusal:
    return judge_play(game.table, game.mover.hand, table, game.rules, opened=game.mover.opened)


def _check_draft(game: Game, draft: Table | None) -> Refusal | None:
    return None if draft is None else check_table(game.table, game.mover.hand, draft, game.rules)


def _drawn(game: Game, rng: Random, count: int = 1) -> tuple[Card, ...]:
    return tuple(rng.sample(game.stock, min(count, len(game.stock))))


def _consequence(game: Game, cause: GameEvent) -> GameEvent | None:
    if game.phase == "over":
        return None
    remaining = game.remaining
    alone = len(game.players) == 1
    for seat in remaining:
        if game.players[seat].penalties >= game.rules.max_penalties and not alone:
            return Excluded(seat)
    victory = victory_of(game.rules)
    if not remaining or (len(remaining) == 1 and not alone):
        # Putting the last opponent out wins nothing.
        unearned = isinstance(cause, Excluded) and cause.put_out
        if game.phase == "playing":
            return _ABANDONED if unearned else victory.end_deal(game, "last_left")
        return MatchEnded(() if unearned or game.outcome == "abandoned" else tuple(remaining))
    if game.phase == "between_deals":
        return MatchEnded(game.deal_winners) if alone else victory.end_match(game)
    if any(not game.players[seat].hand for seat in remaining):
        return victory.end_deal(game, "out")
    blocked = game.passes >= len(remaining) and not alone
    return victory.end_deal(game, "blocked") if blocked else None


def _end_early(game: Game) -> list[Change]:
    """Those who lead win, provided that a whole deal has been played."""
    unfinished = game.phase == "playing"
    leaders = victory_of(game.rules).leaders(game)
    ended = MatchEnded(leaders if game.deal > unfinished else (), agreed=True)
    if not unfinished:
        return [_change(game, ended)]
    return [abandoned := _change(game, _ABANDONED), _change(abandoned.game, ended)]
