"""The sending side of a game's socket. A room puts frames in and never waits for the client."""

import asyncio
import struct
from typing import Any, cast

from starlette.types import Message
from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from machiavelli.protocol.closing import Close
from machiavelli.protocol.hello import Hello
from machiavelli.runtime import metrics
from machiavelli.web.limits import LARGEST_BACKLOG
from machiavelli.web.patches import Part, StateWriter

_EXTENSION = "machiavelli.line"
_FAREWELL_SECONDS = 2
_WHOLE_TEXT = 0x81


def _text_header(size: int) -> bytes:
    """Of an unmasked frame (RFC 6455, 5.2). The library's own way is far slower."""
    if size < 126:
        return bytes((_WHOLE_TEXT, size))
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size)
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size)


class _Inbox:
    """What uvicorn needs of an asyncio.Queue, whose four deques weigh 3 KB for each socket."""

    __slots__ = ("_messages", "_waiter")

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._waiter: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: Message) -> None:
        self._messages.append(message)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def get(self) -> Message:
        if not self._messages:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._messages.pop(0)


class SocketProtocol(WebSocketsSansIOProtocol):
    """uvicorn's own, with a Line beside ASGI's `send`, which would need a task for each socket."""

    def handle_connect(self, event: Request) -> None:
        self.queue = cast("asyncio.Queue[Any]", _Inbox())
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = {"line": Line(self)}


class Line:
    """For an accepted socket. The transport's buffer is its queue."""

    __slots__ = ("_echo", "_flushing", "_protocol", "_states", "close_code")

    def __init__(self, protocol: SocketProtocol) -> None:
        self._protocol = protocol
        self._flushing: asyncio.Handle | None = None
        self.close_code: Close | None = None

    @classmethod
    def of(cls, socket: WebSocket) -> "Line":
        """From here on the socket has no headers, which would take memory for as long as it."""
        line: Line = socket.scope["extensions"][_EXTENSION]["line"]
        line._protocol.request.headers.clear()
        line._protocol.response.headers.clear()
        socket.scope["headers"].clear()
        return line

    @property
    def vanished(self) -> bool:
        """Of a socket that has ended: whether neither side chose to close it."""
        return self.close_code is None and self._protocol.conn.close_rcvd is None

    def send(self, frame: bytes) -> None:
        """Frames sent together, such as a state and its `ok`, go out in one write."""
        protocol = self._protocol
        if protocol.conn.state is State.OPEN:
            protocol.conn.writes += (_text_header(len(frame)), frame)
            self._flushing = self._flushing or protocol.loop.call_soon(self._flush)

    def greet(self, hello: Hello) -> None:
        self._states = StateWriter(patches=hello.patches)
        self._echo = hello.echo

    def send_state(self, shared: Part, own: Part) -> None:
        self.send(self._states.frame(shared, own))

    def send_draft(self, frame: bytes, *, own: bool) -> None:
        if self._echo or not own:
            self.send(frame)

    def close(self, code: Close) -> None:
        """End the wait for the client's next frame. A command that has begun still finishes."""
        if self.close_code is None:
            self.close_code = code
            self._protocol.queue.put_nowait({"type": "websocket.disconnect", "code": code})

    def cut_off_soon(self) -> None:
        """For a client that reads too slowly to be told why its socket closes."""
        self._protocol.loop.call_later(_FAREWELL_SECONDS, self._protocol.transport.abort)

    def _flush(self) -> None:
        self._flushing = None
        transport = self._protocol.transport
        if not transport.is_closing():
            transport.write(b"".join(self._protocol.conn.data_to_send()))
            if transport.get_write_buffer_size() > LARGEST_BACKLOG:
                metrics.SOCKETS_DROPPED.inc()
                transport.abort()
