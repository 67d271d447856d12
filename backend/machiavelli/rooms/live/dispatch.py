"""A guest's command taken to the decision that it needs, and answered."""

from machiavelli.engine.cards import as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.view import view_of
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.frames import Answer
from machiavelli.rooms.decide import commands, devices, tokens, turns
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.refusals import NO_SEAT
from machiavelli.rooms.live.audience import Guest
from machiavelli.rooms.live.hints import hint_for
from machiavelli.rooms.live.mail import subscription_of
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.model.apply_keys import KEPT_RECEIPTS
from machiavelli.rooms.model.events import Decision, Receipt
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import command_mark, hash_token
from machiavelli.runtime.background import to_its_end

_SENT_UNASKED = cmd.Ping | cmd.Looking | cmd.Subscribe | cmd.Unsubscribe
_IDLE_ENTRIES_PER_SEAT = 3


async def carry_out(room: Room, guest: Guest, command: cmd.Command) -> Answer | Refusal:
    if not isinstance(command, _SENT_UNASKED):
        room.note_sign_of_life(guest)
    match command:
        case cmd.Play() | cmd.Draw() | cmd.GiveUp():
            return await _end_turn(room, guest, command) or {}
        case cmd.Ping():
            return {}
        case cmd.Looking():
            room.set_looking(guest, command.on)
            return {}
    seat = guest.seat(room.state)
    if seat is None:
        return NO_SEAT
    match command:
        case cmd.Draft():
            table = as_table(command.table)
            return (
                await room.set_draft(seat, command.move, table, made_at=command.at, by=guest) or {}
            )
        case cmd.Hint():
            return await _hint(room, seat, command)
        case cmd.Subscribe():
            stale = commands.check_match(room.state, command)
            return stale or await subscribe(room, guest.token, guest.site, command) or {}
    if refusal := await _apply_once(room, guest, command):
        return refusal
    if isinstance(command, cmd.NewLink):
        return {"token": tokens.link_token(guest.token, command)}
    return {}


async def subscribe(room: Room, token: str, site: str, wanted: cmd.PushWanted) -> Refusal | None:
    """It needs no socket, and no receipt: pages repeat it at every opening."""
    device = devices.device_of(hash_token(token), site, wanted)
    refusal = room.context.courier.check(subscription_of(device))
    return refusal or await room.transact(lambda state, _: devices.subscribe(state, device))


async def _end_turn(
    room: Room, guest: Guest, command: cmd.Play | cmd.Draw | cmd.GiveUp
) -> Refusal | None:
    def decide(state: RoomState, around: Circumstances) -> Decision:
        seat = guest.seat(state)
        return NO_SEAT if seat is None else turns.end_turn(state, seat, command, around)

    judges_draft = isinstance(command, cmd.Draw) and command.table is None
    return await room.transact(decide, judges_draft=judges_draft)


async def _hint(room: Room, seat: int, command: cmd.Hint) -> Answer | Refusal:
    """Solve first, so that a hint that fails is not announced; and outside the room's queue."""
    draft = None if command.table is None else as_table(command.table)

    def decide(state: RoomState, _: object = None) -> Decision:
        return turns.take_hint(state, seat, command.move, draft)

    # A hint is cancelled when its asker goes, which must not cut a read or a write short.
    state = await to_its_end(room.current_state())
    if isinstance(refusal := decide(state), Refusal):
        return refusal
    assert state.game is not None
    view, question = view_of(state.game, state.game.turn), (room.id, command.move, draft)
    hint = await room.context.workers.run(hint_for, view, draft, key=question)
    return await to_its_end(room.transact(decide)) or hint


async def _apply_once(room: Room, guest: Guest, command: cmd.SeatCommand) -> Refusal | None:
    """These commands carry no move number, so a resend is known by its id.

    One that changes nothing might, if it were resent after a change, so it has a receipt too.
    """
    mark = command_mark(command.type, command.id)

    def decide(state: RoomState, around: Circumstances) -> Decision:
        if (seat := guest.seat(state)) is None:
            return NO_SEAT
        receipt = Receipt(seat, command.type, mark)
        if mark in state.members[seat].recent.get(command.type, ()) or receipt in room.unsaved:
            return []
        decision = commands.decide(state, guest.token, command, around)
        if isinstance(decision, Refusal):
            return decision
        if decision or state.idle_seats.count(seat) < _IDLE_ENTRIES_PER_SEAT:
            return [receipt, *decision]
        room.unsaved = (*room.unsaved, receipt)[-KEPT_RECEIPTS:]
        return []

    return await room.transact(decide)
