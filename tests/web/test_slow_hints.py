"""A hint that is slow to come holds nothing up, and is dropped when nobody wants it."""

import asyncio
import json
import socket

import pytest
import uvicorn
from websockets.asyncio.client import connect

from machiavelli.protocol.requests import NewRoom
from machiavelli.settings import Settings
from machiavelli.web.app import running_app
from machiavelli.web.sockets import Sockets

SET = ["7H", "7S", "7D"]


class StuckWorkers:
    def __init__(self):
        self.asked, self.dropped = asyncio.Event(), asyncio.Event()

    async def run(self, *_arguments, **_options):
        self.asked.set()
        try:
            await asyncio.Event().wait()
        finally:
            self.dropped.set()


async def answer(player, command_id):
    while (frame := json.loads(await player.recv())).get("id") != command_id:
        pass
    return frame.get("code", "ok")


@pytest.fixture
async def asking(tmp_path, monkeypatch):
    """A player whose hint is being worked out, their hand, and the workers."""
    async with running_app(Settings(database_url=f"sqlite:///{tmp_path}/games.db")) as app:
        rooms, workers = app.state.services.rooms, StuckWorkers()
        monkeypatch.setattr(rooms.context.workers, "run", workers.run)
        wanted = {"name": "Ada", "rules": {"hints": True}, "position": {"hands": [SET]}}
        room = await rooms.create(NewRoom.model_validate_json(json.dumps(wanted)), "token")
        listener = socket.create_server(("127.0.0.1", 0))
        sockets = Sockets(app.state.services)
        server = uvicorn.Server(
            uvicorn.Config(app, lifespan="off", ws=sockets.protocol, log_config=None)
        )
        serving = asyncio.create_task(server.serve([listener]))
        async with connect(
            f"ws://127.0.0.1:{listener.getsockname()[1]}/ws/{room}", proxy=None
        ) as player:
            await player.send(json.dumps({"type": "hello", "token": "token"}))
            await player.send(json.dumps({"type": "start", "id": "start"}))
            await player.send(json.dumps({"type": "hint", "id": "hint", "move": 0}))
            await workers.asked.wait()
            yield player, (await rooms.find(room)).state.game.mover.hand, workers
        server.should_exit = True
        await serving
        await sockets.finish(30)


async def test_the_winning_play_does_not_wait_behind_a_hint(asking):
    player, hand, workers = asking
    await player.send(json.dumps({"type": "play", "id": "play", "move": 0, "table": [hand]}))
    assert [await answer(player, "play"), await answer(player, "hint")] == ["ok", "stale"]
    await workers.dropped.wait()


async def test_a_hint_is_dropped_when_its_asker_goes(asking):
    player, _, workers = asking
    assert not workers.dropped.is_set()
    await player.close()
    await workers.dropped.wait()
