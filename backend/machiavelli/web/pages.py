"""The routes that serve the page."""

import asyncio
import re

from fastapi import APIRouter, Request
from starlette.responses import Response

from machiavelli.rooms.log.faults import RoomError
from machiavelli.store.errors import UnavailableError
from machiavelli.web.assets import Asset, Assets
from machiavelli.web.limits import REQUESTS
from machiavelli.web.refusals import NOT_FOUND, RefusedError
from machiavelli.web.services import charge, find_room, services_of

_READ = ["GET", "HEAD"]
_FOR_EVER = "public, max-age=31536000, immutable"
_ASK_AGAIN = "no-cache"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
_TITLE_SECONDS = 1
_PLAIN_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


def page_router(assets: Assets) -> APIRouter:
    router = APIRouter()

    def page(request: Request, root: str, title: str | None = None) -> Response:
        # Chat apps fetch a preview's picture only by a whole address.
        top = services_of(request).settings.public_url or str(request.base_url)
        picture = f"{top.rstrip('/')}/static/{assets.build}/icons/preview.jpg"
        texts = {"title": title or "Machiavelli", "picture": picture}
        return _serve(request, assets.filled_in("index.html", root, texts), _ASK_AGAIN)

    @router.api_route("/", methods=_READ)
    async def home(request: Request) -> Response:
        return page(request, "./")

    @router.api_route("/r/{room_id}", methods=_READ)
    async def room(request: Request, room_id: str) -> Response:
        return page(request, "../", await _title_of(request, room_id))

    @router.api_route("/r/{room_id}/", methods=_READ)
    async def room_with_slash(request: Request, room_id: str) -> Response:
        return page(request, "../../", await _title_of(request, room_id))

    @router.api_route("/manifest.webmanifest", methods=_READ)
    @router.api_route("/sw.js", methods=_READ)
    async def top_level_file(request: Request) -> Response:
        name = request.scope["path"].rpartition("/")[2]
        return _serve(request, assets.filled_in(name, "./"), _ASK_AGAIN)

    @router.api_route("/static/{build}/{name:path}", methods=_READ)
    async def static_file(request: Request, build: str, name: str) -> Response:
        # Making a file ready can take a tenth of a second, which no game should wait for.
        asset = await asyncio.to_thread(assets.find, name)
        if asset is None:
            raise RefusedError(NOT_FOUND)
        # In the middle of an upgrade, a page of one build may ask a server of another.
        caching = _FOR_EVER if build == assets.build else "no-store"
        return _serve(request, asset, caching)

    return router


async def _title_of(request: Request, room_id: str) -> str | None:
    """For a chat's preview. Without it the page is still served, and says what is wrong."""
    try:
        charge(request, REQUESTS)
        async with asyncio.timeout(_TITLE_SECONDS):
            room = await find_room(request, room_id)
            return (await room.current_state()).title
    except (RefusedError, RoomError, UnavailableError, TimeoutError):
        return None


def _serve(request: Request, asset: Asset, caching: str) -> Response:
    headers = {
        "cache-control": caching,
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    if caching != _FOR_EVER or asset.media_type in ("text/html", "image/svg+xml"):
        host = request.headers.get("host", "")
        # Older Safari does not count a page's own sockets as 'self'.
        sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
        headers["content-security-policy"] = _POLICY + sockets
        headers["referrer-policy"] = "no-referrer"
    body = asset.body
    if "gzip" in request.headers.get("accept-encoding", "") and asset.gzipped:
        body, headers["content-encoding"] = asset.gzipped, "gzip"
    return Response(body, headers=headers, media_type=asset.media_type)
