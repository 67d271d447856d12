"""What the events of seats and roles make of a room's state."""

from itertools import count

from machiavelli.engine.evolve import evolve
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply_play import clock_start
from machiavelli.rooms.model.members import Member, Token
from machiavelli.rooms.model.state import RoomState


def apply_seat_event(state: RoomState, event: ev.SeatEvent, at: float) -> RoomState:
    if isinstance(event, ev.Joined):
        return _joined(state, event)
    seat, member = event.seat, state.members[event.seat]
    match event:
        case ev.Left():
            tally = state.tally.without(member.name, member.id)
            return evolve(
                _vacated(state, member),
                members=state.members[:seat] + state.members[seat + 1 :],
                tally=tally if member.in_scorebook else state.tally,
            )
        case ev.PutOut():
            state = _vacated(state, member)
            return state.with_member(seat, put_out=True, tokens={}, recoveries=(), devices=())
        case ev.Renamed(_, name):
            return state.with_member(seat, name=name)
        case ev.HostPassed():
            return evolve(state, rightful_host_id=member.id, stand_in_id=None)
        case ev.StoodIn():
            rightful = member.id == state.rightful_host_id
            return evolve(state, stand_in_id=None if rightful else member.id)
        case ev.HandedOver():
            return evolve(state, owner_id=member.id, rightful_host_id=member.id, stand_in_id=None)
        case ev.Assisted(_, on):
            state = state.with_member(seat, assisted=on)
        case ev.Minded(_, on):
            state = evolve(state, handovers=state.handovers + (seat == state.turn))
            state = state.with_member(seat, minded_at=at if on else None, missed=0)
    # The seat had no clock until now, or has none from now on.
    return evolve(state, turn_began=clock_start(state, at)) if seat == state.turn else state


def _joined(state: RoomState, event: ev.Joined) -> RoomState:
    wearers = state.members if len(state.members) < state.capacity else state.seated
    worn = {member.colour for member in wearers}
    tally = state.tally.with_newcomer(event.name, state.next_member)
    member = Member(
        state.next_member,
        event.name,
        next(colour for colour in count() if colour not in worn),
        {event.token_hash: Token()} if event.token_hash else {},
        bot=event.bot,
        in_scorebook=tally is not state.tally,
    )
    return evolve(state, members=(*state.members, member), tally=tally, next_member=member.id + 1)


def _vacated(state: RoomState, leaver: Member) -> RoomState:
    """Its roles pass on, and nobody can claim it."""
    owner = state.host_id if state.owner_id == leaver.id else state.owner_id
    rightful = owner if state.rightful_host_id == leaver.id else state.rightful_host_id
    return evolve(
        state,
        claims=tuple(claim for claim in state.claims if claim.player != leaver.id),
        owner_id=owner,
        rightful_host_id=rightful,
        stand_in_id=None if state.stand_in_id in (leaver.id, rightful) else state.stand_in_id,
    )
