"""A SQLite database as a file: one server at a time, writable, and whole when it is copied."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from machiavelli.runtime.files import why_unwritable
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError

_ENTRIES = "SELECT count(*) FROM log"


@contextlib.contextmanager
def sole_server(database: Database) -> Iterator[None]:
    """Hold the file against other servers. The system lets go if the process dies."""
    if database.path is None:
        yield
        return
    refuse_unwritable(database)
    lock = FileLock(_lock_of(database.path), timeout=1)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(
            f"another server is using {database}: SQLite is for one process, PostgreSQL for several"
        ) from None
    except OSError as error:
        raise StoreError(f"cannot open {database}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def refuse_unwritable(database: Database) -> None:
    """SQLite would open it for reading without a word, and fail at the first move."""
    if path := database.path:
        files = (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", ".lock"))
        for fault in (why_unwritable(path.parent, folder=True), *map(why_unwritable, files)):
            if fault:
                raise StoreError(f"no game could be saved in {database}: {fault}")


async def checkpoint(database: Database) -> None:
    """Copy what is new in the `-wal` into the file itself. No move waits for it."""
    await database.run(lambda c: c.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)"))


async def entries_outside(database: Database, path: Path) -> int:
    """How many entries a copy of the file alone would lack."""
    whole: int = (await database.run(lambda c: c.exec_driver_sql(_ENTRIES))).scalar_one()
    try:
        with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as alone:
            return max(0, whole - int(alone.execute(_ENTRIES).fetchone()[0]))
    except sqlite3.Error:
        return whole


def knock(database: Database) -> None:
    """Tell the server that a command has deleted rooms. PostgreSQL has its own way."""
    if database.path:
        _lock_of(database.path).touch()


def last_knock(path: Path) -> int:
    try:
        return _lock_of(path).stat().st_mtime_ns
    except OSError:
        return 0


def _lock_of(path: Path) -> Path:
    return Path(f"{path}.lock")
