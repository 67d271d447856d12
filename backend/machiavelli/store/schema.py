"""Bringing a database up to this version's schema."""

import sqlite3
import time
from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.resources import resource_folder
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.sqlite_file import sole_server
from machiavelli.store.tables import servers

_MIGRATION_LOCK = 0x4D414348
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)


async def migrate(database: Database) -> None:
    """Apply the missing migrations, all of them or none."""
    if not database.shared and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(
            "this Python's SQLite is older than 3.35: use PostgreSQL, or a Python that brings "
            "its own with `uv run --managed-python machiavelli`"
        )
    await database.run(
        lambda connection: connection.run_sync(_upgrade, database), commit=True, patience=None
    )


async def migrate_beside_servers(database: Database) -> None:
    """For a command that is no server: it must not change the schema under an older one."""
    revision = await revision_of(database)
    if revision == newest_revision():
        return
    if revision and database.shared:
        await database.run(lambda connection: refuse_if_served(connection, database))
    with sole_server(database):
        await migrate(database)


async def refuse_if_served(connection: AsyncConnection, database: Database) -> None:
    if await connection.scalar(select(servers.c.id).where(servers.c.expires_at > time.time())):
        raise StoreError(f"another server is using {database}: stop every server first")


async def revision_of(database: Database) -> str | None:
    """None if no server has used it. Asking makes no file."""
    if database.path and not database.path.exists():
        return None
    return await database.run(lambda connection: connection.run_sync(_revision, database))


async def revision_in_use(database: Database) -> str:
    """For a command that has nothing to do in a new database, which is likely the wrong one."""
    if revision := await revision_of(database):
        return revision
    if database.path and not database.path.exists():
        raise StoreError(f"{database} does not exist: set MACHIAVELLI_DATABASE_URL")
    raise StoreError(f"no Machiavelli server has used {database}")


def newest_revision() -> str | None:
    return _scripts().get_current_head()


@cache
def _scripts() -> ScriptDirectory:
    return ScriptDirectory(resource_folder("migrations"))


def _revision(connection: Connection, database: Database) -> str | None:
    heads = MigrationContext.configure(connection).get_current_heads()
    if not {script.revision for script in _scripts().walk_revisions()}.issuperset(heads):
        raise StoreError(f"{database} was written by a newer version of Machiavelli: upgrade")
    return max(heads, default=None)


def _upgrade(connection: Connection, database: Database) -> None:
    if database.shared:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    else:
        # The driver opens no transaction for CREATE TABLE, and a kill would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    if _revision(connection, database) != newest_revision():
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", _scripts().dir.replace("%", "%%"))
        command.upgrade(config, "head")
