"""A run's failures as a few causes, with those that point at the task or the recording kept apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from worktrial.analysis.boards import Board, RankedAgent
from worktrial.analysis.tallies import Flawed, Outcome, TaskTally

Blame: TypeAlias = Literal["agent", "task", "recording"]
Suspicion: TypeAlias = Literal["marked", "reference_fails", "unseen_value", "all_declined", "all_alike"]

_OTHERWISE_CAPABLE = 0.5
_UNKNOWN = Flawed("")


@dataclass
class Group:
    agent: RankedAgent
    blames: Blame
    kind: str
    """A flaw's, a suspicion, or what left the trials undecided."""
    parts: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many of its trials have each tool and field."""
    tasks: Counter[str] = field(default_factory=Counter)
    examples: dict[tuple[str, str], tuple[TaskTally, int]] = field(default_factory=dict)
    """A trial of each part."""
    trials_of_tasks: list[tuple[TaskTally, int]] = field(default_factory=list)
    """One from each task and condition."""

    @property
    def trials(self) -> int:
        return self.parts.total()

    @property
    def example(self) -> tuple[TaskTally, int]:
        return self.examples[self.parts.most_common(1)[0][0]]

    @property
    def further_examples(self) -> list[tuple[TaskTally, int]]:
        """Two from other tasks, in which a pattern may show."""
        others = {
            trial[0].task.id: trial for trial in self.trials_of_tasks if trial[0].task.id != self.example[0].task.id
        }
        return list(others.values())[:2]


def groups_of(board: Board) -> list[Group]:
    """Largest first."""
    suspects = suspect_tasks(board)
    groups: dict[tuple[str, Blame, str], Group] = {}
    for agent in board.ranked_agents:
        for tally in agent.everything.tallies:
            for outcome, times in Counter(tally.outcomes).items():
                if outcome and (cause := cause_of(outcome, suspects.get(tally.task.id))):
                    group = groups.setdefault((agent.name, *cause), Group(agent, *cause))
                    part = part_of(outcome)
                    group.parts[part] += times
                    group.tasks[tally.task.id] += times
                    trial = tally, tally.outcomes.index(outcome) + 1
                    group.examples.setdefault(part, trial)
                    group.trials_of_tasks.append(trial)
    return sorted(groups.values(), key=lambda group: -group.trials)


def cause_of(outcome: Outcome, suspicion: Suspicion | None = None) -> tuple[Blame, str] | None:
    gaps = [*outcome.limited, *(each.doubt for each in outcome.undecided if each.doubt in ("replay", "user"))]
    if gaps and not outcome.passed:
        return "recording", gaps[0]
    if outcome.passed is not False:
        return None
    return ("task", suspicion) if suspicion else ("agent", (outcome.flaw or _UNKNOWN).kind)


def part_of(outcome: Outcome) -> tuple[str, str]:
    flaw = outcome.flaw or _UNKNOWN
    return flaw.tool, flaw.field


def suspect_tasks(board: Board) -> dict[str, Suspicion]:
    """A task that some agent under test has passed, in any of these runs, is suspect only if a person says so."""
    tried: dict[str, list[tuple[RankedAgent, TaskTally]]] = {}
    for agent in board.ranked_agents:
        for tally in (each for each in agent.everything.tallies if each.scored):
            tried.setdefault(tally.task.id, []).append((agent, tally))
    suspects: dict[str, Suspicion] = {}
    for task, own in tried.items():
        if any(task in run.marks for run in board.runs):
            suspects[task] = "marked"
        elif task not in board.ever_passed and (suspicion := next(_suspicions(own, board), None)):
            suspects[task] = suspicion
    return suspects


def _suspicions(tried: list[tuple[RankedAgent, TaskTally]], board: Board) -> Iterator[Suspicion]:
    if any(agent.entry.scripted and agent.name == "reference" and not tally.passes for agent, tally in tried):
        yield "reference_fails"
    capable = [
        (agent, tally)
        for agent, tally in tried
        if agent in board.contenders and (agent.everything.rate or 0) >= _OTHERWISE_CAPABLE
    ]
    failures = [each for _, tally in capable for each in tally.outcomes if each and each.passed is False]
    flaws = {each.flaw or _UNKNOWN for each in failures}
    if flaws and all(flaw.is_odd for flaw in flaws):
        yield "unseen_value"
    if len({agent.name for agent, _ in capable}) > 1:
        if tried[0][1].task.mined and all(each.declined for each in failures):
            yield "all_declined"
        if len(flaws) == 1 and _UNKNOWN not in flaws:
            yield "all_alike"
