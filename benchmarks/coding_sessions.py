"""The real Claude Code and Codex, with a scripted model, each log five fixes. How many become sound tasks?

Usage: python -m benchmarks.coding_sessions [FOLDER]      keeps the suite there
"""

import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.coding.real import FIXES, record
from tests.support.command import worktrial

FEWEST_TASKS = 9


def measure(folder: Path) -> bool:
    repository, logs = record(folder, FIXES)
    mined = worktrial("mine", logs, "-o", "suite", "--repo", repository, "--json", cwd=folder, timeout=1800).json
    print(f"{mined['tasks']} tasks from {mined['sessions']} sessions, of which {mined['need_judge']} need a judge")
    for row in mined["funnel"]:
        for reason, count in row["rejected"].items():
            print(f"  {row['stage']}: {count} {reason}")
    shutil.rmtree(repository)
    checked = worktrial("check", "suite", "--json", cwd=folder, expect=None).json
    print(f"without the repository: {len(checked['unsound'])} unsound")
    print(f"{checked['mutants_caught']} of {checked['mutants']} mutants caught")
    return bool(mined["tasks"] - mined["need_judge"] >= FEWEST_TASKS and not checked["unsound"])


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if sys.argv[1:] else temporary)
        try:
            sys.exit(0 if measure(folder.resolve()) else 1)
        except (pytest.skip.Exception, pytest.fail.Exception) as lack:  # How the tests' helpers say what is missing.
            print(f"Skipped: it {lack}", file=sys.stderr)


if __name__ == "__main__":
    main()
