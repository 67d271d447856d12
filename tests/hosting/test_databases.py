"""Databases as providers offer them: over TLS, behind a pooler, or old."""

import asyncio
import shutil
import socket
import sqlite3
import subprocess

import pytest

from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.schema import migrate
from tests.harness.nginx import make_certificate
from tests.harness.postgres import Postgres, find_programs
from tests.harness.server import free_port, wait_until

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def ask(url, query):
    async def first_value():
        database = Database(url)
        try:
            return (await database.run(lambda c: c.exec_driver_sql(query))).scalar()
        finally:
            await database.close()

    return asyncio.run(first_value())


@pytest.fixture(scope="module")
def with_tls():
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    cluster = Postgres()
    data = cluster.folder / "data"
    make_certificate(data, user=cluster.user)
    with (data / "postgresql.conf").open("a") as configuration:
        configuration.write("ssl=on\nssl_cert_file='fullchain.pem'\nssl_key_file='privkey.pem'\n")
    yield cluster.start().new_database(), data / "fullchain.pem"
    cluster.remove()


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require",
        "sslmode=verify-full&sslrootcert={certificate}",
        "sslmode=verify-full&sslrootcert=system",
        "sslrootcert=system&channel_binding=prefer&connect_timeout=9",
    ],
)
def test_a_url_written_for_psql_connects_over_tls(with_tls, options, monkeypatch):
    url, certificate = with_tls
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert ask(f"{url}?{options.format(certificate=certificate)}", encrypted) is True


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=verify-full", r"root\.crt.* does not exist.*add sslrootcert=system"),
        ("sslmode=verify-ca&sslrootcert=/no/ca.pem", "/no/ca.pem, named by sslrootcert, does not"),
        ("sslrootcert=system&sslcert=/no/me.pem", "/no/me.pem, named by sslcert, does not"),
        ("sslmode=require&sslrootcert=system", "its certificate is refused: self.signed"),
        ("sslmode=strict", "must be one of: disable"),
    ],
)
def test_a_tls_failure_gives_its_real_cause(with_tls, options, cause, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(StoreError, match=cause):
        ask(f"{with_tls[0]}?{options}", "SELECT 1")


def test_the_systems_roots_do_not_excuse_a_wrong_name(with_tls, monkeypatch):
    url, certificate = with_tls
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with pytest.raises(StoreError, match="Hostname mismatch"):
        ask(f"{url.replace('127.0.0.1', 'localhost')}?sslrootcert=system", "SELECT 1")


@pytest.fixture
def behind_pgbouncer(postgres):
    if not PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    port, url = free_port(), postgres.new_database()
    (postgres.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=tester\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\ndefault_pool_size = 40\n"
    )
    pooler = subprocess.Popen([PGBOUNCER, "pgbouncer.ini"], cwd=postgres.folder, user=postgres.user)

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listening)
    yield url.replace(f":{postgres.port}/", f":{port}/")
    pooler.kill()
    pooler.wait()


def test_two_servers_share_a_game_through_pgbouncer_in_session_mode(
    behind_pgbouncer, start_server, connect
):
    assert ask(behind_pgbouncer, "SHOW idle_in_transaction_session_timeout") == "1min"
    here, there = (start_server(database_url=behind_pgbouncer) for _ in range(2))
    room, tokens = here.make_room("Ada", "Bruno", hands=["2C 5D", "KS"])
    ada, bruno = connect(here, room, tokens[0]), connect(there, room, tokens[1])
    ada.do("start")
    ada.do("draw")
    assert bruno.until(lambda state: state["move"] == 1)["turn"] == 1


async def test_a_sqlite_that_is_too_old_is_named_at_start(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"older than 3\.35"):
        await migrate(Database(f"sqlite:///{tmp_path}/games.db"))
    assert list(tmp_path.iterdir()) == []
