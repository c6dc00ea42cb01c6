"""A trial as the trial server sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Call
from worktrial.gateway.gateway import Gateway
from worktrial.llm.schemas import offerable

COMMAND = "company"
STOPPED = "Error: the trial has stopped."


@dataclass
class ServedTrial:
    """All that one token opens."""

    token: str
    gateway: Gateway
    model: Callable[[Any], Awaitable[Any]] | None = None
    """Answers requests under /model."""
    has_shell: bool = False
    is_between: bool = False
    """The token is an MCP server's, which stands between the agent and the vendors' APIs."""
    listed: bool = False
    """It has asked what its tools are."""
    on_call: Callable[[], None] = lambda: None
    fault: Exception | None = None
    """What was raised while serving it. It belongs to the trial, which a server's log would hide it from."""
    faulted: asyncio.Event = field(default_factory=asyncio.Event)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Parallel calls run one by one, so that the trace's order is the order of their effects."""

    @property
    def has_command(self) -> bool:
        """An agent with a shell gets the `cli` tier as an executable, in place of a tool."""
        return self.has_shell and any(tool.name == COMMAND for tool in self.gateway.tools)

    @property
    def tools(self) -> list[Tool]:
        return [offerable(tool) for tool in self.gateway.tools if not (self.has_shell and tool.name == COMMAND)]

    async def call(self, name: str, arguments: Json) -> Call:
        self.on_call()
        async with self.lock:
            try:
                return await self.gateway.call(name, arguments)
            except Exception as error:
                self.fail(error)
                raise

    def fail(self, error: Exception) -> None:
        self.fault = self.fault or error
        self.faulted.set()
