"""What every tier and transport turns a request into, and what a backend answers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from worktrial.formats.faults import Fault, FaultKind
from worktrial.formats.interface import PageSeen
from worktrial.formats.record import Json
from worktrial.formats.tools import Tool, ToolKind
from worktrial.formats.trace import Change, Source

if TYPE_CHECKING:
    from worktrial.company.view import Company
    from worktrial.gateway.gateway import Gateway


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    arguments: dict[str, Json]
    at: float = 0
    """Seconds of company time since the trial began."""
    handler: "Callable[[Company], Json] | None" = None
    """A tier's own way to serve it, such as a JQL search. It may return a Result, to say what it showed."""
    also: "tuple[Operation, ...]" = ()
    """The further effects of a request that has several. The handler makes all or none."""


@dataclass(frozen=True, slots=True)
class Result:
    value: Json
    error: bool = False
    source: Source = "live"
    gap: str | None = None
    """Why this answer may differ from the real system's."""
    fault: Fault | None = None
    skipped: FaultKind | None = None
    """A fault that was drawn for this call, and could not be served fairly."""
    withheld: Json = None
    """The true reply to a write that landed and reported failure."""
    code: str | None = None
    """The kind of a company's error, such as `not_found`."""
    field: str | None = None
    """The argument that the error is about."""
    shown: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    """What the call did to the rows of an inferred world."""
    page: PageSeen | None = None
    ends: tuple[int, ...] = ()
    """For a request with several effects, how many changes the company had after each."""


class Backend(Protocol):
    """What stands behind the gateway for one trial."""

    @property
    def tools(self) -> Mapping[str, Tool]: ...

    async def handle(self, operation: Operation) -> Result: ...


@runtime_checkable
class Witnessed(Protocol):
    """A backend that can serve writes of unknown fate fairly."""

    async def witness(self, write: Operation) -> Operation | None:
        """A read that would show whether this write, not yet made, took effect."""


@dataclass(frozen=True, slots=True)
class Request:
    """A tier's reading of a call."""

    operation: Operation
    kind: ToolKind
    render: Callable[[Result], Json] = lambda result: result.value
    """What the agent sees of a result or a fault."""
    relay: "Callable[[Gateway], Awaitable[Result]] | None" = None
    """Hands the call to a browser or an MCP server, which comes back to the gateway with operations of its own."""
    inner: bool = False
    """It is one of those."""


class Tier(Protocol):
    @property
    def tools(self) -> Mapping[str, Tool]: ...

    def parse(self, tool: str, arguments: dict[str, Json]) -> Request:
        """The arguments fit the tool's schema. Raises ValueError, in words meant for the agent."""


@runtime_checkable
class Tiered(Tier, Protocol):
    """A backend whose tools are one form, among several, of the company's operations."""

    company: "Company"
    tier_name: str

    def kind_of(self, operation: str) -> ToolKind: ...
