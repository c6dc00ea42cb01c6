"""An outcomes CSV: trials that another tool scored."""

import re
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from pydantic import ValidationError

from worktrial.formats.baseline import BaselineTask
from worktrial.formats.cells import unguarded
from worktrial.formats.errors import InputError
from worktrial.formats.record import Json
from worktrial.formats.tables import read_table
from worktrial.formats.trace import Condition
from worktrial.formats.verdict import Undecided, Verdict

_COLUMNS = {"task": ("task", "task_id"), "trial": ("trial",), "passed": ("passed", "reward"), "agent": ("agent",)}
_OWN = (
    "task_hash",
    "scenario",
    "tags",
    "scale",
    "tools",
    "faults",
    "limited",
    "control_labels",
    "judge",
    "difficulty",
    "dial",
)
_OWN_FIGURES = ("cost_usd", "seconds", "items_right")
"""Further columns of `report --format csv`. Other tools use such names otherwise, so they count only beside a hash."""
_YES = {"true", "yes", "y", "t", "pass", "passed", "success"}
_NO = {"false", "no", "n", "f", "fail", "failed", "failure"}
_UNSCORED = {"", "error", "na", "n/a", "nan", "null", "none", "undecided"}
_OPEN_CHECK = re.compile(r"(?:^| \| )([\w.-]+) \((language|replay|user)\): ")


def read_outcomes(path: Path) -> tuple[list[Verdict], list[BaselineTask]]:
    """One verdict a row. A row without an outcome is an error, unless it says that it is undecided; never a failure."""
    verdicts = []
    tasks: dict[str, BaselineTask] = {}
    spellings: dict[str, str] = {}
    same: dict[str, str] = {}
    lines: dict[tuple[str, ...], int] = {}
    counts: dict[tuple[str, ...], int] = {}
    columns = _COLUMNS | {name: (name,) for name in (*_OWN, *_OWN_FIGURES, "undecided")}
    for line, cells in read_table(path, columns, required=("task", "trial", "passed")):
        row = {name: unguarded(cell) for name, cell in cells.items()}
        own_columns = (*_OWN, *_OWN_FIGURES) if row.get("task_hash") else ()
        own = {name: row[name] for name in own_columns if row.get(name)}
        agent, task = row.get("agent", path.stem), row.get("task") or row.get("task_id")
        if not task or not row["trial"] or not agent:
            raise InputError("the task, trial or agent is empty. Fill it in, or remove the row.", path, line)
        # An accent is one character on most systems and two on macOS, and nobody can see which.
        agent, task = (same.setdefault(normalize("NFC", name), name) for name in (agent, task))
        if (spelling := spellings.setdefault(normalize("NFKC", agent).casefold().rstrip("."), agent)) != agent:
            raise InputError(
                f'cannot tell whether "{agent}" is the agent "{spelling}". Spell them alike, or apart.', path, line
            )
        trial = re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", row["trial"])
        key = (agent, task, *(own.get(part, "") for part in ("scale", "tools", "faults")))
        if (first := lines.setdefault((*key, trial), line)) != line:
            raise InputError(f"task {task}, trial {trial} also stands on line {first}. Remove one.", path, line)
        cell = row["passed"] if "passed" in row else row["reward"]
        passed = _outcome(cell, path, line)
        counts[key] = counts.get(key, 0) + 1
        score, error = (None, f"line {line} has no outcome") if passed is None else (float(passed), None)
        facts = _facts(own) if own else {}
        if passed is None and (undecided := _undecided(cell, row.get("undecided", ""))):
            facts["undecided"], error = undecided, None
        try:
            verdicts.append(
                Verdict(agent=agent, task=task, number=counts[key], passed=passed, score=score, error=error, **facts)
            )
        except ValidationError as problem:
            column = problem.errors()[0]["loc"][-1]
            raise InputError(
                f"cannot read its {column}. Write the file again with `worktrial report`.", path, line
            ) from None
        if own and task not in tasks:
            tags = tuple(own.get("tags", "").split())
            tasks[task] = BaselineTask(id=task, hash=own["task_hash"], scenario=own.get("scenario"), tags=tags)
    if not verdicts:
        raise InputError("has a header and no rows. Add one row for each trial.", path)
    return verdicts, list(tasks.values())


def undecided_cell(checks: Iterable[Undecided]) -> str:
    return " | ".join(f"{each.check} ({each.doubt}): {each.title}: {each.reason}" for each in checks)


def _undecided(outcome: str, cell: str) -> list[Undecided]:
    """Reads what `undecided_cell` wrote. From another tool, any words but "no" in that column will do."""
    if outcome.lower() != "undecided" and (
        outcome.lower() == "error" or cell.lower() in {"0", *_NO, *_UNSCORED} - {"undecided"}
    ):
        return []
    _, *parts = _OPEN_CHECK.split(cell)
    named = [Undecided.unexplained(*parts[n : n + 3]) for n in range(0, len(parts), 3)]
    return named or [Undecided.unexplained("", "language", cell or "the source keeps no reason")]


def _facts(own: dict[str, str]) -> dict[str, Json]:
    return {
        "condition": {part: own[part] for part in Condition.model_fields if part in own},
        "labels": own.get("control_labels", "").split(),
        "judgements": [{"judge": own["judge"]}] if "judge" in own else [],
        **{name: own.get(name, "").split() for name in ("limited", "control_labels")},
        **{name: own[name].replace(",", ".") for name in _OWN_FIGURES if name in own},
    }


def _outcome(cell: str, path: Path, line: int) -> bool | None:
    word = cell.lower()
    if word in _UNSCORED:
        return None
    if word in _YES or word in _NO:
        return word in _YES
    try:
        number = float(word.removesuffix("%").replace(",", ".")) / (100 if word.endswith("%") else 1)
    except ValueError:
        number = None
    if number is None or not number <= 1:
        raise InputError(f'cannot tell whether "{cell}" passed. Use true or false, or a reward up to 1.', path, line)
    return number == 1
