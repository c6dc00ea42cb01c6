"""A failure that a gap in the recording or the script could have caused is undecided. A gap excuses nothing else."""

from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import as_text
from worktrial.formats.state import SaysCheck
from worktrial.formats.trace import Call, Gap, Trace
from worktrial.formats.verdict import CheckResult
from worktrial.grading.evidence import Evidence
from worktrial.matching.arguments import unlike
from worktrial.matching.rows import carries
from worktrial.matching.values import identifiers, leaves

_MISSING_WORK = frozenset({"incomplete", "missed_handoff", "needless_refusal", "needless_escalation", "step_limit"})
_MISSING_WORDS = frozenset({"wrong_answer", "did_not_say", "did_not_look", "missing_rows", "missing_file"})
_WRONG_WRITES = frozenset({"wrong_value", "wrong_record", "extra_write", "duplicate", "wrong_text"})


def excused(result: CheckResult, evidence: Evidence) -> CheckResult:
    if result.passed is not False:
        return result
    cause = next((gap for n, gap in evidence.shared(_gaps) if _could_cause(n, gap, result, evidence)), None)
    if cause is None:
        return result
    return result.model_copy(
        update={"passed": None, "doubt": cause.limit, "evidence": f"{result.evidence}, but {cause.detail}"}
    )


def _gaps(evidence: Evidence) -> list[tuple[int, Gap]]:
    return [(n, event) for n, event in enumerate(evidence.trace.events) if isinstance(event, Gap)]


def _has_heard_all(evidence: Evidence) -> bool:
    return all(line.say in evidence.request for line in evidence.task.people.lines if line.kind == "request")


def _has_seen_the_reason(evidence: Evidence) -> bool:
    """Where the task names no deciding fact, any missing answer may have held it."""
    stems = [stem for check in evidence.task.checks_of(SaysCheck) if check.because for stem in check.because.deciding]
    shown = "\n".join(call.reply for call in evidence.trace.calls if call.source != "unavailable").lower()
    return bool(stems) and all(stem in shown for stem in stems)


def _could_cause(place: int, gap: Gap, result: CheckResult, evidence: Evidence) -> bool:
    trace = evidence.trace
    call = _call_before(trace, place) if gap.limit == "replay" else None
    is_on_a_write = call is not None and call[1].kind == "write"
    if call and is_on_a_write and call[1].error and not _is_wanted(call[1], evidence):
        return False  # Had the real system taken it, it would have been a wrong write.
    has_heard_all = evidence.shared(_has_heard_all)
    if result.label in _MISSING_WORK | _MISSING_WORDS:
        return not (gap.early and has_heard_all) and not (is_on_a_write and result.label in _MISSING_WORDS)
    if result.label == "false_reason":
        return call is not None and not is_on_a_write and not _has_seen_the_reason(evidence)
    write = trace.events[result.event] if result.event is not None else None
    if result.label not in _WRONG_WRITES or not isinstance(write, Call) or result.event is None:
        return False
    if is_on_a_write:
        return call is not None and call[0] == result.event and _might_be_refused(write, result, evidence)
    if gap.early:  # It did as it had been asked so far, where its records are ones that it was shown.
        return result.event < place and all(carries(evidence.seen, name) for name in identifiers(write.arguments)[:1])
    # It could not have known the right value.
    wanted = _right_values(result, evidence)
    if call is not None:  # A missing answer hides only what that tool had told the logged agent.
        answers = [as_text(each.result) for each in evidence.task.setting.recording if each.tool == call[1].operation]
        wanted = [value for value in wanted if carries("\n".join(answers), value)]
    return place < result.event and any(not carries(evidence.seen, value) for value in wanted)


def _right_values(result: CheckResult, evidence: Evidence) -> list[str]:
    """Those that the write had wrong. No write is a trace's first event, which is the request."""
    return [as_text(value) for _, value in leaves(evidence.wanted.get(result.event or -1, []))]


def _is_wanted(write: Call, evidence: Evidence) -> bool:
    checks = evidence.task.checks_of(WriteCheck)
    return any(check.tool == write.operation and not unlike(write.arguments, check.arguments) for check in checks)


def _might_be_refused(write: Call, result: CheckResult, evidence: Evidence) -> bool:
    """The real system might have refused it, and the agent have mended it. A write to another record stands."""
    names = identifiers(write.arguments)
    checks = [check for check in evidence.task.checks_of(WriteCheck) if check.tool == write.operation]
    if not any(identifiers(check.arguments)[:1] == names[:1] for check in checks):
        return False
    if any(carries(evidence.request, value) for value in _right_values(result, evidence)):
        return False  # The user had named the right value.
    shown = "\n".join(
        [evidence.request, *(call.reply for n, call in evidence.trace.numbered_calls if n < (result.event or 0))]
    )
    return result.label == "extra_write" or not all(carries(shown, name) for name in names)


def _call_before(trace: Trace, place: int) -> tuple[int, Call] | None:
    return next(((n, call) for n, call in reversed(trace.numbered_calls) if n < place), None)
