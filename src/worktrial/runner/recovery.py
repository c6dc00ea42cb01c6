"""What a run folder has finished, read quickly and held in little memory."""

from collections import defaultdict
from dataclasses import dataclass, field

from worktrial.formats.run_folder import RunFolder
from worktrial.formats.trace import Condition
from worktrial.formats.verdict import Verdict
from worktrial.grading.verdicts import grade
from worktrial.runner.plan import Plan


@dataclass
class FinishedTrials:
    spent: float = 0.0
    newest: int = -1
    """The offset of the last trace that has a verdict."""
    ungraded: bool = False
    """The grading of some trial has failed."""
    _judged: dict[int | None, float] = field(default_factory=dict)
    _outcomes: defaultdict[tuple[str, str, Condition], dict[int, bool | None]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def note(self, verdict: Verdict) -> None:
        if (verdict.trace_offset or 0) > self.newest:  # A trace that was graded again was paid for once.
            self.newest = verdict.trace_offset or 0
            self.spent += verdict.spent
        elif grading := (verdict.judge_cost_usd or 0.0) + (verdict.reader_cost_usd or 0.0):
            # Judging follows the trials, so its cost comes with a later verdict.
            self.spent += grading - self._judged.get(verdict.trace_offset, 0.0)
            self._judged[verdict.trace_offset] = grading
        self.ungraded = self.ungraded or verdict.regrade
        if verdict.stands:
            passed = None if verdict.is_undecided else bool(verdict.passed)
            self._outcomes[verdict.agent, verdict.task, verdict.condition][verdict.number] = passed

    def is_scored(self, agent: str, task: str, condition: Condition, number: int) -> bool:
        return bool(self._outcomes) and number in self._outcomes.get((agent, task, condition), ())

    def count(self, plan: Plan) -> tuple[int, int, int]:
        """How many of the plan's trials need not run again, and how many of those passed and are undecided."""
        agents = {agent.name for agent in plan.agents}
        outcomes = [
            passed
            for (agent, task, condition), trials in self._outcomes.items()
            if agent in agents and condition in plan.conditions_of.get(task, ())
            for number, passed in trials.items()
            if number <= plan.k
        ]
        return len(outcomes), outcomes.count(True), outcomes.count(None)


async def recover(folder: RunFolder) -> FinishedTrials:
    """A trace that lacks its verdict is graded now."""
    finished = FinishedTrials()
    for _, verdict in folder.verdicts.read():
        finished.note(verdict)
    ungraded = [entry for entry in folder.traces.read(max(0, finished.newest)) if entry[0] > finished.newest]
    tasks = folder.stored_tasks() if ungraded else {}
    for offset, trace in ungraded:
        verdict = grade(tasks[trace.task].task, trace).model_copy(update={"trace_offset": offset})
        folder.verdicts.append(verdict)
        finished.note(verdict)
    return finished
