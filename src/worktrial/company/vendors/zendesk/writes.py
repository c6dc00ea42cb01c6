"""Creating, updating and deleting tickets. A comment is added only by an update, and is public unless it says not."""

import html
import re

from worktrial.company.errors import InvalidError
from worktrial.company.tables import Row
from worktrial.company.vendors.exchange import Request, VendorError, Write
from worktrial.company.vendors.lookups import first
from worktrial.company.vendors.values import a_flag, a_list, a_text, an_object, texts
from worktrial.company.vendors.zendesk.api import API
from worktrial.company.vendors.zendesk.payloads import COMPONENT_FIELD, PRIORITIES, Payloads, number, person
from worktrial.company.view import Company
from worktrial.formats.record import Json

_UNKEPT = ("group_id", "external_id", "due_at", "problem_id", "collaborator_ids", "email_ccs", "followers")


@API.write("POST /tickets", "helpdesk.create", 201)
def create(company: Company, request: Request) -> Write:
    given = _ticket(request)
    description = _body(an_object(given.get("comment"), "comment")) or a_text(given.get("description"), "description")
    if not description.strip():
        raise InvalidError("Description: cannot be blank", "description")
    fields = {name: value for name, value in _fields(company, given, []).items() if value}
    fields = {"subject": description[:150], "description": description} | fields
    return Write([("helpdesk.create", fields)], lambda company, row: _audited(company, request, row["id"], fields))


@API.write("PUT|PATCH /tickets/{id}", "helpdesk.update")
def update(company: Company, request: Request) -> Write:
    ticket, given = company.get("tickets", request.parts["id"]), _ticket(request)
    if given.get("safe_update") and given.get("updated_stamp") != ticket["updated_at"]:
        raise VendorError("UpdateConflict", "Safe Update prevented the update due to outdated ticket data.")
    fields, comment = _fields(company, given, ticket["tags"]), an_object(given.get("comment"), "comment")
    body, public = _body(comment), comment.get("public") is None or a_flag(comment["public"], "public")
    if comment and not body.strip():
        raise InvalidError("Comment: body cannot be blank", "comment")
    steps = []
    if body:  # It comes first, since a ticket that the same request closes would take no comment.
        steps.append(("helpdesk.comment", {"ticket_id": ticket["id"], "body": body, "public": public}))
    if fields or not body:
        steps.append(("helpdesk.update", {"id": ticket["id"], **fields}))
    return Write(
        steps, lambda company, _: _audited(company, request, ticket["id"], fields, ticket, commented=bool(body))
    )


@API.write("PUT|POST|DELETE /tickets/{id}/tags", "helpdesk.update")
def tags(company: Company, request: Request) -> Write:
    ticket = company.get("tickets", request.parts["id"])
    given = _tags(an_object(request.body, "body").get("tags"))
    earlier = [] if request.method == "POST" else ticket["tags"]
    kept = [tag for tag in earlier if tag not in given]
    arguments = {"id": ticket["id"], "tags": kept if request.method == "DELETE" else kept + given}
    return Write([("helpdesk.update", arguments)], lambda _, row: {"tags": row["tags"]})


@API.write("DELETE /tickets/{id}", "helpdesk.delete", 204)
def delete(company: Company, request: Request) -> Write:
    return Write([("helpdesk.delete", {"id": request.parts["id"]})])


def _ticket(request: Request) -> Row:
    if not isinstance(request.body, dict) or not isinstance(request.body.get("ticket"), dict):
        raise VendorError("ParameterMissing", "Parameter ticket is required")
    return dict(request.body["ticket"])


def _body(comment: Row) -> str:
    marked = re.sub(r"(?i)<br ?/?>|</(p|div|li)>", "\n", a_text(comment.get("html_body"), "html_body"))
    return a_text(comment.get("body"), "body") or html.unescape(re.sub(r"<[^<>]*>", "", marked)).strip()


def _tags(value: Json) -> list[str]:
    return value.split() if isinstance(value, str) else texts(value, "tags")


def _fields(company: Company, given: Row, held_tags: list[str]) -> Row:
    """Zendesk passes over properties that are read-only or unknown."""
    for name in _UNKEPT:
        if given.get(name):
            raise InvalidError(f"{name} cannot be set on this account", name)
    fields: Row = {
        name: a_text(given[name], name) for name in ("subject", "status", "type", "organization_id") if name in given
    }
    fields |= {name: fields[name].lower() for name in ("status", "type") if name in fields}
    if "priority" in given:
        if (name := a_text(given["priority"], "priority").lower()) and name not in PRIORITIES:
            raise InvalidError("Priority: is not one of urgent, high, normal or low", "priority")
        fields["priority"] = PRIORITIES.get(name, "")
    if given.keys() & {"tags", "additional_tags", "remove_tags"}:
        wanted = _tags(given.get("tags", held_tags)) + _tags(given.get("additional_tags"))
        fields["tags"] = [tag for tag in wanted if tag not in _tags(given.get("remove_tags"))]
    for entry in a_list(given.get("custom_fields"), "custom_fields"):
        if str(an_object(entry, "custom_fields").get("id")) != str(COMPONENT_FIELD):
            raise InvalidError(f"There is no custom field with the id {entry and entry.get('id')}", "custom_fields")
        fields["component"] = a_text(entry.get("value"), "custom_fields")
    addresses = {
        "assignee": given.get("assignee_email"),
        "requester": an_object(given.get("requester"), "requester").get("email"),
    }
    for role, table in (("assignee", "users"), ("requester", "contacts")):
        if addresses[role] or f"{role}_id" in given:
            fields[f"{role}_id"] = _user(company, table, role, given.get(f"{role}_id"), addresses[role])
    return fields


def _user(company: Company, table: str, role: str, id: Json, address: Json) -> str:
    if address and (row := first(company, table, "email = ?", a_text(address, role))):
        return str(row["id"])
    if not address and not a_text(id, role):
        return ""
    if not address and (found := person(company, str(id))) and found[0] == table:
        return str(found[1]["id"])
    raise InvalidError(
        f"{role.title()}: is not {'an agent' if table == 'users' else 'an end user'} of this account", role
    )


def _audited(
    company: Company, request: Request, id: str, fields: Row, before: Row | None = None, *, commented: bool = False
) -> Row:
    show = Payloads(company, request)
    ticket, old = show.ticket(company.get("tickets", id)), show.ticket(before) if before else {}
    comments = company.where("ticket_comments", "ticket_id = ?", id, order="id DESC", limit=1) if commented else []
    names = [{"component": "custom_fields"}.get(name, name) for name in fields]
    change_type = "Change" if before else "Create"
    changes = [
        {"type": change_type, "field_name": name, "value": ticket[name], "previous_value": old.get(name)}
        for name in names
        if ticket[name] != old.get(name)
    ]
    audit = {"id": 5_000_000_000 + len(company.changes), "ticket_id": ticket["id"], "created_at": company.now}
    audit |= {"author_id": number(company.caller["helpdesk_id"]), "events": [*map(show.comment, comments), *changes]}
    return {"ticket": ticket, "audit": audit}
