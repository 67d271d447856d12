"""A WebSocket and a POST that cost little, so that the clients leave the machine to the server."""

import asyncio
import json
import struct

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Socket(asyncio.Protocol):
    """Calls `on_text` with each message, as bytes. Its mask is zero, which servers still undo."""

    def __init__(self, on_text):
        self._on_text, self._unread = on_text, b""
        self._opened = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port, path, on_text):
        loop = asyncio.get_running_loop()
        transport, socket = await loop.create_connection(lambda: cls(on_text), "127.0.0.1", port)
        socket.transport = transport
        transport.write(_UPGRADE.format(path).encode())
        await socket._opened
        return socket

    def send(self, text, kind=_TEXT):
        size = len(text)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        self.transport.write(b"%c%s\0\0\0\0%s" % (kind, length, text))

    def data_received(self, data):
        data = self._unread + data
        if not self._opened.done() and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self._opened.set_result(None)
        while self._opened.done() and len(data) >= 2:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            kind, payload, data = data[0], data[start : start + size], data[start + size :]
            if kind == _TEXT:
                self._on_text(payload)
            elif kind == _PING:
                self.send(payload, _PONG)
        self._unread = data


async def post(port, path, body, key=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    text = json.dumps(body)
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
    head += f"X-Machiavelli-Key: {key}\r\n" if key else ""
    writer.write(f"{head}Content-Length: {len(text)}\r\n\r\n{text}".encode())
    answer = await reader.read()
    writer.close()
    assert answer.startswith(b"HTTP/1.1 20"), answer
    return json.loads(answer.partition(b"\r\n\r\n")[2] or "null")
