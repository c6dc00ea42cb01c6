"""Values in a world, of which only a part is known."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import TypeAlias

from worktrial.formats.record import Json, dumps


class Blank(Enum):
    UNKNOWN = "unknown"
    ABSENT = "absent"
    """Known not to be there, which is not the same as null."""


UNKNOWN, ABSENT = Blank.UNKNOWN, Blank.ABSENT
RowId: TypeAlias = tuple[str, str]
"""An entity, and a key."""
Path: TypeAlias = tuple[str, ...]

_ISO = re.compile(r"(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?\S*)?")
_DAY_FIRST = re.compile(r"(\d\d)[./-](\d\d)[./-](\d{4})(?:,? (\d\d:\d\d)(:\d\d)?)?")
_NUMERAL = re.compile(r"-?\d{1,15}(?:[.,]\d+)?")


class Row(dict[str, Json]):
    def __missing__(self, field: str) -> Blank:
        return UNKNOWN


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def is_scalar(value: Json) -> bool:
    return type(value) in (str, int, float, bool)


def is_known(value: Json) -> bool:
    """At every depth."""
    if isinstance(value, dict):
        return all(map(is_known, value.values()))
    return all(map(is_known, value)) if isinstance(value, list) else value is not UNKNOWN


def known_part(value: Json) -> Json:
    if isinstance(value, dict):
        return {name: known_part(item) for name, item in value.items() if not isinstance(item, Blank)}
    if isinstance(value, list):
        return [known_part(item) for item in value if not isinstance(item, Blank)]
    return value


def agrees(guess: Json, truth: Json) -> bool:
    """All that is known of the guess is true."""
    if guess is UNKNOWN:
        return True
    if isinstance(guess, dict) and isinstance(truth, dict):
        return all(agrees(guess.get(name, ABSENT), truth.get(name, ABSENT)) for name in {*guess, *truth})
    if isinstance(guess, list) and isinstance(truth, list):
        return len(guess) == len(truth) and all(map(agrees, guess, truth))
    if is_number(guess) and is_number(truth):
        return bool(guess == truth or (float in (type(guess), type(truth)) and abs(guess - truth) < 1e-6))
    return type(guess) is type(truth) and guess == truth


def text_of(value: Json) -> str:
    if isinstance(value, str):
        return value
    return f"({value.value})" if isinstance(value, Blank) else dumps(value)


def key_of(parts: Sequence[Json]) -> str | None:
    """`7` and `"7"` name one row. A part that a call left out counts as empty."""
    if len(parts) == 1 and type(parts[0]) is str:
        return parts[0]
    if all(part is ABSENT for part in parts) or not all(is_scalar(part) or part is ABSENT for part in parts):
        return None
    return "|".join(map(_key_part, parts))


def _key_part(part: Json) -> str:
    return "" if part is ABSENT else text_of(part)


def number_in(value: Json) -> float | None:
    if isinstance(value, str) and _NUMERAL.fullmatch(value):
        return int(value) if value.lstrip("-").isdigit() else float(value.replace(",", "."))
    return value if is_number(value) else None


def moment_in(value: Json) -> str | None:
    """A date or time in a form that sorts. Midnight is the bare date."""
    return _moment(value) if isinstance(value, str) and 10 <= len(value) <= 35 else None


@lru_cache(maxsize=16384)
def _moment(text: str) -> str | None:
    if found := _ISO.fullmatch(text):
        year, month, day, minute, second = found.groups()
    elif found := _DAY_FIRST.fullmatch(text):
        day, month, year, minute, second = found.groups()
    else:
        return None
    return f"{year}-{month}-{day} {minute or '00:00'}{second or ':00'}".removesuffix(" 00:00:00")


def rank_of(value: Json) -> tuple[int, Json]:
    """Sorts numbers as numbers and dates as dates. Ranks that begin alike are of one kind."""
    if (number := number_in(value)) is not None:
        return 0, number
    if moment := moment_in(value):
        return 1, moment
    return (2, text_of(value).casefold()) if is_scalar(value) else (3, "")


def at(value: Json, path: Sequence[str]) -> Json:
    for step in path:
        value = value.get(step, ABSENT) if isinstance(value, dict) else ABSENT
    return value


def replaced(value: Json, path: Sequence[str], new: Json) -> Json:
    if not path:
        return new
    if not isinstance(value, dict) or path[0] not in value:
        return value
    return {**value, path[0]: replaced(value[path[0]], path[1:], new)}


def ends(value: Json, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """All that is not an object, with the way to it through objects."""
    if not isinstance(value, dict):
        yield path, value
        return
    for name, item in value.items():
        if isinstance(item, dict):
            yield from ends(item, (*path, name))
        else:
            yield (*path, name), item
