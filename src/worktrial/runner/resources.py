"""What the trials of one process share, and the backend that each gets from it."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from worktrial.backends.inferred import Inferred
from worktrial.backends.live import Connection, Live
from worktrial.backends.own.world import OwnBackend, OwnWorld
from worktrial.backends.plugin import plugin_backend
from worktrial.backends.replay import RecordingIndex, Replay
from worktrial.backends.tiers import Tiers, has_pages
from worktrial.formats.errors import InputError
from worktrial.formats.interface import ACTIONS_A_CALL
from worktrial.formats.settings import Limits, Settings
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.formats.trace import Condition
from worktrial.gateway.operations import Backend
from worktrial.grading.checks.python import allow_checks
from worktrial.llm.model import Model
from worktrial.people.trial_people import LiveOperator
from worktrial.repository.bench import Bench
from worktrial.runner.company_trials import load_solvers
from worktrial.runner.options import RunOptions
from worktrial.runner.testing import Tester

_ORDINARY = Condition()


@dataclass
class TrialResources:
    """What the trials of one process share."""

    suite: Suite
    options: RunOptions = field(default_factory=RunOptions)
    settings: Settings = field(default_factory=Settings)
    user_model: Model | None = None
    operator: LiveOperator | None = None
    halted: str | None = None
    """Why no further trial should start."""
    _world: OwnWorld | None = None
    _connections: dict[str, Connection] = field(default_factory=dict)
    _indexes: dict[str, RecordingIndex] = field(default_factory=dict)

    _opened: AsyncExitStack = field(default_factory=AsyncExitStack)
    """Servers and the like, started on first use and ended by `close`."""

    @property
    def seed(self) -> int:
        return self.options.seed

    @property
    def limits(self) -> Limits:
        return self.settings.limits

    def limits_for(self, task: Task, condition: Condition) -> Limits:
        room = task.setting.room
        limits = self.limits.raised_to(room.steps, room.seconds) if room else self.limits
        if not (task.setting.company and has_pages(condition.tools)):
            return limits
        return self.limits.raised_to(limits.steps * ACTIONS_A_CALL, limits.seconds * ACTIONS_A_CALL)

    @cached_property
    def tester(self) -> Tester:
        kind = self.options.sandbox or self.settings.repo.sandbox
        return Tester(Bench(self.settings.sandbox, kind, [self.suite.folder] if self.suite.folder else []))

    @cached_property
    def tiers(self) -> Tiers:
        return Tiers(self.settings, self._opened)

    async def close(self) -> None:
        await self._opened.aclose()

    async def open(self) -> None:
        """Load the team's own code, where the options allow it. Raises InputError."""
        allow_checks(self.options.allow_checks, self.suite.tasks)
        if self.options.world:
            await self._own_world(self.options.world)

    @asynccontextmanager
    async def own_backend(self, task: Task, condition: Condition = _ORDINARY) -> AsyncIterator[OwnBackend]:
        assert self.options.world
        world = await self._own_world(self.options.world)
        # Whatever else is the user's own stays out of it.
        unlive = task.model_copy(update={"setting": task.setting.model_copy(update={"server": None, "backend": None})})
        async with self._chosen_backend(unlive, condition) as stand_in, world.backend(task, stand_in) as backend:
            yield backend

    async def _own_world(self, name: str) -> OwnWorld:
        if self._world is None:
            options = self.options
            world = OwnWorld(name, self.suite, self.settings, Path(options.work) if options.work else None)
            if world.takes_turns and (options.cluster or (options.workers or 1) > 1):
                raise InputError(f"the world {name} serves one trial at a time. Drop --workers and --cluster.")
            await self._opened.enter_async_context(world.system.opened())
            self._world = world
        return self._world

    def backend(self, task: Task, condition: Condition) -> AbstractAsyncContextManager[Backend]:
        return self.own_backend(task, condition) if self.options.world else self._chosen_backend(task, condition)

    def _chosen_backend(self, task: Task, condition: Condition) -> AbstractAsyncContextManager[Backend]:
        chosen = next((key for key in BACKENDS if getattr(task.setting, key)), "recording")
        return BACKENDS[chosen](self, task, condition)

    def index(self, task: Task) -> RecordingIndex | None:
        name, recording = task.setting.shared, self.suite.recording_of(task)
        return self._indexes.setdefault(name, RecordingIndex(recording)) if name and recording else None

    def connection(self, name: str) -> Connection:
        if name not in self._connections:
            self._connections[name] = Connection(name, self.settings.servers[name])
            self._opened.push_async_callback(self._connections[name].close)
        return self._connections[name]


@asynccontextmanager
async def _company(resources: TrialResources, task: Task, condition: Condition) -> AsyncIterator[Backend]:
    from worktrial.company.setup import trial_company

    assert task.setting.company
    load_solvers(task)
    with trial_company(task.setting.company, condition.scale, resources.seed) as company:
        async with resources.tiers.backend(company, condition.tools) as backend:
            yield backend


@asynccontextmanager
async def _server(resources: TrialResources, task: Task, condition: Condition) -> AsyncIterator[Backend]:
    assert task.setting.server
    connection = resources.connection(task.setting.server.name)
    yield Live(connection, resources.suite.tools_of(task), task.setting.server, resources.options.live_writes)


def _plugin(resources: TrialResources, task: Task, condition: Condition) -> AbstractAsyncContextManager[Backend]:
    assert task.setting.backend
    return plugin_backend(task.setting.backend, resources.suite.tools_of(task), resources.limits.seconds)


@asynccontextmanager
async def _recording(resources: TrialResources, task: Task, condition: Condition) -> AsyncIterator[Backend]:
    tools, setting, shared = resources.suite.tools_of(task), task.setting, resources.index(task)
    if shared and shared.world and setting.start:
        yield Inferred(tools, setting.recording, shared, shared.world, setting.start)
    else:
        yield Replay(tools, setting.recording, shared)


BACKENDS: dict[str, Callable[[TrialResources, Task, Condition], AbstractAsyncContextManager[Backend]]] = {
    "company": _company,
    "server": _server,
    "backend": _plugin,
    "recording": _recording,
}
"""By the key of a task's `setting` that chooses it. Entering one is the trial's reset."""
