"""A guest's command taken to the decision that it needs, and answered."""

import time

from machiavelli.engine.cards import as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.view import view_of
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.frames import Answer
from machiavelli.rooms import lobby, table, turns
from machiavelli.rooms.audience import Guest
from machiavelli.rooms.events import Decision, Receipt
from machiavelli.rooms.hints import hint_for
from machiavelli.rooms.room import Room
from machiavelli.rooms.state import RoomState
from machiavelli.rooms.tokens import command_mark

_NO_SEAT = Refusal("forbidden", "Only a player with a seat can do that.")


async def carry_out(room: Room, guest: Guest, command: cmd.Command) -> Answer | Refusal:
    if isinstance(command, cmd.Ping):
        return {}
    seat = guest.seat(room.state)
    if seat is None:
        return _NO_SEAT
    match command:
        case cmd.Draft():
            return await room.set_draft(seat, command.move, as_table(command.table)) or {}
        case cmd.Play() | cmd.Draw() | cmd.GiveUp():
            return await _end_turn(room, guest, command) or {}
        case cmd.Hint():
            return await _hint(room, seat, command)
    if refusal := await _apply_once(room, guest, command):
        return refusal
    if isinstance(command, cmd.NewLink):
        return {"token": lobby.link_token(guest.token, command)}
    return {}


async def _end_turn(
    room: Room, guest: Guest, command: cmd.Play | cmd.Draw | cmd.GiveUp
) -> Refusal | None:
    def decide(state: RoomState) -> Decision:
        seat = guest.seat(state)
        if seat is None:
            return _NO_SEAT
        move = turns.as_move(command, seat, room.draft)
        return turns.end_turn(state, command.move, move, room.context.rng)

    judges_draft = isinstance(command, cmd.Draw) and command.table is None
    return await room.transact(decide, judges_draft=judges_draft)


async def _hint(room: Room, seat: int, command: cmd.Hint) -> Answer | Refusal:
    """Solve first, so that a hint that fails is not announced; and outside the room's queue."""
    draft = None if command.table is None else as_table(command.table)

    def decide(state: RoomState) -> Decision:
        return turns.take_hint(state, seat, command.move, draft)

    state = await room.current_state()
    if isinstance(refusal := decide(state), Refusal):
        return refusal
    assert state.game is not None
    hint = await room.context.workers.run(hint_for, view_of(state.game, seat), draft)
    return await room.transact(decide) or hint


async def _apply_once(
    room: Room, guest: Guest, command: cmd.HostCommand | cmd.SeatCommand
) -> Refusal | None:
    """These commands carry no move number, so a resend is known by its id."""
    context, mark = room.context, command_mark(command.type, command.id)

    def decide(state: RoomState) -> Decision:
        seat = guest.seat(state)
        if seat is None:
            return _NO_SEAT
        if mark in state.members[seat].recent.get(command.type, ()):
            return []
        around = (room.presence, context.waits, time.time(), context.rng)
        if isinstance(command, cmd.HostCommand):
            decision = lobby.decide_for_host(state, seat, guest.token, command, *around)
        else:
            decision = table.decide_for_seat(state, seat, command, *around)
        if isinstance(decision, Refusal):
            return decision
        # Even a command that changes nothing is noted: resent later, it might.
        return [Receipt(seat, command.type, mark), *decision]

    return await room.transact(decide)
