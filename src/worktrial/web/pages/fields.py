"""An operation's arguments as the fields of a form: their kinds, and the way between a value and its text."""

import csv
import math
import re
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from worktrial.company.errors import InvalidError
from worktrial.company.service import Definition
from worktrial.company.services import TABLES
from worktrial.company.tables import Column
from worktrial.formats.record import Json, as_list, dumps, loads
from worktrial.web.pages import labels
from worktrial.web.pages.catalogue import LAYOUT, layout_of

Kind: TypeAlias = Literal["text", "long", "integer", "number", "boolean", "date", "time", "list", "json"]

YES, NO = "Yes", "No"
BY_ID_ALONE = ("tickets", "issues", "emails")
"""People know these by their id, and their headings are long and often alike."""
_BY_TYPE: dict[str, Kind] = {"integer": "integer", "number": "number", "boolean": "boolean", "array": "list"}
_FORMS = {"date": "YYYY-MM-DD.", "time": "YYYY-MM-DD HH:MM, in UTC.", "list": "Separate several with commas."}
_FOR_TOOLS = re.compile(r"Refers to \S+\.|YYYY-MM-DD\.|ISO 8601, UTC\.|Holds any of these\.|A custom field\.")
_GROUPED = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")
_NOT_FILTERS = ("limit", "cursor", "text")


@dataclass(frozen=True)
class Field:
    name: str
    wordings: labels.Wordings
    kind: Kind = "text"
    choices: tuple[str, ...] = ()
    refers: tuple[str, ...] = ()
    """Each is `table`, or `table.column` where the link is not by id."""
    required: bool = False
    default: Json = None
    about: str = ""

    @property
    def hint(self) -> str:
        if self.refers and self.kind != "list":
            key = self.refers[0].partition(".")[2]
            if key:
                return f"Its {key}."
            return "Its ID." if self.refers[0] in (*BY_ID_ALONE, "messages") else "A name or an ID."
        return " ".join(filter(None, (self.about, _FORMS.get(self.kind))))

    def text_of(self, value: Json) -> str:
        if value is None:
            return ""
        if self.kind == "boolean":
            return YES if value else NO
        if self.kind == "list":
            return joined(as_list(value))
        if self.kind == "time":
            return str(value).replace("T", " ").removesuffix("Z").removesuffix(":00" * (len(str(value)) == 20))
        return dumps(value) if self.kind == "json" else str(value)

    def value_of(self, text: str) -> Json:
        """Raises InvalidError. An empty text stays one, which clears a field."""
        if self.kind == "list":
            return split(text)
        if not text or self.kind in ("text", "long"):
            return self._chosen(text) if text and self.choices else text
        if self.kind == "boolean":
            return text == YES
        if self.kind in ("date", "time"):
            return self._moment(text)
        return self._json(text) if self.kind == "json" else self._number(text)

    def _chosen(self, text: str) -> str:
        if text not in self.choices:
            raise InvalidError(f"Choose one of {', '.join(self.choices)}.", self.name)
        return text

    def _moment(self, text: str) -> Json:
        try:
            return Column(self.name, "date" if self.kind == "date" else "time").checked(text.removesuffix(" UTC"))
        except InvalidError:
            example = "a date such as 2026-03-16" if self.kind == "date" else "a time such as 2026-03-16 09:00"
            raise InvalidError(f"Enter {example}.", self.name) from None

    def _json(self, text: str) -> Json:
        try:
            return loads(text)
        except ValueError:
            raise InvalidError("Enter valid JSON.", self.name) from None

    def _number(self, text: str) -> int | float:
        # A comma counts only between thousands: "12,50" must not become 1250.
        bare = text.removeprefix("$")
        try:
            number = float(bare.replace(",", "") if _GROUPED.fullmatch(bare) else bare)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or (self.kind == "integer" and not number.is_integer()):
            example = "a whole number" if self.kind == "integer" else "a number, such as 1250.50"
            raise InvalidError(f"Enter {example}.", self.name)
        return int(number) if number.is_integer() else number


def split(text: str) -> list[str]:
    """At commas. An item that holds one is put in double quotes."""
    line = " ".join(text.splitlines())
    try:
        items = next(csv.reader([line], skipinitialspace=True), [])
    except csv.Error:  # An item above the reader's limit.
        items = [line]
    return [item.strip() for item in items if item.strip()]


def joined(items: list[Json]) -> str:
    written = []
    for item in map(str, items):
        needs_quotes = "," in item or item.startswith('"')
        written.append('"' + item.replace('"', '""') + '"' if needs_quotes else item)
    return ", ".join(written)


def column_field(table: str | None, name: str) -> Field:
    """As far as the table tells. An argument may be no column of it."""
    column = TABLES[table].columns.get(name) if table else None
    refers = layout_of(table).get("refers", {}).get(name) or filter(None, [column and column.refers])
    is_long = name in LAYOUT["long"]
    field = Field(name, labels.of_field(table, name), "long" if is_long else "text", refers=tuple(refers))
    if column is None:
        return field
    kind = field.kind if column.type == "text" else column.type
    return replace(field, kind=kind, choices=tuple(column.choices), default=column.default, about=_plain(column.doc))


def form_fields(definition: Definition) -> list[Field]:
    fields = []
    for name, schema in definition.parameters["properties"].items():
        field = column_field(definition.table, name)
        is_structured = schema.get("type") in (None, "object") or schema.get("items", {}).get("type") == "object"
        fields.append(
            replace(
                field,
                kind="json" if is_structured else _BY_TYPE.get(schema["type"], field.kind),
                choices=tuple(schema.get("enum", ())),
                required=name in definition.parameters.get("required", ()),
                default=schema.get("default", field.default),
                about=_plain(schema.get("description", "")) or field.about,
            )
        )
    return fields


def filter_fields(search: Definition) -> list[Field]:
    """A range has a field for each end, with no choices and no links."""
    assert search.table
    fields = []
    for name in search.parameters["properties"]:
        if name in _NOT_FILTERS:
            continue
        if name in TABLES[search.table].columns:
            fields.append(replace(column_field(search.table, name), default=None))
            continue
        suffix = next(suffix for suffix in labels.BOUNDS if name.endswith(suffix))
        column = column_field(search.table, name.removesuffix(suffix))
        wordings = labels.of_bound(search.table, column.name, suffix, numeric=column.kind in ("integer", "number"))
        fields.append(Field(name, wordings, column.kind))
    return fields


def _plain(description: str) -> str:
    said = _FOR_TOOLS.sub("", description).replace("True ", f"{YES} ").replace("False ", f"{NO} ")
    return " ".join(said.split())
