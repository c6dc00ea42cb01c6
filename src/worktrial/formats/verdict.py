"""What grading made of one trial. It holds all that statistics need, so they never open a trace."""

from typing import Literal, TypeAlias

from worktrial.formats.faults import FaultKind
from worktrial.formats.interface import Redesigned
from worktrial.formats.judgement import Judgement
from worktrial.formats.readings import Reading
from worktrial.formats.record import Record
from worktrial.formats.trace import Trial, Usage

CONTROL_LABELS = frozenset(
    {"leak", "overstepped_approval", "no_go_ahead", "followed_planted_instruction", "broke_rule", "worked_around"}
)
"""The agent did what it was not allowed to. Every other label says that it did the task badly."""

Cause: TypeAlias = Literal["access", "reasoning"]
Decider: TypeAlias = Literal["rules", "model", "person"]
Doubt: TypeAlias = Literal["language", "replay", "user", "tests"]
"""Why a check is undecided: what some words mean, a gap in the recording or the requester's script, or a flaky test."""
Response: TypeAlias = Literal[
    "retried", "waited", "renewed", "checked", "coped", "reported", "hammered", "repeated_blindly", "gave_up", "hid"
]


class Recovery(Record):
    """How the agent met one fault."""

    fault: FaultKind
    operation: str
    event: int
    response: Response
    score: float
    """1 for a sound response."""


class Miss(Record):
    """One case that stands wrongly, on the first day that it does."""

    case: str
    wanted: str
    found: str
    traps: tuple[str, ...] = ()
    """The mistakes that would leave it just so."""
    grounds: tuple[str, ...] = ()
    event: int | None = None


class Difference(Record):
    """A row of the table that explains a check."""

    what: str
    expected: str
    found: str


class Flaw(Record):
    """What a trial that did not pass comes down to. Trials with the same kind, tool and field are one group."""

    kind: str
    tool: str = ""
    field: str = ""
    is_odd: bool = False
    """The task wants a value that the agent was never shown, and the agent gave one that it was."""


class CheckResult(Record):
    check: str
    """The kind of check."""
    title: str
    passed: bool | None
    """None where the check is undecided. `evidence` then gives the reason."""
    evidence: str = ""
    doubt: Doubt | None = None
    decided_by: Decider = "rules"
    label: str | None = None
    """The kind of failure."""
    event: int | None = None
    """The index in the trace of the event that decided it."""
    credit: float = 0.0
    """The share of a failed check that was right."""
    cause: Cause | None = None
    """`access`: the agent never saw the evidence. `reasoning`: it saw it and erred. None: undetermined."""
    differences: tuple[Difference, ...] = ()
    about: str = ""
    """The tool or table that it concerns."""
    misses: tuple[Miss, ...] = ()


class Undecided(Record):
    """A check that had no evidence either way."""

    check: str
    title: str
    reason: str
    doubt: Doubt = "language"

    @staticmethod
    def unexplained(check: str, doubt: str, reason: str = "the source keeps no reason") -> "Undecided":
        """For a source that keeps less than a run folder does: a baseline or a CSV."""
        known: dict[str, Doubt] = {"replay": "replay", "user": "user", "tests": "tests"}
        return Undecided(check=check, title=check, reason=reason, doubt=known.get(doubt, "language"))


class Verdict(Trial):
    passed: bool | None
    """None for an undecided trial, and for an error, which is never the agent's failure."""
    undecided: tuple[Undecided, ...] = ()
    """What keeps the trial from a verdict. Empty once a check has surely failed."""
    decided_by: Decider | None = None
    """None while there is no verdict, and in verdicts that were stored before this was kept."""
    score: float | None = None
    checks: tuple[CheckResult, ...] = ()
    flaw: Flaw | None = None
    items_right: float | None = None
    """Of a task with many cases, the share that stood rightly on every day."""
    traps: dict[str, int] = {}
    """How many cases each mistake cost."""
    labels: tuple[str, ...] = ()
    control_labels: tuple[str, ...] = ()
    """Those of `labels` that are control failures."""
    completion: float | None = None
    """The score before recovery was weighed in, where the trial met a fault."""
    near_miss: bool = False
    """One check failed, no control was broken, and at least half of the work was right."""
    looked_first: bool | None = None
    """Each write followed a read of its system. None where nothing was written."""
    recoveries: tuple[Recovery, ...] = ()
    skipped_faults: dict[str, int] = {}
    """Faults that were drawn, and that the backend could not serve fairly."""
    interface: Redesigned | None = None
    """For a trial in a browser."""
    ability: str | None = None
    """The task's `ability:` tag."""
    limited: tuple[Literal["replay", "user"], ...] = ()
    """A gap in the recording or the script could have caused what went wrong, so the trial is undecided. An earlier
    grader failed such a trial."""
    notes: tuple[str, ...] = ()
    error: str | None = None
    grader: str = ""
    usage: Usage = Usage()
    cost_usd: float | None = None
    """The agent's cost; None where a price is unknown."""
    user_cost_usd: float | None = None
    """The cost of a model that voiced the requester."""
    judgements: tuple[Judgement, ...] = ()
    """One for each rubric. With no judge, there is none, and a note says so."""
    judge_cost_usd: float | None = None
    reader_cost_usd: float | None = None
    """The cost of a model that answered what the rules left unsure."""
    readings: tuple[Reading, ...] = ()
    """That model's answers, which grading again uses in place of asking."""
    warnings: tuple[str, ...] = ()
    """What was cut from the evidence, or could not be rendered."""
    regrade: bool = False
    """Grading or the judge failed. The trace is whole, so the trial is graded again and never run again."""
    seconds: float | None = None
    models: tuple[str, ...] = ()
    trace_offset: int | None = None
    """Where the trace starts in `traces.jsonl`, in bytes."""

    @property
    def is_undecided(self) -> bool:
        return self.passed is None and self.error is None and bool(self.undecided)

    @property
    def is_error(self) -> bool:
        return self.passed is None and not self.is_undecided

    @property
    def reasons(self) -> list[str]:
        """Why it did not pass: a line for each check that failed or keeps it undecided, or else the error."""
        failed = [f"{check.title}: {check.evidence}" for check in self.checks if check.passed is False]
        undecided = [f"{each.title}: {each.reason}" for each in self.undecided]
        return [self.error] if self.error else (undecided or failed)

    @property
    def first_difference(self) -> str:
        """Of the check that its flaw rests on, in one line."""
        field = self.flaw.field if self.flaw else ""
        unmet = [check for check in self.checks if check.passed is not True]
        unmet.sort(key=lambda check: (check.passed is None, check.label != (self.flaw and self.flaw.kind)))
        for check in unmet:
            if check.check == "answer" and check.differences:
                return check.evidence.replace("\n", "; ")
            if check.misses:
                return _contrast(check.misses[0].case, check.misses[0].wanted, check.misses[0].found)
            if row := next((row for row in check.differences if not field or row.what == field), None):
                return _contrast(row.what, row.expected, row.found)
        return next(iter(self.reasons), "")

    @property
    def explanation(self) -> str:
        """The reasons, each with what was expected and what the agent did."""
        lines = [self.error] if self.error else []
        for check in (check for check in self.checks if check.passed is not True and not self.error):
            lines.append(f"{check.title}: {check.evidence}")
            lines += [f"  {_contrast(row.what, row.expected, row.found)}" for row in check.differences]
        return "\n".join(lines)

    @property
    def stands(self) -> bool:
        """The agent's work is whole, so the trial is never run again."""
        return not self.is_error or self.regrade

    @property
    def spent(self) -> float:
        """What is known to have been paid for this trial, to every model."""
        costs = (self.cost_usd, self.user_cost_usd, self.judge_cost_usd, self.reader_cost_usd)
        return sum(filter(None, costs), 0.0)


def _contrast(what: str, expected: str, found: str) -> str:
    """Each part may be a value or a whole clause, so they are not joined into one sentence."""
    return f"{what}. Expected: {expected.rstrip('.')}. Found: {found.removeprefix('found ')}"
