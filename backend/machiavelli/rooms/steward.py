"""Carries out a room's duties: the clock, the bots, and going on without the absent."""

import asyncio
import logging
import time
from typing import TYPE_CHECKING

from machiavelli import bots
from machiavelli.engine import commands as moves
from machiavelli.engine.cards import as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.view import view_of
from machiavelli.rooms import events as ev
from machiavelli.rooms.duties import Duty, Job, next_duty
from machiavelli.rooms.state import RoomState
from machiavelli.rooms.turns import ask_engine, end_turn
from machiavelli.store.errors import UnavailableError
from machiavelli.workers import WorkersBusyError

if TYPE_CHECKING:
    from machiavelli.rooms.room import Room

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
# A long rearrangement is shown faster, so that no turn takes more beats than this.
_MOST_BEATS_PER_TURN = 8


class Steward:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._context = room.context
        self._duty: Duty | None = None
        self._task: asyncio.Task[None] | None = None
        self._owed_seconds = 0.0

    def credit(self, seconds: float) -> None:
        """Give the mover back time in which they could not move, up to a whole turn."""
        self._owed_seconds += max(0, seconds)

    def review(self) -> None:
        """Call after any change: drops a duty that no longer holds, and takes up the next."""
        duty = self._next_duty()
        if duty != self._duty:
            self.stop()
            self._duty = duty
            self._task = asyncio.create_task(self._attend(duty)) if duty else None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._duty = self._task = None

    def _next_duty(self) -> Duty | None:
        room = self._room
        if room.state.deadline is None:
            self._owed_seconds = 0
        return next_duty(
            room.state,
            room.presence,
            self._context.settings,
            owes_time=self._owed_seconds > 0,
            now=time.time(),
        )

    async def _attend(self, duty: Duty) -> None:
        """Try until the duty is done: the change that it makes is what cancels this task."""
        await asyncio.sleep(max(0, duty.at - time.time()))
        while True:
            try:
                if self._context.store.health.ok:
                    await self._perform(duty)
            except (UnavailableError, WorkersBusyError):
                pass
            except Exception:
                logger.exception("A room's %s failed", duty.job.name.lower())
            await asyncio.sleep(_RETRY_SECONDS)
            self.review()

    async def _perform(self, duty: Duty) -> None:
        if duty.job is Job.BOT_TURN:
            await self._play_for_bot(duty)
        else:
            await asyncio.shield(self._commit(duty))

    async def _commit(self, duty: Duty, move: moves.TurnCommand | None = None) -> None:
        await self._room.transact(
            lambda state: self._decide(state, duty, move), judges_draft=duty.job is Job.TIME_OUT
        )
        if duty.job is Job.CREDIT_CLOCK:
            self._owed_seconds = 0
            self.review()

    def _decide(self, state: RoomState, duty: Duty, move: moves.TurnCommand | None) -> ev.Decision:
        # The room may have moved on while this waited for its turn.
        if duty != self._next_duty():
            return []
        rng = self._context.rng
        match duty.job:
            case Job.CREDIT_CLOCK:
                return [ev.ClockSet(min(time.time(), state.turn_began + self._owed_seconds))]
            case Job.HAND_BACK:
                return [ev.Minded(duty.seat, on=False)]
            case Job.PASS_HOST:
                return [ev.HostPassed(duty.seat)]
            case Job.END_MATCH:
                return ask_engine(state, moves.EndEarly(), rng)
            case Job.DEAL:
                return ask_engine(state, moves.NextDeal(), rng)
            case Job.TIME_OUT | Job.BOT_TURN:
                move = move or moves.TimeOut(duty.seat, self._room.draft)
                decision = end_turn(state, duty.move, move, rng)
                if isinstance(decision, Refusal):
                    # Nobody can resign a bot, so its mistake must not stop the match.
                    logger.error("A bot's play was refused (%s), and it draws", decision.code)
                    return end_turn(state, duty.move, moves.Draw(duty.seat), rng)
                return decision

    async def _play_for_bot(self, duty: Duty) -> None:
        state, pace = self._room.state, self._context.settings.bot_pace
        level = state.members[duty.seat].played_by
        if state.game is None or level is None:
            return
        began = time.monotonic()
        view, seed = view_of(state.game, duty.seat), self._context.rng.getrandbits(64)
        try:
            play = await self._context.workers.run(bots.choose, level, view, seed)
        except WorkersBusyError:
            raise
        except Exception:
            logger.exception("A bot failed, and draws instead")
            play = None
        await asyncio.sleep(max(0, began + pace - time.monotonic()))
        if play is None:
            await asyncio.shield(self._commit(duty, moves.Draw(duty.seat)))
            return
        for step in play.steps:
            draft = self._room.set_draft(duty.seat, duty.move, as_table(step.table), by_bot=True)
            if isinstance(await asyncio.shield(draft), Refusal):
                break
            await asyncio.sleep(pace * min(1, _MOST_BEATS_PER_TURN / len(play.steps)))
        await asyncio.shield(self._commit(duty, moves.Play(duty.seat, as_table(play.table))))
