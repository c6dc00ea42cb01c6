"""One trial that a program drives call by call. It is stored nowhere."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from worktrial.agents.hosting import briefing
from worktrial.agents.outside.in_process import InProcess, background_loop
from worktrial.agents.stopwatch import Stopwatch
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite
from worktrial.formats.trace import Trace, Trial
from worktrial.formats.verdict import Verdict
from worktrial.gateway.faults.profiles import with_profiles
from worktrial.grading.verdicts import grade
from worktrial.jobs.live_tools import with_live_tools
from worktrial.runner.agent_factory import ready_agents
from worktrial.runner.episode import Episode
from worktrial.runner.options import RunOptions
from worktrial.runner.worker import Setup, Worker

T = TypeVar("T")
_Job = tuple[Callable[[], Awaitable[Any]], "Future[Any]"]


class DrivenTrial:
    """Its methods block, and may be called from any thread, also from one that runs an event loop.

    All such trials share one loop, as those of a run do, since one company serves a process. Each has one task there,
    since an MCP connection must be closed by the task that opened it.
    """

    def __init__(self, suite: Suite, settings: Settings, options: RunOptions, number: int) -> None:
        self._loop = background_loop("trials")
        self._jobs: asyncio.Queue[_Job | None] = asyncio.Queue()
        self._serving = asyncio.run_coroutine_threadsafe(self._serve(), self._loop)
        self._trace: Trace | None = None
        self.heard: str | None = None
        """What the agent has yet to answer."""

        async def open_trial() -> None:
            live = await asyncio.to_thread(with_live_tools, with_profiles(suite, options.faults), settings, options)
            self._worker = Worker(Setup(live, (), settings, options, hidden=tuple(filter(None, [suite.folder]))))
            plan = Trial(
                agent="your program",
                task=live.tasks[0].id,
                condition=live.tasks[0].under(options.conditions[0]),
                number=number,
            )
            self.episode = Episode(plan, live.tasks[0], self._worker.resources)
            try:
                await self._worker.open()
                self.heard = await self.episode.reset()
            except BaseException:
                await self._close()
                raise

        try:
            self._do(open_trial)
        except BaseException:
            self._stop_serving()
            raise

    @property
    def system_prompt(self) -> str:
        return briefing(self.episode.context, None, None, None)

    def call(self, tool: str, arguments: Mapping[str, object]) -> str:
        async def call_once() -> str:
            with self.episode.catching():
                return (await self.episode.call(tool, dict(arguments))).reply
            return "Error: the trial has stopped."

        return self._do(call_once)

    def say(self, text: str) -> str | None:
        async def take_turn() -> None:
            self.heard = None
            with self.episode.catching():
                self.heard = await self.episode.step(text)

        self._do(take_turn)
        return self.heard

    def hand_to(self, name: str, functions: Mapping[str, InProcess]) -> None:
        """An agent takes the remaining turns, under the limits of a run."""

        async def converse() -> None:
            worker, episode = self._worker, self.episode
            worker.factory.functions = functions
            (agent,) = (await ready_agents([name], worker.factory, worker.hosting, ())).values()
            episode.stopwatch = Stopwatch(episode.limits.seconds)
            episode.context = replace(episode.context, stopwatch=episode.stopwatch)
            try:
                with episode.catching():
                    await episode.converse(agent, self.heard)
                    self.heard = None
            finally:
                episode.stopwatch.limit = None

        self._do(converse)

    def close(self) -> Trace:
        if self._trace is None:
            try:
                self._trace = self._do(self._close)
            finally:
                self._stop_serving()
        return self._trace

    def graded(self) -> tuple[Trace, Verdict]:
        trace = self.close()
        return trace, grade(self.episode.task, trace)

    async def _close(self) -> Trace:
        try:
            return await self.episode.close()
        finally:
            await self._worker.close()

    def _do(self, job: Callable[[], Awaitable[T]]) -> T:
        outcome: Future[T] = Future()
        self._loop.call_soon_threadsafe(self._jobs.put_nowait, (job, outcome))
        return outcome.result()

    def _stop_serving(self) -> None:
        self._loop.call_soon_threadsafe(self._jobs.put_nowait, None)

    async def _serve(self) -> None:
        while waiting := await self._jobs.get():
            job, outcome = waiting
            try:
                outcome.set_result(await job())
            except Exception as error:
                outcome.set_exception(error)
