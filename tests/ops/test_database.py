"""Reaching a database, and bringing it up to date."""

import asyncio
import logging
import socket

import click
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from taleloom.cli.database import one_line_errors
from taleloom.refusals import Unavailable
from taleloom.store.database import Database, long_transaction
from taleloom.store.migrate import MigrationError, migrate
from taleloom.store.schema import metadata
from tests.ops.processes import eventually

pytestmark = pytest.mark.anyio

# Alembic's own comparison passes over collations, primary keys and the conditions of indexes.
SHAPE = text("""
SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default, collation_name)
FROM information_schema.columns WHERE table_schema = 'public'
UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
UNION ALL SELECT conname || ' ' || pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
""")


async def test_the_migrations_build_the_schema(empty_database_url):
    await migrate(empty_database_url)
    async with long_transaction(empty_database_url) as connection:
        assert not await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
        await connection.execute(text("DROP TABLE alembic_version"))
        migrated = set(await connection.scalars(SHAPE))
        await connection.run_sync(metadata.drop_all)
        await connection.run_sync(metadata.create_all)
        assert set(await connection.scalars(SHAPE)) == migrated
    assert "events seq int4 NO" in migrated


async def test_a_database_from_a_newer_release_is_left_alone(empty_database_url):
    await migrate(empty_database_url)
    async with long_transaction(empty_database_url) as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(MigrationError, match="schema 9999, from a newer Taleloom"):
        await migrate(empty_database_url)


async def test_a_database_that_could_lose_commits_is_warned_of(empty_database_url, caplog):
    with caplog.at_level(logging.WARNING):
        await migrate(f"{empty_database_url}&synchronous_commit=off")
    assert "synchronous_commit off" in caplog.text


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://ada:hunter2@{closed}/tales", "connection refused"),
        (" postgres://ada:hunter2@{closed}/tales\n", "connection refused"),
        ("postgresql+asyncpg://ada:hunter2@{closed}/tales", "connection refused"),
        ("postgresql://ada:hunter2@/tales?host={folder}", "no such file"),
        ("postgresql://ada:hunter2/x@{closed}/tales", "percent-encoded"),
        ("postgresql://ada:hunter2#x@{closed}/tales", "percent-encoded"),
        ("postgresql://ada:hunter2?x@{closed}/tales", "percent-encoded"),
        ("postgresql://ada:x@hunter2@{closed}/tales", "percent-encoded"),
        ("postgresql://ada:[hunter2@{closed}/tales", "should read postgresql://"),
        ("postgresql://ada:hunter2@{closed}/tales?sslmode=maybe", "valid options"),
        ("mysql://ada:hunter2@{closed}/tales", "should read postgresql://"),
        ("host={folder} password=hunter2", "should read postgresql://"),
    ],
)
async def test_a_url_that_cannot_be_used_is_explained_without_its_password(url, cause, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = url.format(closed=f"127.0.0.1:{closed.getsockname()[1]}", folder=tmp_path)
        with pytest.raises(click.ClickException) as failure, one_line_errors():
            await migrate(url)
    assert cause in failure.value.message
    assert "hunter2" not in failure.value.message
    assert "\n" not in failure.value.message


async def test_closing_logs_no_fault_for_the_statements_that_it_cuts_short(empty_database_url, caplog):
    database = Database(empty_database_url)
    sleeping = asyncio.ensure_future(database(text("SELECT pg_sleep(5)")))
    asleep = text(
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
    )
    await eventually(lambda: database(asleep))
    await database.close()
    with pytest.raises(Unavailable):
        await sleeping
    assert not caplog.records
