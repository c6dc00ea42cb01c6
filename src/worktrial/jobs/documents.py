"""What `--json` prints and the Python API returns, with the exit codes."""

from collections.abc import Sequence
from pathlib import Path

import orjson

from worktrial.analysis.boards import boards_of
from worktrial.analysis.runs import Run
from worktrial.formats.record import Json
from worktrial.formats.task import Task
from worktrial.formats.titles import title_of
from worktrial.jobs.skills import effects
from worktrial.report.findings import findings_of

DONE, UNSOUND, INCOMPLETE = 0, 1, 3


def plain(document: object) -> dict[str, Json]:
    """Records, paths and tuples as JSON has them."""
    return dict(orjson.loads(orjson.dumps(document, default=str)))


def results_document(runs: Sequence[Run], report: Path | None) -> dict[str, Json]:
    results = [result.model_dump(mode="json") | {"run": run.name} for run in runs for result in run.results]
    document: dict[str, Json] = {"results": results, "report": report}
    boards = list(map(findings_of, boards_of(runs)))
    document |= {**(boards[0] if boards else {}), "boards": boards}
    if skills := [effect for run in runs for effect in effects(run)]:
        document["skills"] = skills
    return plain(document)


def results_exit_code(runs: Sequence[Run]) -> int:
    whole = all(result.complete and not result.judge_errors for run in runs for result in run.results)
    return DONE if whole else INCOMPLETE


def tasks_document(tasks: Sequence[Task]) -> dict[str, Json]:
    listed = [
        {
            "id": task.id,
            "scenario": task.scenario or task.origin.kind,
            "title": title_of(task),
            "prompt": task.prompt,
            "tags": task.tags,
            "weak": task.origin.weak,
            "verified": task.origin.verified,
        }
        for task in tasks
    ]
    return plain({"tasks": listed})
