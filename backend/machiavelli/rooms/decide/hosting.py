"""Deciding the powers of a table's owner and host."""

from machiavelli.engine import commands as moves
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Circumstances, Sender
from machiavelli.rooms.decide.refusals import NO_SUCH_PERSON, NOT_STARTED, STRANGER, person_named
from machiavelli.rooms.decide.turns import ask_engine
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

_OWNER_STAYS = Refusal("forbidden", "The table's owner keeps their seat.", {"reason": "owner"})


def check_power_over(state: RoomState, host_seat: int, seat: int) -> Refusal | None:
    """Refuse to unseat this member where the host has the role only through another's absence."""
    member = state.members[seat]
    if state.stand_in_id in (None, state.owner_id):
        return None
    if member.id == state.owner_id:
        return _OWNER_STAYS
    if not member.is_person:
        return None
    if state.rules.correspondence:
        return Refusal(
            "forbidden", "Over days, a stand-in host unseats nobody.", {"reason": "stand_in"}
        )
    return None if state.members[host_seat].knows(member) else STRANGER


def put_out(
    state: RoomState, sender: Sender, command: cmd.PutOut, around: Circumstances
) -> ev.Decision:
    seat = person_named(state, command)
    if state.game is None:
        return NOT_STARTED
    if seat is None or seat == sender.seat:
        return NO_SUCH_PERSON
    if state.members[seat].id == state.owner_id:
        return _OWNER_STAYS
    if refusal := check_power_over(state, sender.seat, seat):
        return refusal
    if not state.in_match or seat not in state.remaining():
        return [ev.PutOut(seat)]
    excluded = ask_engine(state, moves.Resign(state.lineup.index(seat), put_out=True), around)
    return excluded if isinstance(excluded, Refusal) else [ev.PutOut(seat), *excluded]


def pass_host(
    state: RoomState, sender: Sender, command: cmd.PassHost, _: Circumstances
) -> ev.Decision:
    seat = person_named(state, command)
    if seat is None:
        return NO_SUCH_PERSON
    heir = state.members[seat].id
    # Nobody gives more than they have: a stand-in passes on only the standing in.
    if state.members[sender.seat].id not in (state.owner_id, state.rightful_host_id):
        return [] if heir == state.host_id else [ev.StoodIn(seat)]
    return [] if heir == state.host_id == state.rightful_host_id else [ev.HostPassed(seat)]


def hand_over(
    state: RoomState, sender: Sender, command: cmd.HandOver, _: Circumstances
) -> ev.Decision:
    seat = person_named(state, command)
    if seat is None:
        return NO_SUCH_PERSON
    return [] if seat == sender.seat else [ev.HandedOver(seat)]


def assist(state: RoomState, _: Sender, command: cmd.Assist, __: Circumstances) -> ev.Decision:
    seat = person_named(state, command)
    if seat is None:
        return NO_SUCH_PERSON
    return [] if state.members[seat].assisted == command.on else [ev.Assisted(seat, command.on)]


def lock(state: RoomState, sender: Sender, command: cmd.Lock, _: Circumstances) -> ev.Decision:
    return [] if state.locked == command.on else [ev.Locked(sender.seat, command.on)]


def set_title(state: RoomState, _: Sender, command: cmd.SetTitle, __: Circumstances) -> ev.Decision:
    return [] if state.title == command.title else [ev.Titled(command.title)]
