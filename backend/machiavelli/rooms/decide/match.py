"""Deciding what players ask of a match: to go on, pause, stop, or do without somebody."""

import math

from machiavelli.engine import commands as moves
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.lobby import rematch
from machiavelli.rooms.decide.refusals import PAUSED
from machiavelli.rooms.decide.turns import ask_engine, playing_on
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

NUDGE_SECONDS = 60 * 60
# A reload, or a server's restart, is no Ready.
SHORT_ABSENCE_SECONDS = 10


def decide(
    state: RoomState, seat: int, command: cmd.MatchCommand, target: int, around: Circumstances
) -> ev.Decision:
    match command:
        case cmd.NextDeal():
            return _deal(state, [seat], around)
        case cmd.Ready(on=on):
            if on == (seat in state.ready):
                return []
            last = on and all_ready_at(state, (*state.ready, seat), around) <= around.now
            return go_on(state, around) if last else [ev.Readied(seat, on)]
        case cmd.Pause():
            return [] if state.paused else [ev.Paused(seat, on=True)]
        case cmd.Resume():
            return [ev.Paused(seat, on=False)] if state.paused else []
        case cmd.Resign():
            return ask_engine(state, moves.Resign(state.lineup.index(target)), around)
        case cmd.Mind():
            return [] if state.members[target].minded else [ev.Minded(target, on=True)]
        case cmd.VoteEnd(agree=agree):
            return _vote_end(state, seat, agree, around)
        case cmd.Nudge():
            return _nudge(state, seat, around.now)


def asked_to_go_on(state: RoomState, around: Circumstances) -> dict[int, float]:
    """The seats whose Ready counts, and until when: for ever, for those who are connected."""
    presence, wait = around.presence, min(SHORT_ABSENCE_SECONDS, around.timing.mind)
    until = {
        seat: presence.away_for(member, wait)
        for seat, member in enumerate(state.members)
        if member.is_person
    }
    about = {seat: at for seat, at in until.items() if at > around.now}
    playing = state.people_in_play() if state.in_match else state.lineup
    players = {seat: at for seat, at in about.items() if seat in playing}
    return players if players or state.in_match else about


def all_ready_at(state: RoomState, ready: tuple[int, ...], around: Circumstances) -> float:
    """When all who count will be ready, if nobody comes or goes."""
    asked = asked_to_go_on(state, around)
    if state.paused or not asked:
        return math.inf
    return max((until for seat, until in asked.items() if seat not in ready), default=0)


def go_on(state: RoomState, around: Circumstances) -> ev.Decision:
    """The next deal, or the lobby of the next match, once all are ready."""
    if not state.in_match:
        return rematch(state)
    return _deal(state, [*asked_to_go_on(state, around)], around)


def nudge_at(state: RoomState) -> float | None:
    """From when the mover may be nudged."""
    if state.awaited is None:
        return None
    return state.nudged_at + NUDGE_SECONDS if state.nudged_move == state.move else state.turn_began


def _vote_end(state: RoomState, seat: int, agree: bool, around: Circumstances) -> ev.Decision:
    if not agree:
        return [ev.ProposalDropped(seat)] if state.end_votes else []
    if {*state.end_votes, seat}.issuperset(state.people_in_play()):
        return ask_engine(state, moves.EndEarly(), around)
    return [] if seat in state.end_votes else [ev.EndVoted(seat)]


def _nudge(state: RoomState, seat: int, now: float) -> ev.Decision:
    allowed_at = nudge_at(state)
    if seat == state.turn:
        return Refusal("forbidden", "It is your own turn.")
    if allowed_at is None:
        return PAUSED if state.paused else Refusal("wrong_phase", "No person is being waited for.")
    if allowed_at > now:
        return Refusal("rate_limited", "That player was nudged a while ago.", {"at": allowed_at})
    return [ev.Nudged(seat)]


def _deal(state: RoomState, by: list[int], around: Circumstances) -> ev.Decision:
    dealt = ask_engine(state, moves.NextDeal(), around)
    return dealt if isinstance(dealt, Refusal) else [*dealt, *playing_on(state, by)]
