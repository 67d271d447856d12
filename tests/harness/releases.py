"""What earlier releases stored, and how to compare it with what this one shows."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import column, table

from machiavelli.resources import resource_folder
from machiavelli.store.database import Database

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
SEEN = json.loads((FIRST_RELEASE / "seen.json").read_text(encoding="utf-8"))
ROOM_IDS = {name: room["room"] for name, room in SEEN.items()}

SECOND_RELEASE = FIRST_RELEASE.with_name("release-0.2")
SECOND_SEEN = json.loads((SECOND_RELEASE / "seen.json").read_text(encoding="utf-8"))


def within(shape, value):
    """`value` without the fields that have been added since `shape` was recorded."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: within(shape[key], value[key]) for key in shape if key in value}
    if isinstance(shape, list) and isinstance(value, list) and len(shape) == len(value):
        return [within(*pair) for pair in zip(shape, value, strict=True)]
    return value


def first_database(folder):
    return sqlite_copy(FIRST_RELEASE, folder)


def sqlite_copy(release, folder):
    """The URL of a copy of a release's database."""
    return f"sqlite:///{shutil.copy(release / 'games.db', folder)}"


def postgresql_copy(release, postgres):
    """The URL of a new database with a release's schema and rows."""

    def make_schema(connection, revision):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(resource_folder("migrations")))
        command.upgrade(config, revision)

    async def fill(connection):
        with closing(sqlite3.connect(f"file:{release}/games.db?immutable=1", uri=True)) as old:
            old.row_factory = sqlite3.Row
            [(revision,)] = old.execute("SELECT * FROM alembic_version")
            await connection.run_sync(make_schema, revision)
            tables = {name for (name,) in old.execute("SELECT tbl_name FROM sqlite_master")}
            # An entry needs its room, and the entries before it.
            for name in ("rooms", *sorted(tables - {"rooms", "alembic_version"})):
                if rows := [dict(row) for row in old.execute(f"SELECT * FROM {name}")]:
                    if name == "rooms" and "last_seq" in rows[0]:
                        rows = [row | {"last_seq": 0} for row in rows]
                    await connection.execute(table(name, *map(column, rows[0])).insert(), rows)

    async def make(url):
        database = Database(url)
        await database.run(fill, commit=True, patience=None)
        await database.close()
        return url

    return asyncio.run(make(postgres.new_database()))
