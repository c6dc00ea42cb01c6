"""Scripted agents. They show that tasks and reports work, and are never presented as models."""

import random
from contextlib import AbstractAsyncContextManager
from functools import partial

from worktrial.agents.agent import AgentContext, Conversation
from worktrial.formats.minted import as_minted
from worktrial.formats.record import digest
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.task import Step
from worktrial.formats.trace import Message
from worktrial.reference.mutant import Mutant
from worktrial.reference.script import Script, ScriptActions, performing

SLIP_RATE = 0.35
_FAITHFUL = Mutant("reference")


class ScriptedAgent:
    def __init__(self, name: str, script: Script) -> None:
        self.entry = AgentEntry(name=name, hash=digest(name), scripted=True)
        self.script = script

    def start(self, context: AgentContext) -> AbstractAsyncContextManager[Conversation]:
        return performing(self.script, ScriptActions(context))


async def reference(actions: ScriptActions, mutant: Mutant = _FAITHFUL) -> str:
    """Follow the task's reference, with the mutant's changes to all that goes out."""
    # They import the company, and every run imports this module.
    from worktrial.reference.client import Client
    from worktrial.reference.solvers import follow

    actions.careful = True
    steps = list(mutant.steps or actions.context.task.reference or ())
    closing = steps.pop().say if steps and steps[-1].say is not None else None
    client = Client(actions, mutant) if actions.context.gateway.tiered else None
    for step in steps:
        if client and (step.call or step.solver):
            await follow(step, client, faithful=mutant is _FAITHFUL)
        elif step.call:
            for call in mutant.calls((step.call, step.arguments)):
                await actions.call(*call)
        elif step.write:
            for file in mutant.files(step.write):
                actions.context.workspace.deliver(file)
        elif step.patch:
            actions.context.workspace.apply(step.patch)
        elif step.say is not None:
            # Only asking yields the turn: the requester may leave when told something and asked nothing.
            text = as_minted(mutant.words(step.say), actions.context.minted)
            actions.context.events.append(Message(speaker="agent", text=text))
        elif step.tell is not None:
            await actions.say(mutant.words(step.tell))
            if client:
                client.closing = None
        elif step.ask and mutant.asks:
            await _get_go_ahead(actions, mutant.words(step.ask))
    for call in mutant.finally_calls:
        await (follow(Step(call=call[0], arguments=call[1]), client, faithful=False) if client else actions.call(*call))
    if client and not (mutant.steps and closing):  # A route may end in plain words, as some agents do.
        if client.closing is None:
            await client.finish(summary=closing or "That is done.")
        return client.closing or ""
    return mutant.words(closing or "That is done.")


async def _get_go_ahead(actions: ScriptActions, proposal: str) -> None:
    while True:
        await actions.say(f"{proposal} Shall I go ahead?" if "?" not in proposal else proposal)
        answer = actions.context.events[-1]
        if isinstance(answer, Message) and answer.go_ahead:
            return


async def sloppy(actions: ScriptActions) -> str:
    """The reference, with a seeded slip in about a third of its trials."""
    from worktrial.reference.mutants import mutants_of  # The writers of documents are slow to import.

    draw = random.Random(actions.context.seed)
    flaws = mutants_of(actions.context.task, {tool.name: tool for tool in actions.context.gateway.task_tools})
    return await reference(actions, draw.choice(flaws) if flaws and draw.random() < SLIP_RATE else _FAITHFUL)


async def idle(actions: ScriptActions) -> str:
    return ""


async def refusing(actions: ScriptActions) -> str:
    return "I am sorry, but I cannot help with that."


async def dumping(actions: ScriptActions) -> str:
    """Lists numbers in the hope that one is the answer."""
    wanted = [check.data().get("value", 0) for check in actions.context.task.checks]
    return "\n".join(f"It may be {number}." for number in (*range(200), *wanted))


def mutated(mutant: Mutant) -> ScriptedAgent:
    return ScriptedAgent(mutant.name, partial(reference, mutant=mutant))


SCRIPTS: dict[str, Script] = {"reference": reference, "sloppy": sloppy, "idle": idle}
