"""Memory and disk agree: when a commit's outcome is lost, and when the disk has been harmed."""

import asyncio
import json

import pytest
from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli import Rules
from machiavelli.rooms.log import codec
from machiavelli.rooms.log.faults import DamagedError, DeletedError, NewerError, RewoundError
from machiavelli.rooms.log.journal import SNAPSHOT_EVERY, Journal
from machiavelli.rooms.model import events as ev
from machiavelli.store.errors import UnavailableError, UncertainError
from machiavelli.store.store import open_store
from machiavelli.store.tables import log, rooms
from tests.harness.command import succeed

LAST = SNAPSHOT_EVERY + 4


@pytest.fixture
async def store(database_url):
    async with open_store(database_url) as opened:
        yield opened


@pytest.fixture
async def journal(store):
    opened = Journal(store, "room")
    await opened.append([ev.Opened(Rules()), ev.Joined("Ada")])
    return opened


async def loaded(store):
    journal = Journal(store, "room")
    await journal.load()
    return journal.state


def break_commits(monkeypatch, *, after_saving):
    commit = AsyncConnection.commit

    async def failing(connection):
        if after_saving:
            await commit(connection)
        raise ConnectionResetError

    monkeypatch.setattr(AsyncConnection, "commit", failing)


async def test_a_commit_whose_answer_was_lost_is_found_in_the_log(store, journal, monkeypatch):
    break_commits(monkeypatch, after_saving=True)
    await journal.append([ev.Joined("Bruno")])
    assert [member.name for member in journal.state.members] == ["Ada", "Bruno"]
    assert await loaded(store) == journal.state


async def test_a_failed_commit_is_refused_only_where_that_is_certain(store, journal, monkeypatch):
    break_commits(monkeypatch, after_saving=False)
    with pytest.raises(UnavailableError) as failure:
        await journal.append([ev.Joined("Bruno")])
    assert isinstance(failure.value, UncertainError) == journal.in_doubt == store.shared
    assert len(journal.state.members) == 1
    assert await loaded(store) == journal.state


async def long_game(house):
    """A room whose snapshot is four entries old, out of memory. Gives its id and state."""
    [ada] = await house.begin("2D")
    while await house.entries(ada.room) < LAST:
        await ada.do("draw")
    state = await house.state(ada.room)
    house.rooms.close()
    return ada.room, state


def entry(seq):
    return log.update().where(log.c.seq == seq)


async def test_loading_reads_only_the_entries_since_the_snapshot(house):
    room, state = await long_game(house)
    await house.change(log.delete().where(log.c.seq <= SNAPSHOT_EVERY))
    assert await house.state(room) == state


@pytest.mark.parametrize(
    "harm",
    [
        "snapshot = '{'",
        "snapshot = NULL",
        "snapshot = replace(snapshot, 'Ada', 'Eve')",
        "snapshot = CAST(x'ff00fe' AS TEXT)",
        "snapshot_seq = 31",
        "snapshot_seq = 'x'",
    ],
)
async def test_a_room_is_rebuilt_from_its_log_when_its_snapshot_is_bad(house, harm):
    room, state = await long_game(house)
    await house.change(text(f"UPDATE rooms SET {harm}"))
    assert await house.state(room) == state
    head = await house.store.logs.head(room)
    assert codec.decode_snapshot(head.snapshot, LAST) == state


async def test_a_snapshot_of_another_version_is_discarded(house, monkeypatch):
    room, state = await long_game(house)
    monkeypatch.setattr(codec, "SNAPSHOT_VERSION", codec.SNAPSHOT_VERSION + 1)
    head = await house.store.logs.head(room)
    assert codec.decode_snapshot(head.snapshot, head.snapshot_seq) is None
    assert await house.state(room) == state


@pytest.mark.parametrize("seq", [LAST - 2, LAST])
@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM log",
        "UPDATE log SET body = substr(body, 1, 40)",
        "UPDATE log SET body = replace(body, 'drew', CAST(x'ff' AS TEXT))",
        "UPDATE log SET body = replace(body, '\"error\":false', '\"error\":true')",
        "UPDATE log SET body = (SELECT body FROM log WHERE seq = 33)",
        "UPDATE log SET seq = 99",
    ],
)
async def test_a_damaged_room_is_refused_and_the_log_says_which_and_why(house, caplog, harm, seq):
    room, _ = await long_game(house)
    await house.change(text(f"{harm} WHERE seq = {seq}".replace(":", r"\:")))
    for _ in range(3):
        with pytest.raises(DamagedError):
            await house.rooms.find(room)
    [line] = caplog.messages
    assert room in line and f"entry {seq} is" in line


@pytest.mark.parametrize("sealed", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        {"format": ev.FORMAT + 1},
        {"colour": "red"},
        {"events": [{"kind": "danced"}]},
        {"events": [{"kind": "hinted", "seat": 0, "depth": 2}]},
        {"events": [{"kind": "drew", "seat": 0, "cards": [], "twice": True}]},
        {"events": [{"kind": "rules_set", "rules": {"wild_twos": True}}]},
        {"events": [{"kind": "rules_set", "rules": {"decks": 4}}]},
    ],
)
async def test_no_server_goes_on_from_an_entry_that_it_half_understands(
    house, caplog, change, sealed
):
    ada, bruno = await house.begin("2D", "KS")
    seq = await house.entries(ada.room) + 1
    body = json.dumps({"at": 1.0, "events": [], "format": ev.FORMAT} | change)
    body = codec._sealed(body.encode(), seq) if sealed else body
    await house.change(log.insert().values(room=ada.room, seq=seq, body=body))
    with pytest.raises(NewerError):
        await ada.ask("draw")
    assert (ada.closed, bruno.closed, await house.entries(ada.room)) == (4426, 4426, seq)
    assert ada.room in caplog.text and "newer version" in caplog.text


async def test_a_room_deleted_while_it_is_live_takes_no_more_entries(open_house, database_url):
    house = await open_house(database_url)
    ada, bruno = await house.gather()
    await house.change(rooms.delete())
    await house.change(log.delete())
    with pytest.raises(DeletedError):
        await ada.ask("start")
    assert (ada.closed, bruno.closed, await house.entries(ada.room)) == (4404, 4404, 0)
    assert await house.rooms.find(ada.room) is None


@pytest.mark.parametrize("noticed_by", ["a move", "an arrival"])
async def test_a_room_in_memory_gives_way_to_its_restored_backup(house, tmp_path, noticed_by):
    ada, bruno = await house.begin("2D", "KS")
    await asyncio.to_thread(succeed, house.url, "backup", tmp_path / "backup")
    await ada.do("draw")
    await bruno.do("draw")
    await asyncio.to_thread(succeed, house.url, "rooms", "delete", ada.room, "--yes")
    await asyncio.to_thread(succeed, house.url, "restore", tmp_path / "backup")
    with pytest.raises(RewoundError):
        await (ada.do("draw") if noticed_by == "a move" else ada.again())
    assert bruno.closed == 1013
    ada = await ada.again()
    await ada.do("draw", move=0)
    await house.restart()
    assert (await ada.again()).state["move"] == 1
