"""What the events of seats, tokens and devices make of a room's state."""

from itertools import count

from machiavelli.engine.evolve import evolve
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply_play import clock_start
from machiavelli.rooms.model.members import Claim, Member
from machiavelli.rooms.model.state import RoomState

KEPT_RECEIPTS = 64
KEPT_FORMER_PLAYERS = 50
KEPT_TOKENS = 16
KEPT_DEVICES = 5
KEPT_CLAIM_TIMES = 10


def apply_seat_event(state: RoomState, event: ev.SeatEvent, at: float) -> RoomState:
    if isinstance(event, ev.Joined):
        return _joined(state, event)
    seat, member = event.seat, state.members[event.seat]
    match event:
        case ev.Left():
            return _left(_with_tokens(state, seat, ()), seat)
        case ev.PutOut():
            return _with_tokens(state, seat, ()).with_member(seat, put_out=True)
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


def apply_key_event(state: RoomState, event: ev.KeyEvent, at: float) -> RoomState:
    match event:
        case ev.Relinked(seat, token_hash) | ev.TokensRevoked(seat, token_hash):
            return _with_tokens(state, seat, (token_hash,))
        case ev.TokenAdded(seat, token_hash):
            return _with_tokens(state, seat, (*state.members[seat].token_hashes, token_hash))
        case ev.Claimed(seat, token_hash):
            claim = Claim(state.claim_count + 1, state.members[seat].id, token_hash, at)
            return evolve(
                state,
                claims=(*state.claims, claim),
                claim_count=claim.id,
                claim_times=(*state.claim_times, at)[-KEPT_CLAIM_TIMES:],
            )
        case ev.ClaimDropped(number):
            return evolve(state, claims=tuple(c for c in state.claims if c.id != number))
        case ev.Admitted(number, seat):
            [token_hash] = (claim.token_hash for claim in state.claims if claim.id == number)
            state = apply_key_event(state, ev.ClaimDropped(number), at)
            return apply_key_event(state, ev.TokenAdded(seat, token_hash), at)


def apply_device_event(state: RoomState, event: ev.DeviceEvent) -> RoomState:
    member = state.members[event.seat]
    match event:
        case ev.Receipt(seat, command, mark):
            marks = (*member.recent.get(command, ()), mark)[-KEPT_RECEIPTS:]
            return state.with_member(seat, recent=member.recent | {command: marks})
        case ev.Subscribed(seat, device):
            others = (other for other in member.devices if other.endpoint != device.endpoint)
            return state.with_member(seat, devices=(*others, device)[-KEPT_DEVICES:])
        case ev.Unsubscribed(seat, endpoint):
            others = (other for other in member.devices if other.endpoint != endpoint)
            return state.with_member(seat, devices=tuple(others))


def _joined(state: RoomState, event: ev.Joined) -> RoomState:
    former = dict(state.former_wins)
    worn = {member.colour for member in state.members}
    member = Member(
        state.next_member,
        event.name,
        next(colour for colour in count() if colour not in worn),
        (event.token_hash,) if event.token_hash else (),
        event.bot,
        wins=former.pop(event.name.casefold(), 0),
    )
    return evolve(
        state,
        members=(*state.members, member),
        former_wins=tuple(former.items()),
        next_member=member.id + 1,
    )


def _left(state: RoomState, seat: int) -> RoomState:
    leaver = state.members[seat]
    tally = ((leaver.name.casefold(), leaver.wins),) if leaver.wins else ()
    owner = state.host_id if state.owner_id == leaver.id else state.owner_id
    rightful = owner if state.rightful_host_id == leaver.id else state.rightful_host_id
    return evolve(
        state,
        members=state.members[:seat] + state.members[seat + 1 :],
        former_wins=(state.former_wins + tally)[-KEPT_FORMER_PLAYERS:],
        owner_id=owner,
        rightful_host_id=rightful,
        stand_in_id=None if state.stand_in_id in (leaver.id, rightful) else state.stand_in_id,
    )


def _with_tokens(state: RoomState, seat: int, token_hashes: tuple[str, ...]) -> RoomState:
    """Devices go with their tokens, and a seat with none cannot be claimed."""
    member, kept = state.members[seat], token_hashes[-KEPT_TOKENS:]
    if not kept:
        state = evolve(state, claims=tuple(c for c in state.claims if c.player != member.id))
    devices = tuple(device for device in member.devices if device.token_hash in kept)
    return state.with_member(seat, token_hashes=kept, devices=devices)
