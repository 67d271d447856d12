"""Deciding what players ask of a match: to go on, pause, stop, or do without somebody."""

from collections.abc import Collection

from machiavelli.engine import commands as moves
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Circumstances, Sender
from machiavelli.rooms.decide.lobby import rematch
from machiavelli.rooms.decide.refusals import NOT_IN_PLAY, PAUSED, STRANGER, seat_named
from machiavelli.rooms.decide.turns import ask_engine, playing_on
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

NUDGE_SECONDS = 60 * 60
STALL_SECONDS = 7 * 24 * 60 * 60

_NOT_IN_MATCH = Refusal("forbidden", "That seat is not in the match.")


def next_deal(
    state: RoomState, sender: Sender, _: cmd.NextDeal, around: Circumstances
) -> ev.Decision:
    return PAUSED if state.paused else _deal(state, [sender.seat], around)


def ready(
    state: RoomState, sender: Sender, command: cmd.Ready, around: Circumstances
) -> ev.Decision:
    seat = sender.seat
    if state.phase not in ("between_deals", "over"):
        return Refusal("wrong_phase", "No deal has just ended.")
    if state.in_match and seat not in state.remaining():
        return NOT_IN_PLAY
    if command.on == (seat in state.ready):
        return []
    if command.on and all_ready(state, around, (*state.ready, seat)):
        return go_on(state, around)
    return [ev.Readied(seat, command.on)]


def all_ready(state: RoomState, around: Circumstances, ready_seats: Collection[int]) -> bool:
    asked = _asked_to_go_on(state, around)
    return bool(asked) and not state.paused and all(seat in ready_seats for seat in asked)


def go_on(state: RoomState, around: Circumstances) -> ev.Decision:
    """The next deal, or the lobby of the next match, once all are ready."""
    return (
        _deal(state, _asked_to_go_on(state, around), around) if state.in_match else rematch(state)
    )


def pause(state: RoomState, sender: Sender, *_: object) -> ev.Decision:
    return [] if state.paused else [ev.Paused(sender.seat, on=True)]


def resume(state: RoomState, sender: Sender, *_: object) -> ev.Decision:
    if not state.paused:
        return []
    return _check_say(state, sender.seat) or [ev.Paused(sender.seat, on=False)]


def resign(
    state: RoomState, sender: Sender, command: cmd.Resign, around: Circumstances
) -> ev.Decision:
    own = command.seat is None and command.player is None
    seat = sender.seat if own else seat_named(state, command)
    if seat is None or seat not in state.remaining():
        return _NOT_IN_MATCH
    if seat != sender.seat and (
        refusal := _check_absence(state, sender, seat, around.timing.resign, around)
    ):
        return refusal
    return ask_engine(state, moves.Resign(state.lineup.index(seat)), around)


def mind(state: RoomState, sender: Sender, command: cmd.Mind, around: Circumstances) -> ev.Decision:
    seat = seat_named(state, command)
    if seat is None or seat not in state.remaining():
        return _NOT_IN_MATCH
    if state.members[seat].minded:
        return []
    refusal = _check_absence(state, sender, seat, around.timing.mind, around)
    return refusal or [ev.Minded(seat, on=True)]


def vote_end(
    state: RoomState, sender: Sender, command: cmd.VoteEnd, around: Circumstances
) -> ev.Decision:
    seat, people = sender.seat, state.people_in_play()
    if seat not in state.remaining():
        # Those who are out have a say only when nobody is left to go on.
        if _connected(state, around, people) or (people and state.rules.correspondence):
            return NOT_IN_PLAY
        if refusal := _check_say(state, seat):
            return refusal
    if not command.agree:
        return [ev.ProposalDropped(seat)] if state.end_votes else []
    if {*state.end_votes, seat}.issuperset(people):
        return ask_engine(state, moves.EndEarly(), around)
    return [] if seat in state.end_votes else [ev.EndVoted(seat)]


def nudge(state: RoomState, sender: Sender, _: cmd.Nudge, around: Circumstances) -> ev.Decision:
    allowed_at = nudge_at(state)
    if sender.seat == state.turn:
        return Refusal("forbidden", "It is your own turn.")
    if allowed_at is None:
        return PAUSED if state.paused else Refusal("wrong_phase", "No person is being waited for.")
    if allowed_at > around.now:
        return Refusal("rate_limited", "That player was nudged a while ago.", {"at": allowed_at})
    return [ev.Nudged(sender.seat)]


def nudge_at(state: RoomState) -> float | None:
    """From when the mover may be nudged."""
    if state.awaited is None:
        return None
    return state.nudged_at + NUDGE_SECONDS if state.nudged_move == state.move else state.turn_began


def stalled_at(state: RoomState) -> float | None:
    """Over days: from when a mover with no clock may be minded or resigned."""
    if not state.rules.correspondence or state.awaited is None or state.deadline:
        return None
    return state.turn_began + STALL_SECONDS


def _deal(state: RoomState, by: list[int], around: Circumstances) -> ev.Decision:
    dealt = ask_engine(state, moves.NextDeal(), around)
    return dealt if isinstance(dealt, Refusal) else [*dealt, *playing_on(state, by)]


def _asked_to_go_on(state: RoomState, around: Circumstances) -> list[int]:
    if state.in_match:
        return _connected(state, around, state.people_in_play())
    everyone = range(len(state.members))
    return _connected(state, around, state.lineup) or _connected(state, around, everyone)


def _connected(state: RoomState, around: Circumstances, seats: Collection[int]) -> list[int]:
    return [seat for seat in seats if state.members[seat].id in around.presence.connected]


def _check_say(state: RoomState, seat: int) -> Refusal | None:
    return None if state.has_say(seat) else STRANGER


def _check_absence(
    state: RoomState, sender: Sender, seat: int, seconds: float, around: Circumstances
) -> Refusal | None:
    if refusal := _check_say(state, sender.seat):
        return refusal
    if state.rules.correspondence:
        stalled = stalled_at(state) if seat == state.turn else None
        if stalled is None or stalled > around.now:
            return Refusal(
                "not_away", "Over days, that needs a turn with no clock that is a week old."
            )
    elif around.presence.away_for(state.members[seat], seconds) > around.now:
        return Refusal("not_away", f"That player has not been away for {seconds:g} seconds.")
    return None
