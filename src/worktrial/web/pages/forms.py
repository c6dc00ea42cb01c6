"""A form: one write, with its validation and its review.

Every submit is answered with a redirect, so that reloading or going back never sends it again. What was typed waits in a
draft. A draft's page reads nothing, so it never counts as a look at the record.
"""

from collections import OrderedDict
from dataclasses import dataclass, field, replace

from worktrial.company.errors import InvalidError
from worktrial.company.tables import Row
from worktrial.formats.record import Json, digest
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import LAYOUT, Action, collections, noun_of, systems
from worktrial.web.pages.fields import NO, Field, form_fields
from worktrial.web.pages.links import Link
from worktrial.web.pages.records import fetch, named
from worktrial.web.pages.values import Control, shown
from worktrial.web.pages.visit import Redirect, RefusedError, View, Visit, address

_MOST_DRAFTS = 50
UNCHANGED = "Nothing was changed."
UNSURE = "No answer came back"


@dataclass(frozen=True)
class Draft:
    texts: dict[str, str]
    was: dict[str, str]
    """A digest of each field as an editing form first showed it. Only the fields that differ are sent."""
    arguments: Row = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    refusal: RefusedError | None = None


@dataclass(frozen=True)
class Notice:
    """Shown once, on the page that follows a write."""

    text: str
    link: Link | None = None


class Forms:
    """Those of one login."""

    def __init__(self) -> None:
        self.notice: Notice | None = None
        self._drafts: OrderedDict[str, Draft] = OrderedDict()
        self._made = 0

    async def show(self, visit: Visit, action: Action, id: str | None) -> View:
        if not visit.given("draft"):
            return _form(visit, action, id, await _fresh(visit, action, id))
        draft = self._draft(visit.given("draft"), visit)
        if action.is_reviewed and not (draft.errors or draft.refusal or visit.given("amend")):
            return _review(visit, action, id, draft)
        return _form(visit, action, id, draft)

    async def submit(self, visit: Visit, action: Action, id: str | None) -> Redirect:
        confirmed = visit.form.get("confirmed", [""])[-1]
        draft = self._draft(confirmed, visit) if confirmed else _parsed(visit, action, id)
        if draft.errors or (action.is_reviewed and not confirmed):
            return self._keep(visit, draft)
        try:
            written = await visit.perform(action.definition, draft.arguments)
        except RefusedError as refusal:
            return self._keep(visit, replace(draft, refusal=refusal))
        self.notice, path = _outcome(action, id, written)
        return Redirect(path)

    def _keep(self, visit: Visit, draft: Draft) -> Redirect:
        self._made += 1
        self._drafts[f"{visit.path} {self._made}"] = draft
        if len(self._drafts) > _MOST_DRAFTS:
            self._drafts.popitem(last=False)
        return Redirect(address(visit.path, {"draft": self._made}))

    def _draft(self, number: str, visit: Visit) -> Draft:
        if f"{visit.path} {number}" not in self._drafts:
            raise RefusedError.not_found("This draft is no longer kept. Open the form again.")
        return self._drafts[f"{visit.path} {number}"]


def fields_of(action: Action) -> list[Field]:
    return [each for each in form_fields(action.definition) if each.name != action.key]


def submit_control(action: Action) -> str:
    if action.definition.shape == "delete":
        return "confirm"
    if action.is_reviewed:
        return "review"
    return "save" if action.edits else "submit"


async def _fresh(visit: Visit, action: Action, id: str | None) -> Draft:
    row = await fetch(visit, action.on, id) if action.on and id and action.edits else {}
    texts = {}
    for each in fields_of(action):
        value = row.get(each.name, each.default) if action.edits else visit.given(each.name) or each.default
        if each.refers and value and each.kind != "list":
            texts[each.name] = visit.links.entry(each, value)
        elif each.kind == "boolean" and not each.required:
            texts[each.name] = each.text_of(bool(value))
        else:
            texts[each.name] = each.text_of(value)
    was = {each.name: _digest(each, texts[each.name]) for each in fields_of(action) if action.edits}
    return Draft(texts, was)


def _tidied(field: Field, text: str) -> str:
    """Browsers send CRLF, and drop line breaks from a field of one line."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return (lines if field.kind in ("long", "json") else lines.replace("\n", "")).strip()


def _digest(field: Field, text: str) -> str:
    return digest(_tidied(field, text))


def _parsed(visit: Visit, action: Action, id: str | None) -> Draft:
    draft = Draft({}, {}, {action.key: id} if action.key else {})
    for each in fields_of(action):
        unticked = NO if each.kind == "boolean" and not each.required else ""
        text = draft.texts[each.name] = _tidied(each, visit.form.get(each.name, [unticked])[-1])
        if action.edits:
            # A field that a client left out of its request, with its digest, stays as it is.
            sent = visit.form.get(f"was.{each.name}", [""])[-1]
            draft.was[each.name] = sent or (_digest(each, text) if each.name not in visit.form else "")
        if each.required and not text:
            draft.errors[each.name] = "Fill this in."
        elif each.required or _is_changed(action, each, text, draft):
            try:
                draft.arguments[each.name] = _value(visit, each, text)
            except InvalidError as error:
                draft.errors[each.name] = str(error)
    if action.edits and not draft.errors and draft.arguments.keys() == {action.key}:
        draft.errors[""] = UNCHANGED
    return draft


def _is_changed(action: Action, field: Field, text: str, draft: Draft) -> bool:
    if action.edits:
        return _digest(field, text) != draft.was[field.name]
    return text != field.text_of(bool(field.default)) if field.kind == "boolean" else bool(text)


def _value(visit: Visit, field: Field, text: str) -> Json:
    if field.refers and text and field.kind != "list":
        return visit.links.one(field, text)
    return field.value_of(text)


def _outcome(action: Action, id: str | None, written: Json) -> tuple[Notice, str]:
    """What to say, and the page to say it on."""
    definition, home = action.definition, systems()[action.system].path
    collection, noun = collections().get(definition.table or ""), noun_of(definition.table)
    if definition.shape == "delete" and action.on:
        return Notice(f"{named(action.on, id or '')} was deleted."), action.on.path
    made = written.get("id") if isinstance(written, dict) else None
    if made is None:
        return Notice("That is done."), action.on.path_of(id) if action.on and id else home
    link = Link(made, collection.path_of(made) if collection else None)
    notice = Notice(f"The {noun} was {'saved' if action.key == 'id' else 'added'}:", link)
    if definition.name in LAYOUT["unseen_after"]:
        return notice, "/"
    return notice, action.on.path_of(id) if action.on and id else link.path or home


def _frame(visit: Visit, action: Action, id: str | None) -> tuple[str, Row]:
    title = visit.look.say(labels.of_button(action.definition.name))
    subject = Link(named(action.on, id), action.on.path_of(id)) if action.on and id else None
    collection = action.on or collections().get(action.definition.table or "")
    back = subject.path if subject else systems()[action.system].path
    context = {"action": action, "subject": subject, "back": back, "collection": collection, "heading": title}
    return f"{title}: {subject.text}" if subject else title, context


def _form(visit: Visit, action: Action, id: str | None, draft: Draft) -> View:
    errors, refusal, fields = dict(draft.errors), draft.refusal, fields_of(action)
    if refusal:
        is_a_fields = refusal.code == "invalid" and any(each.name == refusal.field for each in fields)
        errors[refusal.field or "" if is_a_fields else ""] = _in_the_forms_words(refusal, is_a_fields)
    controls = []
    for each in visit.look.arranged("moved_fields", action.definition.name, fields):
        suggestions = visit.links.suggestions(each) if each.refers else ()
        label, error = visit.look.say(each.wordings), errors.get(each.name, "")
        controls.append(Control(each, label, [draft.texts[each.name]], each.hint, error, suggestions))
    is_unsure = bool(refusal and refusal.fault and refusal.fault.witness)
    if is_unsure and "lost_submit" in visit.look.design.changes:
        visit.look.meets("lost_submit")
    title, context = _frame(visit, action, id)
    context |= {
        "controls": controls,
        "was": draft.was,
        "errors": errors,
        "trouble": UNSURE if is_unsure else "This was not done",
    }
    context["submit"] = visit.look.say(labels.of_control(submit_control(action)))
    status = 422 if errors else 200
    return View("form.html", title, context, refusal.status if refusal else status)


def _in_the_forms_words(refusal: RefusedError, is_a_fields: bool) -> str:
    if refusal.needs_login:
        return "Your session had expired, so this was not sent. Send it again."
    message, name = refusal.message, (refusal.field or "").capitalize()
    if not is_a_fields:
        return message
    return (
        message.replace(f"{name}: ", "", 1)
        if message.startswith(f"{name}: ")
        else message.replace(f"{name} ", "It ", 1)
    )


def _review(visit: Visit, action: Action, id: str | None, draft: Draft) -> View:
    given = [each for each in fields_of(action) if each.name in draft.arguments]
    facts = [(visit.look.say(each.wordings), shown(visit, each, draft.arguments[each.name])) for each in given]
    title, context = _frame(visit, action, id)
    amend = address(visit.path, {"draft": visit.given("draft"), "amend": 1})
    return View("review.html", title, context | {"facts": facts, "draft": visit.given("draft"), "amend": amend})
