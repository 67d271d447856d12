"""`machiavelli backup`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from machiavelli.backup.file import BackupError, LeftOut
from machiavelli.backup.reading import one_instant
from machiavelli.backup.saving import Saving
from machiavelli.cli.database import counted, printable, progress, with_database
from machiavelli.settings import Settings
from machiavelli.store.database import Database


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
def backup(file: str) -> None:
    """Save every room and profile in FILE (- for standard output). The server may be running.

    If FILE is a folder, or ends in a slash, the backup gets a dated name there, and only the last
    few are kept.
    """

    async def back_up(database: Database, settings: Settings) -> list[LeftOut]:
        path, dated = Path(file).resolve(), None
        if str(path).removesuffix("-wal").removesuffix("-shm") == str(database.path):
            raise BackupError(f"{path} is the database itself: name another file")
        # Nothing is written until the database has answered.
        async with one_instant(database) as instant:
            with progress("Saving", await instant.room_count()) as advance:
                saving = Saving(instant, advance)
                if file != "-" and (path.is_dir() or file.endswith(("/", os.sep))):
                    dated = await saving.to_folder(path, settings.backup_keep)
                elif file == "-" or (Path(file).exists() and not Path(file).is_file()):
                    with click.open_file(file, "wb") as stream:
                        await saving.to_stream(stream)
                elif earlier := await saving.to_file(path):
                    click.echo(f"Kept the earlier backup as {earlier}", err=True)
        # Standard output may be the backup itself.
        saved = _listed({"room": 0} | saving.saved)
        click.echo(f"Saved {saved} from {database}{f' as {dated}' if dated else ''}", err=True)
        return saving.left_out

    try:
        fail_if_left_out(with_database(back_up))
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from None


def fail_if_left_out(items: Sequence[LeftOut]) -> None:
    for item in items:
        click.echo(printable(f"Left out {item.what} {item.id}: {item.why}"), err=True)
    if items:
        raise click.ClickException(
            f"{_listed(Counter(item.what for item in items))} left out. An earlier backup may "
            "have what is missing: see `machiavelli restore --help`"
        )


def _listed(counts: Mapping[str, int]) -> str:
    return " and ".join(counted(count, noun) for noun, count in counts.items())
