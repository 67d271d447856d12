"""A server's rooms, put together with all that works for them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from machiavelli.push.courier import Courier
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.live.housekeeping import keep_house
from machiavelli.rooms.live.registry import Registry
from machiavelli.runtime.background import running
from machiavelli.runtime.workers import Workers
from machiavelli.settings import Settings
from machiavelli.store.store import Store


@asynccontextmanager
async def running_rooms(store: Store, settings: Settings, build: str) -> AsyncIterator[Registry]:
    async def forget_device(room: str, endpoint: str) -> None:
        await rooms.forget_device(room, endpoint)

    courier = Courier(store, settings, store.clock, forget_device)
    with (
        closing(Workers(settings.workers)) as workers,
        closing(Registry(Context(store, settings, workers, courier, build))) as rooms,
    ):
        async with running(courier.run()), running(keep_house(rooms)):
            yield rooms
