"""A folder of dated backups, of which the last few are kept. Other files in it are left alone."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

_NAME = re.compile(r"machiavelli-(?P<date>[\dT-]{17}Z)(?P<incomplete>-incomplete)?\.jsonl")
# No colon, which Windows forbids.
_DATE = "%Y-%m-%dT%H%M%SZ"
_DAY = 24 * 60 * 60
DRAFT_PREFIX = ".machiavelli-draft-"


@dataclass(frozen=True, slots=True)
class DatedBackup:
    """It is `complete` unless a damaged room was left out of it."""

    path: Path
    made_at: float
    complete: bool


def dated_path(folder: Path, made_at: float, *, complete: bool) -> Path:
    date = datetime.fromtimestamp(made_at, UTC).strftime(_DATE)
    return folder / f"machiavelli-{date}{'' if complete else '-incomplete'}.jsonl"


def backups_in(folder: Path, now: float) -> list[DatedBackup]:
    """Newest first. One that a wrong clock dated in the future is not counted, nor ever deleted."""
    found = []
    for path in folder.glob("machiavelli-*.jsonl"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name["date"], _DATE).replace(tzinfo=UTC).timestamp()
                found.append(DatedBackup(path, made_at, not name["incomplete"]))
    past = [backup for backup in found if backup.made_at <= now]
    return sorted(past, key=lambda backup: backup.made_at, reverse=True)


def rotate(folder: Path, keep: int, now: float) -> None:
    """Keep the last few, and the last few complete ones however many others have come since."""
    backups = backups_in(folder, now)
    kept = {*backups[:keep], *[backup for backup in backups if backup.complete][:keep]}
    for backup in set(backups) - kept:
        backup.path.unlink(missing_ok=True)
    # What a killed backup left.
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < now - _DAY:
                draft.unlink()
