"""A tier whose tools are an MCP server's. Each trial has a process of its own, with a token that the agent never sees."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Self

from worktrial.backends.between.presets import Server
from worktrial.backends.between.process import running, tools_of
from worktrial.backends.live import Connection
from worktrial.company.view import Company
from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Request, Result
from worktrial.gateway.served_trial import ServedTrial
from worktrial.gateway.server import TrialServer
from worktrial.gateway.tiers.api import Api, memory_of
from worktrial.gateway.vendor_routes import VendorRoutes


class Replicas:
    """What the trials of a process share: the vendors' APIs, on a port that only the servers are told of."""

    def __init__(self) -> None:
        self.http = TrialServer()
        VendorRoutes(self.http, any_tier=True).mount()
        self._tools: dict[str, dict[str, Tool]] = {}
        self._opened = AsyncExitStack()
        self._lock = asyncio.Lock()

    async def tools(self, server: Server) -> dict[str, Tool]:
        """Raises InputError."""
        async with self._lock:
            if not self.http.port:
                await self._opened.enter_async_context(self.http)
            if server.name not in self._tools:
                self._tools[server.name] = await tools_of(server, self.http.url)
        return self._tools[server.name]

    async def close(self) -> None:
        await self._opened.aclose()


class ServerTier:
    tools: Mapping[str, Tool]
    own: dict[str, Tool]
    """Those of them that are the server's."""

    def __init__(self, company: Company, server: Server, replicas: Replicas) -> None:
        self.server = server
        self._company = company
        self._replicas = replicas
        self._api = Api(company)
        self._started: tuple[Connection, ServedTrial] | None = None
        self._opened = AsyncExitStack()

    async def __aenter__(self) -> Self:
        self.own = await self._replicas.tools(self.server)
        self.tools = self.own | {name: tool for name, tool in self._api.tools.items() if self._stays(name)}
        if not self._stays("jira_search"):
            memory_of(self._company)["legacy_search"] = True  # These servers take any loopback host for Jira Server.
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._opened.aclose()

    def parse(self, tool: str, arguments: dict[str, Json]) -> Request:
        if tool not in self.own:
            return self._api.parse(tool, arguments)
        operation = Operation(f"mcp.{tool}", arguments)
        return Request(operation, "neutral", relay=partial(self._relay, replace(operation, name=tool)))

    def _stays(self, tool: str) -> bool:
        return tool not in self.own and not any(fnmatchcase(tool, glob) for glob in self.server.settings.replaces)

    async def _relay(self, call: Operation, gateway: Gateway) -> Result:
        if self._started is None:
            gateway.faults.clock.credits_real_time = True  # The server may sleep in earnest when told to wait.
            served = self._opened.enter_context(self._replicas.http.admit(gateway))
            served.is_between = True
            facts = {"url": self._replicas.http.url, "token": served.token, "email": self._company.caller["email"]}
            self._started = await self._opened.enter_async_context(running(self.server, facts)), served
        connection, served = self._started
        result = await connection.call(call)
        if served.fault:
            raise served.fault
        return result
