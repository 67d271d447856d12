"""What a server does for its profiles with nobody asking."""

import logging

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.life import erase
from machiavelli.profiles.sign_out import end_lost_tokens
from machiavelli.rooms.live.registry import Registry
from machiavelli.store.errors import UnavailableError
from machiavelli.store.profile_tables import codes, devices, profiles

logger = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_SWEEP_SECONDS = 10 * 60
# A few at a time, so that moves never wait long behind a deletion.
_ERASED_AT_ONCE = 20


async def keep_profiles(rooms: Registry) -> None:
    """Until cancelled."""
    context = rooms.context
    while True:
        try:
            await sweep(rooms)
        except UnavailableError:
            pass
        except Exception:
            logger.exception("The upkeep of profiles failed")
        await context.clock.sleep(min(_SWEEP_SECONDS, context.settings.keep_days * _DAY / 4))


async def sweep(rooms: Registry) -> None:
    """Drop old codes and unused profiles, and finish any signing out that was cut short."""
    database, now = rooms.context.store.database, rooms.context.clock.now()
    await database.run(
        lambda c: c.execute(codes.delete().where(codes.c.expires_at < now)), commit=True
    )
    unused = profiles.c.used_at < now - rooms.context.settings.keep_days * _DAY
    few = select(profiles.c.id).where(unused).limit(_ERASED_AT_ONCE).with_for_update()

    async def erase_some(connection: AsyncConnection) -> int:
        ids = (await connection.scalars(few)).all()
        return await erase(connection, ids) if ids else 0

    while count := await database.run(erase_some, commit=True):
        logger.info("Erased %d unused profiles.", count)
    unfinished = select(devices.c.profile).filter_by(key_hash=None).distinct()
    for profile in await database.run(lambda connection: connection.scalars(unfinished)):
        await end_lost_tokens(rooms, profile)
