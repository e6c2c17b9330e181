"""The names that docs/compatibility.md promises besides the API's, and each function's arguments."""

import dis
import inspect
import re
from enum import Enum
from importlib import import_module
from inspect import Parameter

import click

from taleloom.cli import main
from taleloom.settings import Settings
from tests.conformance.programs import ROOT

# Where a module has a page here, only the members that are on it are promised.
MODULES = {
    "taleloom.dice": None,
    "taleloom.cards": None,
    "taleloom.contest": None,
    "taleloom.kit": "kit.md",
    "taleloom.kit.testing": "kit.md",
    "taleloom.client": "python-client.md",
}
BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def offered():
    """Each name, with its arguments if it has any."""
    settings = (f"TALELOOM_{name.upper()}" for name in Settings.model_fields)
    plain = dict.fromkeys([*_command_line("taleloom", main), *settings, *_sdk_exports()], ())
    return plain | {name: found for module in MODULES for name, found in _in_module(module)}


def broken(before, after):
    for name, arguments in before.items():
        if name not in after:
            yield f"{name} was removed"
        elif not _takes(after[name], arguments):
            yield f"{name} no longer takes {', '.join(each[0] for each in arguments) or 'no argument'}"


def arguments_of(value):
    """Each one's name, its kind, and whether a call must give it."""
    is_class = inspect.isclass(value) and not issubclass(value, Enum)
    if not (is_class or (inspect.isroutine(value) and callable(value))):
        return ()
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # A class of Python's own, or of the core, that publishes none.
        return ()
    rest = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return [(p.name, p.kind.name, p.default is p.empty and p.kind not in rest) for p in parameters]


def _takes(now, then):
    """Whether every call that was right still is."""
    kinds = {name: kind for name, kind, _ in now}
    places_now, places_then = ([name for name, kind, _ in each if kind in BY_PLACE] for each in (now, then))
    needed_now, needed_then = ({name for name, _, needed in each if needed} for each in (now, then))
    return (
        places_now[: len(places_then)] == places_then
        and needed_now <= needed_then
        and all(kinds.get(name) in (kind, "POSITIONAL_OR_KEYWORD") for name, kind, _ in then)
    )


def _in_module(path):
    module, page = import_module(path), MODULES[path]
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", _read(f"docs/{page}") if page else ""))
    documented = set(re.findall(r"\w+", code))
    for name in module.__all__:
        value = getattr(module, name)
        # Most of the kit's classes are made by the server. The arguments of `Rules` are given in a table.
        is_called = not page or name == "Rules" or re.search(rf"\b{name}\(", code)
        yield f"{path}.{name}", arguments_of(value) if is_called else ()
        for member in _members(value) if inspect.isclass(value) else ():
            if not member.startswith("_") and (not page or member in documented):
                yield f"{path}.{name}.{member}", arguments_of(getattr(value, member, None))


def _members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("taleloom")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if kind in ours and inspect.isfunction(kind.__init__):
        names |= {step.argval for step in dis.Bytecode(kind.__init__) if step.opname == "STORE_ATTR"}
    return sorted(names)


def _command_line(words, command):
    yield words
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (f"{words} {flag}" for flag in (*option.opts, *option.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from _command_line(f"{words} {word}", command.get_command(context, word))


def _sdk_exports():
    lists = re.findall(r"\{([^}]*)\}|\* as (\w+)", _read("clients/typescript/src/index.ts"))
    return [f"@taleloom/client {name}" for found in lists for name in re.findall(r"\w+", " ".join(found))]


def _read(path):
    return (ROOT / path).read_text(encoding="utf-8")
