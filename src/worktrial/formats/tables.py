"""CSV as spreadsheets save it: any separator, a title above the header, blank rows, any letter case."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from worktrial.formats.errors import InputError, unknown
from worktrial.formats.text_files import ANY, MEGABYTE, read_text

SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
_LONGEST_CELL = 64 * MEGABYTE
_END = "\ufdd0"
"""A non-character, read after the last line: it falls inside a cell if a quote was never closed."""
_UNDECODED = re.compile("[\udc80-\udcff]")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
Guesses = list[dict[str, str]]
"""What the lines of a bad row may have held, with their cells counted from the left and from the right."""


def read_table(
    path: Path, columns: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line. `columns` gives the spellings of each column, and rows are keyed by the one found."""

    def refuse(line: int, reason: str, _: Guesses) -> None:
        raise InputError(f"{reason}.", path, line)

    return table_rows(io.StringIO(read_text(path, 512 * MEGABYTE, ANY)), path, columns, required, refuse)


def table_rows(
    lines: Iterable[str],
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    on_bad_row: Callable[[int, str, Guesses], None],
) -> Iterator[tuple[int, dict[str, str]]]:
    """The same for a table of any length."""
    lines = iter(lines)
    head = list(islice(lines, _HEADER_WITHIN))
    nearest: list[str] = []
    missing = list(required)
    for start, line in enumerate(head):
        for separator in SEPARATORS:
            header = [column_name(cell) for cell in line.split(separator)]
            absent = [name for name in required if not set(columns[name]) & set(header)]
            if not absent:
                known = {spelling for spellings in columns.values() for spelling in spellings}
                yield from _rows(chain(head[start:], lines, ["\n", _END]), path, start, separator, known, on_bad_row)
                return
            if len(absent) < len(missing):
                nearest, missing = header, absent
    wanted = ", ".join(" or ".join(columns[name]) for name in required)
    hint = f" The nearest row lacks one: {unknown('column', columns[missing[0]][0], nearest)}" if nearest else ""
    raise InputError(f"found no header row. Add one with these columns: {wanted}.{hint}", path, 1)


def is_rounded(cell: str) -> bool:
    """Excel shows a number of twelve digits or more as 1.23457E+15, and saves what it shows."""
    return bool(_ROUNDED.fullmatch(cell))


@lru_cache(maxsize=1024)  # Each record of a log has the same few.
def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().strip('"').strip().lower())


def _rows(
    lines: Iterable[str],
    path: Path,
    start: int,
    separator: str,
    known: set[str],
    on_bad_row: Callable[[int, str, Guesses], None],
) -> Iterator[tuple[int, dict[str, str]]]:
    csv.field_size_limit(_LONGEST_CELL)
    raw: list[str] = []
    reader = csv.reader(_noting(lines, raw), delimiter=separator, skipinitialspace=True)
    try:
        header = [column_name(cell) for cell in next(reader)]
        if twice := next((name for name in sorted(known) if header.count(name) > 1), None):
            raise InputError(f'the column "{twice}" stands twice. Remove one.', path, start + 1)
        ended = reader.line_num
        raw.clear()
        for row in reader:
            own, raw[:] = raw[:], []
            cells = [cell.strip() for cell in row]
            line, ended = start + ended + 1, reader.line_num
            if not any(cells) or row == [_END]:
                continue
            if column_name(cells[0][:200]) == header[0] and [column_name(cell) for cell in cells] == header:
                continue
            if fault := _fault(cells, own, len(header), separator):
                on_bad_row(line, fault, _guesses(own, header, separator))
            else:
                cells += [""] * (len(header) - len(cells))
                yield line, {name: cell for name, cell in zip(header, cells, strict=False) if name in known}
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}. Check its quotes.", path, start + reader.line_num) from None


def _noting(lines: Iterable[str], raw: list[str]) -> Iterator[str]:
    for line in lines:
        raw.append(line)
        yield line


def _fault(cells: list[str], lines: list[str], width: int, separator: str) -> str | None:
    if cells[-1].endswith(_END) or (len(lines) > 1 and _swallows_rows(lines, separator)):
        return "a quote opens here and never closes. Close it"
    if any(cells[width:]):
        return f"has more cells than the header. Quote a value that holds {separator!r}"
    if any(not cell.isascii() and _UNDECODED.search(cell) for cell in cells):
        return "has bytes that are not text. Save the table as CSV UTF-8"
    return None


def _swallows_rows(lines: list[str], separator: str) -> bool:
    """A quote left open runs on to the one that opens a later row's cell, which no separator follows."""
    trimmed = (re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in lines)
    try:
        list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _guesses(lines: list[str], header: list[str], separator: str) -> Guesses:
    guesses = []
    for line in lines:
        for cells in (next(csv.reader([line], delimiter=separator), []), line.split(separator)):
            bare = [cell.strip().strip('"') for cell in cells]
            guesses.append(dict(zip(header, bare, strict=False)))
            guesses.append(dict(zip(reversed(header), reversed(bare), strict=False)))
    return guesses
