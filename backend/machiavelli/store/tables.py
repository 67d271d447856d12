"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("used_at", Double, nullable=False),
    Column("snapshot_seq", Integer, nullable=False),
    Column("snapshot", Text),
    # Kept by a trigger on `log`, so that the loss of a room's last entry shows.
    Column("last_seq", Integer, nullable=False, server_default="0"),
    # When a game over days next needs a server, and until when one has promised to see to it.
    Column("due_at", Double),
    Column("claimed_until", Double),
    Index("rooms_by_due_time", "due_at"),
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

# The tables below hold nothing that a backup needs.

scores = Table(
    "scores",
    metadata,
    Column("room", Text, primary_key=True),
    Column("match", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("room", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("made_at", Double, nullable=False, server_default="0"),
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
    Column("up_since", Double),
)

probe = Table(
    "probe",
    metadata,
    Column("server", Text, primary_key=True),
    Column("ballast", LargeBinary, nullable=False),
)
