"""The best play of a position, and the steps that lead to it."""

from machiavelli.solver.kept import melds_broken
from machiavelli.solver.play import Play, best_play, can_play, finish_play, most_cards
from machiavelli.solver.steps import Step

__all__ = ["Play", "Step", "best_play", "can_play", "finish_play", "melds_broken", "most_cards"]
