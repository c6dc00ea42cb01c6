"""A reply as text, and as data: JSON, a Python literal, either of them amid words, or lines of plain text."""

import ast
import json
import re
from collections.abc import Sequence
from functools import reduce

from worktrial.formats.record import Json, as_list, loads, parsed, too_deep
from worktrial.formats.world import Layout, Mixed, Style
from worktrial.world.values import at, replaced, text_of

BEFORE, DATA, AFTER = "(before)", "(data)", "(after)"
"""The keys under which data amid words is kept."""
HEAD, ROWS, FOOT = "(head)", "(rows)", "(foot)"
_LONGEST_LITERAL = 200_000
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,6})?")


def decode(text: str, style: Style) -> Json:
    """A text that holds no data stays as it is."""
    if style.layout:
        return _read_layout(text, style.layout) or text
    if (whole := _data_in(text, style)) is not None:
        return reduce(_sorted_out, style.mixed, whole)
    for opening, closing in sorted([("{", "}"), ("[", "]")], key=lambda pair: text.find(pair[0])):
        start, end = text.find(opening), text.rfind(closing) + 1
        if 0 <= start < end and (data := _data_in(text[start:end], style)) is not None:
            return {BEFORE: text[:start], DATA: data, AFTER: text[end:]}
    return text


def encode(value: Json, style: Style) -> str:
    if isinstance(value, str):
        return value
    if style.layout and isinstance(value, dict) and value.keys() <= {HEAD, ROWS, FOOT}:
        return _write_layout(value, style.layout)
    if isinstance(value, dict) and DATA in value:
        return f"{value.get(BEFORE, '')}{encode(value[DATA], style)}{value.get(AFTER, '')}"
    value = reduce(_mixed_again, style.mixed, value)
    if style.notation == "python":
        return repr(value)
    separators = (", " if style.spaced and style.indent is None else ",", ": " if style.spaced else ":")
    return json.dumps(value, ensure_ascii=style.ascii, indent=style.indent, separators=separators)


def pieces_between(text: str, fixed: Sequence[str]) -> list[str] | None:
    """What stands between these fixed parts, of which the first begins the text and the last ends it."""
    if len(fixed) == 1:
        return [] if text == fixed[0] else None
    start, end = len(fixed[0]), len(text) - len(fixed[-1])
    if start > end or not (text.startswith(fixed[0]) and text.endswith(fixed[-1])):
        return None
    pieces = []
    for part in fixed[1:-1]:
        if (found := text.find(part, start, end)) < 0:
            return None
        pieces.append(text[start:found])
        start = found + len(part)
    return [*pieces, text[start:end]]


def _sorted_out(value: Json, mixed: Mixed) -> Json:
    items = at(value, mixed.at)
    if not isinstance(items, list) or not all(at(item, [mixed.by]) in mixed.kinds for item in items):
        return value
    lists: dict[str, list[Json]] = {kind: [] for kind in mixed.kinds}
    for item in items:
        lists[item[mixed.by]].append(item)
    return replaced(value, mixed.at, lists)


def _mixed_again(value: Json, mixed: Mixed) -> Json:
    lists = at(value, mixed.at)
    if not isinstance(lists, dict):
        return value
    return replaced(value, mixed.at, [item for items in lists.values() for item in as_list(items)])


def _data_in(text: str, style: Style) -> Json:
    if style.notation == "json":
        value = parsed(text)
    elif text.lstrip()[:1] not in ("{", "[") or len(text) > _LONGEST_LITERAL:
        return None
    else:
        try:
            value = loads(json.dumps(ast.literal_eval(text.strip())))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return None
    return None if isinstance(value, str) or (style.notation == "python" and too_deep(value)) else value


def _read_layout(text: str, layout: Layout) -> Json:
    if not layout.row:
        record = _read_pattern(text, layout.head)
        return None if record is None else {HEAD: record}
    blocks = text.split(layout.between)
    if len(blocks) < bool(layout.head) + bool(layout.foot):
        return None
    value: dict[str, Json] = {}
    if layout.head:
        value[HEAD] = _read_pattern(blocks.pop(0), layout.head)
    if layout.foot:
        value[FOOT] = _read_pattern(blocks.pop(), layout.foot)
    rows = [_read_pattern(block, layout.row) for block in blocks]
    return None if None in (*value.values(), *rows) else {**value, ROWS: rows}


def _read_pattern(text: str, pattern: Sequence[str]) -> dict[str, Json] | None:
    pieces = pieces_between(text, pattern[::2])
    return None if pieces is None else dict(zip(pattern[1::2], map(_typed, pieces), strict=True))


def _typed(piece: str) -> Json:
    """A number, where it would be written the same again."""
    return loads(piece) if _PLAIN_NUMBER.fullmatch(piece) and text_of(loads(piece)) == piece else piece


def _write_layout(value: dict[str, Json], layout: Layout) -> str:
    def written(record: dict[str, Json], pattern: Sequence[str]) -> str:
        parts = list(pattern)
        parts[1::2] = [text_of(record.get(name, "?")) for name in pattern[1::2]]
        return "".join(parts)

    head = [written(value.get(HEAD, {}), layout.head)] if layout.head else []
    foot = [written(value.get(FOOT, {}), layout.foot)] if layout.foot else []
    return layout.between.join([*head, *(written(row, layout.row) for row in value.get(ROWS, ())), *foot])
