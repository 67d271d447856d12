"""A device that joins another profile brings along what its old one held."""

import contextlib

from sqlalchemy import literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles import seats
from machiavelli.profiles.caller import Caller
from machiavelli.profiles.life import end_keys, erase
from machiavelli.profiles.listed import listed_seats
from machiavelli.profiles.progress import merge_progress, read_progress
from machiavelli.profiles.record import keep_tallies, read_tallies
from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.log.faults import RoomError
from machiavelli.store.profile_tables import (
    daily,
    device_tokens,
    devices,
    passkeys,
    profiles,
    results,
)


async def merge(caller: Caller, rooms: Registry, old: Caller) -> None:
    """The old key ends last, so what fails midway can be asked for again."""
    if old.device == caller.device:
        return
    if old.profile != caller.profile:
        await caller.change(lambda connection: _copy_results(connection, caller, old.profile))
        await _copy_seats(caller, rooms, old)
    await _leave(old, caller)


async def _copy_results(connection: AsyncConnection, caller: Caller, old: str) -> None:
    for table in (daily, results):
        own = (literal(caller.profile) if c.name == "profile" else c for c in table.c)
        copied = select(*own).where(table.c.profile == old)
        add = caller.store.database.insert(table).from_select(table.c.keys(), copied)
        await connection.execute(add.on_conflict_do_nothing())
    for row in await connection.execute(select(profiles).filter_by(id=old)):
        await merge_progress(connection, caller.profile, read_progress(row.progress))
        await keep_tallies(connection, caller.profile, read_tallies(row.tallies))
        nameless = profiles.update().filter_by(id=caller.profile, name=None)
        await connection.execute(nameless.values(name=row.name))


async def _copy_seats(caller: Caller, rooms: Registry, old: Caller) -> None:
    """By the old device's own token, so that each seat keeps the standing that it had."""
    for seat in await listed_seats(old):
        with contextlib.suppress(RoomError):
            if seat.is_held and (room := await rooms.find(seat.row.room)):
                row, known = seat.row, await seats.seats_at(caller, room.id)
                is_new = all(each.player != row.player for each in known)
                token = await seats.token_for(old, room, row)
                await seats.add_seat(caller, room, token, guest=row.guest if is_new else None)
                if is_new and (row.muted or row.chat_muted):
                    mutes = {"muted": row.muted, "chat_muted": row.chat_muted}
                    await seats.mute(caller, room.id, mutes)


async def _leave(old: Caller, heir: Caller) -> None:
    """The device is the same one, so its tokens stay, and are the new profile's to end."""

    async def leave(connection: AsyncConnection) -> None:
        theirs = device_tokens.c.profile == old.profile, device_tokens.c.device == old.device
        inherited = select(
            literal(heir.profile),
            literal(heir.device),
            *device_tokens.c["token_hash", "room", "player"],
        ).where(*theirs)
        add = old.store.database.insert(device_tokens).from_select(
            device_tokens.c.keys(), inherited
        )
        await connection.execute(add.on_conflict_do_nothing())
        await connection.execute(device_tokens.delete().where(*theirs))
        await end_keys(connection, old.profile, devices.c.id == old.device)
        ways_in = (
            select(devices.c.id)
            .filter_by(profile=old.profile)
            .where(devices.c.key_hash.is_not(None)),
            select(passkeys.c.id).filter_by(profile=old.profile),
        )
        if not any([await connection.scalar(way) for way in ways_in]):
            await erase(connection, [old.profile])

    await old.change(leave)
