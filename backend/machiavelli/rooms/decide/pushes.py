"""Who is told of an entry by a push, and what. Nothing here names a card."""

from collections.abc import Iterator
from dataclasses import replace

from machiavelli.engine.events import MatchEnded, MatchStarted
from machiavelli.push.message import Push
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState

# Of a run of chat lines closer together than this, only the first is pushed.
CHAT_QUIET_SECONDS = 15 * 60

_Told = Iterator[tuple[Member, Push]]


def pushes(room: str, before: RoomState, entry: ev.Entry, after: RoomState) -> _Told:
    blank = Push("turn", room, entry.at, after.title, over_days=pace_of(after).unattended)
    mover = after.awaited
    for told in (_of_people, _of_game):
        for member, push in told(blank, before, entry, after):
            if mover and member.id == mover.id:
                yield member, replace(push, my_turn=True, deadline=after.deadline)
            else:
                yield member, push


def _of_game(blank: Push, before: RoomState, entry: ev.Entry, after: RoomState) -> _Told:
    playing = [after.members[seat] for seat in after.lineup]
    mover = after.awaited
    for event in entry.events:
        match event:
            case MatchEnded(winners):
                names = tuple(playing[place].name for place in winners)
                for place, member in enumerate(playing):
                    yield member, replace(blank, kind="result", names=names, won=place in winners)
                return
            case MatchStarted():
                for member in playing:
                    names = tuple(other.name for other in playing if other is not member)
                    yield member, replace(blank, kind="start", names=names)
                return
            case ev.Minded(seat, on=True):
                yield after.members[seat], replace(blank, kind="minded")
            case ev.Nudged(seat) if mover:
                yield mover, replace(blank, kind="nudge", names=(after.members[seat].name,))
            case ev.ClockSet() if mover and blank.over_days:
                yield mover, replace(blank, names=_who_played(after))
            case ev.Reminded() if mover:
                yield mover, replace(blank, kind="reminder")
    if mover and (before.awaited is None or before.move != after.move):
        yield mover, replace(blank, names=_who_played(after))


def _of_people(blank: Push, before: RoomState, entry: ev.Entry, after: RoomState) -> _Told:
    """News of a seat goes to the devices that it had before, which a new link is about to drop."""
    for event in entry.events:
        match event:
            case ev.Admitted(seat=seat) if event.by is not None:
                names = _sender_unless(seat, entry, before)
                yield before.members[seat], replace(blank, kind="recovery", names=names)
            case ev.Relinked(seat):
                names = _sender_unless(seat, entry, before)
                yield before.members[seat], replace(blank, kind="new_link", names=names)
            case ev.Claimed(seat):
                yield from _of_claim(blank, after.members[seat], after)
            case ev.Said(seat, text) if blank.over_days:
                line = replace(blank, kind="chat", names=(after.members[seat].name,), text=text)
                for other, member in enumerate(after.members):
                    if other != seat and _awaits_no_chat(member, before, entry.at):
                        yield member, line
            case ev.EndVoted(seat) if blank.over_days and after.end_votes == (seat,):
                asked = replace(blank, kind="proposal", names=(after.members[seat].name,))
                for other in after.people_in_play():
                    if other != seat:
                        yield after.members[other], asked


def _of_claim(blank: Push, claimed: Member, state: RoomState) -> _Told:
    yield claimed, replace(blank, kind="claim")
    for member in state.members if blank.over_days else ():
        if member is not claimed and member.knows(claimed):
            yield member, replace(blank, kind="claim", names=(claimed.name,))


def _awaits_no_chat(member: Member, before: RoomState, now: float) -> bool:
    """Whether this line begins a run, or answers the member's own."""
    last = before.chat[-1] if before.chat else None
    return last is None or last.player == member.id or now - last.at >= CHAT_QUIET_SECONDS


def _sender_unless(seat: int, entry: ev.Entry, state: RoomState) -> tuple[str, ...]:
    senders = [event.seat for event in entry.events if isinstance(event, ev.Receipt)]
    return tuple(state.members[sender].name for sender in senders[-1:] if sender != seat)


def _who_played(state: RoomState) -> tuple[str, ...]:
    """The player whose play came just before this turn, if there is one."""
    last = state.history[-1] if state.history else None
    if last is None or last.kind != "played" or last.seat is None or last.seat == state.turn:
        return ()
    return (state.members[last.seat].name,)
