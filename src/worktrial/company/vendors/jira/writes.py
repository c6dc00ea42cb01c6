"""Creating, editing, moving, commenting on and deleting issues."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from worktrial.company.errors import InvalidError
from worktrial.company.tables import Row
from worktrial.company.vendors.exchange import Request, Write
from worktrial.company.vendors.jira import adf
from worktrial.company.vendors.jira.api import API
from worktrial.company.vendors.jira.fields import (
    FIELDS,
    PRIORITIES,
    RESOLUTIONS,
    TICKET,
    TRANSITIONS,
    TYPES,
    as_server,
    component_names,
    named,
    project_keys,
    user_named,
)
from worktrial.company.vendors.jira.payloads import Payloads
from worktrial.company.vendors.lookups import Staff
from worktrial.company.vendors.values import a_list, a_text, an_object, texts
from worktrial.company.view import Company
from worktrial.formats.record import Json

_EMPTY = ("environment", "fixVersions", "versions")
_ESCAPED = re.compile(r"\\([_*+^~?!|#{}\[\]-])")
_MOST_AT_ONCE = 50


@API.write("POST /issue", "tracker.create", 201)
def create(company: Company, request: Request) -> Write:
    form = Form(company, request, {"labels": [], "component": None})
    project = _chosen("project", form.fields.pop("project", None), lambda name: project_keys(company, name))
    for id, complaint in (
        ("issuetype", "Specify an issue type"),
        ("summary", "You must specify a summary of the issue."),
    ):
        if not form.fields.get(id):
            raise InvalidError(complaint, id)
    if "reporter" in form.fields and form.person("reporter", form.fields["reporter"]) == company.caller["id"]:
        del form.fields["reporter"]
    if form.comments:
        raise _not_on_screen("comment")
    arguments = {name: value for name, value in form.arguments().items() if value}
    return Write(
        [("tracker.create", {"project": project, **arguments})],
        lambda company, row: Payloads(company, request).reference(row),
    )


@API.write("POST /issue/bulk", "tracker.create", 201)
def create_many(company: Company, request: Request) -> Write:
    """All or none, where Jira would make those that are valid."""
    wanted = a_list(an_object(request.body, "body").get("issueUpdates"), "issueUpdates")
    if not 0 < len(wanted) <= _MOST_AT_ONCE:
        raise InvalidError(f"Give from 1 to {_MOST_AT_ONCE} issues.", "issueUpdates")

    def payload(company: Company, made: Row) -> Json:
        return {"issues": [*map(Payloads(company, request).reference, made["rows"])], "errors": []}

    return Write([create(company, replace(request, body=one)).steps[0] for one in wanted], payload, whole=True)


@API.write("PUT /issue/{id}", "tracker.update", 204)
def edit(company: Company, request: Request) -> Write:
    steps = Form(company, request, company.get("issues", request.parts["id"])).steps()
    if not steps:
        raise InvalidError("one of 'fields' or 'update' required")
    return Write(steps)


@API.write("PUT /issue/{id}/assignee", "tracker.update", 204)
def assign(company: Company, request: Request) -> Write:
    issue = company.get("issues", request.parts["id"])
    assignee = Form(company, request, issue).person("assignee", request.body)
    return Write([("tracker.update", {"id": issue["id"], "assignee_id": assignee})])


@API.write("POST /issue/{id}/transitions", "tracker.transition", 204)
def transition(company: Company, request: Request) -> Write:
    issue = company.get("issues", request.parts["id"])
    form = Form(company, request, issue)
    id = a_text(an_object(form.body.get("transition"), "transition").get("id"), "transition")
    status = next((name for name, known in TRANSITIONS.items() if known == id), None)
    if status is None:
        raise InvalidError(
            f"Transition id '{id}' is not valid for this issue." if id else "Missing 'transition' identifier"
        )
    arguments = {"id": issue["id"], "status": status}
    if resolution := form.fields.pop("resolution", None):
        arguments["resolution"] = _chosen("resolution", resolution, lambda name: named(RESOLUTIONS, name))
    return Write([("tracker.transition", arguments), *form.steps()])


@API.write("POST /issue/{issue_id}/comment", "tracker.comment", 201)
def comment(company: Company, request: Request) -> Write:
    issue = company.get("issues", request.parts["issue_id"])
    step = Form(company, request, issue).comment(request.body)
    return Write([step], lambda company, row: Payloads(company, request).comment(issue, row))


@API.write("DELETE /issue/{id}", "tracker.delete", 204)
def delete(company: Company, request: Request) -> Write:
    return Write([("tracker.delete", {"id": request.parts["id"]})])


class Form:
    """The `fields` and `update` of a request, with the second folded into the first."""

    def __init__(self, company: Company, request: Request, issue: Row) -> None:
        self.company, self.issue, self.rich = company, issue, request.parts["version"] == "3"
        self.as_server = as_server(request)
        self.body = an_object(request.body, "body")
        self.fields = dict(an_object(self.body.get("fields"), "fields"))
        self.comments: list[Json] = []
        for id, edits in an_object(self.body.get("update"), "update").items():
            for edit in a_list(edits, id):
                for verb, value in an_object(edit, id).items():
                    self._edit(id, verb, value)

    def _edit(self, id: str, verb: str, value: Json) -> None:
        if (id, verb) == ("comment", "add"):
            self.comments.append(value)
        elif verb == "set":
            self.fields[id] = value
        elif id == "labels" and verb in ("add", "remove"):
            held = texts(self.fields.get(id, self.issue["labels"]), id)
            if verb == "add":
                self.fields[id] = [*held, value]
            else:
                self.fields[id] = [label for label in held if label != value]
        elif id == "components" and verb in ("add", "remove"):
            now = [{"name": self.issue["component"]}] if self.issue["component"] else []
            others = [
                one for one in a_list(self.fields.get(id, now), id) if self._component(one) != self._component(value)
            ]
            self.fields[id] = [*others, value] if verb == "add" else others
        else:
            raise InvalidError(f"Field does not support update '{verb}'", id)

    def steps(self) -> list[tuple[str, Row]]:
        edits = [("tracker.update", {"id": self.issue["id"], **self.arguments()})] if self.fields else []
        return edits + [self.comment(value) for value in self.comments]

    def comment(self, value: Json) -> tuple[str, Row]:
        given = an_object(value, "comment")
        if given.get("visibility"):
            raise InvalidError("Comment visibility cannot be restricted on this site.", "commentLevel")
        if not (body := self._text("comment", given.get("body"))).strip():
            raise InvalidError("Comment body can not be empty!", "comment")
        return "tracker.comment", {"issue_id": self.issue["id"], "body": body}

    def arguments(self) -> Row:
        values = {id: self._value(id, value) for id, value in self.fields.items() if value or id not in _EMPTY}
        return {FIELDS[id].column: value for id, value in values.items()}

    def _value(self, id: str, value: Json) -> Json:
        if id in ("summary", "duedate", TICKET):
            if id == "summary" and len(a_text(value, id)) > 255:
                raise InvalidError("Summary must be less than 255 characters.", id)
            return a_text(value, id)
        if id == "description":
            return self._text(id, value)
        if id in ("issuetype", "priority"):
            return _chosen(id, value, lambda name: named(TYPES if id == "issuetype" else PRIORITIES, name))
        if id == "assignee":
            return self.person(id, value)
        if id == "labels":
            for label in texts(value, id):
                if " " in label:
                    raise InvalidError(f"The label '{label}' contains spaces which is invalid.", id)
            return texts(value, id)
        if id != "components":
            raise _not_on_screen(id)
        if len(names := {self._component(one) for one in a_list(value, id)}) > 1:
            raise InvalidError("An issue on this site has one component. Set it, or remove the other.", id)
        return next(iter(names), "")

    def _component(self, value: Json) -> str:
        return _chosen("components", value, lambda name: component_names(self.company, name))

    def person(self, id: str, value: Json) -> str:
        given = an_object(value, id)
        if self.as_server and given.keys() & {"name", "key"}:
            return self._by_name(id, a_text(given.get("name", given.get("key")), id))
        if given and not given.keys() & {"accountId", "id"}:
            raise InvalidError("Specify the user by accountId.", id)
        account = a_text(given.get("accountId", given.get("id")), id)
        if account in ("", "-1"):
            return ""
        if user := Staff(self.company, "tracker_id").holder(account):
            return str(user["id"])
        raise InvalidError(f"User '{account}' does not exist.", id)

    def _by_name(self, id: str, name: str) -> str:
        if name in ("", "-1"):
            return ""
        if user := user_named(Staff(self.company, "tracker_id"), name):
            return str(user["id"])
        raise InvalidError(f"User '{name}' does not exist.", id)

    def _text(self, id: str, value: Json) -> str:
        if value is None or (isinstance(value, str) and not self.rich):
            # Jira shows wiki markup's `\_` as `_`, and the other tiers must find the same words.
            return _ESCAPED.sub(r"\1", value or "") if self.as_server else value or ""
        if not self.rich:
            raise InvalidError("Operation value must be a string", id)
        try:
            return adf.text_of(value)
        except ValueError as error:
            raise InvalidError(str(error), id) from None


def _chosen(id: str, value: Json, meanings: Callable[[str], Sequence[str]]) -> str:
    given = value if isinstance(value, dict) else {}
    if found := meanings(a_text(given.get("id") or given.get("key") or given.get("name"), id)):
        return found[0]
    by = "key" if id == "project" else "name"
    raise InvalidError(f"Specify a valid 'id' or '{by}' for {FIELDS[id].name}, in an object", id)


def _not_on_screen(id: str) -> InvalidError:
    return InvalidError(f"Field '{id}' cannot be set. It is not on the appropriate screen, or unknown.", id)
