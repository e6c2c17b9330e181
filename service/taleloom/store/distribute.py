"""Where each SQL table is kept on Citus, and putting it there. See docs/scaling.md."""

import asyncpg
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from taleloom.errors import OperatorError
from taleloom.store import functions
from taleloom.store.connections import root_of
from taleloom.store.schema import FLEETING, metadata

# Spread by game table, so that one shard holds all that a command reads and writes. `tables` leads.
SHARDED = {"tables": "id"} | dict.fromkeys(
    (
        *("events", "entries", "snapshots", "retries", "members"),
        *("webhooks", "turns", "erasures", "reports"),
    ),
    "table_id",
)
# Copied to every node, because statements on a shard read them or refer to them.
# Citus locks the whole of one to change it, and `users` after `tokens`: so call `lock_user` before changing a
# token. Never SELECT from one FOR SHARE or FOR KEY SHARE, since two such statements deadlock.
COPIED = ("users", "tokens", "keys")
# The rest stay on the coordinator. Citus is told of them, or it would not commit them as one with the shards.
KEPT = tuple(name for name in metadata.tables if name not in {*SHARDED, *COPIED, *FLEETING})

# SQL functions that run on the node of one game table, and the argument that names it.
FUNCTIONS = {"look_up_tokens": "first_table", "append_commands": "first_table"}

# What cannot hold across nodes. `user_tables`, `tables.remove` and `credentials.add_at_table` do their work.
_APART = ("keys", "invites", "notices")
LOOSEN = (
    *(f"ALTER TABLE {name} DROP CONSTRAINT {name}_table_id_fk" for name in _APART),
    "ALTER TABLE tables DROP CONSTRAINT tables_created_by_creation_key_uq",
    "CREATE INDEX tables_created_by_ix ON tables (created_by)",
    "DROP FUNCTION IF EXISTS note_user_table CASCADE",
    # Citus allows no trigger of ours, so a foreign key deletes a table's log.
    "DROP TRIGGER deleted ON tables",
    "ALTER TABLE events ADD CONSTRAINT events_table_id_fk "
    "FOREIGN KEY (table_id) REFERENCES tables ON DELETE CASCADE NOT VALID",
)
_TIGHTEN = (
    *(
        f"ALTER TABLE {name} ADD CONSTRAINT {name}_table_id_fk "
        "FOREIGN KEY (table_id) REFERENCES tables ON DELETE CASCADE"
        for name in _APART
    ),
    "ALTER TABLE tables ADD CONSTRAINT tables_created_by_creation_key_uq UNIQUE (created_by, creation_key)",
    "DROP INDEX tables_created_by_ix",
    "ALTER TABLE events DROP CONSTRAINT events_table_id_fk",
    "CREATE TRIGGER deleted AFTER DELETE ON tables FOR EACH ROW EXECUTE FUNCTION delete_log()",
)

# One connection to each node. With more, Citus refuses to change a user after a statement on many shards.
_ONE_CONNECTION = "citus.multi_shard_modify_mode = 'sequential'"

# Citus 14.0 leaks memory each time that it reuses a plan on the node that holds the rows.
_NO_KEPT_PLANS = "plan_cache_mode = force_custom_plan"

LOCK_TRIES = 60

_FOLLOW_KEYS = "citus.enable_local_reference_table_foreign_keys"

# Citus hides shards from the catalogue, which makes each type that asyncpg looks up take seconds.
SHOW_SHARDS_TO = "citus.show_shards_for_app_name_prefixes"

# After a shard has moved, a long read would look on its new node, in a snapshot from before it came.
PLACEMENTS = "SELECT array_agg(ARRAY[placementid, groupid] ORDER BY placementid) FROM pg_dist_placement"
SHARD_MOVED = "Citus moved a shard meanwhile. Try again once the rebalance has ended."
# Commits that span nodes wait, so snapshots that are taken meanwhile on each node agree.
HOLD_WIDE_COMMITS = "LOCK pg_dist_transaction IN EXCLUSIVE MODE"

# Citus gives each SQL table that it has placed a trigger of this function.
IS_DISTRIBUTED = """
SELECT EXISTS (
    SELECT FROM pg_trigger WHERE tgrelid = to_regclass('tables')
        AND tgfoid = to_regproc('citus_truncate_trigger'))
"""

_HAS_CITUS = text("SELECT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')")
_PLACED = text("SELECT CAST(logicalrelid AS text) FROM pg_dist_partition")
_FOREIGN_KEYS = text("""
SELECT CAST(CAST(conrelid AS regclass) AS text), quote_ident(conname), pg_get_constraintdef(oid)
FROM pg_constraint WHERE contype = 'f' AND CAST(CAST(conrelid AS regclass) AS text) = ANY(:names)
""")
_SHARD = text("""
SELECT create_distributed_table(:name, :column,
    colocate_with => CASE WHEN :column = 'id' THEN 'none' ELSE 'tables' END)
""")
_DELEGATE = text("""
SELECT create_distributed_function(CAST(CAST(:name AS text) AS regproc), :argument, colocate_with => 'tables')
""")


def is_distributed(connection: Connection) -> bool:
    return bool(connection.scalar(text(IS_DISTRIBUTED)))


def was_distributed(connection: Connection) -> bool:
    """Of a database that was restored from a backup of Citus."""
    loosened = connection.scalar(text("SELECT to_regclass('tables_created_by_ix') IS NOT NULL"))
    return loosened and not is_distributed(connection)


def make_plain(connection: Connection) -> None:
    for statement in _TIGHTEN:
        connection.exec_driver_sql(statement)
    functions.install(connection, distributed=False)


def require_citus(connection: Connection) -> None:
    if not connection.scalar(_HAS_CITUS):
        raise OperatorError(
            "This database does not have the Citus extension, so it cannot be distributed. "
            "Install Citus on every node, and run CREATE EXTENSION citus."
        )
    if not connection.scalar(text("SELECT citus_is_coordinator()")):
        raise OperatorError(
            "Citus does not know this node as its coordinator. Connect to the coordinator, "
            "and run SELECT citus_set_coordinator_host('its host name') there first."
        )


def prepare_to_migrate(connection: Connection) -> None:
    """A new SQL table is then left alone, whatever it refers to, until `distribute` places it."""
    connection.exec_driver_sql(f"SET LOCAL {_ONE_CONNECTION}")
    connection.exec_driver_sql(f"SET LOCAL {_FOLLOW_KEYS} = off")


def distribute(connection: Connection) -> None:
    """Place whatever is not placed yet, rows and all. It is all done or none, with the transaction."""
    run = connection.exec_driver_sql
    run(f"SET LOCAL {_ONE_CONNECTION}")
    run(f"SET LOCAL {_FOLLOW_KEYS} = on")
    placed = connection.scalars(_PLACED).all()
    new = [name for name in (*COPIED, *SHARDED, *KEPT) if name not in placed]
    if "tables" in new:
        _lock_everything(connection)
        for statement in LOOSEN:
            run(statement)
        database = connection.scalar(text("SELECT quote_ident(current_database())"))
        for setting in (_ONE_CONNECTION, _NO_KEPT_PLANS, f"{SHOW_SHARDS_TO} = 'taleloom'"):
            run(f"ALTER DATABASE {database} SET {setting}")
    # Citus would drag along every table that a foreign key leads to, to the wrong place.
    foreign_keys = connection.execute(_FOREIGN_KEYS, {"names": new}).all()
    for table, name, _ in foreign_keys:
        run(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    for name in new:
        _place(connection, name)
    for table, name, definition in foreign_keys:
        run(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
    functions.install(connection, distributed=True)
    for name, argument in FUNCTIONS.items():
        connection.execute(_DELEGATE, {"name": name, "argument": argument})


def _lock_everything(connection: Connection) -> None:
    """Locks taken as the work goes would deadlock with running servers. This lets go before that is found."""
    for _ in range(LOCK_TRIES):
        try:
            with connection.begin_nested():
                connection.exec_driver_sql("SET LOCAL lock_timeout = '200ms'")
                connection.exec_driver_sql(f"LOCK {', '.join(metadata.tables)}")
                connection.exec_driver_sql("SET LOCAL lock_timeout = DEFAULT")
            return
        except DBAPIError as error:
            if not isinstance(root_of(error), asyncpg.LockNotAvailableError):
                raise
        connection.exec_driver_sql("SELECT pg_sleep(0.3)")
    raise OperatorError("The database stayed too busy to be distributed. Stop the servers, and try again.")


def _place(connection: Connection, name: str) -> None:
    if name in KEPT:
        connection.execute(text("SELECT citus_add_local_table_to_metadata(:name)"), {"name": name})
        return
    if name in COPIED:
        connection.execute(text("SELECT create_reference_table(:name)"), {"name": name})
    else:
        connection.execute(_SHARD, {"name": name, "column": SHARDED[name]})
    # Or the coordinator would keep a hidden copy of every row, which no erasure would reach.
    connection.execute(text("SELECT truncate_local_data_after_distributing_table(:name)"), {"name": name})
