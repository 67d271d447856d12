"""Prints the JSON Schema of every frame, from which the page's types are made."""

import json
from typing import Any

from pydantic import TypeAdapter

from machiavelli.protocol.commands import Command
from machiavelli.protocol.frames import ServerFrame
from machiavelli.protocol.hello import Hello, PatchFrame


def frame_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    directions: dict[str, Any] = {
        "ServerFrame": ServerFrame | PatchFrame,
        "ClientFrame": Command | Hello,
    }
    for name, frames in directions.items():
        schema = TypeAdapter[Any](frames).json_schema()
        definitions |= schema.pop("$defs") | {name: schema}
    for definition in definitions.values():
        # A titled field would become a type of its own.
        for field in definition.get("properties", {}).values():
            field.pop("title", None)
    rules = definitions["Rules"]
    rules["required"] = list(rules["properties"])
    return {"title": "Frames", "type": "object", "$defs": definitions}


if __name__ == "__main__":
    print(json.dumps(frame_schema()))
