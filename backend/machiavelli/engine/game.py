"""The referee: a command becomes the events that it causes, or a refusal."""

from random import Random

from machiavelli.engine.cards import Table, full_deck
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
from machiavelli.engine.state import DealOutcome, Game
from machiavelli.engine.tables import check_cards, check_melds, laid_cards

ERROR_CARDS = 3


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
    ever_deals = not position or (players > 1 and rules.victory == "last_standing")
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
    """All that follows from a command. An `assisted` mover has free reset whatever the rules."""
    if game.phase == "over":
        return Refusal("wrong_phase", "The match is over.")
    match command:
        case NextDeal():
            if game.phase != "between_deals":
                return Refusal("wrong_phase", "This deal has not ended.")
            return [_deal(game, game.left_of(game.dealer), rng)]
        case EndEarly():
            return _end_early(game)
        case Resign(seat):
            if game.players[seat].excluded:
                return Refusal("forbidden", "That player is already out of the match.")
            return with_consequences(game, Excluded(seat, resigned=True))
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


def with_consequences(game: Game, event: GameEvent) -> list[GameEvent]:
    """An event and what the rules make of it: exclusions, the end of the deal and of the match."""
    events = []
    following: GameEvent | None = event
    while following:
        events.append(following)
        game = apply(game, following)
        following = _consequence(game)
    return events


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
            if refusal := _check_table(game, table):
                return refusal
            if laid := laid_cards(game.mover.hand, table):
                return Played(seat, table, laid)
            return Refusal("nothing_laid", "A play needs at least one card from your hand.")
        case Draw(_, draft):
            refusal = None if free_reset or draft is None else _check_table(game, draft)
            return refusal or _draw(game, rng)
        case GiveUp():
            if free_reset:
                return Refusal("forbidden", "With free reset there is nothing to give up: draw.")
            return _draw(game, rng, error=True)
        case TimeOut(seat, draft):
            if draft is not None and _check_table(game, draft):
                return _draw(game, rng, error=not free_reset, timed_out=True)
            if draft and (laid := laid_cards(game.mover.hand, draft)):
                return Played(seat, draft, laid, timed_out=True)
            return _draw(game, rng, timed_out=True)


def _check_table(game: Game, table: Table) -> Refusal | None:
    return check_cards(game.table, game.mover.hand, table) or check_melds(
        table, game.rules, sound=set(game.table)
    )


def _draw(game: Game, rng: Random, *, error: bool = False, timed_out: bool = False) -> Drew:
    count = min(ERROR_CARDS if error else 1, len(game.stock))
    return Drew(game.turn, tuple(rng.sample(game.stock, count)), error, timed_out)


def _consequence(game: Game) -> GameEvent | None:
    if game.phase == "over":
        return None
    remaining = game.remaining
    alone = len(game.players) == 1
    for seat in remaining:
        if game.players[seat].penalties >= game.rules.max_penalties and not alone:
            return Excluded(seat)
    last_left = not remaining or (len(remaining) == 1 and not alone)
    if game.phase == "between_deals":
        if last_left:
            return MatchEnded(tuple(remaining))
        one_deal = alone or game.rules.victory == "first_out"
        return MatchEnded(game.deal_winners) if one_deal else None
    if last_left:
        return DealEnded("last_left", tuple(remaining))
    if any(not game.players[seat].hand for seat in remaining):
        return _fewest_cards_win(game, "out")
    blocked = game.passes >= len(remaining) and not alone
    return _fewest_cards_win(game, "blocked") if blocked else None


def _fewest_cards_win(game: Game, outcome: DealOutcome) -> DealEnded:
    winners = _lowest({seat: len(game.players[seat].hand) for seat in game.remaining})
    costly = game.rules.victory == "last_standing" and game.rules.deal_penalty
    losers = tuple(seat for seat in game.remaining if costly and seat not in winners)
    return DealEnded(outcome, winners, losers)


def _end_early(game: Game) -> list[GameEvent]:
    """The fewest penalties win, provided that a whole deal has been played."""
    unfinished = game.phase == "playing"
    leaders = _lowest({seat: game.players[seat].penalties for seat in game.remaining})
    ended = MatchEnded(leaders if game.deal > unfinished else (), agreed=True)
    return [DealEnded("abandoned", ()), ended] if unfinished else [ended]


def _lowest(scores: dict[int, int]) -> tuple[int, ...]:
    least = min(scores.values())
    return tuple(seat for seat, score in scores.items() if score == least)
