import asyncio
from typing import Any

import click

from taleloom.cli.database import (
    database_options,
    migrated_database,
    one_line_errors,
    read_settings,
    unpooled_settings,
)
from taleloom.store import migrate


@click.command("migrate")
@click.option(
    "--distribute", is_flag=True, help="Also spread the database over the nodes of a Citus cluster."
)
@database_options
def command(distribute: bool, **flags: Any) -> None:
    """Bring the database up to this release's schema. `serve` does this too."""
    if not distribute:
        with migrated_database(read_settings(**flags)):
            click.echo("The database is up to date.")
        return
    url = unpooled_settings(**flags).database_url
    if url is None:
        raise click.UsageError("The embedded database cannot be distributed: give a Citus --database-url.")
    with one_line_errors():
        asyncio.run(migrate.distribute(url))
    click.echo("The database is up to date, and distributed.")
