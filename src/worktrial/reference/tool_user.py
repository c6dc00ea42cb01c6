"""What an adapter needs of the solvers' client."""

from typing import NoReturn, Protocol

from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.formats.trace import Call
from worktrial.reference.script import ScriptActions


class CallError(Exception):
    def __init__(self, call: Call) -> None:
        super().__init__(f"{call.operation}: {call.reply[:300]}")
        self.call = call


class ToolUser(Protocol):
    actions: ScriptActions
    memory: dict[str, Json]
    """What an adapter keeps from one operation to the next."""

    async def use(self, tool: str, arguments: Row) -> Json:
        """Call a tool of the tier, and parse its reply."""

    def fail(self) -> NoReturn:
        """Raise the last call as an error."""
