"""The company's rows as a project knows them: as they were made, or as the solver has read them."""

from collections.abc import Iterable, Mapping

from worktrial.company.tables import Row
from worktrial.formats.record import Json


class Records:
    """A row is replaced and never edited, so a copy can share them."""

    def __init__(self, tables: Mapping[str, Iterable[Row]] | None = None) -> None:
        self.tables: dict[str, dict[str, Row]] = {}
        self._indexes: dict[str, dict[str, dict[Json, dict[str, Row]]]] = {}
        for table, rows in (tables or {}).items():
            self.tables[table] = {row["id"]: row for row in rows}

    def copy(self) -> "Records":
        copied = Records()
        copied.tables = {table: dict(rows) for table, rows in self.tables.items()}
        return copied

    def rows(self, table: str) -> list[Row]:
        return list(self.tables.get(table, {}).values())

    def find(self, table: str, id: str | None) -> Row | None:
        return self.tables.get(table, {}).get(id or "")

    def get(self, table: str, id: str) -> Row:
        return self.tables[table][id]

    def having(self, table: str, column: str, value: Json) -> list[Row]:
        indexes = self._indexes.setdefault(table, {})
        if column not in indexes:
            indexes[column] = {}
            for row in self.rows(table):
                indexes[column].setdefault(row.get(column), {})[row["id"]] = row
        return list(indexes[column].get(value, {}).values())

    def put(self, table: str, row: Row) -> Row:
        self._unindex(table, row["id"])
        self.tables.setdefault(table, {})[row["id"]] = row
        for column, index in self._indexes.get(table, {}).items():
            index.setdefault(row.get(column), {})[row["id"]] = row
        return row

    def remove(self, table: str, id: str) -> None:
        self._unindex(table, id)
        del self.tables[table][id]

    def _unindex(self, table: str, id: str) -> None:
        if table in self._indexes and (old := self.find(table, id)):
            for column, index in self._indexes[table].items():
                del index[old.get(column)][id]
