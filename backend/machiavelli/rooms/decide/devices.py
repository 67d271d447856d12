"""Deciding which browsers hear from a seat by a subscription of the seat's own."""

from machiavelli.protocol.commands import PushWanted
from machiavelli.rooms.decide.refusals import NO_SEAT
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import Device
from machiavelli.rooms.model.state import RoomState


def device_of(token_hash: str, site: str, wanted: PushWanted) -> Device:
    endpoint, keys = wanted.subscription.endpoint, wanted.subscription.keys
    return Device(token_hash, endpoint, keys.p256dh, keys.auth, wanted.language, site)


def subscribe(state: RoomState, device: Device) -> ev.Decision:
    seat = state.seat_with(device.token_hash)
    if seat is None:
        return NO_SEAT
    return [] if device in state.members[seat].devices else [ev.Subscribed(seat, device)]


def unsubscribe(state: RoomState, token_hash: str, endpoint: str, now: float) -> ev.Decision:
    """An unconfirmed token drops only a subscription of its own recovery."""
    if (seat := state.seat_with(token_hash)) is None:
        return []
    member = state.members[seat]
    doubts = {member.doubt(d.token_hash, now) for d in member.devices if d.endpoint == endpoint}
    own = member.doubt(token_hash, now)
    return [ev.Unsubscribed(seat, endpoint)] if doubts and (not own or doubts == {own}) else []


def forget_device(state: RoomState, endpoint: str) -> ev.Decision:
    """Its push service says that it is gone."""
    return [*_dropped(state, endpoint)]


def _dropped(state: RoomState, endpoint: str) -> list[ev.Unsubscribed]:
    return [
        ev.Unsubscribed(seat, endpoint)
        for seat, member in enumerate(state.members)
        if any(device.endpoint == endpoint for device in member.devices)
    ]
