"""Where Salesforce answers, and how it fails."""

from dataclasses import replace

from worktrial.company.ids import with_checksum
from worktrial.company.queries.sobjects import well_formed
from worktrial.company.vendors.exchange import Api, Reply, Request
from worktrial.company.view import Company
from worktrial.formats.faults import Fault

_ERRORS = {
    "no_token": (401, "INVALID_SESSION_ID"),
    "forbidden": (403, "INSUFFICIENT_ACCESS_OR_READONLY"),
    "not_found": (404, "NOT_FOUND"),
    "no_route": (404, "NOT_FOUND"),
    "no_method": (405, "METHOD_NOT_ALLOWED"),
    "invalid": (400, "INVALID_INPUT"),
    "unreadable": (400, "JSON_PARSER_ERROR"),
    "conflict": (400, "FIELD_INTEGRITY_EXCEPTION"),
    "MULTIPLE_CHOICES": (300, "MULTIPLE_CHOICES"),
}
_DAILY_REQUESTS = 100_000


def _refusal(code: str, message: str, field: str | None) -> Reply:
    status, name = _ERRORS.get(code, (400, code))
    said = {401: "Session expired or invalid", 404: "The requested resource does not exist"}.get(status, message)
    return Reply(
        status,
        [{"message": said, "errorCode": name} | ({"fields": field.split(",")} if field and status == 400 else {})],
    )


def _failure(fault: Fault, request: Request) -> Reply:
    if fault.kind == "rate_limit":  # Not 429, and with no Retry-After header.
        usage = {"Sforce-Limit-Info": f"api-usage={_DAILY_REQUESTS}/{_DAILY_REQUESTS}"}
        return Reply(403, [{"message": fault.message, "errorCode": "REQUEST_LIMIT_EXCEEDED"}], usage)
    code = {400: "INVALID_INPUT", 401: "INVALID_SESSION_ID", 500: "UNKNOWN_EXCEPTION"}.get(
        fault.status or 500, "SERVER_UNAVAILABLE"
    )
    return Reply(fault.status or 500, [{"message": fault.message, "errorCode": code}])


def _with_long_id(company: Company, request: Request) -> Request:
    request.memory["requests"] = request.memory.get("requests", 0) + 1
    id = request.parts.get("id", "")
    return replace(request, parts={**request.parts, "id": long_id(id)}) if id else request


def long_id(id: str) -> str:
    return with_checksum(id) if len(id) == 15 and well_formed(id) else id


def usage(request: Request) -> tuple[int, int]:
    return min(request.memory.get("requests", 0), _DAILY_REQUESTS), _DAILY_REQUESTS


API = Api(
    "salesforce",
    "crm",
    "https://salesforce.example",
    r"/services/data(?:/v(?P<version>[0-9]{2,3}\.[0-9]))?",
    _refusal,
    _failure,
    territory="/services",
    prepared=_with_long_id,
    headers=lambda request, _: {"Sforce-Limit-Info": "api-usage={}/{}".format(*usage(request))},
)


def root(request: Request) -> str:
    return f"/services/data/v{request.parts['version'] or '59.0'}"
