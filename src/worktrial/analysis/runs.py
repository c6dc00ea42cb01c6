"""A run folder, a baseline or an outcomes CSV, loaded for analysis."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import orjson

from worktrial.analysis.pools import Pool
from worktrial.analysis.results import Result, result_of
from worktrial.analysis.sequential import share_at
from worktrial.analysis.tallies import OpenCheck, Outcome, TaskInfo, TaskTally
from worktrial.formats.baseline import Baseline, BaselineRow, BaselineTask, read_baseline
from worktrial.formats.errors import InputError
from worktrial.formats.outcomes import read_outcomes
from worktrial.formats.record import FORMAT, Json
from worktrial.formats.run_folder import AgentEntry, Cell, RunFolder, RunManifest
from worktrial.formats.task import Task
from worktrial.formats.titles import title_of
from worktrial.formats.trace import Condition
from worktrial.formats.validation import validated
from worktrial.formats.verdict import Undecided, Verdict

_BLOCK = 1 << 16
_MOST_ERROR_TEXTS = 100


@dataclass(eq=False)
class Column:
    """One agent under one condition."""

    cell: Cell
    tallies: dict[str, TaskTally]
    models: set[str] = field(default_factory=set)

    @cached_property
    def pool(self) -> Pool:
        return Pool(self.tallies.values())


class Run:
    """Holds tallies, and no verdict or trace."""

    def __init__(
        self, path: Path, manifest: RunManifest, info: Mapping[str, TaskInfo], folder: RunFolder | None = None
    ) -> None:
        self.path = path
        self.name = path.resolve().name
        self.manifest = manifest
        self.folder = folder
        """None for a baseline or a CSV, which have no traces."""
        self.info = {name: info.get(name) or TaskInfo(name) for cell in manifest.cells for name in cell.trials}
        self.columns: list[Column] = []
        for cell in manifest.cells:
            tallies = {task: TaskTally(self.info[task], cell.condition, k) for task, k in cell.trials.items()}
            self.columns.append(Column(cell, tallies))
        self.rulings = folder.latest_rulings() if folder else {}
        self.marks = folder.task_marks() if folder else {}
        """The tasks that a person has marked as wrong."""
        self.errors: Counter[str] = Counter()
        self.skipped_faults: Counter[str] = Counter()
        self.graders: set[str] = set()
        self._by_cell = {(c.cell.agent, *dict(c.cell.condition).values()): c for c in self.columns}

    @cached_property
    def agents(self) -> dict[str, AgentEntry]:
        entries = {agent.name: agent for agent in self.manifest.agents}
        return {cell.agent: entries.get(cell.agent) or AgentEntry(name=cell.agent) for cell in self.manifest.cells}

    @cached_property
    def results(self) -> list[Result]:
        results = [
            result_of(c.cell, c.pool, c.models, scripted=self.agents[c.cell.agent].scripted) for c in self.columns
        ]
        if (sequential := self.manifest.sequential) and sequential.has_stopped:
            stopped = {"stopped_early": True, "trials_saved": sequential.trials_saved}
            return [result.model_copy(update=stopped) for result in results]
        return results

    @property
    def share_of_alarms(self) -> float:
        """What the gate may still spend on it, where it was looked at as it ran."""
        sequential = self.manifest.sequential
        return share_at(sequential.rounds, sequential.k) if sequential else 1.0

    @property
    def older_graders(self) -> list[str]:
        """The versions before today's that made some of its verdicts."""
        from worktrial.grading.verdicts import GRADER  # Every command imports this module, and few grade.

        return sorted(grader for grader in self.graders if grader.isdecimal() and int(grader) < int(GRADER))

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """The whole tasks, read on first use."""
        stored = self.folder.stored_tasks() if self.folder else {}
        return {name: each.task for name, each in stored.items()}

    def task(self, name: str) -> Task | None:
        """One whole task, from the disk."""
        offset = self.info[name].offset
        stored = self.folder.tasks.at(offset) if self.folder and offset >= 0 else None
        return stored.task if stored else None

    def column_of(self, trial: Mapping[str, Json]) -> Column | None:
        """For a trace or a verdict as plain data."""
        return self._by_cell.get((trial["agent"], *(_PLAIN | trial.get("condition", _PLAIN)).values()))

    def pool_of(self, agent: str) -> Pool:
        return Pool(t for column in self.columns if column.cell.agent == agent for t in column.tallies.values())

    def verdict(self, column: Column, tally: TaskTally, number: int) -> Verdict:
        """One trial's verdict from the disk, or as much of it as a baseline or a CSV holds."""
        if self.folder and (stored := self.folder.verdicts.at(tally.offsets[number - 1])):
            ruling = self.rulings.get(stored.trace_offset)
            return ruling.applied_to(stored) if ruling else stored
        outcome = tally.outcomes[number - 1] or Outcome(None)
        return Verdict(
            agent=column.cell.agent,
            task=tally.task.id,
            condition=tally.condition,
            number=number,
            passed=outcome.passed,
            labels=outcome.labels,
            undecided=tuple(Undecided.unexplained(cause.check, cause.doubt) for cause in outcome.undecided),
        )

    def each_verdict(self) -> Iterator[Verdict]:
        """The verdicts that stand, by agent, condition, task and number."""
        for column in self.columns:
            for tally in column.tallies.values():
                numbers = range(1, len(tally.outcomes) + 1)
                yield from (self.verdict(column, tally, number) for number in numbers if tally.has(number))

    def add(self, verdict: Mapping[str, Json], offset: int = -1) -> None:
        """The first verdict given for a trial stands."""
        column = self.column_of(verdict)
        tally = column.tallies.get(verdict["task"]) if column else None
        if not column or not tally or not 0 < verdict["number"] <= tally.planned or tally.has(verdict["number"]):
            return
        tally.add(verdict, offset)
        column.models.update(verdict.get("models", ()))
        self.graders.add(verdict.get("grader", ""))
        if skipped := verdict.get("skipped_faults"):
            self.skipped_faults.update(skipped)
        if (error := verdict.get("error")) and (error in self.errors or len(self.errors) < _MOST_ERROR_TEXTS):
            self.errors[error] += 1


_PLAIN = dict(Condition())


def load_run(path: Path) -> Run:
    if not path.exists():
        raise InputError("no such run folder, baseline or CSV. Check the path.", path)
    if path.is_dir():
        return run_in(RunFolder(path), RunFolder(path).manifest())
    return _from_baseline(read_baseline(path), path) if path.suffix.lower() == ".json" else _from_outcomes(path)


def baseline_of(run: Run, agents: list[str]) -> Baseline:
    rows = []
    for column in (column for column in run.columns if column.cell.agent in agents):
        for tally in column.tallies.values():
            replay = sum("replay" in each.limited for each in tally.outcomes if each and each.passed is False)
            rows.append(
                BaselineRow(
                    agent=column.cell.agent,
                    task=tally.task.id,
                    condition=tally.condition,
                    passed=tally.passes,
                    failed=tally.scored - tally.passes,
                    unscored=tally.planned - tally.graded,
                    undecided=tally.undecided,
                    doubts={cause.name: times for cause, times in sorted(tally.doubts.items())},
                    replay_limited=replay,
                    user_limited=tally.limited - replay,
                    control=dict(sorted(tally.control.items())),
                    judges=tuple(sorted(tally.judges)),
                    cost_usd=None if tally.cost_usd is None else round(tally.cost_usd, 8),
                    seconds=None if tally.seconds is None else round(tally.seconds, 4),
                )
            )
    return Baseline(
        **{name: getattr(run.manifest, name) for name in ("suite", "seed", "created", "user_model")},
        graders=tuple(sorted(run.graders - {""})),
        agents=tuple(run.agents[name].model_copy(update={"configuration": {}}) for name in agents),
        tasks=tuple(BaselineTask.model_validate(task, from_attributes=True) for task in run.info.values()),
        rows=tuple(rows),
    )


def run_in(folder: RunFolder, manifest: RunManifest) -> Run:
    """Trials that the manifest does not plan are left out."""
    info: dict[str, TaskInfo] = {}
    for offset, stored in folder.tasks.read():
        info[stored.task.id] = _info(stored.task, stored.hash, offset)
    run = Run(folder.path, manifest, info, folder)
    for offset, line in _last_line_first(folder.verdicts.path):
        try:
            verdict = orjson.loads(line)
        except ValueError:
            continue  # A torn line: its trial counts as unfinished.
        try:
            if verdict.get("format", FORMAT) != FORMAT:
                verdict = validated(Verdict, verdict, folder.verdicts.path).model_dump(mode="json")
            if ruling := run.rulings.get(verdict.get("trace_offset")):
                verdict = ruling.applied_to(validated(Verdict, verdict, folder.verdicts.path)).model_dump(mode="json")
            run.add(verdict, offset)
        except (AttributeError, KeyError, TypeError):
            validated(Verdict, verdict, folder.verdicts.path)
            raise InputError(f"the verdict at byte {offset} was altered. Remove it.", folder.verdicts.path) from None
    return run


def _info(task: Task, task_hash: str, offset: int) -> TaskInfo:
    return TaskInfo(
        task.id,
        task_hash,
        task.scenario,
        task.tags,
        verified=task.origin.verified,
        weak=task.origin.weak,
        proven=task.reference is not None,
        mined=task.origin.kind == "mined",
        in_company=task.setting.company is not None,
        checks=frozenset(check.kind for check in task.checks),
        title=title_of(task),
        offset=offset,
        outdated=task.origin.is_outdated,
    )


def _last_line_first(path: Path) -> Iterator[tuple[int, bytes]]:
    """A trial's last verdict stands, so reading backwards never has to take one back."""
    if not path.exists():
        return
    with path.open("rb") as file:
        start, rest = file.seek(0, 2), b""
        while start:
            size = min(_BLOCK, start)
            start = file.seek(start - size)
            block = file.read(size) + rest
            rest, *lines = block.split(b"\n")
            end = start + len(block) + 1
            for line in reversed(lines):
                end -= len(line) + 1
                yield end, line
        yield 0, rest


def _from_outcomes(path: Path) -> Run:
    verdicts, tasks = read_outcomes(path)
    trials: defaultdict[tuple[str, Condition], Counter[str]] = defaultdict(Counter)
    for verdict in verdicts:
        trials[verdict.agent, verdict.condition][verdict.task] += 1
    cells = tuple(Cell(agent=agent, condition=condition, trials=n) for (agent, condition), n in trials.items())
    run = Run(path, RunManifest(suite=path.stem, cells=cells), {task.id: TaskInfo(**dict(task)) for task in tasks})
    for verdict in verdicts:
        run.add(verdict.data())
    return run


def _from_baseline(baseline: Baseline, path: Path) -> Run:
    rows: defaultdict[tuple[str, Condition], dict[str, BaselineRow]] = defaultdict(dict)
    for row in baseline.rows:
        rows[row.agent, row.condition][row.task] = row
    cells = []
    for (agent, condition), own in rows.items():
        trials = {task: row.passed + row.failed + row.undecided + row.unscored for task, row in own.items()}
        cells.append(Cell(agent=agent, condition=condition, trials=trials))
    shared = {name: getattr(baseline, name) for name in ("suite", "seed", "created", "user_model", "agents")}
    run = Run(path, RunManifest(**shared, cells=cells), {task.id: TaskInfo(**dict(task)) for task in baseline.tasks})
    run.graders.update(baseline.graders)
    for column, own in zip(run.columns, rows.values(), strict=True):
        for name, row in own.items():
            tally = column.tallies[name]
            tally.cost_usd, tally.seconds, tally.score = row.cost_usd, row.seconds, row.passed
            for number, outcome in enumerate(_outcomes(row), 1):
                tally.note(number, outcome)
    return run


def _outcomes(row: BaselineRow) -> Iterator[Outcome]:
    yield from [Outcome(True, judges=row.judges)] * row.passed
    for index in range(row.failed):
        control = tuple(label for label, times in row.control.items() if index < times)
        limit = "replay" if index < row.replay_limited else "user"
        limited = (limit,) if index < row.replay_limited + row.user_limited else ()
        yield Outcome(False, control, control, limited, judges=row.judges)
    # The causes are dealt out in turn, so that each keeps its count and no trial is left without one.
    causes = [OpenCheck.named(name) for name, times in row.doubts.items() for _ in range(min(times, row.undecided))]
    for index in range(row.undecided):
        yield Outcome(None, judges=row.judges, undecided=tuple(causes[index :: row.undecided]) or (OpenCheck(),))
