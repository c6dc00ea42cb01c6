"""A run folder: what was planned, the tasks as they were run, and each trial's trace and verdict."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from worktrial.formats.errors import InputError
from worktrial.formats.journal import Journal
from worktrial.formats.record import FORMAT, Json, Record, loads
from worktrial.formats.rulings import Ruling, TaskMark
from worktrial.formats.task import Task
from worktrial.formats.text_files import read_text, write_text
from worktrial.formats.trace import Condition, Trace, TrialKey
from worktrial.formats.trace_journal import TraceJournal
from worktrial.formats.validation import validated
from worktrial.formats.verdict import Verdict


class AgentEntry(Record):
    name: str
    hash: str = ""
    scripted: bool = False
    configuration: dict[str, Json] = {}
    """What the hash covers. Never a key, a header or an address."""
    code: str = ""
    """A digest of a Python agent's modules and prompts. Empty for other agents, and in runs that did not keep it."""


class Cell(Record):
    """One agent under one condition."""

    agent: str
    condition: Condition = Condition()
    trials: dict[str, int]
    """How many trials of each task are planned."""


class Sequential(Record):
    """The run was allowed to stop early, which the gate must allow for."""

    baseline: str
    k: int
    rounds: int
    """How many it ran. Where that is fewer than `k`, its cells plan only those."""
    verdict: str = ""
    """The gate's answer, on which it stopped."""
    trials_saved: int = 0

    @property
    def has_stopped(self) -> bool:
        return self.rounds < self.k


class RunManifest(Record):
    """`run.json`."""

    format: int = FORMAT
    worktrial: str = ""
    suite: str
    seed: int = 0
    created: str = ""
    user_model: str | None = None
    arguments: tuple[str, ...] = ()
    """Of `worktrial run`, as they were last given, without the agents, tasks and conditions."""
    sequential: Sequential | None = None
    fault_profiles: dict[str, str] = {}
    """A digest of each profile that is not built in."""
    agents: tuple[AgentEntry, ...] = ()
    cells: tuple[Cell, ...] = ()


class StoredTask(Record):
    """A line of `tasks.jsonl`."""

    format: int = FORMAT
    hash: str
    task: Task


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.report = path / "report.html"
        self.tasks = Journal(path / "tasks.jsonl", StoredTask)
        self.traces = TraceJournal(path / "traces.jsonl")
        self.verdicts = Journal(path / "verdicts.jsonl", Verdict)
        self.rulings = Journal(path / "rulings.jsonl", Ruling)
        self.marks = Journal(path / "marks.jsonl", TaskMark)
        self._manifest = path / "run.json"

    def exists(self) -> bool:
        return self._manifest.is_file()

    def manifest(self) -> RunManifest:
        if not self.exists():
            raise InputError("not a run folder: it has no run.json. Give the folder of `worktrial run -o`.", self.path)
        try:
            return validated(RunManifest, loads(read_text(self._manifest)), self._manifest)
        except ValueError as error:
            raise InputError(f"not valid JSON ({error}). Restore it from a copy.", self._manifest) from None

    def write_manifest(self, manifest: RunManifest) -> None:
        write_text(self._manifest, manifest.model_dump_json(indent=1) + "\n")

    def stored_tasks(self) -> dict[str, StoredTask]:
        return {stored.task.id: stored for _, stored in self.tasks.read()}

    def latest_verdicts(self) -> dict[TrialKey, Verdict]:
        """A retried or regraded trial has several verdicts, and the last one stands."""
        return {verdict.key: verdict for _, verdict in self.verdicts.read()}

    def latest_rulings(self) -> dict[int | None, Ruling]:
        """By the offset of the trace."""
        return {ruling.trace_offset: ruling for _, ruling in self.rulings.read()}

    def task_marks(self) -> dict[str, list[TaskMark]]:
        """By task, each person's last mark, where that says that it is wrong."""
        latest = {(mark.task, mark.who): mark for _, mark in self.marks.read()}
        standing: dict[str, list[TaskMark]] = {}
        for mark in (each for each in latest.values() if each.is_wrong):
            standing.setdefault(mark.task, []).append(mark)
        return standing

    def standing_verdicts(self) -> dict[TrialKey, Verdict]:
        """The latest verdicts, with what people decided."""
        verdicts, rulings = self.latest_verdicts(), self.latest_rulings()
        for key, verdict in verdicts.items():
            if ruling := rulings.get(verdict.trace_offset):
                verdicts[key] = ruling.applied_to(verdict)
        return verdicts

    def trace_of(self, verdict: Verdict) -> Trace | None:
        trace = None if verdict.trace_offset is None else self.traces.at(verdict.trace_offset)
        return trace if trace and trace.key == verdict.key else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder for one command. The operating system frees the lock if the command is killed."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / ".lock", blocking=False)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if not self.exists() and any(not entry.name.startswith(".") for entry in self.path.iterdir()):
                raise InputError("holds files that are not a run. Choose a new or empty folder.", self.path)
            lock.acquire()
        except Timeout:
            raise InputError("another worktrial command is writing here. Wait for it to end.", self.path) from None
        except OSError as error:
            raise InputError(f"cannot be a run folder: {error.strerror}. Choose another path.", self.path) from None
        try:
            yield
        finally:
            for journal in (self.tasks, self.traces, self.verdicts):
                journal.close()
            lock.release()
