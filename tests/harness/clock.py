"""A clock that moves only when a test says so."""

import asyncio
from dataclasses import dataclass

from machiavelli.runtime.clock import Clock


@dataclass(eq=False)
class _Alarm:
    when: float
    callback: object
    pending: set

    def cancel(self):
        self.pending.discard(self)


class ManualClock(Clock):
    def __init__(self, now=1_800_000_000.0):
        self._now = now
        self._alarms = set()
        self.slept = 0.0

    def now(self):
        return self._now

    def awake(self):
        return self._now - self.slept

    def call_at(self, when, callback):
        alarm = _Alarm(when, callback, self._alarms)
        self._alarms.add(alarm)
        if when <= self._now:
            asyncio.get_running_loop().call_soon(self._ring, alarm)
        return alarm

    async def sleep(self, seconds):
        rung = asyncio.Event()
        alarm = self.call_at(self._now + seconds, rung.set)
        try:
            await rung.wait()
        finally:
            alarm.cancel()

    @property
    def next_alarm(self):
        return min((alarm.when for alarm in self._alarms), default=None)

    def advance(self, seconds):
        """Jump ahead, and ring the alarms that were passed, earliest first."""
        self._now += seconds
        for alarm in sorted(self._alarms, key=lambda alarm: alarm.when):
            if alarm.when <= self._now:
                self._ring(alarm)

    def _ring(self, alarm):
        if alarm in self._alarms:
            self._alarms.remove(alarm)
            alarm.callback()
