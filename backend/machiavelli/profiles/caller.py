"""Whose key a request has, and changing their profile for as long as that key holds."""

from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import Double, Executable, bindparam, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.model.tokens import derived_token, hash_token
from machiavelli.store.database import Work
from machiavelli.store.profile_tables import devices, profiles
from machiavelli.store.store import Store

T = TypeVar("T")

UNKNOWN_KEY = Refusal("unknown_key", "This key opens no profile. It may have been signed out.")
# Noting every request would make each read a write.
_SEEN_SECONDS = 10 * 60
_BY_KEY = (
    select(devices.c.profile, devices.c.id, cast(devices.c.last_seen, Double))
    .join(profiles, profiles.c.id == devices.c.profile)
    .where(devices.c.key_hash == bindparam("hash"))
)


class ProfileError(Exception):
    """What was asked of a profile is refused, and its transaction is undone."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


@dataclass(frozen=True, slots=True)
class Caller:
    """A device that has shown its key. Any method may raise ProfileError or UnavailableError."""

    store: Store
    profile: str
    device: str
    key: str = field(repr=False)

    @property
    def now(self) -> float:
        return self.store.clock.now()

    def token_from(self, hold: str) -> str:
        """This device's token at a seat. It is made from the key, so nothing secret is stored."""
        return derived_token(self.key, f"seat {hold}")

    async def read(self, work: Work[T]) -> T:
        return await self.store.database.run(work)

    async def change(self, work: Work[T]) -> T:
        """A profile's changes are made one at a time, so none outruns its device's signing out."""

        async def guarded(connection: AsyncConnection) -> T:
            await lock(connection, self.profile, self.now)
            if not (await connection.execute(_BY_KEY, {"hash": hash_token(self.key)})).first():
                raise ProfileError(UNKNOWN_KEY)
            return await work(connection)

        return await self.store.database.run(guarded, commit=True)

    async def execute(self, *statements: Executable) -> int:
        """Returns how many rows the last one changed."""

        async def execute(connection: AsyncConnection) -> int:
            return [(await connection.execute(each)).rowcount for each in statements][-1]

        return await self.change(execute)


async def identify(store: Store, key: str) -> Caller:
    found = await store.database.run(lambda c: c.execute(_BY_KEY, {"hash": hash_token(key)}))
    if (row := found.first()) is None:
        raise ProfileError(UNKNOWN_KEY)
    profile, device, last_seen = row
    caller = Caller(store, profile, device, key)
    if caller.now - last_seen > _SEEN_SECONDS:
        await caller.execute(
            devices.update().where(devices.c.id == device).values(last_seen=caller.now)
        )
    return caller


async def lock(connection: AsyncConnection, profile: str, now: float) -> bool:
    """Holds a profile until the transaction ends, and counts as using it. False if it is gone."""
    used = profiles.update().where(profiles.c.id == profile).values(used_at=now)
    return (await connection.execute(used)).rowcount > 0
