"""The refusals that several decisions share."""

from machiavelli.engine.refusal import Refusal

NO_SEAT = Refusal("forbidden", "Only a player with a seat can do that.")
NO_SUCH_PLAYER = Refusal("not_found", "No person at this table is that player.")
NOT_STARTED = Refusal("wrong_phase", "The match has not started.")
PAUSED = Refusal("paused", "The game is paused.")
