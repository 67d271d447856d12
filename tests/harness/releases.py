"""What earlier releases stored, and how to compare it with what this one shows."""

import json
import shutil
from pathlib import Path

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
SEEN = json.loads((FIRST_RELEASE / "seen.json").read_text(encoding="utf-8"))
ROOM_IDS = {name: room["room"] for name, room in SEEN.items()}


def within(shape, value):
    """`value` without the fields that have been added since `shape` was recorded."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: within(shape[key], value[key]) for key in shape if key in value}
    if isinstance(shape, list) and isinstance(value, list) and len(shape) == len(value):
        return [within(*pair) for pair in zip(shape, value, strict=True)]
    return value


def first_database(folder):
    """The URL of a copy of the first release's database."""
    return f"sqlite:///{shutil.copy(FIRST_RELEASE / 'games.db', folder)}"
