"""The same tests on SQLite and PostgreSQL."""

import asyncio
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from machiavelli.store import schema
from machiavelli.store.database import Database
from machiavelli.store.deletion import ROOM_TABLES
from machiavelli.store.errors import ConflictError, StoreError
from machiavelli.store.profile_tables import PARTS
from machiavelli.store.store import open_store
from machiavelli.store.tables import metadata
from machiavelli.store.writes import Append, SetDraft
from tests.harness.clock import ManualClock


@pytest.fixture
async def store(database_url):
    async with open_store(database_url) as opened:
        yield opened


async def bodies(store, room, after=0):
    tail = await store.logs.tail(room, after)
    return tail and [body.decode() for _, body in tail.rows]


async def test_entries_and_the_snapshot_are_there_after_reopening(database_url):
    async with open_store(database_url) as store:
        await store.write(Append("room", 1, "uno"))
        await store.write(Append("room", 2, "due 🃏", match=1, snapshot="so far"))
        await store.write(Append("room", 3, "tre'; --"))
    async with open_store(database_url) as store:
        head = await store.logs.head("room")
        assert (head.snapshot_seq, head.snapshot) == (2, b"so far")
        assert await bodies(store, "room", 1) == ["due 🃏", "tre'; --"]
        assert (await store.logs.tail("room", 3)).last_seq == 3
        assert await store.logs.head("another") is None


async def test_a_due_room_is_given_to_one_claimant_until_its_lease_ends(database_url):
    clock = ManualClock()
    async with open_store(database_url, clock) as store:
        for n in range(3):
            await store.write(Append(f"r{n}", 1, "entry", due_changed=True, due_at=clock.now() + n))
        clock.advance(1)
        assert [await store.claim_due(5, 10) for _ in range(2)] == [["r0", "r1"], []]
        await store.write(Append("r0", 2, "entry", due_changed=True, due_at=None))
        clock.advance(10)
        assert await store.claim_due(5, 10) == ["r1", "r2"]


def test_deleting_a_room_reaches_every_table_that_names_one():
    naming = {table for table in metadata.tables.values() if "room" in table.c}
    assert set(ROOM_TABLES) == naming - set(PARTS)


def test_erasing_a_profile_reaches_every_table_that_names_one():
    assert set(PARTS) == {table for table in metadata.tables.values() if "profile" in table.c}


async def test_one_rooms_conflict_fails_no_other_room_in_the_same_commit(store):
    await store.write(Append("r4", 1, "first"))
    batch = [store.write(Append(f"r{n}", 1, "second", snapshot="second")) for n in range(9)]
    results = await asyncio.gather(*batch, return_exceptions=True)
    assert [n for n, result in enumerate(results) if result] == [4]
    assert isinstance(results[4], ConflictError)
    assert await bodies(store, "r4") == ["first"]
    assert (await store.logs.head("r4")).snapshot is None
    assert await bodies(store, "r8") == ["second"]


async def test_an_old_draft_does_not_replace_a_newer_one(store):
    for draft in ((3, "a", 1), (3, "b", 2), (3, "earlier", 1), (2, "late", 3)):
        await store.write(SetDraft("room", *draft))
    assert await store.draft("room") == SetDraft("room", 3, "b", 2)


async def test_only_unused_rooms_are_deleted_and_nothing_of_them_stays(store):
    await asyncio.gather(*(store.write(Append(f"r{n}", 1, "entry")) for n in range(45)))
    await store.keep_review("r0", "1/1", "review")
    cutoff = time.time()
    await store.mark_used(["r7"])
    assert await store.delete_unused(cutoff) == 44
    assert (await bodies(store, "r0"), await store.review("r0", "1/1")) == (None, None)
    assert await bodies(store, "r7") == ["entry"]


async def test_the_migrations_make_the_schema_that_the_code_expects(store):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    assert await store.database.run(lambda c: c.run_sync(differences)) == []


async def test_a_migration_that_dies_leaves_no_half_schema(database_url, monkeypatch):
    upgrade = schema.command.upgrade

    def upgrade_and_die(*arguments):
        upgrade(*arguments)
        raise RuntimeError

    monkeypatch.setattr(schema.command, "upgrade", upgrade_and_die)
    database = Database(database_url)
    with pytest.raises(RuntimeError):
        await schema.migrate(database)
    assert await database.run(lambda c: c.run_sync(lambda s: inspect(s).get_table_names())) == []
    await database.close()


async def test_a_database_from_a_newer_version_is_refused(database_url):
    async with open_store(database_url) as store:
        newer = text("UPDATE alembic_version SET version_num = '9999'")
        await store.database.run(lambda c: c.execute(newer), commit=True)
    with pytest.raises(StoreError, match="newer version"):
        async with open_store(database_url):
            pass


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
async def test_a_postgresql_url_works_as_people_type_it(postgres, scheme):
    url = postgres.new_database().replace("postgresql", scheme)
    url += "?sslmode=disable&connect_timeout=10&channel_binding=prefer&keepalives_idle=30"
    async with open_store(url) as store:
        assert await store.health.check()
