"""The pages over HTTP. A login opens one trial's pages and nothing else: it is no token."""

import asyncio
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from worktrial.formats.interface import VISIT, PageSeen
from worktrial.gateway.bodies import body_of
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Result
from worktrial.gateway.served_trial import ServedTrial
from worktrial.gateway.server import TrialServer
from worktrial.web.pages.rendering import POLICY, sign_in_page
from worktrial.web.pages.site import Answer, Site, own_address
from worktrial.web.pages.text import text_of
from worktrial.web.pages.visit import Parameters

PREFIX = "/web"
_BASE = re.compile(rf"{PREFIX}(/[0-9a-f]{{12}}(?=/|$))?")
_MOST_FIELDS = 1000
_SLOW_SECONDS = 3
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _secret() -> str:
    return secrets.token_hex(12)


@dataclass
class Login:
    site: Site
    base: str
    """What the addresses of its pages start with."""
    fail: Callable[[Exception], None]
    """Is told of a fault of worktrial's own, which belongs to the trial."""
    served: ServedTrial | None = None
    """Where the browser is not worktrial's. Each request is then an action in the trace."""
    password: str = field(default_factory=_secret)
    cookie: str = field(default_factory=_secret)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    last: Answer | None = None
    """The latest page."""

    @property
    def user(self) -> str:
        return str(self.site.company.caller["email"])


@dataclass(frozen=True)
class Entrance:
    """What somebody needs to sign in with a browser of their own."""

    url: str
    user: str
    password: str

    @property
    def notice(self) -> str:
        return (
            f"The company's systems are a web application at {self.url}\n"
            f"Sign in with the email {self.user} and the password {self.password}"
        )


class Logins:
    def __init__(self, server: TrialServer, *, at_the_root: bool = False) -> None:
        """A server that only worktrial's own browser uses has the pages at its root."""
        self.server = server
        self._at_the_root = at_the_root
        self._logins: dict[str, Login] = {}
        paths = ["/{path:path}"] if at_the_root else [PREFIX, PREFIX + "/{path:path}"]
        server.router.routes += [Route(path, self._serve, methods=["GET", "POST"]) for path in paths]

    @property
    def cookie_name(self) -> str:
        return f"session-{self.server.port}"  # A browser shares a host's cookies among its ports.

    @contextmanager
    def admit(self, gateway: Gateway, fail: Callable[[Exception], None]) -> Iterator[Login]:
        """For worktrial's own browser, which is given the cookie."""
        with self._kept(Login(Site(gateway), "", fail)) as login:
            yield login

    @contextmanager
    def invite(self, served: ServedTrial, *, shared: bool = False) -> Iterator[Entrance]:
        """Each trial has addresses of its own, so that one browser can be signed in to several. The employees of one
        company have them `shared`."""
        base = PREFIX if shared else f"{PREFIX}/{secrets.token_hex(6)}"
        with self._kept(Login(Site(served.gateway), base, served.fail, served, lock=served.lock)) as login:
            yield Entrance(f"{self.server.url}{base}/", login.user, login.password)

    @contextmanager
    def _kept(self, login: Login) -> Iterator[Login]:
        self._logins[login.cookie] = login
        try:
            yield login
        finally:
            del self._logins[login.cookie]

    async def _serve(self, request: Request) -> Response:
        whole = request.scope["raw_path"].decode("latin-1")
        found = None if self._at_the_root else _BASE.match(whole)
        base = found[0] if found else ""
        path = whole.removeprefix(base) or "/"
        try:
            query, form = _parameters(request.scope["query_string"]), _parameters(await body_of(request))
        except ValueError as error:
            return PlainTextResponse(str(error), 413, _HEADERS)
        if (request.method, path) == ("POST", "/sign-in"):
            return self._sign_in(base, form)
        login = self._login_of(request, base)
        if login is None:
            then = "?".join(filter(None, (path, request.url.query))) if request.method == "GET" else "/"
            return HTMLResponse(sign_in_page(base, then), 200 if path == "/" else 401, _HEADERS)
        if request.method == "HEAD":  # Nobody would see the page, so its reads are not made.
            return HTMLResponse(headers=_HEADERS)
        async with login.lock:
            try:
                answer = await _answer(login, request.method, path, query, form)
            except Exception as error:
                login.fail(error)
                return PlainTextResponse("worktrial failed to serve this page.", 500, _HEADERS)
        if answer.location:
            return Response(status_code=answer.status, headers=_HEADERS | {"Location": answer.location})
        # worktrial's own browser asks again at the agent's next step, so that a slow page costs no wall time.
        refresh = {"Refresh": str(_SLOW_SECONDS)} if answer.is_loading and login.served else {}
        return HTMLResponse(answer.html, answer.status, _HEADERS | refresh)

    def _login_of(self, request: Request, base: str) -> Login | None:
        login = self._logins.get(request.cookies.get(self._cookie_for(base), ""))
        return login if login and login.base == base else None

    def _cookie_for(self, base: str) -> str:
        return self.cookie_name + base.replace("/", "-")

    def _sign_in(self, base: str, form: Parameters) -> Response:
        user, password, then = (form.get(name, [""])[-1].strip() for name in ("user", "password", "then"))
        for login in self._logins.values():
            fits = secrets.compare_digest(password.encode(), login.password.encode())
            if fits and (login.base, login.user.lower()) == (base, user.lower()):
                response = Response(status_code=303, headers=_HEADERS | {"Location": base + own_address(then)})
                response.set_cookie(self._cookie_for(base), login.cookie, path=base or "/", httponly=True)
                return response
        return HTMLResponse(sign_in_page(base, then, "The email or the password is wrong."), 401, _HEADERS)


async def _answer(login: Login, method: str, path: str, query: Parameters, form: Parameters) -> Answer:
    if login.served:
        login.served.on_call()
    answer = await login.site.answer(method, path, query, form, login.base)
    if answer.seen:
        login.last = answer
    if login.served:
        sent = {name: values for name, values in {**query, **form}.items() if not name.startswith("was.")}
        typed = {name: ", ".join(values) for name, values in sent.items() if any(values)}
        said = text_of(answer.html) or f"On to {(answer.location or '').removeprefix(login.base)}"
        result = Result(said, page=answer.seen or PageSeen(address=path))
        login.served.gateway.note(Operation(VISIT, typed), result, f"{method} {path}")
    return answer


def _parameters(encoded: bytes) -> Parameters:
    return parse_qs(encoded.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MOST_FIELDS)
