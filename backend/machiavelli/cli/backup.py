"""`machiavelli backup`."""

import os
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import click

from machiavelli.backup.file import BackupError, BackupWriter, LeftOut, read_backup
from machiavelli.backup.folder import DRAFT_PREFIX, dated_path, rotate
from machiavelli.backup.judging import examine
from machiavelli.backup.reading import Instant, one_instant
from machiavelli.cli.database import counted, printable, progress, with_database
from machiavelli.settings import Settings
from machiavelli.store.database import Database


@dataclass(slots=True)
class _Tally:
    saved: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    dated: Path | None = None


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
def backup(file: str) -> None:
    """Save every room in FILE (- for standard output). The server may be running.

    If FILE is a folder, the backup gets a dated name there, and only the last few are kept.
    """

    async def back_up(database: Database, settings: Settings) -> list[LeftOut]:
        # Nothing is written until the database has answered.
        async with one_instant(database) as instant:
            if file != "-" and Path(file).is_dir():
                tally = await _to_folder(instant, Path(file), settings.backup_keep)
            elif file == "-" or (Path(file).exists() and not Path(file).is_file()):
                with click.open_file(file, "wb") as stream:
                    tally = await _write(instant, stream)
            else:
                tally = await _to_file(instant, Path(file).resolve(), database)
        # Standard output may be the backup itself.
        place = f" as {tally.dated}" if tally.dated else ""
        click.echo(f"Saved {counted(tally.saved)} from {database}{place}", err=True)
        return tally.left_out

    try:
        fail_if_left_out(with_database(back_up))
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from None


def fail_if_left_out(rooms: Sequence[LeftOut]) -> None:
    for room in rooms:
        click.echo(printable(f"Left out room {room.id}: {room.why}"), err=True)
    if rooms:
        raise click.ClickException(
            f"{counted(len(rooms))} left out. An earlier backup may have what is missing: "
            "see `machiavelli restore --help`"
        )


async def _write(instant: Instant, output: IO[bytes]) -> _Tally:
    writer, tally = BackupWriter(output, await instant.key()), _Tally()
    with progress("Saving", await instant.room_count()) as advance:
        async for stored in instant.rooms():
            writer.add(room := examine(stored))
            if isinstance(room, LeftOut):
                tally.left_out.append(room)
            else:
                tally.saved += 1
            advance(1)
    writer.finish()
    output.flush()
    return tally


async def _to_file(instant: Instant, path: Path, database: Database) -> _Tally:
    if str(path).removesuffix("-wal").removesuffix("-shm") == str(database.path):
        raise BackupError(f"{path} is the database itself: name another file")
    with _draft_in(path.parent) as draft:
        tally = await _write_to_disk(instant, draft)
        if tally.left_out and _is_complete_backup(path):
            earlier = path.replace(path.with_stem(f"{path.stem}-last-complete"))
            click.echo(f"Kept the earlier backup as {earlier}", err=True)
        draft.replace(path)
    return tally


def _is_complete_backup(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not any(isinstance(item, LeftOut) for item in read_backup(file, path.name))
    except (OSError, BackupError):
        return False


async def _to_folder(instant: Instant, folder: Path, keep: int) -> _Tally:
    # A server that has lost its database must not rotate the backups of it away.
    if not await instant.room_count():
        return _Tally()
    began = time.time()
    with _draft_in(folder) as draft:
        tally = await _write_to_disk(instant, draft)
        with draft.open("rb") as written:
            deque(read_backup(written, "the new backup"), maxlen=0)
        tally.dated = draft.replace(dated_path(folder, began, complete=not tally.left_out))
    rotate(folder, keep, time.time())
    return tally


async def _write_to_disk(instant: Instant, draft: Path) -> _Tally:
    with draft.open("wb") as output:
        tally = await _write(instant, output)
        os.fsync(output)
    return tally


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A backup takes its name only once it is whole and on disk. Only its owner may read it."""
    descriptor, name = tempfile.mkstemp(prefix=DRAFT_PREFIX, dir=folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
