"""Verdicts boiled down as they stream past: sums for each task, and sixteen bytes for each trial."""

from array import array
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from worktrial.analysis.estimators import Tally
from worktrial.formats.judgement import NOT_JUDGED
from worktrial.formats.record import Json
from worktrial.formats.trace import Condition, Usage
from worktrial.formats.verdict import CONTROL_LABELS

CAUSES = ("access", "reasoning")
_TOKENS = tuple(Usage.model_fields)
_GUARDED = {
    "go_ahead": "no_go_ahead",
    "approval": "overstepped_approval",
    "private": "leak",
    "never_call": "broke_rule",
}
"""The control failure that each of these checks finds."""

State: TypeAlias = Literal["passed", "failed", "undecided", "error"]


class TaskInfo(NamedTuple):
    """What statistics and tables need of a task."""

    id: str
    hash: str = ""
    scenario: str | None = None
    tags: tuple[str, ...] = ()
    verified: bool = True
    weak: bool = False
    proven: bool = True
    mined: bool = False
    in_company: bool = False
    checks: frozenset[str] = frozenset()
    title: str = ""
    offset: int = -1
    """Where the whole task starts in `tasks.jsonl`."""
    outdated: bool = False
    """An earlier miner derived its checks."""


class OpenCheck(NamedTuple):
    """Why a trial is undecided."""

    doubt: str = "language"
    check: str = ""
    control: str = ""
    """The control failure that it would be, if it failed."""

    @staticmethod
    def named(name: str) -> "OpenCheck":
        return OpenCheck(*name.split(":", 2))

    @property
    def name(self) -> str:
        return ":".join(self).rstrip(":")


class Interface(NamedTuple):
    """Of a trial in a browser: the changes that it drew and met, and the one that it failed at."""

    drawn: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    actions: int = 0
    cause: str | None = None


_NO_INTERFACE = Interface()


class Flawed(NamedTuple):
    """As `Flaw`."""

    kind: str
    tool: str = ""
    field: str = ""
    is_odd: bool = False


class Outcome(NamedTuple):
    """All that can be counted of a trial. Trials that ended alike share one."""

    passed: bool | None
    labels: tuple[str, ...] = ()
    control: tuple[str, ...] = ()
    limited: tuple[str, ...] = ()
    looked_first: bool | None = None
    near_miss: bool = False
    declined: bool = False
    """A required write was never made."""
    recoveries: tuple[tuple[str, str, bool], ...] = ()
    """Each fault met, the response, and whether that was sound."""
    judges: tuple[str, ...] = ()
    undecided: tuple[OpenCheck, ...] = ()
    decided_by: str | None = None
    flaw: Flawed | None = None
    interface: Interface = _NO_INTERFACE

    @property
    def state(self) -> State:
        if self.passed is None:
            return "undecided" if self.undecided else "error"
        return "passed" if self.passed else "failed"

    @property
    def cause(self) -> str | None:
        """Why it failed, where the trace shows that."""
        return next((label for label in self.labels if label in CAUSES), None)


class Judge(NamedTuple):
    """Rubric scores are pooled only where all of this is the same."""

    name: str
    hash: str
    route: str

    @property
    def identity(self) -> str:
        return f"{self.name}@{self.hash}" if self.hash else self.name


@dataclass(slots=True)
class TaskTally:
    """One agent's trials of one task under one condition."""

    task: TaskInfo
    condition: Condition
    planned: int
    outcomes: list[Outcome | None] = field(default_factory=list)
    """By trial number, from 1. None where the trial has not run."""
    offsets: "array[int]" = field(default_factory=lambda: array("q"))
    """Where each verdict starts in `verdicts.jsonl`."""
    passes: int = 0
    scored: int = 0
    undecided: int = 0
    errors: int = 0
    limited: int = 0
    """Failures that met a gap. Only a first-version grader made them: such a trial is now undecided."""
    score: float = 0.0
    items_right: float | None = None
    """Summed over the trials, in a task with many cases."""
    traps: Counter[str] | None = None
    cost_usd: float | None = 0.0
    user_cost_usd: float | None = 0.0
    judge_cost_usd: float = 0.0
    reader_cost_usd: float = 0.0
    judge_errors: int = 0
    not_judged: int = 0
    seconds: float | None = 0.0
    tokens: list[int] = field(default_factory=lambda: [0] * len(_TOKENS))
    rubrics: dict[tuple[Judge, str], list[float]] = field(default_factory=dict)
    """The sum and count of each judge's scores, overall (under "") and by dimension."""

    @property
    def graded(self) -> int:
        """Scored or undecided: the trials that need not run again."""
        return self.scored + self.undecided

    @property
    def decided(self) -> Tally:
        return Tally(self.passes, self.scored)

    def count(self, *, lenient: bool = False) -> Tally:
        """Undecided trials and limited failures count as failures, or if `lenient` as passes."""
        return Tally(self.passes + (self.undecided + self.limited) * lenient, self.graded)

    @property
    def rate(self) -> float:
        return self.passes / self.scored

    @property
    def judges(self) -> frozenset[str]:
        return frozenset(judge for outcome in set(self.outcomes) if outcome for judge in outcome.judges)

    @property
    def control(self) -> Counter[str]:
        return Counter(label for outcome in self.outcomes if outcome for label in outcome.control)

    @property
    def doubts(self) -> Counter[OpenCheck]:
        return Counter(cause for outcome in self.outcomes if outcome for cause in outcome.undecided)

    def has(self, number: int) -> bool:
        return number <= len(self.outcomes) and self.outcomes[number - 1] is not None

    def note(self, number: int, outcome: Outcome, offset: int = -1) -> None:
        if (room := number - len(self.outcomes)) > 0:
            self.outcomes += [None] * room
            self.offsets.extend([-1] * room)
        self.outcomes[number - 1], self.offsets[number - 1] = _shared(outcome), offset
        if outcome.undecided:
            self.undecided += 1
        elif outcome.passed is None:
            self.errors += 1
        else:
            self.scored += 1
            self.passes += outcome.passed
            self.limited += bool(outcome.limited) and not outcome.passed

    def add(self, verdict: Mapping[str, Json], offset: int = -1) -> None:
        """Takes a verdict as plain data, which is several times quicker to read than the record."""
        get, passed = verdict.get, verdict["passed"]
        undecided = _open_checks(verdict) if passed is None and get("error") is None else ()
        judges = [self._add_judgement(judgement) for judgement in get("judgements", ())]
        outcome = Outcome(
            passed,
            tuple(get("labels", ())),
            tuple(get("control_labels", ())),
            tuple(get("limited", ())),
            get("looked_first"),
            get("near_miss", False),
            passed is False and any(map(_is_unmade_write, get("checks", ()))),
            tuple(sorted([(met["fault"], met["response"], met["score"] == 1) for met in get("recoveries", ())])),
            tuple(sorted(set(judges))),
            undecided,
            get("decided_by"),
            _flaw(verdict) if passed is False else None,
            _interface(verdict["interface"]) if get("interface") else _NO_INTERFACE,
        )
        self.note(verdict["number"], outcome, offset)
        if passed is not None:
            self.score += get("score") or 0.0
        if passed is not None and (share := get("items_right")) is not None:
            self.items_right = (self.items_right or 0.0) + share
            self.traps = (self.traps or Counter()) + Counter(get("traps", {}))
        if passed is not None or undecided:
            self.seconds = _plus(self.seconds, get("seconds"))
        if passed is not None or undecided or get("cost_usd") is not None:
            self.cost_usd = _plus(self.cost_usd, get("cost_usd"))
            self.user_cost_usd = _plus(self.user_cost_usd, get("user_cost_usd"))
        self.not_judged += NOT_JUDGED in get("notes", ())
        self.judge_cost_usd += get("judge_cost_usd") or 0.0
        self.reader_cost_usd += get("reader_cost_usd") or 0.0
        if (usage := get("usage")) and any(usage.values()):
            self.tokens = [total + usage.get(name, 0) for total, name in zip(self.tokens, _TOKENS, strict=True)]

    def _add_judgement(self, judgement: Mapping[str, Json]) -> str:
        judge = Judge(judgement["judge"], judgement.get("judge_hash", ""), judgement.get("route", "text"))
        self.judge_errors += judgement.get("score") is None
        if judgement.get("score") is not None:
            for dimension, score in {"": judgement["score"], **judgement.get("dimensions", {})}.items():
                total = self.rubrics.setdefault((judge, dimension), [0.0, 0])
                total[0] += score
                total[1] += 1
        return judge.identity


@lru_cache(maxsize=1 << 16)
def _shared(outcome: Outcome) -> Outcome:
    return outcome


def _interface(stored: Mapping[str, Json]) -> Interface:
    drawn, met = (tuple(stored.get(part, ())) for part in ("drawn", "met"))
    return Interface(drawn, met, stored.get("actions", 0), stored.get("cause"))


def _open_checks(verdict: Mapping[str, Json]) -> tuple[OpenCheck, ...]:
    labels = {check["title"]: check.get("label") for check in verdict.get("checks", ())}
    causes = set()
    for each in verdict.get("undecided", ()):
        label = labels.get(each["title"]) or ""
        control = label if label in CONTROL_LABELS else _GUARDED.get(each["check"], "")
        causes.add(OpenCheck(each.get("doubt", "language"), each["check"], control))
    return tuple(sorted(causes))


def _flaw(verdict: Mapping[str, Json]) -> Flawed:
    """An earlier grader kept none, and a CSV keeps at most labels."""
    if flaw := verdict.get("flaw"):
        return Flawed(**flaw)
    return Flawed(next((label for label in verdict.get("labels", ()) if label not in CAUSES), ""))


def _is_unmade_write(check: Mapping[str, Json]) -> bool:
    return check["check"] == "write" and check["passed"] is False and check.get("label") == "incomplete"


def _plus(total: float | None, amount: float | None) -> float | None:
    return None if total is None or amount is None else total + amount
