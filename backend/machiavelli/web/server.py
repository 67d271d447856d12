"""Running the app under uvicorn."""

import contextlib
import gc
import signal
import socket
from collections.abc import Callable, Iterator
from ipaddress import ip_network

import uvicorn
from fastapi import FastAPI

from machiavelli.settings import Settings
from machiavelli.web.limits import LARGEST_FRAME_READ
from machiavelli.web.line import SocketProtocol

_SEND_BUFFER = 64 * 1024
_UNREAD_MILLISECONDS = 60_000
# Under a proxy's usual 60 idle seconds.
_PING_SECONDS = 20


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


def in_both_families(proxies: str) -> list[str]:
    """A listener on `::` sees an IPv4 proxy as `::ffff:` and its address."""
    if proxies == "*":
        return [proxies]
    networks = [ip_network(proxy.strip()) for proxy in proxies.split(",")]
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return [*map(str, networks), *mapped]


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
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=in_both_families(settings.trusted_proxies),
        ws=SocketProtocol,
        ws_max_size=LARGEST_FRAME_READ,
        ws_per_message_deflate=False,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        timeout_graceful_shutdown=2,
    )
    # A full collection stops every room while it walks all the sockets' objects.
    gc.collect()
    gc.freeze()
    # The rooms close before their sockets, so that their players do not seem to have left.
    await _Server(config, app.state.services.rooms.close).serve([listener])
