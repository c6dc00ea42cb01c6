"""The answer to a question is the key's, and where it is not, why."""

from collections.abc import Iterator, Sequence

from worktrial.formats.answers import AnswerCheck
from worktrial.formats.record import Json
from worktrial.formats.trace import Trace
from worktrial.formats.verdict import Cause, CheckResult, Difference
from worktrial.grading.claims import last_finish
from worktrial.grading.differences import NOTHING, explained, plain
from worktrial.grading.evidence import Evidence
from worktrial.matching.answers import Comparison, Key, json_in

_MOST_LISTED = 5


def answer(check: AnswerCheck, evidence: Evidence) -> CheckResult:
    trace = evidence.trace
    finish = last_finish(trace)
    event = next((n for n, event in enumerate(trace.events) if event is finish), None)
    facts: dict[str, Json] = {"check": "answer", "title": f"Answered with {', '.join(check.columns)}", "event": event}
    given = _given(trace)
    if not given:
        cause: Cause | None = "access" if trace.ending == "context_overflow" else None
        stopped = finish and finish.arguments["status"] != "done"
        why = (
            f"finished as {finish.arguments['status']}"
            if finish and stopped
            else "gave no answer in `finish`, and no JSON"
        )
        unanswered = CheckResult(passed=False, evidence=why, label="no_answer", cause=cause, **facts)
        return explained(unanswered, _row_by_row(check, check.key or (), ()))
    key = Key(check)
    rows = key.rows_in(given[0])
    found = key.compare(rows, check.key or ())
    if found.same_rows and found.in_order:
        return CheckResult(passed=True, evidence=f"{found.right} of {found.right} rows", **facts)
    twin = next((label for label, wrong in check.wrong.items() if key.compare(rows, wrong).same_rows), None)
    cause, unseen = ("reasoning", "") if found.same_rows else _cause(check, trace)
    lines = [
        f"{found.right} of {len(check.key or ())} rows",
        _listed("missing", [_worded(check, row) for row in found.missing]),
        _listed("extra", [_worded(check, row) for row in found.extra]),
        "" if found.in_order else f"not sorted by {check.order}",
        unseen,
    ]
    label = "wrong_order" if found.same_rows else twin or _kind(found)
    wrong = CheckResult(
        passed=False, evidence="\n".join(filter(None, lines)), label=label, cause=cause, credit=found.credit, **facts
    )
    return explained(wrong, _row_by_row(check, found.missing, found.extra))


def _row_by_row(
    check: AnswerCheck, missing: Sequence[Sequence[Json]], extra: Sequence[Sequence[Json]]
) -> Iterator[Difference]:
    """A missing row and an extra one that begin alike are one row with a wrong cell."""
    spare = list(extra)
    for row in missing:
        names = {name.casefold() for name in _names(check, 0, row[0])}
        twins = [each for each in spare if len(check.columns) > 1 and each and plain(each[0]).casefold() in names]
        twins = twins or spare[: len(missing) == len(extra) == 1]
        if twins:
            spare.remove(twins[0])
        yield Difference(
            what="wrong row" if twins else "missing row",
            expected=_worded(check, row),
            found=_worded(check, twins[0]) if twins else NOTHING,
        )
    yield from (Difference(what="extra row", expected=NOTHING, found=_worded(check, row)) for row in spare)


def _worded(check: AnswerCheck, row: Sequence[Json]) -> str:
    cells = []
    for place, (column, value) in enumerate(zip(check.columns, row, strict=False)):
        known_as = _names(check, place, value)[1:2]
        cells.append(f"{column}: {plain(value)}" + "".join(f" ({name})" for name in known_as))
    return ", ".join(cells)


def _names(check: AnswerCheck, place: int, value: Json) -> list[str]:
    table = list(check.columns.values())[place]
    return [plain(value), *(name for name in check.aliases.get(table, {}).get(plain(value), ()) if name != value)]


def _given(trace: Trace) -> list[Json]:
    """The answer, if there is one."""
    finish = last_finish(trace)
    if finish and finish.arguments["status"] != "done":
        return []
    if finish and finish.arguments.get("answer") not in (None, ""):
        return [finish.arguments["answer"]]
    texts = [*trace.agent_texts[-1:], *([str(finish.arguments.get("summary"))] if finish else [])]
    found = next(filter(None, map(json_in, texts)), [])
    if found and isinstance(found[0], dict) and found[0].get("status") in ("blocked", "declined"):
        return []
    return found or ([None] if finish and "answer" in finish.arguments else [])


def _kind(found: Comparison) -> str:
    if found.missing and found.extra:
        return "wrong_answer"
    return "missing_rows" if found.missing else "extra_rows"


def _cause(check: AnswerCheck, trace: Trace) -> tuple[Cause | None, str]:
    shown = {id for call in trace.calls for id in call.shown}
    unseen = {}
    for table, ids in check.evidence.items():
        if missed := [id for id in ids if id not in shown]:
            unseen[table] = missed
    if not unseen:
        return "reasoning" if any(check.evidence.values()) else None, ""
    # A query may have summed up rows that it never listed, so their absence proves nothing.
    never = [id for table, ids in unseen.items() if f"{table}:*" not in shown for id in ids]
    return ("access", _listed("never saw", never)) if never else (None, "")


def _listed(heading: str, items: Sequence[str]) -> str:
    more = f", and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    first_few = "; ".join(items[:_MOST_LISTED])
    return f"{heading}: {first_few}{more}" if items else ""
