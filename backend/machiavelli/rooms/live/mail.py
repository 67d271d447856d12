"""The pushes that go into the outbox with an entry."""

from machiavelli.push.notice import Subscription, letter, recall
from machiavelli.rooms.decide.notices import notices
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.members import Device
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.outbox import Letter, Recall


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
