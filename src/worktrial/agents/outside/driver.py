"""What a kind of outside agent must provide, and what it is given."""

import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, TypeAlias
from uuid import uuid4

from worktrial.agents.agent import AgentStoppedError
from worktrial.agents.hosting import Hosting
from worktrial.formats.record import Json, dumps
from worktrial.formats.settings import ModelSettings
from worktrial.sandbox.process import Exit
from worktrial.sandbox.programs import VisiblePaths
from worktrial.sandbox.sandbox import Sandbox
from worktrial.sandbox.spec import Kind

if TYPE_CHECKING:
    from worktrial.web.logins import Entrance

Reply: TypeAlias = Callable[[str], Awaitable[str]]


@dataclass
class AgentLaunch:
    """One trial, from an outside agent's side."""

    url: str
    token: str
    system_prompt: str
    model: ModelSettings | None
    workspace: str | None
    id: str = field(default_factory=lambda: str(uuid4()))
    history: list[dict[str, str]] = field(default_factory=list)
    """The conversation before the present message."""
    web: "Entrance | None" = None
    """For an agent with its own browser."""

    @property
    def facts(self) -> dict[str, Json]:
        """What every agent of the user's is handed, under these names."""
        return {
            "id": self.id,
            "url": self.url,
            "mcp_url": f"{self.url}/mcp",
            "model_url": f"{self.url}/model/v1" if self.model else None,
            "anthropic_url": f"{self.url}/model" if self.model else None,
            "model": self.model.model if self.model else None,
            "token": self.token,
            "system_prompt": self.system_prompt,
            "workspace": self.workspace,
            "web_url": self.web and self.web.url,
            "web_user": self.web and self.web.user,
            "web_password": self.web and self.web.password,
        }

    @property
    def model_env(self) -> dict[str, str]:
        """Points the providers' own SDKs at the proxy."""
        urls = {"OPENAI_BASE_URL": f"{self.url}/model/v1", "ANTHROPIC_BASE_URL": f"{self.url}/model"}
        return urls | {"OPENAI_API_KEY": self.token, "ANTHROPIC_API_KEY": self.token} if self.model else {}

    def filled(self, text: str, sandbox: Sandbox, *, quoted: bool = False, **more: str) -> str:
        """With each known `{name}` replaced once, so that no value is read as a template. `quoted` is for JSON."""
        values = self.facts | {"home": sandbox.home, **more}

        def value(found: re.Match[str]) -> str:
            if found[1] not in values:
                return found[0]
            return dumps(values[found[1]] or "")[1:-1] if quoted else values[found[1]] or ""

        return re.sub(r"(?<!\$)\{(\w+)\}", value, text)


@dataclass(frozen=True)
class Prepared:
    configuration: dict[str, Json]
    """What tells this agent from another, such as its version."""
    kind: Kind | None = None
    """None for an agent that worktrial does not start."""
    visible: VisiblePaths = field(default_factory=VisiblePaths)
    code: str = ""
    """A digest of all of the user's code that it is made of."""


class Driver(Protocol):
    own: bool
    """The user wired it up, so it may be wired to something else."""
    has_shell: bool
    skills: str | None
    """Where it finds skills, under its home. Without one, a skill joins the system prompt."""

    async def prepare(self, hosting: Hosting) -> Prepared:
        """Raises InputError if it cannot run."""

    def furnish(self, launch: AgentLaunch, sandbox: Sandbox) -> None:
        """Put its files and variables in the sandbox, before that opens."""

    def converse(self, launch: AgentLaunch, sandbox: Sandbox | None) -> AbstractAsyncContextManager[Reply]: ...


def crash(done: Exit, words: str = "") -> AgentStoppedError:
    if done.breach:
        return AgentStoppedError("resource_limit", done.breach)
    return AgentStoppedError("agent_crashed", f"ended with exit code {done.code}: {words or done.last_words}")
