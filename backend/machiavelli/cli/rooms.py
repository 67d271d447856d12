"""`machiavelli rooms`."""

import json
from operator import itemgetter
from typing import NotRequired, TypedDict

import click

from machiavelli.backup.judging import state_of
from machiavelli.backup.reading import StoredRoom, one_instant
from machiavelli.cli import container
from machiavelli.cli.addresses import addresses_of
from machiavelli.cli.database import (
    local_time,
    open_beside_servers,
    printable,
    progress,
    with_database,
)
from machiavelli.cli.network import machine_ips
from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.log.faults import DeletedError, RoomError
from machiavelli.rooms.log.operator import look_at, new_seat_token
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import room_id_in
from machiavelli.settings import Settings
from machiavelli.store.database import Database
from machiavelli.store.sqlite_file import knock
from machiavelli.store.store import Store


class _Player(TypedDict):
    id: int
    name: str
    bot: str | None


class _Listed(TypedDict):
    room: str
    title: str | None
    phase: str
    players: list[_Player]
    last_used: float
    fault: NotRequired[str]


def _id_in(_context: click.Context, _parameter: click.Parameter, text: str) -> str:
    """A damaged id is taken as it is, so that its room can be deleted."""
    return room_id_in(text.partition("#")[0].rstrip("/").rpartition("/")[2]) or text


_ROOM = click.argument("room", callback=_id_in)


@click.group()
def rooms() -> None:
    """List rooms, give a player their seat back, or delete a room. Servers may be running."""


@rooms.command("list")
@click.option("--json", "as_json", is_flag=True, help="For a program to read.")
def list_rooms(as_json: bool) -> None:
    """List every room and its players, the last used first."""

    async def read(database: Database, _settings: Settings) -> list[_Listed]:
        found = []
        async with one_instant(database) as instant:
            with progress("Reading", await instant.room_count()) as advance:
                async for stored in instant.rooms():
                    if stored.listed:
                        found.append(_listed(stored))
                        advance(1)
        return sorted(found, key=itemgetter("last_used"), reverse=True)

    listed = with_database(read)
    if as_json:
        click.echo(json.dumps(listed, indent=2))
    else:
        click.echo("\n".join(map(_line, listed)) or "There are no rooms.")


@rooms.command()
@_ROOM
@click.argument("player")
def link(room: str, player: str) -> None:
    """Print a new link to a seat. Its other links go on working.

    ROOM is an id or a link. PLAYER is a name, or the number that `rooms list` shows.
    """

    async def add_link(database: Database, settings: Settings) -> str:
        await open_beside_servers(database)
        store = Store(database)
        try:
            member = _person(await look_at(store, room), player)
            token = await new_seat_token(store, room, member.id)
        except DeletedError:
            raise _no_room(room) from None
        except RoomError as fault:
            raise click.ClickException(printable(f"room {room} cannot open: {fault}")) from None
        if isinstance(token, Refusal):
            raise click.ClickException(token.message)
        click.echo(printable(f"Give this only to {member.name}: it shows their cards."), err=True)
        return f"{_site(settings)}r/{room}#seat={token}"

    click.echo(with_database(add_link))


@rooms.command()
@_ROOM
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(room: str, yes: bool) -> None:
    """Delete a room and all its games. Its players are told. ROOM is an id or a link."""
    if not yes:
        click.confirm(printable(f"Delete room {room} and all its games?"), abort=True, err=True)

    async def remove(database: Database, _settings: Settings) -> None:
        await open_beside_servers(database)
        if not await Store(database).delete(room):
            raise _no_room(room)
        knock(database)

    with_database(remove)
    click.echo(printable(f"Deleted room {room}"))


def _listed(stored: StoredRoom) -> _Listed:
    try:
        state = state_of(stored)
    except RoomError as fault:
        return _Listed(
            room=stored.id,
            title=None,
            phase="damaged",
            players=[],
            last_used=stored.used_at,
            fault=str(fault),
        )
    return _Listed(
        room=stored.id,
        title=state.title,
        phase=state.phase,
        players=[_Player(id=m.id, name=m.name, bot=m.bot) for m in state.members],
        last_used=max(stored.used_at, state.updated),
    )


def _line(room: _Listed) -> str:
    players = ", ".join(
        f"{player['name']} ({'bot' if player['bot'] else player['id']})"
        for player in room["players"]
    )
    about = room.get("fault") or (f"{room['title']}: {players}" if room["title"] else players)
    return printable(
        f"{room['room']}  {local_time(room['last_used'])}  {room['phase']:13}  {about}"
    )


def _person(state: RoomState, asked: str) -> Member:
    people = [member for member in state.members if member.is_person]
    by_number = [member for member in people if str(member.id) == asked]
    by_name = [member for member in people if member.name.casefold() == asked.strip().casefold()]
    if found := by_number or by_name:
        return found[0]
    known = ", ".join(f"{member.name} ({member.id})" for member in people)
    raise click.ClickException(printable(f"no person there is {asked}. They are: {known}"))


def _site(settings: Settings) -> str:
    if settings.public_url:
        return settings.public_url
    port = click.IntRange(0, 65535)(container.usual_port())
    here = addresses_of("0.0.0.0", port, settings, machine_ips(), contained=container.inside())
    site = here.lan_url or here.own_url
    click.echo(f"MACHIAVELLI_PUBLIC_URL is not set: change {site} if they open another.", err=True)
    return site


def _no_room(room: str) -> click.ClickException:
    return click.ClickException(printable(f"there is no room {room}: see `machiavelli rooms list`"))
