"""`mine --limit 500` on a large log, against a bare `json.loads` pass over it. Both are timed in CPU seconds.

The log repeats the public airline conversations, each time with other customers and reservations. Tasks are anonymised
as in the base install, without the `ner` model.

Usage: python -m benchmarks.mining_speed [MEGABYTES]
"""

import json
import random
import re
import string
import sys
import tempfile
from pathlib import Path

from benchmarks.fairness import AIRLINE
from benchmarks.measuring import measured
from benchmarks.speed import judge

MOST_TIMES = 10
MOST_MEGABYTES = 500
LIMIT = 500
_BARE = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"


def write_log(path: Path, megabytes: int) -> int:
    """Returns the number of sessions."""
    templates = []
    for trial in json.loads(AIRLINE.read_bytes()):
        line = json.dumps({"messages": trial["traj"], "reward": trial["reward"]})
        users = set(re.findall(r"\b[a-z]+_[a-z]+_\d{4}\b", line))
        bookings = set(re.findall(r'reservation_id\\+": ?\\+"(\w{6})', line))
        templates.append((line, sorted(users), sorted(bookings)))
    draw = random.Random(0)
    sessions = size = 0
    with path.open("w", encoding="utf-8") as file:
        while size < megabytes * 1e6:
            line, users, bookings = templates[sessions % len(templates)]
            for user in users:
                line = line.replace(user, f"{user[:-4]}{10_000 + sessions}")
            for booking in bookings:
                line = line.replace(booking, "".join(draw.choices(string.ascii_uppercase, k=5)) + str(sessions % 10))
            size += file.write(line.replace('"user", "content": "', f'"user", "content": "Case {sessions}. ', 1) + "\n")
            sessions += 1
    return sessions


def python_cost(*arguments: object) -> tuple[float, float, str]:
    cost = measured([sys.executable, *arguments], {"WORKTRIAL_NER": "0"})
    return cost.cpu, cost.megabytes, cost.output


def main() -> None:
    megabytes = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    seconds = {}
    for size in (megabytes // 10, megabytes):
        with tempfile.TemporaryDirectory() as name:
            log = Path(name, "log.jsonl")
            sessions = write_log(log, size)
            bare, _, _ = python_cost("-c", _BARE, log)
            command = ("-m", "worktrial", "mine", log, "-o", Path(name, "suite"), "--limit", LIMIT, "--json")
            seconds[size], peak, output = python_cost(*command)
            again, _, _ = python_cost(*command)
        print(
            f"{size} MB, {sessions:,} sessions: json.loads {bare:.1f} s; mine {seconds[size]:.1f} s "
            f"({seconds[size] / bare:.1f} times), {peak:.0f} MB, {json.loads(output)['tasks']} tasks; again {again:.1f} s"
        )
    held = [
        judge("time against json.loads", seconds[megabytes] / bare, MOST_TIMES),
        judge("megabytes of memory", peak, MOST_MEGABYTES),
        judge("time for ten times the input", seconds[megabytes] / seconds[megabytes // 10], 12),
    ]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
