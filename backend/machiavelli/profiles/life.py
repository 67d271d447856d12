"""Making a profile, giving it a device, and erasing it."""

import secrets
from collections.abc import Collection

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.caller import Caller
from machiavelli.rooms.model.tokens import hash_token, new_token
from machiavelli.store.posting import recall_all
from machiavelli.store.profile_tables import PARTS, codes, devices, profiles
from machiavelli.store.store import Store

MOST_DEVICES = 24


async def make_profile(store: Store, name: str | None, label: str) -> str:
    """Returns its first device's key."""
    profile, now = _new_id(), store.clock.now()

    async def make(connection: AsyncConnection) -> str:
        blank = {"created": now, "used_at": now, "progress": "{}", "tallies": "{}"}
        await connection.execute(profiles.insert().values(id=profile, name=name, **blank))
        return await add_device(connection, profile, label, now)

    return await store.database.run(make, commit=True)


async def rename(caller: Caller, name: str | None) -> None:
    await caller.execute(profiles.update().where(profiles.c.id == caller.profile).values(name=name))


async def add_device(connection: AsyncConnection, profile: str, label: str, now: float) -> str:
    """Returns its key. A way back in must always work, so the longest unseen makes room."""
    surplus = (
        select(devices.c.id)
        .where(devices.c.profile == profile, devices.c.key_hash.is_not(None))
        .order_by(devices.c.last_seen.desc())
        .offset(MOST_DEVICES - 1)
    )
    await end_keys(connection, profile, devices.c.id.in_(surplus))
    key = new_token()
    await connection.execute(
        devices.insert().values(
            id=_new_id(),
            profile=profile,
            key_hash=hash_token(key),
            label=label,
            created=now,
            last_seen=now,
            push="off",
        )
    )
    return key


async def end_keys(connection: AsyncConnection, profile: str, which: ColumnElement[bool]) -> int:
    """These devices lose their keys, pushes and pairings now, and their tokens in `sign_out`."""
    chosen = select(devices.c.id, devices.c.address).where(devices.c.profile == profile, which)
    ended = (await connection.execute(chosen)).all()
    for device, address in ended:
        signed_out = devices.update().values(key_hash=None, push="off")
        await connection.execute(signed_out.where(devices.c.id == device))
        pairings = codes.delete().filter_by(profile=profile, device=device)
        await connection.execute(pairings.where(codes.c.expires_at.is_not(None)))
        if address:
            await recall_all(connection, address)
    return len(ended)


async def erase(connection: AsyncConnection, ids: Collection[str]) -> int:
    """Returns how many there were. The rooms are not touched: seats and their tokens stay."""
    erased = await connection.execute(profiles.delete().where(profiles.c.id.in_(ids)))
    pushed = select(devices.c.address).where(devices.c.profile.in_(ids), devices.c.push == "on")
    for address in (await connection.scalars(pushed)).all():
        await recall_all(connection, address)
    for table in PARTS:
        await connection.execute(table.delete().where(table.c.profile.in_(ids)))
    return erased.rowcount


def _new_id() -> str:
    return secrets.token_hex(10)
