"""The rows of a world: indexed once for all trials, and as one trial sees and changes them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress
from operator import attrgetter

from worktrial.formats.record import Json, as_list
from worktrial.formats.world import Entity, Start, Table, Version
from worktrial.world.conditions import Filter, bound, folded
from worktrial.world.coverage import Coverage
from worktrial.world.values import ABSENT, UNKNOWN, Blank, Row, RowId, is_scalar, key_of

_ALMOST_ALL = 0.9
_ENOUGH_ROWS = 5


def applied(row: Row | Blank, version: Version) -> Row | Blank:
    if version.gone:
        return ABSENT
    earlier = row if isinstance(row, Row) else {}
    blanks = dict.fromkeys(version.lacks, ABSENT) | dict.fromkeys(version.unknown, UNKNOWN)
    return Row({**earlier, **version.values, **blanks})


class Stored:
    """One entity's rows through time."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self._versions: dict[str, tuple[list[int], list[Row | Blank]]] = {}
        for version in entity.rows:
            clocks, rows = self._versions.setdefault(version.key, ([], [UNKNOWN]))
            clocks.append(version.at)
            rows.append(applied(rows[-1], version))
        self.places = {key: n for n, key in enumerate(self._versions)}
        self._indexes: dict[str, dict[str | None, dict[str, None]]] = {}

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.entity)

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(field for version in self.entity.rows for field in version.values)

    def row(self, key: str, clock: int) -> Row | Blank:
        if key not in self._versions:
            return UNKNOWN
        clocks, rows = self._versions[key]
        return rows[bisect_right(clocks, clock)]

    def keys_for(self, filters: Iterable[Filter]) -> Iterable[str]:
        """In stored order, the rows that could ever fit."""
        found: Iterable[str] = self.places
        fewest = len(self.places)
        for one in filters:
            if one.test == "equals" and is_scalar(one.value):
                index = self._index(one.fields[0])
                keys = {*index.get(folded(one.value), ()), *index.get(None, ())}
                if len(keys) < fewest:
                    found, fewest = sorted(keys, key=self.places.__getitem__), len(keys)
        return found

    def is_unique(self, field: str) -> bool:
        """Next to no two rows have one value in it."""
        holders = [len(keys) for value, keys in self._index(field).items() if value is not None]
        return len(holders) >= _ENOUGH_ROWS and holders.count(1) >= _ALMOST_ALL * sum(holders)

    def presence(self, clock: int) -> dict[str, bool]:
        """Whether each key that was met by then has a row."""
        clocks, changes = self._comings_and_goings
        return dict(changes[: bisect_right(clocks, clock)])

    @cached_property
    def _comings_and_goings(self) -> tuple[list[int], list[tuple[str, bool]]]:
        versions = sorted(self.entity.rows, key=attrgetter("at"))
        return [version.at for version in versions], [(version.key, not version.gone) for version in versions]

    def _index(self, field: str) -> dict[str | None, dict[str, None]]:
        """The rows that ever had each value. None stands for an unknown one."""
        if field not in self._indexes:
            index: defaultdict[str | None, dict[str, None]] = defaultdict(dict)
            for key, (_, rows) in self._versions.items():
                for value in (item for row in rows if isinstance(row, Row) for item in as_list(row[field])):
                    index[None if value is UNKNOWN else folded(value)][key] = None
            self._indexes[field] = dict(index)
        return self._indexes[field]


def coverage_of(table: Table) -> Coverage:
    return Coverage(bound(region, {}) for region in table.listed)


class State:
    """What one trial has changed lies over the stored rows, which it never touches."""

    def __init__(self, stored: Mapping[str, Stored], start: Start) -> None:
        self.stored = stored
        self.clock, self.now = start.clock, start.now
        self.own_lists = {name: coverage_of(table) for name, table in start.tables.items()}
        self.disturbed: frozenset[str] = frozenset()
        """Entities that a write may have added rows to, unseen."""
        self._rows: dict[RowId, Row | Blank] = {}
        for name, table in start.tables.items():
            for version in table.rows if name in stored else ():
                self._rows[name, version.key] = applied(self.get(name, version.key), version)

    def copy(self) -> "State":
        other = copy(self)
        other._rows = dict(self._rows)
        return other

    def get(self, entity: str, key: str) -> Row | Blank:
        """ABSENT where there is known to be no such row."""
        if (entity, key) in self._rows:
            return self._rows[entity, key]
        return self.stored[entity].row(key, self.clock)

    def put(self, entity: str, key: str, values: Mapping[str, Json]) -> None:
        row = self.get(entity, key)
        self._rows[entity, key] = Row({**row, **values} if isinstance(row, Row) else values)

    def delete(self, entity: str, key: str) -> None:
        self._rows[entity, key] = ABSENT

    def forget(self, entity: str, key: str) -> None:
        """Something has changed the row, in a way that is not known."""
        if isinstance(row := self.get(entity, key), Row):
            self.put(entity, key, {field: UNKNOWN for field in row if field not in self.stored[entity].entity.key})

    def rows(self, entity: str, filters: Sequence[Filter] = ()) -> dict[str, Row]:
        """The known rows in stored order, without some that cannot fit the filters."""
        stored = self.stored[entity]
        keys = dict.fromkeys(stored.keys_for(filters))
        if others := [key for name, key in self._rows if name == entity and key not in keys]:
            keys = dict.fromkeys(sorted([*keys, *others], key=lambda key: stored.places.get(key, len(stored.places))))
        found = ((key, self.get(entity, key)) for key in keys)
        return {key: row for key, row in found if isinstance(row, Row)}

    def keys(self, entity: str) -> set[str]:
        """Of all the known rows."""
        present = self.stored[entity].presence(self.clock)
        present |= {key: isinstance(row, Row) for (name, key), row in self._rows.items() if name == entity}
        return set(compress(present, present.values()))

    def named_by(self, item: Json) -> Row | Blank:
        """The row whose key an object holds, or that a text is the key of."""
        for name, stored in self.stored.items():
            parts = list(map(item.get, stored.entity.key)) if isinstance(item, dict) else [item]
            if (key := key_of(parts)) is not None and isinstance(row := self.get(name, key), Row):
                return row
        return UNKNOWN
