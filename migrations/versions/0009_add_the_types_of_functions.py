"""Add the types that the functions in store/functions take and return."""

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
