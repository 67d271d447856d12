"""What a large restore costs, and what it does to the moves of a live SQLite server beside it.

uv run --dev python -m benchmarks.restore --rooms 20000 --room lobby
"""

import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from machiavelli.backup.file import BackupWriter, read_backup
from machiavelli.rooms.log.codec import decode_entry, encode_entry
from machiavelli.rooms.model.events import FORMAT
from machiavelli.rooms.model.tokens import new_room_id
from tests.harness.client import Client
from tests.harness.releases import FIRST_RELEASE, ROOM_IDS
from tests.harness.server import Server


def write_copies(file, name, count, first_format):
    with (FIRST_RELEASE / "backup.jsonl").open("rb") as source:
        [room] = [room for room in read_backup(source, "") if room.id == ROOM_IDS[name]]
    if not first_format:
        room.entries = [
            (match, encode_entry(replace(decode_entry(body.encode(), seq), format=FORMAT), seq))
            for seq, (match, body) in enumerate(room.entries, 1)
        ]
    with file.open("wb") as output:
        writer = BackupWriter(output)
        for room_id in sorted(new_room_id() for _ in range(count)):
            writer.add(replace(room, id=room_id))
        writer.finish()
    return count * len(room.entries)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=20_000)
    parser.add_argument("--room", choices=ROOM_IDS, default="lobby", help="the room to copy")
    parser.add_argument("--first-format", action="store_true", help="as release 0.1 wrote it")
    parser.add_argument("--source", help="the backend folder of another version, to run instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "backup.jsonl")
        entries = write_copies(file, options.room, options.rooms, options.first_format)
        if options.source:
            os.environ["PYTHONPATH"] = options.source
        server = Server(folder).start()
        room, [token] = server.make_room("Ada")
        ada, waits, refused = Client(server, room, token), [], 0
        restore = subprocess.Popen([*server.command, "restore", file], env=server.environment)
        while not (ended := os.wait4(restore.pid, os.WNOHANG))[0]:
            began = time.perf_counter()
            refused += ada.ask("chat", text="ciao")["type"] == "error"
            waits.append(time.perf_counter() - began)
            time.sleep(0.1)
        server.kill()
    usage = ended[2]
    print(f"{entries} entries: {usage.ru_utime + usage.ru_stime:.1f} s of CPU")
    print(f"{refused} of {len(waits)} saves refused; the longest waited {max(waits):.1f} s")


if __name__ == "__main__":
    main()
