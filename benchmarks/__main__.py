"""Every sweep and benchmark that runs unattended, each in a process of its own. It takes over an hour.

Usage: python -m benchmarks [NAME...]
"""

import subprocess
import sys
from pathlib import Path

BY_HAND = ("reader",)
"""A model has to answer between its two steps."""


def main() -> None:
    folder = Path(__file__).parent
    scripts = [file.stem for file in sorted(folder.glob("[a-z]*.py")) if '__name__ == "__main__"' in file.read_text()]
    runnable = [name for name in scripts if name not in BY_HAND]
    if by_hand := set(sys.argv[1:]).intersection(BY_HAND):
        sys.exit(f"That one is run by hand. To see how: python -m benchmarks.{min(by_hand)}")
    if strange := set(sys.argv[1:]) - set(runnable):
        sys.exit(f"There is no benchmark {min(strange)}. Choose from: {', '.join(runnable)}.")
    missed = []
    for name in sys.argv[1:] or runnable:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], cwd=folder.parent).returncode:
            missed.append(name)
    sys.exit(f"\nMissed a target or failed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
