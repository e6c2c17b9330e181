"""Add the types of the functions in store/functions, and stop checking a foreign key for every event."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("""
        CREATE TYPE token_holder AS (
            token_id text, user_id text, user_name text, key_id text, key_table text, key_name text,
            scopes text[], banned bool, head int, head_at timestamptz, role text)
    """)
    op.execute("""
        CREATE TYPE new_command AS (
            table_id text, base int, base_at timestamptz, seq int, status text, awaited text,
            deadline timestamptz, name text, undone_from int, entries text,
            retry_caller text, retry_key text, retry_fingerprint text, snapshot_format text, snapshot text)
    """)
    op.execute("""
        CREATE TYPE new_event AS (
            table_id text, seq int, type text, version smallint, at timestamptz, closes bool,
            actor text, data text, summary text, secret_summary text, quotes text)
    """)
    op.drop_constraint("events_table_id_fk", "events")
    op.execute("""
        CREATE FUNCTION delete_log() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            DELETE FROM events WHERE table_id = OLD.id;
            RETURN NULL;
        END $$
    """)
    op.execute("CREATE TRIGGER deleted AFTER DELETE ON tables FOR EACH ROW EXECUTE FUNCTION delete_log()")
