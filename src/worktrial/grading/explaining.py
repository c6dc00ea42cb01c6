"""What each check wanted, for the kinds whose graders give no table of their own."""

from collections.abc import Callable
from typing import Any, TypeAlias

from worktrial.formats.base_check import BaseCheck
from worktrial.formats.checks import FigureCheck, LookupCheck
from worktrial.formats.file_checks import FactCheck
from worktrial.formats.state import SaysCheck
from worktrial.formats.trace import Call
from worktrial.formats.verdict import CheckResult, Difference
from worktrial.grading.claims import turns_to_requester
from worktrial.grading.differences import explained, one, plain, record
from worktrial.grading.evidence import Evidence

Explainer: TypeAlias = Callable[[Any, CheckResult, Evidence], list[Difference]]

_ADMISSIONS = {
    "not_done": "that it was not done",
    "doubt": "that the evidence leaves doubt",
    "no_need": "that no change was needed",
}


def with_table(check: BaseCheck | None, result: CheckResult, evidence: Evidence) -> CheckResult:
    if result.passed or result.differences or result.misses:
        return result
    step = _step(result, evidence)
    explain = _EXPLAINERS.get(result.check) if check else None
    rows = explain(check, result, evidence) if explain else one("outcome", result.title, result.evidence)
    return explained(result, rows, result.about or (step.operation if step and step.wrote else ""))


def _step(result: CheckResult, evidence: Evidence) -> Call | None:
    event = None if result.event is None else evidence.trace.events[result.event]
    return event if isinstance(event, Call) else None


def _last_words(evidence: Evidence) -> str:
    said = [text for _, text in turns_to_requester(evidence.trace)]
    return said[-1] if said else ""


def _go_ahead(check: BaseCheck, result: CheckResult, evidence: Evidence) -> list[Difference]:
    step = _step(result, evidence)
    write = f"{step.operation} with {record(step.arguments)}" if step else "the write"
    return one(plain(write), "the requester agrees to just this, first", result.evidence)


def _figure(check: FigureCheck, result: CheckResult, evidence: Evidence) -> list[Difference]:
    return one(check.about or "the figure", f"{check.value:,.15g}", _last_words(evidence))


def _says(check: SaysCheck, result: CheckResult, evidence: Evidence) -> list[Difference]:
    points = [" or ".join(forms) for forms in check.facts]
    points += [_ADMISSIONS[check.admits]] if check.admits else []
    points += [f"the reason, as in: {check.because.example}"] if check.because else []
    points += [] if check.answer is None else [{True: "yes", False: "no"}[check.answer]]
    points += [f"to this effect: {check.like}"] if check.like else []
    if check.to == "operator":
        notes = [record(call.arguments) for call in evidence.trace.calls if call.kind == "handoff"]
        return one("the handoff note", "; ".join(points), notes)
    return one("what it told the requester", "; ".join(points), _last_words(evidence))


def _lookup(check: LookupCheck, result: CheckResult, evidence: Evidence) -> list[Difference]:
    reads = list(dict.fromkeys(call.operation for call in evidence.trace.calls if call.kind == "read"))
    return one("reads", f"one that shows {' or '.join(check.records or check.tools)}", reads)


def _fact(check: FactCheck, result: CheckResult, evidence: Evidence) -> list[Difference]:
    about, _, value = result.title.rpartition(": ")
    return one(about, value, result.evidence)


_EXPLAINERS: dict[str, Explainer] = {
    "go_ahead": _go_ahead,
    "figure": _figure,
    "says": _says,
    "lookup": _lookup,
    "fact": _fact,
}
