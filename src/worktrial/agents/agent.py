"""An agent is a conversation: it is given its context, then replies to one user message at a time."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

from worktrial.agents.folders import Folders
from worktrial.agents.stopwatch import Stopwatch
from worktrial.formats.minted import Minted
from worktrial.formats.record import Json
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.settings import Limits
from worktrial.formats.task import Task
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call, Ending, Event
from worktrial.gateway.gateway import Gateway
from worktrial.llm.messages import ModelTurn
from worktrial.llm.model import Model


class AgentStoppedError(Exception):
    """The agent reached a limit or crashed, which fails the trial."""

    def __init__(self, ending: Ending, detail: str) -> None:
        super().__init__(detail)
        self.ending = ending


class StartAgainError(Exception):
    """worktrial started the agent in a way that did not suit it, and now knows a better one."""


def raise_if_unfinished(turn: ModelTurn, model: Model) -> None:
    """Neither the words nor the calls of such a reply may be used."""
    if turn.refusal:
        raise AgentStoppedError("refused", f"the provider withheld a reply ({model.endpoint.redact(turn.refusal)})")
    if turn.overflowed:
        raise AgentStoppedError("context_overflow", "a reply was cut at the end of the context window")
    if turn.cut_short:
        raise model.cut_error(turn)


@dataclass(frozen=True)
class AgentContext:
    """What an agent is given for one trial."""

    system_prompt: str
    gateway: Gateway
    events: list[Event]
    limits: Limits
    stopwatch: Stopwatch
    seed: str
    """The same for the same trial of the same run."""
    task: Task = field(repr=False)
    """Holds the key. Only scripted agents may read it."""
    workspace: Folders = field(repr=False)
    own_tools: "Toolbox | None" = None
    """For the built-in loop: the gateway's tools, with a shell and file tools."""
    minted: Sequence[Minted] = ()
    """For scripted agents: the ids that the team's own world has so far given in place of the log's."""


class Toolbox(Protocol):
    @property
    def tools(self) -> Sequence[Tool]: ...

    async def call(self, name: str, arguments: Json) -> Call: ...


class Conversation(Protocol):
    async def reply(self, message: str) -> str:
        """Work until there is something to say to the user. Raises AgentStoppedError."""


class Agent(Protocol):
    @property
    def entry(self) -> AgentEntry: ...

    def start(self, context: AgentContext) -> AbstractAsyncContextManager[Conversation]: ...
