"""The report's pages: as one self-contained file, or piece by piece for the viewer."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from worktrial.analysis.runs import Run
from worktrial.formats.record import dumps, printable
from worktrial.report import (
    agent_sections,
    causes,
    charts,
    condition_sections,
    difficulty_sections,
    failure_sections,
    wording,
)
from worktrial.report.catalogue import MOST_MOVES, Catalogue, Listed
from worktrial.report.decision import decision_of
from worktrial.report.labelling import rulings_of
from worktrial.report.layout import Section, Sheet
from worktrial.report.summaries import FLAGS
from worktrial.report.trial_page import IN_A_FILE, IN_THE_VIEWER, trial_context

MOST_TRIALS, MOST_CHARACTERS = 500, 25_000_000
"""What one file holds of the trials' own pages. It goes beyond the first for a failure and a pass of each task."""
MOST_GRID_ROWS = 200

SECTIONS: Sequence[Callable[[Sheet], Iterator[Section]]] = (
    agent_sections.harnesses,
    agent_sections.skills,
    agent_sections.reliability,
    difficulty_sections.difficulty,
    difficulty_sections.traps,
    condition_sections.scale,
    condition_sections.tiers,
    condition_sections.faults,
    condition_sections.redesign,
    failure_sections.control,
    failure_sections.failures,
    failure_sections.undecided,
    failure_sections.tags,
    agent_sections.rubrics,
    agent_sections.trend,
)


def html_report(runs: Sequence[Run]) -> str:
    return "".join(html_pieces(runs))


def html_pieces(runs: Sequence[Run]) -> Iterator[str]:
    catalogue = Catalogue(runs)
    template, budget = _environment().get_template("trial.html"), MOST_CHARACTERS
    chosen = list(catalogue.most_telling(MOST_TRIALS))
    task_of, trials = lru_cache(256)(Run.task), {}
    for place, listed in enumerate(chosen):
        room = IN_A_FILE.within(2 * budget // (len(chosen) - place + 1))
        page = template.render(
            trial_context(listed, task_of(listed.run, listed.tally.task.id), room, catalogue), live=False
        )
        if (budget := budget - len(page)) < 0:
            break
        trials[listed.address] = printable(page).encode()  # As text, one ✓ would make every character take two bytes.
    return _overview_pieces(catalogue, trials, None)


def overview(catalogue: Catalogue, trials: dict[str, bytes], version: str | None = None) -> str:
    """`version` names the state of the runs that the viewer has read."""
    return "".join(_overview_pieces(catalogue, trials, version))


def _overview_pieces(catalogue: Catalogue, trials: dict[str, bytes], version: str | None) -> Iterator[str]:
    script = _asset("report.js")
    pieces = (
        _environment()
        .get_template("report.html")
        .generate(
            catalogue=catalogue,
            parts=[(sheet, decision_of(sheet.board), _sections_of(sheet)) for sheet in catalogue.sheets],
            trials=trials,
            version=version,
            style=_asset("report.css"),
            script=script,
            script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            index=Markup(dumps(catalogue.index).replace("<", "\\u003c")),
        )
    )
    return map(printable, pieces)


def live_trial(listed: Listed, catalogue: Catalogue, labels: Sequence[dict[str, str]]) -> str:
    context = trial_context(listed, listed.run.task(listed.tally.task.id), IN_THE_VIEWER, catalogue)
    template = _environment().get_template("trial.html")
    return printable(template.render(context, live=True, labels=labels, rulings=rulings_of(listed)))


def _asset(name: str) -> Markup:
    return Markup((files("worktrial.report") / "templates" / name).read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("worktrial.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # Folding constants takes longer than it saves.
    )
    environment.globals.update(w=wording, dumps=dumps, frame=charts, flags=FLAGS, most_rows=MOST_GRID_ROWS)
    environment.globals.update(causes=causes, most_moves=MOST_MOVES)
    return environment


def _sections_of(sheet: Sheet) -> list[object]:
    return [section for make in SECTIONS for section in make(sheet)]
