"""What all the rooms of one server have in common."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from machiavelli.push.courier import Courier
from machiavelli.rooms.decide.circumstances import Timing
from machiavelli.runtime.clock import Clock
from machiavelli.runtime.workers import Workers
from machiavelli.settings import Settings
from machiavelli.store.store import Store


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    workers: Workers
    courier: Courier
    build: str
    rng: Random = field(default_factory=SystemRandom)

    @cached_property
    def clock(self) -> Clock:
        return self.store.clock

    @cached_property
    def timing(self) -> Timing:
        settings = self.settings
        return Timing(settings.mind_seconds, settings.resign_seconds, settings.bot_pace)
