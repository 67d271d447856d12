"""Bringing a database up to this version's schema."""

import sqlite3

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from machiavelli.resources import resource_folder
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError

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


def _upgrade(connection: Connection, database: Database) -> None:
    if database.shared:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    else:
        # The driver opens no transaction for CREATE TABLE, and a kill would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
        raise StoreError(f"{database} was written by a newer version of Machiavelli: upgrade")
    command.upgrade(config, "head")
