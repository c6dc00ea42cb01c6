"""Prove `projects` on five seeds at every difficulty, and on one seed in other tiers and under faults. Time compiling it.

Usage: python -m benchmarks.projects [compile|tiers|SEED...]
"""

import sys

from benchmarks.measuring import measured
from worktrial.jobs.check import check
from worktrial.jobs.suites import open_suite
from worktrial.runner.options import RunOptions

MOST_TIMES_ALL = 3
_START = "import worktrial.cli, worktrial.jobs.suites, worktrial.scenarios.catalogue"


def is_sound(seed: int, levels: str, options: RunOptions) -> bool:
    checked = check(open_suite("projects", seed=seed, difficulty=levels), options)
    for unsound in checked.unsound:
        print(f"  {unsound.task}: {unsound.reason[:500]}")
    under = ", ".join((*options.tools, *options.faults))
    caught = f"{checked.mutants_caught:,} of {checked.mutants:,} mutants caught"
    print(f"seed {seed}, {under}: {len(checked.unsound)} of {checked.tasks} unsound, {caught}", flush=True)
    return not checked.unsound


def compiles_quickly() -> bool:
    """The least CPU of five runs of `worktrial list`, taken in turns, and the same less the start-up."""
    lists = {"all": ["all"], "projects": ["projects", "--difficulty", "5"]}
    seconds: dict[str, list[float]] = {"all": [], "projects": [], "start": []}
    for _ in range(5):
        for name, words in lists.items():
            seconds[name].append(measured([sys.executable, "-m", "worktrial", "list", *words]).cpu)
        seconds["start"].append(measured([sys.executable, "-c", _START]).cpu)
    usual, hardest, start = map(min, seconds.values())
    print(f"listing: {hardest:.2f} s at difficulty 5, {hardest / usual:.1f} times the {usual:.2f} s of `all`")
    print(f"without {start:.2f} s of start-up: {(hardest - start) / (usual - start):.1f} times")
    return hardest <= MOST_TIMES_ALL * usual


def main() -> bool:
    met = []
    for part in sys.argv[1:] or ["compile", "tiers", *map(str, range(5))]:
        if part == "compile":
            met.append(compiles_quickly())
        elif part == "tiers":
            others = RunOptions(tools=("api",)), RunOptions(tools=("cli",)), RunOptions(faults=("flaky",))
            met += [is_sound(0, "1..5", options) for options in others]
        else:
            met.append(is_sound(int(part), "1..5", RunOptions(seed=int(part))))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
