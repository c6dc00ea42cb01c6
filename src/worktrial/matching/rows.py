"""Whether a row fits a selection."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from worktrial.formats.record import Json, as_text, parsed
from worktrial.matching.values import is_empty, meaning, same
from worktrial.matching.words import figures

_LONG_NUMBER = 8
"""An account or card number, which people write in groups."""


def fits(row: Mapping[str, Json] | None, where: Mapping[str, Json]) -> bool:
    return row is not None and not misfits(row, where)


def misfits(row: Mapping[str, Json], where: Mapping[str, Json]) -> list[str]:
    """The columns in which the row does not fit."""
    return [column for column, wanted in where.items() if not _accepts(wanted, row.get(column))]


def carries(text: str, fact: Json) -> bool:
    """A number counts in any ordinary format. Words count whatever their case, spacing and ending. Of a list, one."""
    if isinstance(fact, list | tuple):
        return any(carries(text, choice) for choice in fact)
    wanted = str(fact)
    if _pattern_for(wanted).search(text):
        return True
    return bool(re.fullmatch(r"\d+(\.\d+)?", wanted)) and Decimal(wanted) in figures(text)


def places_of(text: str, wanted: str) -> list[tuple[int, int]]:
    """Where it stands, whatever its case, spacing and ending."""
    return [found.span() for found in _pattern_for(wanted).finditer(text)]


@lru_cache(maxsize=1024)
def _pattern_for(wanted: str) -> re.Pattern[str]:
    pattern = r"[\W_]{0,3}".join(map(re.escape, re.findall(r"[^\W_]+", wanted))) or re.escape(wanted)
    if wanted.isdigit() and len(wanted) >= _LONG_NUMBER:
        pattern = "[ -]?".join(wanted)
    # A number may follow a letter, as in v4.2, but is never a part of a longer number.
    opening = r"(?<![0-9])(?<![0-9]\.)" if wanted[:1].isdigit() else r"(?<![A-Za-z0-9])"
    ending = r"(?![0-9]|\.[0-9]|,[0-9]{3}(?![0-9]))" if wanted[-1:].isdigit() else ""
    return re.compile(f"{opening}{pattern}{ending}", re.IGNORECASE)


def _accepts(wanted: Json, value: Json) -> bool:
    if isinstance(wanted, dict):
        return all(_passes(test, operand, value) for test, operand in wanted.items())
    if is_empty(wanted):
        return is_empty(parsed(value) if isinstance(value, str) else value)
    if isinstance(wanted, bool):  # SQLite keeps truth as 0 and 1.
        return bool(value) == wanted
    if isinstance(wanted, list) and isinstance(value, str):
        listed = parsed(value)
        value = listed if isinstance(listed, list) else list(map(str.strip, value.split(",")))
    return same(wanted, value)


def _passes(test: str, operand: Json, value: Json) -> bool:
    operands = operand if isinstance(operand, list) else [operand]
    text = "" if value is None else as_text(value)
    match test:
        case "any_of":
            return any(_accepts(choice, value) for choice in operands)
        case "not":
            return not any(_accepts(choice, value) for choice in operands)
        case "has":
            return all(carries(text, fact) for fact in operands)
        case "lacks":
            return not carries(text, operands)
    low, high = operands
    if isinstance(number := meaning(value), Decimal) and not isinstance(low, str):
        return bool(Decimal(str(low)) <= number <= Decimal(str(high)))
    return str(low) <= text and text[: len(str(high))] <= str(high)
