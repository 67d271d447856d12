"""Profiles, the rooms' listings, and pushes that are held back."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("letters", sa.Column("held", sa.Integer))
    # Reviews are made again under other keys.
    op.execute("DELETE FROM reviews")
    op.create_table(
        "listings",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    _profiles_and_their_ways_in()
    _seats_and_results()


def _profiles_and_their_ways_in() -> None:
    op.create_table(
        "profiles",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("used_at", sa.Double, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("tallies", sa.Text, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("profile", sa.Text, nullable=False),
        sa.Column("key_hash", sa.Text),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("last_seen", sa.Double, nullable=False),
        sa.Column("push", sa.Text, nullable=False),
        sa.Column("address", sa.Text),
        sa.Column("service", sa.Text),
        sa.Column("subscription", sa.Text),
    )
    op.create_index("devices_by_profile", "devices", ["profile"])
    op.create_index("devices_by_key", "devices", ["key_hash"], unique=True)
    op.create_index("devices_by_address", "devices", ["address"])
    op.create_table(
        "passkeys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("profile", sa.Text, nullable=False),
        sa.Column("public_key", sa.Text, nullable=False),
        sa.Column("sign_count", sa.Double, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("last_used", sa.Double),
    )
    op.create_index("passkeys_by_profile", "passkeys", ["profile"])
    op.create_table(
        "codes",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("profile", sa.Text, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double),
    )
    op.create_index("codes_by_profile", "codes", ["profile"])


def _seats_and_results() -> None:
    op.create_table(
        "seats",
        sa.Column("profile", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("hold", sa.Text, nullable=False),
        sa.Column("guest", sa.Boolean, nullable=False),
        sa.Column("muted", sa.Boolean, nullable=False),
        sa.Column("chat_muted", sa.Boolean, nullable=False),
    )
    op.create_index("seats_by_room", "seats", ["room"])
    op.create_table(
        "device_tokens",
        sa.Column("profile", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("player", sa.Integer, nullable=False),
    )
    op.create_table(
        "daily",
        sa.Column("profile", sa.Text, primary_key=True),
        sa.Column("day", sa.Text, primary_key=True),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("hints", sa.Integer, nullable=False),
        sa.Column("shown", sa.Boolean, nullable=False),
        sa.Column("late", sa.Boolean, nullable=False),
    )
    op.create_table(
        "results",
        sa.Column("profile", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("match", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("ended", sa.Double),
        sa.Column("won", sa.Boolean),
        sa.Column("level", sa.Text),
        sa.Column("title", sa.Text),
        sa.Column("names", sa.Text),
        sa.Column("struck", sa.Boolean),
        sa.Column("earlier", sa.Boolean),
        sa.Column("finest_count", sa.Integer),
        sa.Column("finest_cards", sa.Text),
        sa.Column("finest_at", sa.Double),
    )
    op.create_index("results_by_match", "results", ["room", "match"])
