"""Connections and transactions, with every driver's failures turned into the store's own."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import asyncpg
from sqlalchemy import URL, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from machiavelli.store.errors import ConflictError, StoreError, UnavailableError, UncertainError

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
_LIBPQ_ONLY = ("connect_timeout=", "channel_binding=", "gssencmode=", "keepalives", "sslsni=")


class Database:
    """A database named by `sqlite:///path` or `postgresql://…`. Making one connects to nothing."""

    def __init__(self, url: str) -> None:
        self.path: Path | None = None
        self._address = ""
        if (match := _SQLITE_URL.fullmatch(url.strip())) and match["path"] != ":memory:":
            self.path = Path(match["path"]).expanduser().resolve()
            self.engine = _sqlite_engine(self.path)
        elif match := _POSTGRES_URL.fullmatch(url.strip()):
            self._address = _for_asyncpg(match["rest"])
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
        return f"PostgreSQL at {self._address.rpartition('@')[2].partition('?')[0]}"

    async def connect_directly(self) -> "asyncpg.Connection[Any]":
        # asyncpg reads the URL itself, as it knows options such as sslmode and SQLAlchemy does not.
        try:
            return await asyncpg.connect(
                f"postgresql://{self._address}",
                timeout=PATIENCE_SECONDS,
                # A server that freezes in a transaction must not hold the others' rooms for ever.
                server_settings={"idle_in_transaction_session_timeout": "60000"},
            )
        except (ValueError, OverflowError) as error:
            raise ConnectionError("the URL is malformed") from error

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


def _for_asyncpg(address: str) -> str:
    """Without the options of psql's library that asyncpg would pass on, and PostgreSQL refuse."""
    place, _, query = address.partition("?")
    options = [option for option in query.split("&") if option]
    for option in options:
        if option in ("channel_binding=require", "gssencmode=require"):
            raise StoreError(f"{option} is not supported: take it out of the database URL")
    kept = [option for option in options if not option.startswith(_LIBPQ_ONLY)]
    return f"{place}?{'&'.join(kept)}" if kept else place


def _sqlite_engine(path: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": "IMMEDIATE"},
        max_overflow=0,
        hide_parameters=True,
    )

    # Many rows in one statement: the driver's thread waits for the interpreter lock after each.
    engine.dialect.use_insertmanyvalues_wo_returning = True

    @event.listens_for(engine.sync_engine, "connect")
    def make_durable(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.close()

    return engine
