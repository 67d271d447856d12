"""All that the home page shows of a profile."""

from operator import itemgetter
from typing import Any

import orjson
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.caller import UNKNOWN_KEY, Caller, ProfileError
from machiavelli.profiles.codes import RECOVERY
from machiavelli.profiles.daily import results_of
from machiavelli.profiles.listed import listed_seats
from machiavelli.profiles.progress import as_json, read_progress
from machiavelli.profiles.record import levels_of
from machiavelli.rooms.log.listing import seen_from
from machiavelli.store.profile_tables import codes, devices, passkeys, profiles

# Built once: making a statement costs more than running it.
_PROFILE = bindparam("profile", type_=profiles.c.id.type)
_RECOVERY = select(codes.c.created).filter_by(profile=_PROFILE, kind=RECOVERY).limit(1)
_OWN = select(profiles, _RECOVERY.scalar_subquery().label("recovery")).where(
    profiles.c.id == _PROFILE
)
_DEVICES = (
    select(*devices.c["id", "label", "created", "last_seen", "push"])
    .where(devices.c.profile == _PROFILE, devices.c.key_hash.is_not(None))
    .order_by(devices.c.created)
)
_PASSKEYS = (
    select(*passkeys.c["id", "label", "created", "last_used"])
    .where(passkeys.c.profile == _PROFILE)
    .order_by(passkeys.c.created)
)


async def home(caller: Caller) -> dict[str, Any]:
    mine = {"profile": caller.profile}

    async def read(connection: AsyncConnection) -> dict[str, object]:
        if (own := (await connection.execute(_OWN, mine)).first()) is None:
            raise ProfileError(UNKNOWN_KEY)
        return {
            "id": own.id,
            "name": own.name,
            "devices": [
                {**row, "current": row["id"] == caller.device}
                for row in (await connection.execute(_DEVICES, mine)).mappings()
            ],
            "passkeys": [*map(dict, (await connection.execute(_PASSKEYS, mine)).mappings())],
            "recovery": own.recovery,
            "daily": await results_of(connection, own.id),
            "progress": orjson.Fragment(as_json(read_progress(own.progress))),
            "levels": await levels_of(connection, own.id, own.tallies),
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
