"""Did the new agent regress? A decision for each pair of agents and each tag, corrected for their number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from worktrial.analysis.estimators import Tally
from worktrial.analysis.gates import MOST_UNSCORED, Floor, Gates, doubtful_trials, floors
from worktrial.analysis.moves import beyond_chance
from worktrial.analysis.pairing import Paired, Why, paired
from worktrial.analysis.pools import Pool
from worktrial.analysis.power import detectable_drop, largest_drop, too_few
from worktrial.analysis.significance import ALPHA, Pair, holm, within_task_p
from worktrial.formats.record import Record
from worktrial.formats.trace import Condition

Decision: TypeAlias = Literal["regressed", "inconclusive", "no_regression", "improved"]
WORST_FIRST: tuple[Decision, ...] = ("regressed", "inconclusive", "no_regression", "improved")

_DECIDE_THEM = "Decide them with `worktrial grade RUN --judge MODEL`, or yourself in `worktrial view RUN`."
_MOST_UNLIKE = 0.2
"""With a larger share of tasks changed or judged otherwise, the rest cannot speak for the suite."""


class Moved(Record):
    """A task whose pass rate moved further than chance would explain."""

    task: str
    title: str = ""
    condition: Condition
    base: Tally
    new: Tally
    p_value: float
    """One-sided, for this task alone, and corrected for the number of tasks."""


class Figures(Record):
    """One side, on the paired tasks."""

    agent: str
    pass_rate: float | None
    pass_rate_range: tuple[float, float] | None
    reported_pass_rate: float | None
    """What `run` and `report` give: over all of the side's verified tasks, paired or not."""
    scored: int
    undecided: int
    unscored: int
    cost_per_trial: float | None
    cost_per_success: float | None
    mean_seconds: float | None
    control_failures: int


class Comparison(Record):
    verdict: Decision
    reason: str
    tag: str | None
    base: Figures
    new: Figures
    tasks: int
    difference: float | None
    """The new pass rate less the base's."""
    difference_range: tuple[float, float] | None
    """With the undecided trials and limited failures of both sides counted as failures, and as passes."""
    p_value: float | None
    """Of a drop on this suite: the within-task test, one-sided, corrected."""
    p_improved: float | None
    detectable_drop: float | None
    largest_drop: float | None
    """Any larger drop on this suite is ruled out, at 95%."""
    interval: tuple[float, float] | None
    """95% for the difference on tasks like these."""
    general_p_value: float | None
    """Of any difference on tasks like these: the across-task test, two-sided, corrected."""
    in_general: Literal["better", "worse", "unclear"]
    broke: tuple[Moved, ...]
    mended: tuple[Moved, ...]
    wavered: tuple[str, ...]
    """The other tasks whose rate moved, each by no more than chance might. The largest fall comes first."""
    left_out: dict[Why, list[str]]
    floors: tuple[Floor, ...]


@dataclass(frozen=True)
class Question:
    """Two agents, on all tasks or on those with one tag."""

    base_name: str
    new_name: str
    base: Pool
    new: Pool
    tag: str | None = None
    same_trials: bool = False
    share: float = 1.0
    """Of the false alarms that are allowed, where the new side was also looked at on its way."""


class _Evidence(NamedTuple):
    """Corrected p-values, under one way of counting."""

    drop: float
    rise: float
    general: float


def compare(questions: Sequence[Question], gates: Gates) -> list[Comparison]:
    pairings = [paired(question.base, question.new) for question in questions]
    strict = _evidence(questions, pairings, lenient=False)
    doubtful = any(pairing.counts() != pairing.counts(lenient=True) for pairing in pairings)
    lenient = _evidence(questions, pairings, lenient=True) if doubtful else strict
    return [
        _comparison(*each, gates, len(questions)) for each in zip(questions, pairings, strict, lenient, strict=True)
    ]


def _evidence(questions: Sequence[Question], pairings: Sequence[Paired], *, lenient: bool) -> list[_Evidence]:
    counts = [pairing.counts(lenient=lenient) for pairing in pairings]
    drops = holm([within_task_p(pairs) for pairs in counts])
    rises = holm([within_task_p(_swapped(pairs)) for pairs in counts])
    general = holm([pairing.general_p(lenient=lenient) for pairing in pairings])
    evidence = []
    for question, *p_values in zip(questions, drops, rises, general, strict=True):
        evidence.append(_Evidence(*(min(1.0, p_value / question.share) for p_value in p_values)))
    return evidence


def _comparison(
    question: Question, pairing: Paired, strict: _Evidence, lenient: _Evidence, gates: Gates, family: int
) -> Comparison:
    pairs, difference = pairing.counts(), pairing.difference
    verdict, reason = _both_ways(question, pairing, strict, lenient, gates, family)
    lowest, highest = pairing.difference_range or (0, 0)
    agreed = lowest * highest > 0
    # With undecided trials, the evidence is only as strong as under the less favourable way of counting them.
    evidence = _Evidence(*map(max, strict, lenient)) if pairing.undecided else strict
    clear = agreed and max(strict.general, lenient.general) <= ALPHA
    direction: Literal["better", "worse"] = "better" if lowest > 0 else "worse"
    broke, mended = tuple(_moved(pairing, fell=True)), tuple(_moved(pairing, fell=False))
    return Comparison(
        verdict=verdict,
        reason=reason,
        tag=question.tag,
        base=_figures(question.base_name, pairing.base, Pool(base for base, _ in pairing.matched), question.base),
        new=_figures(question.new_name, pairing.new, Pool(new for _, new in pairing.matched), question.new),
        tasks=pairing.new.tasks,
        difference=difference,
        difference_range=pairing.difference_range,
        p_value=evidence.drop if pairs else None,
        p_improved=evidence.rise if pairs else None,
        detectable_drop=detectable_drop(pairs, ALPHA * question.share / family),
        largest_drop=_largest_drop(pairing),
        interval=pairing.interval,
        general_p_value=evidence.general if pairs else None,
        in_general=direction if clear else "unclear",
        broke=broke,
        mended=mended,
        wavered=tuple(_wavered(pairing, [*broke, *mended])),
        left_out=pairing.left_out,
        floors=tuple(floors(gates, question.new, pairing)),
    )


def _largest_drop(pairing: Paired) -> float | None:
    ways = (False, True) if pairing.undecided else (False,)
    if not pairing.scored:
        return None
    return max(largest_drop(pairing.counts(lenient=lenient)) for lenient in ways)


def _both_ways(
    question: Question, pairing: Paired, strict: _Evidence, lenient: _Evidence, gates: Gates, family: int
) -> tuple[Decision, str]:
    if not pairing.matched:
        return "inconclusive", "No task is the same on both sides, with the same condition and judge."
    doubt = _missing_trials(pairing)
    if not pairing.scored:
        return "inconclusive", doubt or "No task has a scored trial on both sides."
    verdict, reason = _decide(pairing.counts(), strict, gates, question.same_trials)
    other, _ = _decide(pairing.counts(lenient=True), lenient, gates, question.same_trials)
    doubtful = doubtful_trials(pairing.base, pairing.new)
    if {verdict, other} == {"improved", "no_regression"}:
        verdict, reason = "no_regression", f"No drop was found, and a rise rests on how {doubtful} are counted."
    elif verdict != other:
        remedy = _DECIDE_THEM if pairing.undecided else "Read those trials, and fill the gaps that they met."
        return "inconclusive", (
            f"The decision flips: it is {verdict} if {doubtful} count as failures, "
            f"and {other} if they count as passes. {remedy}"
        )
    if verdict == "regressed" and (not doubt or _regressed_at_best(pairing, family)):
        return verdict, reason
    doubt = doubt or _unlike_tasks(pairing) or (None if question.same_trials else _too_few_decided(pairing))
    return ("inconclusive", doubt) if doubt else (verdict, reason)


def _decide(pairs: Sequence[Pair], evidence: _Evidence, gates: Gates, same_trials: bool) -> tuple[Decision, str]:
    difference = fmean(new.passes / new.trials - base.passes / base.trials for base, new in pairs)
    if evidence.drop <= ALPHA and difference < 0:
        return "regressed", "The drop is too large to be chance."
    if gates.max_drop is not None and (largest := largest_drop(pairs)) >= gates.max_drop:
        return "inconclusive", (
            f"A drop of {gates.max_drop * 100:g} points is not ruled out: up to {largest * 100:.1f} is possible. "
            "Run more trials."
        )
    if evidence.rise <= ALPHA and difference > 0:
        return "improved", "The rise is too large to be chance."
    if same_trials:
        return "no_regression", "Both sides are the same trials."
    if gates.max_drop is not None:
        return "no_regression", f"A drop of {gates.max_drop * 100:g} points is ruled out."
    if too_few(pairs):
        return "inconclusive", "There are too few trials: even a drop of 50 points could go unseen. Run more."
    return "no_regression", "No drop was found beyond chance."


def _missing_trials(pairing: Paired) -> str | None:
    for side, name in ((1, "new"), (0, "base")):
        pool = Pool(pair[side] for pair in pairing.matched)
        if (missing := pool.planned - pool.graded) > MOST_UNSCORED * pool.planned:
            return (
                f"{missing:,} of the {name} side's {pool.planned:,} trials are errors or have not run, which is not "
                "the agent's failure. Repeat the run's command to retry them."
            )
    if unscored := pairing.left_out.get("unscored"):
        return f"One side has no scored trial of {unscored[0]}. Repeat the run's command to retry its errors."
    return None


def _unlike_tasks(pairing: Paired) -> str | None:
    unlike = {*pairing.left_out.get("changed", ()), *pairing.left_out.get("judge", ())}
    if len(unlike) > _MOST_UNLIKE * (len(unlike) + pairing.new.tasks):
        return f"{len(unlike):,} of the tasks changed or had another judge. Run the base again on today's suite."
    return None


def _too_few_decided(pairing: Paired) -> str | None:
    """Trials that are undecided on both sides cancel out, however they are counted, and show nothing."""
    decided = [(base.decided, new.decided) for base, new in pairing.scored if base.scored and new.scored]
    if pairing.undecided and (not decided or too_few(decided)) and not too_few(pairing.counts()):
        return f"So many trials are undecided that a drop of 50 points could go unseen. {_DECIDE_THEM}"
    return None


def _regressed_at_best(pairing: Paired, family: int) -> bool:
    """The drop stands even if every missing trial of the base had failed, and every one of the new agent passed."""
    pairs = [
        (
            Tally(base.passes, base.planned),
            Tally(new.count(lenient=True).passes + new.planned - new.graded, new.planned),
        )
        for base, new in pairing.matched
    ]
    return within_task_p(pairs) * family <= ALPHA


def _figures(agent: str, pool: Pool, planned: Pool, whole: Pool) -> Figures:
    return Figures(
        agent=agent,
        pass_rate=pool.rate,
        pass_rate_range=pool.rate_range,
        reported_pass_rate=whole.headline.rate,
        scored=pool.scored,
        undecided=pool.undecided,
        unscored=planned.planned - planned.graded,
        cost_per_trial=pool.cost_per_trial,
        cost_per_success=pool.cost_per_success,
        mean_seconds=pool.mean_seconds,
        control_failures=pool.control_failures,
    )


def _moved(pairing: Paired, *, fell: bool) -> Iterator[Moved]:
    decided = [(base, new) for base, new in pairing.scored if base.scored and new.scored]
    counts = [(base.decided, new.decided) for base, new in decided]
    counts = counts if fell else _swapped(counts)
    places = sorted(
        beyond_chance(counts), key=lambda n: (-abs(decided[n][0].rate - decided[n][1].rate), decided[n][0].task.id)
    )
    p_values = holm([within_task_p([counts[place]]) for place in places], len(pairing.scored))
    for place, p_value in zip(places, p_values, strict=True):
        base, new = decided[place]
        title = new.task.title or base.task.title
        yield Moved(
            task=new.task.id, title=title, condition=new.condition, base=base.decided, new=new.decided, p_value=p_value
        )


def _wavered(pairing: Paired, listed: Iterable[Moved]) -> list[str]:
    pairs = [(base, new) for base, new in pairing.scored if base.scored and new.scored and base.rate != new.rate]
    moved = dict.fromkeys(new.task.id for _, new in sorted(pairs, key=lambda pair: pair[1].rate - pair[0].rate))
    sure = {each.task for each in listed}
    return [task for task in moved if task not in sure]


def _swapped(pairs: Iterable[tuple[Tally, Tally]]) -> list[tuple[Tally, Tally]]:
    """A rise is a drop from the new side to the base."""
    return [(new, base) for base, new in pairs]
