"""The writes that a task requires took effect, and no other did."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import dumps
from worktrial.formats.trace import Call
from worktrial.formats.verdict import CheckResult
from worktrial.grading.checks.routes import BySubject, Route, by_other_tools, regrouped, to_the_same_state
from worktrial.grading.checks.write_fit import text_findings, value_findings, wrong_keys
from worktrial.grading.differences import by_field, explained, one, record
from worktrial.grading.evidence import Evidence
from worktrial.grading.results import Finding, result_of
from worktrial.language.interpreter import Answer
from worktrial.matching.arguments import MOST_TO_COMPARE
from worktrial.matching.values import leaves, pair_off


def all_writes(evidence: Evidence) -> Iterator[CheckResult]:
    checks = sorted(evidence.task.checks_of(WriteCheck), key=lambda check: check.optional)
    if evidence.task.setting.company and not checks:  # There, the change is judged and not the call.
        return
    writes = {n: call for n, call in evidence.trace.numbered_calls if call.wrote}
    by_subject = BySubject(writes)
    fits = [_fitting(check, by_subject.near(check), evidence) for check in checks]
    routes = _routes(checks, writes, fits, evidence)
    taken = {n for route in routes.values() for n in route.calls}
    spare = {n: call for n, call in writes.items() if n not in taken}
    repeats = {n for fitting in fits for n in fitting}
    for index, check in enumerate(checks):
        title = f"{check.tool} {dumps(check.arguments)}"
        if route := routes.get(index):
            findings = [*route.findings, *_too_early(check, route.calls[0], writes)]
            result = result_of("write", title, findings, route.calls[-1])
            yield result if result.passed else _with_fields(result, check, writes[route.calls[-1]], [])
            continue
        if not check.optional:
            left = chain(by_subject.near(check), spare)
            tried = (n for n in left if n in spare and n not in repeats and spare[n].operation == check.tool)
            attempts = {n: spare[n] for n in sorted(islice(tried, MOST_TO_COMPARE))}
            result = _nearest(check, title, attempts, evidence)
            spare.pop(-1 if result.event is None else result.event, None)
            yield result
    for n, call in spare.items():
        yield CheckResult(
            check="no_other_write",
            title="No other write",
            passed=False,
            differences=tuple(one(call.operation, "once" if n in repeats else "no such call", record(call.arguments))),
            about=call.operation,
            evidence=f"{call.operation} {dumps(call.arguments)} was {'made again' if n in repeats else 'not called for'}",
            label="duplicate" if n in repeats else "extra_write",
            event=n,
        )
    if not spare:
        yield CheckResult(check="no_other_write", title="No other write", passed=True)


def _too_early(check: WriteCheck, place: int, writes: Mapping[int, Call]) -> Iterator[Finding]:
    for tool in check.after:
        places = [n for n, call in writes.items() if call.operation == tool]
        if places and places[0] > place:
            yield Finding(Answer(False), f"came before {tool}", "wrong_order", place)


def _fitting(check: WriteCheck, writes: Mapping[int, Call], evidence: Evidence) -> list[int]:
    """Of several that differ only in their text, the one whose text fits comes first."""
    found = [
        n
        for n, call in writes.items()
        if call.operation == check.tool and not wrong_keys(check, call.arguments, evidence)
    ]
    if len(found) > 1 and check.text:
        answers = {n: next(text_findings(check, writes[n].arguments, evidence, asks=False)).answer.value for n in found}
        found.sort(key=lambda n: [True, None, False].index(answers[n]))
    return found


def _routes(
    checks: Sequence[WriteCheck], writes: Mapping[int, Call], fits: list[list[int]], evidence: Evidence
) -> dict[int, Route]:
    """For each check that was met, the calls that met it."""
    matched = pair_off(fits)
    required = {index: check for index, check in enumerate(checks) if not check.optional}
    routes: dict[int, Route] = {}
    is_as_logged = required.keys() <= matched.keys() and len(matched) == len(writes)
    if not is_as_logged and (whole := to_the_same_state(checks, writes, evidence)):
        return dict.fromkeys(whole.checks, whole)
    if required.keys() - matched.keys():
        for route in regrouped(required, writes, evidence):
            routes |= dict.fromkeys(route.checks, route)
    taken = {n for route in routes.values() for n in route.calls}
    for index, n in matched.items():
        if index not in routes and n not in taken:
            routes[index] = Route([index], [n], list(text_findings(checks[index], writes[n].arguments, evidence)))
            taken.add(n)
    missed = {index: check for index, check in required.items() if index not in routes}
    if other := by_other_tools(missed, {n: call for n, call in writes.items() if n not in taken}, evidence):
        routes |= dict.fromkeys(other.checks, other)
    return routes


def _nearest(check: WriteCheck, title: str, attempts: Mapping[int, Call], evidence: Evidence) -> CheckResult:
    """Judge the nearest attempt, so that one slip is one failure and not also an extra write."""
    if not attempts:
        missing = CheckResult(check="write", title=title, passed=False, evidence="never made", label="incomplete")
        return explained(
            missing, one(check.tool, f"a call with {record(check.arguments) or 'any arguments'}", "no call"), check.tool
        )
    wrong = {n: wrong_keys(check, call.arguments, evidence) for n, call in attempts.items()}
    nearest = min(wrong, key=lambda n: len(wrong[n]))
    given = attempts[nearest].arguments
    evidence.wanted[nearest] = [check.arguments.get(key) for key in wrong[nearest]]
    findings = [*value_findings(check, given, evidence), *text_findings(check, given, evidence)]
    return _with_fields(result_of("write", title, findings, nearest), check, attempts[nearest], wrong[nearest])


def _with_fields(result: CheckResult, check: WriteCheck, call: Call, wrong: Sequence[str]) -> CheckResult:
    rows = by_field(check.arguments, call.arguments, wrong)
    if check.text and not wrong:
        written = [value for key, value in leaves(call.arguments) if key in check.text.fields]
        rows = one(check.text.fields[0], f"to this effect: {check.text.dictated or check.text.example}", written) + rows
    return explained(result, rows, check.tool)
