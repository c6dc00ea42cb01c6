"""What the adapter has at hand in one trial: the tools, and the ids that it has looked up with them."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from worktrial.company import dates
from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.reference.tool_user import CallError, ToolUser

Step: TypeAlias = Callable[["VendorSession", Json], Awaitable[Json]]
Found = TypeVar("Found")

FINDERS: dict[str, Step] = {}
"""By table: from filters, each of a column's as a list, to at least the rows that fit them."""
GETTERS: dict[str, Step] = {}
WRITERS: dict[str, Step] = {}
"""By operation."""
_NOTES: "WeakKeyDictionary[ToolUser, dict[str, Row]]" = WeakKeyDictionary()


def serves(table: dict[str, Step], name: str) -> Callable[[Step], Step]:
    return lambda step: table.setdefault(name, step)


def time(text: str | None) -> str | None:
    return text and dates.stamp(dates.moment(text))


def bounds(filters: Row, column: str) -> list[tuple[str, Json]]:
    """The comparisons that a range filter stands for."""
    return [(op, filters[column + end]) for end, op in (("_from", ">="), ("_before", "<")) if column + end in filters]


class VendorSession:
    def __init__(self, client: ToolUser) -> None:
        self.client = client
        self._notes = _NOTES.setdefault(client, {})

    def notes(self, topic: str) -> Row:
        return self._notes.setdefault(topic, {})

    def offers(self, tool: str) -> bool:
        return tool in self.client.actions.context.gateway.backend.tools

    async def use(self, tool: str, /, **arguments: Json) -> Json:
        return await self.client.use(tool, {name: value for name, value in arguments.items() if value is not None})

    async def text(self, tool: str, /, **arguments: Json) -> str:
        """A reply that must not be read as JSON, whatever it holds."""
        call = await self.client.actions.call(tool, arguments)
        if call.error:
            raise CallError(call)
        return call.reply

    async def each(self, ids: Iterable[str], get: Callable[[str], Awaitable[Found]]) -> list[Found]:
        """As a search would, it passes over ids that do not exist."""
        found = []
        for id in dict.fromkeys(ids):
            try:
                found.append(await get(id))
            except CallError as error:
                if error.call.code != "not_found":
                    raise
        return found

    async def staff(self) -> Row:
        staff, cursor = self.notes("staff"), None
        while not staff or cursor:
            page = await self.use("directory_search", limit=100, cursor=cursor)
            staff |= {user["id"]: user for user in page["items"]}
            cursor = page["next_cursor"]
        return staff

    async def foreign(self, own_id: str, employee: str | None) -> Json:
        """A vendor's id for an employee. One that is unknown is passed on, for the vendor to refuse."""
        if not employee:
            return None
        known = (user[own_id] for user in (await self.staff()).values() if employee in (user["id"], user["email"]))
        return next(known, employee)

    async def employee(self, own_id: str, foreign: Json) -> str | None:
        users = (await self.staff()).values() if foreign else ()
        return next((user["id"] for user in users if user[own_id] == str(foreign)), None)
