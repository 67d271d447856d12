"""Takes letters from the outbox to the push services, apart from any move."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.push.keyring import Keyring
from machiavelli.push.message import Subscription
from machiavelli.push.subscriptions import refusal_of
from machiavelli.push.words import open_letter
from machiavelli.runtime.clock import Clock
from machiavelli.runtime.metrics import PUSHES
from machiavelli.settings import Settings
from machiavelli.store import outbox
from machiavelli.store.errors import UnavailableError
from machiavelli.store.outbox import Claimed
from machiavelli.store.posting import mark_gone
from machiavelli.store.store import Store

if TYPE_CHECKING:
    from machiavelli.push.sender import Sender

PATIENCE_SECONDS = 10.0
LEASE_SECONDS = 15.0
# A service with this many pushes under way is given no more, and the others' letters pass it.
AT_ONCE = 16
# Only letters that another server wrote, and did not live to send, are found by looking.
LOOK_SECONDS = 5.0
_FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 1800.0
# Moves share the loop and the database with each round, so rounds are small and spaced out.
_PER_ROUND = 8
_GATHER_SECONDS = 0.05
_COMPLAIN_SECONDS = 600.0
# Microsoft's service says 406 where the others say 429.
_NOT_NOW = (None, 406, 408, 429)

logger = logging.getLogger(__name__)


class Courier:
    """`on_gone(room, endpoint)` is awaited when a service says that a subscription has ended."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        clock: Clock,
        on_gone: Callable[[str, str], Awaitable[object]],
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self._database = store.database
        self._settings = settings
        self._clock = clock
        self._on_gone = on_gone
        self._patience = patience
        self._keyring = Keyring(store.database, clock)
        self._sender: Sender | None = None
        self._woken = asyncio.Event()
        self._under_way: dict[asyncio.Task[None], Claimed] = {}
        self._outcomes: dict[str, float | None] = {}
        self._complained: dict[str, float] = {}

    async def public_key(self) -> str | None:
        """None when the host has turned push off. May raise UnavailableError."""
        return (await self._keyring.key()).public if self._settings.push else None

    def check(self, subscription: Subscription) -> Refusal | None:
        return refusal_of(subscription, self._settings)

    def wake(self) -> None:
        """Letters have been committed."""
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled."""
        if not self._settings.push:
            return
        try:
            while True:
                self._woken.clear()
                await self._rest(await self._round_or_retry())
        finally:
            await self._stop()

    async def _round_or_retry(self) -> float | None:
        try:
            return await self._round()
        except UnavailableError:
            pass
        except Exception:
            logger.exception("Cannot work through the pushes that wait")
        return self._clock.now() + LOOK_SECONDS

    async def _round(self) -> float | None:
        """Record what has been sent and start on what is due. Returns when to come back."""
        load = Counter(letter.service for letter in self._under_way.values())
        busy = [service for service, count in load.items() if count >= AT_ONCE]
        if not self._outcomes:
            due = await self._database.run(lambda connection: outbox.next_due(connection, busy))
            if due is None or due > self._clock.now():
                return due
        sender, key = await self._loaded_sender(), await self._keyring.key()
        outcomes = dict(self._outcomes)

        async def exchange(connection: AsyncConnection) -> list[Claimed]:
            await outbox.settle(connection, outcomes)
            now = self._clock.now()
            return await outbox.claim(connection, now, now + LEASE_SECONDS, _PER_ROUND, busy)

        claimed = await self._database.run(exchange, commit=True)
        for letter_id in outcomes:
            self._outcomes.pop(letter_id)
        for letter in claimed:
            task = asyncio.create_task(self._carry(letter, sender, key))
            self._under_way[task] = letter
            task.add_done_callback(self._carried)
            # One at a time, so that moves are served between two encryptions.
            await asyncio.sleep(0)
        return self._clock.now()

    async def _rest(self, until: float | None) -> None:
        if self._database.shared:
            look = self._clock.now() + LOOK_SECONDS
            until = look if until is None else min(until, look)
        alarm = None if until is None else self._clock.call_at(until, self.wake)
        try:
            await self._woken.wait()
        finally:
            if alarm:
                alarm.cancel()
        await asyncio.sleep(_GATHER_SECONDS)

    async def _loaded_sender(self) -> "Sender":
        def load() -> "Sender":
            from machiavelli.push.sender import Sender

            return Sender(self._settings, self._clock, self._patience)

        self._sender = self._sender or await asyncio.to_thread(load)
        return self._sender

    async def _carry(self, letter: Claimed, sender: "Sender", key: outbox.Key) -> None:
        try:
            outcome, again = await self._deliver(letter, sender, key)
        except Exception as error:
            # Only the kind of error: its text may hold the endpoint.
            self._complain(letter, type(error).__name__)
            outcome, again = "retried", self._next_try(letter)
        PUSHES.labels(outcome).inc()
        self._outcomes[letter.id] = again

    def _carried(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        self.wake()

    async def _deliver(
        self, letter: Claimed, sender: "Sender", key: outbox.Key
    ) -> tuple[str, float | None]:
        """What became of it, and when to try again."""
        ttl = int(letter.expires_at - self._clock.now())
        if ttl < 1:
            return "expired", None
        push = open_letter(letter.body, self._clock.now())
        if self.check(push.to):
            self._complain(letter, "it is not among the allowed services")
            return "refused", None
        answer = await sender.send(key, letter.service, push, ttl)
        if answer.status and 200 <= answer.status < 300:
            return "sent", None
        if answer.status in (404, 410):
            await self._database.run(lambda c: mark_gone(c, push.to.address), commit=True)
            await self._on_gone(letter.room, push.to.endpoint)
            return "gone", None
        said = f"it answered {answer.status} {answer.reason}".strip()
        self._complain(letter, said if answer.status else "no answer")
        if answer.status in _NOT_NOW or (answer.status or 0) >= 500:
            return "retried", self._next_try(letter, answer.retry_after)
        return "refused", None

    def _next_try(self, letter: Claimed, asked: float | None = None) -> float:
        doubling = min(
            _FIRST_RETRY_SECONDS * 2 ** min(letter.tries - 1, 20), _LONGEST_RETRY_SECONDS
        )
        return float(min(self._clock.now() + max(doubling, asked or 0), letter.expires_at))

    def _complain(self, letter: Claimed, reason: str) -> None:
        now = self._clock.now()
        if now >= self._complained.get(letter.service, 0) + _COMPLAIN_SECONDS:
            self._complained[letter.service] = now
            logger.warning("A push to %s did not go through: %s", letter.service, reason)

    async def _stop(self) -> None:
        """Hand back the letters under way, so that the next server need not wait out a lease."""
        under_way = dict(self._under_way)
        for task in under_way:
            task.cancel()
        await asyncio.gather(*under_way, return_exceptions=True)
        outcomes = {letter.id: self._clock.now() for letter in under_way.values()} | self._outcomes
        if outcomes:
            with contextlib.suppress(UnavailableError):
                await self._database.run(
                    lambda connection: outbox.settle(connection, outcomes), commit=True, patience=1
                )
        if self._sender:
            await self._sender.close()
