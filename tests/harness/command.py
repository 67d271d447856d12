"""The `machiavelli` command, run in this process on a given database."""

import sqlite3
from contextlib import closing

from click.testing import CliRunner

from machiavelli.cli import main


def run(url, *arguments, stdin=None, **settings):
    """Gives click's result. Keywords are settings, as for a Server."""
    named = {"database_url": url, **settings}
    environment = {f"MACHIAVELLI_{key.upper()}": str(value) for key, value in named.items()}
    return CliRunner().invoke(
        main, [*map(str, arguments)], stdin, environment, catch_exceptions=False
    )


def succeed(url, *arguments, **settings):
    """What it printed."""
    result = run(url, *arguments, **settings)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(url, *arguments, **settings):
    """The one line with which it failed."""
    result = run(url, *arguments, **settings)
    assert result.exit_code == 1, result.output
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def sql(url, statement, *values):
    """Changes a SQLite file behind the product's back, and gives the rows."""
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database, database:
        return database.execute(statement, values).fetchall()
