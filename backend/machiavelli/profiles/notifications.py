"""A device's one subscription, which covers all its profile's tables."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import Caller, ProfileError
from machiavelli.push.message import Subscription
from machiavelli.store.posting import recall_all
from machiavelli.store.profile_tables import devices

_GONE = Refusal("push_gone", "The push service has ended this subscription. Make a new one.")


async def turn_on(caller: Caller, subscription: Subscription) -> None:
    """A browser has one subscription, so a device that it was before gives this one up."""
    address = subscription.address
    alike = devices.c.address == address.device

    async def keep(connection: AsyncConnection) -> None:
        if await connection.scalar(select(devices.c.id).where(alike, devices.c.push == "gone")):
            raise ProfileError(_GONE)
        await connection.execute(devices.update().where(alike).values(push="off"))
        await connection.execute(
            devices.update()
            .where(devices.c.id == caller.device)
            .values(
                push="on",
                address=address.device,
                service=address.service,
                subscription=address.subscription,
            )
        )

    await caller.change(keep)


async def turn_off(caller: Caller) -> None:
    async def silence(connection: AsyncConnection) -> None:
        this = devices.update().filter_by(id=caller.device, push="on").values(push="off")
        if address := await connection.scalar(this.returning(devices.c.address)):
            await recall_all(connection, address)

    await caller.change(silence)
