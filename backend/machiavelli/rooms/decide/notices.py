"""Who is told of an entry by a push, and what. Nothing here names a card."""

from collections.abc import Iterator
from dataclasses import replace

from machiavelli.engine.events import MatchEnded, MatchStarted
from machiavelli.push.notice import Notice
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState


def notices(
    room: str, before: RoomState, entry: ev.Entry, after: RoomState
) -> Iterator[tuple[Member, Notice]]:
    playing = [after.members[seat] for seat in after.lineup]
    mover = after.awaited
    turn = turn_notice(room, after)
    for event in entry.events:
        match event:
            case MatchEnded(winners):
                names = tuple(playing[place].name for place in winners)
                for place, member in enumerate(playing):
                    yield member, Notice("result", room, after.title, names, won=place in winners)
                return
            case MatchStarted():
                for member in playing:
                    names = tuple(other.name for other in playing if other is not member)
                    yield member, replace(turn, kind="start", names=names, my_turn=member is mover)
                return
            case ev.Nudged(seat) if mover:
                yield mover, replace(turn, kind="nudge", names=(after.members[seat].name,))
            case ev.ClockSet() if mover and after.rules.correspondence:
                yield mover, turn
            case ev.Reminded() if mover:
                yield mover, replace(turn, kind="reminder", names=())
    if mover and (before.awaited is None or before.move != after.move):
        yield mover, turn


def turn_notice(room: str, state: RoomState) -> Notice:
    return Notice("turn", room, state.title, _who_played(state), state.deadline, my_turn=True)


def _who_played(state: RoomState) -> tuple[str, ...]:
    """The player whose play came just before this turn, if there is one."""
    last = state.history[-1] if state.history else None
    if last is None or last.kind != "played" or last.seat is None or last.seat == state.turn:
        return ()
    return (state.members[last.seat].name,)
