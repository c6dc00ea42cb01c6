"""A vendor's API: endpoints that turn a request into an operation, and its outcome into the vendor's reply."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias
from urllib.parse import unquote, urlencode

from worktrial.company.errors import CompanyError, InvalidError
from worktrial.company.tables import Row
from worktrial.company.view import Company
from worktrial.formats.faults import Fault
from worktrial.formats.record import Json
from worktrial.formats.tools import ToolKind


class VendorError(CompanyError):
    """A failure for which the vendor has a code of its own."""

    def __init__(self, code: str, message: str = "", field: str | None = None) -> None:
        super().__init__(message or code, field)
        self.code = code


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """Still percent-encoded."""
    query: Mapping[str, Sequence[str]] = field(default_factory=dict)
    body: Json = None
    base: str = ""
    """The scheme and host that links in the reply must have."""
    headers: Mapping[str, str] = field(default_factory=dict)
    media: str | None = None
    """An uploaded file."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """The named parts of the path, once an endpoint has matched it."""
    memory: dict[str, Json] = field(default_factory=dict)
    """What the vendors keep between the requests of one trial, such as open cursors."""

    def get(self, name: str, default: str = "") -> str:
        return self.query[name][-1] if self.query.get(name) else default

    def listed(self, name: str) -> list[str]:
        """A parameter that is repeated, or holds commas, or both."""
        return [item.strip() for value in self.query.get(name, ()) for item in value.split(",") if item.strip()]

    def number(self, name: str, default: int, least: int = 0) -> int:
        given = self.get(name) or str(default)
        if not re.fullmatch(r"[0-9]{1,12}", given) or int(given) < least:
            raise InvalidError(f"{name} must be a whole number, {least} or more", name)
        return int(given)

    def link(self, changes: Mapping[str, object]) -> str:
        """This request's URL, with some parameters set and those that are None removed."""
        query = {name: value for name, value in {**self.query, **changes}.items() if value is not None}
        return f"{self.base}{self.path}?{urlencode(query, doseq=True)}".removesuffix("?")


@dataclass(frozen=True)
class Reply:
    status: int
    body: Json
    """A string is sent as it is, and None not at all."""
    headers: Mapping[str, str] = field(default_factory=dict)
    cut: bool = False
    """The connection closes after this much of the body."""


@dataclass(frozen=True)
class Write:
    """Operations that take effect together or not at all. The trace names each."""

    steps: Sequence[tuple[str, Row]]
    payload: Callable[[Company, Row], Json] = lambda company, row: None
    """The reply, from what the first step returned."""
    status: int | None = None
    """Where it is not the endpoint's usual one."""
    whole: bool = False
    """`payload` takes what every step returned, under `rows`."""


@dataclass(frozen=True)
class Action:
    """A request in the gateway's terms."""

    operation: str
    kind: ToolKind
    arguments: Row
    handler: Callable[[Company], Json]
    status: int = 200
    """That of a successful reply."""
    also: Sequence[tuple[str, Row]] = ()
    """A write's further steps."""
    ends: Sequence[int] = ()
    """Once the handler has run, how many changes the company had after each step."""


Handler: TypeAlias = Callable[[Company, Request], Json]


@dataclass(frozen=True)
class Endpoint:
    methods: Sequence[str]
    pattern: re.Pattern[str]
    operation: str | Callable[[Request], str]
    kind: ToolKind
    handler: Handler
    status: int


@dataclass
class Api:
    name: str
    system: str
    """The service behind it."""
    site: str
    """The base of its links when it is called as a tool."""
    prefix: str
    """A pattern for the start of every path."""
    refusal: Callable[[str, str, str | None], Reply]
    """From an error's code, message and field. Beside a CompanyError's codes: no_token, no_route, no_method,
    unreadable."""
    failure: Callable[[Fault, Request], Reply]
    suffix: str = "/?"
    prepared: Callable[[Company, Request], Request] = lambda company, request: request
    """Gives a request one spelling, such as the key in place of an issue's number."""
    headers: Callable[[Request, Json], Mapping[str, str]] = lambda request, body: {}
    """Those of a successful reply."""
    territory: str | None = None
    """A pattern for the start of all the vendor's paths, where there are more than `prefix` covers."""
    endpoints: list[Endpoint] = field(default_factory=list)

    def read(self, route: str, operation: str | Callable[[Request], str]) -> Callable[[Handler], Handler]:
        """`route` is as `GET|POST /issue/{id}`. The function returns the reply's body."""
        return self._declaring(route, operation, "read", 200)

    def write(
        self, route: str, operation: str | Callable[[Request], str], status: int = 200
    ) -> Callable[[Handler], Handler]:
        """The function changes nothing, and returns a Write. `operation` names a request that it cannot read."""
        return self._declaring(route, operation, "write", status)

    def owns(self, path: str) -> bool:
        return re.match(f"{self.territory or self.prefix}(/|$)", path) is not None

    def route(self, request: Request) -> tuple[Endpoint, Request] | Reply:
        found = [
            (endpoint, match) for endpoint in self.endpoints if (match := endpoint.pattern.fullmatch(request.path))
        ]
        for endpoint, match in found:
            if request.method in endpoint.methods:
                return endpoint, replace(request, parts={k: unquote(v) for k, v in match.groupdict("").items()})
        message = f"No endpoint {request.method} {request.path[:200]}."
        return self.refusal("no_method" if found else "no_route", message, None)

    def action(self, company: Company, endpoint: Endpoint, request: Request) -> Action:
        request = self.prepared(company, request)
        name = endpoint.operation if isinstance(endpoint.operation, str) else endpoint.operation(request)
        named = {key: value for key, value in request.parts.items() if key == "id" or key.endswith("_id")}
        if endpoint.kind == "read":
            asked = {"request": f"{request.method} {replace(request, base='').link({})}"}
            asked |= {"body": request.body} if request.body else {}
            return Action(name, "read", named | asked, lambda company: self._read(company, endpoint, request))
        try:
            with company.opened():
                write: Write = endpoint.handler(company, request)
        except CompanyError as error:
            return Action(name, "write", named, _raising(error))
        name, arguments = write.steps[0]
        ends: list[int] = []
        handler = partial(_written, write, ends)
        return Action(name, "write", arguments, handler, write.status or endpoint.status, write.steps[1:], ends)

    def _read(self, company: Company, endpoint: Endpoint, request: Request) -> Json:
        company.require(f"{self.system}.read")
        return endpoint.handler(company, request)

    def _declaring(
        self, route: str, operation: str | Callable[[Request], str], kind: ToolKind, status: int
    ) -> Callable[[Handler], Handler]:
        methods, path = route.split(" ")
        pattern = re.compile(
            self.prefix + re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+?)", path.replace(".", r"\.")) + self.suffix
        )

        def declare(handler: Handler) -> Handler:
            self.endpoints.append(Endpoint(methods.split("|"), pattern, operation, kind, handler, status))
            return handler

        return declare


def _written(write: Write, ends: list[int], company: Company) -> Json:
    ends.clear()  # It may have been rehearsed.
    rows = []
    for operation, arguments in write.steps:
        rows.append(company.call(operation, **arguments))
        ends.append(len(company.changes))
    return write.payload(company, {"rows": rows} if write.whole else rows[0])


def _raising(error: CompanyError) -> Callable[[Company], Json]:
    """A request that cannot be read still takes the gateway's path, to be permitted and recorded like any other."""

    def handler(company: Company) -> Json:
        raise error

    return handler


def retry_after(fault: Fault) -> dict[str, str]:
    return {"Retry-After": str(fault.retry_after)} if fault.retry_after else {}
