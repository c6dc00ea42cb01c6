"""The thin client that solvers are written against. It works through the agent's own tools, in any tier."""

from typing import NoReturn

from worktrial.company.service import MAX_PAGE
from worktrial.company.services import OPERATIONS
from worktrial.company.tables import Row
from worktrial.formats.company import FINISH
from worktrial.formats.record import Json, parsed
from worktrial.formats.trace import Call
from worktrial.reference.adapters import ADAPTERS, plugged_in
from worktrial.reference.mutant import Mutant
from worktrial.reference.script import ScriptActions
from worktrial.reference.tool_user import CallError

_READS = {(d.table, d.shape): name for name, d in OPERATIONS.items() if d.kind == "read"}


class Client:
    def __init__(self, actions: ScriptActions, mutant: Mutant) -> None:
        assert actions.context.gateway.tiered
        self.actions = actions
        self.mutant = mutant
        self.memory: dict[str, Json] = {}
        self.closing: str | None = None
        """The summary, once the work is finished."""
        self._adapter = ADAPTERS.get(actions.context.gateway.tiered.tier_name, plugged_in)
        self._last: Call | None = None

    async def find(self, table: str, /, **filters: Json) -> list[Row]:
        """Every page of a search."""
        filters |= {name: sorted(value) for name, value in filters.items() if isinstance(value, set | tuple)}
        if [] in filters.values():
            return []
        page = await self.call(_READS[table, "search"], **filters, limit=MAX_PAGE)
        rows: list[Row] = list(page["items"])
        while page["next_cursor"]:
            page = await self.call(_READS[table, "search"], **filters, limit=MAX_PAGE, cursor=page["next_cursor"])
            rows += page["items"]
        return rows

    async def get(self, table: str, id: str) -> Row:
        if (table, "get") not in _READS:
            return next(iter(await self.find(table, id=id)), None) or self.fail()
        row: Row = await self.call(_READS[table, "get"], id=id)
        return row

    async def call(self, operation: str, /, **arguments: Json) -> Json:
        """Raises CallError."""
        if operation == FINISH:
            return await self.finish(**arguments)
        value: Json = {}
        for name, given in self.mutant.calls((operation, {k: v for k, v in arguments.items() if v is not None})):
            value = await (self._adapter(self, name, given) if name in OPERATIONS else self.use(name, given))
        return value

    async def finish(self, status: str = "done", summary: str = "That is done.", answer: Json = None) -> Json:
        self.closing = ""
        answer = self.mutant.answer(answer)
        for name, report in self.mutant.calls((FINISH, {"status": status, "summary": summary})):
            if name != FINISH:
                await self._adapter(self, name, report)
                continue
            self.closing = self.mutant.words(report["summary"])
            await self.use(FINISH, {**report, "summary": self.closing} | ({} if answer is None else {"answer": answer}))

    async def use(self, tool: str, arguments: Row) -> Json:
        """For adapters: call a tool of the tier, and parse its reply."""
        self._last = await self.actions.call(tool, arguments)
        return self.fail() if self._last.error else parsed(self._last.reply)

    def fail(self) -> NoReturn:
        assert self._last
        raise CallError(self._last)
