"""Recorded tools: answer a candidate's calls from what the logs saw."""

import json
import re
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from itertools import chain
from typing import Self

from worktrial.backends.arithmetic import evaluate
from worktrial.backends.search import approximate
from worktrial.backends.witnesses import rehearsed
from worktrial.backends.written import Written
from worktrial.formats.record import Json, as_text, dumps, parsed
from worktrial.formats.tools import Exchange, Recording, Tool, ToolKind
from worktrial.gateway.operations import Operation, Result
from worktrial.matching.arguments import MOST_TO_COMPARE, unlike
from worktrial.matching.values import identifiers, is_a_wrapper, meaning, with_defaults, without
from worktrial.world.serving import Index

_WORD = re.compile(r"\w+")
_ACKNOWLEDGED = {"status": "accepted"}
_NOT_AVAILABLE = (
    "Not available: this test environment has no recorded answer to that call. It says nothing of the data."
)
_BEFORE_CHANGE = "\n\nNote: this is the record as it stood before your change, which it does not show."


def call_key(tool: Tool, arguments: Mapping[str, Json]) -> Hashable:
    """Equal for calls that mean the same. A search's words are its meaning; a write's free text is not."""
    free = () if tool.kind_of(arguments) == "read" else tool.free_text
    return tool.name, _meaning_of(dumps(with_defaults(arguments, tool.parameters)), free)


@lru_cache(maxsize=16_384)  # Each trial of a task makes much the same calls, and has the same recording.
def _meaning_of(arguments: str, free: tuple[str, ...]) -> Hashable:
    return meaning(json.loads(arguments), free)


def not_available(operation: Operation) -> Result:
    gap = f"{operation.name} {dumps(operation.arguments)[:200]} is not in the recording"
    return Result(_NOT_AVAILABLE, error=True, source="unavailable", gap=gap)


class RecordingIndex:
    """A shared recording, indexed once for all the trials that use it."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording

    @cached_property
    def by_key(self) -> dict[Hashable, Exchange]:
        tools = {tool.name: tool for tool in self.recording.tools}
        return {call_key(tools[r.tool], r.arguments): r for r in self.recording.reads if r.tool in tools}

    @cached_property
    def world(self) -> Index | None:
        world = self.recording.world
        tools = {tool.name: tool for tool in self.recording.tools}
        return Index(world, tools) if world else None

    @cached_property
    def words(self) -> frozenset[str]:
        return _words(self.recording.reads)


class Replay:
    """The backend of one trial."""

    def __init__(
        self, tools: Mapping[str, Tool], own: Sequence[Exchange], shared: RecordingIndex | None = None
    ) -> None:
        self.tools = tools
        self._own = own
        self._shared = shared or RecordingIndex(Recording())
        self._served: set[int] = set()
        self._written = Written()

    async def handle(self, operation: Operation) -> Result:
        tool = self.tools[operation.name]
        if tool.kind_of(operation.arguments) == "read":
            return self._read(tool, operation)
        if tool.kind == "write":
            return self._write(tool, operation)
        if tool.kind == "neutral" and (value := evaluate(operation.arguments)) is not None:
            return Result(value)
        matches = self._matches(tool, operation)
        return self._serve(matches[0]) if matches else Result(_ACKNOWLEDGED, source="acknowledged")

    async def witness(self, write: Operation) -> Operation | None:
        names = subjects(write.arguments)
        reads = (e for e in self._own if self._kind_of(e) == "read" and names & subjects(e.arguments))
        return await rehearsed(write, (Operation(read.tool, read.arguments) for read in reads), self._copy)

    @cached_property
    def _own_by_key(self) -> dict[Hashable, list[int]]:
        places: dict[Hashable, list[int]] = {}
        for n, exchange in enumerate(self._own):
            if exchange.tool in self.tools:
                places.setdefault(call_key(self.tools[exchange.tool], exchange.arguments), []).append(n)
        return places

    @cached_property
    def _own_writes(self) -> dict[Hashable, list[int]]:
        """By subject, the recorded writes that took effect."""
        places: dict[Hashable, list[int]] = {}
        for n, exchange in enumerate(self._own):
            if self._kind_of(exchange) == "write" and not exchange.error:
                for name in subjects(exchange.arguments):
                    places.setdefault(name, []).append(n)
        return places

    @cached_property
    def _own_by_tool(self) -> dict[str, dict[str | None, list[int]]]:
        """And then by the first id in the call."""
        places: dict[str, dict[str | None, list[int]]] = {}
        for n, exchange in enumerate(self._own):
            places.setdefault(exchange.tool, {}).setdefault(_first_id(exchange.arguments), []).append(n)
        return places

    @cached_property
    def _untouched(self) -> list[Exchange]:
        return [e for n, e in enumerate(self._own) if not self._writes_before(n, subjects(e.arguments))]

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return _words(self._own)

    def _kind_of(self, exchange: Exchange) -> ToolKind:
        return self.tools[exchange.tool].kind_of(exchange.arguments)

    def _copy(self) -> Self:
        other = copy(self)
        other._served, other._written = set(self._served), self._written.fork()
        return other

    def _matches(self, tool: Tool, operation: Operation) -> list[int]:
        key = call_key(tool, operation.arguments)
        found = list(self._own_by_key.get(key, ()))
        if found or tool.kind_of(operation.arguments) == "read":
            return found
        by_id = self._own_by_tool.get(tool.name, {})
        named = by_id.get(_first_id(operation.arguments), [])
        if len(by_id) <= MOST_TO_COMPARE:
            named = sorted(chain.from_iterable(by_id.values()))
        # As in grading, a write may say more about a nested item than the logged one did.
        given = without(operation.arguments, tool.free_text)
        recorded = {n: without(self._own[n].arguments, tool.free_text) for n in named}
        return [n for n in named if not unlike(given, recorded[n]) and set(given) <= set(recorded[n])]

    def _serve(self, index: int) -> Result:
        self._served.add(index)
        return Result(self._own[index].result, self._own[index].error, "recorded")

    def _write(self, tool: Tool, operation: Operation) -> Result:
        matches = self._matches(tool, operation)
        fresh = [n for n in matches if n not in self._served]
        # An error that a later write cured is not repeated to an agent that has made that write first.
        made, names = self._written.matched, subjects(operation.arguments)
        fresh = [n for n in fresh if not self._own[n].error or made.isdisjoint(range(n + 1, matches[-1]))]
        if fresh or (matches and self._own[matches[-1]].error):
            index = fresh[0] if fresh else matches[-1]
            recorded = self._serve(index)
            if recorded.error:
                return recorded
            self._written.add(operation, index, names)
            # The recorded answer would show the log's earlier changes to this record, and so give them away.
            skipped = self._writes_before(index, names) - made
            return Result(_ACKNOWLEDGED, source="acknowledged") if skipped else recorded
        self._written.add(operation, None, names)
        # The right change to the right record, with a mistaken id in it, is a slip that the real tool would let the
        # agent mend. A write to another record, or of another kind, is the agent's own.
        named = identifiers(without(operation.arguments, tool.free_text))
        is_near = next(iter(named), None) in self._own_by_tool.get(tool.name, {})
        strange = [name for name in named if is_near and not self._knows(name)]
        gap = (
            f"{tool.name} named {strange[0]}, which no log saw; the real tool might have refused it"
            if strange
            else None
        )
        return Result(_ACKNOWLEDGED, source="acknowledged", gap=gap)

    def _knows(self, name: str) -> bool:
        unknown = set(_WORD.findall(name.lower())) - self._shared.words
        return not unknown or unknown <= self._own_words

    def _read(self, tool: Tool, operation: Operation) -> Result:
        names = subjects(operation.arguments) if self._written or self._own_writes else set()
        made, matches = self._written.to(names), self._matches(tool, operation)
        if matches and not (names or made):
            return self._serve(self._next_in_order(matches))
        # A recorded read holds for an agent that has made the same writes to that record, and no others.
        states = {n: self._writes_before(n, names) for n in matches}
        if current := [n for n, state in states.items() if state == set(made)]:
            return self._serve(self._next_in_order(current))
        earlier = [n for n, state in states.items() if state <= set(made)]
        pooled = self._shared.by_key.get(call_key(tool, operation.arguments))
        known = self._own[earlier[-1]] if earlier else pooled
        if known and not made:
            return Result(known.result, known.error, "pooled")
        if known and not known.error:
            return self._after_change(known, made[-1])
        call = f"{tool.name} {dumps(operation.arguments)[:200]}"
        if found := approximate(operation, [*self._untouched, *self._shared.recording.reads]):
            return Result(found, source="approximate", gap=f"{call} was answered approximately")
        return not_available(operation)

    def _next_in_order(self, matches: list[int]) -> int:
        """Polling gets the recorded answers in turn, then the last again. Writes that the log made first count too."""
        since = [n for n in matches if n > self._written.latest] or matches[-1:]
        return next((n for n in since if n not in self._served), since[-1])

    def _writes_before(self, index: int, names: set[Hashable]) -> set[int | None]:
        return {n for name in names for n in self._own_writes.get(name, ()) if n < index}

    def _after_change(self, read: Exchange, write: int | None) -> Result:
        """A write often returns the changed record, which is what a read would now show."""
        before = parsed(as_text(read.result))
        faithful = write is not None and self._writes_before(write, subjects(read.arguments)) <= self._written.matched
        after = None if write is None or not faithful else parsed(as_text(self._own[write].result))
        if isinstance(before, dict) and before and _has_fields_of(before, after):
            return Result(after, source="recorded")
        gap = None if write is None else f"{read.tool} was answered as it stood before the agent's change"
        return Result(as_text(read.result) + _BEFORE_CHANGE, source="approximate", gap=gap)


def _has_fields_of(wanted: Json, other: Json) -> bool:
    """At every depth, since the envelopes of all a system's tools are alike."""
    if not isinstance(wanted, dict):
        return True
    if not isinstance(other, dict):
        return False
    return all(name in other and _has_fields_of(value, other[name]) for name, value in wanted.items())


def _first_id(arguments: Mapping[str, Json]) -> str | None:
    return next(iter(identifiers(arguments)), None)


def _words(exchanges: Sequence[Exchange]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(f"{dumps(e.arguments)} {as_text(e.result)}" for e in exchanges).lower()))


def subjects(arguments: Mapping[str, Json]) -> set[Hashable]:
    """The records that a call is about. Nested ids, such as an order's items, are parts and not its subject."""
    plain = {key: value for key, value in arguments.items() if not isinstance(value, dict | list)}
    wrapped = [subjects(value) for key, value in arguments.items() if isinstance(value, dict) and is_a_wrapper(key)]
    return {meaning(name) for name in identifiers(plain)}.union(*wrapped)
