"""CSV that a spreadsheet opens as text and numbers, and never as formulas."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from worktrial.analysis.runs import Run
from worktrial.analysis.tallies import Judge
from worktrial.formats.cells import guarded
from worktrial.formats.judgement import Judgement
from worktrial.formats.outcomes import undecided_cell
from worktrial.report.wording import state

_COLUMNS = (
    *("run", "agent", "task", "scale", "tools", "faults", "trial", "passed", "score", "labels", "control_labels"),
    *("limited", "error", "cost_usd", "seconds", "input_tokens", "output_tokens", "scenario", "tags", "task_hash"),
    *("judge", "rubric_score", "undecided", "decided_by", "difficulty", "dial", "items_right"),
)
_PASSED = {"passed": "true", "failed": "false", "undecided": None, "error": "error"}


def trials_csv(runs: Sequence[Run]) -> str:
    """One row for each trial, which `report` and `compare` read back as an outcomes CSV."""
    return "\ufeff" + csv_text([_COLUMNS]) + csv_text(_rows(runs))


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # Text is always quoted: a spreadsheet that splits on semicolons must not find a new cell inside one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _judge(judgement: Judgement) -> str:
    return Judge(judgement.judge, judgement.judge_hash, judgement.route).identity


def _rows(runs: Sequence[Run]) -> Iterator[Sequence[object]]:
    for run in runs:
        repeated = {agent for other in runs if other is not run for agent in other.agents}
        for v in run.each_verdict():
            task = run.info[v.task]
            judged = [judgement.score for judgement in v.judgements if judgement.score is not None]
            yield (
                *(run.name, f"{run.path}:{v.agent}" if v.agent in repeated else v.agent, v.task),
                *(v.condition.scale, v.condition.tools, v.condition.faults, v.number),
                *(_PASSED[state(v)], v.score),
                *(" ".join(v.labels), " ".join(v.control_labels), " ".join(v.limited), v.error),
                *(v.cost_usd, v.seconds, v.usage.input_tokens, v.usage.output_tokens),
                *(task.scenario, " ".join(task.tags), task.hash),
                *(_judge(v.judgements[0]) if v.judgements else None, sum(judged) / len(judged) if judged else None),
                *(undecided_cell(v.undecided) or None, v.decided_by),
                *(v.condition.difficulty, v.condition.dial or None, v.items_right),
            )


def _cell(value: object) -> object:
    return guarded(value) if isinstance(value, str) else value
