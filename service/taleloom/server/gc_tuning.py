"""Keeping the garbage collector out of play's way, and freeing what it can once a crowd has left."""

import asyncio
import ctypes
import gc
import os
import sysconfig
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from taleloom import _core

LOOK_SECONDS = 2
CROWD = 500

# At Python's own threshold of 700, the moves in flight are walked over and over, though none is garbage.
THRESHOLDS = (20_000, 5, 5)


@contextmanager
def tuned(count_streams: Callable[[], int], empty_caches: Callable[[], None]) -> Iterator[None]:
    # The schemas are most of the heap and never change, so the collector need not walk them.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    # Python's allocator keeps each megabyte that holds one live object, which after a crowd is all of them.
    if not _allocator_is_spoken_for():
        _core.use_page_heap()
    task = asyncio.create_task(_sweep_after_crowds(count_streams, empty_caches))
    try:
        yield
    finally:
        task.cancel()


def _allocator_is_spoken_for() -> bool:
    """The page heap needs the GIL, and tracemalloc drops any hooks newer than its own when it stops."""
    return bool(
        os.environ.get("PYTHONMALLOC")
        or tracemalloc.is_tracing()
        or sysconfig.get_config_var("Py_GIL_DISABLED")
    )


async def _sweep_after_crowds(count_streams: Callable[[], int], empty_caches: Callable[[], None]) -> None:
    """A closed socket is a cycle of objects, and nothing in an idle server starts a collection."""
    peak = before = 0
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        count = count_streams()
        peak = max(peak, count)
        if peak >= CROWD and before <= count <= peak // 2:  # Half have gone, and the going has stopped.
            empty_caches()
            gc.collect()
            _core.trim_page_heap()
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # Only glibc has it, or needs it.
                trim(0)
            peak = count
        before = count
