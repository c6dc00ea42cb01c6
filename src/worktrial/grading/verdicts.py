"""From a task and a trace to a verdict."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from worktrial.formats.checks import HandoffCheck
from worktrial.formats.judgement import Judgement
from worktrial.formats.record import Json, printable
from worktrial.formats.task import Task
from worktrial.formats.trace import NOT_REPLICATED, Dropped, ModelRequest, Trace, Trial, Usage, total_cost
from worktrial.formats.verdict import CheckResult, Decider, Undecided, Verdict
from worktrial.grading.checks.cases import share_right, traps_in
from worktrial.grading.checks.path import handoff_in
from worktrial.grading.conduct import with_conduct
from worktrial.grading.evidence import CannotGradeError, Evidence
from worktrial.grading.flaws import flaw_of
from worktrial.grading.gaps import excused
from worktrial.grading.rubrics import asks_for_files, with_judgements
from worktrial.grading.table import guards_of, results_of
from worktrial.language.interpreter import Interpreter
from worktrial.language.turns import Refuses

GRADER = "4"
"""Raise it with any change that can alter a verdict."""

_OF_A_TRIAL = tuple(Trial.model_fields)
_LIMITS: tuple[Literal["replay", "user"], ...] = ("replay", "user")
DECLINED = "declined a write that the log made: see whether the logged agent kept to its own rules"


def grade(
    task: Task,
    trace: Trace,
    judgements: Sequence[Judgement] = (),
    interpreter: Interpreter | None = None,
    *,
    names_flaw: bool = True,
) -> Verdict:
    """`interpreter` holds what a model has read of this trial. Afterwards it also holds what is left to ask.

    The flaw is for reports, and decides nothing.
    """
    interpreter = interpreter or Interpreter()
    task = task.with_ids(trace.minted)
    requests = [event for event in trace.events if isinstance(event, ModelRequest)]
    own = [request for request in requests if request.speaker == "agent"]
    facts = {name: getattr(trace, name) for name in _OF_A_TRIAL} | {
        "grader": GRADER,
        "usage": Usage.total(request.usage for request in own),
        "cost_usd": _cost(own),
        "user_cost_usd": _cost([request for request in requests if request.speaker != "agent"]),
        "seconds": trace.seconds,
        "models": tuple(dict.fromkeys(request.model for request in own)),
    }
    if trace.ending == "error":
        return Verdict(passed=None, error=trace.detail, **facts)
    evidence = Evidence(task, trace, interpreter)
    try:
        verdict = with_judgements(with_conduct(_checked(evidence, facts), evidence), task, judgements)
        has_flaw = names_flaw and verdict.passed is False
        return verdict.model_copy(update={"flaw": flaw_of(verdict, evidence)}) if has_flaw else verdict
    except CannotGradeError as fault:
        error = str(fault)
    except Exception as fault:  # A fault of worktrial's own on one odd trace must lose neither it nor the run.
        error = printable(f"worktrial failed to grade it: {type(fault).__name__}: {fault}")
    return Verdict(passed=None, error=error, regrade=True, judgements=tuple(judgements), **facts)


def _results(evidence: Evidence) -> list[CheckResult]:
    if not asks_for_files(evidence.task):
        return list(results_of(evidence))
    from worktrial.grading.delivered import delivered_in  # The readers of documents are slow to import.

    evidence.files = delivered_in(evidence.trace)
    results = list(results_of(evidence))
    opened = [file for file in evidence.files if file.was_opened and not file.artifact.skipped]
    unread = [
        f"{file.path} could not be read in full: {file.document.lacking}" for file in opened if file.document.lacking
    ]
    on_files = {check.kind for check in evidence.task.checks if check.needs_files}
    if unread and any(result.check in on_files and result.passed is False for result in results):
        raise CannotGradeError(unread[0])  # The unseen part might have passed.
    evidence.warnings += [f"{file.path} {warning}" for file in opened for warning in file.document.warnings]
    evidence.warnings += [f"{a.path} was not collected: {a.skipped}" for a in evidence.trace.artifacts if a.skipped]
    evidence.warnings += unread
    return results


def _checked(evidence: Evidence, facts: dict[str, Json]) -> Verdict:
    trace = evidence.trace
    results, calls = _results(evidence), trace.calls
    evidence.warnings += dict.fromkeys(f"{c.tool} is not replicated" for c in calls if c.code == NOT_REPLICATED)
    if trace.ending != "finished":
        results.append(
            CheckResult(check="finished", title="Finished", passed=False, evidence=trace.detail, label=trace.ending)
        )
    results = [excused(result, evidence) for result in results]
    failed = [result for result in results if result.passed is False]
    unsure = [result for result in results if result.passed is None]
    guards = guards_of(evidence.task)
    counted = [result for result in results if not result.passed or result.check not in guards]
    # Beside a sure failure, work that is missing earns nothing, whatever the reason.
    lost = sum(1 - result.credit for result in (*failed, *unsure))
    passed = None if unsure and not failed else not failed
    readings = tuple(evidence.interpreter.used.values())
    reading_costs = [reading.cost_usd for reading in readings]
    doubts = {result.doubt for result in unsure}
    limits = tuple(limit for limit in _LIMITS if limit in doubts)
    blamed = failed or unsure
    return Verdict(
        passed=passed,
        undecided=() if failed else tuple(map(_undecided, unsure)),
        decided_by=None if passed is None else _decider(failed or results, is_one_enough=bool(failed)),
        score=None if passed is None else 1 - lost / max(1, len(counted)),
        checks=tuple(results),
        items_right=share_right(evidence, results),
        traps=traps_in(results),
        skipped_faults=dict(Counter(call.skipped for call in calls if call.skipped)),
        warnings=tuple(evidence.warnings),
        labels=tuple(dict.fromkeys(label for result in failed for label in (result.label, result.cause) if label)),
        limited=() if failed else limits,
        notes=tuple(_notes(evidence, blamed)),
        readings=readings,
        reader_cost_usd=total_cost(reading_costs) if readings else None,
        **facts,
    )


def _undecided(result: CheckResult) -> Undecided:
    return Undecided(check=result.check, title=result.title, reason=result.evidence, doubt=result.doubt or "language")


def _decider(results: Sequence[CheckResult], *, is_one_enough: bool) -> Decider:
    by_rules = [result.decided_by == "rules" for result in results]
    rules_suffice = any(by_rules) if is_one_enough else all(by_rules)
    return "rules" if rules_suffice else "model"


def _cost(requests: Sequence[ModelRequest]) -> float | None:
    costs = [request.cost_usd for request in requests]
    return total_cost(costs)


def _notes(evidence: Evidence, failed: Sequence[CheckResult]) -> Iterable[str]:
    task, trace = evidence.task, evidence.trace
    only_omitted = failed and all(result.label == "incomplete" for result in failed)
    refusals = (evidence.interpreter.read(Refuses(text)) for text in trace.agent_texts)
    if task.origin.kind == "mined" and only_omitted and trace.calls and any(refusals):
        yield DECLINED
    yield from (f"the context was full, so {event.detail}" for event in trace.events if isinstance(event, Dropped))
    if handoff_in(trace) is not None and not task.checks_of(HandoffCheck):
        yield "handed over, which the task does not require"
