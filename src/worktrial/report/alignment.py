"""A trial's steps beside those of a right solution, with the first difference that matters marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest

from worktrial.formats.company import FINISH
from worktrial.formats.record import Json, dumps
from worktrial.formats.task import Task
from worktrial.formats.trace import Call, Message, Trace
from worktrial.grading.differences import plain, record

_MOST_STEPS = 2000
_BEFORE, _MOST_LINES = 8, 40
_FREE_TEXT = 4
"""A value of more words than this is prose, which no two agents word alike."""


@dataclass(frozen=True)
class Step:
    kind: str
    """A tool's name, or `asks` or `says`."""
    words: str
    values: str = ""
    """What makes it the same step as another of its kind."""
    matters: bool = True
    """False for a read, of which one agent may make more than another."""
    event: int | None = None


@dataclass(frozen=True)
class Line:
    right: Step | None
    own: Step | None
    is_first_difference: bool = False

    @property
    def differs(self) -> bool:
        return not (self.right and self.own) or self.right.values != self.own.values


@dataclass(frozen=True)
class Aligned:
    lines: Sequence[Line]
    before: int
    after: int
    """How many lines are left out at each end."""


def steps_of(trace: Trace) -> list[Step]:
    steps = []
    for n, event in enumerate(trace.events):
        if isinstance(event, Call) and event.source != "own":
            step = _call(event.operation, event.arguments, matters=event.kind != "read", event=n)
            trouble = event.fault.kind if event.fault and event.error else event.code or "error"
            steps.append(replace(step, words=f"{step.words} → {trouble.replace('_', ' ')}") if event.error else step)
        elif isinstance(event, Message) and event.speaker == "agent" and event.text.strip() and _ends_a_turn(trace, n):
            steps.append(Step("says", plain(event.text), event=n))
    return steps


def reference_steps(task: Task) -> list[Step]:
    """None for a solver, whose steps are known only by running it."""
    reads = {tool.name for tool in task.setting.tools if tool.kind == "read"}
    written = {tool for check in task.checks for tool in check.tools_named} - reads
    steps = []
    for step in task.reference or ():
        if step.solver:
            return []
        if step.call:
            is_read = (
                step.call not in written if not task.setting.company else ".search" in step.call or ".get" in step.call
            )
            steps.append(_call(step.call, step.arguments, matters=not is_read))
        elif step.write:
            steps.append(Step("delivers", step.write.path, matters=False))
        elif said := step.ask or step.say or step.tell:
            steps.append(Step("says", plain(said)))
    return steps


def aligned(right: Sequence[Step], own: Sequence[Step], blamed: int | None) -> Aligned:
    """Where the steps are alike, the one that a check blames is marked."""
    lines = list(_paired(right[:_MOST_STEPS], own[:_MOST_STEPS]))
    telling = [n for n, line in enumerate(lines) if line.differs and _matters(line)]
    telling += [n for n, line in enumerate(lines) if line.own and line.own.event == blamed]
    first = min(telling, default=None)
    if first is not None:
        lines[first] = Line(lines[first].right, lines[first].own, is_first_difference=True)
    start = max(0, (first or 0) - _BEFORE)
    shown = lines[start : start + _MOST_LINES]
    return Aligned(shown, start, len(lines) - start - len(shown))


def _matters(line: Line) -> bool:
    """A word more than the right solution said is no fault."""
    is_extra_word = line.right is None and line.own is not None and line.own.kind == "says"
    return any(step and step.matters for step in (line.right, line.own)) and not is_extra_word


def _paired(right: Sequence[Step], own: Sequence[Step]) -> Iterator[Line]:
    """Equal steps first, and between them, steps of one kind."""
    exact = SequenceMatcher(
        None, [(s.kind, s.values) for s in right], [(s.kind, s.values) for s in own], autojunk=False
    )
    for _, start, end, own_start, own_end in exact.get_opcodes():
        theirs, mine = right[start:end], own[own_start:own_end]
        by_kind = SequenceMatcher(None, [s.kind for s in theirs], [s.kind for s in mine], autojunk=False)
        for tag, first, last, own_first, own_last in by_kind.get_opcodes():
            if tag == "equal":
                yield from (Line(*pair) for pair in zip_longest(theirs[first:last], mine[own_first:own_last]))
            else:
                yield from (Line(step, None) for step in theirs[first:last])
                yield from (Line(None, step) for step in mine[own_first:own_last])


def _call(tool: str, arguments: dict[str, Json], *, matters: bool, event: int | None = None) -> Step:
    values = {key: str(value) for key, value in arguments.items() if len(str(value).split()) <= _FREE_TEXT}
    if tool == FINISH:
        values = {"status": str(arguments.get("status")), "answer": dumps(arguments.get("answer"))}
    return Step(tool, plain(record(arguments)) if arguments else "", dumps(values, sort=True), matters, event)


def _ends_a_turn(trace: Trace, place: int) -> bool:
    """Not where it only repeats the report that `finish` made."""
    earlier = next(
        (e for e in reversed(trace.events[max(0, place - 3) : place]) if isinstance(e, Call | Message)), None
    )
    later = next((e for e in trace.events[place + 1 : place + 4] if isinstance(e, Call | Message)), None)
    return not (isinstance(earlier, Call) and earlier.is_report) and not isinstance(later, Call)
