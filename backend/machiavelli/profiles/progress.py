"""Progress in puzzles: named values that are the page's own, merged so that no device loses any."""

from typing import Annotated, TypeAlias

from pydantic import Field, JsonValue, TypeAdapter, ValidationError
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import ProfileError
from machiavelli.store.profile_tables import profiles

LARGEST_PROGRESS = 64 * 1024
_KEPT_TOMBSTONES = 200

_Rank = Annotated[float, Field(allow_inf_nan=False)]
# For each name, a rank and a value. None in place of a value says that it was deleted.
Progress: TypeAlias = dict[Annotated[str, Field(max_length=64)], tuple[_Rank, JsonValue]]
_PROGRESS = TypeAdapter[Progress](Progress)


def read_progress(text: str) -> Progress:
    """Damaged progress counts as none: each device has its own copy, and sends it again."""
    try:
        return _PROGRESS.validate_json(text)
    except ValidationError:
        return {}


def as_json(progress: Progress) -> bytes:
    """Whatever was read can be written: orjson would refuse a very large number."""
    return _PROGRESS.dump_json(progress)


def merged(kept: Progress, offered: Progress) -> Progress:
    """The higher rank wins, so the order in which devices are heard does not matter."""
    whole = kept | {n: new for n, new in offered.items() if n not in kept or new[0] > kept[n][0]}
    deleted = sorted((rank, name) for name, (rank, value) in whole.items() if value is None)
    for _, name in deleted[:-_KEPT_TOMBSTONES]:
        del whole[name]
    return whole


async def merge_progress(connection: AsyncConnection, profile: str, offered: Progress) -> str:
    """Returns the whole, in JSON."""
    this = profiles.c.id == profile
    kept = read_progress(await connection.scalar(select(profiles.c.progress).where(this)) or "")
    whole = as_json(merged(kept, offered))
    if len(whole) > LARGEST_PROGRESS:
        message = f"A profile's progress may have {LARGEST_PROGRESS} bytes at most."
        raise ProfileError(Refusal("too_large", message, {"limit": LARGEST_PROGRESS}))
    await connection.execute(profiles.update().where(this).values(progress=whole.decode()))
    return whole.decode()
