"""The tracker through JQL and Jira's issues."""

import re

from worktrial.company import dates
from worktrial.company.tables import Row
from worktrial.company.vendors.jira.adf import text_of
from worktrial.company.vendors.jira.fields import FIELDS, IDS, LINK_TYPES, TICKET, TRANSITIONS
from worktrial.formats.record import Json, dumps
from worktrial.reference.vendor_adapter.session import FINDERS, GETTERS, WRITERS, VendorSession, bounds, serves, time

EVERY = "project IS NOT EMPTY"


async def _employee(session: VendorSession, user: Row | None) -> str | None:
    return await session.employee("tracker_id", user and user["accountId"])


async def _issue(session: VendorSession, issue: Row) -> Row:
    fields = issue["fields"]
    return {
        "id": issue["key"],
        "number": int(issue["key"].rpartition("-")[2]),
        "project": fields["project"]["key"],
        "description": fields["description"] and text_of(fields["description"]),
        "component": next((component["name"] for component in fields["components"]), None),
        **{
            FIELDS[id].column: fields[id] and fields[id]["name"]
            for id in ("issuetype", "status", "priority", "resolution")
        },
        **{FIELDS[id].column: await _employee(session, fields[id]) for id in ("assignee", "reporter")},
        **{FIELDS[id].column: fields[id] for id in ("summary", "labels", "duedate", TICKET)},
        **{FIELDS[id].column: time(fields[id]) for id in ("created", "updated", "resolutiondate")},
    }


async def _search(session: VendorSession, jql: str, **options: Json) -> list[Row]:
    issues: list[Row] = []
    page: Row = {"isLast": False}
    while not page["isLast"]:
        page = await session.use(
            "jira_search", jql=jql, maxResults=100, nextPageToken=page.get("nextPageToken"), **options
        )
        issues += page["issues"]
    return issues


async def _all(session: VendorSession, tool: str, key: str = "values", **arguments: Json) -> list[Row]:
    found: list[Row] = []
    while True:
        page = await session.use(tool, startAt=len(found), maxResults=100, **arguments)
        found += page[key]
        if len(found) >= page["total"]:
            return found


@serves(GETTERS, "issues")
async def _get(session: VendorSession, id: str) -> Row:
    return await _issue(session, await session.use("jira_get_issue", issueIdOrKey=id))


@serves(FINDERS, "issues")
async def _find(session: VendorSession, filters: Row) -> list[Row]:
    return [await _issue(session, issue) for issue in await _search(session, await jql_for(session, filters))]


async def jql_for(session: VendorSession, filters: Row) -> str:
    clauses = []
    for column, id in IDS.items():
        name, values = FIELDS[id].clauses[0], filters.get(column, ())
        if FIELDS[id].type == "user":
            values = [await session.foreign("tracker_id", value) for value in values]
        if values:
            clauses.append(f"{name} IN ({', '.join(dumps(str(value)) for value in values)})")
        for operator, value in bounds(filters, column):  # JQL has no seconds, so an upper bound is rounded up.
            minute = dates.later(value, seconds=59 * (operator == "<"))[:16].replace("T", " ")
            clauses.append(f'{name} {operator} "{minute}"')
    clauses += [
        f"text ~ {dumps(term.lower().lstrip('-'))}"
        for term in re.findall(r'"[^"]*"|[^\s"]*\w[^\s"]*', filters.get("text", ""))
    ]
    return " AND ".join(clauses) or EVERY


async def _comment(session: VendorSession, key: str, comment: Row) -> Row:
    body = comment["body"] if isinstance(comment["body"], str) else text_of(comment["body"])
    author = await _employee(session, comment["author"])
    return {
        "id": comment["id"],
        "issue_id": key,
        "author_id": author,
        "body": body,
        "created_at": time(comment["created"]),
    }


@serves(FINDERS, "issue_comments")
async def _find_comments(session: VendorSession, filters: Row) -> list[Row]:
    async def of(key: str) -> tuple[str, list[Row]]:
        return key.upper(), await _all(session, "jira_get_comments", "comments", issueIdOrKey=key)

    if "issue_id" in filters:
        threads = await session.each(filters["issue_id"], of)
    else:
        jql = f"comment ~ {dumps(filters['text'].lower())}" if "text" in filters else "comment IS NOT EMPTY"
        threads = [
            (one["key"], one["fields"]["comment"]["comments"])
            for one in await _search(session, jql, fields=["comment"])
        ]
    return [await _comment(session, key, comment) for key, comments in threads for comment in comments]


@serves(FINDERS, "issue_history")
async def _find_history(session: VendorSession, filters: Row) -> list[Row]:
    async def of(key: str) -> tuple[str, list[Row]]:
        return key.upper(), await _all(session, "jira_get_changelog", issueIdOrKey=key)

    async def value(item: Row, side: str) -> Json:
        return (
            await session.employee("tracker_id", item[side]) if item["field"] == "assignee" else item[f"{side}String"]
        )

    if "issue_id" in filters:
        logs = await session.each(filters["issue_id"], of)
    else:
        logs = [
            (one["key"], one["changelog"]["histories"])
            for one in await _search(session, EVERY, fields=["key"], expand="changelog")
        ]
    return [
        {
            "id": entry["id"],
            "issue_id": key,
            "field": FIELDS[item["field"]].column,
            "old_value": await value(item, "from"),
            "new_value": await value(item, "to"),
            "author_id": await _employee(session, entry["author"]),
            "created_at": time(entry["created"]),
        }
        for key, entries in logs
        for entry in entries
        for item in entry["items"]
    ]


@serves(FINDERS, "issue_links")
async def _find_links(session: VendorSession, filters: Row) -> list[Row]:
    return [
        {
            "id": link["id"],
            "issue_id": one["key"],
            "type": link["type"]["outward"],
            "other_id": link["outwardIssue"]["key"],
        }
        for one in await _search(session, EVERY, fields=["issuelinks"])
        for link in one["fields"]["issuelinks"]
        if "outwardIssue" in link
    ]


@serves(FINDERS, "projects")
async def _find_projects(session: VendorSession, filters: Row) -> list[Row]:
    projects = await _all(session, "jira_list_projects")
    return [
        {"id": one["key"], "name": one["name"], "lead_id": await _employee(session, one["lead"])} for one in projects
    ]


@serves(FINDERS, "components")
async def _find_components(session: VendorSession, filters: Row) -> list[Row]:
    return await component_rows(session, await _all(session, "jira_list_components"))


async def component_rows(session: VendorSession, components: list[Row]) -> list[Row]:
    rows = []
    ids = {component["name"]: component["id"] for component in components}
    for one in components:
        notes = dict(line.split(": ", 1) for line in one["description"].splitlines())
        noted = {
            "tag": notes.get("Zendesk tag"),
            "level": notes.get("Level"),
            "parent_id": ids.get(notes.get("Part of")),
        }
        rows.append(
            {name: one[name] for name in ("id", "name", "project")}
            | noted
            | {"lead_id": await _employee(session, one["lead"])}
        )
    return rows


async def form_of(session: VendorSession, arguments: Row) -> Row:
    fields: Row = {}
    for column, value in arguments.items():
        id = IDS.get(column, column)
        if id in ("issuetype", "priority", "resolution", "project"):
            fields[id] = {"key" if id == "project" else "name": value}
        elif id == "components":
            fields[id] = [{"name": value}] if value else []
        elif id == "assignee":
            fields[id] = {"accountId": await session.foreign("tracker_id", value)}
        elif id not in ("id", "status"):
            fields[id] = None if value == "" else value
    return fields


@serves(WRITERS, "tracker.create")
async def _create(session: VendorSession, arguments: Row) -> Row:
    made = await session.use("jira_create_issue", fields=await form_of(session, {"type": "Task"} | arguments))
    return arguments | {"id": made["key"]}


@serves(WRITERS, "tracker.update")
async def _update(session: VendorSession, arguments: Row) -> Row:
    await session.use("jira_edit_issue", issueIdOrKey=arguments["id"], fields=await form_of(session, arguments))
    return arguments


@serves(WRITERS, "tracker.transition")
async def _transition(session: VendorSession, arguments: Row) -> Row:
    transition, fields = {"id": TRANSITIONS.get(arguments["status"], "0")}, await form_of(session, arguments)
    await session.use(
        "jira_transition_issue", issueIdOrKey=arguments["id"], transition=transition, fields=fields or None
    )
    return arguments


@serves(WRITERS, "tracker.comment")
async def _add_comment(session: VendorSession, arguments: Row) -> Row:
    made = await session.use("jira_add_comment", issueIdOrKey=arguments["issue_id"], body=arguments["body"])
    return await _comment(session, arguments["issue_id"], made)


def link_type(relation: str) -> str:
    return next((name for name, kind in LINK_TYPES.items() if kind.outward == relation), relation)


@serves(WRITERS, "tracker.link")
async def _link(session: VendorSession, arguments: Row) -> Row:
    ends = {"inwardIssue": {"key": arguments["issue_id"]}, "outwardIssue": {"key": arguments["other_id"]}}
    await session.use("jira_link_issues", type={"name": link_type(arguments["type"])}, **ends)
    return arguments


@serves(WRITERS, "tracker.unlink")
async def _unlink(session: VendorSession, arguments: Row) -> Row:
    await session.use("jira_delete_link", linkId=arguments["id"])
    return {"deleted": arguments["id"]}


@serves(WRITERS, "tracker.delete")
async def _delete(session: VendorSession, arguments: Row) -> Row:
    await session.use("jira_delete_issue", issueIdOrKey=arguments["id"])
    return {"deleted": arguments["id"]}
