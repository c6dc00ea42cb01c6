"""labels.csv as a person may have laid it out. Saving a label changes the cells of that label, and no other."""

import csv
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from worktrial.formats.cells import guarded, unguarded
from worktrial.formats.errors import InputError
from worktrial.formats.labels import LABEL_COLUMNS
from worktrial.formats.tables import SEPARATORS, column_name
from worktrial.formats.text_files import ANY, MEGABYTE, read_text, write_text

_OTHER_SPELLINGS = {"task_id": "task", "labeler": "labeller"}


class LabelSheet:
    def __init__(self, file: Path) -> None:
        self._file = file
        text = read_text(file, 512 * MEGABYTE, ANY) if file.is_file() else ""
        for self._separator in SEPARATORS:
            self._rows = _parsed(text if text.strip() else ",".join(LABEL_COLUMNS), self._separator, file)
            named = [place for place, row in enumerate(self._rows) if len(row) > 1 and "task" in map(_name, row)]
            if named:
                self._header = named[0]
                return
        raise InputError(f"has no header row. Add one with these columns: {', '.join(LABEL_COLUMNS)}.", file, 1)

    def labels(self) -> Iterator[dict[str, str]]:
        return map(self._label, self._rows[self._header + 1 :])

    def put(self, key: Mapping[str, str], said: Mapping[str, str], *, replaces: bool) -> None:
        header = self._rows[self._header]
        missing = [name for name in LABEL_COLUMNS if name not in map(_name, header)]
        header += [""] * (max(map(len, self._rows)) - len(header)) * bool(missing) + missing
        own = [row for row in self._rows[self._header + 1 :] if replaces and key.items() <= self._label(row).items()]
        if not own:
            self._rows.append([])
        row = (own or self._rows)[-1]
        row += [""] * (len(header) - len(row))
        places = {_name(cell): place for place, cell in reversed(list(enumerate(header)))}
        for name, value in {**key, **said}.items():
            row[places[name]] = guarded(value)

    def save(self) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator, quoting=csv.QUOTE_ALL).writerows(self._rows)
        write_text(self._file, "\ufeff" + text.getvalue())

    def _label(self, row: list[str]) -> dict[str, str]:
        cells = dict(zip(map(_name, self._rows[self._header]), row, strict=False))
        return {name: unguarded(cells.get(name, "").strip()) for name in LABEL_COLUMNS}


def _name(cell: str) -> str:
    return _OTHER_SPELLINGS.get(column_name(cell), column_name(cell))


def _parsed(text: str, separator: str, file: Path) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=separator))
    except csv.Error as error:
        raise InputError(f"cannot be read as a CSV ({error}). Mend it, or move it aside.", file) from None
