"""A database from each released format, with what its seats saw. These files never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.releases import within

DATABASES = sorted((Path(__file__).parent.parent / "fixtures" / "databases").glob("*.db"))


@pytest.mark.parametrize("from_snapshots", [True, False])
@pytest.mark.parametrize("database", DATABASES, ids=lambda path: path.stem)
def test_it_opens_whole_and_play_goes_on(database, from_snapshots, tmp_path, start_server, connect):
    copy = shutil.copy(database, tmp_path / "games.db")
    if not from_snapshots:
        with closing(sqlite3.connect(copy)) as connection, connection:
            connection.execute("UPDATE rooms SET snapshot = NULL")
    server = start_server(keep_days=100_000)
    movers = []
    for seat in json.loads(database.with_suffix(".json").read_text(encoding="utf-8")):
        client = connect(server, seat["room"], seat["token"])
        assert within(seat["state"], client.sync()) == seat["state"]
        chat = [line for frame in client.frames for line in frame.get("lines", [])]
        assert [line["text"] for line in chat] == seat["chat"]
        if client.state["turn"] == client.state["you"]:
            movers.append(client)
    [mover] = movers
    mover.do("draw")
    assert server.http.get(f"/api/rooms/{mover.room}/record").status_code == 200
