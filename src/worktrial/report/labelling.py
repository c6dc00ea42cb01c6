"""What a person says of trials in the viewer: labels for `calibrate`, rulings, and marks on wrong tasks."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import Field

from worktrial.formats.errors import InputError
from worktrial.formats.labels import LABEL_COLUMNS
from worktrial.formats.record import Record
from worktrial.formats.rulings import Ruling, TaskMark
from worktrial.formats.trace import Trial
from worktrial.report.catalogue import Listed
from worktrial.report.label_sheet import LabelSheet


class Mark(Record):
    passed: Literal["", "true", "false"] = ""
    score: str = Field(default="", pattern=r"^(0?(\.\d{1,12})?|1(\.0{1,12})?)$")
    labeller: str = Field(default="", max_length=200)
    note: str = Field(default="", max_length=2000)


class Decided(Record):
    passed: Literal["true", "false", "undecided"]
    labeller: str = Field(max_length=200, pattern=r"\S")
    note: str = Field(default="", max_length=2000)


class Marked(Record):
    is_wrong: bool
    labeller: str = Field(max_length=200, pattern=r"\S")
    note: str = Field(default="", max_length=2000)


def rulings_of(listed: Listed) -> list[Ruling]:
    """Oldest first."""
    if not listed.run.folder:
        return []
    offset = listed.verdict.trace_offset
    return [ruling for _, ruling in listed.run.folder.rulings.read() if ruling.trace_offset == offset]


def save_ruling(listed: Listed, decided: Decided) -> None:
    folder, verdict = listed.run.folder, listed.verdict
    earlier = rulings_of(listed)
    if not folder or verdict.trace_offset is None or not (verdict.is_undecided or earlier):
        raise InputError("Not saved: only an undecided trial can be decided. Mark the task if its verdict is wrong.")
    titles = [each.title for each in verdict.undecided] or earlier[-1].checks
    ruling = Ruling(
        **{name: getattr(verdict, name) for name in Trial.model_fields},
        trace_offset=verdict.trace_offset,
        passed={"true": True, "false": False}.get(decided.passed),
        checks=tuple(titles),
        who=decided.labeller.strip(),
        note=decided.note.strip(),
        when=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    folder.rulings.append(ruling)
    folder.rulings.close()


def save_mark(listed: Listed, marked: Marked) -> None:
    assert listed.run.folder
    said = {"is_wrong": marked.is_wrong, "who": marked.labeller.strip(), "note": marked.note.strip()}
    when = datetime.now(UTC).isoformat(timespec="seconds")
    listed.run.folder.marks.append(TaskMark(task=listed.tally.task.id, when=when, **said))
    listed.run.folder.marks.close()


def labels_of(listed: Listed) -> list[dict[str, str]]:
    key = _key(listed).items()
    return [row for row in LabelSheet(_file(listed)).labels() if key <= row.items()]


def save_label(listed: Listed, mark: Mark) -> None:
    """It replaces the same person's earlier label. Labels without a name are all kept, as they may be several people's."""
    said = {name: value.strip() for name, value in dict(mark).items()}
    sheet = LabelSheet(_file(listed))
    sheet.put(_key(listed) | {"labeller": said["labeller"]}, said, replaces=bool(said["labeller"]))
    sheet.save()


def _file(listed: Listed) -> Path:
    return listed.run.path / "labels.csv"


def _key(listed: Listed) -> dict[str, str]:
    names = {"task": listed.tally.task.id, "agent": listed.column.cell.agent, "trial": listed.number}
    return {name: str(value) for name, value in (names | dict(listed.tally.condition)).items() if name in LABEL_COLUMNS}
