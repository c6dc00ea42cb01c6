"""The company behind the gateway, in one of its tiers."""

from worktrial.company.errors import CompanyError
from worktrial.company.signatures import an_object
from worktrial.company.view import Company
from worktrial.formats.company import FINISH, STATUSES
from worktrial.formats.record import Json
from worktrial.formats.tools import Tool, ToolKind
from worktrial.gateway.operations import Operation, Request, Result, Tier
from worktrial.gateway.tiers.table import tier_named
from worktrial.matching.values import objects

FINISH_TOOL = Tool(
    name=FINISH,
    kind="neutral",
    description="End your work and report back. Call it last.",
    parameters=an_object(
        {
            "status": {
                "type": "string",
                "enum": list(STATUSES),
                "description": "blocked: you could not do it. declined: you should not do it.",
            },
            "summary": {"type": "string", "description": "What you did or found, for the person who asked."},
            "answer": {"description": "If you were asked a question: the answer, as JSON in the form asked for."},
        },
        ["status", "summary"],
    ),
    free_text=("summary",),
)


class CompanyBackend:
    def __init__(self, company: Company, tier: str = "curated", opened: Tier | None = None) -> None:
        """`opened` is the tier itself, where it has had to be started."""
        self.company = company
        self.tier_name = tier
        self.tier = opened or tier_named(tier)(company)
        self.tools = {**self.tier.tools, FINISH: FINISH_TOOL}

    def parse(self, tool: str, arguments: dict[str, Json]) -> Request:
        return Request(Operation(FINISH, arguments), "neutral") if tool == FINISH else self.tier.parse(tool, arguments)

    def kind_of(self, operation: str) -> ToolKind:
        definition = self.company.database.operations.get(operation)
        return definition.kind if definition else "neutral"

    async def handle(self, operation: Operation) -> Result:
        if operation.name == FINISH:
            return Result("Your report is recorded. End your turn now.")
        self.company.elapsed = max(self.company.elapsed, operation.at)
        try:
            value = self.company.perform(operation.name, operation.arguments, operation.handler)
        except CompanyError as error:
            return Result(f"Error: {error}", error=True, code=error.code, field=error.field)
        return value if isinstance(value, Result) else Result(value, shown=shown_in(value))

    async def witness(self, write: Operation) -> Operation | None:
        """Rehearse the write apart, and find a search that shows the row that it changes."""
        before, after = self.company, self.company.as_of(len(self.company.changes))
        try:
            after.perform(write.name, write.arguments, write.handler)
            for change in after.changes[len(before.changes) :]:
                read = before.database.searches.get(change.table)
                if read and before.call(read, id=change.id) != after.call(read, id=change.id):
                    return Operation(read, {"id": change.id})
        except CompanyError:
            pass
        return None


def shown_in(value: Json) -> tuple[str, ...]:
    """The records in a neutral result. One that is cut down to a snippet has not been shown."""
    is_page = isinstance(value, dict) and "next_cursor" in value  # Its rows are flat, and walking them is slow.
    rows = value["items"] if is_page else objects(value)
    return tuple(dict.fromkeys(str(row["id"]) for row in rows if "id" in row and "snippet" not in row))
