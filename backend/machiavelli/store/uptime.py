"""Since when moves could be made without a break, on this server or on any beside it."""

from machiavelli.runtime.clock import Clock

_SHORTEST_SLEEP_SECONDS = 5


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.begin()

    def begin(self, since: float | None = None) -> None:
        """After a break, or on joining servers that have been up `since` then."""
        self._since = since or self._clock.now()
        self._asleep = self._time_asleep()

    @property
    def since(self) -> float:
        # A laptop with its lid closed is no server either.
        if self._time_asleep() - self._asleep > _SHORTEST_SLEEP_SECONDS:
            self.begin()
        return self._since

    def _time_asleep(self) -> float:
        return self._clock.now() - self._clock.awake()
