"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from taleloom.store import distribute as citus
from taleloom.store import functions
from taleloom.store.database import long_transaction

logger = logging.getLogger(__name__)

SCRIPTS = Path(__file__).parent.parent / "migrations"

# Held until commit, so that servers which start together migrate once.
MIGRATION_LOCK = "hashtext('taleloom migrations')"
_TAKE_TURNS = text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")


class MigrationError(Exception):
    """Its message is one line for the operator."""


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]


def require_known(revision: str) -> None:
    if revision not in (known := revisions()):
        raise MigrationError(
            f"The database has schema {revision}, from a newer Taleloom or another program. "
            f"This release knows up to {known[0]}: upgrade it, or use another database."
        )


def require_utf8(encoding: str) -> None:
    if encoding != "UTF8":
        raise MigrationError(f"The database's encoding is {encoding}. Create one with UTF8.")


def _revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection, allowed: bool) -> None:
    known = revisions()
    # A backup holds the lock, and a restart must not wait for one.
    if _revision_of(connection) != known[0] or citus.was_distributed(connection):
        connection.execute(_TAKE_TURNS)
    current = _revision_of(connection)
    if current is not None:
        require_known(current)
    if citus.was_distributed(connection):
        citus.make_plain(connection)
    if current == known[0]:
        return
    if not allowed:
        raise MigrationError(
            f"The database has schema {current}, not {known[0]}. Run taleloom migrate first."
            if current
            else "That database holds no Taleloom data."
        )
    if distributed := citus.is_distributed(connection):
        citus.prepare_to_migrate(connection)
    command.upgrade(alembic_config(connection), "head")
    if distributed:
        citus.distribute(connection)
    else:
        functions.install(connection, distributed=False)
    logger.info("Migrated the database from schema %s to %s", current or "none", known[0])


async def migrate(url: str, upgrade: bool = True) -> None:
    """Without `upgrade`, a database that is behind is refused instead."""
    async with long_transaction(url) as connection:
        require_utf8(await connection.scalar(text("SHOW server_encoding")))
        for setting in ("fsync", "synchronous_commit"):
            if await connection.scalar(text(f"SHOW {setting}")) == "off":
                logger.warning("PostgreSQL has %s off, so a crash can lose acknowledged commands", setting)
        await connection.run_sync(_upgrade, upgrade)


async def distribute(url: str) -> None:
    """Migrate, and spread the database over the nodes of Citus. Doing it again changes nothing."""
    async with long_transaction(url) as connection:
        await connection.run_sync(citus.require_citus)
    await migrate(url)
    async with long_transaction(url) as connection:
        await connection.execute(_TAKE_TURNS)
        await connection.run_sync(citus.distribute)
