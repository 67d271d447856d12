"""Which decision each command of a seat goes to, and who may send it when."""

from collections.abc import Callable
from typing import Any, TypeAlias

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide import hosting, keys, lobby, match, seating
from machiavelli.rooms.decide.circumstances import Circumstances, Sender
from machiavelli.rooms.decide.refusals import NOT_IN_PLAY
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

_Decider: TypeAlias = Callable[[RoomState, Sender, Any, Circumstances], ev.Decision]
_Guard: TypeAlias = Callable[[RoomState, int], Refusal | None]


def _owner(state: RoomState, seat: int) -> Refusal | None:
    owns = state.members[seat].id == state.owner_id
    return None if owns else Refusal("forbidden", "Only the table's owner can do that.")


def _host(state: RoomState, seat: int) -> Refusal | None:
    hosts = state.members[seat].id == state.host_id
    return None if hosts else Refusal("forbidden", "Only the host can do that.")


def _host_or_owner(state: RoomState, seat: int) -> Refusal | None:
    return _owner(state, seat) and _host(state, seat)


def _in_lobby(state: RoomState, _seat: int) -> Refusal | None:
    return Refusal("wrong_phase", "That can be done only in the lobby.") if state.game else None


def _in_match(state: RoomState, _seat: int) -> Refusal | None:
    return None if state.in_match else Refusal("wrong_phase", "No match is being played.")


def _in_play(state: RoomState, seat: int) -> Refusal | None:
    return _in_match(state, seat) or (None if seat in state.remaining() else NOT_IN_PLAY)


def _chat(_: RoomState, sender: Sender, command: cmd.Chat, __: Circumstances) -> ev.Decision:
    return [ev.Said(sender.seat, command.text)]


_DECIDERS: dict[type, tuple[_Decider, tuple[_Guard, ...]]] = {
    cmd.Start: (lobby.start, (_host, _in_lobby)),
    cmd.StartWhen: (lobby.start_when, (_host, _in_lobby)),
    cmd.SetRules: (lobby.set_rules, (_host, _in_lobby)),
    cmd.Rematch: (lobby.rematch, ()),
    cmd.AddBot: (seating.add_bot, (_host, _in_lobby)),
    cmd.Remove: (seating.remove, (_host, _in_lobby)),
    cmd.Leave: (seating.leave, (_in_lobby,)),
    cmd.Rename: (seating.rename, ()),
    cmd.PutOut: (hosting.put_out, (_host,)),
    cmd.Assist: (hosting.assist, (_host,)),
    cmd.Lock: (hosting.lock, (_host,)),
    cmd.PassHost: (hosting.pass_host, (_host_or_owner,)),
    cmd.HandOver: (hosting.hand_over, (_owner,)),
    cmd.SetTitle: (hosting.set_title, (_owner,)),
    cmd.NewLink: (keys.new_link, (_host,)),
    cmd.Admit: (keys.admit, ()),
    cmd.Revoke: (keys.revoke, ()),
    cmd.Unsubscribe: (keys.unsubscribe, ()),
    cmd.NextDeal: (match.next_deal, (_in_play,)),
    cmd.Pause: (match.pause, (_in_play,)),
    cmd.Nudge: (match.nudge, (_in_play,)),
    cmd.Resume: (match.resume, (_in_match,)),
    cmd.Resign: (match.resign, (_in_match,)),
    cmd.Mind: (match.mind, (_in_match,)),
    cmd.VoteEnd: (match.vote_end, (_in_match,)),
    cmd.Ready: (match.ready, ()),
    cmd.Chat: (_chat, ()),
}


def check_match(state: RoomState, command: cmd.OfMatch) -> Refusal | None:
    deal = state.game.deal if state.game else 0
    if command.match not in (None, state.match) or command.deal not in (None, deal):
        return Refusal("stale", "The game has moved on.", {"match": state.match, "deal": deal})
    return None


def decide(
    state: RoomState, sender: Sender, command: cmd.SeatCommand, around: Circumstances
) -> ev.Decision:
    if stale := check_match(state, command):
        return stale
    decider, guards = _DECIDERS[type(command)]
    for guard in guards:
        if refusal := guard(state, sender.seat):
            return refusal
    return decider(state, sender, command, around)
