"""The pushes that a room puts into the outbox."""

from machiavelli.push.notice import Subscription, letter, recall
from machiavelli.rooms.decide.notices import notices, turn_notice
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.members import Device
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.outbox import Letter, Recall

# A socket that dies in silence is noticed sooner than this.
_UNNOTICED_SECONDS = 60


def subscription_of(device: Device) -> Subscription:
    return Subscription(device.endpoint, device.p256dh, device.auth, device.language, device.site)


def mail_for(
    room: str, presence: Presence, before: RoomState, entry: Entry, after: RoomState
) -> list[Letter | Recall]:
    if not any(member.devices for member in before.members):
        return []
    # What still waits for a slow service is no longer wanted, or no longer true.
    kept = {device.endpoint for member in after.members for device in member.devices}
    outdated = [d for member in before.members for d in member.devices if d.endpoint not in kept]
    if before.awaited and (before.move != after.move or after.awaited is None):
        outdated += before.awaited.devices
    return [
        *(recall(subscription_of(device), room) for device in outdated),
        *(
            letter(subscription_of(device), notice, entry.at)
            for member, notice in notices(room, before, entry, after)
            if not presence.is_looking(member)
            for device in member.devices
        ),
    ]


def unseen_turn(
    room: str, presence: Presence, state: RoomState, seat: int | None, now: float
) -> list[Letter]:
    """For a seat whose socket seemed to be looking when its turn came, and may have been dead."""
    mover = state.awaited
    if not mover or seat != state.turn or presence.is_looking(mover):
        return []
    if now - state.turn_began > _UNNOTICED_SECONDS:
        return []
    notice = turn_notice(room, state)
    return [letter(subscription_of(device), notice, now) for device in mover.devices]
