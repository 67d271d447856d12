"""The backups that a server makes by itself. Each is a process of its own, so no move waits."""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from filelock import FileLock, Timeout

from machiavelli.backup.folder import backups_in
from machiavelli.runtime.clock import Clock
from machiavelli.settings import Settings

logger = logging.getLogger(__name__)

HOUR = 60 * 60
# Often, since a laptop's timers stand still while it sleeps.
_LOOK_SECONDS = 60
_RETRY_SECONDS = HOUR


async def keep_backups(
    folder: Path, period: float, back_up: Callable[[], Awaitable[None]], clock: Clock
) -> None:
    """The folder says when one is due, so no restart or second server adds or skips any."""
    tried_at = -float("inf")
    while True:
        await clock.sleep(min(_LOOK_SECONDS, period))
        now = clock.now()
        if 0 <= now - tried_at < min(_RETRY_SECONDS, period):
            continue
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder / ".machiavelli.lock", timeout=0):
                if all(backup.made_at <= now - period for backup in backups_in(folder, now)):
                    tried_at = now
                    await back_up()
        except Timeout:
            pass
        except OSError as error:
            tried_at = now
            logger.error("No backup can be made in %s: %s", folder, error.strerror)


async def run_backup(folder: Path, settings: Settings) -> None:
    command = ["-P", "-m", "machiavelli", "backup", str(folder.resolve())]
    environment = os.environ | {"MACHIAVELLI_DATABASE_URL": settings.database_url}
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, env=environment, stderr=asyncio.subprocess.PIPE
    )
    try:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 10)
        _, said = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    for line in said.decode(errors="replace").splitlines() or ["it was killed"]:
        logger.log(logging.ERROR if process.returncode else logging.INFO, "Backup: %s", line)
