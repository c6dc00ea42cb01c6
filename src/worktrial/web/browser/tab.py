"""One trial's browser tab, and what each tool does in it."""

from base64 import b64encode
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from worktrial.formats.errors import unknown
from worktrial.formats.interface import PageSeen
from worktrial.formats.record import dumps, printable
from worktrial.gateway.operations import Result
from worktrial.web.browser.chromium import HOST, ORIGIN, WINDOW
from worktrial.web.browser.tree import TYPED, Control, Tree
from worktrial.web.logins import Login

if TYPE_CHECKING:
    from playwright.async_api import Locator, Page

_TALLEST_PICTURE = 4000
"""In pixels. Providers refuse or shrink much larger ones."""


class MistakeError(Exception):
    """The agent asked for what the page does not offer. The message is meant for it."""

    def __init__(self, message: str, missed: str | None = None) -> None:
        super().__init__(message)
        self.missed = missed


class Tab:
    """A target is checked against the tree before Playwright sees it, so whatever Playwright raises is not the agent's
    doing, and no verdict hangs on a timeout."""

    def __init__(self, page: "Page", login: Login) -> None:
        self.page = page
        self.login = login
        self._tree: Tree | None = None

    async def read(self) -> Result:
        await self._arrive()
        return await self._read_out()

    async def open(self, address: str) -> Result:
        await self.page.goto(ORIGIN + _own_path(address))
        return await self._read_out()

    async def back(self) -> Result:
        if self._tree is not None:
            await self.page.go_back()
            if self.page.url != "about:blank":
                return await self._read_out()
            await self.page.go_forward()
            await self._read_out()
        raise MistakeError("there is no earlier page.")

    async def click(self, target: str) -> Result:
        control = await self._find(target, "link, button or checkbox", lambda each: each.role not in TYPED)
        # The pages never move, and only the banner can cover a control. Elsewhere Playwright's checks would only cost.
        await self._locate(control).click(force="cookie_banner" not in self._seen().changes)
        if control.role == "checkbox":
            state = "ticked" if await self._locate(control).is_checked() else "not ticked"
            return self._result(f"{control} is now {state}.")
        if control.role in TYPED:
            return self._result(f"{control} has the focus. Use browser_{'choose' if control.options else 'type'}.")
        await self.page.wait_for_load_state()
        return await self._read_out()

    async def type(self, target: str, text: str, submit: bool = False) -> Result:
        control = await self._find(target, "field", _takes_text)
        if not _takes_text(control):
            raise MistakeError(f"{control} takes no text. Use browser_{'choose' if control.options else 'click'}.")
        await self._locate(control).fill(printable(text))
        if not submit:
            return self._result(f"Typed into {control}.")
        await self._locate(control).press("Enter")
        await self.page.wait_for_load_state()
        return await self._read_out()

    async def choose(self, target: str, option: str) -> Result:
        control = await self._find(target, "drop-down list", lambda each: bool(each.options))
        if not control.options:
            raise MistakeError(f"{control} has no options. Use browser_{'type' if _takes_text(control) else 'click'}.")
        options = [each.casefold() for each in control.options]
        if option.strip().casefold() not in options:
            raise MistakeError(unknown("option", option, control.options))
        place = options.index(option.strip().casefold())
        await self._locate(control).select_option(index=place)
        return self._result(f"{control} is now {dumps(control.options[place])}.")

    async def screenshot(self, whole_page: bool = False) -> Result:
        await self._arrive()
        if whole_page:
            picture = await self.page.screenshot(
                full_page=True, clip={"x": 0, "y": 0, "width": WINDOW[0], "height": _TALLEST_PICTURE}
            )
        else:
            picture = await self.page.screenshot()
        return self._result(f"A picture of {self._address}", screenshot=b64encode(picture).decode())

    def mistaken(self, mistake: MistakeError) -> Result:
        seen = self._seen(missed=mistake.missed)
        if mistake.missed:  # Had no dialog been in the way, it would still have missed a label that is gone.
            seen = seen.model_copy(update={"renamed": self.login.site.renaming_of(mistake.missed) | seen.renamed})
        return Result(f"Error: {mistake}", error=True, page=seen)

    @property
    def _address(self) -> str:
        return self.page.url.removeprefix(ORIGIN)

    async def _arrive(self) -> None:
        """The browser starts at the home page, and a slow page has come by the agent's next look."""
        if self._tree is None:
            await self.open("/")
        if self.login.last and self.login.last.is_loading:
            await self.page.reload()
            await self._read_out()

    async def _read_out(self) -> Result:
        self._tree = Tree(await self.page.aria_snapshot_json(mode="ai"), self._address)
        last = self.login.last
        head = [f"Page: {dumps(last.seen.title if last and last.seen else '')}", f"Address: {self._address}"]
        if last and last.status != 200:
            head.append(f"Status: {last.status}")
        return self._result("\n".join([*head, "", str(self._tree)]))

    def _result(self, text: str, screenshot: str | None = None) -> Result:
        return Result(text, page=self._seen(screenshot=screenshot))

    def _seen(self, **more: str | None) -> PageSeen:
        seen = self.login.last and self.login.last.seen
        return (seen or PageSeen(address="/")).model_copy(update=more)

    async def _find(self, target: str, what: str, suits: Callable[[Control], bool]) -> Control:
        wanted = " ".join(target.split())
        shown = self._tree.controls if self._tree else []
        by_ref = (each for each in shown if each.ref == wanted.strip("[]"))
        if control := next(by_ref, None):
            return control
        await self._arrive()
        assert self._tree
        alike = [each for each in self._tree.controls if each.name.casefold() == wanted.casefold()]
        suitable = list(filter(suits, alike)) or alike
        named = [each for each in suitable if each.name == wanted] or suitable
        if not named:
            raise MistakeError(f"this page has no {what} {dumps(wanted[:200])}. Read the page.", wanted[:200])
        if len({each.url or each.ref for each in named}) > 1:
            raise MistakeError(f"several have that name. Give a reference: {', '.join(map(str, named[:10]))}")
        return named[0]

    def _locate(self, control: Control) -> "Locator":
        return self.page.locator(f"aria-ref={control.ref}")


def _takes_text(control: Control) -> bool:
    return control.role in TYPED and not control.options


def _own_path(address: str) -> str:
    refusal = MistakeError(f"this browser opens only the company's pages, at {ORIGIN}. Give a path, such as /.")
    try:
        parts = urlsplit(printable(address).strip().removeprefix(HOST))
    except ValueError:
        raise refusal from None
    if parts.scheme not in ("", "http", "https") or parts.netloc not in ("", HOST) or not address.isprintable():
        raise refusal
    return "?".join(filter(None, ("/" + parts.path.lstrip("/\\"), parts.query)))
