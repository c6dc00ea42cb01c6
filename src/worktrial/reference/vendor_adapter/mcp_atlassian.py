"""The tracker through the tools of `mcp-atlassian`, which has shapes of its own for Jira's payloads."""

from worktrial.company.tables import Row
from worktrial.company.vendors.jira.fields import FIELDS, TICKET, TRANSITIONS
from worktrial.formats.record import Json, dumps
from worktrial.reference.vendor_adapter import jira
from worktrial.reference.vendor_adapter.session import Step, VendorSession, serves, time

FINDERS: dict[str, Step] = {}
GETTERS: dict[str, Step] = {}
WRITERS: dict[str, Step] = {}
_MOST_IN_A_PAGE = 50


async def _employee(session: VendorSession, user: Row | None) -> str | None:
    return await session.employee("tracker_id", user and user.get("key"))


async def _issue(session: VendorSession, issue: Row) -> Row:
    """It leaves out whatever is empty."""
    row = {name: issue.get(name) for name in ("summary", "description")}
    row |= {"id": issue["key"], "number": int(issue["key"].rpartition("-")[2]), "project": issue["project"]["key"]}
    row |= {name: issue.get(name, {}).get("name") for name in ("status", "priority", "resolution")}
    row |= {"type": issue["issue_type"]["name"], "component": next(iter(issue.get("components", ())), None)}
    row |= {"labels": issue.get("labels", []), "due_date": issue.get("duedate")}
    row["ticket_id"] = issue.get(TICKET, {}).get("value")
    for id in ("assignee", "reporter"):
        row[FIELDS[id].column] = await _employee(session, issue.get(id))
    for id in ("created", "updated", "resolutiondate"):
        row[FIELDS[id].column] = time(issue.get(id, "").removesuffix(" UTC") or None)
    return row


async def _search(session: VendorSession, jql: str, **options: Json) -> list[Row]:
    issues: list[Row] = []
    while True:
        paging = {"start_at": len(issues), "limit": _MOST_IN_A_PAGE}
        page = await session.use("jira_search", jql=jql, fields="*all", **paging, **options)
        issues += page["issues"]
        if len(issues) >= page["total"]:
            return issues


def _about(filters: Row) -> str:
    keys = ", ".join(map(dumps, filters.get("issue_id", ())))
    return f"key IN ({keys})" if keys else jira.EVERY


@serves(GETTERS, "issues")
async def _get(session: VendorSession, id: str) -> Row:
    return await _issue(session, await session.use("jira_get_issue", issue_key=id, fields="*all"))


@serves(FINDERS, "issues")
async def _find(session: VendorSession, filters: Row) -> list[Row]:
    return [await _issue(session, issue) for issue in await _search(session, await jira.jql_for(session, filters))]


@serves(FINDERS, "issue_comments")
async def _find_comments(session: VendorSession, filters: Row) -> list[Row]:
    return [
        {"id": one["id"], "issue_id": issue["key"], "body": one["body"], "created_at": time(one["created"])}
        | {"author_id": await _employee(session, one.get("author"))}
        for issue in await _search(session, _about(filters))
        for one in issue.get("comments", ())
    ]


@serves(FINDERS, "issue_history")
async def _find_history(session: VendorSession, filters: Row) -> list[Row]:
    async def value(item: Row, side: str) -> Json:
        if item["field"] == "assignee":
            return await session.employee("tracker_id", item.get(f"{side}_id"))
        return item.get(f"{side}_string")

    rows = []
    for issue in await _search(session, _about(filters), expand="changelog"):
        for place, entry in enumerate(reversed(issue.get("changelogs", ()))):
            for item in entry["items"]:
                row = {
                    "id": f"{issue['key']}/{place:04}",
                    "issue_id": issue["key"],
                    "field": FIELDS[item["field"]].column,
                }
                row |= {"old_value": await value(item, "from"), "new_value": await value(item, "to")}
                author = await _employee(session, entry.get("author"))
                rows.append(row | {"author_id": author, "created_at": time(entry["created"])})
    return rows


@serves(FINDERS, "issue_links")
async def _find_links(session: VendorSession, filters: Row) -> list[Row]:
    return [
        {"id": link["id"], "issue_id": issue["key"], "type": link["type"]["outward"], "other_id": other["key"]}
        for issue in await _search(session, _about(filters))
        for link in issue.get("issuelinks", ())
        if (other := link.get("outward_issue"))
    ]


@serves(FINDERS, "projects")
async def _find_projects(session: VendorSession, filters: Row) -> list[Row]:
    projects = await session.use("jira_get_all_projects")
    return [
        {"id": one["key"], "name": one["name"], "lead_id": await _employee(session, one["lead"])} for one in projects
    ]


@serves(FINDERS, "components")
async def _find_components(session: VendorSession, filters: Row) -> list[Row]:
    components = []
    for project in await session.use("jira_get_all_projects"):
        components += await session.use("jira_get_project_components", project_key=project["key"])
    return await jira.component_rows(session, components)


async def _fields(session: VendorSession, arguments: Row) -> Row:
    fields = await jira.form_of(session, arguments)
    if "assignee" in fields:
        fields["assignee"] = await session.foreign("email", arguments["assignee_id"])
    return fields


@serves(WRITERS, "tracker.create")
async def _create(session: VendorSession, arguments: Row) -> Row:
    more = await _fields(session, {name: value for name, value in arguments.items() if name not in ("project", "type")})
    own = {name: more.pop(name, None) for name in ("summary", "description", "assignee")}
    own |= {"project_key": arguments["project"], "issue_type": arguments.get("type", "Task")}
    made = await session.use("jira_create_issue", **own, additional_fields=dumps(more))
    return arguments | {"id": made["issue"]["key"]}


@serves(WRITERS, "tracker.update")
async def _update(session: VendorSession, arguments: Row) -> Row:
    fields = await _fields(session, arguments)
    if fields.keys() == {"assignee"}:
        await session.use("jira_assign_issue", issue_key=arguments["id"], assignee=fields["assignee"])
    else:
        await session.use("jira_update_issue", issue_key=arguments["id"], fields=dumps(fields))
    return arguments


@serves(WRITERS, "tracker.transition")
async def _transition(session: VendorSession, arguments: Row) -> Row:
    id, fields = TRANSITIONS.get(arguments["status"], "0"), await _fields(session, arguments)
    await session.use("jira_transition_issue", issue_key=arguments["id"], transition_id=id, fields=dumps(fields))
    return arguments


@serves(WRITERS, "tracker.comment")
async def _comment(session: VendorSession, arguments: Row) -> Row:
    made = await session.use("jira_add_comment", issue_key=arguments["issue_id"], body=arguments["body"])
    return arguments | {"id": made["id"]}


@serves(WRITERS, "tracker.link")
async def _link(session: VendorSession, arguments: Row) -> Row:
    ends = {"inward_issue_key": arguments["issue_id"], "outward_issue_key": arguments["other_id"]}
    await session.use("jira_create_issue_link", link_type=jira.link_type(arguments["type"]), **ends)
    return arguments


@serves(WRITERS, "tracker.unlink")
async def _unlink(session: VendorSession, arguments: Row) -> Row:
    await session.use("jira_remove_issue_link", link_id=arguments["id"])
    return {"deleted": arguments["id"]}


@serves(WRITERS, "tracker.delete")
async def _delete(session: VendorSession, arguments: Row) -> Row:
    await session.use("jira_delete_issue", issue_key=arguments["id"])
    return {"deleted": arguments["id"]}
