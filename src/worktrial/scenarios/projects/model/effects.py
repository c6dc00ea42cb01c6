"""What handling a case does to the records."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.records import Records


class Edit(NamedTuple):
    table: str
    id: str
    fields: Row


class Add(NamedTuple):
    table: str
    fields: Row
    """What is graded."""
    wording: Row
    """Its free text, which anybody would put differently."""


class Remove(NamedTuple):
    table: str
    id: str


Effect: TypeAlias = Edit | Add | Remove


def still_to_do(effects: Iterable[Effect], records: Records) -> list[Effect]:
    left: list[Effect] = []
    for effect in effects:
        if not isinstance(effect, Edit):
            left.append(effect)
            continue
        row = records.get(effect.table, effect.id)
        if fields := {column: value for column, value in effect.fields.items() if row.get(column) != value}:
            left.append(effect._replace(fields=fields))
    return left


def carry_out(effects: Iterable[Effect], records: Records) -> None:
    for effect in effects:
        if isinstance(effect, Edit):
            records.put(effect.table, records.get(effect.table, effect.id) | effect.fields)
        elif isinstance(effect, Remove):
            records.remove(effect.table, effect.id)
        else:
            id = f"new-{len(records.tables.get(effect.table, ()))}"
            records.put(effect.table, {"id": id, **effect.fields, **effect.wording})
