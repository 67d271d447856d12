"""What the commands that work on the database share."""

import asyncio
import itertools
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TypeVar

import click

from machiavelli.cli.container import settings_here
from machiavelli.settings import Settings, SettingsError
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.schema import migrate_beside_servers, revision_in_use

T = TypeVar("T")


def with_database(work: Callable[[Database, Settings], Awaitable[T]]) -> T:
    """A wrong setting or a failing database ends the command with one line."""

    async def run() -> T:
        settings = settings_here()
        database = Database(settings.database_url)
        try:
            return await work(database, settings)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except (SettingsError, StoreError) as error:
        raise click.ClickException(str(error)) from None


async def open_beside_servers(database: Database) -> None:
    """For a command that changes a database which some server has made."""
    await revision_in_use(database)
    await migrate_beside_servers(database)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and nothing elsewhere. Gives the function that advances it."""
    with click.progressbar(
        itertools.count() if total is None else range(total),
        label=label,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        show_pos=total is None,
        update_min_steps=max(1, (total or 0) // 200),
    ) as bar:
        yield bar.update


def counted(count: int, noun: str = "room") -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def local_time(seconds: float) -> str:
    """Of a fixed width, even for a damaged number."""
    try:
        return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return "?".ljust(16)


def printable(text: str) -> str:
    """Players' text, or a damaged row's, without anything that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\N{ZERO WIDTH JOINER}" else "?" for c in text)
