"""The command line of a fault run."""

import asyncio
import signal
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

import click
import uvloop

from tests.faults.run import played


async def _run(folder, plan):
    loop, enough = asyncio.get_running_loop(), asyncio.Event()
    loop.add_signal_handler(signal.SIGUSR1, enough.set)
    # Or the servers and the database would be left running.
    loop.add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
    async with played(folder, plan, partial(print, flush=True), enough) as run:
        broken = await run.check()
    for name, count in (*sorted(run.faults.items()), *sorted(run.tally.items())):
        print(f"{count:>9,} {name}")
    return broken


def run_and_report(plan):
    folder, start = Path(mkdtemp(prefix="taleloom-faults-")), time.monotonic()
    print(f"The database and the servers' logs are in {folder}, and are kept unless all is well.")
    broken = uvloop.run(_run(folder, plan))
    for found in broken[:50]:
        print(*found)
    print(f"{len(broken)} promises broken, in {time.monotonic() - start:.0f} s")
    if broken:
        raise SystemExit(1)
    rmtree(folder)


def command_for(short_plan, long_plan):
    kinds = {kind.__name__: kind for kind in long_plan.kinds}

    def number(name, least):
        usual = f"[short: {getattr(short_plan, name)}, long: {getattr(long_plan, name)}]"
        return click.option(f"--{name}", type=click.IntRange(least), help=usual)

    @click.command()
    @click.option("--long", is_flag=True, help="Begin from the long plan, not the short one.")
    @number("commands", 1)
    @number("faults", 0)
    @number("tables", 1)
    @click.option(
        "--only", type=click.Choice(list(kinds)), multiple=True, help="Cause only this. May be repeated."
    )
    @click.option("--upgrade/--no-upgrade", default=None, help="Begin on 0.1.0, built from the git history.")
    @click.option("--seed", default=0, show_default=True)
    def main(long, only, **changes):
        """Play on three servers through a series of faults, and check the whole history.

        SIGUSR1 ends play early, and has what was played checked.
        """
        changes["kinds"] = tuple(kinds[name] for name in only) or None
        changes = {name: value for name, value in changes.items() if value is not None}
        run_and_report(replace(long_plan if long else short_plan, **changes))

    return main
