"""An operation for each command of the installed games."""

import inspect
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Annotated, Any

from pydantic import Field

from taleloom import metrics, traces
from taleloom.api.names import operation_name
from taleloom.api.operation import AsSeat, Call, IdempotencyKey, Operation, Seq, TableId
from taleloom.engine.catalog import BUILTIN_COMMANDS, commands_of
from taleloom.engine.registry import GAMES
from taleloom.kit.commands import Command
from taleloom.kit.rules import Rules
from taleloom.models import Id
from taleloom.refusals import NotFound, Refusal
from taleloom.tables import commands
from taleloom.tables.views import Receipt

ExpectedSeq = Annotated[
    Seq | None, Field(description="Refuse the command unless the table is at this `seq`.")
]
ActionToken = Annotated[
    Id | None, Field(description="An action's token. Refuse if that decision has changed.")
]


async def _send_options(
    table_id: TableId,
    idempotency_key: IdempotencyKey = None,
    expected_seq: ExpectedSeq = None,
    token: ActionToken = None,
    as_seat: AsSeat = None,
) -> tuple[str, commands.SendOptions]:
    return table_id, commands.SendOptions(as_seat, idempotency_key, expected_seq, token)


def _no_such_command(rules: Rules) -> NotFound:
    return NotFound("no_such_command", f"{rules.name} has no such command. See the table's actions.")


def command_named(rules: Rules, name: str) -> type[Command]:
    if (command := commands_of(rules).get(name)) is None:
        raise _no_such_command(rules)
    return command


@dataclass(frozen=True)
class CommandOperation(Operation):
    """Its body is read last, since which command a name means depends on the table's game."""

    def run(self, call: Call, given: Mapping[str, Any], body: bytes | str) -> Awaitable[Receipt]:
        def read(rules: Rules) -> Command:
            if (command := command_named(rules, getattr(self.body, "tag", ""))) is not self.body:
                raise _no_such_command(rules)
            return call.parse(command, body)

        return self.send(call, given, read)

    async def send(self, call: Call, given: Mapping[str, Any], read: commands.Reader) -> Receipt:
        start, services, meter = perf_counter(), call.services, call.meter
        try:
            call.admit()
            if meter.heavy:
                await meter.admit()
            with traces.tracer.span("command"), services.commands.entry(given.get("table_id")):
                table_id, options = await self.handler(**self.read_parameters(given))
                options.authorization = str(call.authorization)
                receipt = await commands.send(services, call.digest, meter, table_id, read, options)
        except Exception as error:
            metrics.count_command(error.code if isinstance(error, Refusal) else "internal_error")
            raise
        metrics.count_command("ok", perf_counter() - start)
        return receipt


def _command(command: type[Command], rules: Rules | None = None) -> CommandOperation:
    return CommandOperation(
        name=operation_name(rules, command.tag),
        handler=_send_options,
        description=inspect.getdoc(command) or "",
        route=f"POST /v1/tables/{{id}}/commands/{command.tag}",
        root="mutation",
        topic=rules.id if rules else "commands",
        body=command,
        returns=Receipt,
    )


COMMANDS = [_command(command) for command in BUILTIN_COMMANDS.values()] + [
    _command(move, rules) for rules in GAMES.values() for move in rules.moves.values()
]
