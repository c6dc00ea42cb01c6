"""The least that a process for each trial can cost: no harness, and a parent that has run trials itself.

Usage: graph_forked.py TRIALS
"""

import asyncio
import gc
import os
import sys

from graph import work_alone

for _ in range(10):
    asyncio.run(work_alone())
gc.freeze()
for _ in range(int(sys.argv[1])):
    if not (copy := os.fork()):
        asyncio.new_event_loop().run_until_complete(work_alone())
        os._exit(0)
    assert os.waitpid(copy, 0)[1] == 0
