"""A SQLite file serves one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError


@contextmanager
def sole_server(database: Database) -> Iterator[None]:
    """Hold the file against other servers. The system lets go if the process dies."""
    if database.path is None:
        yield
        return
    lock = FileLock(f"{database.path}.lock", timeout=1)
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
