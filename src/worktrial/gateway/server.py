"""The trial server: one HTTP server on loopback for all the trials of a process. A token selects the trial."""

import asyncio
import base64
import secrets
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import uvicorn
from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from worktrial.formats.errors import InputError
from worktrial.gateway.arguments import MAX_MESSAGE
from worktrial.gateway.bodies import body_of
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.served_trial import STOPPED, ServedTrial

_LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
_CLOSING_SECONDS = 1


class TrialServer:
    """Serves `/mcp`, `/call`, `/model/…` and `routes`. Those find their own trial, to refuse as vendors do."""

    def __init__(
        self,
        routes: Sequence[BaseRoute] = (),
        *,
        port: int = 0,
        tls: tuple[Path, Path] | None = None,
        also_named: str | None = None,
    ):
        """`tls` is a certificate and its key. `also_named` is a host name that a browser has been told to find here."""
        self._names = _LOOPBACK | {also_named} if also_named else _LOOPBACK
        self.port = port
        self.tls = tls
        model = Route("/model/{path:path}", self._serve_model, methods=["GET", "POST"])
        call = Route("/call", self._serve_call, methods=["POST"])
        self.router = Router([Route("/mcp", _Asgi(self._serve_mcp)), model, call, *routes], redirect_slashes=False)
        self._trials: dict[str, ServedTrial] = {}
        self._stand_ins: dict[str, Callable[[], None]] = {}
        self._mcp: asyncio.Future[ASGIApp] | None = None
        self._closing = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def url(self) -> str:
        return f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}"

    @contextmanager
    def admit(self, gateway: Gateway, token: str | None = None) -> Iterator[ServedTrial]:
        """The token opens this gateway, and nothing once the block ends."""
        served = ServedTrial(token or _new_token(), gateway)
        self._trials[served.token] = served
        try:
            yield served
        finally:
            del self._trials[served.token]

    def stand_in(self, on_use: Callable[[], None]) -> str:
        """It looks like a trial's token, and opens nothing."""
        token = _new_token()
        self._stand_ins[token] = on_use
        return token

    def served(self, token: str | None) -> ServedTrial | None:
        if token and token in self._stand_ins:
            self._stand_ins[token]()
        return self._trials.get(token or "")

    def trial_of(self, request: HTTPConnection) -> ServedTrial | None:
        """By a bearer token, the password of basic authentication, or an API key header."""
        return next(filter(None, map(self.served, _tokens(request.headers))), None)

    async def __aenter__(self) -> Self:
        try:
            listener = socket.create_server(("127.0.0.1", self.port), backlog=2048)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {self.port} ({error}). Choose another port.") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        certificate, key = self.tls or (None, None)
        config = uvicorn.Config(
            _Asgi(self._serve),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=3600,  # A client that reuses a connection just as it closes would lose a call.
            timeout_graceful_shutdown=_CLOSING_SECONDS,
            ssl_certfile=certificate,
            ssl_keyfile=key,
        )
        config.load()
        self._uvicorn = _Uvicorn(config)
        self._tasks.append(asyncio.create_task(self._uvicorn.serve([listener])))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._uvicorn.should_exit = True
        self._closing.set()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def mcp(self) -> ASGIApp:
        """Started on first use, since the SDK takes a second to import."""
        if self._mcp is None:
            from worktrial.gateway.mcp_transport import session_manager

            manager, ready = session_manager(), asyncio.get_running_loop().create_future()

            async def keep() -> None:
                async with manager.run():
                    ready.set_result(manager.handle_request)
                    await self._closing.wait()

            self._mcp = ready
            self._tasks.append(asyncio.create_task(keep()))
        return await asyncio.shield(self._mcp)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A web page can reach loopback too, under its own name (DNS rebinding) or from its own origin.
        headers = Headers(scope=scope)
        app: ASGIApp = self.router
        if not _is_among("//" + headers.get("host", ""), self._names):
            app = _refusal(421, "The Host must be 127.0.0.1 or localhost.")
        elif "origin" in headers and not _is_among(headers["origin"], self._names):
            app = _refusal(403, "Requests from other origins are refused.")
        await app(scope, receive, send)

    async def _serve_mcp(self, scope: Scope, receive: Receive, send: Send) -> None:
        served = self.trial_of(HTTPConnection(scope))
        app = await self.mcp() if served else _no_token()
        await app({**scope, "trial": served}, receive, send)

    async def _serve_call(self, request: Request) -> Response:
        """For `trial.call`, which needs only the reply's text. The MCP SDK would start a session for each call."""
        served = self.trial_of(request)
        if served is None:
            return _no_token()
        try:
            asked = from_json(await body_of(request, MAX_MESSAGE))  # The SDK's parser, so that both read alike.
        except ValueError as error:
            return _refusal(400, str(error))
        if not isinstance(asked, dict) or not isinstance(asked.get("name"), str):
            return _refusal(400, 'Send {"name": TOOL, "arguments": {…}}, with the name as text.')
        try:
            reply = (await served.call(asked["name"], asked.get("arguments"))).reply
        except Exception:  # The trial keeps it. Its words may hold the key.
            reply = STOPPED
        return JSONResponse({"result": reply})

    async def _serve_model(self, request: Request) -> Response:
        served = self.trial_of(request)
        if served is None:
            return _no_token()
        if served.model is None:
            return _refusal(404, "This agent has no model. Give it one: AGENT:MODEL, or `model` in worktrial.toml.")
        response: Response = await served.model(request)
        return response


class _Asgi:
    """Starlette takes a bare function for a request handler, and an object for an application."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app(scope, receive, send)


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the command's to handle.


def _new_token() -> str:
    return f"wt-{secrets.token_hex(20)}"


def _tokens(headers: Headers) -> Iterator[str]:
    scheme, _, value = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        try:
            value = base64.b64decode(value).decode().rpartition(":")[2]
        except ValueError:
            value = ""
    yield from (value.strip(), headers.get("x-api-key", ""), headers.get("api-key", ""))


def _is_among(url: str, names: frozenset[str]) -> bool:
    try:
        return urlsplit(url).hostname in names
    except ValueError:
        return False


def _refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": {"message": message}}, status)


def _no_token() -> Response:
    return _refusal(401, "Send a trial's token: Authorization: Bearer TOKEN.")
