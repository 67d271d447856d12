"""The profiles' part of the schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text

from machiavelli.store.tables import metadata

profiles = Table(
    "profiles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("created", Double, nullable=False),
    Column("used_at", Double, nullable=False),
    # JSON: the progress in puzzles, and each browser's own tallies from before it had a profile.
    Column("progress", Text, nullable=False),
    Column("tallies", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("profile", Text, nullable=False),
    # None once it is signed out. The row goes when its tokens have ended at every table.
    Column("key_hash", Text),
    Column("label", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("last_seen", Double, nullable=False),
    # "on", "off" or "gone". The outbox's `Address` is kept in all three.
    Column("push", Text, nullable=False),
    Column("address", Text),
    Column("service", Text),
    Column("subscription", Text),
    Index("devices_by_profile", "profile"),
    Index("devices_by_key", "key_hash", unique=True),
    Index("devices_by_address", "address"),
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("profile", Text, nullable=False),
    Column("public_key", Text, nullable=False),
    Column("sign_count", Double, nullable=False),
    Column("label", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("last_used", Double),
    Index("passkeys_by_profile", "profile"),
)

# Pairing codes, recovery links and passkeys' challenges. One to sign in has "" for its owners.
codes = Table(
    "codes",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("profile", Text, nullable=False),
    Column("device", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("expires_at", Double),
    Index("codes_by_profile", "profile"),
)

# Where to look for a profile's seats. Whether it still holds one is for the room's log to say.
seats = Table(
    "seats",
    metadata,
    Column("profile", Text, primary_key=True),
    Column("room", Text, primary_key=True),
    Column("player", Integer, primary_key=True, autoincrement=False),
    # The hash of the token by which the profile holds the seat.
    Column("hold", Text, nullable=False),
    Column("guest", Boolean, nullable=False),
    Column("muted", Boolean, nullable=False),
    Column("chat_muted", Boolean, nullable=False),
    Index("seats_by_room", "room"),
)

# The tokens that a device brought or was given, which end when it is signed out.
device_tokens = Table(
    "device_tokens",
    metadata,
    Column("profile", Text, primary_key=True),
    Column("device", Text, primary_key=True),
    Column("token_hash", Text, primary_key=True),
    Column("room", Text, nullable=False),
    Column("player", Integer, nullable=False),
)

daily = Table(
    "daily",
    metadata,
    Column("profile", Text, primary_key=True),
    Column("day", Text, primary_key=True),
    Column("moves", Integer, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("shown", Boolean, nullable=False),
    Column("late", Boolean, nullable=False),
)

# A match in a profile's record, which outlives its room. `ended` is None while it is played.
results = Table(
    "results",
    metadata,
    Column("profile", Text, primary_key=True),
    Column("room", Text, primary_key=True),
    Column("match", Integer, primary_key=True, autoincrement=False),
    Column("player", Integer, primary_key=True, autoincrement=False),
    Column("ended", Double),
    Column("won", Boolean),
    Column("level", Text),
    Column("title", Text),
    Column("names", Text),
    Column("struck", Boolean),
    # Played before the seat was added, so a browser's own tally may have it too.
    Column("earlier", Boolean),
    Column("finest_count", Integer),
    Column("finest_cards", Text),
    Column("finest_at", Double),
    Index("results_by_match", "room", "match"),
)

# A room as the home page shows it, as of entry `seq`. Only a room that a profile holds has one.
listings = Table(
    "listings",
    metadata,
    Column("room", Text, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# Each has a column `profile`.
PARTS = (devices, passkeys, codes, seats, device_tokens, daily, results)
