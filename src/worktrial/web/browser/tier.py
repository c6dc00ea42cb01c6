"""The `web` tier: a browser's tools, whose pages make the operations."""

import asyncio
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import partial
from typing import Self

from worktrial.formats.errors import InputError
from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Request, Result
from worktrial.web.browser.chromium import PATIENCE_SECONDS, BrowserError, Chromium
from worktrial.web.browser.tab import MistakeError, Tab
from worktrial.web.browser.tools import TOOLS

_CLOSING_SECONDS = 10


class WebTier:
    """For one trial. It opens a tab at the agent's first action."""

    tools: Mapping[str, Tool] = TOOLS

    def __init__(self, chromium: Chromium) -> None:
        self._chromium = chromium
        self._tab: Tab | None = None
        self._faults: list[Exception] = []
        self._admitted = ExitStack()

    def parse(self, tool: str, arguments: dict[str, Json]) -> Request:
        verb = tool.removeprefix("browser_")
        given = {name: value for name, value in arguments.items() if value is not None}
        return Request(Operation(f"browser.{verb}", arguments), "neutral", relay=partial(self._act, verb, given))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._admitted.close()
        if self._tab:
            with suppress(Exception):  # A browser that has crashed has nothing left to close.
                await asyncio.wait_for(self._tab.page.context.close(), _CLOSING_SECONDS)

    async def _act(self, verb: str, arguments: dict[str, Json], gateway: Gateway) -> Result:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                result = await self._in_the_tab(verb, arguments, gateway)
        except InputError:
            raise
        except Exception as error:
            self._chromium.suspect()
            said = str(error).partition("\n")[0] or f"no answer within {PATIENCE_SECONDS} s"
            raise BrowserError(f"the browser crashed or hung: {said}") from None
        if self._faults:
            raise self._faults[0]
        return result

    async def _in_the_tab(self, verb: str, arguments: dict[str, Json], gateway: Gateway) -> Result:
        if self._tab is None:
            logins = await self._chromium.logins()
            login = self._admitted.enter_context(logins.admit(gateway, self._faults.append))
            self._tab = Tab(await self._chromium.page(login), login)
        try:
            result: Result = await getattr(self._tab, verb)(**arguments)
        except MistakeError as mistake:
            return self._tab.mistaken(mistake)
        return result
