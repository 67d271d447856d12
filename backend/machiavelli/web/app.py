"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI

from machiavelli.profiles.caller import ProfileError
from machiavelli.profiles.upkeep import keep_profiles
from machiavelli.resources import resource_folder
from machiavelli.rooms.live.serving import running_rooms
from machiavelli.runtime.background import running
from machiavelli.runtime.clock import Clock
from machiavelli.runtime.workers import Workers
from machiavelli.settings import Settings
from machiavelli.store.store import open_store
from machiavelli.web import api, learn, me, monitoring, puzzles, seats, subscriptions
from machiavelli.web.assets import Assets
from machiavelli.web.limits import Limits
from machiavelli.web.me.common import answer_profile_error
from machiavelli.web.pages import page_router
from machiavelli.web.refusals import answer_refusals
from machiavelli.web.services import Services

# Seconds that a job may wait for a worker. The page gives up on a request after 15.
_STUDY_PATIENCE = 12


@asynccontextmanager
async def running_app(
    settings: Settings, local_url: str | None = None, clock: Clock | None = None
) -> AsyncIterator[FastAPI]:
    """The app with its database open, or a StoreError. `local_url` is its address on the LAN."""
    assets = Assets(resource_folder("frontend"))
    async with (
        open_store(settings.database_url, clock) as store,
        running_rooms(store, settings, assets.build) as rooms,
        running(keep_profiles(rooms)),
    ):
        with closing(Workers(settings.workers, _STUDY_PATIENCE)) as study_workers:
            limits = Limits(enabled=settings.rate_limits, now=store.clock.now)
            share_url = settings.public_url or local_url
            services = Services(settings, store, rooms, study_workers, limits, share_url)
            yield web_app(services, assets)


def web_app(services: Services, assets: Assets) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False, root_path=services.settings.root_path)
    app.state.services = services
    answer_refusals(app)
    app.add_exception_handler(ProfileError, answer_profile_error)
    for router in (
        page_router(assets),
        api.router,
        seats.router,
        me.router,
        subscriptions.router,
        learn.router,
        puzzles.router,
        monitoring.router,
    ):
        app.include_router(router)
    return app
