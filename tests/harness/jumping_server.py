"""Real server processes whose time a test can move ahead, all at once and across restarts.

Run as a module, this is the `machiavelli` command with such a clock.
"""

import asyncio
import mmap
import struct
import sys
import time
from pathlib import Path

_LOOK_SECONDS = 0.05


class SharedTime:
    """The real time, plus the seconds that are written in a file."""

    def __init__(self, path):
        self.path = Path(path)
        if not self.path.exists():
            self.path.write_bytes(bytes(8))
        with self.path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 8)

    @property
    def command(self):
        """For `Server(command=…)`."""
        return [sys.executable, __file__, str(self.path)]

    @property
    def ahead(self):
        return struct.unpack("q", self._memory)[0]

    def now(self):
        return time.time() + self.ahead

    def advance(self, seconds):
        self._memory[:] = struct.pack("q", self.ahead + int(seconds))


class _Alarm:
    def __init__(self, shared, when, callback):
        self._shared, self._when, self._callback = shared, when, callback
        self._timer = asyncio.get_running_loop().call_soon(self._look)

    def _look(self):
        left = self._when - self._shared.now()
        if left > 0:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(min(left, _LOOK_SECONDS), self._look)
        else:
            self._callback()

    def cancel(self):
        self._timer.cancel()


def _run_command(shared):
    from machiavelli.cli import main
    from machiavelli.runtime.clock import Clock

    async def sleep(clock, seconds):
        rung = asyncio.Event()
        alarm = clock.call_at(clock.now() + seconds, rung.set)
        try:
            await rung.wait()
        finally:
            alarm.cancel()

    Clock.now = lambda _: shared.now()
    Clock.awake = lambda _: time.monotonic() + shared.ahead
    Clock.call_at = lambda _, when, callback: _Alarm(shared, when, callback)
    Clock.sleep = sleep
    main(prog_name="machiavelli")


if __name__ == "__main__":
    _run_command(SharedTime(sys.argv.pop(1)))
