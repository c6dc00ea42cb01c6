"""Which mutants prove each kind of check. All of them must fail a sound task, and `sloppy` draws from them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from worktrial.formats.task import Task
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call
from worktrial.reference.answer_mutants import wrong_answers
from worktrial.reference.call_mutants import extra_write, no_handoff, no_lookup, unasked, wrong_writes
from worktrial.reference.code_mutants import no_fix
from worktrial.reference.file_mutants import broken_files, wrong_facts
from worktrial.reference.mutant import Mutant, Solution
from worktrial.reference.solver_mutants import first_write_dropped, neutral_tools, wrong_changes
from worktrial.reference.state_mutants import blunders, shirking
from worktrial.reference.word_mutants import junk_text, wrong_figures, wrong_words

Maker: TypeAlias = Callable[[Solution], Iterator[Mutant]]
"""A mutant may keep state, so each is used once."""

MUTANTS: dict[str, Maker | None] = {
    "write": wrong_writes,
    "state": shirking,
    "may": None,  # It demands nothing.
    "cases": blunders,
    "never_call": blunders,
    "approval": blunders,
    "private": blunders,
    "says": shirking,
    "asked": unasked,
    "unaided": first_write_dropped,
    "tried": blunders,
    "go_ahead": unasked,
    "handoff": no_handoff,
    "lookup": no_lookup,
    "figure": wrong_figures,
    "answer": wrong_answers,
    "file": broken_files,
    "fact": wrong_facts,
    "tests": no_fix,
    "python": None,  # Nothing is known of what it looks at.
    "rubric": None,  # `calibrate` probes the judge.
}

_FOR_EVERY_TASK: set[Maker] = {wrong_changes, blunders, wrong_writes, extra_write, junk_text, wrong_words}
"""A change that no check names fails any task. The last two find for themselves whether they apply."""
_ORDER: Sequence[Maker] = (
    wrong_answers,
    first_write_dropped,
    wrong_changes,
    blunders,
    shirking,
    wrong_writes,
    unasked,
    wrong_figures,
    no_handoff,
    no_lookup,
    broken_files,
    wrong_facts,
    no_fix,
    extra_write,
    junk_text,
    wrong_words,
)
"""`sloppy` draws by position, so the same seed gives the same flaw."""


def mutants_of(task: Task, tools: Mapping[str, Tool], calls: Sequence[Call] | None = None) -> list[Mutant]:
    """`calls` are the reference's, where it has been run."""
    solution = Solution(task, neutral_tools() if task.setting.company else tools, calls)
    wanted = _FOR_EVERY_TASK | {MUTANTS.get(check.kind) for check in task.checks}
    return [mutant for make in _ORDER if make in wanted for mutant in make(solution)]
