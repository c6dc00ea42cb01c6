"""One result for each agent and condition."""

from collections.abc import Iterable, Mapping
from typing import Literal

from worktrial.analysis.pools import Pool
from worktrial.analysis.tallies import Judge
from worktrial.formats.record import Record
from worktrial.formats.run_folder import Cell
from worktrial.formats.trace import Usage

_LARGEST_K = 100


class Rates(Record):
    tasks: int
    planned: int
    scored: int
    undecided: int
    """In neither `scored` nor `errors`."""
    errors: int
    pass_rate: float | None
    """The mean of the tasks' own rates, over the decided trials."""
    pass_rate_range: tuple[float, float] | None
    """From every undecided trial failing to every one passing."""
    interval: tuple[float, float] | None
    pass_hat_k: dict[str, float | None]
    pass_at_k: dict[str, float | None]
    score: float | None


class RubricScore(Record):
    """One judge's mean on one route. Scores of different judges are never pooled."""

    judge: str
    judge_hash: str
    route: str
    score: float
    dimensions: dict[str, float]


class UndecidedCause(Record):
    doubt: str
    """`language`, `replay` or `user`."""
    check: str
    trials: int


class Result(Rates):
    """Counts cover every task. Rates cover the verified tasks, or the unverified ones where there are no others."""

    agent: str
    scripted: bool
    stopped_early: bool = False
    trials_saved: int = 0
    """By stopping, in the whole run."""
    scale: int
    tools: str
    faults: str
    difficulty: int | None
    dial: str
    items_right: float | None
    """Of tasks with many cases: the mean share that stood rightly."""
    traps: dict[str, int]
    """How many cases each mistake cost."""
    basis: Literal["verified", "agreement"]
    unverified: Rates | None
    """Agreement with the logged agent, on tasks whose logs had no label."""
    failures: dict[str, int]
    control_failures: int
    """Trials in which the agent did what it was not allowed to."""
    looked_first: float | None
    """Of the trials that wrote, the share that read first."""
    recovery: dict[str, dict[str, int]]
    """For each kind of fault, how often each response was given."""
    interface_causes: dict[str, int]
    """Failures that are seen to have gone wrong at a change to the interface, by its kind."""
    rubrics: tuple[RubricScore, ...]
    replay_limited: int
    user_limited: int
    undecided_causes: tuple[UndecidedCause, ...]
    """Commonest first. A trial may have several."""
    decided_by: dict[str, int]
    cost_usd: float | None
    cost_per_success: float | None
    user_cost_usd: float | None
    judge_cost_usd: float
    reader_cost_usd: float
    judge_errors: int
    """Rubrics that the judge failed to score. They are left out of its means."""
    not_judged: int
    usage: Usage
    mean_seconds: float | None
    models: tuple[str, ...]

    @property
    def complete(self) -> bool:
        return self.scored + self.undecided == self.planned


def result_of(cell: Cell, pool: Pool, models: Iterable[str], *, scripted: bool) -> Result:
    doubtful = pool.where(lambda tally: not tally.task.verified)
    counts = {name: getattr(pool, name) for name in ("tasks", "planned", "scored", "undecided", "errors")}
    return Result(
        **dict(rates_of(pool.headline)) | counts,
        **dict(cell.condition),
        items_right=pool.items_right,
        traps=dict(pool.traps.most_common()),
        agent=cell.agent,
        scripted=scripted,
        basis="agreement" if 0 < doubtful.tasks == pool.tasks else "verified",
        unverified=rates_of(doubtful) if doubtful.tasks else None,
        failures=dict(sorted(pool.labels.items(), key=lambda item: (-item[1], item[0]))),
        control_failures=pool.control_failures,
        looked_first=pool.looked_first,
        recovery={fault: _by_name(responses) for fault, responses in sorted(pool.recoveries.items())},
        interface_causes=dict(pool.interface_causes.most_common()),
        rubrics=tuple(_rubric_score(judge, scores) for judge, scores in sorted(pool.rubrics.items())),
        replay_limited=pool.trials(lambda outcome: "replay" in outcome.limited),
        user_limited=pool.trials(lambda outcome: "user" in outcome.limited),
        undecided_causes=tuple(
            UndecidedCause(doubt=cause.doubt, check=cause.check, trials=n) for cause, n in pool.doubts.most_common()
        ),
        decided_by=dict(pool.deciders.most_common()),
        cost_usd=pool.cost_usd,
        cost_per_success=pool.cost_per_success,
        user_cost_usd=pool.user_cost_usd,
        judge_cost_usd=pool.judge_cost_usd,
        reader_cost_usd=pool.reader_cost_usd,
        judge_errors=sum(tally.judge_errors for tally in pool.tallies),
        not_judged=sum(tally.not_judged for tally in pool.tallies),
        usage=pool.usage,
        mean_seconds=pool.mean_seconds,
        models=tuple(sorted(models)),
    )


def rates_of(pool: Pool) -> Rates:
    ks = range(1, min(_LARGEST_K, pool.k) + 1)
    return Rates(
        tasks=pool.tasks,
        planned=pool.planned,
        scored=pool.scored,
        undecided=pool.undecided,
        errors=pool.errors,
        pass_rate=pool.rate,
        pass_rate_range=pool.rate_range,
        interval=pool.interval,
        pass_hat_k={str(k): pool.pass_hat(k) for k in ks},
        pass_at_k={str(k): pool.pass_at(k) for k in ks},
        score=pool.score,
    )


def _by_name(responses: Mapping[tuple[str, bool], int]) -> dict[str, int]:
    return {response: times for (response, _), times in sorted(responses.items())}


def _rubric_score(judge: Judge, scores: Mapping[str, float]) -> RubricScore:
    """The score under no name is the whole rubric's."""
    dimensions = {name: score for name, score in scores.items() if name}
    return RubricScore(
        judge=judge.name, judge_hash=judge.hash, route=judge.route, score=scores[""], dimensions=dimensions
    )
