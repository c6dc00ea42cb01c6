"""Jira's fields and their fixed values, and what each means in JQL."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from worktrial.company import dates
from worktrial.company.queries.jql import Field, Site
from worktrial.company.queries.sql import NEVER, Value, ranked
from worktrial.company.queries.syntax import QueryError
from worktrial.company.tables import Row
from worktrial.company.vendors.exchange import Request
from worktrial.company.vendors.lookups import Staff, matching
from worktrial.company.vendors.threads import discussed
from worktrial.company.view import Company

FIRST_ID = 2_000_000
"""An issue's id is this plus the number in its key."""
TICKET = "customfield_10050"
_COMMENTED = "nullif(issues.id IN (SELECT issue_id FROM issue_comments), 0)"

# Each value with its id.
STATUSES = {"To Do": "10000", "In Progress": "3", "In Review": "10001", "Done": "10002"}
TRANSITIONS = {"To Do": "11", "In Progress": "21", "In Review": "31", "Done": "41"}
PRIORITIES = {"Lowest": "5", "Low": "4", "Medium": "3", "High": "2", "Highest": "1"}
TYPES = {"Epic": "10000", "Story": "10001", "Task": "10002", "Bug": "10003"}
RESOLUTIONS = {"Fixed": "10000", "Won't Do": "10001", "Duplicate": "10002", "Cannot Reproduce": "10003"}


class Category(NamedTuple):
    id: int
    key: str
    name: str
    colour: str
    statuses: tuple[str, ...]


CATEGORIES = (
    Category(2, "new", "To Do", "blue-gray", ("To Do",)),
    Category(4, "indeterminate", "In Progress", "yellow", ("In Progress", "In Review")),
    Category(3, "done", "Done", "green", ("Done",)),
)


class LinkType(NamedTuple):
    id: str
    inward: str
    outward: str


LINK_TYPES = {
    "Blocks": LinkType("10000", "is blocked by", "blocks"),
    "Cloners": LinkType("10001", "is cloned by", "clones"),
    "Duplicate": LinkType("10002", "is duplicated by", "duplicates"),
    "Relates": LinkType("10003", "relates to", "relates to"),
}


class Described(NamedTuple):
    name: str
    type: str
    column: str
    clauses: tuple[str, ...]


FIELDS = {
    "summary": Described("Summary", "string", "summary", ("summary",)),
    "description": Described("Description", "string", "description", ("description",)),
    "project": Described("Project", "project", "project", ("project",)),
    "issuetype": Described("Issue Type", "issuetype", "type", ("issuetype", "type")),
    "status": Described("Status", "status", "status", ("status",)),
    "statusCategory": Described("Status Category", "statusCategory", "", ("statusCategory",)),
    "priority": Described("Priority", "priority", "priority", ("priority",)),
    "resolution": Described("Resolution", "resolution", "resolution", ("resolution",)),
    "components": Described("Components", "array", "component", ("component",)),
    "assignee": Described("Assignee", "user", "assignee_id", ("assignee",)),
    "reporter": Described("Reporter", "user", "reporter_id", ("reporter",)),
    "creator": Described("Creator", "user", "", ("creator",)),
    "labels": Described("Labels", "array", "labels", ("labels",)),
    "duedate": Described("Due date", "date", "due_date", ("due", "duedate")),
    "created": Described("Created", "datetime", "created_at", ("created", "createdDate")),
    "updated": Described("Updated", "datetime", "updated_at", ("updated", "updatedDate")),
    "resolutiondate": Described("Resolved", "datetime", "resolved_at", ("resolved", "resolutiondate")),
    "comment": Described("Comment", "comments-page", "body", ("comment",)),
    "issuelinks": Described("Linked Issues", "array", "", ("issueLink",)),
    "environment": Described("Environment", "string", "", ("environment",)),
    "fixVersions": Described("Fix versions", "array", "", ("fixVersion",)),
    "versions": Described("Affects versions", "array", "", ("affectedVersion",)),
    TICKET: Described("Zendesk Ticket", "string", "ticket_id", ("cf[10050]", "Zendesk Ticket")),
}
IDS = {described.column: id for id, described in FIELDS.items() if described.column}


def as_server(request: Request) -> bool:
    """Whether to answer as Jira Server does: with `/search`, and users by name. `mcp-atlassian` takes any loopback host
    for one."""
    return bool(request.memory.get("legacy_search")) or request.headers.get("user-agent", "").startswith(
        "mcp-atlassian"
    )


def user_named(staff: Staff, name: str) -> Row | None:
    """On a server, a user's name is their address, and their key is their account id."""
    return next(
        (user for user in staff.by_id.values() if name.lower() in (user["email"], user["tracker_id"].lower())), None
    )


def named(values: Mapping[str, str], name: str) -> list[str]:
    """The value with this name or id."""
    return [value for value, id in values.items() if name.lower() in (value.lower(), id)]


def projects(company: Company) -> dict[str, str]:
    """Each key with its id."""
    return {row["id"]: str(10_000 + n) for n, row in enumerate(company.where("projects"))}


def project_keys(company: Company, name: str) -> list[str]:
    return named(projects(company), name) or [row["id"] for row in company.where("projects", "name = ?", name)]


def component_names(company: Company, name: str) -> list[str]:
    return [row["name"] for row in company.where("components", "id = ? OR name = ?", name, name)]


def site(company: Company) -> Site:
    def keys(name: str) -> list[str]:
        number = int(name) - FIRST_ID if name.isascii() and name.isdigit() and len(name) < 15 else None
        return [row["id"] for row in company.sql("SELECT id FROM issues WHERE id = ? OR number = ?", name, number)]

    def members(arguments: Sequence[str]) -> list[Value]:
        if len(arguments) != 1 or not (found := company.where("users", "department = ?", arguments[0])):
            raise QueryError(
                f"Function 'membersOf' can not generate a list of usernames for group '{', '.join(arguments)}'."
            )
        return [user["id"] for user in found]

    fields = [
        Field(("key", "issuekey", "issue", "id"), "issues.id", "key", keys, sort=("project", "number")),
        Field(("project",), "project", meanings=lambda name: project_keys(company, name)),
        Field(("component",), "component", meanings=lambda name: component_names(company, name)),
        Field(("text",), "1", "text", matching=partial(discussed, company, "issues"), sort=()),
        Field(
            ("comment",),
            _COMMENTED,
            "text",
            matching=partial(discussed, company, "issues", only_comments=True),
            sort=(),
        ),
        *_PLAIN,
    ]
    functions: dict[str, Callable[..., Sequence[Value]]] = {
        "user:currentuser": lambda _: [company.caller["id"]],
        "user:membersof": members,
        "issuetype:standardissuetypes": lambda _: list(TYPES),
        "issuetype:subtaskissuetypes": lambda _: [],
    }
    return Site(fields, dates.moment(company.now), Staff(company, "tracker_id").called, "issues.created_at", functions)


def _history(column: str) -> str:
    return (
        "SELECT old_value AS old, new_value AS new, author_id AS author, created_at AS at, rowid AS place "
        f"FROM issue_history WHERE issue_id = issues.id AND field = '{column}'"
    )


def _choice(id: str, values: Mapping[str, str], *, tracked: bool = True, rank: bool = False) -> Field:
    column = f"issues.{FIELDS[id].column}"
    return Field(
        FIELDS[id].clauses,
        column,
        meanings=lambda name: named(values, name),
        rank=tuple(values) if rank else (),
        history=_history(FIELDS[id].column) if tracked else "",
        sort=(ranked(column, tuple(values)),),
        descending=rank,
    )


def _person(name: str, column: str, history: str = "") -> Field:
    return Field(
        (name,),
        f"issues.{column}",
        "user",
        history=history,
        sort=(f"(SELECT name FROM users WHERE users.id = {column})",),
    )


def _in_category(name: str) -> list[str]:
    return [s for c in CATEGORIES if name.lower() in (str(c.id), c.key, c.name.lower()) for s in c.statuses]


_PLAIN = (
    _choice("issuetype", TYPES, tracked=False),
    _choice("status", STATUSES),
    _choice("priority", PRIORITIES, rank=True),
    _choice("resolution", RESOLUTIONS),
    Field(("statusCategory",), "status", meanings=_in_category, sort=("(status != 'To Do') + (status = 'Done')",)),
    _person("assignee", "assignee_id", _history("assignee_id")),
    _person("reporter", "reporter_id"),
    _person("creator", "reporter_id"),
    Field(
        ("labels",), "nullif(labels, '[]')", elements="(SELECT value COLLATE NOCASE AS value FROM json_each(labels))"
    ),
    Field((*FIELDS[TICKET].clauses, TICKET), "ticket_id"),
    Field(("summary",), "summary", "text", matching=lambda words: matching("issues", words, "summary")),
    Field(("description",), "description", "text", matching=lambda words: matching("issues", words, "description")),
    Field(FIELDS["duedate"].clauses, "due_date", "date", descending=True),
    *(
        Field(FIELDS[id].clauses, f"issues.{FIELDS[id].column}", "time", descending=True)
        for id in ("created", "updated", "resolutiondate")
    ),
    # Every site has these, and this one leaves them empty.
    Field(("environment",), "NULL", "text", matching=lambda _: NEVER),
    *(Field((name,), "NULL", meanings=lambda _: ()) for name in ("fixVersion", "affectedVersion", "parent")),
    Field(("rank",), "NULL", meanings=lambda _: (), sort=("number",)),
)
