"""A record played through the engine, which accepts only what could have happened."""

from collections import Counter
from functools import cache
from random import Random

from machiavelli.engine.cards import Card, CardError, Table, as_table, cards_of, full_deck
from machiavelli.engine.commands import Command, Draw, EndEarly, GiveUp, NextDeal, Play, Resign
from machiavelli.engine.events import DealEnded, Dealt, Drew, GameEvent, MatchStarted, Played
from machiavelli.engine.game import Change, advance, start, with_consequences
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.replay import replay
from machiavelli.engine.state import Game
from machiavelli.learn.record import (
    Record,
    RecordedDeal,
    RecordedDraw,
    RecordedMove,
    RecordedPlay,
    RecordedStop,
)

Path = tuple[str | int, ...]

# The engine deals and draws to show how many cards are due; the record says which they were.
_CHANCE = Random(0)


class RecordError(Exception):
    """What is wrong with a record: a `reason` for programs, a sentence, and the way to it."""

    def __init__(self, reason: str, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.reason = reason
        self.path = path


def events_of(record: Record) -> list[GameEvent]:
    """The events of the match, or RecordError for the first thing that the rules forbid."""
    events: list[GameEvent] = [MatchStarted(record.rules, len(record.players))]
    game = replay(events)
    path: Path = ()
    try:
        for deal_index, deal in enumerate(record.deals):
            path = ("deals", deal_index)
            events.append(_dealt(game, deal))
            game = replay(events[-1:], game)
            for move_index, move in enumerate(deal.moves):
                path = ("deals", deal_index, "moves", move_index)
                caused = _moved(game, move)
                events += [change.event for change in caused]
                game = caused[-1].game
            path = ("deals", deal_index, "outcome")
            _check_ending(game, deal)
            path = ("deals", deal_index, "points")
            _check_points(events, deal)
    except RecordError as error:
        error.path = path + error.path
        raise
    return events


def _dealt(game: Game, deal: RecordedDeal) -> Dealt:
    hands = _groups(deal.hands, game)
    table = as_table(_groups(deal.table or [], game))
    for card, times in Counter(cards_of(hands + table)).items():
        if times > 1:
            raise RecordError("wrong_cards", f"{card} is dealt twice.", ("hands",))
    due = _due_deal(game, None if deal.table is None else Position(table, hands))
    sizes = [len(hand) for hand in due.hands]
    if [len(hand) for hand in hands] != sizes:
        raise RecordError(
            "deal", f"The hands should have {', '.join(map(str, sizes))} cards.", ("hands",)
        )
    first_dealer_is_free = game.deal == 0 and deal.table is None
    if deal.dealer not in (game.remaining if first_dealer_is_free else [due.dealer]):
        raise RecordError("deal", f"Seat {deal.dealer} cannot be the dealer.", ("dealer",))
    return Dealt(deal.dealer, hands, table)


def _due_deal(game: Game, position: Position | None) -> Dealt:
    if position and game.deal:
        raise RecordError("deal", "Only the first deal can begin with a table.")
    if game.deal:
        due = _decided(game, NextDeal())[-1].event
    else:
        try:
            if position:
                position.check(game.rules)
        except CardError as error:
            raise RecordError("deal", f"This position is impossible: {error}.") from None
        opening = start(game.rules, len(game.players), _CHANCE, position)
        if isinstance(opening, Refusal):
            raise RecordError("deal", opening.message)
        due = opening[-1]
    assert isinstance(due, Dealt)
    return due


def _moved(game: Game, move: RecordedMove) -> list[Change]:
    if isinstance(move, RecordedStop):
        return _decided(game, EndEarly())
    if move.seat >= len(game.players):
        raise RecordError("not_your_turn", f"There is no seat {move.seat}.")
    if isinstance(move, RecordedPlay):
        return with_consequences(game, _played(game, move))
    if isinstance(move, RecordedDraw):
        return with_consequences(game, _drew(game, move))
    return _decided(game, Resign(move.seat, move.put_out))


def _played(game: Game, move: RecordedPlay) -> Played:
    made = as_table(_groups(move.melds, game))
    moved = set(cards_of(made))
    table = (*(meld for meld in game.table if moved.isdisjoint(meld)), *made)
    played = _decided(game, Play(move.seat, table))[0].event
    assert isinstance(played, Played)
    return Played(move.seat, table, played.laid, move.timed_out)


def _drew(game: Game, move: RecordedDraw) -> Drew:
    error = move.action == "error"
    if error and move.timed_out and game.rules.correspondence:
        raise RecordError("draw", "The clock gives no penalty in a match over days.")
    if move.automatic and (error or not game.rules.auto_draw):
        raise RecordError("draw", 'Only a plain draw can be automatic, and only with "auto_draw".')
    due = _decided(game, GiveUp(move.seat) if error else Draw(move.seat))[0].event
    assert isinstance(due, Drew)
    cards = _cards(move.cards, game)
    if len(cards) != len(due.cards):
        raise RecordError("draw", f"The stock gives {len(due.cards)} here, not {len(cards)}.")
    if len(set(cards).intersection(game.stock)) != len(cards):
        raise RecordError("draw", f"The stock cannot give {' '.join(cards)}.")
    return Drew(move.seat, cards, error, move.timed_out, automatic=move.automatic)


def _check_ending(game: Game, deal: RecordedDeal) -> None:
    if game.phase == "playing":
        raise RecordError("unfinished", "The moves stop before the deal is over.")
    if (deal.outcome, sorted(deal.winners)) != (game.outcome, list(game.deal_winners)):
        raise RecordError(
            "result", f'The moves lead to "{game.outcome}", with winners {list(game.deal_winners)}.'
        )


def _check_points(events: list[GameEvent], deal: RecordedDeal) -> None:
    ended = next(event for event in reversed(events) if isinstance(event, DealEnded))
    if deal.points not in (None, list(ended.points)):
        raise RecordError("result", f"The hands score {list(ended.points) or 'no points'}.")


def _decided(game: Game, command: Command) -> list[Change]:
    outcome = advance(game, command, _CHANCE)
    if isinstance(outcome, Refusal):
        raise RecordError(outcome.code, outcome.message)
    return outcome


def _groups(texts: list[str], game: Game) -> Table:
    return tuple(_cards(text, game) for text in texts)


def _cards(text: str, game: Game) -> tuple[Card, ...]:
    cards = tuple(text.upper().split())
    for card in cards:
        if card not in _deck(game.rules.decks, game.rules.jokers):
            raise RecordError("no_such_card", f"{card[:12]!a} is not a card of these decks.")
    return cards


@cache
def _deck(decks: int, jokers: int) -> frozenset[Card]:
    return frozenset(full_deck(decks, jokers))
