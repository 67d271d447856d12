"""The refusals that several decisions share, and the lookups that end in one."""

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.model.state import RoomState

NO_SEAT = Refusal("forbidden", "Only a player with a seat can do that.")
NOT_STARTED = Refusal("wrong_phase", "The match has not started.")
NOT_IN_PLAY = Refusal("forbidden", "Only a player who is still in the match can do that.")
NO_SUCH_PERSON = Refusal("forbidden", "No other person has that seat.")
PAUSED = Refusal("paused", "The game is paused.")
STRANGER = Refusal(
    "forbidden",
    "That needs somebody who sat down before that player, or has played with them.",
    {"reason": "stranger"},
)


def seat_named(state: RoomState, command: cmd.MayNameSeat) -> int | None:
    if command.player is not None:
        return state.seat_of(command.player)
    return command.seat if command.seat in range(len(state.members)) else None


def person_named(state: RoomState, command: cmd.MayNameSeat) -> int | None:
    seat = seat_named(state, command)
    return seat if seat is not None and state.members[seat].is_person else None
