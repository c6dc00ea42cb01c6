"""One function for each command. Bad input raises InputError, and progress and warnings go to standard error.

Each imports its job only when it runs, as the command line does.
"""

import asyncio
import os
from collections.abc import Callable, Container, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar, Unpack, cast, get_args, overload

from worktrial.api.callables import Agents, named_agents
from worktrial.api.flags import (
    CheckFlags,
    CompareFlags,
    ExportFlags,
    GradeFlags,
    ListFlags,
    MineFlags,
    Place,
    ReadLogsFlags,
    ReportFlags,
    RunFlags,
    StartFlags,
    TrialFlags,
    as_path,
    as_paths,
    checked,
    texts,
)
from worktrial.api.results import (
    CheckResult,
    CompareResult,
    ExportResult,
    ForecastResult,
    ListResult,
    LogsResult,
    MineResult,
    RunResult,
)
from worktrial.api.trials import Trial
from worktrial.formats.errors import InputError, unknown
from worktrial.jobs.arguments import conditions, floors, rate

if TYPE_CHECKING:
    from worktrial.analysis.runs import Run
    from worktrial.formats.settings import Settings
    from worktrial.formats.suite import Suite
    from worktrial.runner.options import RunOptions

P = ParamSpec("P")
T = TypeVar("T")


def read_logs(paths: Place | Sequence[Place], **flags: Unpack[ReadLogsFlags]) -> LogsResult:
    """What is in these logs."""
    from worktrial.jobs.logs import summarise_logs
    from worktrial.report.terminal import warn_of_skipped

    summary = summarise_logs(_sources(paths), settings_of(checked(ReadLogsFlags, flags)))
    warn_of_skipped(summary.skipped)
    return cast(LogsResult, _document(summary))


def mine(paths: Place | Sequence[Place], output: Place, **flags: Unpack[MineFlags]) -> MineResult:
    """Turn logs into a suite."""
    from worktrial.jobs.mine import mine_with_warnings
    from worktrial.mining.options import MineOptions

    given = checked(MineFlags, flags)
    converted: dict[str, Any] = {
        "since": _moment(given.get("since")),
        "exclude": tuple(as_paths(given.get("exclude"))),
        "private_hosts": tuple(texts(given.get("private_host"))),
        "work": as_path(given.get("work")),
        "repo": as_path(given.get("repo")),
    }
    options = MineOptions(**_among(given, vars(MineOptions())) | converted)
    mined = _with_own_loop(mine_with_warnings, _sources(paths), Path(output), settings_of(given), options)
    return cast(MineResult, _document(mined, mined.exit_code))


def list_tasks(suite: Place, **flags: Unpack[ListFlags]) -> ListResult:
    """A suite's tasks."""
    from worktrial.jobs.documents import tasks_document

    given = checked(ListFlags, flags)
    if given.get("config"):  # A list needs no settings, but a file that is named must be a good one.
        settings_of(given)
    return cast(ListResult, _document(tasks_document(suite_of(suite, given).tasks)))


def check(suite: Place, **flags: Unpack[CheckFlags]) -> CheckResult:
    """Prove a suite's tasks."""
    from worktrial.jobs import check as job

    given = checked(CheckFlags, flags)
    against = as_paths(given.get("against"))
    found = _with_own_loop(job.check, suite_of(suite, given), options_of(given), settings_of(given), against)
    return cast(CheckResult, _document(found, found.exit_code))


@overload
def run(
    suite: Place,
    agent: Agents,
    output: Place | None = None,
    *,
    dry_run: Literal[True],
    **flags: Unpack[TrialFlags],
) -> ForecastResult: ...
@overload
def run(
    suite: Place,
    agent: Agents,
    output: Place | None = None,
    *,
    dry_run: Literal[False] = False,
    **flags: Unpack[TrialFlags],
) -> RunResult: ...
@overload
def run(
    suite: Place, agent: Agents, output: Place | None = None, *, dry_run: bool, **flags: Unpack[TrialFlags]
) -> RunResult | ForecastResult: ...
def run(suite: Place, agent: Agents, output: Place | None = None, **flags: Any) -> RunResult | ForecastResult:
    """Run agents on a suite, or go on with a run. An agent is a name, or any callable of (message, trial)."""
    return _run(suite, agent, output, flags, None)


async def run_async(suite: Place, agent: Agents, output: Place, **flags: Unpack[TrialFlags]) -> RunResult:
    """As `run`, but the caller's event loop goes on, and async agents run on it."""
    done = await asyncio.to_thread(_run, suite, agent, output, flags, asyncio.get_running_loop())
    return cast(RunResult, done)


def _run(
    suite: Place,
    agent: Agents,
    output: Place | None,
    flags: Mapping[str, object],
    loop: asyncio.AbstractEventLoop | None,
) -> RunResult | ForecastResult:
    from worktrial.jobs.dry_run import dry_run
    from worktrial.jobs.run import run_showing_progress
    from worktrial.report.terminal import warn

    given = checked(RunFlags, flags)
    agents, functions = named_agents(agent, loop)
    arguments = suite_of(suite, given), agents, as_path(output), settings_of(given), options_of(given), functions
    if given.get("dry_run"):
        return cast(ForecastResult, _document(dry_run(*arguments).model_dump(mode="json")))
    try:
        finished = _with_own_loop(run_showing_progress, *arguments)
    finally:
        for function in functions.values():
            function.note_own_changes()
    warn(*finished.warnings)
    return _results([finished.run], finished.run.path / "report.html")


def start(suite: Place, task_id: str, **flags: Unpack[StartFlags]) -> Trial:
    """Begin one trial, for your own program to drive. It is stored nowhere."""
    from worktrial.jobs.driven_trial import DrivenTrial

    given = checked(StartFlags, flags)
    chosen, options = suite_of(suite, {**given, "task": task_id}), options_of(given)
    if len(chosen.tasks) > 1:
        raise InputError(f'"{task_id}" names {len(chosen.tasks)} tasks. Give one, such as {chosen.tasks[0].id}.')
    if len(options.conditions) > 1:
        raise InputError("a trial has one scale, one tool tier and one fault profile. Give one of each.")
    return Trial(DrivenTrial(chosen, settings_of(given), options, given.get("number") or 1))


def grade(run: Place, work: Place | None = None, **flags: Unpack[GradeFlags]) -> RunResult:
    """Grade a run again, or a suite's `work` that another runner did."""
    from worktrial.jobs.grade import grade_source

    given = checked(GradeFlags, flags)
    graded, report = _with_own_loop(
        grade_source,
        os.fspath(run),
        as_path(work or None),
        as_path(given.get("output")),
        agent=given.get("agent"),
        tasks=texts(given.get("task")),
        seed=given.get("seed") or 0,
        judge=given.get("judge"),
        settings=settings_of(given),
        max_cost=given.get("max_cost"),
        allowed=texts(given.get("allow_checks")),
    )
    return _results([graded], report)


def read_results(runs: Place | Sequence[Place], **flags: Unpack[ReportFlags]) -> RunResult:
    """The results of run folders or outcomes CSVs."""
    from worktrial.jobs.report import load_runs, write_as_asked

    given = checked(ReportFlags, flags)
    loaded = load_runs(_sources(runs))
    return _results(loaded, write_as_asked(loaded, as_path(given.get("output")), given.get("format")))


def compare(base: Place, new: Place, **flags: Unpack[CompareFlags]) -> CompareResult:
    """Whether `new` regressed."""
    from worktrial.analysis.gates import Gates
    from worktrial.jobs import compare as job

    given = checked(CompareFlags, flags)
    min_pass_rate = str(given["min_pass_rate"]) if "min_pass_rate" in given else None
    gates = Gates(
        max_drop=rate(str(given["max_drop"]), "--max-drop") if "max_drop" in given else None,
        min_pass_hat=floors(texts(given.get("min_pass_hat")), min_pass_rate),
        max_cost_per_success=given.get("max_cost_per_success"),
        no_new_control_failures=given.get("no_new_control_failures", False),
        tags=tuple(texts(given.get("tag"))),
        per_tag=tuple(texts(given.get("per_tag"))),
    )
    compared = job.compare(os.fspath(base), os.fspath(new), gates)
    if output := as_path(given.get("output")):
        compared.write(output, given.get("format"))
    return cast(CompareResult, _document(compared.document, compared.exit_code))


def export_to(to: str, source: Place, output: Place, **flags: Unpack[ExportFlags]) -> ExportResult:
    """Write a suite or a run in another tool's format: `harbor`, `inspect`, `atif` or `otel`."""
    from worktrial.jobs.export import Target, export
    from worktrial.report.terminal import warn

    if to not in get_args(Target):
        raise InputError(unknown("format", to, get_args(Target)))
    given = checked(ExportFlags, flags)
    exported = _with_own_loop(
        export,
        os.fspath(source),
        cast(Target, to),
        Path(output),
        options_of(given),
        tasks=texts(given.get("task")),
        each=given.get("each"),
        config=as_path(given.get("config")),
    )
    warn(*exported.warnings)
    return cast(ExportResult, _document(exported.document(to, Path(output))))


def _sources(places: Place | Sequence[Place]) -> list[Path]:
    if not (found := as_paths(places)):
        raise InputError("there is nothing to read. Give at least one path.")
    return found


def suite_of(suite: Place, given: Mapping[str, Any]) -> "Suite":
    from worktrial.jobs.suites import open_suite

    return open_suite(
        os.fspath(suite),
        seed=given.get("seed") or 0,
        tasks=texts(given.get("task")),
        each=given.get("each"),
        difficulty=",".join(texts(given.get("difficulty"))) or None,
        dials=texts(given.get("dial")),
    )


def settings_of(given: ReadLogsFlags) -> "Settings":
    from worktrial.formats.settings import read_settings

    return read_settings(as_path(given.get("config")))


def options_of(given: Mapping[str, object]) -> "RunOptions":
    from worktrial.runner.options import RunOptions

    usual = {"scale": 1, "tools": "curated", "faults": "none"}
    typed = {name: ",".join(texts(given.get(name, value))) for name, value in usual.items()}
    fields = _among(given, RunOptions.model_fields) | conditions(**typed) | {"skills": texts(given.get("skill"))}
    fields |= {"prompts": texts(given.get("prompt")), "allow_checks": texts(given.get("allow_checks"))}
    fields["work"] = next(iter(texts(given.get("work"))), None)
    fields["stop_early"] = next(iter(texts(given.get("stop_early"))), None)
    if "trials" in given:
        fields["k"] = given["trials"]
    return RunOptions(**fields)


def _among(given: Mapping[str, object], names: Container[str]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in names}


def _moment(since: datetime | date | str | None) -> datetime | None:
    """In UTC, unless it says otherwise."""
    if since is None:
        return None
    try:
        moment = datetime.fromisoformat(str(since))
    except ValueError:
        raise InputError(f'--since takes a date, such as 2026-03-05, and not "{since}".') from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _results(runs: "Sequence[Run]", report: Path | None) -> RunResult:
    from worktrial.jobs.documents import results_document, results_exit_code
    from worktrial.report.terminal import warn
    from worktrial.report.wording import caveats

    for each in runs:
        warn(*caveats(each))
    return cast(RunResult, _document(results_document(runs, report), results_exit_code(runs)))


def _document(made: object, exit_code: int = 0) -> object:
    from worktrial.jobs.documents import plain

    return plain(made) | {"exit_code": exit_code}


def _with_own_loop(job: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """A job starts an event loop, and a notebook's thread has one already."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(job, *arguments, **keywords).result()
    return job(*arguments, **keywords)
