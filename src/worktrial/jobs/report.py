"""Write reports."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from worktrial.analysis.boards import boards_of
from worktrial.analysis.runs import Run, load_run
from worktrial.formats.errors import InputError
from worktrial.formats.outputs import keep_if_unlike
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.text_files import write_pieces, write_text
from worktrial.report.blocks import markdown
from worktrial.report.html import html_pieces, html_report
from worktrial.report.spreadsheet import trials_csv
from worktrial.report.summaries import board_summary

Form: TypeAlias = Literal["html", "md", "csv", "junit"]
_BY_SUFFIX: dict[str, Form] = {".md": "md", ".markdown": "md", ".csv": "csv", ".xml": "junit"}
_A_REPORT = re.compile(
    rb"(?s)<!doctype html>.{,900}<title>Work trial"
    rb'|<\?xml[^>]*>\s*<testsuites name="worktrial'
    rb'|(\xef\xbb\xbf)?"run","agent","task","scale"'
    rb"|## .*(\| pass rate \| 95% interval \||\n### The gate )"
)


def load_runs(paths: Sequence[Path]) -> list[Run]:
    """Each once. Runs whose folders have one name are told apart by their paths."""
    distinct = {path.resolve(): path for path in paths}
    runs = [load_run(path) for path in distinct.values()]
    names = [run.name for run in runs]
    for run in runs:
        run.name = run.name if names.count(run.name) == 1 else str(run.path)
    return runs


def form_of(file: Path | None, otherwise: Form) -> Form:
    return _BY_SUFFIX.get(file.suffix.lower(), otherwise) if file else otherwise


def report_text(runs: Sequence[Run], form: Form) -> str:
    if form == "md":
        return markdown(block for board in boards_of(runs) for block in board_summary(board))
    if form == "junit":
        from worktrial.report.junit import runs_junit  # Every run writes a report, and few need XML.

        return runs_junit(runs)
    return html_report(runs) if form == "html" else trials_csv(runs)


def write_report(runs: Sequence[Run], file: Path, form: Form | None = None) -> None:
    """By default, in the form that the file's name suggests."""
    make_way([run.path for run in runs], file)
    write_text(file, report_text(runs, form or form_of(file, "html")))


def make_way(sources: Sequence[Path], file: Path) -> None:
    stored = (
        "",
        "run.json",
        "tasks.jsonl",
        "traces.jsonl",
        "verdicts.jsonl",
        "labels.csv",
        "rulings.jsonl",
        "marks.jsonl",
    )
    if any(file.resolve() == (source / name).resolve() for source in sources for name in stored):
        raise InputError("holds the results that are being read. Give another file with -o.", file)
    keep_if_unlike(file, _A_REPORT)


def refresh_report(folder: RunFolder) -> Run:
    run = load_run(folder.path)
    write_pieces(folder.report, html_pieces([run]))
    return run


def write_as_asked(runs: Sequence[Run], output: Path | None, form: Form | None) -> Path | None:
    """The file that was written. A form with no file goes to the working folder."""
    if output is None and form:
        output = Path("report.xml" if form == "junit" else f"report.{form}")
    if output:
        write_report(runs, output, form)
    return output
