"""Deciding what any seated player may ask: to deal, pause, resign, stop, play again or talk."""

from random import Random

from machiavelli.engine import commands as moves
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.frames import Waits
from machiavelli.rooms import events as ev
from machiavelli.rooms import lobby
from machiavelli.rooms.presence import Presence
from machiavelli.rooms.state import RoomState
from machiavelli.rooms.turns import PAUSED, ask_engine

_OUT_OF_MATCH = Refusal("forbidden", "Only a player who is still in the match can do that.")


def decide_for_seat(
    state: RoomState,
    seat: int,
    command: cmd.SeatCommand,
    presence: Presence,
    waits: Waits,
    now: float,
    rng: Random,
) -> ev.Decision:
    match command:
        case cmd.Chat():
            return [ev.Said(seat, command.text)]
        case cmd.Rename():
            return [ev.Renamed(seat, lobby.free_name(state, command.name, seat))]
        case cmd.Leave():
            return lobby.leave(state, seat, presence)
        case cmd.Rematch():
            if state.in_match:
                return Refusal("wrong_phase", "The match is not over.")
            return [ev.Reopened()] if state.game else []
    if state.game is None or not state.in_match:
        return Refusal("wrong_phase", "No match is being played.")
    remaining = state.game.remaining

    def check_absence(other: int, seconds: float) -> Refusal | None:
        if other not in remaining:
            return Refusal("forbidden", "That seat is not in the match.")
        if presence.away_for(state.members[other], seconds) > now:
            return Refusal("not_away", f"That player has not been away for {seconds:g} seconds.")
        return None

    match command:
        case cmd.Pause() | cmd.Resume():
            on = isinstance(command, cmd.Pause)
            return [] if on == state.paused else [ev.Paused(seat, on)]
        case cmd.Resign():
            other = seat if command.seat is None else command.seat
            refusal = None if other == seat else check_absence(other, waits["resign"])
            return refusal or ask_engine(state, moves.Resign(other), rng)
        case cmd.Mind():
            return check_absence(command.seat, waits["mind"]) or (
                [] if state.members[command.seat].minded else [ev.Minded(command.seat, on=True)]
            )
        case cmd.VoteEnd() if not state.people_in_play():
            # Bots make no errors, so by themselves they might never finish.
            return _vote(state, seat, command.agree, rng)
        case _ if seat not in remaining:
            return _OUT_OF_MATCH
        case cmd.NextDeal():
            return PAUSED if state.paused else ask_engine(state, moves.NextDeal(), rng)
        case cmd.VoteEnd():
            return _vote(state, seat, command.agree, rng)


def _vote(state: RoomState, seat: int, agree: bool, rng: Random) -> ev.Decision:
    if not agree:
        return [ev.EndVoted(seat, agree)] if state.end_votes else []
    if {*state.end_votes, seat}.issuperset(state.people_in_play()):
        return ask_engine(state, moves.EndEarly(), rng)
    return [] if seat in state.end_votes else [ev.EndVoted(seat, agree)]
