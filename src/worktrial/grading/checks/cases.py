"""Each case stands as it should at the end of each day, and the trap behind each that does not."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from worktrial.formats.cases import Case, CaseDay, CasesCheck, Standing
from worktrial.formats.record import Json, as_text
from worktrial.formats.state import Selection
from worktrial.formats.trace import Change, Message, Trace
from worktrial.formats.verdict import CheckResult, Miss
from worktrial.grading.diffs import Diff, Row
from worktrial.grading.evidence import Evidence
from worktrial.matching.rows import fits

SKIPPED, UNEXPLAINED = "case_skipped", "unexplained_miss"
_MOST_SHOWN = 12
_ID = re.compile(r"[a-z]+-[0-9]+|[a-z0-9]+")


@dataclass
class _File:
    """What has happened to one case so far."""

    case: Case
    rows: dict[str, Row | None]
    made: dict[tuple[str, str], Row] = field(default_factory=dict)
    event: int | None = None
    """The agent's last write to it today."""

    def stands(self, standing: Standing) -> bool:
        return all(self._row_is(name, row) for name, row in standing.rows.items()) and self._has_made(standing.made)

    def _row_is(self, name: str, wanted: Row | None) -> bool:
        row = self.rows.get(name)
        if wanted is None or row is None:
            return row is wanted
        return wanted.items() <= row.items() or fits(row, wanted)

    def _has_made(self, wanted: Sequence[Selection]) -> bool:
        left = dict(self.made)
        for each in wanted:
            found = next((key for key, row in left.items() if key[0] == each.table and fits(row, each.where)), None)
            if found is None:
                return False
            del left[found]
        return not left


class Desk:
    """Sorts a trial's changes by case."""

    def __init__(self, check: CasesCheck) -> None:
        self.check = check
        self.files = [_File(case, dict(case.start)) for case in check.cases]
        self._by_row = {name: file for file in self.files for name in file.case.start}
        self._by_key = {key.lower(): file for file in self.files for key in file.case.keys}
        self._own: set[tuple[str, str]] = set()

    def note(self, change: Change, event: int) -> None:
        name = f"{change.table}/{change.id}"
        if file := self._by_row.get(name):
            file.rows[name] = change.after
        elif change.actor == "agent":
            file = self._note_made(change)
        if file and change.actor == "agent":
            file.event = event

    def explains(self, diff: Diff) -> bool:
        """The change is one that the cases are judged by, so no other check need look at it."""
        if diff.action == "create":
            return bool(self._named_by(diff.table, diff.subject))
        file = self._by_row.get(name := f"{diff.table}/{diff.id}")
        return file is not None and (diff.action == "delete" or set(diff.columns) <= file.case.start[name].keys())

    def _note_made(self, change: Change) -> _File | None:
        """The agent may edit or delete a row of its own, and so move it to another case or to none."""
        key = change.table, change.id
        if change.before is None:
            self._own.add(key)
        if key not in self._own:
            return None
        if earlier := self._named_by(change.table, change.before):
            del earlier.made[key]
        if named := self._named_by(change.table, change.after):
            named.made[key] = change.after or {}
        return named or earlier

    def _named_by(self, table: str, row: Row | None) -> _File | None:
        if row is None or table not in self.check.watched:
            return None
        words = _ID.findall(str(row.get(self.check.watched[table])).lower())
        return next((self._by_key[word] for word in words if word in self._by_key), None)


def every_case(evidence: Evidence) -> Iterator[CheckResult]:
    for check in evidence.task.checks_of(CasesCheck):
        desk, days = Desk(check), _days_of(evidence.trace)
        last = max(each.day for case in check.cases for each in case.days)
        missed: set[str] = set()
        for day in range(1, last + 1):
            for file in desk.files:
                file.event = None
            for event, change in days.get(day, ()):
                desk.note(change, event)
            yield _day_result(desk, day, last, missed)


def share_right(evidence: Evidence, results: Sequence[CheckResult]) -> float | None:
    cases = sum(len(check.cases) for check in evidence.task.checks_of(CasesCheck))
    missed = sum(len(result.misses) for result in results)
    return 1 - missed / cases if cases else None


def traps_in(results: Sequence[CheckResult]) -> dict[str, int]:
    """A miss that several mistakes would explain counts for the first."""
    return dict(Counter(miss.traps[0] for result in results for miss in result.misses).most_common())


def _days_of(trace: Trace) -> dict[int, list[tuple[int, Change]]]:
    """What people change overnight is in the trace before the morning's message, and belongs to the new day."""
    days: dict[int, list[tuple[int, Change]]] = {1: []}
    for number, event in enumerate(trace.events):
        today = days[max(days)]
        if isinstance(event, Change) and event.actor != "setup":
            today.append((number, event))
        elif isinstance(event, Message) and event.day:
            days[event.day] = []
            while today and today[-1][1].actor == "person":
                days[event.day].insert(0, today.pop())
    return days


def _day_result(desk: Desk, day: int, last: int, missed: set[str]) -> CheckResult:
    due = [(file, each) for file in desk.files for each in file.case.days if each.day == day]
    wrong = [(file, each) for file, each in due if not file.stands(each.right)]
    # An agent that did nothing all day has fallen into no trap, though some traps also lead to doing nothing.
    has_worked = any(file.event is not None for file in desk.files)
    fresh = [(file, each) for file, each in due if file.case.name not in missed]
    fit = _fit_of_traps(fresh) if wrong and has_worked else {}
    misses = [_miss(file, each, desk.check, fit) for file, each in wrong if file.case.name not in missed]
    missed.update(miss.case for miss in misses)
    lines = [f"{len(due) - len(wrong)} of {len(due)} are right.", *map(_told, misses[:_MOST_SHOWN])]
    lines += [f"And {len(misses) - _MOST_SHOWN} more."] * (len(misses) > _MOST_SHOWN)
    lines += [f"{len(wrong) - len(misses)} are still wrong from an earlier day."] * (len(wrong) > len(misses))
    commonest = Counter(miss.traps[0] for miss in misses).most_common(1)
    when = "at the end" if day == last else f"after day {day}"
    return CheckResult(
        check="cases",
        title=f"Every case stands rightly {when}",
        passed=not wrong,
        evidence="\n".join(lines),
        label=commonest[0][0] if commonest else None,
        event=next((miss.event for miss in misses if miss.event), None),
        credit=1 - len(wrong) / len(due) if wrong else 0.0,
        misses=tuple(misses),
    )


def _fit_of_traps(due: Sequence[tuple[_File, CaseDay]]) -> dict[str, int]:
    """The cases that stand as a trap would leave them, less those that it would have spoilt and that are otherwise."""
    fit: dict[str, int] = {}
    for file, day in due:
        for mistake in day.mistakes:
            step = 1 if file.stands(mistake) else -1
            fit |= {trap: fit.get(trap, 0) + step for trap in mistake.traps}
    return fit


def _miss(file: _File, due: CaseDay, check: CasesCheck, fit: Mapping[str, int]) -> Miss:
    traps = next((each.traps for each in due.mistakes if fit and file.stands(each)), ())
    traps = tuple(sorted(traps, key=lambda trap: -fit[trap]))
    wanted, found = _differences(file, due.right)
    return Miss(
        case=file.case.name,
        wanted="; ".join(wanted),
        found="; ".join(found),
        traps=traps or (SKIPPED if file.event is None else UNEXPLAINED,),
        grounds=tuple(f"{check.grounds[key].says} [{check.grounds[key].source}]" for key in due.grounds),
        event=file.event,
    )


def _differences(file: _File, right: Standing) -> tuple[list[str], list[str]]:
    wanted, found = [], []
    for name, row in right.rows.items():
        actual, record = file.rows.get(name), name.replace("/", " ")
        if row is None or actual is None:
            wanted += [f"{record} {'gone' if row is None else 'kept'}"] * (row is not actual)
            found += [f"{record} {'gone' if actual is None else 'kept'}"] * (row is not actual)
        elif columns := [column for column in row if not fits(actual, {column: row[column]})]:
            wanted.append(f"{record} with {_values(row, columns)}")
            found.append(f"{record} with {_values(actual, columns)}")
    for table in dict.fromkeys([*(each.table for each in right.made), *(table for table, _ in file.made)]):
        due = [each.where for each in right.made if each.table == table]
        rows = [row for (own, _), row in file.made.items() if own == table]
        if len(due) != len(rows) or not all(map(fits, rows, due)):
            wanted.append(_new_rows(table, due, due))
            found.append(_new_rows(table, rows, due))
    return wanted, found


def _new_rows(table: str, rows: Sequence[Row], due: Sequence[Row]) -> str:
    if not rows:
        return f"nothing new in {table}"
    columns = list(due[0]) if due else ["id"]
    return f"new in {table}: " + ", and ".join(_values(row, columns) for row in rows)


def _values(row: Row, columns: Sequence[str]) -> str:
    return ", ".join(f"{column} {_plain(row.get(column))}" for column in columns)


def _plain(value: Json) -> str:
    return "empty" if value in (None, "", []) else as_text(value)


def _told(miss: Miss) -> str:
    traps = " or ".join(trap.replace("_", " ") for trap in miss.traps)
    return f"{miss.case}: wanted {miss.wanted}. Found {miss.found}. Trap: {traps}."
