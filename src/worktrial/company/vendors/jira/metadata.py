"""The site, its users, projects, components and fields."""

from worktrial.company.errors import InvalidError, NotFoundError
from worktrial.company.tables import Row
from worktrial.company.vendors.exchange import Request
from worktrial.company.vendors.jira.api import API
from worktrial.company.vendors.jira.fields import (
    CATEGORIES,
    FIELDS,
    PRIORITIES,
    RESOLUTIONS,
    STATUSES,
    TICKET,
    TYPES,
    named,
    project_keys,
    user_named,
)
from worktrial.company.vendors.jira.payloads import Payloads, paged, time
from worktrial.company.view import Company
from worktrial.formats.record import Json

_ABOUT = "tracker.about"
_SETTABLE = ("summary", "description", "issuetype", "priority", "components", "assignee", "labels", "duedate", TICKET)


@API.read("GET /serverInfo", _ABOUT)
def server(company: Company, request: Request) -> Json:
    version = {"version": "1001.0.0-SNAPSHOT", "versionNumbers": [1001, 0, 0], "deploymentType": "Cloud"}
    return {
        "baseUrl": request.base,
        **version,
        "buildNumber": 100_000,
        "serverTime": time(company.now),
        "serverTitle": "Jira",
    }


@API.read("GET /myself", _ABOUT)
@API.read("GET /session", _ABOUT)
def myself(company: Company, request: Request) -> Json:
    return {"name": company.caller["tracker_id"], "locale": "en_US"} | Payloads(company, request).user(
        company.caller["id"]
    )


@API.read("GET /field", _ABOUT)
def fields(company: Company, request: Request) -> Json:
    listed = []
    for id, field in FIELDS.items():
        origin = {"customId": 10050} if id == TICKET else {"system": id}
        listed.append(
            {
                "id": id,
                "key": id,
                "name": field.name,
                "custom": id == TICKET,
                "navigable": id != "comment",
                "searchable": True,
                "clauseNames": list(field.clauses),
                "schema": {"type": field.type, **origin},
            }
        )
    return listed


@API.read("GET /(?P<kind>status|statuscategory|priority|resolution|issuetype)", _ABOUT)
def choices(company: Company, request: Request) -> Json:
    show, kind = Payloads(company, request), request.parts["kind"]
    return {
        "status": [*map(show.status, STATUSES)],
        "statuscategory": [*map(show.category, CATEGORIES)],
        "issuetype": [*map(show.issue_type, TYPES)],
        "priority": [show.choice("priority", PRIORITIES, name) for name in reversed(PRIORITIES)],
        "resolution": [show.choice("resolution", RESOLUTIONS, name) for name in RESOLUTIONS],
    }[kind]


@API.read("GET /user", "tracker.search_users")
def user(company: Company, request: Request) -> Json:
    show = Payloads(company, request)
    name = (request.get("username") or request.get("key")) if show.as_server else ""
    if found := user_named(show.staff, name) if name else show.staff.holder(request.get("accountId")):
        return show.user(found["id"])
    raise NotFoundError("Specified user does not exist or you do not have required permissions")


@API.read("GET /(?P<kind>user|users|user/assignable)/search", "tracker.search_users")
def users(company: Company, request: Request) -> Json:
    show, query, account = Payloads(company, request), request.get("query").lower(), request.get("accountId")
    is_by_name = show.as_server and "username" in request.query
    if is_by_name:
        query = request.get("username").lower().removeprefix(".")  # A dot stands for everybody.
    if request.parts["kind"] == "user" and not (account or is_by_name) and "query" not in request.query:
        raise InvalidError("The query parameter 'query' or 'accountId' is required.")
    found = [
        show.user(id)
        for id, user in show.staff.by_id.items()
        if f" {query}" in f" {user['name']} {user['email']} {user['tracker_id'] * is_by_name}".lower()
        and account in ("", user["tracker_id"])
        if user["active"] or request.parts["kind"] != "user/assignable"
    ]
    start = request.number("startAt", 0)
    return found[start : start + min(request.number("maxResults", 50), 1000)]


@API.read("GET /project", "tracker.search_projects")
def projects(company: Company, request: Request) -> Json:
    show = Payloads(company, request)
    return [show.projects[row["id"]] | {"lead": show.user(row["lead_id"])} for row in company.where("projects")]


@API.read("GET /project/search", "tracker.search_projects")
def project_search(company: Company, request: Request) -> Json:
    query, keys = request.get("query").lower(), request.listed("keys")
    found = [p for p in projects(company, request) if query in f"{p['key']} {p['name']}".lower()]
    return paged([p for p in found if not keys or p["key"] in keys], request)


@API.read("GET /projects/picker", "tracker.search_projects")
def project_picker(company: Company, request: Request) -> Json:
    found = project_search(company, request)
    return {"projects": found["values"], "total": found["total"]}


@API.read("GET /project/{project}", "tracker.search_projects")
def project(company: Company, request: Request) -> Json:
    show, row = Payloads(company, request), _project(company, request.parts["project"])
    parts = {"components": project_components(company, request), "issueTypes": [*map(show.issue_type, TYPES)]}
    return show.projects[row["id"]] | {"lead": show.user(row["lead_id"]), **parts, "versions": []}


@API.read("GET /project/{project}/components", "tracker.search_components")
def project_components(company: Company, request: Request) -> Json:
    rows = company.where("components", "project = ?", _project(company, request.parts["project"])["id"])
    return [*map(Payloads(company, request).component, rows)]


@API.read("GET /component", "tracker.search_components")
def components(company: Company, request: Request) -> Json:
    keys, query = (
        [_project(company, name)["id"] for name in request.listed("projectIdsOrKeys")],
        request.get("query").lower(),
    )
    shown = map(Payloads(company, request).component, company.where("components"))
    found = [
        c for c in shown if query in f"{c['name']} {c['description']}".lower() and (not keys or c["project"] in keys)
    ]
    return paged(found, request)


@API.read("GET /issue/createmeta/{project}/issuetypes", _ABOUT)
def creatable_types(company: Company, request: Request) -> Json:
    types = project(company, request)["issueTypes"]
    return {"startAt": 0, "maxResults": 50, "total": len(types), "isLast": True, "issueTypes": types, "values": types}


@API.read("GET /issue/createmeta/{project}/issuetypes/{type}", _ABOUT)
def creatable_fields(company: Company, request: Request) -> Json:
    """Jira Cloud lists them under `fields`, and Jira Server under `values`."""
    if not named(TYPES, request.parts["type"]):
        raise NotFoundError("Issue type not found.")
    listed = _settable(company, request, request.parts["project"], creating=True)
    return {"startAt": 0, "maxResults": 50, "total": len(listed), "isLast": True, "fields": listed, "values": listed}


@API.read("GET /issue/{key}/editmeta", _ABOUT)
def editable_fields(company: Company, request: Request) -> Json:
    key = company.get("issues", request.parts["key"])["project"]
    return {"fields": {field["key"]: field for field in _settable(company, request, key, creating=False)}}


def _settable(company: Company, request: Request, key: str, *, creating: bool) -> list[Row]:
    show, id = Payloads(company, request), _project(company, key)["id"]
    allowed = {
        "project": [show.projects[id]],
        "issuetype": [*map(show.issue_type, TYPES)],
        "priority": [show.choice("priority", PRIORITIES, name) for name in reversed(PRIORITIES)],
        "components": [
            {"id": row["id"], "name": row["name"]} for row in company.where("components", "project = ?", id)
        ],
    }
    listed = []
    for field in fields(company, request):
        name = field["id"]
        if name in _SETTABLE or (creating and name == "project"):
            about = {"fieldId": name, "key": name, "name": field["name"], "schema": field["schema"]}
            about |= {"required": name in ("project", "issuetype", "summary"), "operations": ["set"]}
            listed.append(about | ({"allowedValues": allowed[name]} if name in allowed else {}))
    return listed


def _project(company: Company, name: str) -> Row:
    if keys := project_keys(company, name):
        return company.get("projects", keys[0])
    raise NotFoundError(f"No project could be found with key '{name}'.")
