"""Requests that no log line or span may tie to their sender: those that raise a safety card.

They are known by their text, before anything can refuse them, since even a refused card must stay anonymous.
"""

import re

from taleloom.api.graphql.strawberry_adapter import to_camel_case
from taleloom.engine.catalog import BUILTIN_COMMANDS
from taleloom.engine.commands import TableCommand

COMMANDS = [
    name
    for name, command in BUILTIN_COMMANDS.items()
    if issubclass(command, TableCommand) and command.anonymous
]
FIELDS = frozenset(map(to_camel_case, COMMANDS))

_FIELD = re.compile("|".join(FIELDS))
_PATH = re.compile(rf"/v1/tables/[^/]+/commands/({'|'.join(COMMANDS)})/?")


def in_path(path: str) -> bool:
    """Whatever the method, since a browser's preflight would give the sender's address away too."""
    return _PATH.fullmatch(path) is not None


def in_document(document: str | None) -> bool:
    """None stands for a persisted query, which may be anything until it is found."""
    return document is None or _FIELD.search(document) is not None
