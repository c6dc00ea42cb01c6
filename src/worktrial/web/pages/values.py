"""Values as a page shows them, and fields as it offers them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from worktrial.company.tables import Row
from worktrial.formats.record import Json
from worktrial.gateway.operations import Result
from worktrial.web.pages.catalogue import LAYOUT, Collection
from worktrial.web.pages.fields import Field, column_field
from worktrial.web.pages.links import Link
from worktrial.web.pages.visit import Visit


@dataclass(frozen=True)
class Shown:
    style: str
    """`plain`, `number`, `moment`, `badge`, `list` or `long`."""
    items: Sequence[Link] = ()
    paragraphs: Sequence[Sequence[str]] = ()
    """The lines of each."""


@dataclass(frozen=True)
class Control:
    field: Field
    label: str
    values: Sequence[str]
    hint: str = ""
    error: str = ""
    suggestions: Sequence[str] = ()
    several: bool = False
    """Any of the choices may be ticked."""

    @property
    def text(self) -> str:
        return self.values[-1] if self.values else ""


@dataclass(frozen=True)
class Grid:
    caption: str
    header: Sequence[tuple[str, str]]
    """Each column's label and style."""
    rows: Sequence[Sequence[Shown]]


def shown(visit: Visit, field: Field, value: Json) -> Shown:
    if value in (None, "", []):
        return Shown("plain")
    if field.kind == "list":
        return Shown("list", [visit.links.to(field, item) for item in value])
    if field.refers:
        return Shown("plain", [visit.links.to(field, value)])
    if field.kind == "long":
        return Shown("long", paragraphs=[block.splitlines() for block in re.split(r"\n\s*\n", value.strip())])
    # A count or an hour is not grouped, as an amount is.
    text = f"{value:,}" if field.kind == "number" else field.text_of(value)
    return Shown(_style(field), [Link(text)])


def grid(visit: Visit, collection: Collection, columns: Sequence[str], rows: Sequence[Row], caption: str) -> Grid:
    names = visit.look.arranged("column_order", collection.path, ["id", *columns])
    fields = [column_field(collection.table.name, name) for name in names]

    def cell(field: Field, row: Row) -> Shown:
        if field.name == "id":
            return Shown("id", [Link(row["id"], collection.path_of(row["id"]))])
        return shown(visit, field, row.get(field.name))

    cells = []
    for row in rows:
        cells.append([cell(field, row) for field in fields])
    return Grid(caption, [(visit.look.say(field.wordings), _style(field)) for field in fields], cells)


def only(columns: Sequence[str], page: Json) -> Result:
    """A search's page, cut down to these columns. A record whose text is left out has not been shown."""
    items, whole = [], []
    for row in page["items"]:
        items.append({name: row[name] for name in ("id", *columns) if name in row})
        left_out = (row[name] for name in (*LAYOUT["long"], "snippet") if name in row and name not in items[-1])
        if not any(left_out):
            whole.append(row["id"])
    return Result({**page, "items": items}, shown=tuple(whole))


def _style(field: Field) -> str:
    if field.kind in ("number", "integer"):
        return "number"
    if field.kind in ("date", "time"):
        return "moment"
    return "badge" if field.choices else "plain"
