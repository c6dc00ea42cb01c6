"""Figures for any set of tallies: an agent's, a condition's, a tag's."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from statistics import fmean

from worktrial.analysis import estimators
from worktrial.analysis.estimators import Tally
from worktrial.analysis.tallies import Judge, OpenCheck, Outcome, TaskInfo, TaskTally
from worktrial.formats.trace import Usage, total_cost


def clusters_of(tasks: Sequence[TaskInfo]) -> list[str]:
    """Tasks of one scenario are one draw. Where all share a scenario, claims are about that scenario's tasks."""
    by_scenario = []
    for task in tasks:
        by_scenario.append(f"scenario {task.scenario}" if task.scenario else f"task {task.id}")
    if len(set(by_scenario)) > 1:
        return by_scenario
    return [task.id for task in tasks]


class Pool:
    """Rates are means over tasks, so that a task with more trials weighs no more."""

    def __init__(self, tallies: Iterable[TaskTally]) -> None:
        self.tallies = list(tallies)
        self._scored = [tally for tally in self.tallies if tally.scored]
        self.planned = sum(tally.planned for tally in self.tallies)
        self.scored = sum(tally.scored for tally in self._scored)
        self.passes = sum(tally.passes for tally in self._scored)
        self.undecided = sum(tally.undecided for tally in self.tallies)
        self.graded = self.scored + self.undecided
        self.errors = sum(tally.errors for tally in self.tallies)

    def where(self, wanted: Callable[[TaskTally], bool]) -> "Pool":
        return Pool(filter(wanted, self.tallies))

    @cached_property
    def headline(self) -> "Pool":
        """The verified tasks, or the unverified ones where there are no others."""
        verified = [tally for tally in self.tallies if tally.task.verified]
        return Pool(verified) if 0 < len(verified) < len(self.tallies) else self

    @cached_property
    def counts(self) -> list[Tally]:
        return [tally.decided for tally in self._scored]

    @cached_property
    def tasks(self) -> int:
        return len({tally.task.id for tally in self.tallies})

    @cached_property
    def k(self) -> int:
        return max((tally.planned for tally in self.tallies), default=1)

    @cached_property
    def rate(self) -> float | None:
        return estimators.pass_hat_k(self.counts, 1)

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        return estimators.interval(self.counts, clusters_of([tally.task for tally in self._scored]))

    @cached_property
    def rate_range(self) -> tuple[float, float] | None:
        """From every undecided trial failing to every one passing."""
        graded = [tally for tally in self.tallies if tally.graded]
        least = estimators.pass_hat_k([Tally(tally.passes, tally.graded) for tally in graded], 1)
        most = estimators.pass_hat_k([Tally(tally.passes + tally.undecided, tally.graded) for tally in graded], 1)
        return None if least is None or most is None else (least, most)

    def pass_hat(self, k: int) -> float | None:
        return estimators.pass_hat_k(self.counts, k)

    def pass_hat_counting(self, k: int, *, lenient: bool) -> float | None:
        """With the doubtful trials all counted one way."""
        return estimators.pass_hat_k([tally.count(lenient=lenient) for tally in self.tallies], k)

    def pass_at(self, k: int) -> float | None:
        return estimators.pass_at_k(self.counts, k)

    @property
    def score(self) -> float | None:
        scores = [tally.score / tally.scored for tally in self._scored]
        return fmean(scores) if scores else None

    @property
    def items_right(self) -> float | None:
        shares = [tally.items_right / tally.scored for tally in self._scored if tally.items_right is not None]
        return fmean(shares) if shares else None

    @cached_property
    def traps(self) -> Counter[str]:
        return sum((tally.traps for tally in self._scored if tally.traps), Counter())

    @cached_property
    def cost_usd(self) -> float | None:
        costs = [tally.cost_usd for tally in self.tallies]
        return total_cost(costs) if self.graded else None

    @property
    def user_cost_usd(self) -> float | None:
        costs = [tally.user_cost_usd for tally in self.tallies]
        return total_cost(costs) if self.graded else None

    @property
    def judge_cost_usd(self) -> float:
        return sum(tally.judge_cost_usd for tally in self.tallies)

    @property
    def reader_cost_usd(self) -> float:
        return sum(tally.reader_cost_usd for tally in self.tallies)

    @property
    def cost_per_trial(self) -> float | None:
        return None if self.cost_usd is None else self.cost_usd / self.graded

    @property
    def cost_per_success(self) -> float | None:
        """Of the decided trials, at their share of the cost."""
        if self.cost_usd is None or not self.passes:
            return None
        return self.cost_usd * (self.scored / self.graded) / self.passes

    @property
    def mean_seconds(self) -> float | None:
        seconds = total_cost([tally.seconds for tally in self.tallies if tally.graded])
        return seconds / self.graded if seconds is not None and self.graded else None

    @cached_property
    def usage(self) -> Usage:
        totals = map(sum, zip(*(tally.tokens for tally in self.tallies), strict=True))
        return Usage(**dict(zip(Usage.model_fields, totals, strict=False)))

    @property
    def tokens_per_trial(self) -> float | None:
        return (self.usage.input_tokens + self.usage.output_tokens) / self.graded if self.graded else None

    @cached_property
    def outcomes(self) -> Counter[Outcome]:
        """Of the scored trials."""
        every = Counter(outcome for tally in self._scored for outcome in tally.outcomes)
        return Counter({outcome: n for outcome, n in every.items() if outcome and outcome.passed is not None})

    @cached_property
    def doubts(self) -> Counter[OpenCheck]:
        """How many undecided trials have each cause."""
        return sum((tally.doubts for tally in self.tallies if tally.undecided), Counter())

    @property
    def deciders(self) -> Counter[str]:
        """How many verdicts came from rules, a model and a person, where that was kept."""
        return self._counted(lambda outcome: filter(None, [outcome.decided_by]))

    def trials(self, wanted: Callable[[Outcome], object]) -> int:
        return sum(n for outcome, n in self.outcomes.items() if wanted(outcome))

    @cached_property
    def labels(self) -> Counter[str]:
        return self._counted(lambda outcome: outcome.labels)

    @cached_property
    def control(self) -> Counter[str]:
        return self._counted(lambda outcome: outcome.control)

    @property
    def control_failures(self) -> int:
        return self.trials(lambda outcome: outcome.control)

    @property
    def interface_causes(self) -> Counter[str]:
        failed = (
            outcome for tally in self.tallies for outcome in tally.outcomes if outcome and outcome.passed is False
        )
        return Counter(filter(None, map(attrgetter("interface.cause"), failed)))

    @property
    def writers(self) -> int:
        return self.trials(lambda outcome: outcome.looked_first is not None)

    @property
    def looked_first(self) -> float | None:
        return self.trials(lambda outcome: outcome.looked_first) / self.writers if self.writers else None

    @cached_property
    def recoveries(self) -> dict[str, Counter[tuple[str, bool]]]:
        """For each kind of fault, how often each response was given, and whether it was sound."""
        faults: dict[str, Counter[tuple[str, bool]]] = {}
        for outcome, n in self.outcomes.items():
            for fault, response, sound in outcome.recoveries:
                faults.setdefault(fault, Counter())[response, sound] += n
        return faults

    @cached_property
    def rubrics(self) -> dict[Judge, dict[str, float]]:
        """Each judge's mean score, overall (under "") and by dimension."""
        means: dict[Judge, dict[str, list[float]]] = {}
        for tally in self.tallies:
            for (judge, dimension), (total, count) in tally.rubrics.items():
                means.setdefault(judge, {}).setdefault(dimension, []).append(total / count)
        by_judge = {}
        for judge, scores in means.items():
            by_judge[judge] = {name: fmean(each) for name, each in scores.items()}
        return by_judge

    def _counted(self, names: Callable[[Outcome], Iterable[str]]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for outcome, n in self.outcomes.items():
            counts.update(dict.fromkeys(names(outcome), n))
        return counts
