"""Games set up and played in faces."""

from dataclasses import replace
from random import Random

from machiavelli import Rules
from machiavelli.engine.cards import as_table, cards_of, face_of
from machiavelli.engine.commands import Play
from machiavelli.engine.game import decide, start
from machiavelli.engine.position import Position
from machiavelli.engine.replay import replay
from tests.harness.server import faces

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C"


def game_of(*hands, table="", stock=None, **options):
    position = Position(as_table(faces(table)), as_table(hand.split() for hand in hands))
    game = replay(start(Rules(**options), len(hands), Random(1), position))
    return replace(game, stock=game.stock[:stock])


def table_of(game, melds):
    pool = cards_of(game.table) + list(game.mover.hand)
    return tuple(
        tuple(pool.pop([face_of(card) for card in pool].index(face)) for face in meld)
        for meld in faces(melds)
    )


def after(game, *commands):
    for command in commands:
        game = replay(decide(game, command, Random(2)), game)
    return game


def play(game, melds):
    return after(game, Play(game.turn, table_of(game, melds)))


def refusal(game, command):
    return decide(game, command, Random(2)).code


def sizes(game):
    return [len(player.hand) for player in game.players]


def penalties(game):
    return [player.penalties for player in game.players]
