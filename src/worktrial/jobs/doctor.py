"""Try each outside thing that worktrial can use, and say how to get what is missing."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from importlib.util import find_spec

from worktrial.agents.hosting import Hosting
from worktrial.agents.outside.kinds import HARNESSES, driver_for
from worktrial.backends.between.presets import PRESETS, server_named
from worktrial.backends.live import Connection
from worktrial.backends.tiers import Tiers
from worktrial.formats.agent_settings import AgentSettings, ServerSettings
from worktrial.formats.errors import InputError, install_extra
from worktrial.formats.settings import Settings
from worktrial.llm.model import Model, model_settings
from worktrial.sandbox.kinds import DEFAULT
from worktrial.sandbox.spec import SandboxError

_EXTRAS = {
    "documents": "docx",
    "web": "playwright",
    "ner": "safetensors",
    "cluster": "distributed",
    "opensandbox": "opensandbox",
}
_PROGRAMS = {
    "LibreOffice": (
        ("soffice", "libreoffice"),
        "apt-get install libreoffice-writer libreoffice-calc libreoffice-impress",
    ),
    "Chromium": (("chromium", "chromium-browser", "google-chrome"), "apt-get install chromium"),
}


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    """What was found, or how to get it."""
    needed: bool = False
    """It is the sandbox in use, or the settings name it."""


def doctor(settings: Settings, sandbox: str | None = None) -> list[Finding]:
    """Sends nothing to any model."""

    async def examine() -> list[Finding]:
        hosting = Hosting(settings.sandbox, sandbox)
        findings = [await _tried(f"sandbox {sandbox or DEFAULT}", _sandbox(hosting), needed=True)]
        built_in = {name: AgentSettings.model_validate({"harness": name}) for name in HARNESSES}
        try:
            for name, agent in (built_in | settings.agents).items():
                findings.append(await _tried(f"agent {name}", _agent(agent, hosting), needed=name in settings.agents))
        finally:
            await hosting.close()
        for name, server in settings.servers.items():
            findings.append(await _tried(f"server {name}", _server(name, server), needed=True))
        for name in dict.fromkeys([*PRESETS, *settings.tiers]):
            findings.append(await _tried(f"tier {name}", _tier(name, settings), needed=name in settings.tiers))
        for name in ("openai/NAME", "anthropic/NAME", *settings.models):
            findings.append(await _tried(f"model {name}", _model(name, settings), needed=name in settings.models))
        return findings

    return [*asyncio.run(examine()), *_installed()]


async def _tried(name: str, attempt: Awaitable[str], *, needed: bool) -> Finding:
    try:
        return Finding(name, True, await attempt, needed)
    except (InputError, SandboxError) as error:
        return Finding(name, False, str(error), needed)


async def _sandbox(hosting: Hosting) -> str:
    return "runs a command" if (await hosting.kind()).isolated else "runs a command, and isolates nothing"


async def _agent(settings: AgentSettings, hosting: Hosting) -> str:
    version = (await driver_for(settings).prepare(hosting)).configuration.get("version")
    return f"version {version}" if version else "found"


async def _server(name: str, settings: ServerSettings) -> str:
    connection = Connection(name, settings)
    try:
        return f"{len(await connection.tools())} tools"
    finally:
        await connection.close()


async def _tier(name: str, settings: Settings) -> str:
    server = server_named(name, settings)
    async with AsyncExitStack() as opened:
        return f"{len(await Tiers(settings, opened).replicas.tools(server))} tools"


async def _model(name: str, settings: Settings) -> str:
    model = Model(name, model_settings(name, settings))
    await model.close()
    variable = model.endpoint.key_variable or ""
    return f"{variable} is set" if os.environ.get(variable) else "needs no key"


def _installed() -> Iterator[Finding]:
    for name, (programs, install) in _PROGRAMS.items():
        found = next(filter(None, map(shutil.which, programs)), None)
        yield Finding(
            name, bool(found), found or f"Makes page images for the judge, and runs the web tier. Install it: {install}"
        )
    for extra, module in _EXTRAS.items():
        has = find_spec(module) is not None
        yield Finding(f"extra {extra}", has, "installed" if has else install_extra(extra))
