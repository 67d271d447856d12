"""Running the app under uvicorn."""

import contextlib
import gc
import signal
import socket
from collections.abc import Callable, Iterator
from typing import Any, cast

import uvicorn
from fastapi import FastAPI

from machiavelli.settings import Settings
from machiavelli.web.proxies import behind_proxies
from machiavelli.web.sockets import Sockets

_SEND_BUFFER = 64 * 1024
_UNREAD_MILLISECONDS = 60_000
_STOPPING_SECONDS = 2
# A proxy must close an idle connection first, or a request may meet our close and get a 502.
# Caddy keeps one for two minutes, and nginx and the usual load balancers for one.
KEEP_ALIVE_SECONDS = 130


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError if the port is taken or the host is not this machine."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    # Accepted sockets inherit these: one that is not read fills up soon, and is then cut off.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    # Only uvloop would set this itself. Without it an `ok` waits 40 ms behind its state.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_stopping: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_stopping = on_stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stopping()
        await super().shutdown(sockets)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Unlike uvicorn's own, does not raise the signal again before the store has closed."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        yield


async def serve(app: FastAPI, listener: socket.socket, settings: Settings) -> None:
    """Serve until SIGINT or SIGTERM."""
    services = app.state.services
    sockets = Sockets(services)
    config = uvicorn.Config(
        behind_proxies(app, settings),
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws=cast(Any, sockets.protocol),
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )

    def on_stopping() -> None:
        # The rooms close before their sockets, so that their players do not seem to have left.
        services.rooms.close()
        sockets.hang_up()

    # A full collection stops every room while it walks all the sockets' objects.
    gc.collect()
    gc.freeze()
    await _Server(config, on_stopping).serve([listener])
    await sockets.finish(_STOPPING_SECONDS)
