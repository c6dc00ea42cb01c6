"""A suite: a folder of tasks and the recordings that they share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Literal

from worktrial.formats.errors import InputError, unknown
from worktrial.formats.faults import FaultProfile
from worktrial.formats.python_check import PythonCheck
from worktrial.formats.record import FORMAT, Json, Record, digest, loads
from worktrial.formats.rules import BaseRule, Rule
from worktrial.formats.suite_rules import check_rule_names, line_with, with_rules
from worktrial.formats.task import Task
from worktrial.formats.task_files import with_files
from worktrial.formats.text_files import MEGABYTE, read_text
from worktrial.formats.tools import Recording, Tool
from worktrial.formats.validation import validated
from worktrial.formats.world import World
from worktrial.formats.yaml_edits import edit_yaml
from worktrial.formats.yaml_files import read_yaml, yaml_text

MANIFEST = "suite.yaml"
RECORDINGS = "recordings"
WORLD = ".world.json"
"""Ends the name of the file that lies beside a recording, and holds its world."""
FAULTS = "faults"


class SuiteManifest(Record):
    """`suite.yaml`, which a suite may leave out."""

    format: int = FORMAT
    name: str | None = None
    description: str = ""
    rules: tuple[Rule, ...] = ()
    """Checks that hold for every task, and that every agent is told."""
    checks: tuple[PythonCheck, ...] = ()
    """Python checks that every task gets."""
    mined: dict[str, str] = {}
    """A digest of each task file as `mine` wrote it, by which it knows the ones that a person has edited."""
    mined_with: str = ""
    """A digest of the settings that shaped the mined tasks. When it changes, `mine` makes them again."""
    reviewed: dict[str, Literal["accepted", "rejected"]] = {}
    """What a person decided in `review`."""


@dataclass(frozen=True)
class Suite:
    name: str
    tasks: Sequence[Task]
    recordings: Mapping[str, Recording] = field(default_factory=dict)
    fault_profiles: Mapping[str, FaultProfile] = field(default_factory=dict)
    """The suite's own, from `faults/NAME.yaml`."""
    folder: Path | None = None
    """Where it was read from, which sandboxes hide."""

    def recording_of(self, task: Task) -> Recording | None:
        return self.recordings[task.setting.shared] if task.setting.shared else None

    def tools_of(self, task: Task) -> dict[str, Tool]:
        shared = self.recording_of(task)
        shared_tools = shared.tools if shared else ()
        return {tool.name: tool for tool in (*shared_tools, *task.setting.tools)}

    def hash_of(self, task: Task) -> str:
        """Covers all that can change a verdict, and neither title, tags nor origin."""
        data = {key: value for key, value in task.data().items() if key not in ("format", "title", "tags", "origin")}
        return digest([data, self._fingerprints.get(task.setting.shared or "")])

    def only(self, patterns: Sequence[str]) -> "Suite":
        """The tasks whose id, scenario or tag matches any of these globs; all where there is none."""

        def matches(task: Task, pattern: str) -> bool:
            plain_id = task.id.removesuffix(task.difficulty.suffix) if task.difficulty else task.id
            tags = task.tags if ":" in pattern else ()
            return any(fnmatchcase(name, pattern) for name in (task.id, plain_id, task.scenario or "", *tags))

        for pattern in patterns:
            if not any(matches(task, pattern) for task in self.tasks):
                raise InputError(unknown("task", pattern, (task.id for task in self.tasks)), self.name)

        def is_wanted(task: Task) -> bool:
            return not patterns or any(matches(task, pattern) for pattern in patterns)

        return replace(self, tasks=list(filter(is_wanted, self.tasks)))

    @cached_property
    def _fingerprints(self) -> dict[str, str]:
        return {name: digest(recording.data()) for name, recording in self.recordings.items()}


def read_suite(path: Path) -> Suite:
    """Read a suite's folder, one task's folder, or one task file."""
    if not path.exists():
        raise InputError("no such suite. Give a folder of tasks, such as one that `worktrial mine` wrote.", path)
    files: dict[str, Path] = {}
    tasks = []
    recordings: dict[str, Recording] = {}
    for file in [path] if path.is_file() else _task_files(path):
        name = file.resolve().parent.name if file.stem.lower() == "task" else file.stem
        task = with_files(read_yaml(file, Task, {"id": name}), file)
        if task.id in files:
            raise InputError(f'the id "{task.id}" is also used by {files[task.id]}. Change one.', file)
        files[task.id] = file
        tasks.append(task)
        if (shared := task.setting.shared) and shared not in recordings:
            recordings[shared] = _read_recording(shared, file)
        if task.setting.start and not (shared and recordings[shared].world):
            needed = f"{RECORDINGS}/{shared or 'NAME'}{WORLD}"
            raise InputError(f"starts in a world, so it needs {needed}. Copy that file too, or remove `start`.", file)
    if not tasks:
        raise InputError("holds no task. A task is NAME.yaml or NAME/task.yaml; see docs/tasks.md.", path)
    suite = Suite(read_manifest(path).name or path.resolve().stem, tasks, recordings)
    profiles = {file.stem: read_yaml(file, FaultProfile) for file in sorted((path / FAULTS).glob("*.y*ml"))}
    suite = replace(suite, fault_profiles=profiles, folder=path.resolve() if path.is_dir() else path.resolve().parent)
    for task in tasks:
        if not (task.setting.company or task.setting.server):  # Their tools are checked when they are resolved.
            check_tool_names(task, tools := suite.tools_of(task), files[task.id])
            if tools and not task.uses_files:  # Else a rule may name a tool of the agent's own.
                check_rule_names(task.checks_of(BaseRule), tools, files[task.id])
    return _under_rules(suite, path)


def _under_rules(suite: Suite, path: Path) -> Suite:
    """A suite's rules hold for a task of it that is opened by itself, too."""
    folder = next((f for f in (path, *path.resolve().parents) if (f / MANIFEST).is_file()), path)
    manifest = read_manifest(folder)
    rules = manifest.rules
    if folder == path and all(suite.tools_of(task) and not task.setting.server for task in suite.tasks):
        check_rule_names(rules, {name for task in suite.tasks for name in suite.tools_of(task)}, folder / MANIFEST)
    tasks = [with_rules(task, rules) for task in suite.tasks]
    if manifest.checks:
        tasks = [task.model_copy(update={"checks": (*task.checks, *manifest.checks)}) for task in tasks]
    return replace(suite, tasks=tasks)


def read_manifest(folder: Path) -> SuiteManifest:
    return read_yaml(folder / MANIFEST, SuiteManifest) if (folder / MANIFEST).is_file() else SuiteManifest()


def record_text(record: Record) -> str:
    """A task or a manifest as its file holds it."""
    return yaml_text({"format": FORMAT, **record.data()})


def edit_record(file: Path, old: Record, new: Record) -> None:
    """Write a task or a manifest over its earlier self, and keep a person's comments."""
    edit_yaml(file, {"format": FORMAT, **old.data()}, {"format": FORMAT, **new.data()})


def _task_files(folder: Path) -> Iterator[Path]:
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    files = [e for e in entries if e.is_file() and e.suffix.lower() in (".yaml", ".yml") and e.name != MANIFEST]
    own = [file for file in files if file.stem.lower() == "task"]
    yield from files if (folder / MANIFEST).exists() or not own else own
    if not own or (folder / MANIFEST).exists():
        for entry in entries:
            if entry.is_dir() and not entry.is_symlink() and entry.name not in (RECORDINGS, FAULTS):
                yield from _task_files(entry)


def _read_recording(name: str, task_file: Path) -> Recording:
    for folder in task_file.resolve().parents:
        if (file := folder / RECORDINGS / f"{name}.json").is_file():
            recording = validated(Recording, _read_json(file), file)
            if (beside := file.with_name(f"{name}{WORLD}")).is_file():
                return recording.model_copy(update={"world": validated(World, _read_json(beside), beside)})
            return recording
    raise InputError(f"needs {RECORDINGS}/{name}.json in its suite. Copy that file along with the task.", task_file)


def _read_json(file: Path) -> Json:
    try:
        return loads(read_text(file, 1024 * MEGABYTE))
    except ValueError as error:
        raise InputError(f"not valid JSON ({error}). Mend it, or mine the suite again.", file) from None


def check_tool_names(task: Task, tools: Mapping[str, Tool], file: Path) -> None:
    named = [exchange.tool for exchange in task.setting.recording]
    named += [step.call for step in task.reference or () if step.call]
    named += [name for check in task.checks for name in check.tools_named]
    named += [line.after.call for line in task.people.lines if line.after]
    for name in named:
        if name not in tools:
            if task.setting.server:
                raise InputError(unknown("tool", name, tools), task.id)
            line = line_with(name, file)
            raise InputError(unknown("tool", name, tools) + " Tools are listed under setting.tools.", file, line)
