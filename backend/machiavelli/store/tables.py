"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import Column, Double, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("used_at", Double, nullable=False),
    Column("snapshot_seq", Integer, nullable=False),
    Column("snapshot", Text),
)

log = Table(
    "log",
    metadata,
    Column("room", Text, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    # Set only on entries that hold game events, so that a record reads no others.
    Column("match", Integer),
    Column("body", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("room", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

# The tables below hold nothing that a backup needs.

drafts = Table(
    "drafts",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("room", Text, primary_key=True),
    Column("server", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
)

probe = Table(
    "probe",
    metadata,
    Column("server", Text, primary_key=True),
    Column("ballast", LargeBinary, nullable=False),
)
