"""All that the home page shows of a profile."""

from operator import itemgetter
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.caller import UNKNOWN_KEY, Caller, ProfileError
from machiavelli.profiles.codes import recovery_of
from machiavelli.profiles.daily import results_of
from machiavelli.profiles.listed import listed_seats
from machiavelli.profiles.progress import read_progress
from machiavelli.profiles.record import levels_of
from machiavelli.rooms.log.listing import seen_from
from machiavelli.store.profile_tables import codes, devices, passkeys, profiles


async def home(caller: Caller) -> dict[str, Any]:
    profile = caller.profile

    async def read(connection: AsyncConnection) -> dict[str, object]:
        own = (await connection.execute(select(profiles).filter_by(id=profile))).first()
        if own is None:
            raise ProfileError(UNKNOWN_KEY)
        signed_in = (
            select(*devices.c["id", "label", "created", "last_seen", "push"])
            .where(devices.c.profile == profile, devices.c.key_hash.is_not(None))
            .order_by(devices.c.created)
        )
        kept = (
            select(*passkeys.c["id", "label", "created", "last_used"])
            .where(passkeys.c.profile == profile)
            .order_by(passkeys.c.created)
        )
        return {
            "id": profile,
            "name": own.name,
            "devices": [
                {**row, "current": row["id"] == caller.device}
                for row in (await connection.execute(signed_in)).mappings()
            ],
            "passkeys": [dict(row) for row in (await connection.execute(kept)).mappings()],
            "recovery": await connection.scalar(
                select(codes.c.created).where(recovery_of(profile))
            ),
            "daily": await results_of(connection, profile),
            "progress": read_progress(own.progress),
            "levels": await levels_of(connection, profile, own.tallies),
        }

    return await caller.read(read) | {"tables": await _tables(caller), "now": caller.now}


async def _tables(caller: Caller) -> list[dict[str, Any]]:
    now = caller.now
    tables = [
        {
            **seen_from(seat.listed, seat.row.hold, now),
            "guest": seat.row.guest,
            "muted": seat.row.muted,
            "chat_muted": seat.row.chat_muted,
        }
        for seat in await listed_seats(caller)
        if seat.listed and seat.is_held
    ]
    return sorted(sorted(tables, key=itemgetter("seat")), key=itemgetter("updated"), reverse=True)
