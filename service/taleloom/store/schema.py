"""The database's tables. The primary key of whatever belongs to one game table leads with `table_id`.

distribute.py says where each is kept on Citus, and which constraints cannot hold there.
"""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
    }
)

# Ids are compared byte by byte, whatever the database's locale.
ID = Text(collation="C")
TIME = DateTime(timezone=True)


def required(name: str, kind: Any, *more: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=False, **options)


def of_table() -> Column[Any]:
    return Column("table_id", ID, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def created_at() -> Column[Any]:
    return required("created_at", TIME, server_default=func.now())


users = Table(
    "users",
    metadata,
    Column("id", ID, primary_key=True),
    required("name", Text),
    created_at(),
    Column("banned_at", TIME),
)

tokens = Table(
    "tokens",
    metadata,
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("id", ID, primary_key=True),
    required("name", Text),
    required("digest", LargeBinary, unique=True),
    created_at(),
)

# `retry_digest` is of the code that this one replaced and its idempotency key. See accounts/recovery.py.
recovery_codes = Table(
    "recovery_codes",
    metadata,
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    required("digest", LargeBinary, unique=True),
    Column("retry_digest", LargeBinary, index=True),
    Column("retry_salt", LargeBinary),
    created_at(),
)

# Who a user is to an OpenID Connect provider.
identities = Table(
    "identities",
    metadata,
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("id", ID, primary_key=True),
    required("issuer", ID),
    required("subject", ID),
    created_at(),
    UniqueConstraint("issuer", "subject"),
)

used_id_tokens = Table(
    "used_id_tokens",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    required("expires_at", TIME, index=True),
)

# Where a user's notices go. `kind` is `push` or `webhook`. For a push subscription, `secret` and `public_key`
# are its `auth` and `p256dh`, and `token_id` is the device's token, without which it ends.
notice_targets = Table(
    "notice_targets",
    metadata,
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("id", ID, primary_key=True),
    required("kind", Text),
    required("url", Text),
    required("origin", Text),
    required("secret", Text),
    Column("public_key", Text),
    Column("token_id", ID),
    Column("delivered_at", TIME),
    Column("last_error", Text),
    created_at(),
    ForeignKeyConstraint(["user_id", "token_id"], ["tokens.user_id", "tokens.id"], ondelete="CASCADE"),
)

# Private keys that all servers share, such as `vapid`.
server_keys = Table("server_keys", metadata, Column("name", ID, primary_key=True), required("pem", Text))

# `seq` is the head of the log, and the row that writers race for. `status`, `awaited` and `deadline`
# repeat what the log says, for finding tables without folding them. `deadline` is when a timer or a bot is
# due. A server that takes that on puts it back a little, so that no other does the same work.
tables = Table(
    "tables",
    metadata,
    Column("id", ID, primary_key=True),
    required("game", Text),
    required("name", Text),
    required("seq", Integer, server_default="0"),
    required("status", Text, server_default="waiting_for_players"),
    required("awaited", JSONB, server_default="{}"),
    Column("deadline", TIME),
    required("public_root", LargeBinary),
    required("secret_root", LargeBinary),
    required("created_by", ID),
    Column("creation_key", Text),
    created_at(),
    required("erased_seq", Integer, server_default="0"),  # Its last `text_erased` event.
    UniqueConstraint("created_by", "creation_key"),
    Index(None, "deadline", postgresql_where=text("deadline IS NOT NULL")),
)

# `role` is null for someone who has gone. `read_seq` is the last event that they have marked as read.
members = Table(
    "members",
    metadata,
    of_table(),
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("invite_id", ID),  # The one that they last came in by.
    Column("role", Text),
    Column("removed_at", TIME),
    required("read_seq", Integer, server_default="0"),
    Index(None, "user_id", "table_id"),
)

# Repeats the keys of `members`, and a maker's `creation_key`. On Citus those are spread by table, so this is
# what finds a user's tables, and what keeps a creation key unique. store/members.py writes both.
user_tables = Table(
    "user_tables",
    metadata,
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("table_id", ID, primary_key=True, index=True),
    Column("creation_key", Text),
    UniqueConstraint("user_id", "creation_key"),
)

# These three are true only for seconds, so they skip the write-ahead log, and are in no export. They have no
# foreign keys, which would lock a table's row. `who` is a user's id, or a guest's seat.
presence_leases = Table(
    "presence_leases",
    metadata,
    Column("id", ID, primary_key=True),
    required("expires_at", TIME),
    prefixes=["UNLOGGED"],
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("who", ID, primary_key=True),
    Column("lease_id", ID, primary_key=True),
    prefixes=["UNLOGGED"],
)

typists = Table(
    "typists",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("seat", ID, primary_key=True),
    required("since", TIME),
    prefixes=["UNLOGGED"],
)

FLEETING = frozenset({"presence_leases", "presence", "typists"})

invites = Table(
    "invites",
    metadata,
    of_table(),
    Column("id", ID, primary_key=True),
    required("role", Text),
    required("digest", LargeBinary, unique=True),
    required("expires_at", TIME),
    created_at(),
    Column("max_uses", Integer),
    required("uses", Integer, server_default="0"),
)

keys = Table(
    "keys",
    metadata,
    of_table(),
    Column("id", ID, primary_key=True),
    required("name", Text),
    required("scopes", ARRAY(Text)),
    required("digest", LargeBinary, unique=True),
    required("created_by", ID, index=True),
    created_at(),
)

# One for each guest at most. It goes when its key does.
claim_codes = Table(
    "claim_codes",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("seat", ID, primary_key=True),
    required("key_id", ID),
    required("digest", LargeBinary, index=True),
    required("expires_at", TIME),
    ForeignKeyConstraint(["table_id", "key_id"], ["keys.table_id", "keys.id"], ondelete="CASCADE"),
)

# A cursor over the log. `due_at` is when to try again after a failure, or else the end of `lease`, which
# names the one delivery that may move the cursor. It is null once the receiver has been given up on.
# `delivered_parts` counts the messages sent of the next event, when that is too long for one.
# `known_seq` trails the table's head, so that an index can find the webhooks that have something to send.
webhooks = Table(
    "webhooks",
    metadata,
    of_table(),
    Column("id", ID, primary_key=True),
    required("url", Text),
    required("origin", Text),
    required("format", Text),
    required("secret", Text),
    required("created_by", ID, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    required("delivered_seq", Integer),
    required("delivered_parts", Integer, server_default="0"),
    Column("delivered_at", TIME),
    Column("due_at", TIME, server_default=func.now()),
    Column("lease", Text),
    required("failures", Integer, server_default="0"),
    Column("last_error", Text),
    created_at(),
    required("known_seq", Integer, server_default="0"),
    Index(None, "due_at", postgresql_where=text("delivered_seq < known_seq")),
)

# A user with notice targets whom a table has waited on. `due_at` is when to see whether a notice is owed, and
# `head` is how far the log had come when that was asked for. The other two name the last wait, by the `seq`
# at which it began, that has had each kind of notice.
turns = Table(
    "turns",
    metadata,
    of_table(),
    Column("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    required("head", Integer),
    Column("due_at", TIME),
    required("told_seq", Integer, server_default="0"),
    required("reminded_seq", Integer, server_default="0"),
    Index(None, "due_at", postgresql_where=text("due_at IS NOT NULL")),
)

# Notices yet to be delivered. They hold no text, which is written as each is sent. `due_at` and `lease` are
# as for a webhook.
notices = Table(
    "notices",
    metadata,
    of_table(),
    Column("user_id", ID, primary_key=True),
    Column("target_id", ID, primary_key=True),
    required("type", Text),
    required("seq", Integer),
    required("due_at", TIME, server_default=func.now(), index=True),
    Column("lease", Text),
    required("failures", Integer, server_default="0"),
    ForeignKeyConstraint(
        ["user_id", "target_id"], ["notice_targets.user_id", "notice_targets.id"], ondelete="CASCADE"
    ),
    Index(None, "user_id", "target_id"),
)

# An append has locked its table's row, so a foreign key would only slow it. A trigger deletes a table's log.
events = Table(
    "events",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("seq", Integer, primary_key=True),
    required("type", Text),
    required("version", SmallInteger),
    required("at", TIME),
    required("closes", Boolean),
    Column("actor", JSONB),
    required("data", JSONB),
    required("summary", Text),
    Column("secret_summary", Text),
    Column("quotes", JSONB),  # See quotes.py.
)

# Text that has yet to be blanked at a table: a user's, a seat's, or that of the event `seq`.
erasures = Table(
    "erasures",
    metadata,
    of_table(),
    Column("id", ID, primary_key=True),
    Column("user_id", ID),
    Column("seat", ID),
    Column("seq", Integer),
    required("key_names", ARRAY(Text), server_default="{}"),
    required("due_at", TIME, server_default=func.now()),
    Column("last_error", Text),
    created_at(),
)

reports = Table(
    "reports",
    metadata,
    of_table(),
    Column("id", ID, primary_key=True),
    required("seq", Integer),
    required("user_id", ID, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    required("reason", Text),
    created_at(),
    Column("closed_at", TIME),
    UniqueConstraint("table_id", "user_id", "seq"),
)

# What the operator did. `target` is an id, never a name, since these rows outlast an erasure.
admin_acts = Table(
    "admin_acts",
    metadata,
    Column("id", ID, primary_key=True),
    required("act", Text),
    required("target", ID, index=True),
    Column("detail", Text),
    Column("reason", Text),
    created_at(),
)

retries = Table(
    "retries",
    metadata,
    of_table(),
    Column("caller", ID, primary_key=True),
    Column("key", ID, primary_key=True),
    required("fingerprint", Text),
    required("first_seq", Integer),
    required("last_seq", Integer),
    created_at(),
    Index(None, "created_at", postgresql_using="brin"),
)

snapshots = Table(
    "snapshots",
    metadata,
    of_table(),
    Column("format", ID, primary_key=True),
    Column("seq", Integer, primary_key=True),
    required("state", Text),
)

# An entry of a pile is its rows merged in order of `seq`.
entries = Table(
    "entries",
    metadata,
    of_table(),
    Column("pile", ID, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seq", Integer, primary_key=True),
    required("fields", JSONB),
)
