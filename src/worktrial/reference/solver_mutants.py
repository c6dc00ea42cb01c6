"""Mutants of the writes of a reference in the company, which decides on its calls as it goes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from worktrial.backends.company import FINISH_TOOL
from worktrial.company.services import OPERATIONS
from worktrial.formats.company import FINISH
from worktrial.formats.faults import WAIT
from worktrial.formats.tools import Tool
from worktrial.gateway.faults.tools import WAIT_TOOL
from worktrial.gateway.tiers.curated import TOOLS
from worktrial.reference.mutant import Mutant, Outgoing, Solution
from worktrial.reference.state_mutants import may_double, may_drop


def neutral_tools() -> dict[str, Tool]:
    """The company's operations, as mutants look them up."""
    return TOOLS | {FINISH: FINISH_TOOL, WAIT: WAIT_TOOL}


def at_write(
    operation: str | None, occurrence: int, instead: Callable[[Outgoing], Sequence[Outgoing]]
) -> Callable[[Outgoing], Sequence[Outgoing]]:
    """Replace the nth call, from 0, of this write, or of any write."""
    seen = count()

    def calls(call: Outgoing) -> Sequence[Outgoing]:
        fits = call[0] in OPERATIONS and OPERATIONS[call[0]].kind == "write" and operation in (None, call[0])
        return instead(call) if fits and next(seen) == occurrence else [call]

    return calls


def first_write_dropped(solution: Solution) -> Iterator[Mutant]:
    """For `sloppy`, which does not know the calls. Proving drops each of them in turn."""
    if solution.task.setting.company and solution.calls is None:
        yield Mutant("first write dropped", at_write(None, 0, lambda call: []))


def wrong_changes(solution: Solution) -> Iterator[Mutant]:
    task, calls = solution.task, solution.calls or ()
    if not task.setting.company:
        return
    seen: Counter[str] = Counter()
    made = Counter(call.operation for call in calls)
    is_long = task.setting.room is not None  # Of its hundreds of like writes, the first and the last stand for all.
    for place, call in enumerate(calls, 1):
        name, occurrence = call.operation, seen[call.operation]
        seen[name] += 1
        if is_long and occurrence not in (0, made[name] - 1):
            continue
        if call.wrote and name in OPERATIONS and (is_long or not may_drop(call, calls[place:])):
            yield Mutant(f"{name} {occurrence + 1} dropped", at_write(name, occurrence, lambda call: []))
            if OPERATIONS[name].shape == "create" and not may_double(task, OPERATIONS[name].table):
                yield Mutant(f"{name} {occurrence + 1} doubled", at_write(name, occurrence, lambda call: [call, call]))
    if not task.setting.company.revoked:
        yield Mutant("a stray record added", finally_calls=[("crm.create_account", {"name": "Scratch account"})])
