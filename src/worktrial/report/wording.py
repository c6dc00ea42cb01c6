"""Figures and caveats, worded once for every kind of report."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from worktrial.analysis.boards import Board
from worktrial.analysis.groups import cause_of, part_of
from worktrial.analysis.pools import Pool
from worktrial.analysis.results import Rates, Result
from worktrial.analysis.runs import Run
from worktrial.analysis.tallies import CAUSES, OpenCheck, Outcome, State
from worktrial.formats.trace import Condition
from worktrial.formats.verdict import CheckResult, Verdict

MARKS = {"passed": "✓", "failed": "✗", "undecided": "?", "error": "!"}
DOUBTS = {
    "language": "the rules could not tell what some words mean",
    "replay": "the agent met a gap in the recording, or a vendor's endpoint that is not replicated",
    "user": "the agent met a gap in the requester's script",
    "tests": "a test failed and then passed on the same code",
}
REMEDIES = {
    "language": "`worktrial grade {run} --judge MODEL` has a model read them",
    "replay": "mine more logs, or run on your own tools with --world",
    "user": "run with --user-model MODEL, or add the answer to the task",
    "tests": "read the trial's changes.patch, or take the test out of the task",
}
_DECIDERS = {"rules": "rules", "model": "a model", "person": "a person"}


def state(graded: Verdict | CheckResult) -> State:
    if graded.passed is None:
        return "error" if isinstance(graded, Verdict) and graded.is_error else "undecided"
    return "passed" if graded.passed else "failed"


def decider(name: str) -> str:
    return _DECIDERS.get(name, name)


def cause(open_check: OpenCheck) -> str:
    where = f"{words(open_check.check)} check: " if open_check.check else ""
    return where + DOUBTS.get(open_check.doubt, open_check.doubt)


def undecided_range(undecided: int, rate_range: tuple[float, float] | None) -> str:
    """For a place beside a pass rate."""
    return f"{undecided:,} undecided: {span(rate_range)}" if undecided else ""


def percent(rate: float | None, digits: int = 1) -> str:
    """Only all is 100%, and only none is 0%."""
    if rate is None:
        return "–"
    least = 0.1**digits / 100
    return f"{min(1 - least, max(least, rate)) if 0 < round(rate, 12) < 1 else rate:.{digits}%}"


def share(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.3f}"


def span(interval: tuple[float, float] | None) -> str:
    return "–" if interval is None else f"{interval[0]:.0%}–{interval[1]:.0%}"


def points(difference: float | None) -> str:
    return "–" if difference is None else f"{difference * 100:.1f} points"


def signed(difference: float | None, digits: int = 1) -> str:
    return "–" if difference is None else f"{round(difference * 100, digits) + 0.0:+.{digits}f}".replace("-", "−")


def signed_span(interval: tuple[float, float] | None) -> str:
    return "–" if interval is None else f"{signed(interval[0], 0)} to {signed(interval[1], 0)}"


def p(value: float | None) -> str:
    if value is None:
        return "–"
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def words(name: str) -> str:
    return name.replace("_", " ")


def some(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def task_flags(tasks: Sequence[str]) -> str:
    return " ".join(f"--task {shlex.quote(task)}" for task in tasks)


def marks_of(condition: Condition) -> list[str]:
    """How a condition differs from the default."""
    return [f"{key} {value}" for key, value in condition.data().items()]


def dollars(amount: float | None) -> str:
    if amount is None:
        return "unknown"
    return f"${amount:,.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def seconds(duration: float | None) -> str:
    if duration is None:
        return "–"
    return f"{duration:.1f} s" if duration >= 1 else f"{duration * 1000:.0f} ms"


def tokens(number: float | None) -> str:
    if number is None:
        return "–"
    return f"{number:,.0f}" if number < 10_000 else f"{number / 1000:,.0f}k"


def size(length: int) -> str:
    return count(length, "byte") if length < 10_000 else f"{length / 1000:,.0f} kB"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def filters_of(outcome: Outcome) -> list[str]:
    """The words by which the list of trials is filtered."""
    failed = outcome.passed is False
    return [
        outcome.state,
        *(words(label) for label in outcome.labels if label not in CAUSES),
        *["control failure"] * bool(outcome.control),
        *[f"{outcome.cause or 'undetermined'} failure"] * failed,
        *["near miss"] * outcome.near_miss,
        *(f"{limit}-limited" for limit in outcome.limited),
        *{True: ["wrote", "looked first"], False: ["wrote", "wrote blind"], None: []}[outcome.looked_first],
        *dict.fromkeys(f"met {words(fault)}" for fault, _, _ in outcome.recoveries),
        *(f"met {words(kind)}" for kind in outcome.interface.met),
        *(f"failed at {words(kind)}" for kind in [outcome.interface.cause] if kind and failed),
        *dict.fromkeys(f"undecided: {each.doubt}" for each in outcome.undecided),
        *[f"decided by {decider(outcome.decided_by or '')}"] * (outcome.decided_by in ("model", "person")),
        *(f"judged by {judge}" for judge in outcome.judges),
        *group_marks(outcome),
    ]


def group_marks(outcome: Outcome) -> list[str]:
    if (cause := cause_of(outcome)) is None:
        return []
    return [f"group {cause[1]}", " ".join([f"group {cause[1]}:", *part_of(outcome)])]


def told(outcome: Outcome) -> list[str]:
    """Those of them that are worth a place at the head of a trial."""
    untold = ("judged by ", "group ", "met ", "wrote", "looked first", "undetermined")
    return [mark for mark in dict.fromkeys(filters_of(outcome)[1:]) if not mark.startswith(untold)]


def name_of(result: Result) -> str:
    condition = Condition(
        scale=result.scale, tools=result.tools, faults=result.faults, difficulty=result.difficulty, dial=result.dial
    )
    marks = [*["scripted"] * result.scripted, *["stopped early"] * result.stopped_early, *marks_of(condition)]
    return f"{result.agent} ({', '.join(marks)})" if marks else result.agent


def shown_ks(results: Sequence[Rates]) -> list[str]:
    """Every k up to five, and the largest."""
    largest = max((len(result.pass_hat_k) for result in results), default=1)
    return [str(k) for k in range(1, largest + 1) if k <= 5 or k == largest]


def board_caveats(board: Board) -> list[str]:
    """Those of the runs that the leaderboard draws on, and those of bringing them together."""
    lines: list[str] = []
    for run in board.runs:
        if any(column in board.columns for column in run.columns):
            lines += caveats(run)
    if not all(agent.ranked.planned == agent.everything.headline.planned for agent in board.ranked_agents):
        lines.insert(
            0, "The agents did not all run the same tasks and conditions. The leaderboard covers those that they share."
        )
    versions = {(name, tally.task.hash) for c in board.columns for name, tally in c.tallies.items() if tally.task.hash}
    if len(versions) > len({name for name, _ in versions}):
        lines.insert(0, "Some tasks changed between these runs. No gap between agents is tested on those.")
    return list(dict.fromkeys(lines))


def caveats(run: Run) -> Iterator[str]:
    """What a reader must know before trusting the table."""
    if scripted := [agent.name for agent in run.manifest.agents if agent.scripted]:
        yield f"Scripted agents, not models: {', '.join(scripted)}. Their scores show only that the tasks work."
    for result in run.results:
        name = name_of(result)
        if not result.complete:
            waiting = result.planned - result.scored - result.undecided - result.errors
            parts = [count(result.errors, "error")] * bool(result.errors) + [f"{waiting:,} not run"] * bool(waiting)
            parts += [f"{result.undecided:,} undecided"] * bool(result.undecided)
            yield f"Incomplete: {name} has {result.scored:,} of {result.planned:,} trials scored ({', '.join(parts)})."
        if result.replay_limited or result.user_limited:
            yield (
                f"Of the failures of {name}, {result.replay_limited} are replay-limited and {result.user_limited} "
                "user-limited: they met a gap in the recording or the script, and may not be the agent's fault."
            )
        if causes := [f"{words(kind)} {times:,}" for kind, times in result.interface_causes.items()]:
            yield f"Failures of {name} that a change to the interface caused: {', '.join(causes)}."
        if result.judge_errors:
            yield f"The judge failed on {count(result.judge_errors, 'rubric')} of {name}. Repeat the command to ask again."
        if len(result.models) > 1:
            yield f"{name} was served by several model versions: {', '.join(result.models)}."
    yield from filter(None, [stopped_early(run)])
    yield from _undecided(run)
    yield from filter(None, [_deciders(run), older_grader(run), older_miner(run)])
    for error, times in run.errors.most_common(3):
        yield f"{count(times, 'error')}: {error}"
    if len({judge.identity for column in run.columns for judge in column.pool.rubrics}) > 1:
        yield "Several judges marked this run, and their scores are never pooled. `worktrial grade --judge` uses one."
    if not_judged := sum(result.not_judged for result in run.results):
        yield f"Not judged: the rubrics of {count(not_judged, 'trial')}. `worktrial grade --judge MODEL` scores them."
    if run.skipped_faults:
        skipped = ", ".join(f"{words(kind)} {times:,}" for kind, times in run.skipped_faults.most_common())
        yield f"Faults that were drawn and left out, as no agent could fairly have met them: {skipped}."
    if run.marks:
        yield f"Marked as wrong by a person, and still counted: {some(list(run.marks))}. Mend or remove them."
    tasks = run.info.values()
    if unverified := sum(not task.verified for task in tasks):
        yield f"Unverified: {count(unverified, 'task')} from logs with no label, where a pass means agreement with the logged agent."
    if weak := sum(task.weak for task in tasks):
        yield f"Weak: {count(weak, 'task')} where the right outcome is to change nothing, so the checks tell little."
    if unproven := sum(not task.proven for task in tasks):
        yield f"Unproven: {count(unproven, 'task')} with no reference, so nothing shows that they can be passed."


def _undecided(run: Run) -> Iterator[str]:
    for result in run.results:
        if result.undecided and result.pass_rate_range:
            least, most = map(percent, result.pass_rate_range)
            yield (
                f"Undecided: {result.undecided:,} of the {count(result.scored + result.undecided, 'trial')} of "
                f"{name_of(result)}. Its pass rate is {least} if they all failed, and {most} if they all passed."
            )
    doubts = Pool(tally for column in run.columns for tally in column.tallies.values()).doubts
    place = shlex.quote(str(run.path)) if run.folder else "RUN"
    for open_check, times in doubts.most_common(3):
        remedy = REMEDIES.get(open_check.doubt, "read them").format(run=place)
        yield f"{times:,} undecided, {cause(open_check)}. To decide: {remedy}."
    if doubts:
        yield f"You can also decide each undecided trial yourself, in `worktrial view {place}`."


def _deciders(run: Run) -> str | None:
    """Said only where something other than the rules took part."""
    deciders = sum((column.pool.deciders for column in run.columns), Counter[str]())
    spent = sum(result.reader_cost_usd for result in run.results)
    if deciders.keys() <= {"rules"} and not spent:
        return None
    shares = ", ".join(f"{times:,} by {decider(name)}" for name, times in deciders.most_common()) or "none"
    cost = f" The model that read what the rules left unsure cost {dollars(spent)}, which is in no agent's cost."
    return f"Verdicts: {shares}." + cost * bool(spent)


def stopped_early(run: Run) -> str | None:
    if not (sequential := run.manifest.sequential) or not sequential.has_stopped:
        return None
    pool = Pool(tally for column in run.columns for tally in column.tallies.values())
    money = f", or about {dollars(pool.cost_per_trial * sequential.trials_saved)}" if pool.cost_per_trial else ""
    return (
        f"Stopped early: after {sequential.rounds} of {sequential.k} rounds of {run.name}, the gate's answer against "
        f"{sequential.baseline} was known: {words(sequential.verdict)}. That saved {count(sequential.trials_saved, 'trial')}{money}. "
        "Rates from a stopped run lean towards that answer, so finish it before you make it a baseline."
    )


def older_miner(run: Run) -> str | None:
    if not (tasks := sum(task.outdated for task in run.info.values())):
        return None
    return (
        f"{count(tasks, 'task')} of {run.name} came from an older miner, which left text, go-aheads and answers "
        "unchecked. Renew them with `worktrial mine LOGS -o SUITE --refresh`, then run the baseline again."
    )


def older_grader(run: Run) -> str | None:
    if not run.older_graders:
        return None
    place = shlex.quote(str(run.path))
    if run.folder:
        renewal = f"Run `worktrial grade {place}`, which calls no agent."
    else:
        renewal = f"Run `worktrial grade RUN` on its run, then `worktrial baseline RUN -o {place}`."
    return f"{run.name} was graded by an older grader, which passed or failed some trials wrongly. {renewal}"
