"""One WebSocket, from its hello to its end."""

import asyncio
import logging
from functools import partial

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.closing import Close
from machiavelli.protocol.frames import Answer, error_frame, reply_frame
from machiavelli.protocol.hello import Hello, parse_hello
from machiavelli.rooms.live.audience import Guest
from machiavelli.rooms.live.dispatch import carry_out
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.runtime import metrics
from machiavelli.runtime.workers import WorkersBusyError
from machiavelli.store.errors import UnavailableError, UncertainError
from machiavelli.web import limits
from machiavelli.web.line import Line
from machiavelli.web.refusals import RATE_LIMITED, refusal_of
from machiavelli.web.room_limits import rate_of, within
from machiavelli.web.services import Services
from machiavelli.web.wire import Wire

logger = logging.getLogger(__name__)

_EXTRA_RATES = {"hint": limits.HINTS, "chat": limits.CHAT, "rename": limits.CHAT}
_MOST_HINTS_AT_ONCE = 4
_TURN_OVER = Refusal("stale", "That turn is over.")


class Conversation:
    def __init__(self, wire: Wire, line: Line, services: Services) -> None:
        self._wire = wire
        self._line = line
        self._services = services
        self._allowances: dict[limits.Rate, limits.Allowance] = {}
        self._hints: dict[asyncio.Task[None], cmd.Hint] = {}

    async def run(self, room_id: str, site: str) -> Close:
        """Why it is turned away. Once it is in, it ends with HungUpError."""
        hello = await self._read_hello()
        self._line.greet(hello)
        token = hello.token
        room = await self._services.rooms.find(room_id)
        if room is None:
            return Close.UNKNOWN_ROOM
        guest = Guest(self._line, token or "", None if token is None else hash_token(token), site)
        if turned_away := await room.enter(guest):
            return turned_away
        try:
            while True:
                await self._answer_next(room, guest)
        finally:
            for hint in self._hints:
                hint.cancel()
            room.exit(guest)

    async def _read_hello(self) -> Hello:
        """Raises TimeoutError."""
        async with asyncio.timeout(self._services.settings.hello_seconds):
            while True:
                try:
                    return parse_hello(await self._receive())
                except cmd.MalformedFrameError as error:
                    self._refuse(error.frame_id, Refusal("bad_message", str(error)))

    async def _answer_next(self, room: Room, guest: Guest) -> None:
        try:
            command = cmd.parse_command(await self._receive())
        except cmd.MalformedFrameError as error:
            refusal = Refusal("bad_message", str(error))
            allowed = self._within(limits.COMMANDS)
            self._refuse(error.frame_id, refusal if allowed else RATE_LIMITED)
            return
        extra = _EXTRA_RATES.get(command.type)
        if not self._within(limits.COMMANDS) or (extra and not self._within(extra)):
            self._refuse(command.id, RATE_LIMITED)
        elif isinstance(command, cmd.Hint):
            self._begin_hint(room, guest, command)
        else:
            self._answer(command, await self._carry_out(room, guest, command))
            if self._hints:
                self._drop_outdated_hints(room)

    def _answer(self, command: cmd.Command, reply: Answer | Refusal) -> None:
        if isinstance(reply, Refusal):
            self._refuse(command.id, reply)
        else:
            self._wire.send(reply_frame(command.id, reply))

    async def _carry_out(self, room: Room, guest: Guest, command: cmd.Command) -> Answer | Refusal:
        try:
            if rate := rate_of(command):
                work = partial(carry_out, room, guest, command)
                return await within(self._services.limits, room, rate, work)
            return await carry_out(room, guest, command)
        except UncertainError:
            # Neither answer would be honest. The client resends on its next socket.
            raise
        except (UnavailableError, WorkersBusyError, RoomError) as error:
            return refusal_of(error)

    def _begin_hint(self, room: Room, guest: Guest, command: cmd.Hint) -> None:
        """A hint may be slow, so it is answered beside the commands that follow it."""

        async def answer() -> None:
            try:
                reply = await self._carry_out(room, guest, command)
            except Exception as error:
                if not isinstance(error, UncertainError):
                    logger.exception("A hint failed")
                reply = refusal_of(WorkersBusyError())
            finally:
                self._hints.pop(task, None)
            self._answer(command, reply)

        if len(self._hints) >= _MOST_HINTS_AT_ONCE:
            self._refuse(command.id, RATE_LIMITED)
        else:
            task = asyncio.create_task(answer())
            self._hints[task] = command

    def _drop_outdated_hints(self, room: Room) -> None:
        for task, hint in [*self._hints.items()]:
            if hint.move < room.state.move:
                del self._hints[task]
                task.cancel()
                self._refuse(hint.id, _TURN_OVER)

    async def _receive(self) -> str:
        text = await self._wire.receive()
        if not isinstance(text, str):
            raise cmd.MalformedFrameError("Frames must be text.", None)
        if len(text) > limits.LARGEST_FRAME:
            reason = f"A frame may have {limits.LARGEST_FRAME} characters at most."
            raise cmd.MalformedFrameError(reason, cmd.readable_id(text))
        return text

    def _refuse(self, frame_id: str | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self._wire.send(error_frame(frame_id, refusal))

    def _within(self, rate: limits.Rate) -> bool:
        if rate not in self._allowances:
            self._allowances[rate] = self._services.limits.fresh(rate)
        return self._allowances[rate].take()
