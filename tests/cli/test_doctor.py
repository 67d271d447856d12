"""`machiavelli doctor` finds each fault, and says how to mend it. Every address is loopback."""

import time

import pytest

from machiavelli.backup.folder import dated_path
from tests.harness.command import run, sql, succeed
from tests.harness.nginx import find_nginx, nginx
from tests.harness.releases import FIRST_RELEASE, ROOM_IDS, first_database
from tests.harness.server import free_port

needs_nginx = pytest.mark.skipif(not find_nginx(), reason="nginx is not installed")


@pytest.fixture
def url(tmp_path):
    return first_database(tmp_path)


def faults(url, **settings):
    """Each fault that it prints, with the remedy under it."""
    result = run(url, "doctor", **settings)
    lines = [*result.stdout.splitlines(), ""]
    found = [
        f"{line} {lines[n + 1].strip()}" for n, line in enumerate(lines) if line[:5] == "fault"
    ]
    assert result.exit_code == (1 if found else 0), result.output
    return found


@needs_nginx
def test_a_site_in_good_order_has_nothing_to_mend(server, database_url, tmp_path, monkeypatch):
    succeed(database_url, "restore", FIRST_RELEASE / "backup.jsonl")
    succeed(database_url, "backup", tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    with nginx(tmp_path, server.url) as site:
        said = succeed(database_url, "doctor", public_url=site, backup_dir=tmp_path)
    topics = ("database", "rooms", "backups", "address", "push")
    assert [line.split()[:2] for line in said.splitlines()] == [["ok", topic] for topic in topics]
    assert "5 rooms" in said


def test_what_is_merely_not_set_up_is_a_note(server, url):
    said = succeed(url, "doctor", public_url=server.url)
    for note in ("will upgrade it", "MACHIAVELLI_BACKUP_DIR", "only over https", "METRICS=off"):
        assert note in said
    assert sql(url, "SELECT * FROM alembic_version") == [("0001",)]


def test_each_damaged_room_is_named_and_the_remedy_for_a_lost_row_works(url, tmp_path):
    sql(url, "DELETE FROM log WHERE room = ? AND seq = 3", gap := ROOM_IDS["mid_deal"])
    sql(url, "DELETE FROM rooms WHERE id = ?", lost := ROOM_IDS["lobby"])
    first, second = faults(url)
    assert f"{lost}: only its log is left" in first
    assert f"{gap}: entry 3 is missing `machiavelli rooms delete {gap}`" in second
    succeed(url, "rooms", "delete", gap, "--yes")
    for command in ("backup", "restore"):
        succeed(url, command, tmp_path / "games.jsonl")
    assert faults(url) == []
    assert lost in succeed(url, "rooms", "list")


def test_a_database_that_is_missing_down_or_corrupt_is_a_fault_and_the_rest_is_still_checked(
    url, tmp_path
):
    with (tmp_path / "games.db").open("r+b") as file:
        file.seek(4096 * 30)
        file.write(b"\xff" * 4096)
    down = f"postgresql://ada:hush@127.0.0.1:{free_port()}/games"
    for database in (f"sqlite:///{tmp_path}/typo.db", down, url):
        assert "restore" in faults(database)[0]
        said = run(database, "doctor").output
        assert ("push" in said, "hush" in said) == (True, False)


@pytest.mark.parametrize(
    ("hours", "complete", "fault"), [(30, True, None), (60, True, "60 h old"), (1, False, "lacks")]
)
def test_a_stale_or_incomplete_backup_is_a_fault(url, tmp_path, hours, complete, fault):
    dated_path(tmp_path, time.time() - hours * 3600, complete=complete).touch()
    assert [fault in found for found in faults(url, backup_dir=tmp_path)] == [True] * bool(fault)


def test_a_backup_folder_that_is_a_file_is_a_fault(url, tmp_path):
    [fault] = faults(url, backup_dir=tmp_path / "games.db" / "backups")
    assert "cannot be written" in fault


def test_a_contact_that_push_services_refuse_is_a_fault(url):
    [fault] = faults(url, push_contact="mailto:me@localhost")
    assert "MACHIAVELLI_PUSH_CONTACT" in fault


def test_believing_every_forwarded_address_is_a_note(url):
    assert "even a client's" in succeed(url, "doctor", trusted_proxies="*")
    assert "even a client's" not in succeed(url, "doctor")


def test_an_address_where_nothing_or_something_else_answers(server, url):
    [fault] = faults(url, public_url=f"http://127.0.0.1:{free_port()}")
    assert "cannot be reached" in fault
    [fault] = faults(url, public_url=f"{server.url}/cards")
    assert "MACHIAVELLI_ROOT_PATH" in fault


@needs_nginx
@pytest.mark.parametrize(
    ("directives", "trusted", "named"),
    [
        ("", False, "certificate"),
        ("location /ws/ {{ proxy_pass {server}; }}", True, "must pass on WebSockets"),
        ("location /healthz {{ return 502; }}", True, "The server is stopped"),
        ("location /healthz {{ return 301 /elsewhere; }}", True, "/elsewhere"),
    ],
)
def test_a_proxy_that_is_set_up_wrongly(
    server, url, tmp_path, monkeypatch, directives, trusted, named
):
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    with nginx(tmp_path, server.url, directives=directives.format(server=server.url)) as site:
        [fault] = faults(url, public_url=site)
    assert named in fault
