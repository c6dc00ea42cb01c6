"""Put a person in the agent's seat, with the same prompt, people and tools, and no more."""

import asyncio
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from worktrial.agents.folders import Folders
from worktrial.formats.interface import WEB
from worktrial.formats.record import Json
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call, Trial
from worktrial.formats.verdict import Verdict
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.served_trial import ServedTrial
from worktrial.grading.checks.python import allow_checks
from worktrial.grading.verdicts import grade
from worktrial.jobs.live_tools import with_live_tools
from worktrial.runner.company_trials import check_conditions
from worktrial.runner.episode import Episode
from worktrial.runner.options import RunOptions
from worktrial.runner.resources import TrialResources

if TYPE_CHECKING:
    from worktrial.web.logins import Entrance


@dataclass(frozen=True)
class Move:
    """A call of `tool`, or else words for the user."""

    tool: str | None = None
    arguments: Json = None
    say: str = ""


class Player(Protocol):
    def brief(self, system_prompt: str, tools: Sequence[Tool], folders: Folders | None) -> None: ...

    def invite(self, entrance: "Entrance") -> None:
        """In the web tier, a person may use a browser of their own. It comes before the briefing."""

    def hear(self, text: str) -> None: ...

    def see(self, call: Call) -> None: ...

    def move(self) -> Move | None:
        """None when the player has left."""


def play(suite: Suite, task: Task, player: Player, options: RunOptions, settings: Settings) -> Verdict:
    episode, resources = one_episode(suite, task, options, settings)

    async def play_once() -> Verdict:
        try:
            with episode.catching():
                await _take_turns(episode, player)
        finally:
            trace = await episode.close()
            await resources.close()
        return grade(episode.task, trace)

    return asyncio.run(play_once())


def one_episode(suite: Suite, task: Task, options: RunOptions, settings: Settings) -> tuple[Episode, TrialResources]:
    """An untimed trial that is stored nowhere. The caller closes both."""
    suite = with_live_tools(replace(suite, tasks=[task]), settings, options)
    allow_checks(options.allow_checks, suite.tasks)
    check_conditions(options, suite, settings)
    resources = TrialResources(suite, options, settings)
    plan = Trial(agent="player", task=task.id, condition=task.under(options.conditions[0]), number=1)
    return Episode(plan, suite.tasks[0], resources), resources


async def _take_turns(episode: Episode, player: Player) -> None:
    request = await episode.reset()
    context = episode.context
    tiered = context.gateway.tiered
    async with AsyncExitStack() as stack:
        served = await _invite(player, context.gateway, stack) if tiered and tiered.tier_name == WEB else None
        folders = context.workspace if episode.task.uses_files else None
        player.brief(context.system_prompt, context.gateway.tools, folders)
        player.hear(request)
        await _converse(episode, player, served)


async def _invite(player: Player, gateway: Gateway, stack: AsyncExitStack) -> ServedTrial:
    from worktrial.gateway.server import TrialServer
    from worktrial.web.logins import Logins

    server = await stack.enter_async_context(TrialServer())
    served = ServedTrial("", gateway)  # With no token, the pages are all that this server opens.
    player.invite(stack.enter_context(Logins(server).invite(served)))
    return served


async def _next_move(player: Player, served: ServedTrial | None) -> Move | None:
    """Pages are served meanwhile. The thread is a daemon, since Ctrl-C cannot end one that waits for input."""
    if served is None:
        return player.move()
    made: Future[Move | None] = Future()
    made.set_running_or_notify_cancel()

    def wait_for_it() -> None:
        try:
            made.set_result(player.move())
        except Exception as error:
            made.set_exception(error)

    threading.Thread(target=wait_for_it, daemon=True).start()
    move = await asyncio.wrap_future(made)
    if served.fault:
        raise served.fault
    return move


async def _converse(episode: Episode, player: Player, served: ServedTrial | None) -> None:
    while move := await _next_move(player, served):
        if move.tool:
            player.see(await episode.call(move.tool, move.arguments))
        elif (answer := await episode.step(move.say)) is not None:
            player.hear(answer)
        else:
            return
