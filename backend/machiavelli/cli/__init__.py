"""The `machiavelli` command."""

from importlib import import_module

import click

# A module is imported only when its command runs: `solve` should not wait for the server's imports.
_COMMANDS = ("serve", "solve", "backup", "restore", "rooms", "doctor")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"machiavelli.cli.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(package_name="machiavelli")
@click.pass_context
def main(context: click.Context) -> None:
    """Machiavelli, the Italian rummy. With no command, it serves the game."""
    if context.invoked_subcommand is None:
        from machiavelli.cli.serve import serve

        with serve.make_context("serve", [], context) as with_defaults:
            serve.invoke(with_defaults)
