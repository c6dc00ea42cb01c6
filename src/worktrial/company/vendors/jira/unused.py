"""What every Jira site has and this company does not use. Clients look, and are truly told that there is none."""

from worktrial.company.vendors.exchange import Request
from worktrial.company.vendors.jira.api import API
from worktrial.company.vendors.jira.metadata import project
from worktrial.company.vendors.jira.payloads import paged
from worktrial.company.view import Company
from worktrial.formats.record import Json

_ABOUT = "tracker.about"


@API.read("GET /issue/{key}/(?P<kind>worklog|watchers|remotelink|properties)", _ABOUT)
def of_an_issue(company: Company, request: Request) -> Json:
    company.get("issues", request.parts["key"])
    return {
        "worklog": {"startAt": 0, "maxResults": 20, "total": 0, "worklogs": []},
        "watchers": {"isWatching": False, "watchCount": 0, "watchers": []},
        "remotelink": [],
        "properties": {"keys": []},
    }[request.parts["kind"]]


@API.read("GET /project/{project}/versions", _ABOUT)
def versions(company: Company, request: Request) -> Json:
    return project(company, request)["versions"]


@API.read("GET /board", _ABOUT)
def boards(company: Company, request: Request) -> Json:
    return paged([], request)
