"""Pairing codes and recovery links, which give another device a key. Only hashes are stored."""

import re
import secrets
from typing import NamedTuple

from sqlalchemy import ColumnElement, Insert, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import Caller, ProfileError, lock
from machiavelli.profiles.life import add_device
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.store.profile_tables import codes, profiles, seats
from machiavelli.store.store import Store

PAIRING, RECOVERY = "pairing", "recovery"
PAIRING_SECONDS = 10 * 60
NO_SUCH_CODE = Refusal("not_found", "That code is wrong, has been used, or is too old.")

# Without the letters and digits that look alike: 39 bits when typed, and 138 in a link.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_TYPED, _LINKED = 8, 28


class Pairing(NamedTuple):
    code: str
    link_code: str
    expires: float


def is_guessable(code: str) -> bool:
    return len(_plain(code)) < _LINKED


async def new_pairing(caller: Caller) -> Pairing:
    made = Pairing(_random(_TYPED), _random(_LINKED), caller.now + PAIRING_SECONDS)
    await caller.execute(
        codes.delete().where(_pairing_of(caller.profile, caller.device)),
        _keep(caller, made.code, PAIRING, made.expires),
        _keep(caller, made.link_code, PAIRING, made.expires),
    )
    return made


async def new_recovery(caller: Caller) -> str:
    code = _random(_LINKED)
    await caller.execute(
        codes.delete().where(_recovery_of(caller.profile)), _keep(caller, code, RECOVERY, None)
    )
    return code


async def end_recovery(caller: Caller) -> None:
    await caller.execute(codes.delete().where(_recovery_of(caller.profile)))


async def peek(store: Store, code: str) -> dict[str, object]:
    """Whose it is, so that a device can be asked before it joins."""
    tables = select(func.count(seats.c.room.distinct())).where(seats.c.profile == profiles.c.id)
    query = (
        select(profiles.c.id, profiles.c.name, tables.scalar_subquery().label("tables"))
        .join(codes, codes.c.profile == profiles.c.id)
        .where(_is_live(code, store.clock.now()))
    )
    found = (await store.database.run(lambda c: c.execute(query))).mappings().first()
    if found is None:
        raise ProfileError(NO_SUCH_CODE)
    return dict(found)


async def redeem(store: Store, code: str, label: str) -> str:
    """Returns a new device's key. A pairing is spent by it, and a recovery link is not."""
    now = store.clock.now()
    live = select(codes).where(_is_live(code, now))

    async def join(connection: AsyncConnection) -> str:
        found = (await connection.execute(live)).first()
        # Read again under the lock: another device may have spent it, or ended it.
        if not (
            found and await lock(connection, found.profile, now) and await connection.scalar(live)
        ):
            raise ProfileError(NO_SUCH_CODE)
        if found.kind == PAIRING:
            await connection.execute(codes.delete().where(_pairing_of(found.profile, found.device)))
        return await add_device(connection, found.profile, label, now)

    return await store.database.run(join, commit=True)


def _keep(caller: Caller, code: str, kind: str, expires_at: float | None) -> Insert:
    return codes.insert().values(
        hash=hash_token(code),
        profile=caller.profile,
        device=caller.device,
        kind=kind,
        created=caller.now,
        expires_at=expires_at,
    )


def _recovery_of(profile: str) -> ColumnElement[bool]:
    return (codes.c.profile == profile) & (codes.c.kind == RECOVERY)


def _pairing_of(profile: str, device: str) -> ColumnElement[bool]:
    return (codes.c.profile == profile) & (codes.c.device == device) & (codes.c.kind == PAIRING)


def _is_live(code: str, now: float) -> ColumnElement[bool]:
    return (
        (codes.c.hash == hash_token(_plain(code)))
        & codes.c.kind.in_((PAIRING, RECOVERY))
        & or_(codes.c.expires_at.is_(None), codes.c.expires_at > now)
    )


def _plain(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
