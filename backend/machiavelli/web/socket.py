"""One WebSocket, from its hello to its end."""

import asyncio
import contextlib
import logging
from urllib.parse import urlsplit

from starlette.websockets import WebSocket, WebSocketDisconnect

from machiavelli import metrics
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.closing import Close
from machiavelli.protocol.frames import Answer, error_frame, reply_frame
from machiavelli.rooms.audience import Guest
from machiavelli.rooms.dispatch import carry_out
from machiavelli.rooms.room import Room
from machiavelli.store.errors import UnavailableError, UncertainError
from machiavelli.web import limits
from machiavelli.web.outbox import Outbox
from machiavelli.web.refusals import BUSY, RATE_LIMITED, UNAVAILABLE
from machiavelli.web.services import Services, services_of
from machiavelli.workers import WorkersBusyError

logger = logging.getLogger(__name__)

_EXTRA_RATES = {"hint": limits.HINTS, "chat": limits.CHAT, "rename": limits.CHAT}


async def serve_socket(socket: WebSocket) -> None:
    services = services_of(socket)
    if not _comes_from_our_page(socket, services.settings.public_url):
        await socket.close()
        return
    await socket.accept()
    outbox = Outbox(socket)
    with metrics.SOCKETS.track_inprogress():
        try:
            # A socket that ends with no code of its own tells the client to connect again.
            with contextlib.suppress(WebSocketDisconnect, UnavailableError, asyncio.CancelledError):
                outbox.close(await _Conversation(socket, outbox, services).run())
        finally:
            outbox.close(Close.TRY_AGAIN)
            await asyncio.wait([outbox.sender])


def _comes_from_our_page(socket: WebSocket, public_url: str | None) -> bool:
    """Only browsers send an Origin, and only they can be tricked by another site."""
    origin = socket.headers.get("origin")
    if origin is None:
        return True
    hosts = [socket.headers.get("host", ""), *socket.headers.getlist("x-forwarded-host")]
    try:
        theirs = urlsplit(origin.lower())
    except ValueError:
        theirs = urlsplit("")
    # A proxy may pass the host on without its port.
    if theirs.netloc and any(host.lower() in (theirs.netloc, theirs.hostname) for host in hosts):
        return True
    if public_url and public_url.lower().startswith(f"{origin.lower()}/"):
        return True
    logger.warning(
        "Refused a socket from the page %.80r. If that is yours, set MACHIAVELLI_PUBLIC_URL.",
        origin,
    )
    return False


class _Conversation:
    def __init__(self, socket: WebSocket, outbox: Outbox, services: Services) -> None:
        self._socket = socket
        self._outbox = outbox
        self._services = services
        self._allowances: dict[limits.Rate, limits.Allowance] = {}
        self._task = asyncio.current_task()
        self._listening = False
        outbox.sender.add_done_callback(self._hang_up)

    async def run(self) -> Close:
        services, room_id = self._services, self._socket.path_params["room_id"]
        if not services.limits.take(limits.REQUESTS, self._socket):
            return Close.TOO_MANY
        try:
            async with asyncio.timeout(services.settings.hello_seconds):
                hello = await self._read_hello()
        except TimeoutError:
            return Close.NO_HELLO
        room = await services.rooms.find(room_id)
        if room is None:
            return Close.UNKNOWN_ROOM
        guest = await room.enter(self._outbox, hello.token)
        if isinstance(guest, Close):
            return guest
        try:
            while True:
                await self._answer_next(room, guest)
        finally:
            room.exit(guest)

    async def _read_hello(self) -> cmd.Hello:
        while True:
            try:
                return cmd.parse_hello(await self._receive())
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
        reply = await self._carry_out(room, guest, command)
        if isinstance(reply, Refusal):
            await self._refuse(command.id, reply)
        else:
            self._outbox.send(reply_frame(command.id, reply))
            # A turn's end has already waited for the disk.
            if not isinstance(command, cmd.Play | cmd.Draw):
                await asyncio.sleep(0)

    async def _carry_out(self, room: Room, guest: Guest, command: cmd.Command) -> Answer | Refusal:
        extra = _EXTRA_RATES.get(command.type)
        if not self._within(limits.COMMANDS) or (extra and not self._within(extra)):
            return RATE_LIMITED
        try:
            return await carry_out(room, guest, command)
        except UncertainError:
            # Neither answer would be honest. The client resends on its next socket.
            raise
        except UnavailableError:
            return UNAVAILABLE
        except WorkersBusyError:
            return BUSY

    def _hang_up(self, _sender: object) -> None:
        """Only a wait for the client is cut short: a command that has begun must finish."""
        if self._listening and self._task:
            self._task.cancel()

    async def _receive(self) -> str:
        if self._outbox.sender.done():
            raise WebSocketDisconnect
        self._listening = True
        try:
            message = await self._socket.receive()
        finally:
            self._listening = False
        if message["type"] == "websocket.disconnect":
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
        self._outbox.send(error_frame(frame_id, refusal))
        # Frames that are already in need no waiting: without this, a flood would starve others.
        await asyncio.sleep(0)

    def _within(self, rate: limits.Rate) -> bool:
        if not self._services.settings.rate_limits:
            return True
        if rate not in self._allowances:
            self._allowances[rate] = limits.Allowance(rate)
        return self._allowances[rate].take()
