"""The user's own MCP server as a backend."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from worktrial.formats.agent_settings import LiveServer, ServerSettings, expanded
from worktrial.formats.errors import InputError
from worktrial.formats.record import dumps, parsed, printable
from worktrial.formats.tools import Tool
from worktrial.gateway.operations import Operation, Result
from worktrial.llm.failures import ProviderError

MAX_TOOLS = 5000
_INVALID_PARAMETERS = -32602
_LOG = "stderr.log"


class Connection:
    """Made on first use, and again after it breaks."""

    def __init__(self, name: str, settings: ServerSettings, folder: Path | None = None) -> None:
        """With a `folder`, a command runs there, and what it prints on standard error goes to a file in it."""
        self._folder = folder
        self.name = name
        self.settings = settings
        self._env = expanded(settings.env, f"the server {name}")
        self._headers = expanded(settings.headers, f"the server {name}")
        self._keeper: asyncio.Task[None] | None = None

    async def tools(self) -> list[Any]:
        """As the SDK gives them. Raises InputError."""
        try:
            async with asyncio.timeout(self.settings.timeout):
                client = await self._client()
                tools = list((page := await client.list_tools()).tools)
                while page.next_cursor and len(tools) < MAX_TOOLS:
                    tools += (page := await client.list_tools(cursor=page.next_cursor)).tools
        except Exception as error:
            message = f"the server {self.name} does not answer ({self._reason(error)}). Check its entry."
            raise InputError(message, "worktrial.toml") from None
        return tools

    async def call(self, operation: Operation) -> Result:
        from mcp import MCPError

        try:
            async with asyncio.timeout(self.settings.timeout):
                answer = await (await self._client()).call_tool(operation.name, operation.arguments)
        except Exception as error:
            if isinstance(error, MCPError) and error.code == _INVALID_PARAMETERS:
                return Result(f"Error: {self._reason(error)}", error=True)
            await self.close()
            raise ProviderError(f"the server {self.name} broke on {operation.name}: {self._reason(error)}") from None
        text = "\n".join(getattr(part, "text", None) or f"[{part.type}]" for part in answer.content)
        if not text and answer.structured_content is not None:
            text = dumps(answer.structured_content)
        return Result(parsed(self._without_secrets(text)), error=bool(answer.is_error))

    @property
    def last_words(self) -> str:
        if not self._folder or not (self._folder / _LOG).is_file():
            return ""
        said = (self._folder / _LOG).read_text(encoding="utf-8", errors="replace")
        return self._without_secrets(" ".join(said[-400:].split()))

    async def close(self) -> None:
        if keeper := self._keeper:
            self._keeper = None
            keeper.cancel()
            await asyncio.gather(keeper, return_exceptions=True)

    async def _client(self) -> Any:
        if self._keeper is None:
            self._ready: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
            self._keeper = asyncio.create_task(self._keep(self._ready))
        return await asyncio.shield(self._ready)

    async def _keep(self, ready: asyncio.Future[Any]) -> None:
        """The SDK's client must be opened and closed by one task."""
        import httpx2
        from mcp import Client, StdioServerParameters
        from mcp.client.stdio import stdio_client
        from mcp.client.streamable_http import streamable_http_client

        settings = self.settings
        try:
            async with AsyncExitStack() as stack:
                server: Any
                if settings.url:
                    http = httpx2.AsyncClient(headers=self._headers, timeout=settings.timeout)
                    server = streamable_http_client(settings.url, http_client=await stack.enter_async_context(http))
                else:
                    program, *words = settings.command
                    server = StdioServerParameters(command=program, args=words, env=self._env, cwd=self._folder)
                    if self._folder:
                        server = stdio_client(server, stack.enter_context((self._folder / _LOG).open("a")))
                ready.set_result(await stack.enter_async_context(Client(server, validate_tool_results=False)))
                await asyncio.Future()
        except Exception as error:
            if not ready.done():
                ready.set_exception(error)

    def _reason(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        said = f"no answer in {self.settings.timeout:g} s" if isinstance(error, TimeoutError) else str(error)
        return self._without_secrets(said or type(error).__name__)[:300]

    def _without_secrets(self, text: str) -> str:
        """What came from the environment must not reach a trace."""
        for written, values in ((self.settings.env, self._env), (self.settings.headers, self._headers)):
            for name, value in values.items():
                if value != written[name] and len(secret := value.rpartition(" ")[2]) >= 12:
                    text = text.replace(secret, "[secret]")
        return printable(text)


@dataclass
class Live:
    """One trial's view of it."""

    connection: Connection
    tools: Mapping[str, Tool]
    server: LiveServer
    writes: bool
    _held_back: str | None = None

    async def handle(self, operation: Operation) -> Result:
        if any(fnmatchcase(operation.name, pattern) for pattern in self.server.denied):
            return Result(f"Error: you are not permitted to use {operation.name}.", error=True, source="rejected")
        if self.tools[operation.name].kind in ("write", "handoff") and not self.writes:
            self._held_back = operation.name
            return Result({"status": "accepted"}, source="acknowledged")
        result = await self.connection.call(operation)
        gap = f"{operation.name} cannot show {self._held_back}, which was not sent without --live-writes"
        return replace(result, gap=gap) if self._held_back else result
