"""Export a suite's tasks, or a run's traces."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Literal, TypeAlias

from worktrial.analysis.runs import load_run
from worktrial.backends.tiers import needs_a_program
from worktrial.export.atif import trajectory
from worktrial.export.bundle import Bundle, file_name
from worktrial.export.harbor import write_tasks
from worktrial.export.otel import export_request
from worktrial.formats.base_check import PluginCheck
from worktrial.formats.errors import InputError
from worktrial.formats.outputs import drafting
from worktrial.formats.python_check import PythonCheck
from worktrial.formats.record import Json, dumps
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.settings import Settings, read_settings
from worktrial.formats.suite import Suite
from worktrial.formats.text_files import write_text
from worktrial.gateway.faults.profiles import with_profiles
from worktrial.grading.rubrics import rubrics_of
from worktrial.jobs.suites import open_suite
from worktrial.runner.company_trials import check_conditions
from worktrial.runner.options import RunOptions

Target: TypeAlias = Literal["harbor", "inspect", "atif", "otel"]


@dataclass(frozen=True)
class Exported:
    noun: Literal["task", "trial"]
    count: int
    skipped: dict[str, str] = field(default_factory=dict)
    """Why, for each that was left out."""
    notes: Sequence[str] = ()

    @property
    def warnings(self) -> list[str]:
        return [*(f"Left out {name}: {why}." for name, why in self.skipped.items()), *self.notes]

    def document(self, to: str, output: Path) -> dict[str, Json]:
        return {"to": to, "output": str(output), f"{self.noun}s": self.count, "skipped": self.skipped}


def export(
    source: str,
    to: Target,
    output: Path,
    options: RunOptions,
    *,
    tasks: Sequence[str] = (),
    each: int | None = None,
    config: Path | None = None,
) -> Exported:
    if to == "atif" or to == "otel":
        if tasks or each or options != RunOptions():
            raise InputError(f"--to {to} writes a whole run. Drop the flags that choose tasks and conditions.")
        return export_run(Path(source), to, output)
    if RunFolder(Path(source)).exists():
        raise InputError(f"is a run, and --to {to} takes a suite. Give its suite, or use --to atif or otel.", source)
    suite = open_suite(source, seed=options.seed, tasks=tasks, each=each)
    return export_suite(suite, to, output, options, read_settings(config))


def export_suite(
    suite: Suite, to: Literal["harbor", "inspect"], output: Path, options: RunOptions, settings: Settings
) -> Exported:
    if len(options.conditions) > 1:
        raise InputError("an export has one condition. Give one value each of --scale, --tools and --faults.")
    suite, condition = with_profiles(suite, options.faults), options.conditions[0]
    skipped = {task.id: "its tools are a live MCP server" for task in suite.tasks if task.setting.server}
    skipped |= {task.id: "it works in a repository" for task in suite.tasks if task.setting.repository}
    skipped |= {task.id: "it has a Python check" for task in suite.tasks if task.checks_of(PythonCheck)}
    if to == "harbor":  # Its containers hold worktrial alone.
        plugged = [task for task in suite.tasks if task.setting.backend or task.checks_of(PluginCheck)]
        skipped |= {task.id: "it needs a plug-in" for task in plugged}
    if not (tasks := [task for task in suite.tasks if task.id not in skipped]):
        raise InputError(f"{skipped[suite.tasks[0].id]}, which an export cannot carry. Mine a run of it.", suite.name)
    bundle = Bundle(
        name=suite.name,
        seed=options.seed,
        condition=condition,
        limits=settings.limits,
        tasks=(),
        recordings=dict(suite.recordings),
        fault_profiles=dict(suite.fault_profiles),
    ).only(tasks)
    if running := next((tier for tier in options.tools if needs_a_program(tier, settings)), None):
        raise InputError(f"an export cannot hold the {running} tier, which needs a program of its own. Choose another.")
    check_conditions(options, suite, settings)

    async def to_harbor(folder: Path) -> None:
        async for _ in write_tasks(bundle, folder):
            pass

    with drafting(output) as folder:
        if to == "harbor":
            asyncio.run(to_harbor(folder))
        else:
            template = (files("worktrial.export") / "templates/inspect_task.py.jinja").read_text("utf-8")
            write_text(folder / "task.py", template.replace("{{ name }}", file_name(suite.name)))
            write_text(folder / "suite.json", bundle.model_dump_json())
    judged = sum(bool(rubrics_of(task)) for task in tasks)
    notes = [f"No judge is exported, so the code checks alone grade the {judged:,} with a rubric."] * bool(judged)
    return Exported("task", len(tasks), skipped, notes)


def export_run(path: Path, to: Literal["atif", "otel"], output: Path) -> Exported:
    folder = RunFolder(path)
    folder.manifest()  # Refuses what is no run folder.
    run, count, skipped = load_run(path), 0, {}
    with drafting(output) as draft:
        for verdict in run.each_verdict():
            condition = "-".join(map(str, dict(verdict.condition).values()))
            name = "/".join(
                [file_name(verdict.agent), file_name(condition), f"{file_name(verdict.task)}.{verdict.number}"]
            )
            if (trace := folder.trace_of(verdict)) is None:
                skipped[name] = "its trace is missing"
                continue
            count += 1
            if to == "atif":
                write_text(draft / f"{name}.json", dumps(trajectory(trace, verdict, run.tasks.get(trace.task))))
            else:
                with (draft / "traces.otlp.jsonl").open("a", encoding="utf-8") as file:
                    file.write(dumps(export_request(trace, verdict, run.tasks.get(trace.task))) + "\n")
    return Exported("trial", count, skipped)
