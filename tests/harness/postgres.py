"""A PostgreSQL of the tests' own, in a temporary folder, which they may stop and start."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.harness.server import free_port


def find_programs():
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH; None if there is none."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.folder = Path(tempfile.mkdtemp(prefix="machiavelli-postgres-"))
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)
        return self

    def stop(self, mode="fast"):
        """`immediate` is a crash: PostgreSQL recovers from its log at the next start."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers."""
        main = psutil.Process(int((self.folder / "data" / "postmaster.pid").read_text().split()[0]))
        main.suspend()
        processes = [*main.children(), main]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in processes:
                process.resume()

    def sql(self, url, statement):
        return self._run("psql", url, "-XAtc", statement).strip()

    def new_database(self):
        """The URL of a new, empty database."""
        address, name = f"postgresql://tester@127.0.0.1:{self.port}", f"test_{uuid.uuid4().hex}"
        self.sql(f"{address}/postgres", f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    def remove(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.folder,
            user=self.user,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
