"""A record's page: its fields, its buttons, the lists that it holds, and links to what refers to it."""

from collections.abc import Iterator
from functools import partial

from worktrial.company.services import OPERATIONS
from worktrial.company.tables import Row
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import LAYOUT, Collection, actions, collections, systems
from worktrial.web.pages.fields import column_field
from worktrial.web.pages.links import Link
from worktrial.web.pages.values import Shown, grid, only, shown
from worktrial.web.pages.visit import RefusedError, View, Visit, address

_MOST_HELD = 25
PROFILE = "/directory/me"


async def fetch(visit: Visit, collection: Collection, id: str) -> Row:
    """Raises RefusedError."""
    missing = RefusedError.not_found(f"There is no {collection.noun} with the ID “{id}”.")
    try:
        if collection.get:
            return dict(await visit.perform(collection.get, {"id": id}))
        found = (await visit.perform(collection.search, {"id": id}))["items"]
    except RefusedError as refusal:
        raise (missing if refusal.code == "not_found" else refusal) from None
    if not found:
        raise missing
    return dict(found[0])


async def record(visit: Visit, collection: Collection, id: str) -> View:
    return await _page(visit, collection, await fetch(visit, collection, id))


async def profile(visit: Visit) -> View:
    return await _page(visit, collections()["users"], await visit.perform(OPERATIONS["directory.me"], {}))


def named(collection: Collection, id: str) -> str:
    return f"{collection.noun.capitalize()} {id}"


async def _page(visit: Visit, collection: Collection, row: Row) -> View:
    fields = [column_field(collection.table.name, name) for name in collection.table.columns]
    facts: list[tuple[str, Shown]] = []
    texts: list[tuple[str, Shown]] = []
    for field in visit.look.arranged("moved_fields", f"{collection.path}/record", fields):
        value = shown(visit, field, row.get(field.name))
        (texts if value.paragraphs else facts).append((visit.look.say(field.wordings), value))
    held = [await _held(visit, collections()[table], column, row) for table, column in collection.holds.items()]
    context = {
        "collection": collection,
        "eyebrow": named(collection, row["id"]) if collection.heading_of(row) else "",
        "facts": facts,
        "texts": texts,
        "buttons": visit.look.arranged("moved_fields", "buttons", list(_buttons(visit, collection, row))),
        "held": held,
        "related": list(_related(visit, collection, row)),
    }
    return View("record.html", collection.heading_of(row) or named(collection, row["id"]), context)


async def _held(visit: Visit, inner: Collection, column: str, row: Row) -> Row:
    columns = [name for name in inner.columns if name != column]
    is_a_thread = column == "thread_id"
    held = {column: (is_a_thread and row.get(column)) or row["id"]}
    page = await visit.perform(inner.search, held | {"limit": _MOST_HELD}, partial(only, columns))
    name = "In this thread" if is_a_thread else inner.name
    more = Link(f"See all {page['total']:,}", address(inner.path, held))
    table = grid(visit, inner, columns, page["items"], name) if page["items"] else None
    return {"name": name, "grid": table, "more": more if page["next_cursor"] else None}


def _buttons(visit: Visit, collection: Collection, row: Row) -> Iterator[Link]:
    """Also those that the caller may not use: as in the other tiers, a missing permission shows when it is tried."""
    own = [action for action in actions().values() if action.on is collection]
    for action in sorted(own, key=lambda action: (action.definition.shape == "delete", not action.edits)):
        yield Link(visit.look.say(labels.of_button(action.definition.name)), action.path_for(row["id"]))
    for shortcut in LAYOUT["shortcuts"].get(collection.table.name, ()):
        filled = {name: row[column] for name, column in shortcut["fills"].items() if row.get(column)}
        path = address(actions()[shortcut["operation"]].path_for(), filled)
        yield Link(visit.look.say(labels.of_button(shortcut["button"])), path)


def _related(visit: Visit, collection: Collection, row: Row) -> Iterator[Link]:
    """Links, not lists: opening a page must not call a system that the agent did not ask for."""
    for name, other in collections().items():
        for column in other.table.columns.values():
            if column.name not in other.search.parameters["properties"] or collection.holds.get(name) == column.name:
                continue
            field = column_field(name, column.name)
            for table, _, key in (refers.partition(".") for refers in field.refers):
                if table == collection.table.name and (value := row.get(key or "id")):
                    text = f"{systems()[other.system].name}: {other.name} ({visit.look.say(field.wordings)})"
                    yield Link(text, address(other.path, {column.name: value}))
