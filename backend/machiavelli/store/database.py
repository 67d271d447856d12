"""Connections and transactions, with every driver's failures turned into the store's own."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable
from operator import methodcaller
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import asyncpg
from sqlalchemy import URL, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from machiavelli.store.errors import ConflictError, StoreError, UnavailableError, UncertainError
from machiavelli.store.postgres import PostgresAddress

T = TypeVar("T")
Work: TypeAlias = Callable[[AsyncConnection], Awaitable[T]]

PATIENCE_SECONDS = 5.0
DRIVER_ERRORS = (
    SQLAlchemyError,
    OSError,
    sqlite3.Error,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

_SQLITE_URL = re.compile(r"sqlite(?:\+\w+)?:///(?P<path>[^?]+)")
_POSTGRES_URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(?P<rest>.*)")


class Database:
    """A database named by `sqlite:///path` or `postgresql://…`. Making one connects to nothing."""

    def __init__(self, url: str) -> None:
        self.path: Path | None = None
        self._postgres: PostgresAddress | None = None
        if (match := _SQLITE_URL.fullmatch(url.strip())) and match["path"] != ":memory:":
            self.path = Path(match["path"]).expanduser().resolve()
            self.engine = _sqlite_engine(self.path)
        elif match := _POSTGRES_URL.fullmatch(url.strip()):
            self._postgres = PostgresAddress(match["rest"])
            self.engine = create_async_engine(
                "postgresql+asyncpg://", async_creator=self.connect_directly, hide_parameters=True
            )
        else:
            raise StoreError("the database URL must be sqlite:///path/to/file or postgresql://…")

    @property
    def shared(self) -> bool:
        """Whether other servers may be using it too."""
        return self.path is None

    def __str__(self) -> str:
        """Where it is, without the password."""
        if self.path:
            return f"the SQLite file {self.path}"
        return f"PostgreSQL at {self._postgres}"

    async def connect_directly(self) -> "asyncpg.Connection[Any]":
        """A connection to PostgreSQL that is outside the pool."""
        assert self._postgres
        return await self._postgres.connect(PATIENCE_SECONDS)

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that can say what to do on a conflict."""
        return postgresql.insert(table) if self.shared else sqlite.insert(table)

    async def run(
        self, work: Work[T], *, commit: bool = False, patience: float | None = PATIENCE_SECONDS
    ) -> T:
        """Do `work` in a transaction. It runs again if its pooled connection had died."""
        retried = False
        while True:
            committing = False
            try:
                # SQLite's thread cannot be interrupted; its busy timeout bounds the wait instead.
                async with (
                    asyncio.timeout(patience if self.shared else None),
                    self.engine.connect() as connection,
                ):
                    result = await work(connection)
                    if commit:
                        committing = True
                        await connection.commit()
                    return result
            except IntegrityError as error:
                raise ConflictError from error
            except DRIVER_ERRORS as error:
                if committing:
                    raise UncertainError(f"cannot commit to {self}: {cause(error)}") from error
                if retried or not (isinstance(error, DBAPIError) and error.connection_invalidated):
                    raise UnavailableError(f"cannot use {self}: {cause(error)}") from error
                retried = True

    async def close(self) -> None:
        await self.engine.dispose()


def cause(error: BaseException) -> str:
    """A driver's error in one line, without the statement or its values."""
    if isinstance(error, TimeoutError):
        return "it does not answer"
    original = getattr(error, "orig", None) or error
    return str(original).strip().partition("\n")[0] or type(original).__name__


def _sqlite_engine(path: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": "IMMEDIATE"},
        max_overflow=0,
        # A connection rolls back as it closes. Doing so again is one more trip to its thread.
        pool_reset_on_return=None,
        hide_parameters=True,
    )

    # Many rows in one statement: the driver's thread waits for the interpreter lock after each.
    engine.dialect.use_insertmanyvalues_wo_returning = True

    @event.listens_for(engine.sync_engine, "connect")
    def make_durable(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        # On macOS a plain fsync stops at the drive's cache.
        cursor.execute("PRAGMA fullfsync=ON")
        cursor.close()

    @event.listens_for(engine.sync_engine, "connect")
    def read_damaged_text(connection: Any, _record: object) -> None:
        """Else one cell that is not UTF-8 fails each query that meets it, for every room."""
        connection.driver_connection.text_factory = methodcaller("decode", errors="replace")

    return engine
