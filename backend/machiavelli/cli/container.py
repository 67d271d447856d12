"""What is different in a container, and in this project's image.

Only the image heeds a platform's PORT and DATABASE_URL: in a shell they may be another program's.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from machiavelli.settings import Settings, as_meant, read_settings
from machiavelli.store.database import Database

_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
_MOUNTS = Path("/proc/self/mounts")
_SQLITE_FILE = "machiavelli.db"


def inside() -> bool:
    return _data_folder() is not None or any(mark.exists() for mark in _MARKS)


def usual_port() -> str:
    return (_data_folder() and _variable("PORT")) or "8000"


def settings_here() -> Settings:
    """The settings, with the image's choice of database unless the host has made one."""
    settings, folder = read_settings(), _data_folder()
    if folder is None or "database_url" in settings.model_fields_set:
        return settings
    file, offered = folder / _SQLITE_FILE, _variable("DATABASE_URL")
    url = offered if offered and not _holds_games(file) else f"sqlite:///{file}"
    return settings.model_copy(update={"database_url": url})


def warnings(database: Database, settings: Settings) -> Iterator[str]:
    """What puts the games of a container at risk, and how to mend it."""
    folder = _data_folder()
    if folder is None:
        return
    if database.path and not _on_a_volume(database.path):
        yield (
            "the games are on the container's own disk, and go when it is removed or deployed "
            f"again. Mount a volume at {folder} (-v machiavelli:{folder}), or set DATABASE_URL"
        )
    if settings.backup_dir and not _on_a_volume(settings.backup_dir.resolve()):
        yield f"the backups go with the container. Mount a volume at {settings.backup_dir}"
    offered, own = _variable("DATABASE_URL"), _variable("MACHIAVELLI_DATABASE_URL")
    if offered and not own and offered != settings.database_url:
        yield (
            f"DATABASE_URL is not used, as {database.path} holds games. To move them: back up, "
            "set MACHIAVELLI_DATABASE_URL and restore"
        )


def _on_a_volume(path: Path) -> bool:
    """`os.path.ismount` misses a folder that is mounted from the container's own file system."""
    mounts = _MOUNTS.read_text(errors="replace") if _MOUNTS.exists() else ""
    points = {Path(line.split()[1].replace(r"\040", " ")) for line in mounts.splitlines()}
    return not points.isdisjoint((path, *path.parents[:-1]))


def _data_folder() -> Path | None:
    """The Dockerfile sets this."""
    folder = _variable("MACHIAVELLI_IMAGE_DATA")
    return Path(folder) if folder else None


def _variable(name: str) -> str:
    return as_meant(os.environ.get(name, ""))


def _holds_games(file: Path) -> bool:
    if not file.exists() or not file.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT 1 FROM rooms").fetchone() is not None
    except sqlite3.Error:
        # A file that cannot be read must be reported, not passed over for an empty database.
        return True
