"""Each runs in a process of its own, since an allocator is for life."""

import os
import subprocess
import sys

import pytest

# A crowd of 100 MB in cycles. One object in a thousand outlives it, as those in caches and free lists do.
CROWD = """
import asyncio, psutil
from taleloom.server import gc_tuning

async def main():
    gc_tuning.LOOK_SECONDS, memory = 0.01, lambda: psutil.Process().memory_info().rss
    crowd, seen, swept = [], asyncio.Event(), asyncio.Event()
    with gc_tuning.tuned(lambda: seen.set() or len(crowd), swept.set):
        before, survivors = memory(), []
        for _ in range(2):
            for _ in range(gc_tuning.CROWD):
                crowd.append([bytes(150) for _ in range(1000)])
                crowd[-1].append(crowd[-1])
                survivors.append(crowd[-1][0])
            seen.clear(), swept.clear()
            await seen.wait()
            full = memory()
            crowd.clear()
            await swept.wait()
        assert survivors == [bytes(150)] * 2 * gc_tuning.CROWD
        print((memory() - before) / (full - before))

asyncio.run(main())
"""

RESIZING = """
import ctypes, random
from ctypes import c_size_t, c_void_p
from taleloom import _core

api, chance = ctypes.pythonapi, random.Random(1)
api.PyMem_Calloc.restype = api.PyMem_Realloc.restype = c_void_p
api.PyMem_Calloc.argtypes, api.PyMem_Realloc.argtypes = (c_size_t, c_size_t), (c_void_p, c_size_t)
blocks = [(None, b"")] * 200
for step in range(20_000):
    if step >= 1000:  # So that some blocks are from before.
        _core.use_page_heap()
        _core.trim_page_heap()
    index, size = chance.randrange(len(blocks)), chance.randrange(600)
    block, held = blocks[index]
    if chance.random() < 0.2:
        api.PyMem_Free(c_void_p(block))
        block, held = api.PyMem_Calloc(size, 1), bytes(size)
    else:
        assert api.PyMem_Realloc(block, 2**62) is None
        block = api.PyMem_Realloc(block, size)
    assert ctypes.string_at(block, min(size, len(held))) == held[:size]
    blocks[index] = ctypes.memmove(block, held := chance.randbytes(size), size), held
"""

TRACED = """
import asyncio, tracemalloc
from taleloom.server import gc_tuning

async def main():
    tracemalloc.start()
    with gc_tuning.tuned(int, list):
        names = [str(number) for number in range(1000)]
        print(tracemalloc.get_object_traceback(names[-1]) is not None)
        tracemalloc.stop()

asyncio.run(main())
"""


def python(script, allocator=""):
    environment = os.environ | {"PYTHONMALLOC": allocator}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems take pages back when they choose.")
def test_crowds_give_back_memory_that_pythons_own_allocator_would_keep():
    assert float(python(CROWD)) < 0.2
    assert float(python(CROWD, allocator="pymalloc")) > 0.8


def test_blocks_keep_their_bytes_as_they_are_resized_within_and_between_the_allocators():
    python(RESIZING)


def test_a_server_that_is_being_traced_keeps_its_allocator():
    assert python(TRACED) == b"True\n"
