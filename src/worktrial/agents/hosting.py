"""What agents that run programs share within one process: a kind of sandbox and the trial server."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from worktrial.agents.agent import AgentContext, AgentStoppedError
from worktrial.agents.folders import folder_notice, repository_notice
from worktrial.formats.agent_settings import SandboxSettings
from worktrial.formats.skill import Skill
from worktrial.formats.task import Task
from worktrial.gateway.served_trial import COMMAND, ServedTrial
from worktrial.repository.checkout import CODE, enter
from worktrial.sandbox.kinds import working_kind
from worktrial.sandbox.process import Exit
from worktrial.sandbox.programs import PACKAGE, VisiblePaths
from worktrial.sandbox.sandbox import Sandbox, sandbox_for
from worktrial.sandbox.spec import Kind

if TYPE_CHECKING:
    from worktrial.gateway.server import TrialServer
    from worktrial.web.logins import Logins

T = TypeVar("T")

_COMMAND_NOTICE = (
    f"The company's systems are behind the `{COMMAND}` command in your shell. Start with `{COMMAND} --help`."
)


@dataclass
class Hosting:
    settings: SandboxSettings = field(default_factory=SandboxSettings)
    chosen: str | None = None
    """The value of --sandbox."""
    tasks: Sequence[Task] = ()
    hidden: Sequence[Path] = ()
    _kinds: dict[str | None, Kind] = field(default_factory=dict)
    _server: "TrialServer | None" = None
    _logins: "Logins | None" = None
    _starting: asyncio.Lock = field(default_factory=asyncio.Lock)
    _resources: AsyncExitStack = field(default_factory=AsyncExitStack)

    @property
    def has_workspaces(self) -> bool:
        return any(task.uses_files for task in self.tasks)

    async def kind(self, default: str | None = None) -> Kind:
        """Raises InputError if it cannot run here."""
        name = self.chosen or default
        if name not in self._kinds:
            self._kinds[name] = await working_kind(name, self.settings)
        return self._kinds[name]

    async def server(self) -> "TrialServer":
        async with self._starting:
            if self._server is None:
                from worktrial.gateway.server import TrialServer
                from worktrial.gateway.vendor_routes import VendorRoutes

                self._server = await self._resources.enter_async_context(TrialServer())
                VendorRoutes(self._server).mount()
                await self._server.mcp()
        return self._server

    async def logins(self) -> "Logins":
        """The company's pages on that server, for agents with a browser of their own."""
        from worktrial.web.logins import Logins

        server = await self.server()
        self._logins = self._logins or Logins(server)
        return self._logins

    async def keep(self, resource: AbstractAsyncContextManager[T]) -> T:
        """Until the last trial is over."""
        return await self._resources.enter_async_context(resource)

    async def close(self) -> None:
        await self._resources.aclose()

    async def probe(self, kind: Kind, visible: VisiblePaths, words: Sequence[str]) -> Exit:
        """Run a command in a sandbox of its own, before any trial."""
        async with (
            sandbox_for(kind, self.settings, None, visible, self.hidden) as sandbox,
            sandbox.opened(),
            sandbox.start(words) as process,
        ):
            await process.write(b"", last=True)
            try:
                return await asyncio.wait_for(process.wait(), self.settings.command_seconds)
            except TimeoutError:
                return Exit(124, "", f"it did not end within {self.settings.command_seconds:g} s")

    @asynccontextmanager
    async def sandbox(
        self, kind: Kind, context: AgentContext, visible: VisiblePaths, served: ServedTrial | None
    ) -> AsyncIterator[Sandbox]:
        """Unopened. For a served trial it has the bridge and the shims."""
        async with sandbox_for(kind, self.settings, context.workspace.root, visible, self.hidden) as sandbox:
            if repository := context.task.setting.repository:
                enter(sandbox, repository.env)
            if served:
                await self.connect(sandbox, served.token, with_command=served.has_command)
            yield sandbox

    async def connect(self, sandbox: Sandbox, token: str, *, with_command: bool = False) -> None:
        server = await self.server()
        sandbox.port = server.port
        sandbox.env |= {"WORKTRIAL_URL": server.url, "WORKTRIAL_MCP_URL": f"{server.url}/mcp", "WORKTRIAL_TOKEN": token}
        for name in ("worktrial-mcp", *([COMMAND] if with_command else [])):
            sandbox.put(f"kit/bin/{name}", (PACKAGE / "gateway/shim.py").read_bytes())


def briefing(context: AgentContext, sandbox: Sandbox | None, served: ServedTrial | None, skill: Skill | None) -> str:
    """The task's system prompt, with where the agent's things are and the text of its skill."""
    parts = [context.system_prompt]
    if context.task.uses_files:
        root = sandbox.workspace if sandbox else context.workspace.root
        setting, delivers = context.task.setting, any(check.needs_files for check in context.task.checks)
        if setting.repository:
            parts.append(repository_notice(f"{root}/{CODE}"))
        if setting.files or delivers:
            parts.append(folder_notice(f"{root}/inputs", f"{root}/outputs"))
    if served and served.has_command:
        parts.append(_COMMAND_NOTICE)
    if skill:
        parts.append(f"Follow this skill where it applies.\n\n{skill.instructions}")
        if sandbox and len(skill.files) > 1:
            install(skill, sandbox, "kit/skills")
            parts.append(f"The skill's other files are in {sandbox.kit}/skills/{skill.name}.")
    return "\n\n".join(filter(None, parts))


def install(skill: Skill, sandbox: Sandbox, folder: str) -> None:
    for path, content in skill.files.items():
        sandbox.put(f"{folder}/{skill.name}/{path}", content)


def within_limits(done: Exit) -> Exit:
    if done.breach:
        raise AgentStoppedError("resource_limit", done.breach)
    return done
