"""Whether the reference of long work used only what an agent has, within half of an agent's limits."""

import re
from collections.abc import Iterator

from worktrial.company.services import OPERATIONS
from worktrial.formats.cases import CasesCheck
from worktrial.formats.interface import ACTIONS_A_CALL, WEB
from worktrial.formats.record import dumps
from worktrial.formats.task import Task
from worktrial.formats.trace import Call, Message, Trace
from worktrial.matching.values import leaves

_WORKED_OUT = re.compile(r"\d{4}-\d\d-\d\d(T[\d:]+Z)?")


def unfair(task: Task, trace: Trace) -> Iterator[str]:
    """`trace` is the reference's."""
    from worktrial.scenarios.projects.fairness import design_faults  # Its wordings are slow to load.

    made = sum(not call.inner for call in trace.calls)
    factor = ACTIONS_A_CALL if trace.condition.tools == WEB else 1
    if task.setting.room and 2 * made > (steps := factor * task.setting.room.steps):
        yield f"the solver makes {made:,} calls, which is over half of the {steps:,} steps"
    if trace.condition.tools == "curated":  # Other tiers word the same calls in their own terms.
        yield from _unseen_values(task, trace)
        shown = {id for call in trace.calls for id in call.shown}
        for check in task.checks_of(CasesCheck):
            yield from (
                f"the solver never read {each.source}" for each in check.grounds.values() if each.source not in shown
            )
    yield from design_faults(task)


def _unseen_values(task: Task, trace: Trace) -> Iterator[str]:
    seen = [task.setting.system_prompt.lower()]
    for event in trace.events:
        if isinstance(event, Call):
            for value in _looked_up(event):
                if not any(value.lower() in text for text in seen):
                    yield f'the solver gives "{value}" to {event.operation}, and was never shown it'
            seen.append(event.reply.lower())
        elif isinstance(event, Message) and event.speaker != "agent":
            seen.append(event.text.lower())


def _looked_up(call: Call) -> Iterator[str]:
    """Every id, value and search word. A write's free text, and the figures and dates in it, are the solver's own."""
    if (definition := OPERATIONS.get(call.operation)) is None:
        return
    for name, given in call.arguments.items():
        offered = dumps(definition.parameters["properties"].get(name))
        for _, value in leaves([given]) if name not in definition.free_text else ():
            is_own = not isinstance(value, str) or (call.kind == "write" and _WORKED_OUT.fullmatch(value))
            if not is_own and dumps(value) not in offered:
                yield value
