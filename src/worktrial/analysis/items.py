"""Item analysis: which tasks tell agents apart, which may be wrong, and a small slice that keeps the ranking."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from statistics import StatisticsError, correlation, fmean
from typing import Literal

from worktrial.analysis.pools import Pool
from worktrial.analysis.tallies import TaskTally
from worktrial.formats.record import Record

_FEWEST_TO_CORRELATE = 3
_SLICE_SIZES = (5, 60)
_SLICE_ERROR = 0.03
_MOST_CANDIDATES = 500

Flag = Literal["all_declined", "all_fail", "reversed", "all_pass"]


class Item(Record):
    task: str
    title: str = ""
    difficulty: float
    """The share of trials that fail, as a mean over agents."""
    discrimination: float | None
    """The better half of the agents' pass rate less the weaker half's, ranked on the other tasks."""
    correlation: float | None
    """Of the agents' rates on this task with their rates on the others. It needs three agents."""
    flag: Flag | None


class ItemAnalysis(Record):
    agents: tuple[str, ...]
    items: tuple[Item, ...]
    """Hardest first."""
    slice: tuple[str, ...]
    """Empty where no smaller set of tasks keeps the ranking."""


def item_analysis(agents: Mapping[str, Pool]) -> ItemAnalysis:
    """On the tasks that every agent has a score for, in one version."""
    by_task: dict[str, dict[str, list[TaskTally]]] = {}
    for agent, pool in agents.items():
        for tally in (tally for tally in pool.tallies if tally.scored):
            by_task.setdefault(tally.task.id, {}).setdefault(agent, []).append(tally)
    shared = {}
    for task, own in by_task.items():
        hashes = {tally.task.hash for each in own.values() for tally in each} - {""}
        if len(own) == len(agents) and len(hashes) <= 1:
            shared[task] = list(own.values())
    rates = {task: list(map(_mean_rate, own)) for task, own in shared.items()}
    totals = [sum(column) for column in zip(*rates.values(), strict=True)]
    items = [_item(task, own, totals, shared[task]) for task, own in rates.items()]
    items.sort(key=lambda item: (-item.difficulty, item.task))
    return ItemAnalysis(agents=tuple(agents), items=tuple(items), slice=tuple(_slice(rates, totals)))


def _item(task: str, rates: Sequence[float], totals: Sequence[float], tallies: Sequence[Sequence[TaskTally]]) -> Item:
    rest = [round(total - rate, 9) for total, rate in zip(totals, rates, strict=True)]
    ranked = [rate for _, rate in sorted(zip(rest, rates, strict=True), key=lambda pair: pair[0])]
    half = len(rates) // 2
    discrimination = fmean(ranked[-half:]) - fmean(ranked[:half]) if len(set(rest)) > 1 else None
    try:
        related = correlation(rates, rest) if len(rates) >= _FEWEST_TO_CORRELATE else None
    except StatisticsError:
        related = None
    flag: Flag | None = None
    if tallies[0][0].task.mined and all(map(_mostly_declined, tallies)):
        flag = "all_declined"
    elif not any(rates):
        flag = "all_fail"
    elif min(rates) == 1:
        flag = "all_pass"
    elif discrimination is not None and discrimination <= -0.5:
        flag = "reversed"
    return Item(
        task=task,
        title=tallies[0][0].task.title,
        difficulty=1 - fmean(rates),
        discrimination=discrimination,
        correlation=related,
        flag=flag,
    )


def _mostly_declined(tallies: Sequence[TaskTally]) -> bool:
    declined = sum(outcome.declined for tally in tallies for outcome in tally.outcomes if outcome)
    return 2 * declined > sum(tally.scored for tally in tallies)


def _slice(rates: Mapping[str, Sequence[float]], totals: Sequence[float]) -> list[str]:
    """Add the task that brings the gaps between agents nearest to the whole suite's, until they are kept."""
    if len(set(totals)) < 2:
        return []
    whole = _centred([total / len(rates) for total in totals])
    gaps = {task: _centred(own) for task, own in rates.items()}
    waiting = sorted(gaps, key=lambda task: (_distance(gaps[task], whole), task))
    waiting = waiting[:: ceil(len(waiting) / _MOST_CANDIDATES)]
    fewest = min(_SLICE_SIZES[1], max(_SLICE_SIZES[0], len(rates) // 5))
    chosen: list[str] = []
    sums = [0.0] * len(whole)
    for size in range(1, min(_SLICE_SIZES[1], len(rates) - 1) + 1):
        wanted = [size * gap - total for gap, total in zip(whole, sums, strict=True)]
        chosen.append(min(waiting, key=lambda task: _distance(gaps[task], wanted)))
        waiting.remove(chosen[-1])
        sums = [total + gap for total, gap in zip(sums, gaps[chosen[-1]], strict=True)]
        near = all(abs(total / size - gap) <= _SLICE_ERROR for total, gap in zip(sums, whole, strict=True))
        both = list(zip(whole, sums, strict=True))
        if size >= fewest and near and all(a > b + 1e-9 for x, a in both for y, b in both if x > y + 1e-9):
            return sorted(chosen)
    return []


def _centred(values: Sequence[float]) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]


def _distance(first: Sequence[float], second: Sequence[float]) -> float:
    return sum((a - b) ** 2 for a, b in zip(first, second, strict=True))


def _mean_rate(tallies: Iterable[TaskTally]) -> float:
    return fmean([tally.rate for tally in tallies])
