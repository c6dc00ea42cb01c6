"""One Chromium for all the trials of a process. Each trial has a context of its own, and only the pages' server to reach."""

import asyncio
import os
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from worktrial.documents.browser import chromium_program
from worktrial.formats.errors import InputError, needs_extra
from worktrial.gateway.server import TrialServer
from worktrial.sandbox.spec import SandboxError
from worktrial.web.logins import Login, Logins

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page, Playwright

HOST = "apps.company.test"
ORIGIN = f"http://{HOST}"
"""The same in every trial, so that equal trials give equal traces and a model's cached replies still fit."""
WINDOW = (1280, 800)
PATIENCE_SECONDS = 120
"""For one step. The pages answer at once, so only a broken browser takes this long."""
_CLOSING_SECONDS = 10
_UNWANTED = (
    # Each context is a window, whose address bar would start a renderer of its own.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "WebUIReloadButton"),
    *("SpareRendererForSitePerProcess", "RenderDocument", "AutofillServerCommunication", "Translate"),
    # Chromium heeds only the last such flag, so those that Playwright needs are named again.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AvoidUnnecessaryBeforeUnloadCheckSync", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "LensOverlay", "MediaRouter", "OptimizationHints", "AimEnabled"),
)
LEAN = ("--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_UNWANTED)}")
"""Flags that save work on what no page shows."""


class BrowserError(SandboxError):
    """The browser broke, which is an error and never the agent's failure."""


def require_browser() -> str:
    """Chromium's path. Raises InputError."""
    if find_spec("playwright") is None:
        raise InputError(needs_extra("--tools web", "web"))
    if (program := chromium_program()) is None:
        raise InputError("--tools web needs Chromium on PATH. Install it: apt-get install chromium")
    return program


class Chromium:
    """It starts when a trial first needs a page, and again after a crash."""

    def __init__(self) -> None:
        self._logins: Logins | None = None
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting: asyncio.Task[Browser] | None = None
        self._is_suspect = False
        self._lock = asyncio.Lock()
        self._opened = AsyncExitStack()

    async def logins(self) -> Logins:
        async with self._lock:
            if self._logins is None:
                server = await self._opened.enter_async_context(TrialServer(also_named=HOST))
                self._logins = Logins(server, at_the_root=True)
        return self._logins

    async def page(self, login: Login) -> "Page":
        """Signed in, in a context that the caller closes."""
        logins = await self.logins()
        browser = await self._running(logins.server.port)
        context = await browser.new_context(
            viewport={"width": WINDOW[0], "height": WINDOW[1]},
            locale="en-US",
            timezone_id="UTC",
            accept_downloads=False,
        )
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        await context.add_cookies([{"name": logins.cookie_name, "value": login.cookie, "url": ORIGIN}])
        return await context.new_page()

    def suspect(self) -> None:
        """After a fault that may be the whole browser's. The next trial gets a new one, unless this one still answers."""
        self._is_suspect = True

    async def close(self) -> None:
        if self._starting:
            await asyncio.gather(self._starting, return_exceptions=True)
        await self._stop()
        await self._opened.aclose()

    async def _running(self, port: int) -> "Browser":
        if self._starting is None or self._starting.done():
            self._starting = asyncio.create_task(self._start(port))
        return await asyncio.shield(self._starting)  # A trial that runs out of time must not leave it half started.

    async def _start(self, port: int) -> "Browser":
        from playwright.async_api import Error, async_playwright

        if self._browser and await self._answers(self._browser):
            return self._browser
        await self._stop()
        self._playwright = await async_playwright().start()
        # Every other name and number fails to resolve, so no page can lead anywhere else.
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{port}, MAP * ~NOTFOUND", "--no-proxy-server", *LEAN]
        # Ctrl-C is the command's to handle.
        launch = partial(self._playwright.chromium.launch, executable_path=require_browser(), handle_sigint=False)
        if os.name != "posix" or os.geteuid():  # Chromium's own sandbox starts neither as root nor in most containers.
            with suppress(Error):
                self._browser = await launch(args=flags, chromium_sandbox=True)
        self._browser = self._browser or await launch(args=flags)
        return self._browser

    async def _answers(self, browser: "Browser") -> bool:
        if self._is_suspect and browser.is_connected():
            try:
                async with asyncio.timeout(_CLOSING_SECONDS):
                    await (await browser.new_context()).close()
            except Exception:  # Playwright raises a bare Exception once its driver has gone.
                return False
        self._is_suspect = False
        return browser.is_connected()

    async def _stop(self) -> None:
        """Playwright's driver kills whatever is left of the browser as it ends."""
        browser, playwright, self._browser, self._playwright = self._browser, self._playwright, None, None
        if browser:
            with suppress(Exception):
                await asyncio.wait_for(browser.close(), _CLOSING_SECONDS)
        if playwright:
            with suppress(Exception):
                await asyncio.wait_for(playwright.stop(), _CLOSING_SECONDS)
