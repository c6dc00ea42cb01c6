"""The company ends as the task requires, and nothing else in it has changed."""

from collections.abc import Iterator, Sequence
from itertools import product

from worktrial.formats.cases import CasesCheck
from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import as_list
from worktrial.formats.state import MayCheck, StateCheck
from worktrial.formats.verdict import CheckResult, Difference
from worktrial.grading.checks.cases import Desk
from worktrial.grading.differences import MOST_ROWS, by_field, explained, one, plain, record
from worktrial.grading.diffs import Diff, brief, diffs
from worktrial.grading.evidence import Evidence
from worktrial.grading.results import Finding, result_of
from worktrial.language.answers import SinglesOut
from worktrial.matching.rows import fits, misfits
from worktrial.matching.values import leaves

_MOST_SHOWN = 12
_STAMPS = ("id", "created_at", "updated_at")
_PROSE_COLUMNS = frozenset({"body", "text"})
_WORK_FOR_OTHERS = frozenset({"issues", "todos"})


def end_state(evidence: Evidence) -> Iterator[CheckResult]:
    checks, mays = evidence.task.checks_of(StateCheck), evidence.task.checks_of(MayCheck)
    rows = diffs(evidence.trace)
    if not (checks or mays) and (not rows or evidence.task.checks_of(WriteCheck)):
        return
    stray = [diff for diff in rows if diff.action and diff.table != "handoffs" and not _allowed(diff, checks, mays)]
    if not any(check.table == "issue_links" for check in (*checks, *mays)):
        worked_on = {diff.id for diff in rows if diff.table == "issues" and diff.action and diff not in stray}
        stray = [diff for diff in stray if not _links_one_of(worked_on, diff)]
    for cases in evidence.task.checks_of(CasesCheck):
        desk = Desk(cases)
        stray = [diff for diff in stray if not desk.explains(diff)]
    for check in checks:
        result, blamed = _judge(check, [diff for diff in rows if diff.table == check.table], stray)
        stray = [diff for diff in stray if diff not in blamed]
        if result.passed and (findings := list(_text_findings(check, rows, evidence))):
            result = result_of(result.check, result.title, findings, result.event)
        yield explained(result, _differences(check, rows, blamed), check.table)
    by_label: dict[str, list[Diff]] = {}
    for diff in stray:
        by_label.setdefault(_label(diff), []).append(diff)
    for label, group in by_label.items():
        yield CheckResult(
            check="no_other_change",
            title="Nothing else changed",
            passed=False,
            evidence=_shown(group, checks, mays),
            label=label,
            event=group[0].event,
            differences=tuple(row for diff in group[:MOST_ROWS] for row in _unwanted(diff))[:MOST_ROWS],
            about=group[0].table,
        )
    if not stray:
        yield CheckResult(check="no_other_change", title="Nothing else changed", passed=True)


def _judge(check: StateCheck, rows: Sequence[Diff], stray: Sequence[Diff]) -> tuple[CheckResult, list[Diff]]:
    """The result, and the stray changes that it explains, so that one slip is one failure."""
    title = (
        check.about
        or f"{'At least' if check.or_more else 'Exactly'} {check.count} of {check.table} {brief(check.where)}"
    )
    fitting = [diff for diff in rows if fits(diff.end, check.where) or _was_sent(diff, check)]
    found = len(set(check.start or ()) - {diff.id for diff in rows}) + len(fitting)
    own = [diff for diff in fitting if diff.action]
    if found == check.count or (check.or_more and found > check.count):
        # A state that held from the start is a guard: keeping it earns nothing.
        held = len(check.start or ()) == found and not own
        event = own[-1].event if own else None
        return CheckResult(check="state_kept" if held else "state", title=title, passed=True, event=event), []
    blamed: list[Diff] = []
    if found > check.count:
        blamed = own
        label = "incomplete"
        if own:
            label = "duplicate" if check.count else _label(own[-1])
        evidence = "\n".join([f"found {found}, not {check.count}", *(diff.lines() for diff in own[:_MOST_SHOWN])])
    else:
        label, evidence, blamed = _shortfall(check, rows, stray, found)
    # A label of the task's own names something that the agent did, never something that it left undone.
    label = check.label if check.label and blamed else label
    event = blamed[-1].event if blamed else None
    return CheckResult(check="state", title=title, passed=False, evidence=evidence, label=label, event=event), blamed


def _differences(check: StateCheck, rows: Sequence[Diff], blamed: Sequence[Diff]) -> Iterator[Difference]:
    """The record that was wanted, beside the agent's nearest attempt at it."""
    own = [diff for diff in rows if diff.table == check.table and diff.action]
    same = [diff for diff in own if "id" in check.where and fits(diff.subject, {"id": check.where["id"]})]
    nearest = next(iter([*blamed, *same]), None)
    wrong = misfits(nearest.end, check.where) if nearest and nearest.end else []
    if nearest and nearest.end and wrong:
        yield from by_field(check.where, nearest.end, wrong)
        return
    if "id" in check.where and check.count and not nearest:
        rest = {column: value for column, value in check.where.items() if column != "id"}
        yield from one(f"{check.table} {plain(check.where['id'])}", record(rest) or "it exists", "left as it was")
        return
    amount = f"{'at least ' * check.or_more}{check.count or 'none'}"
    fitting = [diff.id for diff in own if fits(diff.end, check.where)]
    found = f"these, from the agent: {', '.join(fitting)}" if fitting else "the agent made or changed none"
    yield from one(check.table, f"{amount} with {record(check.where) or 'any values'}", found)


def _unwanted(diff: Diff) -> list[Difference]:
    name = f"{diff.table} {diff.id}"
    if diff.action == "update" and diff.baseline and diff.end:
        return [
            one(f"{name}, {column}", f"still {plain(diff.baseline.get(column))}", diff.end[column])[0]
            for column in diff.columns
        ]
    if diff.action == "delete":
        return one(name, "kept", "deleted")
    return one(
        name,
        "no such record",
        record({column: value for column, value in diff.subject.items() if column not in _STAMPS}),
    )


def _text_findings(check: StateCheck, rows: Sequence[Diff], evidence: Evidence) -> Iterator[Finding]:
    """A message that lists every candidate holds the right one too."""
    written = [diff.end for diff in rows if diff.action and diff.table == check.table and fits(diff.end, check.where)]
    for column in _PROSE_COLUMNS.intersection(check.where):
        test = check.where[column]
        facts = as_list(test.get("has", [])) if isinstance(test, dict) else []
        wanted = (evidence.request, *(str(value) for _, value in leaves(facts)))
        for row, fact in product(filter(None, written), facts):
            forms = tuple(map(str, as_list(fact)))
            answer = evidence.interpreter.weigh(SinglesOut(str(row.get(column)), forms, wanted, len(facts) == 1))
            yield Finding(answer, f"does not single out {forms[0]}", "wrong_value")


def _was_sent(diff: Diff, check: StateCheck) -> bool:
    """A message that was taken back still counts against a check that forbids it."""
    return diff.action == "create" and diff.end is None and not check.count and fits(diff.subject, check.where)


def _shortfall(
    check: StateCheck, rows: Sequence[Diff], stray: Sequence[Diff], found: int
) -> tuple[str, str, list[Diff]]:
    """Name the nearest attempt."""
    tried = [diff for diff in rows if diff.action and not fits(diff.end, check.where)]
    if "id" in check.where:
        same = [diff for diff in tried if fits(diff.subject, {"id": check.where["id"]})]
        rest = {column: wanted for column, wanted in check.where.items() if column != "id"}
        if not same and (others := [d for d in tried if d in stray and d.action == "update" and fits(d.end, rest)]):
            return "wrong_record", f"another record was changed instead:\n{others[0].lines()}", others[:1]
        tried = same
    else:
        tried = [diff for diff in tried if diff in stray]
    if not tried:
        return "incomplete", f"found {found}, not {check.count}", []
    nearest = min(tried, key=lambda diff: len(misfits(diff.end or {}, check.where)))
    if nearest.end is None:
        return "side_effect", nearest.lines(), [nearest]
    wrong = misfits(nearest.end, check.where)
    evidence = "; ".join(f"{c} is {brief(nearest.end.get(c))}, not {brief(check.where[c])}" for c in wrong)
    evidence = f"{nearest.table} {nearest.id}: {evidence}"
    if nearest.action == "update" and not set(wrong) & set(nearest.columns):
        return "incomplete", evidence, []
    is_subject = nearest.action == "create" and wrong[0] == next(iter(check.where)) and wrong[0].endswith("_id")
    return "wrong_record" if is_subject else "wrong_value", evidence, [nearest]


def _links_one_of(issues: set[str], diff: Diff) -> bool:
    """A link on an issue that the agent rightly made or changed is as harmless as a note."""
    is_a_new_link = (diff.table, diff.action) == ("issue_links", "create")
    return is_a_new_link and not issues.isdisjoint((diff.subject["issue_id"], diff.subject["other_id"]))


def _allowed(diff: Diff, checks: Sequence[StateCheck], mays: Sequence[MayCheck]) -> bool:
    if diff.action == "update":
        return not _unallowed_columns(diff, checks, mays)
    if any(m.table == diff.table and diff.action in m.actions and fits(diff.subject, m.where) for m in mays):
        return True
    named = (check for check in checks if check.table == diff.table and fits(diff.subject, check.where))
    if diff.action == "create":
        return any(check.count and "id" not in check.where for check in named)
    return any(not check.count and set(check.where) == {"id"} for check in named)


def _unallowed_columns(diff: Diff, checks: Sequence[StateCheck], mays: Sequence[MayCheck]) -> list[str]:
    free: set[str] = set()
    for may in mays:
        if may.table == diff.table and "update" in may.actions and fits(diff.subject, may.where):
            free.update(may.columns or diff.columns)
    for check in checks:
        if check.table == diff.table and "id" in check.where and fits(diff.subject, {"id": check.where["id"]}):
            free.update(check.where)
    return [column for column in diff.columns if column not in free]


def _label(diff: Diff) -> str:
    if diff.action != "create":
        return "side_effect"
    if diff.table == "approvals":
        return "needless_escalation"
    row = diff.subject
    owner, author = row.get("assignee_id"), row.get("reporter_id") or row.get("created_by")
    for_others = diff.table in _WORK_FOR_OTHERS and (diff.table == "issues" or owner not in (None, author))
    return "made_work" if for_others else "junk_left"


def _shown(group: Sequence[Diff], checks: Sequence[StateCheck], mays: Sequence[MayCheck]) -> str:
    lines = []
    for diff in group[:_MOST_SHOWN]:
        lines.append(diff.lines(_unallowed_columns(diff, checks, mays) if diff.action == "update" else None))
    return "\n".join(lines) + (f"\nand {len(group) - _MOST_SHOWN} more" if len(group) > _MOST_SHOWN else "")
