"""The pushes that a room puts into the outbox."""

import asyncio
from collections.abc import Iterator, Sequence

from machiavelli.push.message import Subscription, letter
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.decide.pushes import pushes
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.log.listing import holds_of, is_held
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.members import Device, Member
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.outbox import Attention, Letter, Recall, Recipients
from machiavelli.store.writes import Post

# Who is looking at a seat. Each holds back the letters of its own standing and of those below.
_NOBODY, _UNCONFIRMED, _CONFIRMED = range(3)


def subscription_of(device: Device) -> Subscription:
    return Subscription(device.endpoint, device.p256dh, device.auth, device.language, device.site)


class Mailer:
    """A call to move is written even for a player who is looking, and waits until they stop."""

    __slots__ = ("_attention", "_context", "_presence", "_room")

    def __init__(self, context: Context, room: str, presence: Presence) -> None:
        self._context = context
        self._room = room
        self._presence = presence
        # What the outbox was last told of the mover.
        self._attention = _NOBODY

    def for_entry(self, before: RoomState, entry: Entry, after: RoomState) -> list[Letter | Recall]:
        if not self._context.settings.push or not _can_reach(before.members):
            return []
        mail: list[Letter | Recall] = [*map(Recall, self._outdated(before, after))]
        for member, push in pushes(self._room, before, entry, after):
            attention = self._attention_of(member, entry.at)
            for standing, to in self._recipients(member, entry.at):
                if attention < standing or push.channel == "seat":
                    mail.append(letter(to, push))
                elif push.calls_to_move:
                    mail.append(letter(to, push, held=standing))
            if push.calls_to_move:
                self._attention = attention
        return mail

    def follow(self, state: RoomState) -> None:
        """Call whenever somebody may have begun or ceased to look."""
        mover, context = state.awaited, self._context
        if not (mover and context.settings.push and _can_reach([mover])):
            return
        now = context.clock.now()
        if (attention := self._attention_of(mover, now)) != self._attention:
            self._attention = attention
            told = Post(self._room, [Attention(self._room, attention, now)])
            context.store.write(told).add_done_callback(self._wake_courier)

    def _wake_courier(self, saved: asyncio.Future[None]) -> None:
        if not saved.exception():
            self._context.courier.wake()

    def _outdated(self, before: RoomState, after: RoomState) -> Iterator[Recipients]:
        """Those for whom a letter that still waits is no longer wanted, or no longer true."""
        kept = {device.endpoint for member in after.members for device in member.devices}
        dropped = [d for member in before.members for d in member.devices if d.endpoint not in kept]
        if dropped:
            yield Recipients(self._room, addresses=[subscription_of(d).address for d in dropped])
        if (mover := before.awaited) and (before.move != after.move or after.awaited is None):
            yield from (to for _, to in self._recipients(mover, after.updated))

    def _recipients(self, member: Member, now: float) -> Iterator[tuple[int, Recipients]]:
        for standing in (_CONFIRMED, _UNCONFIRMED):
            tokens = [each for each in member.tokens if _standing(member, each, now) == standing]
            addresses = [
                subscription_of(d).address for d in member.devices if d.token_hash in tokens
            ]
            holds = [hold for hold in holds_of(member) if hold in tokens]
            if addresses or holds:
                yield standing, Recipients(self._room, addresses, holds)

    def _attention_of(self, member: Member, now: float) -> int:
        if self._presence.is_looking(member):
            return _CONFIRMED
        doubts = member.doubts(now)
        return (
            _UNCONFIRMED if any(self._presence.is_looking(member, d) for d in doubts) else _NOBODY
        )


def _standing(member: Member, token_hash: str, now: float) -> int:
    return _CONFIRMED if member.doubt(token_hash, now) is None else _UNCONFIRMED


def _can_reach(members: Sequence[Member]) -> bool:
    return is_held(members) or any(member.devices for member in members)
