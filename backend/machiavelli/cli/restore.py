"""`machiavelli restore`."""

import io
import os
import pickle
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import IO

import click

from machiavelli.backup.file import BackupError, LeftOut, SavedProfile, SavedRoom, read_backup
from machiavelli.backup.judging import examine_again
from machiavelli.backup.profiles import examine_profile
from machiavelli.backup.restore import Batch, Outcome, write_backup
from machiavelli.cli.backup import fail_if_left_out
from machiavelli.cli.database import counted, printable, progress, with_database
from machiavelli.settings import Settings
from machiavelli.store.database import Database
from machiavelli.store.outbox import Key

_ENTRIES_IN_A_BATCH = 2000


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option(
    "--replace",
    is_flag=True,
    help="Also put what exists back to how the backup has it. Stop every server first.",
)
@click.option("--room", "only", multiple=True, metavar="ROOM", help="Restore only this room.")
@click.option("--profile", multiple=True, metavar="PROFILE", help="Restore only this profile.")
def restore(file: str, replace: bool, only: tuple[str, ...], profile: tuple[str, ...]) -> None:
    """Add the rooms and profiles of a backup (- for standard input) that the database lacks.

    To mend one damaged room: `machiavelli rooms delete ROOM`, then restore with `--room ROOM`
    from the last backup that has it. A profile is mended in the same way.
    """
    wanted = dict.fromkeys(only, "room") | dict.fromkeys(profile, "profile")

    async def put_back(database: Database, _settings: Settings) -> list[LeftOut]:
        # The whole file is checked first: a bad one touches no database, a slow pipe holds no lock.
        with tempfile.TemporaryFile() as spool:
            checked = _Checked(spool)
            with open(sys.stdin.fileno() if file == "-" else file, "rb") as source:  # noqa: PTH123
                checked.read(source, "the input" if file == "-" else file, wanted)
            with progress("Restoring", checked.count) as advance:
                outcomes = await write_backup(
                    database, lambda: checked.batches(advance), checked.key, replace=replace
                )
        _report(outcomes, database)
        return checked.left_out

    try:
        fail_if_left_out(with_database(put_back))
    except OSError as error:
        raise click.ClickException(f"cannot restore {file}: {error.strerror}") from None


class _Checked:
    """A backup's sound rooms and profiles, kept in a file, as they may not fit in memory."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._batch: list[SavedRoom | SavedProfile] = []
        self._entries = 0
        self.count = 0
        self.key: Key | None = None
        self.left_out: list[LeftOut] = []

    def read(self, source: io.BufferedReader, name: str, only: Mapping[str, str]) -> None:
        size = os.fstat(source.fileno()).st_size if source.seekable() else None
        unseen, done = set(only), 0
        with progress("Checking", size) as advance:
            for items_read, item in enumerate(read_backup(source, name), 1):
                if isinstance(item, Key):
                    self.key = None if only else item
                elif not only or item.id in only:
                    unseen.discard(item.id)
                    self._take(item)
                position = source.tell() if size else items_read
                advance(position - done)
                done = position
        if unseen:
            raise BackupError(printable(f"{name} has no {only[min(unseen)]} {min(unseen)}"))
        self._end_batch()

    def batches(self, advance: Callable[[int], None]) -> Iterator[Batch]:
        self._spool.seek(0)
        left = self.count
        while left:
            yield (batch := pickle.load(self._spool))
            advance(len(batch))
            left -= len(batch)

    def _take(self, item: SavedRoom | SavedProfile | LeftOut) -> None:
        if not isinstance(item, LeftOut):
            item = examine_again(item) if isinstance(item, SavedRoom) else examine_profile(item)
        if isinstance(item, LeftOut):
            self.left_out.append(item)
            return
        self._batch.append(item)
        self._entries += len(item.entries if isinstance(item, SavedRoom) else item.rows)
        if self._entries >= _ENTRIES_IN_A_BATCH:
            self._end_batch()

    def _end_batch(self) -> None:
        pickle.dump(self._batch, self._spool)
        self.count += len(self._batch)
        self._batch, self._entries = [], 0


def _report(outcomes: Counter[Outcome], database: Database) -> None:
    restored = counted(outcomes["added"] + outcomes["replaced"])
    click.echo(f"Restored {restored} to {database}", err=True)
    if count := outcomes["profiles"]:
        click.echo(f"Restored {counted(count, 'profile')}", err=True)
    if kept := outcomes["kept"]:
        click.echo(
            f"Left alone {counted(kept)} that it had, with the same or later moves", err=True
        )
