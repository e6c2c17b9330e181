"""`make test-faults`: a short run, or with `ARGS=--long` the one that docs/operating.md reports."""

from tests.faults.command import command_for
from tests.faults.faults import FAULTS
from tests.faults.run import Plan

SHORT = Plan(commands=2000, faults=len(FAULTS), tables=6)
LONG = Plan(commands=50_000, faults=1 + 6 * len(FAULTS), tables=20, upgrade=True)

command_for(SHORT, LONG)()
