"""`machiavelli profiles`."""

import json
from typing import Any

import click
from sqlalchemy import Double, cast, func, select

from machiavelli.cli.database import (
    counted,
    local_time,
    open_beside_servers,
    printable,
    with_database,
)
from machiavelli.profiles.life import erase
from machiavelli.settings import Settings
from machiavelli.store import profile_tables as tables
from machiavelli.store.database import Database


@click.group()
def profiles() -> None:
    """List profiles, or delete one. Servers may be running."""


@profiles.command("list")
@click.option("--json", "as_json", is_flag=True, help="For a program to read.")
def list_profiles(as_json: bool) -> None:
    """List every profile, the last used first."""
    own, devices, seats = tables.profiles.c, tables.devices.c, tables.seats.c
    counts = {
        "devices": select(func.count(devices.key_hash)).where(devices.profile == own.id),
        "tables": select(func.count(seats.room.distinct())).where(seats.profile == own.id),
    }
    query = select(
        own.id.label("profile"),
        own.name,
        *(count.scalar_subquery().label(name) for name, count in counts.items()),
        cast(own.used_at, Double).label("last_used"),
    ).order_by(own.used_at.desc())

    async def read(database: Database, _settings: Settings) -> list[dict[str, Any]]:
        await open_beside_servers(database)
        return [dict(row) for row in (await database.run(lambda c: c.execute(query))).mappings()]

    listed = with_database(read)
    if as_json:
        click.echo(json.dumps(listed, indent=2, default=repr))
    else:
        click.echo("\n".join(map(_line, listed)) or "There are no profiles.")


@profiles.command()
@click.argument("profile")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(profile: str, yes: bool) -> None:
    """Delete a profile, with its devices and results. Its seats and their links stay."""
    if not yes:
        click.confirm(printable(f"Delete profile {profile} and its results?"), abort=True, err=True)

    async def remove(database: Database, _settings: Settings) -> int:
        await open_beside_servers(database)
        return await database.run(lambda connection: erase(connection, [profile]), commit=True)

    if not with_database(remove):
        advice = f"there is no profile {profile}: see `machiavelli profiles list`"
        raise click.ClickException(printable(advice))
    click.echo(printable(f"Deleted profile {profile}"))


def _line(profile: dict[str, Any]) -> str:
    used = local_time(profile["last_used"])
    about = f"{counted(profile['devices'], 'device')}, {counted(profile['tables'], 'table')}"
    return printable(f"{profile['profile']}  {used:16}  {profile['name'] or '(no name)'}: {about}")
