"""One WebSocket, from its hello to its end."""

import asyncio
import contextlib
import logging

from starlette.websockets import WebSocket, WebSocketDisconnect

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.closing import Close
from machiavelli.protocol.frames import Answer, error_frame, reply_frame
from machiavelli.protocol.hello import Hello, parse_hello
from machiavelli.rooms.live.audience import Guest
from machiavelli.rooms.live.dispatch import carry_out
from machiavelli.rooms.live.registry import CLOSE_FOR
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.runtime import metrics
from machiavelli.runtime.workers import WorkersBusyError
from machiavelli.store.errors import UnavailableError, UncertainError
from machiavelli.web import limits
from machiavelli.web.line import Line
from machiavelli.web.origins import comes_from_our_page
from machiavelli.web.refusals import RATE_LIMITED, refusal_of
from machiavelli.web.room_limits import rate_of
from machiavelli.web.services import Services

logger = logging.getLogger(__name__)

_EXTRA_RATES = {"hint": limits.HINTS, "chat": limits.CHAT, "rename": limits.CHAT}
_MOST_HINTS_AT_ONCE = 4
_LONGEST_ORIGIN = 200
_TURN_OVER = Refusal("stale", "That turn is over.")


async def serve_socket(socket: WebSocket, room_id: str, services: Services) -> None:
    if not comes_from_our_page(socket, services.settings.public_url):
        logger.warning(
            "Refused a socket from the page %.80r. If that is yours, set MACHIAVELLI_PUBLIC_URL.",
            socket.headers.get("origin"),
        )
        await socket.close()
        return
    site = socket.headers.get("origin", "")[:_LONGEST_ORIGIN]
    await socket.accept()
    line = Line.of(socket)
    metrics.SOCKETS.inc()
    try:
        line.close(await _Conversation(socket, line, services).run(room_id, site))
    except TimeoutError:
        line.close(Close.NO_HELLO)
    except RoomError as fault:
        line.close(CLOSE_FOR[type(fault)])
    except (WebSocketDisconnect, UnavailableError, asyncio.CancelledError):
        pass
    finally:
        metrics.SOCKETS.dec()
        line.cut_off_soon()
        # RuntimeError is how the server refuses to close a socket that has closed.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            # A socket that ends with no code of its own tells the client to connect again.
            await socket.close(line.close_code or Close.TRY_AGAIN)


class _Conversation:
    def __init__(self, socket: WebSocket, line: Line, services: Services) -> None:
        self._socket = socket
        self._line = line
        self._services = services
        self._allowances: dict[limits.Rate, limits.Allowance] = {}
        self._hints: dict[asyncio.Task[None], cmd.Hint] = {}

    async def run(self, room_id: str, site: str) -> Close:
        services = self._services
        if not services.limits.take(limits.REQUESTS, self._socket):
            return Close.TOO_MANY
        hello = await self._read_hello()
        self._line.greet(hello)
        token = hello.token
        room = await services.rooms.find(room_id)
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
            room.exit(guest, vanished=self._line.vanished)

    async def _read_hello(self) -> Hello:
        """Raises TimeoutError."""
        async with asyncio.timeout(self._services.settings.hello_seconds):
            while True:
                try:
                    return parse_hello(await self._receive())
                except cmd.MalformedFrameError as error:
                    await self._refuse(error.frame_id, Refusal("bad_message", str(error)))

    async def _answer_next(self, room: Room, guest: Guest) -> None:
        try:
            command = cmd.parse_command(await self._receive())
        except cmd.MalformedFrameError as error:
            refusal = Refusal("bad_message", str(error))
            allowed = self._within(limits.COMMANDS)
            await self._refuse(error.frame_id, refusal if allowed else RATE_LIMITED)
            return
        extra = _EXTRA_RATES.get(command.type)
        if not self._within(limits.COMMANDS) or (extra and not self._within(extra)):
            await self._refuse(command.id, RATE_LIMITED)
        elif isinstance(command, cmd.Hint):
            await self._begin_hint(room, guest, command)
        else:
            await self._answer(command, await self._carry_out(room, guest, command))
            await self._drop_outdated_hints(room)

    async def _answer(self, command: cmd.Command, reply: Answer | Refusal) -> None:
        if isinstance(reply, Refusal):
            await self._refuse(command.id, reply)
            return
        self._line.send(reply_frame(command.id, reply))
        # A turn's end has already waited for the disk.
        if not isinstance(command, cmd.Play | cmd.Draw):
            await asyncio.sleep(0)

    async def _carry_out(self, room: Room, guest: Guest, command: cmd.Command) -> Answer | Refusal:
        room_limits, rate, before = self._services.room_limits, rate_of(command), room.journal.seq
        if rate and not room_limits.allows(room, rate):
            return RATE_LIMITED
        try:
            reply = await carry_out(room, guest, command)
        except UncertainError:
            # Neither answer would be honest. The client resends on its next socket.
            raise
        except (UnavailableError, WorkersBusyError, RoomError) as error:
            return refusal_of(error)
        if rate and room.journal.seq != before:
            room_limits.count(room, rate)
        return reply

    async def _begin_hint(self, room: Room, guest: Guest, command: cmd.Hint) -> None:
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
            await self._answer(command, reply)

        if len(self._hints) >= _MOST_HINTS_AT_ONCE:
            await self._refuse(command.id, RATE_LIMITED)
        else:
            task = asyncio.create_task(answer())
            self._hints[task] = command

    async def _drop_outdated_hints(self, room: Room) -> None:
        for task, hint in [*self._hints.items()]:
            if hint.move < room.state.move and task in self._hints:
                del self._hints[task]
                task.cancel()
                await self._refuse(hint.id, _TURN_OVER)

    async def _receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect" or self._line.close_code:
            raise WebSocketDisconnect
        text: str | None = message.get("text")
        if text is None:
            raise cmd.MalformedFrameError("Frames must be text.", None)
        if len(text) > limits.LARGEST_FRAME:
            reason = f"A frame may have {limits.LARGEST_FRAME} characters at most."
            raise cmd.MalformedFrameError(reason, cmd.readable_id(text))
        return text

    async def _refuse(self, frame_id: str | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self._line.send(error_frame(frame_id, refusal))
        # Frames that are already in need no waiting: without this, a flood would starve others.
        await asyncio.sleep(0)

    def _within(self, rate: limits.Rate) -> bool:
        if not self._services.settings.rate_limits:
            return True
        if rate not in self._allowances:
            self._allowances[rate] = limits.Allowance(rate)
        return self._allowances[rate].take()
