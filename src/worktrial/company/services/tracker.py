"""The issue tracker, and the product's components."""

from typing import Annotated, Literal, TypeAlias, get_args

from worktrial.company.errors import InvalidError
from worktrial.company.service import Service, named
from worktrial.company.tables import CREATED, UPDATED, Column, Row, Table
from worktrial.company.view import Company
from worktrial.formats.record import Json

Status: TypeAlias = Literal["To Do", "In Progress", "In Review", "Done"]
Priority: TypeAlias = Literal["Highest", "High", "Medium", "Low", "Lowest"]
Kind: TypeAlias = Literal["Bug", "Task", "Story", "Epic"]
Resolution: TypeAlias = Literal["Fixed", "Won't Do", "Duplicate", "Cannot Reproduce"]
Relation: TypeAlias = Literal["blocks", "duplicates", "clones", "relates to"]
OPEN = ("To Do", "In Progress", "In Review")
_FIRST_NEW = 141_000
_TRACKED = ("status", "assignee_id", "priority", "resolution")

PROJECTS = Table("projects", "The id is the key.", [Column("name", required=True), Column("lead_id", refers="users")])
COMPONENTS = Table(
    "components",
    "The product's parts: products hold areas, and areas hold components.",
    [
        Column("name", doc="As issues name it.", required=True),
        Column("tag", doc="As tickets name it."),
        Column("level", choices=("product", "area", "component")),
        Column("parent_id", refers="components"),
        Column("project", refers="projects"),
        Column("lead_id", refers="users"),
    ],
    new_id=lambda n: str(10_900 + n),
)
ISSUES = Table(
    "issues",
    "Newest first. The id is the key. An issue counts as open until its status is Done.",
    [
        Column("number", "integer", "The digits of the key, unique across projects."),
        Column("project", required=True, refers="projects"),
        Column("type", choices=get_args(Kind), default="Task"),
        Column("summary", required=True),
        Column("description"),
        Column("status", choices=get_args(Status), default="To Do"),
        Column("priority", choices=get_args(Priority), default="Medium"),
        Column("resolution", choices=get_args(Resolution)),
        Column("component", refers="components.name"),
        Column("assignee_id", refers="users"),
        Column("reporter_id", refers="users"),
        Column("labels", "list"),
        Column("ticket_id", doc="A custom field, often empty: the ticket that it was raised from.", refers="tickets"),
        Column("due_date", "date"),
        CREATED,
        UPDATED,
        Column("resolved_at", "time"),
    ],
    text=("summary", "description"),
    indexes=("status, created_at", "component", "created_at", "updated_at", "number", "ticket_id"),
    order="created_at DESC, id",
)
COMMENTS = Table(
    "issue_comments",
    "Oldest first.",
    [
        Column("issue_id", required=True, refers="issues"),
        Column("author_id", refers="users"),
        Column("body", required=True),
        CREATED,
    ],
    new_id=lambda n: str(29_000_000 + n),
    text=("body",),
    indexes=("issue_id",),
    order="created_at, id",
)
LINKS = Table(
    "issue_links",
    "Each reads as a sentence: the issue blocks the other.",
    [
        Column("issue_id", required=True, refers="issues"),
        Column("type", choices=get_args(Relation), required=True),
        Column("other_id", required=True, refers="issues"),
        CREATED,
    ],
    new_id=lambda n: str(49_000 + n),
    indexes=("issue_id", "other_id"),
    order="created_at, id",
)
HISTORY = Table(
    "issue_history",
    "Each change of an issue's status, assignee, priority or resolution, oldest first.",
    [
        Column("issue_id", refers="issues"),
        Column("field", choices=_TRACKED),
        Column("old_value"),
        Column("new_value"),
        Column("author_id", refers="users"),
        CREATED,
    ],
    new_id=lambda n: str(39_000_000 + n),
    indexes=("issue_id",),
    order="created_at, id",
    journal=True,
)

tracker = Service(
    "tracker",
    "Engineering's issues, and the product's components.",
    [PROJECTS, COMPONENTS, ISSUES, COMMENTS, LINKS, HISTORY],
)
tracker.searches(
    "search",
    ISSUES,
    ("project", "type", "status", "priority", "component", "assignee_id", "reporter_id", "labels", "ticket_id"),
    ("created_at", "updated_at", "resolved_at", "due_date"),
)
tracker.gets("get", ISSUES)
tracker.searches("search_comments", COMMENTS, ("issue_id", "author_id"))
tracker.searches("search_history", HISTORY, ("issue_id", "field"))
tracker.searches("search_links", LINKS, ("issue_id", "other_id", "type"))
tracker.deletes("unlink", LINKS)
tracker.searches("search_components", COMPONENTS, ("name", "tag", "level", "parent_id"))
tracker.searches("search_projects", PROJECTS)
tracker.creates("comment", COMMENTS, ("issue_id", "body"), by="author_id", doc="Comment on an issue.")
tracker.deletes("delete", ISSUES, permission="tracker.delete")


@tracker.write(free_text=("summary", "description"), table="issues", shape="create")
def create(
    company: Company,
    project: Annotated[str, "A project's key."],
    summary: str,
    type: Kind = "Task",
    description: str | None = None,
    priority: Priority = "Medium",
    component: Annotated[str | None, "A component's name."] = None,
    assignee_id: Annotated[str | None, "An employee's id."] = None,
    labels: list[str] | None = None,
    ticket_id: Annotated[str | None, "The helpdesk ticket that it is raised from."] = None,
    due_date: Annotated[str | None, "YYYY-MM-DD."] = None,
) -> Json:
    """Create an issue, in the status To Do."""
    made = [change.after["number"] or 0 for change in company.changes if change.table == "issues" and change.after]
    number = max([_FIRST_NEW, *made]) + 1
    fields = named(type=type, description=description, priority=priority, component=component, labels=labels)
    fields |= named(assignee_id=assignee_id, ticket_id=ticket_id, due_date=due_date, reporter_id=company.caller["id"])
    return company.insert(
        "issues", id=f"{project.upper()}-{number}", number=number, project=project, summary=summary, **fields
    )


@tracker.write(free_text=("summary", "description"), table="issues", shape="update")
def update(
    company: Company,
    id: str,
    summary: str | None = None,
    type: Kind | None = None,
    description: str | None = None,
    priority: Priority | None = None,
    component: Annotated[str | None, "A component's name."] = None,
    assignee_id: Annotated[str | None, "An employee's id."] = None,
    labels: Annotated[list[str] | None, "Replaces all labels."] = None,
    ticket_id: str | None = None,
    due_date: Annotated[str | None, "YYYY-MM-DD."] = None,
) -> Json:
    """Change an issue's fields, but for its status. Fields left out stay as they are; an empty text clears."""
    fields = named(summary=summary, type=type, description=description, priority=priority, component=component)
    fields |= named(assignee_id=assignee_id, labels=labels, ticket_id=ticket_id, due_date=due_date)
    if not fields:
        raise InvalidError("name at least one field to change")
    return _changed(company, id, fields)


@tracker.write(table="issues", shape="update")
def transition(
    company: Company,
    id: str,
    status: Status,
    resolution: Annotated[Resolution | None, "For Done, where it is Fixed by default."] = None,
) -> Json:
    """Move an issue to any other status."""
    issue, done = company.get("issues", id), status == "Done"
    if resolution and not done:
        raise InvalidError("a resolution goes only with the status Done", "resolution")
    closing = {
        "resolution": resolution or issue["resolution"] or "Fixed",
        "resolved_at": issue["resolved_at"] or company.now,
    }
    return _changed(company, id, {"status": status} | (closing if done else dict.fromkeys(closing)))


@tracker.write(table="issue_links", shape="create")
def link(company: Company, issue_id: str, type: Relation, other_id: str) -> Json:
    """Link one issue to another. A link that is there already stays the only one."""
    ends = {"issue_id": company.get("issues", issue_id)["id"], "other_id": company.get("issues", other_id)["id"]}
    if ends["issue_id"] == ends["other_id"]:
        raise InvalidError("an issue cannot be linked to itself", "other_id")
    there = company.rows("issue_links", type=type, **ends)
    return there[0] if there else company.insert("issue_links", type=type, **ends)


def _changed(company: Company, id: str, fields: Row) -> Row:
    before, after = company.get("issues", id), company.update("issues", id, **fields)
    for name in _TRACKED:
        if before[name] != after[name]:
            values = {"old_value": before[name], "new_value": after[name], "author_id": company.caller["id"]}
            company.insert("issue_history", issue_id=id, field=name, **values)
    return after
