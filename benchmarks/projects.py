"""Prove `projects` on five seeds at every difficulty, and on one seed in other tiers and under faults. Time compiling it.

Usage: python -m benchmarks.projects [compile|tiers|SEED...]
"""

import subprocess
import sys

from worktrial.jobs.check import check
from worktrial.jobs.suites import open_suite
from worktrial.runner.options import RunOptions

MOST_TIMES_ALL = 3
_COMPILE = """
import time
from worktrial.jobs.suites import open_suite
import worktrial.scenarios.catalogue
started = time.process_time()
open_suite({!r}, difficulty={!r})
print(time.process_time() - started)
"""


def is_sound(seed: int, levels: str, options: RunOptions) -> bool:
    checked = check(open_suite("projects", seed=seed, difficulty=levels), options)
    for unsound in checked.unsound:
        print(f"  {unsound.task}: {unsound.reason[:500]}")
    under = ", ".join((*options.tools, *options.faults))
    caught = f"{checked.mutants_caught:,} of {checked.mutants:,} mutants caught"
    print(f"seed {seed}, {under}: {len(checked.unsound)} of {checked.tasks} unsound, {caught}", flush=True)
    return not checked.unsound


def seconds_to_compile(suite: str, difficulty: str | None) -> float:
    """The least of three, each in a new process."""
    command = [sys.executable, "-c", _COMPILE.format(suite, difficulty)]
    return min(float(subprocess.check_output(command)) for _ in range(3))


def main() -> bool:
    met = []
    for part in sys.argv[1:] or ["compile", "tiers", *map(str, range(5))]:
        if part == "compile":
            usual, hardest = seconds_to_compile("all", None), seconds_to_compile("projects", "5")
            print(f"compiling: {hardest:.2f} s at difficulty 5, {hardest / usual:.1f} times the {usual:.2f} s of `all`")
            met.append(hardest <= MOST_TIMES_ALL * usual)
        elif part == "tiers":
            others = RunOptions(tools=("api",)), RunOptions(tools=("cli",)), RunOptions(faults=("flaky",))
            met += [is_sound(0, "1..5", options) for options in others]
        else:
            met.append(is_sound(int(part), "1..5", RunOptions(seed=int(part))))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
