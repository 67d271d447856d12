"""`machiavelli serve`."""

import asyncio
import contextlib
import logging
import os
import socket
import sys
from ipaddress import ip_address
from pathlib import Path

import click
import ifaddr
from uvicorn.loops.auto import auto_loop_factory

from machiavelli.settings import Settings, SettingsError, read_settings
from machiavelli.store.errors import StoreError
from machiavelli.web import server
from machiavelli.web.app import running_app

_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "podman")
_WANTED_FILES = 65_536


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets in others on your network.",
)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Serve the game. Settings come from MACHIAVELLI_* variables."""
    try:
        settings = read_settings()
        _set_up_logs(settings)
        _allow_many_sockets()
        with (
            _listen(host, port) as listener,
            asyncio.Runner(loop_factory=auto_loop_factory()) as run,
        ):
            run.run(_serve(settings, listener))
    except (SettingsError, StoreError) as error:
        raise click.ClickException(str(error)) from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        return server.listen(host, port)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "No such address"
        raise click.ClickException(
            f"cannot listen on {host} port {port}: {reason}. Try another --host or --port."
        ) from None


async def _serve(settings: Settings, listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    lan_host = _lan_address() if address.is_unspecified else None if address.is_loopback else host
    lan_url = _url(lan_host, port, settings) if lan_host else None
    async with running_app(settings, lan_url) as app:
        own_url = _url("localhost" if address.is_unspecified else host, port, settings)
        click.echo(f"Machiavelli is ready at {own_url}")
        if settings.public_url or lan_url:
            where = "" if settings.public_url else " on your network"
            click.echo(f"Friends{where} can open {settings.public_url or lan_url}")
        elif address.is_loopback:
            click.echo("Only this computer can open it. For friends, add: serve --host 0.0.0.0")
        click.echo(f"Games are saved in {app.state.services.store.database}")
        await server.serve(app, listener, settings)
    click.echo("Stopped. Every game is saved.")


def _url(host: str, port: int, settings: Settings) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{settings.root_path}/"


def _lan_address() -> str | None:
    """This machine's likeliest address on a home network. A container's own is of no use."""
    if any(mark.exists() for mark in _CONTAINER_MARKS):
        return None
    addresses = [
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not adapter.nice_name.startswith(_VIRTUAL_ADAPTERS)
    ]
    usable = [ip for ip in addresses if not ip.is_loopback and not ip.is_link_local]
    usable.sort(key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private))
    return str(usable[0]) if usable else None


def _set_up_logs(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("machiavelli").setLevel(settings.log_level.upper())
    # The store reports a lost database in one line; the pool would add a traceback per connection.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    logging.getLogger("uvicorn.error").addFilter(_without_client_traceback)


def _without_client_traceback(record: logging.LogRecord) -> bool:
    """A frame that is not UTF-8 is the client's fault, and needs one line."""
    if str(record.msg).startswith("Invalid UTF-8"):
        record.exc_info = None
    return True


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is 250 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(_WANTED_FILES, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
