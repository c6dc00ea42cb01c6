"""Searches and gets, through lists and record pages."""

from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import unquote

from worktrial.company import dates
from worktrial.company.service import MAX_PAGE
from worktrial.company.tables import Row
from worktrial.formats.record import Json, as_list
from worktrial.reference.web_adapter.browsing import Browsing
from worktrial.reference.web_adapter.page import Page, Piece, pieces_of
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import Collection, collections
from worktrial.web.pages.fields import Field, column_field, filter_fields, joined
from worktrial.web.pages.lists import ALL


async def search(browsing: Browsing, collection: Collection, arguments: Row) -> Json:
    """It comes back whole, in one page."""
    await browsing.to_list(collection)
    await browsing.press(labels.of_control("filters"))
    if "text" in arguments:
        await browsing.enter(labels.of_control("words"), arguments["text"])
    for field in filter_fields(collection.search):
        if field.name in arguments:
            await _filter_by(browsing, field, as_list(arguments[field.name]))
    await browsing.enter(labels.of_control("columns"), ALL)
    await browsing.enter(labels.of_control("rows"), str(MAX_PAGE))
    await browsing.press(labels.of_control("search"))
    rows = []
    while browsing.page.status == 200:
        rows += _rows(browsing.page, collection)
        if not (more := browsing.find(labels.of_control("next"), "link")):
            return {"items": rows, "total": len(rows), "next_cursor": None}
        await browsing.click(more)
    raise browsing.failure()


async def open_record(browsing: Browsing, collection: Collection, id: str) -> None:
    links = (each for each in pieces_of(browsing.page.lines) if each.url == collection.path_of(id))
    if link := next(links, None):
        await browsing.click(link)
    else:
        if not (browsing.page.address.partition("?")[0] == collection.path and browsing.page.status == 200):
            await browsing.to_list(collection)
        await browsing.enter(labels.of_control("jump"), id)
        await browsing.press(labels.of_control("open"))
    if browsing.page.status != 200:
        raise browsing.failure()


async def profile(browsing: Browsing) -> Row:
    *_, clock, own_page = pieces_of(browsing.page.within("banner"))
    await browsing.click(own_page)
    now = datetime.strptime(clock.text, "%a %d %b %Y, %H:%M UTC").replace(tzinfo=UTC)
    return record_on(browsing.page, collections()["users"]) | {"now": dates.stamp(now)}


def record_on(page: Page, collection: Collection) -> Row:
    fields = _fields_by_label(collection)
    row = {fields[line.name].name: _value(fields[line.name], line.pieces) for line in page.lines if line.role == "term"}
    for line in page.lines:
        if line.role == "region" and line.name in fields:
            paragraphs = [each for each in page.within("region", line.name) if each.role == "paragraph"]
            row[fields[line.name].name] = "\n\n".join(piece.text for piece in pieces_of(paragraphs))
    return row


async def _filter_by(browsing: Browsing, field: Field, values: list[Json]) -> None:
    if not field.choices:
        texts = values if field.kind == "list" else list(map(field.text_of, values))
        await browsing.enter(field.wordings, joined(texts))
        return
    boxes = [line for name in field.wordings for line in browsing.page.within("group", name)]
    for value in dict.fromkeys(values):
        await browsing.tick(browsing.need([value], "checkbox", among=boxes))


def _fields_by_label(collection: Collection) -> dict[str, Field]:
    fields = [column_field(collection.table.name, name) for name in collection.table.columns]
    return {label: field for field in fields for label in field.wordings}


def _rows(page: Page, collection: Collection) -> list[Row]:
    lines = [line for line in page.lines if line.role == "row"]
    if not lines:
        return []
    fields = _fields_by_label(collection)
    header, rows = [fields[cell[0].text] for cell in lines[0].cells], []
    for line in lines[1:]:
        rows.append({field.name: _value(field, cell) for field, cell in zip(header, line.cells, strict=True)})
    return rows


def _value(field: Field, pieces: Sequence[Piece]) -> Json:
    values = [_key(field, piece) for piece in pieces]
    if field.kind == "list":
        return values
    return field.value_of(values[0]) if values else None


def _key(field: Field, piece: Piece) -> str:
    """A link shows a record's name, and its address ends in the id."""
    is_by_id = not any("." in refers for refers in field.refers)
    return unquote(piece.url.rpartition("/")[2]) if piece.url and is_by_id else piece.text
