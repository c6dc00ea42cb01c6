"""What `mine` and `check` cost on one long session, and how that grows. Start-up is left out.

A run is one long session, or the mean of ten short ones, so that both last long enough to meet the same load. Each
figure is the least of three runs.

Usage: python -m benchmarks.long_sessions
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import mean

import worktrial
from tests.support.long_sessions import SHAPES

TARGET = 12
REPEATS = 3
SIZES = {"requests": [(6, 60), (100, 1000)], "reads": [(200, 2000)], "writes": [(200, 2000)]}


def cost(shape: str, size: int, first_order: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        log, suite = Path(folder, "log.jsonl"), Path(folder, "suite")
        log.write_text(json.dumps(SHAPES[shape](size, first_order)))
        started = time.process_time()
        worktrial.mine(log, suite)
        mined = time.process_time()
        assert worktrial.check(suite)["tasks"] == 1
        return mined - started, time.process_time() - mined


def mean_cost(shape: str, size: int, sessions: int, orders: Iterator[int]) -> tuple[float, float]:
    """Each session has other ids, so that none finds its words already read."""
    costs = [cost(shape, size, min(islice(orders, size))) for _ in range(sessions)]
    mining, checking = zip(*costs, strict=True)
    return mean(mining), mean(checking)


def main() -> None:
    cost("requests", 2, 10_000)
    orders = count(20_000)
    growths = []
    for shape, pairs in SIZES.items():
        for few, many in pairs:
            runs = [mean_cost(shape, size, many // size, orders) for size in (few, many) * REPEATS]
            for command, seconds in zip(("mine", "check"), zip(*runs, strict=True), strict=True):
                low, high = min(seconds[::2]), min(seconds[1::2])
                growths.append(high / low)
                print(f"{command}, {few} and {many} {shape}: {low:.2f} and {high:.2f} CPU s, {high / low:.1f} times")
    sys.exit(max(growths) > TARGET)


if __name__ == "__main__":
    main()
