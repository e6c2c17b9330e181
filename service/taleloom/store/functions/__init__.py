"""The SQL functions that every command calls. They are made anew after each migration, so a change needs one.

A server calls them by name, and so need not know whether its database is distributed.
"""

from importlib.resources import files

from sqlalchemy import Connection


def install(connection: Connection, distributed: bool) -> None:
    for name in ("common.sql", "distributed.sql" if distributed else "plain.sql"):
        # One at a time, since a prepared statement holds no more.
        for definition in files(__name__).joinpath(name).read_text().split("$$;")[:-1]:
            connection.exec_driver_sql(f"{definition}$$")
