"""`machiavelli doctor`."""

import os
import shutil
import time
from collections.abc import AsyncIterator

import click

from machiavelli.backup.file import LeftOut
from machiavelli.backup.folder import backups_in
from machiavelli.backup.reading import StoredRoom, one_instant
from machiavelli.backup.schedule import HOUR
from machiavelli.cli import container
from machiavelli.cli.database import counted, printable, progress, with_database
from machiavelli.cli.findings import Finding
from machiavelli.cli.public_address import visit
from machiavelli.push.readiness import readiness
from machiavelli.rooms.log.faults import NewerError, RoomError
from machiavelli.rooms.log.soundness import sound_entries
from machiavelli.runtime.files import why_unwritable
from machiavelli.settings import Settings
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.health import try_to_write
from machiavelli.store.rows import Tail
from machiavelli.store.schema import newest_revision, revision_in_use
from machiavelli.store.sqlite_file import entries_outside, refuse_unwritable

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}
_LITTLE_ROOM = 100 * 1024 * 1024


@click.command()
def doctor() -> None:
    """Check the database, every room and profile, the backups, the public address and push.

    It changes nothing, and contacts only the database and MACHIAVELLI_PUBLIC_URL.
    """

    async def count_faults(database: Database, settings: Settings) -> int:
        faults = 0
        async for verdict, topic, text, remedy in _findings(database, settings):
            faults += verdict == "fault"
            mark = click.style(f"{verdict:5}", fg=_COLOURS[verdict])
            click.echo(f"{mark}  {topic:8}  {printable(text)}")
            if remedy:
                click.echo(f"{'':17}{printable(remedy)}")
        return faults

    if faults := with_database(count_faults):
        raise click.ClickException(f"{counted(faults, 'fault')} to mend")


async def _findings(database: Database, settings: Settings) -> AsyncIterator[Finding]:
    try:
        for check in (_check_database, _check_rooms, _check_profiles):
            for finding in await check(database):
                yield finding
    except StoreError as error:
        remedy = "Check MACHIAVELLI_DATABASE_URL. If it is right and the data is lost, restore."
        yield Finding("fault", "database", str(error), remedy)
    for warning in container.warnings(database, settings):
        yield Finding("fault", "image", warning)
    yield _check_backups(settings, time.time())
    if settings.trusted_proxies == "*" and not settings.address_header:
        remedy = "List your proxy's address, or set MACHIAVELLI_ADDRESS_HEADER."
        yield Finding("note", "proxy", "any X-Forwarded-For is believed, even a client's", remedy)
    async for finding in visit(settings):
        yield finding
    push = readiness(settings)
    yield Finding(
        "note" if push.works is None else "ok" if push.works else "fault", "push", push.advice
    )


async def _check_database(database: Database) -> list[Finding]:
    try:
        refuse_unwritable(database)
    except StoreError as error:
        return [Finding("fault", "database", str(error))]
    revision = await revision_in_use(database)
    findings = []
    if database.path:
        checked = await database.run(lambda c: c.exec_driver_sql("PRAGMA quick_check(1)"))
        if (damage := checked.scalar_one()) != "ok":
            remedy = "Stop the server, move the file aside, and restore the last backup."
            findings.append(Finding("fault", "database", f"{database}: {damage}", remedy))
        if (free := shutil.disk_usage(database.path).free) < _LITTLE_ROOM:
            remedy = "Make room: no move can be saved on a full disk."
            findings.append(Finding("fault", "database", f"{free // 2**20} MB are free", remedy))
    await try_to_write(database, f"doctor {os.getpid()}")
    findings = findings or [Finding("ok", "database", f"{database} can save moves")]
    if revision != newest_revision():
        findings.append(Finding("note", "database", "the server will upgrade it at its next start"))
    if database.path and (lacking := await entries_outside(database, database.path)):
        text = f"a copy of the file alone would lack its last {counted(lacking, 'change')}"
        remedy = "A running server adds them within a minute. Copy backups rather than the file."
        findings.append(Finding("note", "database", text, remedy))
    return findings


async def _check_rooms(database: Database) -> list[Finding]:
    sound, faults = 0, list[Finding]()
    async with one_instant(database) as instant:
        with progress("Reading every room", await instant.room_count()) as advance:
            async for stored in instant.rooms():
                if fault := _fault_of(stored):
                    faults.append(fault)
                else:
                    sound += 1
                advance(1)
    return [Finding("ok", "rooms", f"{counted(sound)} with a whole log"), *faults]


async def _check_profiles(database: Database) -> list[Finding]:
    mend = "`machiavelli profiles delete {0}`, then `machiavelli restore --profile {0} FILE`."
    async with one_instant(database) as instant:
        return [
            Finding("fault", "profiles", f"{profile.id}: {profile.why}", mend.format(profile.id))
            async for profile in instant.profiles()
            if isinstance(profile, LeftOut)
        ]


def _fault_of(stored: StoredRoom) -> Finding | None:
    room = stored.id
    try:
        sound_entries(Tail(stored.rows, stored.last_seq))
    except RoomError as fault:
        remedy = (
            f"`machiavelli rooms delete {room}`, then `machiavelli restore --room {room} FILE`."
        )
        if isinstance(fault, NewerError):
            remedy = f"Upgrade, if a newer version has used this database. If none has: {remedy}"
        return Finding("fault", "rooms", f"{room}: {fault}", remedy)
    if not stored.listed:
        remedy = "`machiavelli backup FILE`, then `machiavelli restore FILE`, brings it back."
        return Finding("fault", "rooms", f"{room}: only its log is left", remedy)
    return None


def _check_backups(settings: Settings, now: float) -> Finding:
    folder = settings.backup_dir
    if folder is None:
        return Finding("note", "backups", "none are scheduled", "Set MACHIAVELLI_BACKUP_DIR.")
    if fault := why_unwritable(folder, folder=True):
        return Finding("fault", "backups", f"{folder} cannot be written", fault)
    backups = backups_in(folder, now)
    if not backups:
        remedy = "A running server makes one within an hour of its first room."
        return Finding("note", "backups", f"there are none in {folder} yet", remedy)
    last, again = backups[0], f"`machiavelli backup {folder}` makes another."
    if not last.complete:
        return Finding("fault", "backups", f"{last.path} lacks a room", f"Mend the rooms. {again}")
    hours = (now - last.made_at) / HOUR
    if hours > 2 * settings.backup_hours:
        remedy = f"If the server has been running, its log says why. {again}"
        return Finding("fault", "backups", f"the last is {hours:.0f} h old", remedy)
    return Finding("ok", "backups", f"{len(backups)} in {folder}, the last {hours:.0f} h old")
