"""Events applied to a game. Nothing is decided or checked here."""

from collections.abc import Iterable
from itertools import filterfalse

from machiavelli.engine.cards import Card, cards_of, full_deck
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
from machiavelli.engine.evolve import evolve
from machiavelli.engine.house import binds_first_play
from machiavelli.engine.scoring import scoring_of
from machiavelli.engine.state import Game, Player


def replay(events: Iterable[GameEvent], game: Game | None = None) -> Game:
    """The game after these events. Without a `game`, they begin with the start of a match."""
    for event in events:
        game = apply(game, event)
    if game is None:
        raise ValueError("there is no game without events")
    return game


def apply(game: Game | None, event: GameEvent) -> Game:
    if isinstance(event, MatchStarted):
        return Game(event.rules, (Player(),) * event.players)
    if game is None:
        raise ValueError(f"{event.kind} comes before the start of the match")
    match event:
        case Played():
            return _played(game, event)
        case Drew():
            return _drew(game, event)
        case Dealt():
            return _dealt(game, event)
        case Excluded():
            return _excluded(game, event)
        case DealEnded():
            return _deal_ended(game, event)
        case MatchEnded():
            return evolve(game, phase="over", winners=event.winners)


def _dealt(game: Game, event: Dealt) -> Game:
    deck = full_deck(game.rules.decks, game.rules.jokers)
    return evolve(
        game,
        players=tuple(
            evolve(player, hand=hand, drawn=(), opened=not binds_first_play(game.rules))
            for player, hand in zip(game.players, event.hands, strict=True)
        ),
        phase="playing",
        deal=game.deal + 1,
        dealer=event.dealer,
        turn=game.left_of(event.dealer),
        table=event.table,
        stock=_without(deck, cards_of(event.hands) + cards_of(event.table)),
        passes=0,
        outcome=None,
        deal_winners=(),
        forfeited=0,
    )


def _played(game: Game, event: Played) -> Game:
    player = game.players[event.seat]
    after = evolve(player, hand=_without(player.hand, event.laid), drawn=(), opened=True)
    return evolve(
        game,
        players=_seated(game, event.seat, after),
        table=event.table,
        passes=0,
        turn=game.left_of(event.seat),
        turns_ended=game.turns_ended + 1,
    )


def _drew(game: Game, event: Drew) -> Game:
    player = game.players[event.seat]
    after = evolve(
        player,
        hand=player.hand + event.cards,
        penalties=player.penalties + event.error,
        drawn=event.cards,
    )
    return evolve(
        game,
        players=_seated(game, event.seat, after),
        stock=_without(game.stock, event.cards),
        passes=0 if event.cards else game.passes + 1,
        turn=game.left_of(event.seat),
        turns_ended=game.turns_ended + 1,
    )


def _excluded(game: Game, event: Excluded) -> Game:
    player = game.players[event.seat]
    moving = game.phase == "playing" and game.turn == event.seat and event.resigned
    return evolve(
        game,
        players=_seated(game, event.seat, evolve(player, hand=(), drawn=(), excluded=True)),
        stock=game.stock + player.hand,
        passes=0,
        turn=game.left_of(event.seat) if game.turn == event.seat else game.turn,
        turns_ended=game.turns_ended + moving,
        forfeited=game.forfeited + scoring_of(game.rules).forfeit(player.hand),
    )


def _deal_ended(game: Game, event: DealEnded) -> Game:
    return evolve(
        game,
        players=tuple(
            evolve(
                player,
                penalties=player.penalties + (seat in event.penalised),
                points=player.points + (event.points[seat] if event.points else 0),
            )
            for seat, player in enumerate(game.players)
        ),
        phase="between_deals",
        outcome=event.outcome,
        deal_winners=event.winners,
    )


def _seated(game: Game, seat: int, player: Player) -> tuple[Player, ...]:
    return (*game.players[:seat], player, *game.players[seat + 1 :])


def _without(cards: tuple[Card, ...], taken: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(filterfalse(set(taken).__contains__, cards))
