"""Signing devices out. Their keys end at once, and then their tokens, room by room."""

import contextlib
from collections import defaultdict
from functools import partial

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import Caller, ProfileError
from machiavelli.profiles.life import end_keys
from machiavelli.rooms.decide import holds
from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.store.profile_tables import codes, device_tokens, devices, passkeys, seats


async def sign_out_one(caller: Caller, rooms: Registry, device: str) -> None:
    """A lost device's recovery link ends with it. One that leaves by itself will need its own."""

    async def end(connection: AsyncConnection) -> None:
        if not await end_keys(connection, caller.profile, devices.c.id == device):
            raise ProfileError(Refusal("not_found", "This profile has no such device."))
        if device != caller.device:
            await connection.execute(
                codes.delete().filter_by(profile=caller.profile, device=device)
            )

    await caller.change(end)
    await end_lost_tokens(rooms, caller.profile)


async def sign_out_others(caller: Caller, rooms: Registry) -> None:
    async def end(connection: AsyncConnection) -> None:
        await end_keys(connection, caller.profile, devices.c.id != caller.device)
        await connection.execute(codes.delete().where(codes.c.profile == caller.profile))

    await caller.change(end)
    await end_lost_tokens(rooms, caller.profile, sparing=caller)


async def remove_passkey(caller: Caller, passkey: str) -> None:
    if not await caller.execute(passkeys.delete().filter_by(profile=caller.profile, id=passkey)):
        raise ProfileError(Refusal("not_found", "This profile has no such passkey."))


async def end_lost_tokens(rooms: Registry, profile: str, sparing: Caller | None = None) -> None:
    """Finish signing out the devices that have no key. If it is cut short, it can be done again.

    With `sparing`, the profile's own seats keep no token but that device's.
    """
    database = rooms.context.store.database
    lost, own = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)

    async def read(connection: AsyncConnection) -> list[str]:
        keyless = select(devices.c.id).filter_by(profile=profile, key_hash=None)
        gone = [*await connection.scalars(keyless)]
        theirs = select(device_tokens).filter_by(profile=profile)
        for row in await connection.execute(theirs.where(device_tokens.c.device.in_(gone))):
            lost[row.room].append(row.token_hash)
        for row in await connection.execute(select(seats).filter_by(profile=profile, guest=False)):
            own[row.room].append(row.hold)
        return gone

    gone = await database.run(read)
    for room_id in {*lost, *(own if sparing else ())}:
        kept = [hash_token(sparing.token_from(hold)) for hold in own[room_id]] if sparing else None
        decide = partial(holds.sign_out, lost=lost[room_id], own_holds=own[room_id], kept=kept)
        with contextlib.suppress(RoomError):
            if room := await rooms.find(room_id):
                await room.current_state()
                await room.transact(decide)

    async def forget(connection: AsyncConnection) -> None:
        theirs = device_tokens.delete().filter_by(profile=profile)
        await connection.execute(theirs.where(device_tokens.c.device.in_(gone)))
        await connection.execute(devices.delete().where(devices.c.id.in_(gone)))

    await database.run(forget, commit=True)
