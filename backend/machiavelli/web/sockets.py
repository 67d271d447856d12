"""A server's sockets: letting each in, and ending them all. They go round the web application."""

import asyncio
import logging
import re
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import unquote

from starlette.requests import HTTPConnection
from websockets.http11 import Request

from machiavelli.protocol.closing import Close
from machiavelli.rooms.live.registry import CLOSE_FOR
from machiavelli.rooms.log.faults import RoomError
from machiavelli.runtime import metrics
from machiavelli.store.errors import UnavailableError
from machiavelli.web import limits
from machiavelli.web.line import Line
from machiavelli.web.origins import comes_from_our_page
from machiavelli.web.proxies import behind_proxies
from machiavelli.web.services import Services
from machiavelli.web.socket import Conversation
from machiavelli.web.wire import HungUpError, Wire

logger = logging.getLogger(__name__)

_LONGEST_ORIGIN = 200


class Sockets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._path = re.compile(f"(?:{re.escape(services.settings.root_path)})?/ws/([^/]+)")
        self._see_past_proxies = cast(Any, behind_proxies(_no_application, services.settings))
        self._open: dict[asyncio.Task[None], Line] = {}

    def protocol(self, **_unneeded: object) -> Wire:
        """For uvicorn's `ws` option."""
        return Wire(self._begin)

    def hang_up(self) -> None:
        for line in self._open.values():
            line.close(Close.RESTARTING)

    async def finish(self, seconds: float) -> None:
        """Give the commands that have begun so long to end."""
        self.hang_up()
        if self._open:
            _, late = await asyncio.wait(self._open, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _begin(self, wire: Wire, request: Request) -> None:
        line = Line(wire)
        # In a list, so that the task can let go of headers that would outweigh all else.
        task = asyncio.create_task(self._serve(wire, line, [request]))
        self._open[task] = line
        task.add_done_callback(self._open.pop)

    async def _serve(self, wire: Wire, line: Line, request: list[Request]) -> None:
        metrics.SOCKETS.inc()
        try:
            if admitted := await self._admit(wire, request.pop()):
                line.close(await Conversation(wire, line, self._services).run(*admitted))
        except TimeoutError:
            line.close(Close.NO_HELLO)
        except RoomError as fault:
            line.close(CLOSE_FOR[type(fault)])
        except (HungUpError, UnavailableError):
            pass
        except Exception:
            logger.exception("A socket failed")
        finally:
            metrics.SOCKETS.dec()
            # A socket that ends with no code of its own tells the client to connect again.
            wire.close(line.close_code or Close.TRY_AGAIN)

    async def _admit(self, wire: Wire, request: Request) -> tuple[str, str] | None:
        """The room that it asks for and the site of its page, unless it is turned away."""
        services, connection = self._services, await self._connection(wire, request)
        path = self._path.fullmatch(unquote(request.path.partition("?")[0]))
        site = connection.headers.get("origin", "")
        if not path:
            wire.refuse(HTTPStatus.FORBIDDEN)
        elif not comes_from_our_page(connection, services.settings.public_url):
            advice = "If that is yours, set MACHIAVELLI_PUBLIC_URL."
            logger.warning("Refused a socket from the page %.80r. %s", site, advice)
            wire.refuse(HTTPStatus.FORBIDDEN)
        elif wire.accept(request):
            if services.limits.take(limits.REQUESTS, connection):
                return path[1], site[:_LONGEST_ORIGIN]
            wire.close(Close.TOO_MANY)
        return None

    async def _connection(self, wire: Wire, request: Request) -> HTTPConnection:
        peer = wire.transport.get_extra_info("peername")
        headers = [
            (name.lower().encode(), value.encode("latin-1", "surrogateescape"))
            for name, value in request.headers.raw_items()
        ]
        scope = {"type": "websocket", "client": peer and peer[:2], "headers": headers}
        await self._see_past_proxies(scope, None, None)
        return HTTPConnection(scope)


async def _no_application(*_: object) -> None:
    pass
