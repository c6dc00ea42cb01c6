"""One trial as its agent meets it: reset, then calls and turns, then close."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime

from worktrial.agents.agent import Agent, AgentContext, AgentStoppedError, StartAgainError
from worktrial.agents.stopwatch import Stopwatch
from worktrial.backends.own.world import OwnBackend
from worktrial.backends.plugin import PluginBackend
from worktrial.backends.tiers import has_pages
from worktrial.formats.errors import InputError
from worktrial.formats.files import Artifact
from worktrial.formats.interface import ChangeKind
from worktrial.formats.minted import Minted, as_minted
from worktrial.formats.record import Json, printable
from worktrial.formats.repository import RanTests
from worktrial.formats.task import Task
from worktrial.formats.trace import Call, Ending, Event, Message, Trace, Trial
from worktrial.gateway.faults.injector import Faults
from worktrial.gateway.faults.profiles import fault_profile
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Backend
from worktrial.llm.failures import HaltingError, ProviderError
from worktrial.people.trial_people import TrialPeople
from worktrial.people.voice import voiced
from worktrial.repository.checkout import tree_of
from worktrial.repository.patches import diff
from worktrial.repository.trees import LIMITS, TooLargeError
from worktrial.runner.resources import TrialResources
from worktrial.runner.workspace import Workspace
from worktrial.sandbox.spec import SandboxError

_MOST_EXCUSED = 3
"""Times the limit."""
_FRESH_DAY = "You were given this standing instruction on an earlier day:\n\n{request}\n\n{day}"


class Episode:
    """Whoever drives it, nothing here coaches the agent or looks at the checks."""

    context: AgentContext
    """What the agent is given, once it is reset."""

    def __init__(self, plan: Trial, task: Task, resources: TrialResources, *, timed: bool = False) -> None:
        """Whoever asks for a timed one must run the agent inside `stopwatch.limiting`."""
        self.task = task
        self.stopwatch = Stopwatch(None)
        self._plan = plan
        self._resources = resources
        self._timed = timed
        self.limits = resources.limits_for(task, plan.condition)
        self._events: list[Event] = []
        self._started = datetime.now(UTC).isoformat(timespec="seconds")
        self._ending: Ending = "finished"
        self._detail = ""
        self._workspace = Workspace(task.setting.files, task.setting.repository)
        self._backend: Backend | None = None
        self._gateway: Gateway | None = None
        self._minted: list[Minted] = []
        self._redesign: tuple[ChangeKind, ...] = ()
        self._excused = 0.0
        self._opened = AsyncExitStack()

    async def reset(self) -> str:
        """Start from fresh tools and people, and return the request."""
        task, resources, events = self.task, self._resources, self._events
        seed = f"{resources.seed}/{task.id}/{self._plan.number}"
        profile = fault_profile(self._plan.condition.faults, resources.suite.fault_profiles)
        in_company = bool(task.setting.company)
        in_browser = in_company and has_pages(self._plan.condition.tools)
        faults = Faults(profile, seed, events, always=task.setting.faults, waits=in_company, in_browser=in_browser)
        self._redesign = faults.changes
        self._backend = await self._opened.enter_async_context(resources.backend(task, self._plan.condition))
        gateway = self._gateway = Gateway(self._backend, events, faults, resources.settings.renames)
        gateway.excuse = self._excuse
        if isinstance(self._backend, OwnBackend):
            self._minted = self._backend.mint.minted
        self._people = TrialPeople(task, gateway, resources.operator, resources.user_model)
        if task.setting.repository:
            await resources.tester.bench.kind()  # No agent is paid for work that could not be tested.
            await asyncio.to_thread(self._workspace.check_out)
        self.stopwatch = Stopwatch(self.limits.seconds if self._timed else None)
        self.context = AgentContext(
            gateway.renames.text(task.setting.system_prompt),
            gateway,
            events,
            self.limits,
            self.stopwatch,
            seed,
            task,
            self._workspace,
            minted=self._minted,
        )
        events.append(Message(speaker="requester", text=task.prompt))
        return task.prompt

    async def call(self, tool: str, arguments: Json) -> Call:
        return await self.context.gateway.call(tool, arguments)

    async def step(self, text: str) -> str | None:
        """The agent ends its turn with these words. Returns what somebody answers, or None once all have left."""
        self._events.append(Message(speaker="agent", text=text))
        with self.stopwatch.paused():
            message = await self._people.reply(text)
            if message and self._resources.user_model and message.speaker == "requester":
                message = await voiced(self._resources.user_model, message, text, self._events)
        if message is None:
            return None
        if self._minted:  # The logged requester may name the record that the logged agent had just made.
            message = message.model_copy(update={"text": as_minted(message.text, self._minted)})
        if message.day and self._resources.options.fresh_days:
            message = message.model_copy(update={"text": _FRESH_DAY.format(request=self.task.prompt, day=message.text)})
        self._events.append(message)
        return message.text

    async def converse(self, agent: Agent, heard: str | None) -> None:
        """The agent takes every remaining turn. Under `fresh_days` it is started anew for each day."""
        async with self.stopwatch.limiting():
            while heard is not None:
                async with agent.start(self.context) as conversation:
                    heard = await self.step(await conversation.reply(heard))
                    while heard is not None and not self._starts_afresh():
                        heard = await self.step(await conversation.reply(heard))

    def _starts_afresh(self) -> bool:
        last = self._events[-1]
        return self._resources.options.fresh_days and isinstance(last, Message) and bool(last.day)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """What is raised in here becomes the trial's ending. InputError passes, as every other trial would meet it."""
        try:
            yield
        except (InputError, StartAgainError):
            raise
        except Exception as error:
            self._ending, self._detail = self._ending_for(error)
            if isinstance(error, HaltingError):
                self._resources.halted = self._detail

    @property
    def has_stopped(self) -> bool:
        return self._ending != "finished"

    async def close(self) -> Trace:
        seconds = round(self.stopwatch.seconds, 4)
        async with self._opened:
            try:
                tests, changes = await self._test_code()
            finally:
                artifacts = self._workspace.close()
            state = await self._end_state()
        if self._gateway:
            self._gateway.drop_listeners()
        return Trace(
            **vars(self._plan),
            events=tuple(self._events),
            ending=self._ending,
            detail=self._detail,
            started=self._started,
            artifacts=(*artifacts, *changes),
            tests=tests,
            state=state,
            minted=tuple(self._minted),
            seconds=seconds,
            redesign=self._redesign,
        )

    def _excuse(self, seconds: float) -> None:
        """A busy machine must not fail an agent, and a script that clicks for ever must still be stopped."""
        seconds = min(seconds, _MOST_EXCUSED * self._resources.limits.seconds - self._excused)
        self._excused += seconds
        self.stopwatch.excuse(seconds)

    async def _end_state(self) -> Json:
        if isinstance(self._backend, PluginBackend):
            return self._backend.state()
        running = asyncio.current_task()
        if isinstance(self._backend, OwnBackend) and self._ending != "error" and not (running and running.cancelling()):
            with self.catching():
                return await self._backend.end_state(out_of_time=self._ending == "time_limit")
        return None

    async def _test_code(self) -> tuple[RanTests | None, list[Artifact]]:
        """How the tests ran on the code that the agent left in its repository, and its changes as a patch."""
        repository, running = self.task.setting.repository, asyncio.current_task()
        if repository is None or self._ending == "error" or (running and running.cancelling()):
            return None, []
        with self.catching():
            try:
                left = await asyncio.to_thread(self._workspace.code)
            except TooLargeError:
                return RanTests(stopped=f"the repository grew beyond {LIMITS}"), []
            if left is not None:
                changes = await asyncio.to_thread(diff, tree_of(repository), left)
                kept = [Artifact.of("changes.patch", changes.encode())] if changes else []
                return await self._resources.tester.test(self.task, left), kept
        return None, []

    def _ending_for(self, error: Exception) -> tuple[Ending, str]:
        if isinstance(error, AgentStoppedError):
            return error.ending, str(error)
        if isinstance(error, ProviderError | SandboxError):
            return "error", printable(str(error))
        limit = self.limits.seconds
        if isinstance(error, TimeoutError) and (self.stopwatch.has_expired or self.stopwatch.seconds > limit):
            return "time_limit", f"took more than {limit:g} s"
        # A fault of worktrial's own must cost one trial, and never count against the agent.
        return "error", printable(f"worktrial failed: {type(error).__name__}: {error}")
