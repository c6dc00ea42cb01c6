"""Links between issues."""

from worktrial.company.errors import NotFoundError
from worktrial.company.vendors.exchange import Request, Write
from worktrial.company.vendors.jira.api import API, key_of
from worktrial.company.vendors.jira.fields import LINK_TYPES
from worktrial.company.vendors.jira.payloads import Payloads
from worktrial.company.vendors.jira.writes import Form
from worktrial.company.vendors.values import a_text, an_object
from worktrial.company.view import Company
from worktrial.formats.record import Json


@API.read("GET /issueLinkType", "tracker.about")
def link_types(company: Company, request: Request) -> Json:
    return {"issueLinkTypes": [*map(Payloads(company, request).link_type, LINK_TYPES)]}


@API.read("GET /issueLink/{link}", "tracker.search_links")
def link(company: Company, request: Request) -> Json:
    return Payloads(company, request).link(company.get("issue_links", request.parts["link"]))


@API.write("POST /issueLink", "tracker.link", 201)
def create(company: Company, request: Request) -> Write:
    """In Jira the inward issue is the subject: with the type Blocks, it blocks the outward one."""
    body = an_object(request.body, "body")
    kind = an_object(body.get("type"), "type")
    wanted = a_text(kind.get("id") or kind.get("name"), "type")
    name = next((name for name, known in LINK_TYPES.items() if wanted.lower() in (name.lower(), known.id)), None)
    if name is None:
        raise NotFoundError(f"No issue link type with name '{wanted}' found.")
    issue, other = (_issue(company, body, side) for side in ("inwardIssue", "outwardIssue"))
    steps = [("tracker.link", {"issue_id": issue["id"], "type": LINK_TYPES[name].outward, "other_id": other["id"]})]
    if body.get("comment"):
        steps.append(Form(company, request, issue).comment(body["comment"]))
    return Write(steps)


@API.write("DELETE /issueLink/{link}", "tracker.unlink", 204)
def delete(company: Company, request: Request) -> Write:
    return Write([("tracker.unlink", {"id": request.parts["link"]})])


def _issue(company: Company, body: Json, side: str) -> Json:
    given = an_object(body.get(side), side)
    return company.get("issues", key_of(company, a_text(given.get("key") or given.get("id"), side)))
