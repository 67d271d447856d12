"""Deciding what is asked of the table itself: its roles, title, lock, scorebook and chat."""

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

MOST_SEASONS = 500


def decide(state: RoomState, seat: int, command: cmd.TableCommand, target: int) -> ev.Decision:
    match command:
        case cmd.Chat(text=text):
            return [ev.Said(seat, text)]
        case cmd.Assist(on=on):
            return [] if state.members[target].assisted == on else [ev.Assisted(target, on)]
        case cmd.Lock(on=on):
            return [] if state.locked == on else [ev.Locked(seat, on)]
        case cmd.SetTitle(title=title):
            return [] if state.title == title else [ev.Titled(title)]
        case cmd.HandOver():
            return [] if target == seat else [ev.HandedOver(target)]
        case cmd.PassHost():
            return _pass_host(state, seat, target)
        case cmd.Strike(number=number, on=on):
            if not 1 <= number <= len(state.tally.winners):
                return Refusal("not_found", "No finished match has that number.")
            return [] if (number in state.tally.struck) == on else [ev.Struck(number, on)]
        case cmd.CloseSeason(title=title):
            if (number := len(state.tally.seasons) + 1) > MOST_SEASONS:
                return Refusal("full", f"A table has {MOST_SEASONS} seasons at most.")
            return [ev.SeasonClosed(number, title)]


def _pass_host(state: RoomState, seat: int, target: int) -> list[ev.Event]:
    heir = state.members[target].id
    # Nobody gives more than they have: a stand-in passes on only the standing in.
    if state.members[seat].id not in (state.owner_id, state.rightful_host_id):
        return [] if heir == state.host_id else [ev.StoodIn(target)]
    return [] if heir == state.host_id == state.rightful_host_id else [ev.HostPassed(target)]
