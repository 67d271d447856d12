"""A turn as a bot builds it, move by move. It never becomes a play that the rules refuse."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from machiavelli.bots.moves import Move, plain_moves, small_rearrangements
from machiavelli.engine.cards import Meld, as_table, faces_of
from machiavelli.engine.melds import SHORTEST_MELD
from machiavelli.engine.rules import Rules
from machiavelli.engine.tables import check_laid
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, play_towards


class Plan:
    """The table, the hand and the cards laid so far, all in faces."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.rules = view.rules
        self.table: list[Meld] = list(map(faces_of, view.table))
        self.hand: list[str] = list(faces_of(view.hand))
        self.laid: list[str] = []

    def plain_moves(self) -> list[Move]:
        return self._allowed(plain_moves(self.table, self.hand, self.rules))

    def small_rearrangements(self) -> list[Move]:
        return self._allowed(small_rearrangements(self.table, self.hand, self.rules))

    def solved_move(self, faces: Sequence[str], most_broken: int) -> Move | None:
        """The solver's move with these faces of the hand, unless it breaks too many melds."""
        play = self._solved(faces, self.rules)
        return self._as_move(play) if play.broken <= most_broken else None

    def least_solved_move(self) -> Move | None:
        """The solver's move with as few cards as it can: one, two, three, or any number."""
        limits = (*range(1, SHORTEST_MELD + 1), self.rules.lay_limit)
        plays = (self._solved(self.hand, replace(self.rules, lay_limit=each)) for each in limits)
        return next(filter(None, map(self._as_move, plays)), None)

    def make(self, move: Move) -> None:
        self.table = move.table_after(self.table)
        self.laid += move.laid
        for face in move.laid:
            self.hand.remove(face)

    def play(self) -> Play | None:
        if not self.laid:
            return None
        return play_towards(self.view.table, self.view.hand, tuple(self.table), self.rules)

    def _solved(self, faces: Sequence[str], rules: Rules) -> Play:
        return best_play(self.table, faces, rules, self.view.opened or bool(self.laid))

    def _as_move(self, play: Play) -> Move | None:
        if not play.laid or not self._allows(play.laid):
            return None
        return Move(tuple(play.laid), tuple(range(len(self.table))), as_table(play.table))

    def _allowed(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if self._allows(move.laid)]

    def _allows(self, faces: Collection[str]) -> bool:
        return not check_laid([*self.laid, *faces], self.rules, opened=self.view.opened)
