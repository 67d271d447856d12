"""What this server must next do for a room unasked, and when."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from machiavelli.rooms.presence import Presence
from machiavelli.rooms.state import RoomState
from machiavelli.settings import Settings

# Long enough to read who won, in units of the bots' pace.
_BEATS_BETWEEN_DEALS = 6


class Job(Enum):
    CREDIT_CLOCK = auto()
    HAND_BACK = auto()
    PASS_HOST = auto()
    END_MATCH = auto()
    DEAL = auto()
    BOT_TURN = auto()
    TIME_OUT = auto()


class Duty(NamedTuple):
    at: float
    job: Job
    move: int
    seat: int = 0


def next_duty(
    state: RoomState, presence: Presence, settings: Settings, *, owes_time: bool, now: float
) -> Duty | None:
    """Nothing is due in a room with nobody connected: it is paused."""
    if not presence.here:
        return None
    if owes_time:
        return Duty(0, Job.CREDIT_CLOCK, state.move)
    # Of the duties already due, the first listed wins: a waiting host is not starved by bots.
    due = min(_duties(state, presence, settings), key=lambda duty: max(duty.at, now), default=None)
    return due if due and due.at < math.inf else None


def _duties(state: RoomState, presence: Presence, settings: Settings) -> Iterator[Duty]:
    move, members, here = state.move, state.members, presence.here.members
    for seat, member in enumerate(members):
        if member.minded and member.id in here:
            yield Duty(0, Job.HAND_BACK, move, seat)
    if state.host_id not in here:
        host = next(member for member in members if member.id == state.host_id)
        heirs = [seat for seat, member in enumerate(members) if member.id in here]
        if heirs:
            yield Duty(
                presence.away_for(host, settings.mind_seconds), Job.PASS_HOST, move, heirs[0]
            )
    if state.end_votes:
        silent = [members[seat] for seat in state.people_in_play() if seat not in state.end_votes]
        gone = (presence.away_for(member, settings.resign_seconds) for member in silent)
        yield Duty(max(gone, default=0), Job.END_MATCH, move)
    if state.paused or state.game is None:
        return
    mover, seat = state.mover, state.game.turn
    if mover is None:
        if state.phase == "between_deals" and not state.people_in_play() and presence.leads:
            yield Duty(state.turn_began + _BEATS_BETWEEN_DEALS * settings.bot_pace, Job.DEAL, move)
    elif mover.played_by:
        if presence.leads:
            yield Duty(0, Job.BOT_TURN, move, seat)
    # The mover's own server keeps the clock: if it is down, so is the mover.
    elif state.deadline and (
        mover.id in here or (presence.leads and not presence.is_elsewhere(mover))
    ):
        yield Duty(state.deadline, Job.TIME_OUT, move, seat)
