"""Find a user's tables, and their creation keys, without reading rows that Citus spreads by table."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

ID = sa.Text(collation="C")


def upgrade() -> None:
    op.create_table(
        "user_tables",
        sa.Column("user_id", ID, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("table_id", ID, primary_key=True, index=True),
        sa.Column("creation_key", sa.Text()),
        sa.UniqueConstraint("user_id", "creation_key"),
    )
    # A server of 0.1.0 may still be running, and whoever it seats must find their table afterwards.
    op.execute("""
        CREATE FUNCTION note_user_table() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO user_tables (user_id, table_id, creation_key)
            SELECT NEW.user_id, id, CASE WHEN created_by = NEW.user_id THEN creation_key END
            FROM tables WHERE id = NEW.table_id ON CONFLICT DO NOTHING;
            RETURN NULL;
        END $$
    """)
    op.execute("CREATE TRIGGER noted AFTER INSERT ON members FOR EACH ROW EXECUTE FUNCTION note_user_table()")
    op.execute("""
        INSERT INTO user_tables (user_id, table_id, creation_key)
        SELECT user_id, id, CASE WHEN created_by = user_id THEN creation_key END
        FROM members JOIN tables ON id = table_id
    """)
