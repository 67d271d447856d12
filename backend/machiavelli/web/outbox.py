"""A socket's queue of frames to send. A room puts frames in and never waits for the client."""

import asyncio
import contextlib
from collections import deque

from starlette.websockets import WebSocket, WebSocketDisconnect

from machiavelli import metrics
from machiavelli.protocol.closing import Close
from machiavelli.web.limits import LARGEST_BACKLOG

_FAREWELL_SECONDS = 2


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._frames: deque[str] = deque()
        self._backlog = 0
        self._close_code: Close | None = None
        self._loop = asyncio.get_running_loop()
        self._filled: asyncio.Future[None] | None = None
        self.sender = asyncio.create_task(self._deliver())

    def send(self, frame: str) -> None:
        if self._backlog > LARGEST_BACKLOG:
            return
        self._frames.append(frame)
        self._backlog += len(frame)
        self._wake_sender()
        if self._backlog > LARGEST_BACKLOG:
            metrics.SOCKETS_DROPPED.inc()
            self.sender.cancel()

    def close(self, code: Close) -> None:
        """Close the socket once the frames in the queue are sent, or soon in any case."""
        if self._close_code is None and not self.sender.done():
            self._close_code = code
            self._wake_sender()
            self._loop.call_later(_FAREWELL_SECONDS, self.sender.cancel)

    def _wake_sender(self) -> None:
        if self._filled and not self._filled.done():
            self._filled.set_result(None)

    async def _deliver(self) -> None:
        # RuntimeError is how the server refuses a send on a socket that has closed.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while self._frames or self._close_code is None:
                if self._frames:
                    frame = self._frames.popleft()
                    await self._socket.send({"type": "websocket.send", "text": frame})
                    self._backlog -= len(frame)
                else:
                    self._filled = self._loop.create_future()
                    await self._filled
            await self._socket.close(self._close_code)
