"""All that is kept of a person, for them to take away. It holds no key, code or token."""

import json

from sqlalchemy import select

from machiavelli.profiles.caller import Caller
from machiavelli.profiles.home import home
from machiavelli.profiles.record import record_of
from machiavelli.store.profile_tables import results


async def download(caller: Caller) -> dict[str, object]:
    query = (
        select(*results.c["room", "match", "ended", "won", "level", "title", "names", "struck"])
        .where(results.c.profile == caller.profile, results.c.ended.is_not(None))
        .order_by(results.c.ended)
    )
    rows = (await caller.read(lambda connection: connection.execute(query))).mappings()
    matches = [{**row, "names": json.loads(row["names"])} for row in rows]
    return await home(caller) | {"record": await record_of(caller), "matches": matches}
