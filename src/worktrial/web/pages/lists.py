"""A list: one search, with its words, filters and paging."""

from collections.abc import Sequence
from functools import partial

from worktrial.company.errors import InvalidError
from worktrial.company.service import MAX_PAGE, PAGE
from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import Collection, actions
from worktrial.web.pages.fields import Field, filter_fields, split
from worktrial.web.pages.links import Link
from worktrial.web.pages.values import Control, grid, only
from worktrial.web.pages.visit import Redirect, RefusedError, View, Visit, address

STANDARD, ALL = "Standard", "All"
_WORDS = Field("text", labels.of_control("words"))
_COLUMNS = Field("columns", labels.of_control("columns"), choices=(STANDARD, ALL), required=True)
_PREVIEWED = {"files": "content"}
"""Their search gives only the start of this column."""


async def listing(visit: Visit, collection: Collection) -> View | Redirect:
    if id := visit.given("open"):
        return Redirect(collection.path_of(id))
    fields, errors = filter_fields(collection.search), {}
    arguments: Row = {"text": visit.given("text")} if visit.given("text") and collection.table.text else {}
    for field in fields:
        try:
            arguments |= _filter(visit, field, collection)
        except InvalidError as error:
            errors[field.name] = str(error)
    results: Row = {}
    status = 422
    if not errors:
        try:
            results = await _results(visit, collection, arguments)
        except RefusedError as refusal:
            if refusal.code not in ("invalid", "forbidden"):
                raise
            # Somebody who may not read a list may still add to it, so its buttons stay.
            known = ("text", *(field.name for field in fields))
            errors[refusal.field or "" if refusal.field in known else ""] = refusal.message
            status = refusal.status
    context = results | _search_form(visit, collection, fields, errors)
    context |= {"collection": collection, "buttons": system_buttons(visit, collection.system, collection)}
    return View("list.html", collection.name, context, status if errors else 200)


def system_buttons(visit: Visit, system: str, collection: Collection | None) -> list[Link]:
    """The forms that belong to no record. Each is on its own table's list, or else on every page of its system."""
    buttons = []
    for name, action in actions().items():
        table = action.definition.table
        is_here = collection is None or table == collection.table.name or table not in visit.company.database.searches
        if action.system == system and action.on is None and is_here:
            buttons.append(Link(visit.look.say(labels.of_button(name)), action.path_for()))
    return buttons


def _filter(visit: Visit, field: Field, collection: Collection) -> Row:
    """Raises InvalidError."""
    given = [text.strip() for text in visit.query.get(field.name, ()) if text.strip()]
    if not given:
        return {}
    if field.name not in collection.table.columns or field.kind == "boolean":
        return {field.name: field.value_of(given[-1])}
    values: list[Json] = []
    for text in given:
        values += [field.value_of(text)] if field.choices else _typed(visit, field, text)
    distinct = list(dict.fromkeys(values))
    return {field.name: distinct[0] if len(distinct) == 1 else distinct}


def _typed(visit: Visit, field: Field, text: str) -> list[Json]:
    """Commas part the values, unless the whole text is one name."""
    parts = split(text)
    if field.kind in ("integer", "number", "date", "time"):
        return [field.value_of(part) for part in parts]
    if not field.refers:
        return [text, *parts] if field.name == "name" else list(parts)
    if len(parts) > 1 and (whole := visit.links.every(field, text)):
        return list(whole)
    values: list[Json] = []
    for part in parts:
        found = visit.links.every(field, part)
        if not found:
            visit.warnings.append(f"{visit.look.say(field.wordings)}: nothing is known as “{part}”.")
        values += found or [part]
    return values


def _page_size(visit: Visit) -> int:
    asked = _whole(visit.given("rows"))
    return min(asked, MAX_PAGE) if asked else visit.look.page_size


def _whole(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 7 else 0


async def _results(visit: Visit, collection: Collection, arguments: Row) -> Row:
    size, number = _page_size(visit), _whole(visit.given("page")) or 1
    start = (number - 1) * size
    columns: Sequence[str] = collection.columns
    if visit.given("columns") == ALL:
        previewed = _PREVIEWED.get(collection.table.name)
        columns = [column.name for column in collection.table.fields if column.name != previewed]
    paging = {"limit": size} | ({"cursor": str(start)} if start else {})
    page = await visit.perform(collection.search, arguments | paging, partial(only, columns))
    rows, total = page["items"], page["total"]
    if size == visit.look.page_size != PAGE and total > size:
        visit.look.meets("page_size")
    kept = {name: values for name, values in visit.query.items() if any(values)}

    def turn(control: str, to: int) -> Link:
        return Link(visit.look.say(labels.of_control(control)), address(visit.path, kept | {"page": to}))

    turns = [turn("previous", number - 1)] if start else []
    if page["next_cursor"]:
        turns.append(turn("next", number + 1))
    count = f"Showing {start + 1:,}–{start + len(rows):,} of {total:,}" if rows else "Nothing was found."
    table = grid(visit, collection, columns, rows, collection.name) if rows else None
    return {"grid": table, "count": count, "turns": turns}


def _search_form(visit: Visit, collection: Collection, fields: Sequence[Field], errors: dict[str, str]) -> Row:
    def control(field: Field, hint: str = "", usual: str = "") -> Control:
        values = visit.query.get(field.name) or [usual]
        several = bool(field.choices) and not field.required
        label, error = visit.look.say(field.wordings), errors.get(field.name, "")
        return Control(field, label, values, hint, error, several=several)

    sizes = sorted({visit.look.page_size, _page_size(visit), 50, MAX_PAGE})
    rows = Field("rows", labels.of_control("rows"), choices=tuple(map(str, sizes)), required=True)
    arranged = visit.look.arranged("moved_fields", visit.path, fields)
    filters = [control(field, _filter_hint(field)) for field in arranged]
    searched = " or ".join(
        f"“{visit.look.say(labels.of_field(collection.table.name, name))}”" for name in collection.table.text
    )
    return {
        "words": control(_WORDS, f"All of them must be in {searched}.") if searched else None,
        "filters": filters,
        "display": [control(_COLUMNS, usual=STANDARD), control(rows, usual=str(_page_size(visit)))],
        "active": [each for each in filters if any(each.values)],
        "errors": errors,
    }


def _filter_hint(field: Field) -> str:
    if field.choices or field.kind in ("boolean", "integer", "number"):
        return ""
    if field.kind in ("date", "time"):
        return "YYYY-MM-DD" + " HH:MM" * (field.kind == "time")
    return field.hint if field.refers else "The exact value."
