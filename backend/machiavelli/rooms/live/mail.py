"""The pushes that a room puts into the outbox."""

import asyncio

from machiavelli.push.notice import Subscription, letter, recall
from machiavelli.rooms.decide.notices import notices, turn_notice
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.members import Device
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.outbox import Letter, Recall
from machiavelli.store.writes import Post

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


def post_unseen_turn(context: Context, room: str, presence: Presence, state: RoomState) -> None:
    """For a mover who seemed to be looking as the turn came, by a socket or server now dead."""
    mover, now = state.awaited, context.clock.now()
    if not (context.settings.push and mover and mover.devices) or presence.is_looking(mover):
        return

    def wake_courier(saved: asyncio.Future[None]) -> None:
        if not saved.exception():
            context.courier.wake()

    if now - state.turn_began <= _UNNOTICED_SECONDS:
        notice = turn_notice(room, state)
        letters = [letter(subscription_of(device), notice, now) for device in mover.devices]
        context.store.write(Post(room, letters)).add_done_callback(wake_courier)
