"""`machiavelli serve`."""

import asyncio
import contextlib
import logging
import os
import socket
import sys
from functools import partial

import click

from machiavelli.backup.schedule import HOUR, keep_backups, run_backup
from machiavelli.cli import container
from machiavelli.cli.addresses import addresses_of
from machiavelli.cli.network import machine_ips
from machiavelli.runtime.background import running
from machiavelli.runtime.clock import Clock
from machiavelli.runtime.files import why_unwritable
from machiavelli.settings import Settings, SettingsError
from machiavelli.store.errors import StoreError
from machiavelli.web import server
from machiavelli.web.app import running_app
from machiavelli.web.loop import new_loop

_WANTED_FILES = 65_536


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets in others on your network.",
)
@click.option(
    "--port",
    default=container.usual_port,
    show_default="8000; in the image, PORT",
    type=click.IntRange(0, 65535),
)
def serve(host: str, port: int) -> None:
    """Serve the game. Settings come from MACHIAVELLI_* variables."""
    try:
        settings = container.settings_here()
        if settings.backup_dir and (fault := why_unwritable(settings.backup_dir, folder=True)):
            raise SettingsError(f"MACHIAVELLI_BACKUP_DIR: {fault}")
        _set_up_logs(settings)
        _allow_many_sockets()
        with (
            _listen(host, port) as listener,
            asyncio.Runner(loop_factory=new_loop) as run,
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
    addresses = addresses_of(host, port, settings, machine_ips(), contained=container.inside())
    async with running_app(settings, addresses.lan_url) as app:
        click.echo(f"Machiavelli is ready at {addresses.own_url}")
        click.echo(addresses.advice)
        database = app.state.services.store.database
        click.echo(f"Games are saved in {database}")
        for warning in container.warnings(database, settings):
            click.echo(f"Warning: {warning}", err=True)
        async with contextlib.AsyncExitStack() as stack:
            if folder := settings.backup_dir:
                click.echo(f"Backups are made every {settings.backup_hours:g} h in {folder}")
                back_up = partial(run_backup, folder, settings)
                schedule = keep_backups(folder, settings.backup_hours * HOUR, back_up, Clock())
                await stack.enter_async_context(running(schedule))
            await server.serve(app, listener, settings)
    click.echo("Stopped. Every game is saved.")


def _set_up_logs(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("machiavelli").setLevel(settings.log_level.upper())
    # The store reports a lost database in one line; the pool would add a traceback per connection.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is 250 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(_WANTED_FILES, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
