"""A room's last entry and due time, the scorebook, and when drafts and servers began."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# A trigger, as a second statement for each move would cost more than the first. It also refuses
# an entry that would leave a gap: its room has been deleted, and perhaps restored.
_NOTE_LAST_ENTRY = {
    "sqlite": [
        """
        CREATE TRIGGER note_last_entry AFTER INSERT ON log BEGIN
            UPDATE rooms SET last_seq = max(last_seq, NEW.seq)
            WHERE id = NEW.room AND last_seq >= NEW.seq - 1;
            SELECT RAISE(ABORT, 'no such log') WHERE changes() = 0;
        END
        """
    ],
    "postgresql": [
        """
        CREATE FUNCTION note_last_entry() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            UPDATE rooms SET last_seq = greatest(last_seq, NEW.seq)
            WHERE id = NEW.room AND last_seq >= NEW.seq - 1;
            IF NOT FOUND THEN RAISE foreign_key_violation USING MESSAGE = 'no such log'; END IF;
            RETURN NULL;
        END $$
        """,
        """
        CREATE TRIGGER note_last_entry AFTER INSERT ON log
        FOR EACH ROW EXECUTE FUNCTION note_last_entry()
        """,
    ],
}


def upgrade() -> None:
    op.add_column("rooms", sa.Column("last_seq", sa.Integer, nullable=False, server_default="0"))
    op.add_column("rooms", sa.Column("due_at", sa.Double))
    op.add_column("rooms", sa.Column("claimed_until", sa.Double))
    op.create_index("rooms_by_due_time", "rooms", ["due_at"])
    op.execute(
        "UPDATE rooms SET last_seq = coalesce((SELECT max(seq) FROM log WHERE room = rooms.id), 0)"
    )
    op.execute("UPDATE rooms SET last_seq = snapshot_seq WHERE snapshot_seq = last_seq + 1")
    for statement in _NOTE_LAST_ENTRY[op.get_bind().dialect.name]:
        op.execute(statement)
    op.create_table(
        "scores",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column("match", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.add_column("drafts", sa.Column("made_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("servers", sa.Column("up_since", sa.Double))
