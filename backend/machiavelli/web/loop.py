"""The event loop that serves: uvloop where there is one, and on Windows a mended proactor."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from uvicorn.loops.auto import auto_loop_factory

_Accepted: TypeAlias = tuple[socket.socket, Any]

# ERROR_NETNAME_DELETED and ERROR_SEM_TIMEOUT, which Python does not count as ConnectionError.
_CLIENT_GONE = (64, 121)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Not the selector loop, which there fails at 512 sockets.
        proactor = asyncio.IocpProactor()
        proactor.accept = outlasting_resets(proactor.accept)
        return asyncio.ProactorEventLoop(proactor)
    return auto_loop_factory()()


def outlasting_resets(
    accept: Callable[[socket.socket], Awaitable[_Accepted]],
) -> Callable[[socket.socket], asyncio.Task[_Accepted]]:
    """The proactor loop takes a client that resets during `accept` for a broken listener."""

    async def next_client(listener: socket.socket) -> _Accepted:
        while True:
            try:
                client, address = await accept(listener)
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return client, address
            except ConnectionError:
                continue
            except OSError as error:
                if getattr(error, "winerror", None) not in _CLIENT_GONE:
                    raise

    return lambda listener: asyncio.create_task(next_client(listener))
