"""A trial with an outside agent: its token, its sandbox, its model proxy, and who is to blame when it stops."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from worktrial.agents.agent import AgentContext, AgentStoppedError, Conversation, raise_if_unfinished
from worktrial.agents.hosting import Hosting, briefing, install
from worktrial.agents.outside.driver import AgentLaunch, Driver, Prepared, Reply
from worktrial.agents.outside.proxy_recorder import ProxyRecorder
from worktrial.agents.outside.wiring import Wiring
from worktrial.agents.sandboxed_loop import with_skill
from worktrial.formats.agent_settings import AgentSettings
from worktrial.formats.company import FINISH
from worktrial.formats.errors import InputError
from worktrial.formats.interface import WEB
from worktrial.formats.record import digest, printable
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.settings import Limits
from worktrial.formats.skill import Skill
from worktrial.gateway.served_trial import ServedTrial
from worktrial.llm.failures import ProviderError
from worktrial.llm.model import Model, behaviour_of
from worktrial.llm.proxy.proxy import ModelProxy
from worktrial.sandbox.programs import VisiblePaths
from worktrial.sandbox.spec import SandboxError

MAX_REPLY = 1 << 20
_SECONDS_TO_SETTLE = 10
_NOT_SHAPING = ("model", "headers", "wired", "import_once")
_SHORTEST_KEY = 20
"""A reply is graded, and a shorter value, such as that of PROJECT_KEY, may belong in it."""


@dataclass(frozen=True)
class OutsideAgent:
    plain: AgentEntry
    settings: AgentSettings
    driver: Driver
    prepared: Prepared
    model: Model | None
    hosting: Hosting
    wiring: Wiring
    skill: Skill | None = None

    @staticmethod
    async def ready(
        name: str, settings: AgentSettings, driver: Driver, model: Model | None, hosting: Hosting, limits: Limits
    ) -> "OutsideAgent":
        """Raises InputError for a missing program, before any trial starts."""
        try:
            prepared = await driver.prepare(hosting)
        except SandboxError as error:
            raise InputError(f"{name} cannot be started: {error}. Check its program and mounts.") from None
        await hosting.server()
        exposed = prepared.kind is None or not prepared.kind.isolated
        if exposed:
            logging.getLogger("worktrial").warning(
                "%s runs outside a sandbox. If it is still wired to production, it can change real data.", name
            )
        shaping = {key: value for key, value in settings.data().items() if key not in _NOT_SHAPING}
        configuration = {**prepared.configuration, **(behaviour_of(model.settings) if model else {})}
        configuration |= {"settings": digest(shaping), "limits": limits.data()}
        entry = AgentEntry(name=name, hash=digest(configuration), configuration=configuration, code=prepared.code)
        wiring = Wiring(name, proven=settings.wired or not driver.own, exposed=exposed)
        return OutsideAgent(entry, settings, driver, prepared, model, hosting, wiring)

    @property
    def entry(self) -> AgentEntry:
        return with_skill(self.plain, self.skill)

    @asynccontextmanager
    async def start(self, context: AgentContext) -> AsyncIterator[Conversation]:
        server = await self.hosting.server()
        context.gateway.faults.clock.credits_real_time = True
        async with AsyncExitStack() as stack:
            served = stack.enter_context(server.admit(context.gateway))
            served.has_shell = self.driver.has_shell
            await stack.enter_async_context(self.wiring.watching(context, served))
            recorder = ProxyRecorder(context, served)
            stack.callback(recorder.close, metered=not self.driver.own)
            served.model = proxy = ModelProxy(self.model, recorder) if self.model else None
            if proxy:
                stack.push_async_callback(proxy.close)
            launch, reply = await self._set_up(stack, context, served, server.url)
            yield _Conversation(launch, reply, served, proxy, recorder, self.driver.own)

    async def _set_up(
        self, stack: AsyncExitStack, context: AgentContext, served: ServedTrial, url: str
    ) -> tuple[AgentLaunch, Reply]:
        sandbox, native = None, self.driver.skills
        if kind := self.prepared.kind:
            visible = self.prepared.visible | VisiblePaths.of_paths(self.settings.mounts)
            sandbox = await stack.enter_async_context(self.hosting.sandbox(kind, context, visible, served))
        prompt = briefing(context, sandbox, served, None if native else self.skill)
        host_folder = str(context.workspace.repository or context.workspace.root) if context.task.uses_files else None
        folder = (sandbox.folder or sandbox.workspace) if sandbox else host_folder
        launch = AgentLaunch(url, served.token, prompt, self.model.settings if self.model else None, folder)
        if self.settings.browser == "own":
            await self._invite(stack, launch, served)
        if sandbox:
            if self.skill and native:
                install(self.skill, sandbox, f"home/{native}")
            self.driver.furnish(launch, sandbox)
            for path, text in self.settings.files.items():
                sandbox.put(f"home/{path}", launch.filled(text, sandbox, quoted=path.endswith(".json")).encode())
            sandbox.env |= {name: launch.filled(value, sandbox) for name, value in self.settings.env.items()}
            with context.stopwatch.paused():
                await stack.enter_async_context(sandbox.opened())
        return launch, await stack.enter_async_context(self.driver.converse(launch, sandbox))

    async def _invite(self, stack: AsyncExitStack, launch: AgentLaunch, served: ServedTrial) -> None:
        """In the web tier, give it a login in place of the browser's tools."""
        gateway = served.gateway
        if not gateway.tiered or gateway.tiered.tier_name != WEB:
            return
        gateway.not_offered = frozenset(gateway.tiered.tools) - {FINISH}
        launch.web = stack.enter_context((await self.hosting.logins()).invite(served))
        launch.system_prompt += f"\n\n{launch.web.notice}"


@dataclass
class _Conversation:
    launch: AgentLaunch
    send: Reply
    served: ServedTrial
    proxy: ModelProxy | None
    recorder: ProxyRecorder
    own: bool

    async def reply(self, message: str) -> str:
        try:
            text = _without_secrets(printable(await self._unless_faulted(self.send(message))), _SHORTEST_KEY)
        except AgentStoppedError as stop:
            if stop.ending == "agent_crashed":
                self._blame_others(str(stop), crashed=True)
            raise AgentStoppedError(stop.ending, _without_secrets(str(stop))) from None
        if self.proxy:
            await self.proxy.settle(_SECONDS_TO_SETTLE)
        self._blame_others(text, crashed=False)
        if len(text) > MAX_REPLY:
            raise AgentStoppedError("resource_limit", f"replied with more than {MAX_REPLY:,} characters")
        self.launch.history += [{"role": "user", "content": message}, {"role": "assistant", "content": text}]
        return text

    async def _unless_faulted(self, turn: Awaitable[str]) -> str:
        working, faulted = asyncio.ensure_future(turn), asyncio.ensure_future(self.served.faulted.wait())
        try:
            await asyncio.wait((working, faulted), return_when=asyncio.FIRST_COMPLETED)
        finally:
            faulted.cancel()
            working.cancel()
            await asyncio.gather(working, return_exceptions=True)
        if self.served.fault:
            raise self.served.fault
        return working.result()

    def _blame_others(self, last_words: str, *, crashed: bool) -> None:
        """Raises if the turn ended as it did because of the provider or the set-up."""
        if self.served.fault:
            raise self.served.fault
        if self.proxy and self.proxy.unfinished and not self.proxy.failure:
            raise_if_unfinished(self.proxy.unfinished, self.proxy.model)
        failure = self.proxy.failure if self.proxy else None
        coped = failure and failure.cause in ("overflow", "request") and self.own and not crashed
        if self.proxy and failure and not coped:
            if failure.cause == "overflow" and self.recorder.requests:
                raise AgentStoppedError("context_overflow", str(failure))
            raise ProviderError(f"{self.proxy.model.name}: {failure}")
        if not self.own and not (self.recorder.requests and (self.served.listed or not self.served.tools)):
            raise SandboxError(f"the harness never reached its model or its tools: {last_words[:600]}")


def _without_secrets(text: str, shortest: int = 8) -> str:
    """An agent on the host has this environment, and providers quote a key in the errors that it dies of."""
    for name, value in os.environ.items():
        if len(value) >= shortest and re.search("KEY|TOKEN|SECRET|PASSWORD", name.upper()):
            text = text.replace(value, "[secret]")
    return text
