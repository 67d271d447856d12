"""A turn as a bot builds it, move by move. It never becomes a play that the rules refuse."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from machiavelli.bots.moves import Move, plain_moves, small_rearrangements
from machiavelli.engine.cards import JOKER, Card, Meld, as_table, face_of, faces_of
from machiavelli.engine.house import check_house_rules, in_force
from machiavelli.engine.melds import SHORTEST_MELD
from machiavelli.engine.rules import LARGEST_LAY_LIMIT, Rules
from machiavelli.engine.view import View
from machiavelli.solver.play import Play, best_play, play_towards


def must_open(view: View) -> bool:
    """Whether the table is closed to this seat until a turn has been spent on an opening."""
    return bool(view.rules.opening_points) and not view.opened


def without_jokers(view: View) -> tuple[Card, ...]:
    """The cards to play from, for one who keeps jokers for going out while there is a stock."""
    return tuple(card for card in view.hand if face_of(card) != JOKER or not view.stock)


class Plan:
    """The table, the hand and the cards laid so far, all in faces."""

    def __init__(self, view: View, cards: Iterable[Card] | None = None) -> None:
        """Only these `cards` of the hand are played, if any are named."""
        self.view = view
        self.rules = view.rules
        self._found = tuple(map(faces_of, view.table))
        self.table: list[Meld] = list(self._found)
        self.hand: list[str] = list(faces_of(view.hand if cards is None else cards))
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

    def least_opening(self) -> Move | None:
        """A first play of few cards, with as few jokers as it can."""
        naturals = [face for face in self.hand if face != JOKER]
        for jokers in range(len(self.hand) - len(naturals) + 1):
            faces = [*naturals, *[JOKER] * jokers]
            if largest := self._as_move(self._solved(faces, self.rules)):
                limits = range(SHORTEST_MELD, min(len(largest.laid), LARGEST_LAY_LIMIT + 1))
                plays = (self._solved(faces, replace(self.rules, lay_limit=n)) for n in limits)
                return next(filter(None, map(self._as_move, plays)), largest)
        return None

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
        move = Move(tuple(play.laid), tuple(range(len(self.table))), as_table(play.table))
        return move if play.laid and self._allows(move) else None

    def _allowed(self, moves: Iterable[Move]) -> list[Move]:
        return list(
            filter(self._allows, moves) if in_force(self.rules, self.view.opened) else moves
        )

    def _allows(self, move: Move) -> bool:
        after, laid = tuple(move.table_after(self.table)), [*self.laid, *move.laid]
        return not check_house_rules(self._found, after, laid, self.rules, self.view.opened)
