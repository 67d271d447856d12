"""Profiles in a backup. Each is judged by itself, so one that is damaged costs only itself."""

import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from sqlalchemy import Column, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.backup.file import LeftOut, Row, SavedProfile
from machiavelli.profiles.codes import RECOVERY
from machiavelli.profiles.life import erase
from machiavelli.store.database import Database
from machiavelli.store.profile_tables import PARTS, codes, profiles

_TABLES = {table.name: table for table in (profiles, *PARTS)}
_AT_A_TIME = 200


async def read_profiles(connection: AsyncConnection) -> AsyncIterator[SavedProfile | LeftOut]:
    """Codes that last only minutes are not saved."""
    ids = (await connection.scalars(select(profiles.c.id).order_by(profiles.c.id))).all()
    for start in range(0, len(ids), _AT_A_TIME):
        some, rows = (
            ids[start : start + _AT_A_TIME],
            defaultdict[object, list[tuple[str, Row]]](list),
        )
        for name, table in _TABLES.items():
            query = select(table).where(_owner(table).in_(some))
            lasting = query.where(codes.c.kind == RECOVERY) if table is codes else query
            for row in (await connection.execute(lasting)).mappings():
                rows[row[_owner(table)]].append((name, {str(key): row[key] for key in row}))
        for profile in some:
            yield examine_profile(SavedProfile(str(profile), rows[profile]))


def examine_profile(saved: SavedProfile) -> SavedProfile | LeftOut:
    """Sound if either kind of database would take every row as this profile's."""
    for name, row in saved.rows:
        table = _TABLES.get(name)
        if not (
            table is not None
            and row.keys() == {column.name for column in table.c}
            and row[_owner(table).name] == saved.id
            and all(_fits(row[column.name], column) for column in table.c)
        ):
            return LeftOut(saved.id, f"a row of its {name} is damaged", "profile")
    if all(name != profiles.name for name, _ in saved.rows):
        return LeftOut(saved.id, "its own row is missing", "profile")
    return saved


async def write_profiles(
    connection: AsyncConnection, database: Database, batch: Sequence[SavedProfile], replace: bool
) -> int:
    """Returns how many were written. One that the database has is newer, unless told to replace."""
    ids = [profile.id for profile in batch]
    present = select(profiles.c.id).where(profiles.c.id.in_(ids))
    kept = set() if replace else set(await connection.scalars(present))
    written = [profile for profile in batch if profile.id not in kept]
    await erase(connection, [profile.id for profile in written])
    for name, table in _TABLES.items():
        # Used now, or the profiles of an old backup would be erased as abandoned.
        renewed = {"used_at": time.time()} if table is profiles else {}
        rows = [row | renewed for profile in written for of, row in profile.rows if of == name]
        if rows:
            await connection.execute(database.insert(table).on_conflict_do_nothing(), rows)
    return len(written)


def _owner(table: Table) -> Column[str]:
    return table.c.id if table is profiles else table.c.profile


def _fits(value: object, column: Column[object]) -> bool:
    if value is None:
        return bool(column.nullable)
    if type(value) is not column.type.python_type:
        return False
    match value:
        case str():
            return "\0" not in value
        case float():
            return math.isfinite(value)
        case _:
            return value in range(-(2**31), 2**31)
