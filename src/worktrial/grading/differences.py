"""What a check wanted beside what the agent did, in words that need no knowledge of the task format."""

from collections.abc import Iterable, Mapping, Sequence

from worktrial.formats.record import Json, as_list, as_text
from worktrial.formats.verdict import CheckResult, Difference

NOTHING = "nothing"
MOST_ROWS = 12
_LONGEST = 300
_TESTS = {
    "any_of": ("one of", " or "),
    "not": ("anything but", " or "),
    "has": ("text with", " and "),
    "lacks": ("text without", " or "),
    "between": ("from", " to "),
}


def plain(value: Json) -> str:
    if value is None or value in ("", [], {}):
        return NOTHING
    is_flat = isinstance(value, list | tuple) and not any(isinstance(item, dict | list) for item in value)
    text = ", ".join(map(as_text, value)) if is_flat else as_text(value)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def wanted(value: Json) -> str:
    """A value, or the tests that stand in its place in a selection of rows."""
    if not isinstance(value, dict) or not value.keys() <= _TESTS.keys():
        return plain(value)
    parts = []
    for test, operands in value.items():
        opening, joint = _TESTS[test]
        parts.append(f"{opening} {joint.join(map(_either, as_list(operands)))}")
    return ", and ".join(parts) or NOTHING


def record(fields: Mapping[str, Json]) -> str:
    return "; ".join(f"{name}: {wanted(value)}" for name, value in fields.items() if value not in (None, "", []))


def by_field(expected: Mapping[str, Json], found: Mapping[str, Json], wrong: Sequence[str]) -> list[Difference]:
    """The fields that differ come first, and the rest show which record it is."""
    names = dict.fromkeys([*wrong, *expected])
    return [Difference(what=name, expected=wanted(expected.get(name)), found=plain(found.get(name))) for name in names]


def explained(result: CheckResult, rows: Iterable[Difference], about: str = "") -> CheckResult:
    if result.passed:
        return result
    return result.model_copy(update={"differences": tuple(rows)[:MOST_ROWS], "about": about})


def one(what: str, expected: Json, found: Json) -> list[Difference]:
    return [Difference(what=what, expected=plain(expected), found=plain(found))]


def _either(operand: Json) -> str:
    return " or ".join(map(plain, as_list(operand)))
