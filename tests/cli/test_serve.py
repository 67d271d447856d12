"""What `machiavelli serve` tells the host."""

import subprocess

import pytest

from tests.harness.server import Server, free_port


def failure(server, port=None):
    command = [*server.command, "serve", "--port", str(port or free_port())]
    done = subprocess.run(
        command,
        env=server.environment,
        cwd=server.folder,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_it_says_where_it_is_and_refuses_a_second_server_on_its_port_or_file(start_server):
    server = start_server()
    for said in (server.url, "--host 0.0.0.0", str(server.folder / "games.db")):
        assert said in server.log()
    assert "Address already in use" in failure(server, server.port)
    assert "SQLite is for one process" in failure(server)
    assert server.stop() == 0


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"rate_limits": "sometimes"}, "MACHIAVELLI_RATE_LIMITS"),
        ({"database_url": "mysql://localhost/games"}, "sqlite:///"),
        ({"database_url": "sqlite:///not-a-database"}, "not a database"),
        ({"database_url": f"postgresql://ada:hush@127.0.0.1:{free_port()}/games"}, "PostgreSQL at"),
        ({"database_url": "postgresql://ada:hush@127.0.0.1:port/games"}, "malformed"),
        ({"backup_dir": "not-a-database"}, "BACKUP_DIR: not-a-database is a file"),
    ],
    ids=["setting", "scheme", "file", "unreachable", "url", "backups"],
)
def test_a_wrong_setting_or_database_gives_one_line(tmp_path, setting, named):
    (tmp_path / "not-a-database").write_text("Shopping list\n" * 100)
    line = failure(Server(tmp_path, **setting))
    assert named in line
    assert "hush" not in line
