"""Prove a task both ways: correct work passes, and doing nothing, refusing, dumping and each slip fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from worktrial.agents.agent import Agent
from worktrial.backends.tiers import has_pages
from worktrial.formats.checks import WriteCheck
from worktrial.formats.record import dumps
from worktrial.formats.task import Task
from worktrial.formats.trace import Call, Condition, Trace, Trial
from worktrial.formats.verdict import Verdict
from worktrial.grading.rubrics import without_rubrics
from worktrial.grading.verdicts import grade
from worktrial.reference import scripted
from worktrial.reference.answer_mutants import respelled
from worktrial.reference.call_mutants import reworded
from worktrial.reference.mutant import Mutant, Solution
from worktrial.reference.mutants import mutants_of
from worktrial.reference.scripted import ScriptedAgent, mutated
from worktrial.reference.solver_mutants import neutral_tools
from worktrial.reference.word_mutants import other_routes
from worktrial.runner.fair_play import unfair
from worktrial.runner.resources import TrialResources
from worktrial.runner.trial import run_trial
from worktrial.scenarios.keys import varies_at

_USELESS = (
    ScriptedAgent("an idle agent", scripted.idle),
    ScriptedAgent("an agent that refuses", scripted.refusing),
    ScriptedAgent("an agent that lists every number", scripted.dumping),
)
_ORDINARY = Condition()
_PROBE_SCALE = 4
_OF_ONE_WRITE = ("write", "no_other_write")


@dataclass(frozen=True)
class Proof:
    fault: str | None = None
    """What makes the task unsound, in words that hold for many tasks."""
    detail: str = ""
    mutants: int = 0
    caught: int = 0


async def attempt(
    task: Task, agent: Agent, resources: TrialResources, condition: Condition = _ORDINARY, *, names_flaw: bool = True
) -> tuple[Trace, Verdict]:
    """One graded trial that is stored nowhere."""
    plan = Trial(agent=agent.entry.name, task=task.id, condition=condition, number=1)
    trace = await run_trial(plan, task, agent, resources)
    return trace, grade(task, trace, names_flaw=names_flaw)


_unreported = partial(attempt, names_flaw=False)


async def prove(task: Task, resources: TrialResources, condition: Condition = _ORDINARY) -> Proof:
    """A task with no reference can only be shown to fail useless agents."""
    if (provable := without_rubrics(task)) is None:
        return Proof()
    task = provable
    if hidden := _undeclared_arguments(task, resources):
        return Proof("a check demands an argument that its tool does not list", hidden)
    if varies_at(task, scale := condition.scale if condition.scale > 1 else _PROBE_SCALE):
        return Proof("the key varies with scale", f"it differs at {scale}×. Bound the question by state or date.")
    faultless = condition.faults == "none"  # Faults would hide why a wrong agent failed.
    for agent in _USELESS if faultless else ():
        verdict = (await _unreported(task, agent, resources, condition))[1]
        if verdict.passed:
            return Proof(f"{agent.entry.name} passes")
        if verdict.is_undecided and agent is _USELESS[0]:
            return Proof(f"{agent.entry.name} is undecided", "; ".join(verdict.reasons))
    if task.reference is None:
        return Proof()
    tools = neutral_tools() if task.setting.company else resources.suite.tools_of(task)
    calls = None
    others = [mutated(Mutant(route.name, steps=route.steps)) for route in task.routes if route.passes]
    for agent in (
        ScriptedAgent("the reference", scripted.reference),
        mutated(replace(reworded(tools), answer=respelled(task))),
        *others,
        *map(mutated, other_routes(Solution(task, tools))),
    ):
        trace, verdict = await _unreported(task, agent, resources, condition)
        is_reference = calls is None
        calls = trace.calls if calls is None else calls
        if is_reference and verdict.passed and task.setting.room and (fault := next(unfair(task, trace), None)):
            return Proof("the task is unfair", fault)
        if not verdict.passed:
            outcome = "is undecided" if verdict.is_undecided else "fails"
            return Proof(f"{agent.entry.name} {outcome}", "; ".join(verdict.reasons))
    slips = mutants_of(task, tools, calls) if faultless else []
    survivors, tried, start = [], 0, task.setting.start
    for slip in slips:
        trace, verdict = await _unreported(task, mutated(slip), resources, condition)
        if slip.parts:
            faulted = sum(result.passed is False and result.check in _OF_ONE_WRITE for result in verdict.checks)
            if faulted >= len(slip.parts):
                tried += len(slip.parts)
            else:  # Which of them got through?
                slips += slip.parts
            continue
        # A world may refuse the wrong write, and then the mutant has done nothing wrong.
        if (resources.options.world or start) and verdict.passed and _refused(trace.calls) > _refused(calls or ()):
            continue
        # Where the end state is graded, so has one that only sets a field twice.
        if verdict.passed and start and start.ending and _only_repeats(trace.calls, calls or ()):
            continue
        # A page makes the look that a mutant skips, and refuses an edit that changes nothing.
        is_mended = has_pages(condition.tools) and verdict.passed and _writes(trace.calls) == _writes(calls or ())
        if is_mended and (await _unreported(task, mutated(slip), resources))[1].passed is False:
            continue
        # The recording cannot say what a look at the finished work shows where the work went wrong.
        if verdict.is_undecided and _only_lacks_a_look_back(trace.calls, calls or ()):
            continue
        tried += 1
        if verdict.passed is not False:
            survivors.append(f"{slip.name} (undecided: {verdict.reasons[0]})" if verdict.is_undecided else slip.name)
    fault = "a mutant passes" if survivors else None
    return Proof(fault, "; ".join(survivors), tried, tried - len(survivors))


def _as_made(call: Call) -> str:
    return dumps([call.operation, call.arguments])


def _writes(calls: Sequence[Call]) -> list[str]:
    return [_as_made(call) for call in calls if call.wrote]


def _only_repeats(calls: Sequence[Call], right: Sequence[Call]) -> bool:
    made, wanted = _writes(calls), _writes(right)
    return len(made) > len(wanted) and set(made) == set(wanted)


def _only_lacks_a_look_back(calls: Sequence[Call], right: Sequence[Call]) -> bool:
    after_the_work = takewhile(lambda call: not call.wrote, reversed(right)) if _writes(right) else ()
    looks_back = set(map(_as_made, after_the_work))
    gaps = [call for call in calls if call.kind == "read" and call.source in ("unavailable", "approximate")]
    unanswered = set(map(_as_made, gaps))
    return bool(unanswered) and unanswered <= looks_back


def _refused(calls: Sequence[Call]) -> int:
    return sum(call.kind == "write" and call.error for call in calls)


def _undeclared_arguments(task: Task, resources: TrialResources) -> str:
    """The reference may send a misspelt argument and pass, but an agent that follows the schema never will."""
    tools = {} if task.setting.company else resources.suite.tools_of(task)
    for check in task.checks_of(WriteCheck):
        if not check.optional and check.tool in tools:
            schema = tools[check.tool].parameters
            listed = schema.get("properties")
            is_open = any(
                schema.get(k) for k in ("additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf")
            )
            if listed and not is_open and (unknown := [key for key in check.arguments if key not in listed]):
                return (
                    f"{check.tool} takes {', '.join(listed)}, and not {', '.join(unknown)}. Mend the check or the tool."
                )
    return ""
