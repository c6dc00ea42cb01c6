"""Searching with JQL."""

from dataclasses import replace

from worktrial.company.errors import InvalidError
from worktrial.company.queries.jql import compile_jql
from worktrial.company.queries.sql import Sql
from worktrial.company.queries.syntax import QueryError
from worktrial.company.vendors.exchange import Request, VendorError
from worktrial.company.vendors.jira.api import API
from worktrial.company.vendors.jira.fields import FIELDS, as_server, site
from worktrial.company.vendors.jira.payloads import Payloads, wanted_fields
from worktrial.company.vendors.lookups import Cursor, page, total
from worktrial.company.view import Company
from worktrial.formats.record import Json, as_text

_PARAMETERS = {
    "jql",
    "nextPageToken",
    "maxResults",
    "fields",
    "expand",
    "properties",
    "fieldsByKeys",
    "failFast",
    "reconcileIssues",
}


@API.read("GET|POST /search/jql", "tracker.search")
def search(company: Company, request: Request) -> Json:
    request = _as_parameters(request)
    jql, asked, expand = request.get("jql"), request.listed("fields"), request.listed("expand")
    stale = InvalidError("The provided next page token is invalid or expired.")
    cursor, size = Cursor.read(company, request.get("nextPageToken"), stale, jql), _size(request)
    where, order = _compiled(company, jql)
    fields = wanted_fields(asked or ["id"])
    size = min(size, 100) if fields or expand else size
    rows, more = cursor.page(company, "issues", where, size, order)
    show = Payloads(company, request)
    if fields or expand:
        issues = [show.issue(row, fields, expand) for row in rows]
    else:
        issues = [show.reference(row) for row in rows]
        if "key" not in asked:
            issues = [{"id": issue["id"]} for issue in issues]
    reply = {"issues": issues, "isLast": not more}
    if "names" in expand:
        reply["names"] = {id: FIELDS[id].name for id in fields}
    return reply | ({"nextPageToken": cursor.token(size)} if more else {})


@API.read("POST /search/approximate-count", "tracker.search")
def count(company: Company, request: Request) -> Json:
    return {"count": total(company, "issues", _compiled(company, _as_parameters(request).get("jql"))[0])}


@API.read("GET|POST /search", "tracker.search")
def removed_search(company: Company, request: Request) -> Json:
    """Jira Cloud has removed this. Jira Server keeps it."""
    if not as_server(request):
        raise VendorError(
            "gone",
            "The requested API has been removed. Please migrate to the /rest/api/3/search/jql API. A full migration "
            "guideline is available at https://developer.atlassian.com/changelog/#CHANGE-2046",
        )
    request = _as_parameters(request, "startAt", "validateQuery")
    start, size = request.number("startAt", 0), min(request.number("maxResults", 50), 100)
    where, order = _compiled(company, request.get("jql"), bounded=False)
    show, fields = Payloads(company, request), wanted_fields(request.listed("fields"))
    issues = [
        show.issue(row, fields, request.listed("expand"))
        for row in page(company, "issues", where, size, start, order)[0]
    ]
    return {"startAt": start, "maxResults": size, "total": total(company, "issues", where), "issues": issues}


def _as_parameters(request: Request, *also: str) -> Request:
    if request.method == "GET":
        return request
    if not isinstance(request.body, dict) or request.body.keys() - _PARAMETERS - set(also):
        raise InvalidError("Invalid request payload. Refer to the REST API documentation and try again.")
    given = {}
    for name, value in request.body.items():
        if value is not None:
            given[name] = value if isinstance(value, list) and name != "jql" else [value]
    return replace(request, query={name: [*map(as_text, values)] for name, values in given.items()})


def _size(request: Request) -> int:
    given = request.get("maxResults", "50")
    if not (given.isascii() and given.isdigit() and len(given) < 5 and 1 <= int(given) <= 5000):
        raise InvalidError("The max results parameter has to be between 1 and 5,000.")
    return int(given)


def _compiled(company: Company, jql: str, *, bounded: bool = True) -> tuple[Sql, str]:
    try:
        found = compile_jql(jql, site(company))
    except QueryError as error:
        raise InvalidError(str(error)) from None
    if found.where is None and bounded:
        raise InvalidError("Unbounded JQL queries are not allowed here. Please add a search restriction to your query.")
    return found.where or Sql("1"), ", ".join([*found.order, "id"]) if found.order else ""
