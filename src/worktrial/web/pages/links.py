"""Fields that refer to another record: its name for a page, and its id from what somebody typed.

These look-ups are part of drawing a page, as a join is. They obey permissions, and are no calls of the agent's.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from worktrial.company.errors import InvalidError
from worktrial.company.tables import Row
from worktrial.company.view import Company
from worktrial.web.pages.catalogue import Collection, collections
from worktrial.web.pages.fields import BY_ID_ALONE, Field

_MOST_SUGGESTED = 200
_MOST_NAMED = 8
_NAME_AND_ID = re.compile(r"(?s).*\((\S+)\)")


@dataclass(frozen=True)
class Link:
    text: str
    path: str | None = None


class Links:
    def __init__(self, company: Company) -> None:
        self.company = company
        self._known: dict[tuple[tuple[str, ...], str], Link] = {}

    def to(self, field: Field, value: str) -> Link:
        """Only the value, where the record is gone or the caller may not see it."""
        if (field.refers, value) not in self._known:
            self._known[field.refers, value] = next(self._links(field, value), Link(value))
        return self._known[field.refers, value]

    def entry(self, field: Field, value: str) -> str:
        """As a form holds it."""
        name = self.to(field, value).text
        return value if name == value else f"{name} ({value})"

    def suggestions(self, field: Field) -> list[str]:
        entries = []
        for target, key in self._targets(field):
            if _is_named(target) and self.company.count(target.table.name) <= _MOST_SUGGESTED:
                entries += [_entry(target, key, row) for row in self.company.where(target.table.name) if row[key]]
        return entries

    def one(self, field: Field, typed: str) -> str:
        """Raises InvalidError where it would have to guess. What matches nothing is left for the operation to refuse."""
        exact = self._matches(field, typed, partly=False)
        if len(exact) == 1:
            return next(iter(exact))
        if near := exact or self._matches(field, typed, partly=True):
            said = "Several records have that name" if exact else "No record has exactly that name"
            named = "; ".join(list(near.values())[:_MOST_NAMED])
            raise InvalidError(f"{said}. Enter one of these, or its ID: {named}", field.name)
        return typed

    def every(self, field: Field, typed: str) -> list[str]:
        """For a filter, where part of a name will do."""
        return list(self._matches(field, typed, partly=False) or self._matches(field, typed, partly=True))

    def _links(self, field: Field, value: str) -> Iterator[Link]:
        for target, key in self._targets(field):
            for row in self.company.where(target.table.name, f'"{key}" = ?', value, limit=1):
                name = target.heading_of(row) if key == "id" and _is_named(target) else value
                yield Link(name or value, target.path_of(row["id"]))

    def _matches(self, field: Field, typed: str, *, partly: bool) -> dict[str, str]:
        """Each value that the text may stand for, with its entry."""
        given = found[1] if (found := _NAME_AND_ID.fullmatch(typed)) else typed
        matches: dict[str, str] = {}
        for target, key in self._targets(field):
            table = target.table
            if by_key := self.company.where(table.name, f'"{key}" IN (?, ?)', typed, given, limit=1):
                return {by_key[0][key]: _entry(target, key, by_key[0])}
            if not _is_named(target):
                continue
            names = [f"concat_ws(' ', {', '.join(target.heading)})", *({"email"} & table.columns.keys())]
            test = "instr(lower({}), lower(?1))" if partly else "lower({}) = lower(?1)"
            clause = " OR ".join(map(test.format, names))
            rows = self.company.where(table.name, clause, typed.removeprefix("#"), limit=_MOST_SUGGESTED)
            matches |= {row[key]: _entry(target, key, row) for row in rows if row[key]}
        return matches

    def _targets(self, field: Field) -> Iterator[tuple[Collection, str]]:
        for refers in field.refers:
            table, _, key = refers.partition(".")
            target = collections().get(table)
            if target and self.company.may(target.search.permission):
                yield target, key or "id"


def _is_named(target: Collection) -> bool:
    return bool(target.heading) and target.table.name not in BY_ID_ALONE


def _entry(target: Collection, key: str, row: Row) -> str:
    name = target.heading_of(row) if key == "id" and _is_named(target) else ""
    return f"{name} ({row[key]})" if name else str(row[key])
