"""One request for a page: what was asked, the operations made for it, and the answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from worktrial.company.service import Definition
from worktrial.company.tables import Row
from worktrial.company.view import Company
from worktrial.formats.record import Json, as_text
from worktrial.gateway.gateway import Gateway
from worktrial.gateway.operations import Operation, Request, Result
from worktrial.web.pages.design import Look
from worktrial.web.pages.links import Links

Parameters = Mapping[str, list[str]]
_STATUSES = {"not_found": 404, "forbidden": 403, "conflict": 409}


@dataclass(frozen=True)
class View:
    """A template, and what it needs."""

    template: str
    title: str
    context: Row = field(default_factory=dict)
    status: int = 200


@dataclass(frozen=True)
class Redirect:
    address: str


class RefusedError(Exception):
    """An operation that the page needed has failed."""

    def __init__(self, result: Result) -> None:
        self.fault = result.fault if result.fault and result.fault.kind != "latency" else None
        self.code = result.code
        self.field = result.field
        self.status = (self.fault and self.fault.status) or _STATUSES.get(result.code or "", 422)
        self.message = self.fault.message if self.fault else sentence(as_text(result.value).removeprefix("Error: "))

    @property
    def needs_login(self) -> bool:
        return self.fault is not None and self.fault.kind == "expired_credentials"

    @staticmethod
    def not_found(message: str) -> "RefusedError":
        return RefusedError(Result(message, error=True, code="not_found"))


@dataclass
class Visit:
    gateway: Gateway
    company: Company
    look: Look
    method: str
    path: str
    query: Parameters
    form: Parameters
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.links = Links(self.company)

    @property
    def address(self) -> str:
        return address(self.path, self.query)

    def given(self, name: str) -> str:
        return self.query.get(name, [""])[-1].strip()

    async def perform(
        self, definition: Definition, arguments: Row, trim: Callable[[Json], Result] | None = None
    ) -> Json:
        """Through the gateway, like any call. `trim` cuts the result down to what the page will show, so that the trace
        claims no more. Raises RefusedError."""

        def trimmed(company: Company) -> Result:
            assert trim
            return trim(definition.handler(company, **definition.accepted(arguments)))

        results: list[Result] = []

        def keep(result: Result) -> Json:
            results.append(result)
            return result.value

        operation = Operation(definition.name, arguments, handler=trimmed if trim else None)
        await self.gateway.serve(Request(operation, definition.kind, keep, inner=True), f"{self.method} {self.path}")
        (result,) = results
        if result.error:
            raise RefusedError(result)
        return self._mended(result)

    def _mended(self, result: Result) -> Json:
        """A damaged read becomes a warning on the page. A page has its own labels, so a renamed key does not show."""
        fault = result.fault
        if fault and fault.kind in ("missing_field", "stale_read"):
            self.warnings.append(fault.message.replace("Repeat the call", "Reload the page"))
        if fault and fault.renamed_to:
            for row in result.value.get("items", [result.value]):
                if fault.renamed_to in row:
                    row[fault.field] = row.pop(fault.renamed_to)
        return result.value


def address(path: str, query: Mapping[str, Json]) -> str:
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))
