"""Carries out a room's duties when they fall due: the clock, and going on without the absent."""

import asyncio

from machiavelli.rooms.decide.duties import do_what_is_due, next_duty
from machiavelli.rooms.live.autopilot import Autopilot
from machiavelli.rooms.live.retrying import until_done
from machiavelli.rooms.live.room import Room
from machiavelli.runtime.clock import Alarm


class Scheduler:
    """It follows its room. The room knows nothing of it."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self._autopilot = Autopilot(room)
        self._task: asyncio.Task[None] | None = None
        self._alarm: Alarm | None = None
        self._alarm_at: float | None = None
        room.on_change = self.review

    @property
    def at_work(self) -> list[asyncio.Task[None]]:
        return [task for task in (self._task, self._autopilot.task) if task]

    def review(self) -> None:
        """Take up whatever is due, or set the alarm for what will be."""
        self._autopilot.review()
        if self._task:
            return
        around = self.room.circumstances()
        duty = next_duty(self.room.state, around)
        if duty and duty.at <= around.now:
            self._task = asyncio.create_task(self._attend())
        else:
            self._set_alarm(duty.at if duty else None)

    def stop(self) -> None:
        self._set_alarm(None)
        for task in self.at_work:
            task.cancel()

    def _set_alarm(self, when: float | None) -> None:
        if when != self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm_at = when
            self._alarm = (
                None if when is None else self.room.context.clock.call_at(when, self._ring)
            )

    def _ring(self) -> None:
        self._alarm = self._alarm_at = None
        self.review()

    async def _attend(self) -> None:
        await until_done(self.room, "A duty", self._do_what_is_due)
        self._task = None
        self.room.on_change()

    async def _do_what_is_due(self) -> None:
        if refusal := await self.room.transact(do_what_is_due, judges_draft=True):
            raise RuntimeError(f"refused: {refusal.code}")
