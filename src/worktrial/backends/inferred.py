"""Recorded tools with a world behind them: the recording where call and state match, and else a validated rule."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from worktrial.backends.replay import RecordingIndex, Replay, call_key, not_available
from worktrial.formats.record import Json, as_text, dumps
from worktrial.formats.tools import Exchange, Tool
from worktrial.formats.world import Start
from worktrial.gateway.operations import Operation, Result
from worktrial.world.arguments import given
from worktrial.world.notation import decode, encode
from worktrial.world.precedents import FIRST_WRITES, earlier_writes, signature
from worktrial.world.rewording import reworded, rewordings
from worktrial.world.serving import Answer, Copy, Index
from worktrial.world.values import ABSENT, UNKNOWN, Row, at, is_known, replaced
from worktrial.world.views import Sighting

_MAY_BE_MORE = (
    "\n\nApproximate: these are the matches among the records that this test environment holds. There may be others."
)
_LEFT_OUT = "\n\nApproximate: this test environment does not know every field, and has left some out."


class Inferred(Replay):
    """The backend of one trial."""

    def __init__(
        self, tools: Mapping[str, Tool], own: Sequence[Exchange], shared: RecordingIndex, index: Index, start: Start
    ) -> None:
        super().__init__(tools, own, shared)
        self._index, self._start = index, start
        self._world = Copy(index, start)
        self._logged_writes = [n for n, e in enumerate(own) if self._kind_of(e) == "write" and not e.error]

    async def handle(self, operation: Operation) -> Result:
        result = await super().handle(operation)
        tool = self.tools[operation.name]
        if result.source == "acknowledged" and tool.kind in ("handoff", "neutral"):
            answer = self._world.reply_to(tool.name, given(tool, operation.arguments))
            return self._inferred(tool, answer) if answer and answer.is_sure else result
        return result

    def _copy(self) -> Self:
        other = super()._copy()
        other._world = self._world.fork()
        return other

    def _knows(self, name: str) -> bool:
        return isinstance(self._world.state.named_by(name), Row) or super()._knows(name)

    def _read(self, tool: Tool, operation: Operation) -> Result:
        if tool.reads_when:  # No rule is learnt for a tool that does both.
            return super()._read(tool, operation)
        arguments = given(tool, operation.arguments)
        in_step = [n for n in self._matches(tool, operation) if self._is_in_step(n)]
        if in_step and self._is_verbatim():
            return self._seen(tool, arguments, self._serve(self._next_in_order(in_step)))
        is_fresh = not self._written and not self._index.world.changing
        pooled = self._shared.by_key.get(call_key(tool, operation.arguments)) if is_fresh else None
        if pooled and self._still_holds(tool, arguments, result := Result(pooled.result, pooled.error, "pooled")):
            return self._seen(tool, arguments, result)
        answer = self._world.read(tool.name, arguments)
        if answer and answer.is_sure:
            return self._inferred(tool, answer)
        if in_step:
            return self._seen(tool, arguments, self._in_own_words(tool, self._serve(self._next_in_order(in_step))))
        replayed = super()._read(tool, operation)
        if replayed.source in ("recorded", "pooled") and self._still_holds(tool, arguments, replayed):
            return self._seen(tool, arguments, replayed)
        if answer and answer.shown and is_known(answer.value):
            return self._inferred(tool, answer, operation)
        is_stale = replayed.source in ("recorded", "pooled")
        return (
            not_available(operation) if is_stale or (tool.name in self._index.reads and not self._written) else replayed
        )

    def _write(self, tool: Tool, operation: Operation) -> Result:
        if tool.reads_when:
            return super()._write(tool, operation)
        arguments = given(tool, operation.arguments)
        fresh = [n for n in self._matches(tool, operation) if n not in self._served]
        in_step = bool(fresh) and self._is_in_step(fresh[0])
        precedent = None if fresh else self._precedent(tool, arguments)
        if precedent and precedent.error:
            return precedent
        refusal, doubt = self._world.refusal(tool.name, arguments)
        if refusal and not in_step and not precedent:
            return replace(self._inferred(tool, refusal), gap=_gap(operation, refusal.doubt))
        replayed = super()._write(tool, operation)
        if replayed.error:
            return replayed
        counterpart = self._written.in_order[-1][1]
        real = precedent
        outcome = None
        if counterpart is not None and self._is_in_step(counterpart + 1):
            real = self._in_own_words(tool, Result(self._own[counterpart].result, source="recorded"))
            logged = self._start.outcomes.get(str(self._logged_writes.index(counterpart)))
            outcome = reworded(logged, self._rewordings())
        seen = self._sightings(tool, arguments, real) if real else []
        answer, changes = self._world.write(
            tool.name, arguments, self._logged_id(tool, real, counterpart), outcome, seen
        )
        if real:
            result = replace(real, shown=_names(seen))
        elif answer and answer.is_sure and (counterpart is not None or not self._is_blind(tool, arguments)):
            result = replace(self._inferred(tool, answer), gap=replayed.gap)
        elif (
            answer and not answer.is_sure and replayed.source == "acknowledged" and self._index.replies(tool.name).mint
        ):
            result = replace(self._inferred(tool, answer, operation), gap=replayed.gap)  # It has the new id, at least.
        else:
            result = self._in_own_words(tool, replayed)
        is_unlogged = counterpart is None and not precedent
        return replace(
            result, changes=tuple(changes), gap=result.gap or _gap(operation, doubt if is_unlogged else None)
        )

    def _is_blind(self, tool: Tool, arguments: Mapping[str, Json]) -> bool:
        """The write is to a row that may not be there, so the system's words of success would be a guess."""
        return not self._world.names_known_rows(tool.name, arguments)

    def _is_in_step(self, index: int) -> bool:
        """The agent has made the writes that the log made before this call, and no others."""
        made, due = [n for _, n in self._written], [n for n in self._logged_writes if n < index]
        return len(made) == len(due) and set(made) == set(due)

    def _rewordings(self) -> dict[str, Json]:
        """For each text that a logged write gave, what the agent gave in its place."""
        found: dict[str, Json] = {}
        for operation, n in self._written:
            if n is not None:
                found |= rewordings(self._own[n].arguments, operation.arguments, self.tools[operation.name].free_text)
        return found

    def _is_verbatim(self) -> bool:
        return not self._rewordings()

    def _in_own_words(self, tool: Tool, result: Result) -> Result:
        """A recorded answer, with the agent's free text where it shows the logged agent's."""
        if result.source != "recorded" or not (pairs := self._rewordings()):
            return result
        style = self._index.replies(tool.name).style
        old = decode(result.value, style) if isinstance(result.value, str) else result.value
        new = reworded(old, pairs)
        return result if new == old else replace(result, value=encode(new, style), source="inferred")

    def _precedent(self, tool: Tool, arguments: Mapping[str, Json]) -> Result | None:
        """Another session's answer to the same write, from the same state."""
        if not self._index.precedents or not self._index.replays_well(tool.name) or len(self._written) >= FIRST_WRITES:
            return None
        done = [(write.name, given(self.tools[write.name], write.arguments)) for write, _ in self._written]
        found = self._index.precedents.get(
            (signature(tool.name, arguments), earlier_writes(tool.name, arguments, done))
        )
        if found is None:
            return None
        result = Result(found.result, found.error, "pooled")
        own = {(name, row.key) for name, table in self._start.tables.items() for row in table.rows}
        is_shared = own.isdisjoint(row[:2] for row in self._sightings(tool, arguments, result))
        return result if is_shared else None

    def _logged_id(self, tool: Tool, real: Result | None, counterpart: int | None) -> Json:
        """A create gets the id of the logged one that it stands for, so that the task's checks go on to match."""
        creates = [n for n in self._logged_writes if self._own[n].tool == tool.name and n not in self._served]
        for n in creates if counterpart is None else [counterpart]:
            new = self._index.minted(tool.name, self._own[n].arguments, as_text(self._own[n].result))
            if not real and not self._world.has_minted(tool.name, new):
                return new
        return real and self._index.minted(tool.name, self._written.in_order[-1][0].arguments, as_text(real.value))

    def _still_holds(self, tool: Tool, arguments: Mapping[str, Json], result: Result) -> bool:
        """Whether a recorded answer is true of this trial's state, as far as the world can tell."""
        if result.source == "pooled" and not self._index.replays_well(tool.name):
            return False
        views = self._index.replies(tool.name).views
        if (
            any(view.form != "one" and view.entity in self._world.changed for view in views)
            and tool.name in self._index.reads
        ):
            return False
        for entity, key, values, _ in self._sightings(tool, arguments, result):
            row = self._world.state.get(entity, key)
            known = [name for name in values if isinstance(row, Row) and row[name] is not UNKNOWN]
            if row is ABSENT or any(row[name] != values[name] for name in known):  # type: ignore[index]
                return False
            if entity in self._world.changed and isinstance(row, Row) and not is_known(row):
                return False
        return True

    def _sightings(self, tool: Tool, arguments: Mapping[str, Json], result: Result) -> list[Sighting]:
        return [] if result.error else self._index.sightings(tool.name, arguments, as_text(result.value))

    def _seen(self, tool: Tool, arguments: Mapping[str, Json], result: Result) -> Result:
        seen = self._sightings(tool, arguments, result)
        self._world.see(seen)
        return replace(result, shown=_names(seen))

    def _inferred(self, tool: Tool, answer: Answer, unsure: Operation | None = None) -> Result:
        text, shown = self._index.text(tool.name, self._stamped(answer.value)), _names(answer.shown)
        if unsure is None:
            return Result(text, answer.refused, "inferred", shown=shown)
        note = _LEFT_OUT if answer.complete else _MAY_BE_MORE
        return Result(text + note, source="approximate", shown=shown, gap=f"{_call(unsure)} was answered approximately")

    def _stamped(self, value: Json) -> Json:
        """With the stamps of the session's own first reply, whose time is the nearest that is known."""
        for path in self._index.world.stamps:
            replies = (decode(as_text(e.result), self._index.replies(e.tool).style) for e in self._own)
            stamps = (stamp for reply in replies if (stamp := at(reply, path)) is not ABSENT)
            value = replaced(value, path, next(stamps, at(value, path)))
        return value


def _names(rows: Sequence[tuple[str, str] | Sighting]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{row[0]}:{row[1]}" for row in rows))


def _call(operation: Operation) -> str:
    return f"{operation.name} {dumps(operation.arguments)[:200]}"


def _gap(operation: Operation, doubt: str | None) -> str | None:
    return doubt and f"{_call(operation)}: the real tool might have refused it, as {doubt}"
