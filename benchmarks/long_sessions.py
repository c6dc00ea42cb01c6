"""What `mine` and `check` cost on one long session, and how that grows. Start-up is left out.

Each figure is the least of three runs, since other work on the machine only ever adds to it.

Usage: python -m benchmarks.long_sessions
"""

import json
import sys
import tempfile
import time
from pathlib import Path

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


def least(runs: list[tuple[float, float]]) -> tuple[float, float]:
    mining, checking = zip(*runs, strict=True)
    return min(mining), min(checking)


def main() -> None:
    cost("requests", 2, 10_000)
    # Each session has other ids, so that none finds its words already read.
    first_orders = iter(range(20_000, 100_000, 2_500))
    growths = []
    for shape, pairs in SIZES.items():
        for few, many in pairs:
            runs = [cost(shape, size, next(first_orders)) for size in (few, many) * REPEATS]
            small, large = least(runs[::2]), least(runs[1::2])
            for command, low, high in zip(("mine", "check"), small, large, strict=True):
                growths.append(high / low)
                print(f"{command}, {few} and {many} {shape}: {low:.2f} and {high:.2f} CPU s, {high / low:.1f} times")
    sys.exit(max(growths) > TARGET)


if __name__ == "__main__":
    main()
