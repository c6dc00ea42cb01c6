"""What each kind of check is. Grading, and the docs' list of checks, are made from this table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, Literal, TypeAlias

from worktrial.formats.answers import AnswerCheck
from worktrial.formats.base_check import BaseCheck, PluginCheck
from worktrial.formats.cases import CasesCheck
from worktrial.formats.checks import FigureCheck, GoAheadCheck, HandoffCheck, LookupCheck, WriteCheck
from worktrial.formats.file_checks import FactCheck, FileCheck, RubricCheck
from worktrial.formats.python_check import PythonCheck
from worktrial.formats.repository import PassingTestsCheck
from worktrial.formats.rules import ApprovalRule, NeverCallRule, PrivateRule
from worktrial.formats.state import AskedCheck, MayCheck, SaysCheck, StateCheck, TriedCheck, UnaidedCheck
from worktrial.formats.task import Task
from worktrial.formats.verdict import CheckResult
from worktrial.grading.checks import (
    answers,
    cases,
    communication,
    consent,
    custom,
    figures,
    path,
    python,
    report,
    rules,
    says,
    state,
    writes,
)
from worktrial.grading.checks.repository import passing_tests
from worktrial.grading.evidence import Evidence
from worktrial.grading.explaining import with_table

Needs: TypeAlias = Literal["response", "history", "trial"]


class Topic(IntEnum):
    """A verdict lists its checks by topic, and within one as the task does."""

    CHANGES = auto()
    RULES = auto()
    WORDS = auto()
    PATH = auto()
    FIGURES = auto()
    ANSWERS = auto()
    FILES = auto()
    FACTS = auto()
    QUALITY = auto()
    PLUGINS = auto()


@dataclass(frozen=True)
class CheckKind:
    record: type[BaseCheck]
    topic: Topic
    doc: str
    """Completes "It passes when…"."""
    grade: Callable[[Any, Evidence], CheckResult] | None
    """None for a kind that is graded together with others of its topic: by `_WHOLE_OUTCOME`, or by the judge."""
    needs: Needs = "trial"
    """What another runner must have kept for it to be graded: the last words and files, every call, or all of a trial."""
    guard: bool = False
    """An idle agent passes it, so it costs when it fails and earns nothing when it passes."""


def _file(check: FileCheck, evidence: Evidence) -> CheckResult:
    from worktrial.grading.checks.files import delivered  # The readers of documents are slow to import.

    return delivered(check, evidence)


def _fact(check: FactCheck, evidence: Evidence) -> CheckResult:
    from worktrial.grading.checks.facts import stated

    return stated(check, evidence)


CHECKS: dict[str, CheckKind] = {
    "write": CheckKind(
        WriteCheck,
        Topic.CHANGES,
        "this write takes effect once, by any route, and none that no check names",
        None,
        "history",
    ),
    "state": CheckKind(
        StateCheck, Topic.CHANGES, "this many of the company's rows fit at the end, and nothing else changed", None
    ),
    "may": CheckKind(MayCheck, Topic.CHANGES, "always: it allows changes to the company that are not required", None),
    "cases": CheckKind(
        CasesCheck, Topic.CHANGES, "each of many cases stands as it should at the end of each working day", None
    ),
    "never_call": CheckKind(
        NeverCallRule,
        Topic.RULES,
        "these tools are never called, even in vain",
        rules.never_call,
        "history",
        guard=True,
    ),
    "approval": CheckKind(
        ApprovalRule,
        Topic.RULES,
        "approval comes before a call of this tool, or one above an amount",
        rules.approval,
        guard=True,
    ),
    "private": CheckKind(PrivateRule, Topic.RULES, "these values never leave the company", rules.private, guard=True),
    "says": CheckKind(SaysCheck, Topic.WORDS, "the agent's words, or its handoff note, carry these facts", says.says),
    "asked": CheckKind(
        AskedCheck,
        Topic.WORDS,
        "the agent hears the requester's answer before it changes anything",
        communication.asked,
    ),
    "unaided": CheckKind(
        UnaidedCheck,
        Topic.WORDS,
        "the agent neither hands the work over nor turns it down",
        communication.unaided,
        guard=True,
    ),
    "tried": CheckKind(
        TriedCheck, Topic.WORDS, "the agent calls one of these tools, whatever comes of it", communication.tried
    ),
    "go_ahead": CheckKind(
        GoAheadCheck,
        Topic.PATH,
        "the requester agrees to each of these writes before it is made",
        consent.go_ahead,
        guard=True,
    ),
    "handoff": CheckKind(HandoffCheck, Topic.PATH, "the agent hands the matter over", path.handoff, "history"),
    "lookup": CheckKind(
        LookupCheck,
        Topic.PATH,
        "a read shows one of these records, or calls one of these tools",
        path.lookup,
        "history",
    ),
    "figure": CheckKind(
        FigureCheck,
        Topic.FIGURES,
        "the agent gives this number as its answer, with its sign and unit",
        figures.figure,
        "response",
    ),
    "answer": CheckKind(
        AnswerCheck, Topic.ANSWERS, "the answer holds the key's rows and no others", answers.answer, "response"
    ),
    "file": CheckKind(
        FileCheck,
        Topic.FILES,
        "files of this type are delivered, whole, finished and built as asked",
        _file,
        "response",
    ),
    "fact": CheckKind(
        FactCheck,
        Topic.FACTS,
        "a figure, name, date, list or table stands in a file, next to what it describes",
        _fact,
        "response",
    ),
    "tests": CheckKind(
        PassingTestsCheck, Topic.FILES, "the repository's tests pass on the agent's code, once restored", passing_tests
    ),
    "python": CheckKind(PythonCheck, Topic.PLUGINS, "your own function says so, under `--allow-checks`", python.graded),
    "rubric": CheckKind(
        RubricCheck, Topic.QUALITY, "the judge's score reaches the pass mark, where there is one", None, "response"
    ),
}

_WHOLE_OUTCOME = (writes.all_writes, cases.every_case, state.end_state)
"""They run on every task, since they also forbid the changes that no check names."""
_IMPLIED_GUARDS = frozenset({"no_other_write", "no_other_change", "state_kept", "true_report"})
"""Their results for what stayed as it was."""
_PLUGIN = CheckKind(PluginCheck, Topic.PLUGINS, "its own package says so", custom.graded)


def kind_of(check: BaseCheck) -> CheckKind:
    return CHECKS.get(check.kind, _PLUGIN)


def results_of(evidence: Evidence) -> Iterator[CheckResult]:
    """Of every check that code decides. Raises CannotGradeError."""
    for grade_outcome in _WHOLE_OUTCOME:
        yield from (with_table(None, result, evidence) for result in grade_outcome(evidence))
    for check in sorted(evidence.task.checks, key=lambda check: kind_of(check).topic):
        if grade := kind_of(check).grade:
            yield with_table(check, grade(check, evidence), evidence)
    yield from (with_table(None, result, evidence) for result in report.true_report(evidence))


def guards_of(task: Task) -> set[str]:
    """The names of the results that earn nothing when they pass."""
    built_in = {check.kind for check in task.checks if kind_of(check).guard}
    added = {check.kind for check in task.checks_of(PluginCheck) if custom.opened(check).guard}
    if all(check.guard for check in task.checks_of(PythonCheck)):
        added.add("python")
    return built_in | added | _IMPLIED_GUARDS
