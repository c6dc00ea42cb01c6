"""How the reference gets about: it clicks what the page shows, and clears whatever is in the way."""

import re
from collections.abc import Iterable

from worktrial.formats.faults import WAIT
from worktrial.formats.record import Json
from worktrial.formats.trace import Call
from worktrial.reference.tool_user import CallError, ToolUser
from worktrial.reference.web_adapter.page import Line, Page, Piece, pieces_of
from worktrial.web.pages.catalogue import Collection, systems
from worktrial.web.pages.fields import YES

MOST_TRIES = 12
_TRIES_IN_AN_OUTAGE = 3
_CODES = {403: "forbidden", 404: "not_found", 409: "conflict", 422: "invalid"}


def _is_own(line: Line) -> bool:
    is_menu = line.role == "navigation" and line.name != "Pages"
    return not is_menu and line.role not in ("row", "term")


class Browsing:
    """It never types an address of its own. It knows a label by any of its wordings, as a reader would by its sense."""

    page: Page

    def __init__(self, client: ToolUser) -> None:
        self.client = client
        self.notice: list[Piece] = []
        """What the application said of the last write."""

    async def start(self) -> None:
        await self._go("browser_read")

    def find(self, wordings: Iterable[str], *roles: str, among: Iterable[Line] | None = None) -> Piece | None:
        lines = self._own_lines() if among is None else among
        return next((each for each in pieces_of(lines) if each.role in roles and each.text in wordings), None)

    def need(self, wordings: Iterable[str], *roles: str, among: Iterable[Line] | None = None) -> Piece:
        if found := self.find(wordings, *roles, among=among):
            return found
        raise self.failure()

    async def click(self, control: Piece) -> None:
        await self._go("browser_click", target=control.ref)

    async def press(self, wordings: Iterable[str]) -> None:
        await self.click(self.need(wordings, "button", "link"))

    async def enter(self, wordings: Iterable[str], text: str) -> None:
        field = self.need(wordings, "textbox", "combobox", "checkbox")
        if field.role == "checkbox":
            if ("checked" in field.state) != (text == YES):
                await self.tick(field)
        elif " of [" in field.state and field.role == "combobox":
            await self.client.use("browser_choose", {"target": field.ref, "option": text or "(none)"})
        else:
            await self.client.use("browser_type", {"target": field.ref, "text": text})

    async def tick(self, box: Piece) -> None:
        await self.client.use("browser_click", {"target": box.ref})

    async def to_system(self, key: str) -> None:
        link = self.need([systems()[key].name], "link", among=self.page.within("navigation", "Systems"))
        await self._go("browser_click", target=link.ref)

    async def to_list(self, collection: Collection) -> None:
        """With no filters."""
        if self.page.address == collection.path and self.page.status == 200:
            return
        if systems()[collection.system].path == collection.path:
            await self.to_system(collection.system)
            return
        if not self.page.address.startswith(f"/{collection.system}/"):
            await self.to_system(collection.system)
        await self.click(self.need([collection.name], "link", among=self.page.within("navigation", "Sections")))

    async def pause(self, tries: int) -> None:
        told = re.search(r"Retry-After: (\d+)", self.page.said_in("alert"))
        await self.client.use(WAIT, {"seconds": int(told[1]) if told else 2**tries})

    def is_hopeless(self, tries: int) -> bool:
        """Faults come at most a few in a row, so a system that stays unavailable is down."""
        is_down = self.page.status == 503 and "unavailable" in self.page.said_in("alert").lower()
        return tries >= (_TRIES_IN_AN_OUTAGE if is_down else MOST_TRIES)

    def failure(self) -> CallError:
        said = self.page.said_in("alert") or f"{self.page.address} lacks a control that is needed."
        code = _CODES.get(self.page.status)
        return CallError(Call(operation="browser", arguments={}, kind="neutral", reply=said, error=True, code=code))

    def _own_lines(self) -> list[Line]:
        """Without the menus and the records, where a label's words may stand for something else."""
        return [line for line in self.page.within("main") if _is_own(line)]

    async def _go(self, tool: str, **arguments: Json) -> None:
        await self._load(tool, arguments)
        tries = 1
        for _ in range(2 * MOST_TRIES):
            again = self.find(["Try again"], "link")
            if button := self._way_through():
                await self._load("browser_click", {"target": button.ref})
            elif self.page.title == "Loading":
                await self._load("browser_read", {})
            elif again and not self.is_hopeless(tries):
                await self.pause(tries)
                tries += 1
                await self._load("browser_click", {"target": again.ref})
            elif "Reload the page" in self.page.said_in("alert"):
                await self._load("browser_open", {"address": self.page.address})
            else:
                return

    def _way_through(self) -> Piece | None:
        """The button of a dialog, a cookie banner or a page that asks to sign in again."""
        lines = self.page.within("dialog") or self.page.within("region", "Cookies")
        if not self.page.within("navigation", "Systems"):
            lines = self.page.lines
        return next((each for each in pieces_of(lines) if each.role == "button"), None)

    async def _load(self, tool: str, arguments: dict[str, Json]) -> None:
        self.page = Page(await self.client.use(tool, arguments))
        if self.page.title != "Loading" and (said := self.page.within("status")):
            self.notice = list(pieces_of(said))
