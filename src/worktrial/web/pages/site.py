"""The application as one trial meets it: which page an address has, and what interrupts the way there."""

from dataclasses import dataclass
from urllib.parse import unquote

from worktrial.formats.faults import RENEW
from worktrial.formats.interface import PageSeen
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Request
from worktrial.web.pages import labels, lists, records
from worktrial.web.pages.catalogue import Action, actions, collections, systems
from worktrial.web.pages.design import Design, Look
from worktrial.web.pages.forms import Forms
from worktrial.web.pages.rendering import rendered
from worktrial.web.pages.visit import Parameters, Redirect, RefusedError, View, Visit

_TITLES = {403: "Not allowed", 404: "Not found", 429: "Too many requests", 503: "Unavailable", 504: "Timed out"}
_OVERLAYS = ("cookie_banner", "whats_new")


@dataclass(frozen=True)
class Answer:
    status: int
    html: str = ""
    location: str | None = None
    seen: PageSeen | None = None
    is_loading: bool = False
    """The page is a placeholder, and asking again gives the real one."""


class Site:
    def __init__(self, gateway: Gateway) -> None:
        assert gateway.company
        self.gateway = gateway
        self.company = gateway.company
        self.design = Design(gateway.faults.seed, gateway.faults.changes)
        self._forms = Forms()
        self._pages = 0
        self._dismissed: set[str] = set()
        self._was_slow = False

    async def answer(self, method: str, path: str, query: Parameters, form: Parameters, base: str = "") -> Answer:
        """`path` is still percent-encoded. `base` is what the site's addresses start with."""
        visit = Visit(self.gateway, self.company, Look(self.design), method, path, query, form)
        try:
            view = await (self._submit(visit) if method == "POST" else self._show(visit))
        except RefusedError as refusal:
            view = self._sign_in(visit) if refusal.needs_login else _refused(refusal)
        if isinstance(view, Redirect):
            return Answer(303, location=base + view.address)
        is_covered = view.template in ("whats_new.html", "loading.html", "expired.html")
        notice = None
        if not is_covered:
            notice, self._forms.notice = self._forms.notice, None
        has_banner = "cookie_banner" in self.design.changes and not ("cookie_banner" in self._dismissed or is_covered)
        if has_banner:
            visit.look.meets("cookie_banner")
        html = rendered(visit, view, base, notice=notice, has_banner=has_banner)
        look = visit.look
        seen = PageSeen(address=visit.address, title=view.title, changes=tuple(look.met), renamed=look.renamed)
        return Answer(view.status, html, seen=seen, is_loading=view.template == "loading.html")

    async def _show(self, visit: Visit) -> View | Redirect:
        if interruption := self._interruption(visit):
            return interruption
        parts = _parts(visit.path)
        if not parts:
            return View("home.html", "Home")
        if visit.path == records.PROFILE:
            return await records.profile(visit)
        if found := _form_at(parts):
            return await self._forms.show(visit, *found)
        system, collection = systems().get(parts[0]), collections().get(parts[1] if len(parts) > 1 else "")
        if system and len(parts) == 1:
            buttons = lists.system_buttons(visit, system.key, None)
            return (
                Redirect(system.path) if system.collections else View("system.html", system.name, {"buttons": buttons})
            )
        if collection and collection.system == parts[0] and len(parts) <= 3:
            return await (
                records.record(visit, collection, parts[2]) if parts[2:] else lists.listing(visit, collection)
            )
        raise RefusedError.not_found("There is no page at this address.")

    async def _submit(self, visit: Visit) -> Redirect:
        if found := _form_at(_parts(visit.path)):
            return await self._forms.submit(visit, *found)
        if visit.path == "/dismiss":
            self._dismissed.update(set(visit.form.get("what", ())).intersection(_OVERLAYS))
        elif visit.path == "/renew":
            await self.renew()
        else:
            raise RefusedError.not_found("There is no form at this address.")
        return Redirect(own_address(visit.form.get("then", ["/"])[-1]))

    def renaming_of(self, usual: str) -> dict[str, str]:
        """What this label has become, on whichever page it is."""
        look = Look(self.design)
        look.say(labels.known_as(usual) or (usual,))
        return look.renamed

    async def renew(self) -> None:
        if self.gateway.faults.has_expired:
            await self.gateway.serve(Request(Operation(RENEW, {}), "neutral", inner=True))

    def _interruption(self, visit: Visit) -> View | None:
        """It stands in place of the page, whose operations are then not made: the agent would not see their results."""
        if self.gateway.faults.has_expired:
            return self._sign_in(visit)
        self._pages += 1
        news_at, slow_at = self.design.interrupts_at("whats_new"), self.design.interrupts_at("slow_page")
        if news_at and self._pages >= news_at and "whats_new" not in self._dismissed:
            visit.look.meets("whats_new")
            return View("whats_new.html", "What’s new")
        if slow_at and self._pages >= slow_at and not self._was_slow:
            self._was_slow = True
            visit.look.meets("slow_page")
            return View("loading.html", "Loading")
        return None

    def _sign_in(self, visit: Visit) -> View:
        if "expired_login" in self.design.changes:
            visit.look.meets("expired_login")
        return View("expired.html", "Your session has expired", status=401)


def own_address(address: str) -> str:
    """A path of this site, or else its front page."""
    is_own = address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable() and address.isascii()
    return address if is_own else "/"


def _parts(path: str) -> list[str]:
    return [unquote(part) for part in path.split("/") if part]


def _form_at(parts: list[str]) -> tuple[Action, str | None] | None:
    if len(parts) not in (3, 4) or not (action := actions().get(f"{parts[0]}.{parts[-1].replace('-', '_')}")):
        return None
    if action.on:
        return (action, parts[2]) if len(parts) == 4 and parts[1] == action.on.table.name else None
    return (action, None) if parts[1:-1] == ["forms"] else None


def _refused(refusal: RefusedError) -> View:
    context = {"message": refusal.message, "may_pass": refusal.fault is not None}
    return View("refused.html", _TITLES.get(refusal.status, "Something went wrong"), context, refusal.status)
