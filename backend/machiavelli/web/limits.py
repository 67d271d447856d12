"""How much a client may send, and how often."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from starlette.requests import HTTPConnection

LARGEST_FRAME = 16 * 1024
LARGEST_BODY = 16 * 1024
BODY_SECONDS = 30
# Past this a frame is not even read, and the socket closes with 1009.
LARGEST_FRAME_READ = 64 * 1024
LARGEST_BACKLOG = 512 * 1024
_MOST_ALLOWANCES = 20_000


class Rate(NamedTuple):
    burst: float
    per_second: float


COMMANDS = Rate(300, 50)
HINTS = Rate(30, 1)
CHAT = Rate(20, 1)
NEW_ROOMS = Rate(60, 1 / 30)
REQUESTS = Rate(600, 20)
HEAVY_REQUESTS = Rate(40, 1)
# Seconds of the solver's CPU, for reviews, replays, records, puzzles and positions.
WORK_SECONDS = Rate(90, 0.5)


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_now", "_rate")

    def __init__(self, rate: Rate, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._rate = rate
        self._left = rate.burst
        self._at = now()

    def take(self, amount: float = 1) -> bool:
        now = self._now()
        gained = max(0, now - self._at) * self._rate.per_second
        self._left = min(self._rate.burst, self._left + gained)
        self._at = now
        if self._left < amount:
            return False
        self.spend(amount)
        return True

    def spend(self, amount: float) -> None:
        """Unlike `take`, this may run into debt."""
        self._left -= amount


class Limits:
    """An allowance for each rate and client address, or other name. The stalest are forgotten."""

    def __init__(self, *, enabled: bool, now: Callable[[], float] = time.monotonic) -> None:
        self._enabled = enabled
        self._now = now
        self._allowances: OrderedDict[tuple[Rate, str], Allowance] = OrderedDict()

    def fresh(self, rate: Rate) -> Allowance:
        """For the caller to keep, as a socket does."""
        return Allowance(rate if self._enabled else Rate(math.inf, 0), self._now)

    def take(self, rate: Rate, who: HTTPConnection | str) -> bool:
        return self.allowance(rate, who).take()

    def allowance(self, rate: Rate, who: HTTPConnection | str) -> Allowance:
        name = who if isinstance(who, str) else _household(who.client.host if who.client else "")
        allowance = self._allowances.pop((rate, name), None) or self.fresh(rate)
        self._allowances[rate, name] = allowance
        if len(self._allowances) > _MOST_ALLOWANCES:
            self._allowances.popitem(last=False)
        return allowance


def _household(host: str) -> str:
    """One home has one IPv4 address, but a whole /64 of IPv6 ones."""
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    if address.version == 4:
        return host
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
