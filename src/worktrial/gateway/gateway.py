"""The one path that every tool call takes."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from worktrial.formats.errors import unknown
from worktrial.formats.own_settings import Descriptions, Renames
from worktrial.formats.record import Json, as_text
from worktrial.formats.tools import Tool, ToolKind
from worktrial.formats.trace import NOT_REPLICATED, Call, Event, Gap
from worktrial.gateway.arguments import as_object, validate
from worktrial.gateway.faults.injector import Faults
from worktrial.gateway.operations import Backend, Operation, Request, Result, Tiered
from worktrial.matching.values import with_defaults

_NO_RENAMES = Renames()
_MOST_UNREPLICATED = 200


def _nobody(*told: object) -> None:
    """Stands where nobody listens."""


class Gateway:
    def __init__(
        self, backend: Backend, events: list[Event], faults: Faults | None = None, renames: Renames | None = None
    ) -> None:
        self.backend = backend
        self.events = events
        self.faults = faults or Faults()
        self.withheld: Json = None
        """The true reply to the last call, if a fault kept it from the agent. Only scripted agents may read it."""
        # Matching a protocol is slow, and one attribute rules out most backends.
        self.tiered = backend if hasattr(backend, "tier_name") and isinstance(backend, Tiered) else None
        self.renames = renames.among(backend.tools) if renames and not self.tiered else _NO_RENAMES
        """The agent meets today's names. The trace, the faults and the checks keep the task's."""
        self._undone = self.renames.undone() if self.renames else _NO_RENAMES
        self.descriptions: Descriptions | None = None
        self.company = self.tiered.company if self.tiered else None
        self.intervene: Callable[[Operation, ToolKind], Result | None] = _nobody
        """Lets people act ahead of a call, and refuse it."""
        self.excuse: Callable[[float], None] = _nobody
        """Is told of the time that a browser or an MCP server took, which is not the agent's."""
        self.not_offered: frozenset[str] = frozenset()
        """Tools of the tier that this agent does without."""
        self.not_replicated: dict[str, None] = {}
        """The requests to vendors that no replica answers, in order."""
        self._noted = 0
        self.note_changes()

    @property
    def tools(self) -> Sequence[Tool]:
        offered = tuple(map(self.renames.tool, self.task_tools)) if self.renames else self.task_tools
        return tuple(map(self.descriptions.applied, offered)) if self.descriptions else offered

    @property
    def task_tools(self) -> Sequence[Tool]:
        """What is offered, in the task's own words."""
        return self.faults.offered(tool for name, tool in self.backend.tools.items() if name not in self.not_offered)

    def drop_listeners(self) -> None:
        """They hold the gateway in turn, so the whole trial would stay in memory until the next garbage collection."""
        self.intervene = self.excuse = _nobody

    async def call(self, name: str, arguments: Json) -> Call:
        """Serve a call as the agent made it. A malformed one gets an error that the agent can act on."""
        if self.renames:
            return await self._call_by_new_names(name, arguments)
        tool = self.backend.tools.get(name) or self.faults.tools.get(name)
        given: dict[str, Json] = {}
        try:
            given = as_object(arguments)
            if tool is None or name in self.not_offered:
                raise ValueError(unknown("tool", name, self.backend.tools.keys() - self.not_offered))
            if misled := self.faults.misled(tool, given):
                return self._record(Operation(name, given), tool.kind, misled)
            validate(tool, given)
            request = self.tiered.parse(name, given) if self.tiered and name in self.backend.tools else None
        except ValueError as error:
            refusal = Result(f"Error: {error}", error=True, source="rejected")
            return self._record(Operation(name, given), tool.kind if tool else "neutral", refusal)
        if request:
            return await self.serve(request, name, given)
        return await self.operate(Operation(name, with_defaults(given, tool.parameters)))

    async def _call_by_new_names(self, name: str, arguments: Json) -> Call:
        """An old name is as unknown here as it is to the renamed system."""
        offered = {**self.faults.tools, **self.backend.tools}
        old = self._undone.tools.get(name, name)
        tool = offered.get(old) if self.renames.tools.get(old, old) == name else None
        given: dict[str, Json] = {}
        try:
            given = as_object(arguments)
            if tool is None:
                raise ValueError(unknown("tool", name, (tool.name for tool in self.tools)))
            shown, renamed = self.renames.tool(tool), self.renames.arguments.get(old, {})
            if gone := sorted(given.keys() & renamed.keys() - renamed.values()):
                raise ValueError(unknown("argument", gone[0], shown.parameters["properties"]))
            operation = Operation(old, with_defaults(self._undone.call(name, given)[1], tool.parameters))
            if misled := self.faults.misled(tool, operation.arguments, renamed):
                return self._record(operation, tool.kind, misled, name, given)
            validate(shown, given)
        except ValueError as error:
            refusal = Result(f"Error: {error}", error=True, source="rejected")
            return self._record(Operation(old, given), tool.kind if tool else "neutral", refusal, name)
        return await self.serve(Request(operation, tool.kind_of(operation.arguments)), name, given)

    async def serve(self, request: Request, tool: str | None = None, given: dict[str, Json] | None = None) -> Call:
        """Serve what a tier made of a call. The trace keeps the operation, and the call as the agent knew it."""
        operation = request.operation
        if request.relay:
            started = time.monotonic()
            result = await request.relay(self)
            self.excuse(time.monotonic() - started)
        else:
            result = await self.perform(operation, request.kind)
        tool, given = None if tool == operation.name else tool, None if given == operation.arguments else given
        rendered = replace(result, value=request.render(result))
        return self._record(operation, request.kind, rendered, tool, given, inner=request.inner)

    def note(self, operation: Operation, result: Result, tool: str) -> None:
        """Record an action that the agent took by its own means, after the operations that came of it."""
        self._record(operation, "neutral", result, tool)

    def note_unreplicated(self, vendor: str, request: str, reply: Json, *, inner: bool) -> None:
        """The real vendor might have answered, so work that is missing afterwards may not be the agent's fault."""
        if len(self.not_replicated) < _MOST_UNREPLICATED:
            self.not_replicated[request] = None
        gap = f"{request} is not replicated"
        result = Result(reply, error=True, source="unavailable", code=NOT_REPLICATED, gap=gap)
        self._record(Operation(f"{vendor}.{NOT_REPLICATED}", {}), "neutral", result, request, inner=inner)

    def note_changes(self, end: int | None = None) -> None:
        """Put the company's new row changes in the trace. Call it after a person has written."""
        if company := self.company:
            fresh = company.changes[self._noted : end]
            self.events += [change for change in fresh if not company.tables[change.table].journal]
            self._noted += len(fresh)

    async def operate(self, operation: Operation) -> Call:
        """Serve and record a valid operation, with no tier in between."""
        if self.tiered and operation.name not in self.faults.tools:
            return await self.serve(Request(operation, self.tiered.kind_of(operation.name)))
        tool = self.backend.tools.get(operation.name) or self.faults.tools[operation.name]
        kind = tool.kind_of(operation.arguments)
        return self._record(operation, kind, await self.perform(operation, kind))

    async def perform(self, operation: Operation, kind: ToolKind) -> Result:
        """Serve one operation, whichever tier or transport brought it."""
        if operation.name in self.faults.tools and operation.name not in self.backend.tools:
            return self.faults.serve(operation)
        for effect in (operation, *operation.also):
            if refusal := self.intervene(effect, kind):
                return refusal
        if operation.at != self.faults.clock.seconds:
            operation = replace(operation, at=self.faults.clock.seconds)
        result = await self.faults.around(operation, kind, self.backend)
        self.withheld = result.withheld
        return result

    def _record(
        self,
        operation: Operation,
        kind: ToolKind,
        result: Result,
        tool: str | None = None,
        given: dict[str, Json] | None = None,
        *,
        inner: bool = False,
    ) -> Call:
        call = Call(
            operation=operation.name,
            arguments=operation.arguments,
            kind=kind,
            reply=as_text(result.value),
            error=result.error,
            source=result.source,
            fault=result.fault,
            skipped=result.skipped,
            tool=tool,
            given=given,
            code=result.code,
            shown=() if result.error else result.shown,
            inner=inner,
            page=result.page,
        )
        self.events += [call, *result.changes]
        if operation.also:
            self._record_further(call, operation.also, result.ends)
        self.note_changes()
        if result.gap:
            self.events.append(Gap(limit="replay", detail=result.gap))
        return call

    def _record_further(self, call: Call, effects: Sequence[Operation], ends: Sequence[int]) -> None:
        """An effect is made with the first or not at all, and only the first carries the fault."""
        joined = {"inner": True, "joined": True, "error": not call.wrote, "fault": None, "skipped": None, "given": None}
        for effect, end in zip_longest(effects, ends[: len(effects)]):
            self.note_changes(end)
            self.events.append(
                call.model_copy(update=joined | {"operation": effect.name, "arguments": effect.arguments})
            )
