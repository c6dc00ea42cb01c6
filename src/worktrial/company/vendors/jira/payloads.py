"""The tracker's rows as Jira shows them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from worktrial.company.tables import Row
from worktrial.company.vendors.exchange import Request
from worktrial.company.vendors.jira import adf
from worktrial.company.vendors.jira.fields import (
    CATEGORIES,
    FIELDS,
    FIRST_ID,
    IDS,
    LINK_TYPES,
    PRIORITIES,
    RESOLUTIONS,
    STATUSES,
    TICKET,
    TYPES,
    Category,
    as_server,
    projects,
)
from worktrial.company.vendors.lookups import Staff
from worktrial.company.view import Company
from worktrial.formats.record import Json

MAX_COMMENTS = 100


def time(stored: str | None) -> str | None:
    return stored and f"{stored[:19]}.000+0000"


def wanted_fields(asked: Sequence[str]) -> list[str]:
    """Jira passes over a name that it does not know."""
    added = {name.lower() for name in asked if not name.startswith("-")} or {"*navigable"}
    removed = {name[1:].lower() for name in asked if name.startswith("-")}
    return [
        id
        for id in FIELDS
        if id.lower() not in removed and (added & {id.lower(), "*all"} or ("*navigable" in added and id != "comment"))
    ]


class Payloads:
    def __init__(self, company: Company, request: Request) -> None:
        self.company = company
        self.rich = request.parts["version"] == "3"
        self.as_server = as_server(request)
        self.base = request.base
        self.api = f"{request.base}/rest/api/{3 if self.rich else 2}"
        self.staff = Staff(company, "tracker_id")

    @cached_property
    def projects(self) -> dict[str, Row]:
        ids = projects(self.company)
        return {
            row["id"]: {
                "self": f"{self.api}/project/{ids[row['id']]}",
                "id": ids[row["id"]],
                "key": row["id"],
                "name": row["name"],
                "projectTypeKey": "software",
                "simplified": False,
            }
            for row in self.company.where("projects")
        }

    @cached_property
    def _components(self) -> dict[str, str]:
        return {row["name"]: row["id"] for row in self.company.sql("SELECT id, name FROM components")}

    def reference(self, issue: Row) -> Row:
        id = FIRST_ID + (issue["number"] or 0)
        return {"id": str(id), "key": issue["id"], "self": f"{self.api}/issue/{id}"}

    def issue(self, issue: Row, fields: Sequence[str], expand: Sequence[str] = ()) -> Row:
        shown = {"expand": "names,changelog", **self.reference(issue)}
        shown["fields"] = {id: self._readers[id](issue) for id in fields}
        if "changelog" in expand:
            histories = self.histories(issue)[::-1]
            shown["changelog"] = {
                "startAt": 0,
                "maxResults": len(histories),
                "total": len(histories),
                "histories": histories,
            }
        return shown

    @cached_property
    def _readers(self) -> dict[str, Callable[[Row], Json]]:
        return {
            "summary": lambda issue: issue["summary"],
            "description": lambda issue: self.text(issue["description"]),
            "project": lambda issue: self.projects[issue["project"]],
            "issuetype": lambda issue: self.issue_type(issue["type"]),
            "status": lambda issue: self.status(issue["status"]),
            "statusCategory": lambda issue: self.status(issue["status"])["statusCategory"],
            "priority": lambda issue: self.choice("priority", PRIORITIES, issue["priority"]),
            "resolution": lambda issue: self.choice("resolution", RESOLUTIONS, issue["resolution"]),
            "components": lambda issue: (
                [self.choice("component", self._components, issue["component"])] if issue["component"] else []
            ),
            "assignee": lambda issue: self.user(issue["assignee_id"]),
            "reporter": lambda issue: self.user(issue["reporter_id"]),
            "creator": lambda issue: self.user(issue["reporter_id"]),
            "labels": lambda issue: issue["labels"],
            "duedate": lambda issue: issue["due_date"],
            "created": lambda issue: time(issue["created_at"]),
            "updated": lambda issue: time(issue["updated_at"]),
            "resolutiondate": lambda issue: time(issue["resolved_at"]),
            "comment": self.comments,
            "issuelinks": self.links,
            "environment": lambda _: None,
            "fixVersions": lambda _: [],
            "versions": lambda _: [],
            TICKET: lambda issue: issue["ticket_id"],
        }

    def text(self, text: str | None) -> Json:
        return adf.document(text) if text and self.rich else text

    def choice(self, kind: str, values: Mapping[str, str], name: str | None) -> Json:
        return name and {"self": f"{self.api}/{kind}/{values[name]}", "id": values[name], "name": name}

    def issue_type(self, name: str | None) -> Json:
        return name and self.choice("issuetype", TYPES, name) | {
            "subtask": False,
            "hierarchyLevel": int(name == "Epic"),
        }

    def status(self, name: str) -> Json:
        category = next(category for category in CATEGORIES if name in category.statuses)
        return self.choice("status", STATUSES, name) | {"statusCategory": self.category(category)}

    def category(self, category: Category) -> Row:
        link = f"{self.api}/statuscategory/{category.id}"
        return {
            "self": link,
            "id": category.id,
            "key": category.key,
            "colorName": category.colour,
            "name": category.name,
        }

    def user(self, id: str | None) -> Json:
        user = self.staff.by_id.get(id or "")
        if user is None:
            return None
        names = {"name": user["email"], "key": user["tracker_id"]} if self.as_server else {}
        return names | {
            "self": f"{self.api}/user?accountId={user['tracker_id']}",
            "accountId": user["tracker_id"],
            "emailAddress": user["email"],
            "displayName": user["name"],
            "active": user["active"],
            "timeZone": "UTC",
            "accountType": "atlassian",
        }

    def link_type(self, name: str) -> Row:
        kind = LINK_TYPES[name]
        return {"name": name, **kind._asdict(), "self": f"{self.api}/issueLinkType/{kind.id}"}

    def link(self, row: Row, seen_from: str | None = None) -> Row:
        """An issue's own list leaves out the end that is the issue."""
        name = next(name for name, kind in LINK_TYPES.items() if kind.outward == row["type"])
        shown = {"id": row["id"], "self": f"{self.api}/issueLink/{row['id']}", "type": self.link_type(name)}
        for side, key in (("inwardIssue", row["issue_id"]), ("outwardIssue", row["other_id"])):
            for issue in self.company.where("issues", "id = ?", key) if key != seen_from else ():
                shown[side] = self.issue(issue, ("summary", "status", "priority", "issuetype"))
        return shown

    def links(self, issue: Row) -> list[Row]:
        rows = self.company.where("issue_links", "?1 IN (issue_id, other_id)", issue["id"])
        return [self.link(row, issue["id"]) for row in rows]

    def component(self, row: Row) -> Row:
        # Jira's components are flat, so teams note the rest in the description.
        parent = next((name for name, id in self._components.items() if id == row["parent_id"]), None)
        notes = {"Level": row["level"], "Part of": parent, "Zendesk tag": row["tag"]}
        shown = {"self": f"{self.api}/component/{row['id']}", "id": row["id"], "name": row["name"]}
        shown["description"] = "\n".join(f"{label}: {value}" for label, value in notes.items() if value)
        return shown | {"lead": self.user(row["lead_id"]), "project": row["project"], "assigneeType": "PROJECT_DEFAULT"}

    def comment(self, issue: Row, row: Row) -> Row:
        author, at = self.user(row["author_id"]), time(row["created_at"])
        link = f"{self.reference(issue)['self']}/comment/{row['id']}"
        return {
            "self": link,
            "id": row["id"],
            "author": author,
            "body": self.text(row["body"]),
            "created": at,
            "updated": at,
        }

    def comments(self, issue: Row, start: int = 0, size: int = MAX_COMMENTS, *, newest_first: bool = False) -> Row:
        rows = self.company.where("issue_comments", "issue_id = ?", issue["id"])[:: -1 if newest_first else 1]
        shown = [self.comment(issue, row) for row in rows[start : start + size]]
        return {"startAt": start, "maxResults": size, "total": len(rows), "comments": shown}

    def histories(self, issue: Row) -> list[Row]:
        return [
            {
                "id": row["id"],
                "author": self.user(row["author_id"]),
                "created": time(row["created_at"]),
                "items": [self._item(row)],
            }
            for row in self.company.where("issue_history", "issue_id = ?", issue["id"])
        ]

    def _item(self, change: Row) -> Row:
        id = IDS[change["field"]]
        item: Row = {"field": id, "fieldtype": "jira", "fieldId": id}
        for side, value in (("from", change["old_value"]), ("to", change["new_value"])):
            if user := id == "assignee" and self.user(value):
                item |= {side: user["accountId"], f"{side}String": user["displayName"]}
            else:
                item |= {side: (STATUSES | PRIORITIES | RESOLUTIONS).get(value), f"{side}String": value}
        return item


def paged(values: Sequence[Json], request: Request, default: int = 50) -> Row:
    start, size = request.number("startAt", 0), min(request.number("maxResults", default, least=1), 100)
    last = start + size >= len(values)
    more = {} if last else {"nextPage": request.link({"startAt": start + size})}
    shown = {"maxResults": size, "startAt": start, "total": len(values), "isLast": last}
    return {"self": request.link({}), **more, **shown, "values": values[start : start + size]}
