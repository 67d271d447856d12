"""A real `machiavelli serve` process on a loopback port."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

# What Python itself prints in a worker whose server was killed in the instant of starting it.
_ORPHANED_WORKER = re.compile(
    r"Traceback.*\n.*\n.*in spawn_main\n(?: .*\n)*(?:EOFError|_pickle.UnpicklingError).*\n"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=30):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return result


def faces(melds):
    """`"8H 9H 10H, 5C 5D 5S"` as a list of melds."""
    return [meld.split() for meld in melds.split(",") if meld.strip()]


class Server:
    """Keywords are settings: `bot_pace=0` sets MACHIAVELLI_BOT_PACE. Rate limits default to off."""

    def __init__(self, folder, *, command=None, **settings):
        self.folder = Path(folder)
        self.command = command or [sys.executable, "-m", "machiavelli"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {
            "database_url": f"sqlite:///{self.folder}/games.db",
            "rate_limits": "off",
            "bot_pace": 0,
            **settings,
        }
        self.log_path = self.folder / f"server-{self.port}.log"
        self.process = None
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    @property
    def environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MACHIAVELLI_")}
        own = {f"MACHIAVELLI_{key.upper()}": str(value) for key, value in self.settings.items()}
        return inherited | own

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--host", "127.0.0.1", "--port", str(self.port)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_up, 90)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log()
        return self.health() == 200

    def health(self):
        """The status of /healthz, or None if nothing answers."""
        try:
            return self.http.get("/healthz").status_code
        except httpx.TransportError:
            return None

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        """`kill -9`, then start again on the same port and database."""
        self.kill()
        return self.start()

    def stop(self):
        """SIGTERM; returns the exit code."""
        self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def log(self):
        return _ORPHANED_WORKER.sub("", self.log_path.read_text())

    def make_room(self, *names, rules=None, table="", hands=None):
        """Seat these players, and return (room, tokens). `hands`, as text, make it practice."""
        body = {"name": names[0], "rules": rules or {}}
        if hands:
            body["position"] = {"table": faces(table), "hands": [hand.split() for hand in hands]}
        made = self.http.post("/api/rooms", json=body).raise_for_status().json()
        return made["room"], [made["token"], *(self.join(made["room"], name) for name in names[1:])]

    def join(self, room, name):
        answer = self.http.post(f"/api/rooms/{room}/seats", json={"name": name})
        return answer.raise_for_status().json()["token"]

    def page_url(self, room, token=None):
        return f"{self.url}/r/{room}" + (f"#seat={token}" if token else "")

    def socket_url(self, room):
        return f"ws://127.0.0.1:{self.port}/ws/{room}"
