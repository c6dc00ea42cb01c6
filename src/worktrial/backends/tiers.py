"""The company in a tier, with whatever that tier needs to be running: a browser, or an MCP server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from worktrial.backends.between.presets import PRESETS, names_a_server, server_named
from worktrial.formats.errors import InputError
from worktrial.formats.interface import WEB
from worktrial.formats.settings import Settings
from worktrial.gateway.tiers.table import TIERS, tier_named

if TYPE_CHECKING:
    from worktrial.backends.between.tier import Replicas
    from worktrial.backends.company import CompanyBackend
    from worktrial.company.view import Company
    from worktrial.web.browser.chromium import Chromium


def has_pages(tier: str) -> bool:
    return tier == WEB


def needs_a_program(tier: str, settings: Settings) -> bool:
    return tier == WEB or names_a_server(tier, settings)


def check_tier(name: str, settings: Settings) -> None:
    """Raises InputError for an unknown tier, and for one that needs what is not installed."""
    if name in settings.tiers and name in (*TIERS, WEB):
        raise InputError(f"[tiers.{name}] has the name of a built-in tier. Give it another.", "worktrial.toml")
    if name == WEB:
        from worktrial.web.browser.chromium import require_browser

        require_browser()
    elif names_a_server(name, settings):
        server_named(name, settings)
    else:
        tier_named(name, also=[WEB, *PRESETS, *settings.tiers])


class Tiers:
    def __init__(self, settings: Settings, opened: AsyncExitStack) -> None:
        """What the trials of a process share is left on `opened`."""
        self._settings = settings
        self._opened = opened

    @asynccontextmanager
    async def backend(self, company: "Company", name: str) -> AsyncIterator["CompanyBackend"]:
        from worktrial.backends.company import CompanyBackend

        if name == WEB:
            from worktrial.web.browser.tier import WebTier

            async with WebTier(self._chromium) as pages:
                yield CompanyBackend(company, name, pages)
        elif names_a_server(name, self._settings):
            from worktrial.backends.between.tier import ServerTier

            async with ServerTier(company, server_named(name, self._settings), self.replicas) as tier:
                yield CompanyBackend(company, name, tier)
        else:
            yield CompanyBackend(company, name)

    @cached_property
    def replicas(self) -> "Replicas":
        from worktrial.backends.between.tier import Replicas

        replicas = Replicas()
        self._opened.push_async_callback(replicas.close)
        return replicas

    @cached_property
    def _chromium(self) -> "Chromium":
        from worktrial.web.browser.chromium import Chromium

        chromium = Chromium()
        self._opened.push_async_callback(chromium.close)
        return chromium
