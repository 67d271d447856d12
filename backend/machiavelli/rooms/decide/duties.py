"""What must next be done for a room unasked, and when."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from machiavelli.engine import commands as moves
from machiavelli.rooms.decide import claims, match, turns
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

# In units of the bots' pace: long enough to read who won, and over days to tick Ready.
_BEATS_BETWEEN_DEALS = 6
_BEATS_TO_GET_READY = 30
_EARLIEST_REMINDER_SECONDS = 12 * 60 * 60


class Duty(NamedTuple):
    at: float
    decide: Callable[[], ev.Decision]


def next_duty(state: RoomState, around: Circumstances) -> Duty | None:
    """Of the duties already due, the first listed wins."""
    due = min(_duties(state, around), key=lambda duty: max(duty.at, around.now), default=None)
    return due if due and due.at < math.inf else None


def do_what_is_due(state: RoomState, around: Circumstances) -> ev.Decision:
    duty = next_duty(state, around)
    return duty.decide() if duty and duty.at <= around.now else []


def is_automatic_turn(state: RoomState) -> bool:
    """Whether the turn is a bot's, or may prove to be an automatic draw."""
    return state.turn is not None and not state.paused and state.awaited is None


def due_at(state: RoomState) -> float | None:
    """When a game over days next needs a server, even if nobody comes."""
    if not pace_of(state).unattended or not state.in_match or state.paused:
        return None
    if not state.people_in_play():
        return None
    if state.turn is None:
        return state.turn_began + _BEATS_BETWEEN_DEALS
    if is_automatic_turn(state):
        return state.turn_began
    return _reminder_at(state) or state.deadline


def _duties(state: RoomState, around: Circumstances) -> Iterator[Duty]:
    if around.presence.here.members:
        yield from _for_those_present(state, around)
    if state.claims and around.presence.here:
        lapse = claims.lapses_at(state, state.claims[0])
        yield Duty(lapse, lambda: claims.lapsed_claims(state, around.now))
    if state.paused or not state.in_match:
        return
    if state.turn is None:
        yield from _between_deals(state, around)
    elif deadline := state.deadline:
        yield from _clock(state, state.turn, deadline, around)


def _for_those_present(state: RoomState, around: Circumstances) -> Iterator[Duty]:
    presence, members, pace = around.presence, state.members, pace_of(state)
    for seat, member in enumerate(members):
        if member.minded_at is not None and pace.has_returned(member, presence):
            yield _at(0, ev.Minded(seat, on=False))
    if state.stand_in_id is not None or state.host_id not in presence.connected:
        yield from _host_role(state, around)
    if state.end_votes:
        silent = [members[seat] for seat in state.people_in_play() if seat not in state.end_votes]
        gone = max((pace.away_at(m, around.timing.resign, presence) for m in silent), default=0)
        yield Duty(gone, lambda: turns.ask_engine(state, moves.EndEarly(), around))
    if state.ready:
        yield Duty(
            match.all_ready_at(state, state.ready, around), lambda: match.go_on(state, around)
        )


def _host_role(state: RoomState, around: Circumstances) -> Iterator[Duty]:
    """It goes to the rightful host, else to the owner, else in time to a player who is here."""
    presence = around.presence
    here = {m.id: seat for seat, m in enumerate(state.members) if m.id in presence.here.members}
    if state.stand_in_id is not None:
        returned = next(
            (id_ for id_ in (state.rightful_host_id, state.owner_id) if id_ in here), None
        )
        if returned not in (None, state.stand_in_id):
            yield _at(0, ev.StoodIn(here[returned]))
    if here and pace_of(state).needs_host(state):
        [host] = (member for member in state.members if member.id == state.host_id)
        heir = here.get(state.owner_id, min(here.values(), key=lambda s: s not in state.lineup))
        yield _at(presence.away_for(host, around.timing.mind), ev.StoodIn(heir))


def _between_deals(state: RoomState, around: Circumstances) -> Iterator[Duty]:
    people, pace = state.people_in_play(), pace_of(state)
    if (pace.unattended or not people) and pace.plays_by_itself(state, around.presence):
        beats = (
            _BEATS_TO_GET_READY if people and around.presence.connected else _BEATS_BETWEEN_DEALS
        )
        at = state.turn_began + beats * around.timing.pace
        yield Duty(at, lambda: turns.ask_engine(state, moves.NextDeal(), around))


def _clock(state: RoomState, seat: int, deadline: float, around: Circumstances) -> Iterator[Duty]:
    clock = pace_of(state).clock(state, state.members[seat], deadline, around)
    if clock.fair_start is not None:
        yield _at(0, ev.ClockSet(clock.fair_start))
    if clock.runs:
        yield Duty(deadline, lambda: turns.time_out(state, seat, around))
        if reminder := _reminder_at(state):
            yield _at(reminder, ev.Reminded())


def _reminder_at(state: RoomState) -> float | None:
    """With a quarter of the turn left, or half a day, for a mover who takes pushes."""
    mover, deadline = state.awaited, state.deadline
    if not mover or not mover.takes_pushes or not deadline or state.reminded_move == state.move:
        return None
    return deadline - min(state.rules.turn_seconds / 4, _EARLIEST_REMINDER_SECONDS)


def _at(when: float, event: ev.Event) -> Duty:
    return Duty(when, lambda: [event])
