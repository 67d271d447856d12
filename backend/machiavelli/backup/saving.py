"""Writing a backup to a stream, a file or a folder of dated ones."""

import os
import tempfile
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from machiavelli.backup.file import BackupError, BackupWriter, LeftOut, SavedRoom, read_backup
from machiavelli.backup.folder import DRAFT_PREFIX, backups_in, dated_path, rotate
from machiavelli.backup.judging import examine
from machiavelli.backup.reading import Instant
from machiavelli.runtime.files import flush_to_disk


@dataclass
class Saving:
    """One backup, and what came of it. `advance` is told of each room."""

    instant: Instant
    advance: Callable[[int], None]
    saved: Counter[str] = field(default_factory=Counter)
    left_out: list[LeftOut] = field(default_factory=list)

    async def to_stream(self, output: IO[bytes]) -> None:
        instant = self.instant
        people = await instant.profile_count()
        writer = BackupWriter(output, await instant.key(), profiles=people > 0)
        async for stored in instant.rooms():
            writer.add(room := examine(stored))
            self._count(room, "room")
            self.advance(1)
        async for profile in instant.profiles():
            writer.add(profile)
            self._count(profile, "profile")
        writer.finish()
        output.flush()

    async def to_file(self, path: Path) -> Path | None:
        """Gives the new name of a complete backup that this incomplete one would have replaced."""
        with _draft_in(path.parent) as draft:
            await self._to_disk(draft)
            earlier = None
            if self.left_out and _holds(path, LeftOut) is False:
                earlier = path.replace(path.with_stem(f"{path.stem}-last-complete"))
            draft.replace(path)
        return earlier

    async def to_folder(self, folder: Path, keep: int) -> Path | None:
        """Gives its dated name. A server that has lost its rooms must not rotate theirs away."""
        began = time.time()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not await self.instant.room_count() and (
            not await self.instant.profile_count()
            or any(_holds(backup.path, SavedRoom) for backup in backups_in(folder, began))
        ):
            return None
        with _draft_in(folder) as draft:
            await self._to_disk(draft)
            with draft.open("rb") as written:
                deque(read_backup(written, "the new backup"), maxlen=0)
            dated = draft.replace(dated_path(folder, began, complete=not self.left_out))
        rotate(folder, keep, time.time())
        return dated

    async def _to_disk(self, draft: Path) -> None:
        with draft.open("wb") as output:
            await self.to_stream(output)
            flush_to_disk(output)

    def _count(self, item: object, what: str) -> None:
        if isinstance(item, LeftOut):
            self.left_out.append(item)
        else:
            self.saved[what] += 1


def _holds(path: Path, kind: type) -> bool | None:
    """None if it is no backup."""
    with suppress(OSError, BackupError), path.open("rb") as file:
        return any(isinstance(item, kind) for item in read_backup(file, path.name))
    return None


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A backup takes its name only once it is whole and on disk. Only its owner may read it."""
    descriptor, name = tempfile.mkstemp(prefix=DRAFT_PREFIX, dir=folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
