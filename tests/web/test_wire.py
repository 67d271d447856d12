"""The WebSocket protocol itself, over loopback, with a server that echoes."""

import asyncio
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from machiavelli.web import wire as wires
from machiavelli.web.limits import LARGEST_FRAME_READ
from machiavelli.web.wire import HungUpError, Wire


class Echo:
    def __init__(self):
        self.reading, self.ended = asyncio.Event(), asyncio.Event()
        self.reading.set()
        self.received = []

    def begin(self, wire, request):
        self.wire = wire
        wire.accept(request)
        self.task = asyncio.create_task(self._serve(wire))

    async def _serve(self, wire):
        with suppress(HungUpError):
            while await self.reading.wait():
                self.received.append(message := await wire.receive())
                wire.send(str(message).encode())
        wire.close(1013)
        self.ended.set()


@pytest.fixture
async def echo():
    echo = Echo()
    loop = asyncio.get_running_loop()
    listener = await loop.create_server(lambda: Wire(echo.begin), "127.0.0.1", 0)
    url = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}/"
    echo.connect = lambda: connect(url, proxy=None, ping_interval=None, close_timeout=0.1)
    yield echo
    listener.close()


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
async def test_a_message_of_any_size_arrives_whole(echo, size):
    async with echo.connect() as client:
        await client.send("x" * size)
        assert await client.recv() == "x" * size


async def test_a_message_may_come_in_pieces_that_split_a_letter_with_a_ping_between(echo):
    async with echo.connect() as client:
        for frame in (
            Frame(Opcode.TEXT, b"Niccol\xc3", fin=False),
            Frame(Opcode.PING, b"?"),
            Frame(Opcode.CONT, b"", fin=False),
            Frame(Opcode.CONT, b"\xb2"),
        ):
            client.transport.write(frame.serialize(mask=True))
        await client.send([b"a", b"b"])
        assert [await client.recv(), await client.recv()] == ["Niccolò", "b'ab'"]
        await (await client.ping())


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (Frame(Opcode.TEXT, b"\xff").serialize(mask=True), 1007),
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (Frame(Opcode.CONT, b"of nothing").serialize(mask=True), 1002),
        (Frame(Opcode.TEXT, bytes(LARGEST_FRAME_READ + 1)).serialize(mask=True), 1009),
    ],
    ids=["not UTF-8", "unmasked", "out of order", "too large"],
)
async def test_a_broken_frame_closes_the_socket_with_its_code(echo, sent, code):
    async with echo.connect() as client:
        client.transport.write(sent)
        with pytest.raises(ConnectionClosed) as closed:
            await client.recv()
    await echo.ended.wait()
    assert (closed.value.rcvd.code, echo.received) == (code, [])


async def test_a_flood_waits_unread_and_what_came_before_the_goodbye_is_all_read(echo):
    echo.reading.clear()
    messages = [str(number) for number in range(500)]
    async with echo.connect() as client:
        for message in messages:
            await client.send(message)
        while echo.wire.transport.is_reading():
            await asyncio.sleep(0.01)
        client.protocol.send_close(1000)
        client.send_data()
        echo.reading.set()
        await echo.ended.wait()
    assert echo.received == messages


async def test_a_quiet_client_is_pinged_and_dropped_only_once_it_stops_answering(echo, monkeypatch):
    monkeypatch.setattr(wires, "PING_SECONDS", 0.3)
    async with echo.connect() as client:
        pings, take = [], client.process_event

        def note(frame):
            pings.append(frame.opcode)
            take(frame)

        client.process_event = note
        while len(pings) < 3:
            assert not echo.ended.is_set()
            await asyncio.sleep(0.02)
        assert set(pings) == {Opcode.PING}
        client.transport.pause_reading()
        await echo.ended.wait()
