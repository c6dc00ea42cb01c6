"""One trial: a function from a plan to a trace."""

from contextlib import suppress

from worktrial.agents.agent import Agent, StartAgainError
from worktrial.formats.task import Task
from worktrial.formats.trace import Trace, Trial
from worktrial.runner.episode import Episode
from worktrial.runner.resources import TrialResources


async def run_trial(plan: Trial, task: Task, agent: Agent, resources: TrialResources) -> Trace:
    """Raises only InputError, for a fault that every other trial would meet too."""
    with suppress(StartAgainError):
        return await _attempt(plan, task, agent, resources)
    return await _attempt(plan, task, agent, resources)


async def _attempt(plan: Trial, task: Task, agent: Agent, resources: TrialResources) -> Trace:
    episode = Episode(plan, task, resources, timed=True)
    try:
        with episode.catching():
            await episode.converse(agent, await episode.reset())
    finally:
        trace = await episode.close()
    return trace
