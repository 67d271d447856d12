"""Going to the public address as a friend's browser would."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from machiavelli.cli.findings import Finding
from machiavelli.rooms.model.tokens import new_room_id
from machiavelli.settings import Settings

_PATIENCE_SECONDS = 10
_NO_SUCH_ROOM = 4404


async def visit(settings: Settings) -> AsyncIterator[Finding]:
    url = settings.public_url
    if url is None:
        remedy = "Set MACHIAVELLI_PUBLIC_URL to the address that friends open, to have it tried."
        yield Finding("note", "address", "no public address is set", remedy)
        return
    trust = httpx.create_ssl_context()
    async with httpx.AsyncClient(verify=trust, trust_env=False, timeout=_PATIENCE_SECONDS) as http:
        try:
            if fault := _wrong_answer(url, await http.get(f"{url}healthz")):
                yield fault
                return
            metrics = await http.get(f"{url}metrics")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            yield _unreachable(url, error)
            return
    if failure := await _socket_failure(url, trust):
        remedy = "The proxy must pass on WebSockets: the Upgrade, Connection and Host headers."
        yield Finding("fault", "address", f"{url} opens, but a game's socket {failure}", remedy)
    else:
        yield Finding("ok", "address", f"{url} answers, and so do its sockets")
    if not url.startswith("https:"):
        remedy = "A tunnel gives https with no domain: see docs/hosting.md."
        yield Finding("note", "address", "over http, the app cannot be installed", remedy)
    if "machiavelli_" in metrics.text and metrics.is_success:
        remedy = "Set MACHIAVELLI_METRICS=off, or MACHIAVELLI_METRICS_TOKEN."
        yield Finding("note", "address", f"anyone can read {url}metrics", remedy)


def _unreachable(url: str, error: Exception) -> Finding:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        remedy = "Renew it, or get one for this name: browsers will refuse it too."
        return Finding("fault", "address", f"the certificate of {url} is refused: {error}", remedy)
    remedy = (
        "Are the server and its proxy or tunnel running? Some routers lead to their own public "
        "address only from outside: try it on a phone without Wi-Fi."
    )
    reason = str(error) or "no answer in time"
    return Finding("fault", "address", f"{url} cannot be reached: {reason}", remedy)


def _wrong_answer(url: str, health: httpx.Response) -> Finding | None:
    if health.is_redirect:
        text = f"leads on to {health.headers.get('location')}"
        remedy = "Set MACHIAVELLI_PUBLIC_URL to the address that it leads to."
    elif health.status_code == 200 and health.text.replace(" ", "") == '{"status":"ok"}':
        return None
    elif health.is_server_error:
        text = f"answers {health.status_code}"
        remedy = "The server is stopped, or cannot save moves: its log says why."
    else:
        text = f"answers {health.status_code}, and not as Machiavelli does"
        remedy = "Check where the proxy leads. Under a sub-path, set MACHIAVELLI_ROOT_PATH."
    return Finding("fault", "address", f"{url} {text}", remedy)


async def _socket_failure(url: str, trust: ssl.SSLContext) -> str | None:
    """Asks for a room that does not exist: only the server itself says so with its own code."""
    site = urlsplit(url)
    try:
        async with (
            asyncio.timeout(_PATIENCE_SECONDS),
            connect(
                f"ws{url.removeprefix('http')}ws/{new_room_id()}",
                origin=Origin(f"{site.scheme}://{site.netloc}"),
                ssl=trust if site.scheme == "https" else None,
                proxy=None,
            ) as socket,
        ):
            await socket.send(json.dumps({"type": "hello", "token": None}))
            await socket.recv()
    except ConnectionClosed as closed:
        return None if closed.rcvd and closed.rcvd.code == _NO_SUCH_ROOM else f"closes: {closed}"
    except (WebSocketException, OSError) as error:
        return f"fails: {str(error) or 'no answer in time'}"
    return "is answered by something else"
