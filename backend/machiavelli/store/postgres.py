"""Connecting to PostgreSQL by a URL that was written for psql."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import asyncpg

from machiavelli.store.errors import StoreError

# asyncpg would pass these on, and PostgreSQL refuse them.
_LIBPQ_ONLY = ("connect_timeout", "channel_binding", "gssencmode", "keepalives", "sslsni")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# A server that freezes in a transaction must not hold the others' rooms for ever. This is not a
# start-up parameter, as PgBouncer refuses those that it does not know.
_SET_UP = "SET idle_in_transaction_session_timeout = 60000"


class PostgresAddress:
    """What follows `postgresql://`. asyncpg reads it, as SQLAlchemy lacks sslmode and its kin."""

    def __init__(self, address: str) -> None:
        self._place, _, query = address.partition("?")
        pairs = [option.partition("=")[::2] for option in query.split("&") if option]
        for name, value in pairs:
            if name in ("channel_binding", "gssencmode") and value == "require":
                raise StoreError(
                    f"{name}=require is not supported: take it out of the database URL"
                )
        self._options = {name: value for name, value in pairs if not name.startswith(_LIBPQ_ONLY)}

    def __str__(self) -> str:
        """Without the password."""
        return self._place.rpartition("@")[2]

    async def connect(self, patience: float) -> "asyncpg.Connection[Any]":
        query = "&".join(f"{name}={value}" for name, value in self._options.items())
        try:
            connection: asyncpg.Connection[Any] = await asyncpg.connect(
                f"postgresql://{self._place}?{query}", timeout=patience, ssl=self._system_trust()
            )
        except ssl.SSLCertVerificationError as error:
            raise ConnectionError(f"its certificate is refused: {error.verify_message}") from error
        except FileNotFoundError as error:
            raise ConnectionError(self._missing_file() or error.strerror) from error
        except (ValueError, OverflowError) as error:
            raise ConnectionError(_fault_in_url(error)) from error
        try:
            await connection.execute(_SET_UP, timeout=patience)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _option(self, name: str) -> str:
        return unquote(self._options.get(name, "")) or os.environ.get(f"PG{name.upper()}", "")

    def _system_trust(self) -> ssl.SSLContext | None:
        """As in psql, `sslrootcert=system` checks both the certificate and the host's name."""
        if self._option("sslrootcert") != "system":
            return None
        context = ssl.create_default_context()
        if certificate := self._option("sslcert"):
            key = self._option("sslkey") or None
            context.load_cert_chain(certificate, key, self._option("sslpassword"))
        return context

    def _missing_file(self) -> str | None:
        for name in _FILES:
            if (file := self._option(name)) not in ("", "system") and not Path(file).exists():
                return f"the file {file}, named by {name}, does not exist"
        return None


def _fault_in_url(error: Exception) -> str:
    """Other messages than these may quote the password."""
    if str(error).startswith("root certificate file"):
        return f"{error.args[0]}: add sslrootcert=system to the URL, or the provider's own file"
    if str(error).startswith("`sslmode`"):
        return str(error)
    return "the URL is malformed"
