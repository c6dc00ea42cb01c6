"""What each kind of change to the interface costs an agent."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from worktrial.analysis.estimators import difference_interval
from worktrial.analysis.pools import clusters_of
from worktrial.analysis.tallies import Outcome, TaskInfo, TaskTally
from worktrial.formats.interface import ChangeKind


@dataclass(frozen=True)
class ChangeCost:
    met: int
    """Decided trials that met it."""
    passed: int
    """Of those."""
    caused: int
    """Failures that are seen to have gone wrong at it."""
    difference: float | None
    """The pass rate of the trials that drew it, less that of the same tasks' trials that did not."""
    interval: tuple[float, float] | None
    extra_actions: float | None
    """The same difference for a passing trial's actions in the browser."""
    alone: bool
    """The two sides differ in this change alone. Otherwise every changed trial drew it, and the other side is the usual
    interface, so the figures hold the other changes' cost too."""


_Trials = dict[tuple[TaskInfo, int, str], list[Outcome]]


def change_costs(tallies: Iterable[TaskTally]) -> dict[str, ChangeCost]:
    """Sides are by what was drawn, which is random. What a trial meets depends on how far the agent gets."""
    changed: _Trials = defaultdict(list)
    usual: _Trials = defaultdict(list)
    for tally in tallies:
        decided = [outcome for outcome in tally.outcomes if outcome and outcome.passed is not None]
        key = tally.task, tally.condition.scale, tally.condition.tools
        if tally.condition.faults == "none":
            usual[key] += decided
        elif any(outcome.interface.drawn for outcome in decided):
            changed[key] += decided
    drawn = {kind for outcomes in changed.values() for outcome in outcomes for kind in outcome.interface.drawn}
    return {kind: _cost(kind, changed, usual) for kind in get_args(ChangeKind) if kind in drawn}


def _cost(kind: str, changed: _Trials, usual: _Trials) -> ChangeCost:
    every = [outcome for outcomes in changed.values() for outcome in outcomes]
    alone = any(kind not in outcome.interface.drawn for outcome in every)
    tasks, rates, actions = [], [], []
    for key, outcomes in changed.items():
        having = [outcome for outcome in outcomes if kind in outcome.interface.drawn]
        others = outcomes if alone else usual.get(key, [])
        lacking = [outcome for outcome in others if kind not in outcome.interface.drawn]
        if having and lacking:
            tasks.append(key[0])
            rates.append(_gap(having, lacking, lambda outcome: bool(outcome.passed)))
        if _passes(having) and _passes(lacking):
            actions.append(_gap(_passes(having), _passes(lacking), lambda outcome: outcome.interface.actions))
    met = [outcome for outcome in every if kind in outcome.interface.met]
    return ChangeCost(
        met=len(met),
        passed=len(_passes(met)),
        caused=sum(outcome.interface.cause == kind and not outcome.passed for outcome in every),
        difference=fmean(rates) if rates else None,
        interval=difference_interval(rates, clusters_of(tasks)) if rates else None,
        extra_actions=fmean(actions) if actions else None,
        alone=alone,
    )


def _passes(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.passed]


def _gap(having: Sequence[Outcome], lacking: Sequence[Outcome], value: Callable[[Outcome], float]) -> float:
    return fmean(map(value, having)) - fmean(map(value, lacking))
