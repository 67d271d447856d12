"""Matches for the tests of records and reviews."""

from random import Random

from machiavelli import Rules, best_play
from machiavelli.engine import commands
from machiavelli.engine.cards import as_table, cards_of, face_of
from machiavelli.engine.game import decide, start
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.replay import replay
from tests.harness.server import faces

NAMES = ("Ada", "Niccolò", "Carla", "Dino")


class Match:
    def __init__(self, players=None, *, table="", hands=(), seed=0, **rules):
        self.rng = Random(seed)
        position = Position(as_table(faces(table)), as_table(map(str.split, hands)))
        self.names = NAMES[: players or len(hands)]
        self.events = start(Rules(**rules), len(self.names), self.rng, position if hands else None)
        self.game = replay(self.events)

    def do(self, command):
        events = decide(self.game, command, self.rng)
        assert not isinstance(events, Refusal), events
        self.events += events
        self.game = replay(events, self.game)
        return self

    def play(self, melds):
        pool = [*cards_of(self.game.table), *self.game.mover.hand]

        def take(face):
            return pool.pop([face_of(card) for card in pool].index(face))

        table = as_table([take(face) for face in meld] for meld in faces(melds))
        return self.do(commands.Play(self.game.turn, table))

    def draw(self):
        return self.do(commands.Draw(self.game.turn))

    def play_best(self):
        game = self.game
        play = best_play(game.table, game.mover.hand, game.rules, game.mover.opened)
        if play.laid:
            return self.do(commands.Play(game.turn, as_table(play.table)))
        return self.do(commands.Draw(game.turn, automatic=game.rules.auto_draw))

    def play_at_random(self):
        """To the end of the match, with errors, time-outs, resignations and early stops."""
        while (game := self.game).phase != "over":
            luck = self.rng.random()
            rare = 0.015 if game.phase == "playing" else 0.15
            if luck < rare:
                self.do(commands.Resign(self.rng.choice(game.remaining), luck < rare / 3))
            elif luck < 1.7 * rare:
                self.do(commands.EndEarly())
            elif game.phase == "between_deals":
                self.do(commands.NextDeal())
            elif luck < 0.07 and not game.rules.free_reset:
                self.do(commands.GiveUp(game.turn))
            elif luck < 0.12:
                self.do(commands.TimeOut(game.turn))
            else:
                self.play_best()
        return self
