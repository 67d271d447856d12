"""The image on a platform that sets PORT and DATABASE_URL."""

import re
import shutil
from pathlib import Path

import pytest

from machiavelli.cli import container
from machiavelli.cli.serve import serve
from machiavelli.store.database import Database
from tests.harness.command import succeed
from tests.harness.releases import FIRST_RELEASE

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text()
OFFERED = "postgres://platform@127.0.0.1/games"


@pytest.fixture
def data(monkeypatch, tmp_path):
    """The image's own variables, with this folder for /data, and the platform's."""
    for name, value in re.findall(r"(MACHIAVELLI_\w+)=(\S+)", DOCKERFILE):
        monkeypatch.setenv(name, value.replace("/data", str(tmp_path)))
    monkeypatch.setenv("PORT", "10000")
    monkeypatch.setenv("DATABASE_URL", OFFERED)
    return tmp_path


def chosen(*arguments):
    port = serve.make_context("serve", list(arguments)).params["port"]
    return port, container.settings_here().database_url


def warnings():
    settings = container.settings_here()
    return " ".join(container.warnings(Database(settings.database_url), settings))


def test_the_image_uses_both(data):
    assert chosen() == (10000, OFFERED)
    assert list(data.iterdir()) == []


def test_what_the_host_says_comes_first(data, monkeypatch):
    monkeypatch.setenv("MACHIAVELLI_DATABASE_URL", "sqlite:///mine.db")
    assert chosen("--port", "9") == (9, "sqlite:///mine.db")


def test_outside_the_image_they_belong_to_some_other_program(data, monkeypatch):
    monkeypatch.delenv("MACHIAVELLI_IMAGE_DATA")
    assert chosen() == (8000, "sqlite:///machiavelli.db")


def test_without_them_the_image_is_as_it_was(data, monkeypatch):
    monkeypatch.delenv("PORT")
    monkeypatch.delenv("DATABASE_URL")
    assert chosen() == (8000, f"sqlite:///{data}/machiavelli.db")


def test_games_in_the_volume_are_never_left_behind(data):
    own = f"sqlite:///{data}/machiavelli.db"
    shutil.copy(FIRST_RELEASE / "games.db", data / "machiavelli.db")
    assert chosen() == (10000, own)
    assert "DATABASE_URL is not used" in warnings()
    assert "Saved 5 rooms" in succeed("", "backup", data / "out.jsonl")
    (data / "machiavelli.db").write_text("damaged beyond reading")
    assert chosen() == (10000, own)


def test_a_volume_that_never_held_a_game_gives_way(data, start_server):
    start_server(database_url=f"sqlite:///{data}/machiavelli.db").stop()
    assert chosen() == (10000, OFFERED)


@pytest.mark.parametrize("mounted", [False, True])
def test_the_host_is_warned_of_games_that_would_go_with_the_container(data, monkeypatch, mounted):
    mounts = data / "mounts"
    mounts.write_text(f"/dev/a / ext4 rw 0 0\n/dev/a {data if mounted else '/else'} ext4 rw 0 0\n")
    monkeypatch.setattr(container, "_MOUNTS", mounts)
    monkeypatch.delenv("DATABASE_URL")
    monkeypatch.setenv("MACHIAVELLI_BACKUP_DIR", str(data / "backups"))
    assert ("the games are on the container's own disk" in warnings()) != mounted
    assert ("the backups go with the container" in warnings()) != mounted
