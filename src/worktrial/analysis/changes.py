"""What changed between each agent's last two runs."""

from dataclasses import dataclass

from worktrial.analysis.boards import Board
from worktrial.analysis.comparison import Comparison, Moved, Question, compare
from worktrial.analysis.gates import Gates
from worktrial.analysis.pools import Pool
from worktrial.analysis.runs import Run
from worktrial.analysis.tallies import TaskTally


@dataclass(frozen=True)
class Changed:
    before: Run
    after: Run
    question: Question
    comparison: Comparison

    def trials_of(self, move: Moved, *, fell: bool) -> list[tuple[TaskTally, int]]:
        """An earlier trial and a later one that show the move."""
        return [_one(self.question.base, move, passed=fell), _one(self.question.new, move, passed=not fell)]


def changes_of(board: Board) -> list[Changed]:
    changes = []
    for *_, (before, old), (after, new) in board.series:
        question = Question(old, new, before.pool_of(old), after.pool_of(new), share=after.share_of_alarms)
        changes.append(Changed(before, after, question, compare([question], Gates())[0]))
    return changes


def _one(pool: Pool, move: Moved, *, passed: bool) -> tuple[TaskTally, int]:
    tally = next(each for each in pool.tallies if (each.task.id, each.condition) == (move.task, move.condition))
    return tally, next(n for n, outcome in enumerate(tally.outcomes, 1) if outcome and outcome.passed is passed)
