"""What the server needs of the file system, asked before it is too late."""

import contextlib
import os
import sys
from pathlib import Path
from typing import IO


def why_unwritable(path: Path, *, folder: bool = False) -> str | None:
    """One line for the host. A path that does not exist is writable if it can be made."""
    nearest = next(place for place in (path, *path.resolve().parents) if os.path.exists(place))  # noqa: PTH110
    needs_folder = folder or nearest != path
    if needs_folder and not nearest.is_dir():
        return f"{nearest} is a file, not a folder"
    wanted = os.R_OK | os.W_OK | (os.X_OK if needs_folder else 0)
    if os.access(nearest, wanted, effective_ids=os.access in os.supports_effective_ids):
        return None
    if sys.platform == "win32":
        return f"{nearest} is read-only"
    fault, owner = f"user id {os.geteuid()} cannot write {nearest}", nearest.stat()
    if os.statvfs(nearest).f_flag & os.ST_RDONLY:
        return f"{fault}: it is mounted read-only"
    if owner.st_uid == os.geteuid():
        return f"{fault}: `chmod -R u+rwX` it"
    chown = f"`chown -R {os.geteuid()}` it"
    if owner.st_uid == 0:
        return f"{fault}, which is root's: {chown}"
    # A NAS's shares often cannot change hands.
    as_owner = f"run as that user (in Docker, --user {owner.st_uid}:{owner.st_gid})"
    return f"{fault}, which is user {owner.st_uid}'s: {as_owner}, or {chown}"


def flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's cache. Network shares offer nothing more.
        with contextlib.suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
    os.fsync(file)
