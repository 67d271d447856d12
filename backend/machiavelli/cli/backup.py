"""`machiavelli backup` and `machiavelli restore`."""

import asyncio
import os
import pickle
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import IO

import click

from machiavelli.cli.container import settings_here
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.soundness import sound_entries
from machiavelli.settings import SettingsError
from machiavelli.store.backup import Outcome, read_rooms, write_rooms
from machiavelli.store.backup_file import BackupError, BackupWriter, SavedRoom, read_backup
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.logs import Tail

_FILE = click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))


@click.command()
@_FILE
def backup(file: str) -> None:
    """Save every room in FILE (- for standard output). The server may be running."""
    _run(lambda database: _back_up(file, database), f"cannot write {file}")


@click.command()
@_FILE
@click.option(
    "--replace",
    is_flag=True,
    help="Also put rooms that exist back to how the backup has them. Stop every server first.",
)
def restore(file: str, replace: bool) -> None:
    """Add the rooms of a backup (- for standard input) that the database lacks, all or none."""
    _run(lambda database: _restore(file, database, replace), f"cannot restore {file}")


def _run(work: Callable[[Database], Awaitable[str]], failure: str) -> None:
    async def with_database() -> str:
        database = Database(settings_here().database_url)
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        # Standard output may be the backup itself.
        click.echo(asyncio.run(with_database()), err=True)
    except (SettingsError, StoreError) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{failure}: {error.strerror}") from None


async def _back_up(file: str, database: Database) -> str:
    count = 0
    async with aclosing(read_rooms(database)) as rooms:
        # Nothing is written until the database has answered.
        room = await anext(rooms, None)
        with _output(file, database) as output:
            writer = BackupWriter(output)
            while room:
                writer.add(room)
                count += 1
                room = await anext(rooms, None)
            writer.finish()
    return f"Saved {_rooms(count)} from {database}"


@contextmanager
def _output(file: str, database: Database) -> Iterator[IO[bytes]]:
    """A file takes its name only once it is whole and on disk. Only its owner may read it."""
    if file == "-" or (Path(file).exists() and not Path(file).is_file()):
        with click.open_file(file, "wb") as stream:
            yield stream
            stream.flush()
        return
    path = Path(file).resolve()
    if str(path).removesuffix("-wal").removesuffix("-shm") == str(database.path):
        raise BackupError(f"{file} is the database itself: name another file")
    descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
            output.flush()
            os.fsync(output)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


async def _restore(file: str, database: Database, replace: bool) -> str:
    # The whole file is checked first: a bad one touches no database, a slow pipe holds no lock.
    with tempfile.TemporaryFile() as checked:
        count = 0
        with open(sys.stdin.fileno() if file == "-" else file, "rb") as source:  # noqa: PTH123
            for room in read_backup(source, "the input" if file == "-" else file, len):
                rows = [(seq, body.encode()) for seq, (_, body) in enumerate(room.entries, 1)]
                try:
                    sound_entries(Tail(rows, len(rows)))
                except RoomError as fault:
                    raise BackupError(f"room {room.id}: {fault}") from None
                pickle.dump(room, checked)
                count += 1

        def checked_rooms() -> Iterator[SavedRoom]:
            checked.seek(0)
            return (pickle.load(checked) for _ in range(count))

        return _report(await write_rooms(database, checked_rooms, replace=replace), database)


def _report(outcomes: Counter[Outcome], database: Database) -> str:
    lines = [f"Restored {_rooms(outcomes['added'] + outcomes['replaced'])} to {database}"]
    if outcomes["kept"]:
        lines.append(
            f"Left alone {_rooms(outcomes['kept'])} that it had, with the same or later moves"
        )
    return "\n".join(lines)


def _rooms(count: int) -> str:
    return "1 room" if count == 1 else f"{count} rooms"
