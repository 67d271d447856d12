"""Installed outside the checkout, the package brings its page and its migrations."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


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


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_the_installed_command_serves_a_game(package, start_server, connect, tmp_path):
    source = copy_of_checkout(tmp_path / "source")
    run("uv", "venv", "--python", sys.executable, "venv", folder=tmp_path)
    # With the image's versions, so that these are known to work together.
    pinned = ("--constraints", ROOT / "deploy" / "constraints.txt")
    run("uv", "pip", "install", "--python", "venv", *pinned, package(source), folder=tmp_path)
    shutil.rmtree(source)

    server = start_server(command=[tmp_path / "venv" / "bin" / "machiavelli"], database_url="")
    assert str(tmp_path / "machiavelli.db") in server.log()
    page = server.http.get("/").raise_for_status().text
    static = re.search(r"static/\w+", page)[0]
    for file in (ROOT / "frontend").rglob("*.*"):
        if file.suffix in (".js", ".css", ".json", ".webp", ".woff2"):
            name = file.relative_to(ROOT / "frontend").as_posix()
            assert server.http.get(f"/{static}/{name}").status_code == 200, name
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    ada.do("start")
    assert len(ada.state["hand"]) == 15
