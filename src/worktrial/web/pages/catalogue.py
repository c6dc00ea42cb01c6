"""The application's map, derived from the services: which lists, records and forms there are."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

import yaml

from worktrial.company.service import Definition
from worktrial.company.services import OPERATIONS, SERVICES, TABLES
from worktrial.company.tables import Row, Table
from worktrial.formats.record import Json

_HEADINGS = ("name", "title", "subject")
_MOST_COLUMNS = 7


def data_file(name: str) -> Json:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


LAYOUT = data_file("layout.yaml")


def spoken(name: str) -> str:
    """`Due date` for `due_date`."""
    return name.removesuffix("_id").replace("_", " ").capitalize()


def layout_of(table: str | None) -> Row:
    return dict(LAYOUT["tables"].get(table, {}))


def noun_of(table: str | None) -> str:
    return str(layout_of(table).get("noun", "record"))


@dataclass(frozen=True, eq=False)
class Collection:
    """A table that can be searched: its list, and a page for each record."""

    system: str
    table: Table
    search: Definition
    get: Definition | None
    name: str
    heading: tuple[str, ...]
    """The columns that name a record."""
    columns: tuple[str, ...]
    holds: Mapping[str, str]
    """The tables whose rows are listed on a record's page, each with its column that refers to the record."""

    @property
    def noun(self) -> str:
        return noun_of(self.table.name)

    @property
    def path(self) -> str:
        return f"/{self.system}/{self.table.name}"

    def path_of(self, id: str) -> str:
        return f"{self.path}/{quote(id, safe='')}"

    def heading_of(self, row: Row) -> str:
        return " ".join(str(row[name]) for name in self.heading if row.get(name))


@dataclass(frozen=True, eq=False)
class Action:
    """An operation that has a form."""

    definition: Definition
    on: Collection | None
    """Where its button is on a record's page. Otherwise it is on the system's."""
    key: str | None
    """The argument that takes that record's id."""

    @property
    def system(self) -> str:
        return self.definition.name.partition(".")[0]

    @property
    def verb(self) -> str:
        return self.definition.name.partition(".")[2].replace("_", "-")

    @property
    def edits(self) -> bool:
        """Its form starts with the record's values."""
        return self.key == "id" and self.definition.shape == "update"

    @property
    def is_reviewed(self) -> bool:
        return self.definition.name in LAYOUT["reviewed"]

    @property
    def about(self) -> str:
        said = self.definition.description.replace(" Fields left out stay as they are; an empty text clears.", "")
        is_made_up = f"record of {self.definition.table}" in said or f"record to {self.definition.table}" in said
        return str(LAYOUT["about"].get(self.definition.name, "" if is_made_up else said))

    def path_for(self, id: str | None = None) -> str:
        return f"{self.on.path_of(id)}/{self.verb}" if self.on and id else f"/{self.system}/forms/{self.verb}"


@dataclass(frozen=True, eq=False)
class System:
    key: str
    name: str
    about: str
    collections: tuple[Collection, ...]

    @property
    def path(self) -> str:
        return self.collections[0].path if self.collections else f"/{self.key}"


@cache
def collections() -> dict[str, Collection]:
    """By table."""
    reads = {(each.table, each.shape): each for each in OPERATIONS.values()}
    found = {}
    for (name, shape), search in reads.items():
        if name and shape == "search":
            found[name] = _collection(TABLES[name], search, reads.get((name, "get")))
    return found


@cache
def actions() -> dict[str, Action]:
    """By operation."""
    return {name: _action(each) for name, each in OPERATIONS.items() if each.kind in ("write", "handoff")}


@cache
def systems() -> dict[str, System]:
    found = {}
    for key in dict.fromkeys([*LAYOUT["systems"], *SERVICES]):
        service, laid = SERVICES[key], LAYOUT["systems"].get(key, {})
        tables = dict.fromkeys([*laid.get("tables", ()), *(table.name for table in service.tables)])
        listed = tuple(collections()[name] for name in tables if name in collections())
        found[key] = System(key, laid.get("name", spoken(key)), laid.get("about", service.doc), listed)
    return found


def _collection(table: Table, search: Definition, get: Definition | None) -> Collection:
    laid = layout_of(table.name)
    heading = laid.get("heading") or [name for name in _HEADINGS if name in table.columns][:1]
    columns = laid.get("columns") or [column.name for column in table.fields][:_MOST_COLUMNS]
    system, name = search.name.partition(".")[0], laid.get("name", spoken(table.name))
    return Collection(system, table, search, get, name, tuple(heading), tuple(columns), laid.get("holds", {}))


def _action(definition: Definition) -> Action:
    """A form belongs to a record if it changes that record, or adds to a list that the record's page holds."""
    required = definition.parameters.get("required", ())
    if "id" in required and definition.table in collections():
        return Action(definition, collections()[definition.table], "id")
    for parent in collections().values():
        if (key := parent.holds.get(definition.table or "")) in required:
            return Action(definition, parent, key)
    return Action(definition, None, None)
