"""Settings are read as they were meant, however they reach the process."""

import pytest

from machiavelli.cli import container
from machiavelli.settings import Settings, read_settings

EXAMPLES = {
    "database_url": "postgresql://ada:it's@db/games",
    "public_url": "https://cards.example.org",
    "root_path": "/cards",
    "trusted_proxies": "10.0.0.0/8, ::1",
    "address_header": "X-Real-IP",
    "room_password": 'say "friend" twice',
    "metrics_token": "sesame",
    "log_level": "DEBUG",
    "backup_dir": "/backups/every day",
    "push_origins": "https://push.example.org",
    "push_contact": "host@example.org",
}


def example(name):
    is_switch = Settings.model_fields[name].annotation is bool
    return EXAMPLES.get(name, "off" if is_switch else "3")


def read(monkeypatch, spelling):
    for name in Settings.model_fields:
        monkeypatch.setenv(f"MACHIAVELLI_{name.upper()}", spelling.format(example(name)))
    return read_settings()


@pytest.mark.parametrize("spelling", ['"{}"', "'{}'", "  {} ", ' "{}" \r', "' {} '"])
def test_every_setting_may_have_quotes_or_spaces_around_it(monkeypatch, spelling):
    plain = read(monkeypatch, "{}")
    assert all(getattr(plain, name) != f.default for name, f in Settings.model_fields.items())
    assert read(monkeypatch, spelling) == plain


@pytest.mark.parametrize("nothing", ["", " ", '""', "''"])
def test_an_empty_setting_takes_its_default(monkeypatch, nothing):
    settings = read(monkeypatch, nothing)
    assert (settings.model_dump(), settings.model_fields_set) == (
        {name: field.default for name, field in Settings.model_fields.items()},
        set(),
    )


def test_so_may_a_platforms_port_and_database(monkeypatch, tmp_path):
    monkeypatch.setenv("MACHIAVELLI_IMAGE_DATA", str(tmp_path))
    monkeypatch.setenv("PORT", '"8080"')
    monkeypatch.setenv("DATABASE_URL", "'postgresql://db/games' ")
    assert container.usual_port() == "8080"
    assert container.settings_here().database_url == "postgresql://db/games"
