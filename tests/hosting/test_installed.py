"""Installed outside the checkout, the package brings its page and its migrations."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.releases import FIRST_RELEASE

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="uv is not installed")

ROOT = Path(__file__).parents[2]
SHIPPED = (
    "pyproject.toml",
    "README.md",
    "LICENSE",
    ".gitignore",
    "backend",
    "frontend",
    "migrations",
)


@pytest.fixture(autouse=True)
def keep_bytecode(monkeypatch):
    """Else every process compiles every dependency again."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def run(*command, folder, env=None):
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def copy_of_checkout(folder):
    folder.mkdir()
    for name in SHIPPED:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


def built_wheel(source):
    # Made from the sdist, so that one is checked too.
    run("uv", "build", folder=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    run("git", "init", folder=source)
    run("git", "add", ".", folder=source)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    run("git", *author, "-c", "commit.gpgsign=false", "commit", "-m", "All", folder=source)
    return f"git+{source.as_uri()}"


def install(package, folder, *versions):
    """Gives the command. Nothing is left of the source that it came from."""
    source = copy_of_checkout(folder / "source")
    run("uv", "venv", "--python", sys.executable, "venv", folder=folder)
    run(
        "uv",
        "pip",
        "install",
        "--no-config",
        "-p",
        "venv",
        *versions,
        package(source),
        folder=folder,
    )
    shutil.rmtree(source)
    return [folder / "venv" / "bin" / "machiavelli"]


def play(server, connect):
    """A match won by a hint, and what else reaches into each dependency."""
    room, tokens = server.make_room(
        "Ada",
        "Bruno",
        rules={"victory": "first_out", "hints": True, "lay_limit": 3},
        table="4H 5H 6H 7H 8H",
        hands=["6H", "KS"],
    )
    ada = connect(server, room, tokens[0])
    ada.do("start")
    ada.do("play", table=ada.do("hint")["table"])
    assert ada.state["winners"] == [0]
    for path in ("api/puzzles/daily", f"api/rooms/{room}/review/1/1", "metrics"):
        server.http.get(f"/{path}").raise_for_status()
    assert server.http.get("/api/info").json()["push_key"]
    server.http.post("/api/qr", json={"text": server.url}).raise_for_status()
    assert server.http.post("/api/rooms", json={"name": ""}).status_code == 422


def test_the_wheel_with_the_pinned_versions_serves_the_page_and_a_game(
    start_server, connect, tmp_path
):
    command = install(built_wheel, tmp_path, "--constraints", ROOT / "deploy" / "constraints.txt")
    server = start_server(command=command, database_url="")
    assert str(tmp_path / "machiavelli.db") in server.log()
    page = server.http.get("/").raise_for_status().text
    static = re.search(r"static/\w+", page)[0]
    for file in (ROOT / "frontend").rglob("*.*"):
        if file.suffix in (".js", ".css", ".json", ".webp", ".woff2"):
            name = file.relative_to(ROOT / "frontend").as_posix()
            assert server.http.get(f"/{static}/{name}").status_code == 200, name
    play(server, connect)


@pytest.fixture(scope="module")
def lowest(tmp_path_factory):
    versions = ("--resolution", "lowest-direct", "--requirements", "source/pyproject.toml")
    return install(git_url, tmp_path_factory.mktemp("lowest"), *versions)


def test_the_git_url_with_the_lowest_versions_allowed_serves_a_game(
    lowest, database_url, start_server, connect
):
    server = start_server(command=lowest, database_url=database_url)
    play(server, connect)
    environment = server.environment | {"MACHIAVELLI_PUBLIC_URL": server.url}
    for arguments in (["restore", FIRST_RELEASE / "backup.jsonl"], ["doctor"]):
        run(*lowest, *arguments, folder=server.folder, env=environment)
    assert server.stop() == 0
