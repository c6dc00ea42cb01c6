"""What a person decided of a trial that grading left undecided. It is kept beside the verdicts, so regrading leaves it."""

from worktrial.formats.record import FORMAT, Record
from worktrial.formats.trace import Trial
from worktrial.formats.verdict import CheckResult, Verdict


class Ruling(Trial):
    """A line of `rulings.jsonl`. A trial's last one stands, and the earlier ones stay on record."""

    trace_offset: int
    """The trace that was read. Another attempt at the same trial is not covered."""
    passed: bool | None
    """None withdraws the ruling."""
    checks: tuple[str, ...]
    """The titles of the checks that were undecided."""
    who: str
    note: str = ""
    when: str = ""

    def applied_to(self, verdict: Verdict) -> Verdict:
        """A failure that a later grader finds in another check stands, since the person did not rule on that."""
        if self.passed is None or (self.key, self.trace_offset) != (verdict.key, verdict.trace_offset):
            return verdict
        checks = tuple(map(self._ruled, verdict.checks))
        note = f"{self.who} decided that it {'passed' if self.passed else 'failed'}" + f": {self.note}" * bool(
            self.note
        )
        changes: dict[str, object] = {"checks": checks, "notes": (*verdict.notes, note)}
        if any(check.passed is False and check.decided_by != "person" for check in checks):
            return verdict.model_copy(update=changes)
        failed = [check for check in checks if check.passed is False]
        lost = len(failed) / len(checks) if checks else 1.0
        changes |= {"passed": self.passed, "score": 1.0 if self.passed else 1 - lost, "decided_by": "person"}
        changes |= {"undecided": (), "limited": (), "error": None, "near_miss": False}
        if self.passed:
            changes |= {"labels": (), "control_labels": ()}
        return verdict.model_copy(update=changes)

    def _ruled(self, check: CheckResult) -> CheckResult:
        if check.title not in self.checks and check.passed is not None:
            return check
        return check.model_copy(update={"passed": self.passed, "decided_by": "person", "doubt": None})


class TaskMark(Record):
    """A line of `marks.jsonl`: a person holds a task to be wrong, or no longer does. It changes no verdict."""

    format: int = FORMAT
    task: str
    is_wrong: bool
    who: str
    note: str = ""
    when: str = ""
