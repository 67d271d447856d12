"""The time, as something that a test can replace."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Times are seconds since 1970."""

    def now(self) -> float:
        return time.time()

    def awake(self) -> float:
        """A count of seconds that stands still while the computer sleeps."""
        return time.monotonic()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
