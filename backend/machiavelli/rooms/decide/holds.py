"""Deciding a profile's hold on a seat, and the tokens of its devices.

A hold is a token whose secret nobody has. It is made from the token that was brought, and each
device's is made from it, so they have that one's age and standing and end as any other would.
"""

from collections.abc import Collection

from machiavelli.rooms.decide.access import actor_of, may
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.refusals import NO_SEAT
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState


def is_as_good(state: RoomState, hold: str | None, brought: str, now: float) -> bool:
    """Whether a profile's hold already gives all that this token of the same seat would."""
    seat = state.seat_with(brought)
    if seat is None or hold is None or state.seat_with(hold) != seat:
        return False
    member = state.members[seat]

    def rank(token_hash: str) -> tuple[bool, int]:
        return member.doubt(token_hash, now) is not None, member.tokens[token_hash].age

    return rank(hold) <= rank(brought)


def take_hold(state: RoomState, brought: str, replaced: str | None, hold: str) -> ev.Decision:
    seat = state.seat_with(brought)
    if seat is None:
        return NO_SEAT
    taken = ev.TokenAdded(seat, hold, brought, hold=True)
    return [*end_exactly(state, [replaced] if replaced else []), taken]


def make_token(state: RoomState, hold: str, token_hash: str) -> ev.Decision:
    seat = state.seat_with(hold)
    if seat is None:
        return NO_SEAT
    return [] if state.seat_with(token_hash) == seat else [ev.TokenAdded(seat, token_hash, hold)]


def end_exactly(state: RoomState, token_hashes: Collection[str]) -> list[ev.Event]:
    found = ([each for each in member.tokens if each in token_hashes] for member in state.members)
    return [ev.TokensEnded(seat, tuple(ended)) for seat, ended in enumerate(found) if ended]


def let_go(state: RoomState, holds: Collection[str], tokens: Collection[str]) -> list[ev.Event]:
    """A profile forgets a seat. Its devices' `tokens` stay, but hear no more of the table."""
    silenced = (
        ev.Unsubscribed(seat, device.endpoint)
        for seat, member in enumerate(state.members)
        for device in member.devices
        if device.token_hash in tokens
    )
    return [*silenced, *end_exactly(state, holds)]


def sign_out(
    state: RoomState,
    around: Circumstances,
    lost: Collection[str],
    own_holds: Collection[str],
    kept: Collection[str] | None = None,
) -> list[ev.Event]:
    """End the `lost` tokens, and at the profile's own seats all that was made from them.

    With `kept`, every other token of those seats ends too, where the hold has the power to revoke.
    A guest's seat loses no more than `lost`: its player may have taken it to a device of their own.
    """
    ended = set(lost)
    for hold in own_holds:
        if (actor := actor_of(state, hold, around.now)) is None:
            continue
        member = state.members[actor.seat]
        if kept is not None and not may(state, actor, "revoke", None, around):
            ended |= member.tokens.keys() - {hold, *kept}
        else:
            ended |= {each for each in member.tokens if _comes_from(member, each, lost, hold)}
    return end_exactly(state, ended)


def _comes_from(member: Member, token_hash: str | None, lost: Collection[str], hold: str) -> bool:
    while token_hash and token_hash != hold:
        if token_hash in lost:
            return True
        token_hash = member.tokens[token_hash].parent
    return False
