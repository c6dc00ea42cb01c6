"""Does the inferred world answer as the real tools did? Mine the first two trials of each task, make the calls of the
next two, and compare each answer with the logged one. On the public airline log, and on `sloppy`'s work at the company.

The targets hold for the requests that gave a task, as no trial can be run on another. Those others are shown too: they
meet only what all tasks share, and often ask for what no mined trial saw.

Usage: python -m benchmarks.world [airline|company]
"""

import asyncio
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.fairness import AIRLINE
from worktrial.formats.record import as_text, parsed
from worktrial.formats.session import Session
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite, read_suite
from worktrial.formats.task import Setting, Task
from worktrial.formats.trace import Call, Condition
from worktrial.formats.world import Start
from worktrial.gateway.gateway import Gateway
from worktrial.jobs.mine import mine
from worktrial.jobs.run import run
from worktrial.jobs.suites import open_suite
from worktrial.logs.reading import read_sessions
from worktrial.mining.options import MineOptions
from worktrial.mining.tools.deployment import agent_calls
from worktrial.runner.options import RunOptions
from worktrial.runner.resources import TrialResources

LEAST_EXACT = 0.85
MOST_WRONG_READS = 0.03
_NO_ANSWER = ("unavailable", "approximate", "acknowledged", "rejected")


def task_of(session_id: str | None) -> str:
    return str(session_id).split(",")[0]


def trial_of(session: Session) -> int:
    return int(re.findall(r"trial (\d+)", str(session.id))[-1])


def mined_without(log: Path, unseen: Sequence[Session], folder: Path) -> Suite:
    (folder / "unseen.txt").write_text("".join(f"{session.id}\n" for session in unseen), encoding="utf-8")
    # The unseen calls name real people, so the world must too.
    options = MineOptions(keep_identities=True, keep_duplicates=True, exclude=(folder / "unseen.txt",), drafts=0)
    mine([log], folder / "suite", Settings(), options)
    return read_suite(folder / "suite")


def grade_of(call: Call, real: str) -> str:
    if parsed(call.reply) == parsed(real):
        return "exact"
    return "unanswered" if call.source in _NO_ANSWER else "wrong"


def bare(task: Task) -> Task:
    """With only what all tasks share."""
    return task.model_copy(update={"setting": Setting(shared=task.setting.shared, start=Start())})


async def tally(suite: Suite, unseen: Sequence[Session], *, verbose: bool = False) -> Counter[tuple[str, str]]:
    """By the kind of call, and what became of it. A request that gave no task meets what all tasks share."""
    tasks = {task_of(task.origin.session): task for task in suite.tasks}
    resources = TrialResources(suite)
    counts: Counter[tuple[str, str]] = Counter()
    for session in unseen:
        task = tasks.get(task_of(session.id)) or bare(suite.tasks[0])
        async with resources.backend(task, Condition()) as backend:
            gateway = Gateway(backend, [])
            for logged in agent_calls(session):
                if logged.arguments is None or logged.result is None:
                    continue
                call = await gateway.call(logged.name, logged.arguments)
                if call.kind in ("read", "write"):
                    grade = grade_of(call, logged.result)
                    counts[call.kind, grade] += 1
                    if verbose and grade != "exact":
                        print(grade, call.source, session.id, call.operation, as_text(call.arguments)[:300])
                        print(f"   got  {call.reply[:400]}\n   real {logged.result[:400]}")
    await resources.close()
    return counts


def measure(name: str, log: Path, folder: Path) -> bool:
    sessions = list(read_sessions([log], []))
    first = min(map(trial_of, sessions))
    unseen = [session for session in sessions if trial_of(session) >= first + 2]
    suite = mined_without(log, unseen, folder)
    mined = {task_of(task.origin.session) for task in suite.tasks}
    on_tasks = [session for session in unseen if task_of(session.id) in mined]
    recordings = {key: own.model_copy(update={"world": None}) for key, own in suite.recordings.items()}
    replayed = Suite("", suite.tasks, recordings)
    report(f"{name}, every request, replay alone", asyncio.run(tally(replayed, unseen)))
    report(f"{name}, every request", asyncio.run(tally(suite, unseen, verbose="-v" in sys.argv)))
    report(f"{name}, mined tasks, replay alone", asyncio.run(tally(replayed, on_tasks)))
    return report(f"{name}, mined tasks", asyncio.run(tally(suite, on_tasks)))


def report(title: str, counts: Counter[tuple[str, str]]) -> bool:
    exact = counts["read", "exact"] + counts["write", "exact"]
    reads = sum(count for (kind, _), count in counts.items() if kind == "read")
    print(
        f"{title}: {exact} of {counts.total()} calls exact ({exact / counts.total():.1%}); wrong: "
        f"{counts['read', 'wrong']} of {reads} reads, {counts['write', 'wrong']} of {counts.total() - reads} writes"
    )
    return exact >= LEAST_EXACT * counts.total() and counts["read", "wrong"] <= MOST_WRONG_READS * reads


def main() -> None:
    met = []
    for name in [word for word in sys.argv[1:] if word != "-v"] or ["airline", "company"]:
        with tempfile.TemporaryDirectory() as scratch:
            folder, log = Path(scratch), AIRLINE
            if name == "company":
                log = folder / "run"
                run(open_suite("operations"), ["sloppy"], log, Settings(), RunOptions(k=4))
            met.append(measure(name, log, folder))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
