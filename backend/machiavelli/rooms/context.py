"""What all the rooms of one server have in common."""

from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from machiavelli.protocol.frames import Waits
from machiavelli.settings import Settings
from machiavelli.store.store import Store
from machiavelli.workers import Workers


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    workers: Workers
    build: str
    rng: Random = field(default_factory=SystemRandom)

    @cached_property
    def waits(self) -> Waits:
        return Waits(mind=self.settings.mind_seconds, resign=self.settings.resign_seconds)
