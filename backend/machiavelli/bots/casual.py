"""Easy and Medium: they make every move that they see, and think no further."""

from random import Random

from machiavelli.bots.moves import faces_in, plain_moves, small_rearrangements
from machiavelli.engine.cards import JOKER
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, play_towards


def easy(view: View, rng: Random) -> Play | None:
    return _lay_what_is_seen(view, rng, rearranging=False)


def medium(view: View, rng: Random) -> Play | None:
    return _lay_what_is_seen(view, rng, rearranging=True)


def _lay_what_is_seen(view: View, rng: Random, *, rearranging: bool) -> Play | None:
    table, hand = faces_in(view)
    while hand:
        moves = list(plain_moves(table, hand, view.rules))
        if rearranging and not moves:
            moves = list(small_rearrangements(table, hand, view.rules))
        if not moves:
            break
        rng.shuffle(moves)
        move = min(moves, key=lambda move: (move.laid.count(JOKER), -len(move.laid)))
        table = move.table_after(table)
        for face in move.laid:
            hand.remove(face)
    if len(hand) == len(view.hand):
        return None
    return play_towards(view.table, view.hand, table, view.rules)
