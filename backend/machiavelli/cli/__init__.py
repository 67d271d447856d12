"""The `machiavelli` command."""

import gc
from importlib import import_module

import click

# A module is imported only when its command runs: `solve` should not wait for the server's imports.
_COMMANDS = ("serve", "solve", "backup", "restore", "rooms", "profiles", "doctor")


def _command(name: str) -> click.Command:
    # Rarer collections: the usual ones are a fifth of a server's start, and pause its rooms.
    gc.set_threshold(20_000, 20, 100)
    command: click.Command = getattr(import_module(f"machiavelli.cli.{name}"), name)
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(package_name="machiavelli")
@click.pass_context
def main(context: click.Context) -> None:
    """Machiavelli, the Italian rummy. With no command, it serves the game."""
    if context.invoked_subcommand is None:
        serve = _command("serve")
        with serve.make_context("serve", [], context) as with_defaults:
            serve.invoke(with_defaults)
