"""A WebSocket as messages in and text out, on asyncio and the `websockets` protocol.

ASGI would need a second task for each socket, and stops and restarts reading at every message.
"""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from machiavelli.runtime import metrics
from machiavelli.web.limits import LARGEST_BACKLOG, LARGEST_FRAME_READ

# Under a proxy's usual 60 idle seconds.
PING_SECONDS = 20
_FAREWELL_SECONDS = 2
_MOST_UNREAD = 8
_TEXT, _BINARY, _CONTINUED = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class HungUpError(Exception):
    """No more messages will be read."""


@lru_cache(4096)
def _text_header(size: int) -> bytes:
    """Of an unmasked frame. The library's own way is far too slow for each message."""
    frame = Frame(_TEXT, bytes(size)).serialize(mask=False)
    return frame[: len(frame) - size]


class Wire(asyncio.Protocol):
    """It is given a connection that asks to upgrade. `on_request` must `accept` or `refuse` it."""

    __slots__ = (
        "_heard_at",
        "_inbox",
        "_loop",
        "_on_request",
        "_outbox",
        "_parts",
        "_protocol",
        "_reading",
        "_timer",
        "_waiter",
        "transport",
    )

    def __init__(self, on_request: Callable[["Wire", Request], None]) -> None:
        self._on_request = on_request
        self._loop = asyncio.get_running_loop()
        self._protocol = ServerProtocol(state=OPEN, max_size=LARGEST_FRAME_READ)
        self._inbox: list[str | bytes] = []
        self._outbox: list[bytes] = []
        self._parts: tuple[Opcode, bytearray] | None = None
        self._reading = True
        self._waiter: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._heard_at = 0.0

    def accept(self, request: Request) -> bool:
        response = ServerProtocol().accept(request)
        self._outbox.append(response.serialize())
        self._flush()
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self.transport.close()
            return False
        self._set_timer(PING_SECONDS, self._ping_if_silent)
        return True

    def refuse(self, status: HTTPStatus) -> None:
        self._outbox.append(ServerProtocol().reject(status, f"{status.phrase}\n").serialize())
        self._flush()
        self.transport.close()

    async def receive(self) -> str | bytes:
        """The next message. Raises HungUpError."""
        if self._inbox:
            # Messages that are already in need no waiting: a flood would starve other sockets.
            await asyncio.sleep(0)
        while not self._inbox:
            if not self._reading:
                raise HungUpError
            self._waiter = self._loop.create_future()
            await self._waiter
        if len(self._inbox) == _MOST_UNREAD:
            self._resume_reading()
        return self._inbox.pop(0)

    def send(self, text: bytes) -> None:
        """Never waits. Frames sent together, such as a state and its `ok`, go in one write."""
        if self._protocol.state is OPEN:
            if not self._outbox:
                self._loop.call_soon(self._flush)
            self._outbox += (_text_header(len(text)), text)

    def stop_receiving(self) -> None:
        self._inbox.clear()
        self._resume_reading()
        self._hang_up()

    def close(self, code: int) -> None:
        if self._protocol.state is OPEN:
            self._protocol.send_close(code)
            self._answer_for_protocol()
        self.stop_receiving()
        self._cut_off_soon()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._hang_up()

    def data_received(self, data: bytes) -> None:
        first, self._heard_at = not self._heard_at, self._loop.time()
        if first:
            self._read_request(data)
            return
        protocol = self._protocol
        protocol.receive_data(data)
        for frame in cast("list[Frame]", protocol.events_received()):
            if self._reading:
                self._take(frame)
        self._answer_for_protocol()
        if len(self._inbox) >= _MOST_UNREAD:
            self.transport.pause_reading()
        self._wake()

    def _read_request(self, data: bytes) -> None:
        """The HTTP server hands it over whole."""
        handshake = ServerProtocol()
        handshake.receive_data(data)
        match handshake.events_received():
            case [Request() as request]:
                self._on_request(self, request)
            case _:
                self.refuse(HTTPStatus.BAD_REQUEST)

    def _take(self, frame: Frame) -> None:
        opcode, data = frame.opcode, frame.data
        if opcode is _CONTINUED and self._parts:
            opcode, data = self._parts
            data += frame.data
            self._parts = None
        elif not frame.fin:
            data = bytearray(data)
        if not frame.fin:
            self._parts = opcode, cast(bytearray, data)
        elif opcode is _TEXT:
            try:
                self._inbox.append(str(data, "utf-8"))
            except UnicodeDecodeError:
                self._protocol.fail(CloseCode.INVALID_DATA)
                self._hang_up()
        elif opcode is _BINARY:
            self._inbox.append(bytes(data))

    def _answer_for_protocol(self) -> None:
        """Send its pongs and close frames. An empty write is how it says that it has finished."""
        if writes := self._protocol.data_to_send():
            self._outbox += writes
            self._flush()
            if not writes[-1]:
                self._hang_up()
                self._cut_off_soon()
                if not self.transport.is_closing():
                    self.transport.write_eof()

    def _flush(self) -> None:
        transport, outbox, self._outbox = self.transport, self._outbox, []
        if outbox and not transport.is_closing():
            transport.write(b"".join(outbox))
            if transport.get_write_buffer_size() > LARGEST_BACKLOG:
                metrics.SOCKETS_DROPPED.inc()
                transport.abort()

    def _ping_if_silent(self) -> None:
        heard_at = self._heard_at

        def drop_unless_answered() -> None:
            if self._heard_at == heard_at:
                self.transport.abort()
            else:
                self._ping_if_silent()

        # Timers are rounded, and may ring a little early.
        if (left := heard_at + PING_SECONDS - self._loop.time()) > 0.01:
            self._set_timer(left, self._ping_if_silent)
        else:
            self._protocol.send_ping(b"")
            self._answer_for_protocol()
            self._set_timer(PING_SECONDS, drop_unless_answered)

    def _cut_off_soon(self) -> None:
        """For a client that does not close its own end, or reads too slowly to learn why."""
        self._set_timer(_FAREWELL_SECONDS, self.transport.abort)

    def _set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, then)

    def _resume_reading(self) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()

    def _hang_up(self) -> None:
        self._reading = False
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done() and (self._inbox or not self._reading):
            self._waiter.set_result(None)
