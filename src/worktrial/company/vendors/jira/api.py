"""Where Jira answers, and how it fails."""

from dataclasses import replace

from worktrial.company.vendors.exchange import Api, Reply, Request, retry_after
from worktrial.company.vendors.jira.fields import FIRST_ID, IDS
from worktrial.company.vendors.lookups import first
from worktrial.company.view import Company
from worktrial.formats.faults import Fault

_STATUSES = {"no_token": 401, "forbidden": 403, "not_found": 404, "no_route": 404, "no_method": 405, "gone": 410}
_NOT_FOUND = "Issue does not exist or you do not have permission to see it."
_ANONYMOUS = {"X-Seraph-LoginReason": "AUTHENTICATED_FAILED"}


def _refusal(code: str, message: str, field: str | None) -> Reply:
    status = _STATUSES.get(code, 400)
    if status == 400 and field:
        return Reply(status, {"errorMessages": [], "errors": {IDS.get(field, field): message}})
    return Reply(status, {"errorMessages": [_NOT_FOUND if field == "id" else message], "errors": {}})


def _failure(fault: Fault, request: Request) -> Reply:
    if fault.kind != "expired_credentials":
        limits = {"X-RateLimit-Limit": "100", "X-RateLimit-Remaining": "0"} if fault.kind == "rate_limit" else {}
        return Reply(fault.status or 500, {"errorMessages": [fault.message], "errors": {}}, retry_after(fault) | limits)
    # Jira serves an expired token as an anonymous caller, who can see nothing. Only a header tells.
    path = request.path.rstrip("/")
    if path.endswith("/search/jql"):
        return Reply(200, {"issues": [], "isLast": True}, _ANONYMOUS)
    if path.endswith("/approximate-count"):
        return Reply(200, {"count": 0}, _ANONYMOUS)
    if path.endswith("/project/search"):
        return Reply(200, {"startAt": 0, "maxResults": 50, "total": 0, "isLast": True, "values": []}, _ANONYMOUS)
    if request.method == "GET" and "/issue/" in path:
        return Reply(404, {"errorMessages": [_NOT_FOUND], "errors": {}}, _ANONYMOUS)
    return Reply(401, "Client must be authenticated to access this resource.", _ANONYMOUS)


def key_of(company: Company, given: str) -> str:
    """An issue is named by its key or its id."""
    numeric = given.isascii() and given.isdigit() and len(given) < 15
    issue = first(company, "issues", "number = ?", int(given) - FIRST_ID) if numeric else None
    return str(issue["id"]) if issue else given.upper()


def _by_key(company: Company, request: Request) -> Request:
    parts = dict(request.parts)
    for name in parts.keys() & {"id", "issue_id", "key"}:
        parts[name] = key_of(company, parts[name])
    return replace(request, parts=parts)


API = Api(
    "jira",
    "tracker",
    "https://jira.example",
    r"/rest/(?:api/(?P<version>2|3|latest)|auth/1|agile/1\.0)",
    _refusal,
    _failure,
    prepared=_by_key,
    territory="/rest",
)
