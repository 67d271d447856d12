"""The web application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from machiavelli.resources import resource_folder
from machiavelli.rooms.context import Context
from machiavelli.rooms.registry import Registry
from machiavelli.settings import Settings
from machiavelli.store.store import open_store
from machiavelli.web import api, learn, monitoring, puzzles
from machiavelli.web.assets import Assets
from machiavelli.web.limits import AddressLimits
from machiavelli.web.pages import page_router
from machiavelli.web.refusals import answer_refusals
from machiavelli.web.services import Services
from machiavelli.web.socket import serve_socket
from machiavelli.workers import Workers

# Seconds that a job may wait for a worker. The page gives up on a request after 15.
_STUDY_PATIENCE = 12


@asynccontextmanager
async def running_app(settings: Settings, local_url: str | None = None) -> AsyncIterator[FastAPI]:
    """The app with its database open, or a StoreError. `local_url` is its address on the LAN."""
    assets = Assets(resource_folder("frontend"))
    async with open_store(settings.database_url) as store:
        game_workers = Workers(settings.workers)
        study_workers = Workers(settings.workers, _STUDY_PATIENCE)
        rooms = Registry(Context(store, settings, game_workers, assets.build))
        housekeeping = asyncio.create_task(rooms.keep_house())
        limits = AddressLimits(enabled=settings.rate_limits)
        share_url = settings.public_url or local_url
        try:
            yield _app(Services(settings, store, rooms, study_workers, limits, share_url), assets)
        finally:
            housekeeping.cancel()
            rooms.close()
            game_workers.close()
            study_workers.close()
            await asyncio.wait([housekeeping])


def _app(services: Services, assets: Assets) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False, root_path=services.settings.root_path)
    app.state.services = services
    answer_refusals(app)
    app.router.add_websocket_route("/ws/{room_id}", serve_socket)
    for router in (
        page_router(assets),
        api.router,
        learn.router,
        puzzles.router,
        monitoring.router,
    ):
        app.include_router(router)
    return app
