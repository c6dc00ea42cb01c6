"""Fill in a template: JSON in which an object with one key that begins with `$` stands for a value."""

import operator
import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import partial
from typing import TypeAlias
from urllib.parse import urlencode

from worktrial.formats.record import Json
from worktrial.formats.world import Template
from worktrial.world.values import (
    ABSENT,
    UNKNOWN,
    Blank,
    Row,
    is_known,
    is_number,
    is_scalar,
    moment_in,
    number_in,
    rank_of,
    text_of,
)

Scope: TypeAlias = Mapping[str, Json]
"""What holes may name: `args`, `before`, `after`, `new`, `now`, `list`, `views`, and `item` inside `$each`."""
NOT_KNOWN: Template = {"$unknown": []}
NOT_THERE: Template = {"$absent": []}


def hole(*path: Template) -> Template:
    return {"$": list(path)}


def literal(value: Json) -> Template:
    if value is ABSENT:
        return NOT_THERE
    return {"$literal": [value]} if isinstance(value, dict | list) and "'$" in repr(value) else value


def operation(template: Template) -> tuple[str, list[Template]]:
    """Its name and operands. Plain data has no name."""
    if isinstance(template, dict) and len(template) == 1:
        ((name, operands),) = template.items()
        if name.startswith("$") and isinstance(operands, list):
            return name, operands
    return "", []


def mentions(template: Template, part: Template) -> bool:
    if template == part:
        return True
    inner = template.values() if isinstance(template, dict) else template
    return isinstance(template, dict | list) and any(mentions(item, part) for item in inner)


def fill(template: Template, scope: Scope) -> Json:
    """What depends on something unknown is unknown, and so is a template that makes no sense."""
    if isinstance(template, list):
        return [fill(item, scope) for item in template]
    if not isinstance(template, dict):
        return template
    name, operands = operation(template)
    if not name:
        return {key: value for key, item in template.items() if (value := fill(item, scope)) is not ABSENT}
    try:
        if name == "$":  # Most are, and a direct call is the quickest.
            return _look_up(scope, operands)
        if name in _LAZY:
            return _LAZY[name](scope, *operands)
        values = [fill(operand, scope) for operand in operands]
        return UNKNOWN if UNKNOWN in values else _STRICT[name](*values)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return UNKNOWN


def branch(template: Template, scope: Scope) -> Template:
    """The part of a choice that holds for this call."""
    name, operands = operation(template)
    if name == "$or" and len(operands) == 2:
        return branch(operands[fill(operands[0], scope) is ABSENT], scope)
    if name == "$case" and len(operands) == 2 and isinstance(operands[1], dict):
        return branch(operands[1].get(text_of(fill(operands[0], scope)), NOT_KNOWN), scope)
    return template


def _look_up(scope: Scope, path: list[Template]) -> Json:
    value: Json = scope
    for step in path:
        if type(step) is str and type(value) is dict:
            value = value.get(step, ABSENT)
            continue
        name = step if isinstance(step, str) else fill(step, scope)
        if value is UNKNOWN or name is UNKNOWN:
            return UNKNOWN
        if isinstance(value, Row):
            value = value[text_of(name)]
        else:
            value = value.get(text_of(name), ABSENT) if isinstance(value, dict) else ABSENT
    return value


def within(scope: Scope, item: Json) -> Scope:
    """The scope of one item of a list. `its` is the row that the item names."""
    return {**scope, "item": item, "its": scope["find"](item) if "find" in scope else UNKNOWN}


def _each(scope: Scope, source: Template, template: Template) -> Json:
    items = fill(source, scope)
    if not isinstance(items, list):
        return UNKNOWN
    return [fill(template, within(scope, item)) for item in items]


def _choose(name: str, scope: Scope, first: Template, second: Template) -> Json:
    choice = {name: [first, second]}
    chosen = branch(choice, scope)
    return UNKNOWN if chosen is choice else fill(chosen, scope)


def _now(scope: Scope, like: str) -> Json:
    """The session's time, written as the sample is."""
    if not (now := moment_in(scope.get("now"))):
        return UNKNOWN
    return _written_like(now, like)


def _written_like(moment: str, like: str) -> str:
    parts = re.findall(r"\d+", f"{moment} 00:00:00")[:6]
    if not like[:4].isdigit():
        parts[:3] = reversed(parts[:3])
    return re.sub(r"\d+", lambda found: parts.pop(0) if parts else found[0], like)


def _arithmetic(apply: Callable[[float, float], float], left: Json, right: Json) -> Json:
    return round(apply(left, right), 8) if is_number(left) and is_number(right) else UNKNOWN


def _days(first: Json, last: Json) -> Json:
    start, end = (date.fromisoformat((moment_in(day) or "")[:10]) for day in (first, last))
    return (end - start).days


def _later(moment: str, count: Json, unit: str) -> Json:
    """Written as the moment is."""
    if not (start := moment_in(moment)) or type(count) is not int:
        return UNKNOWN
    return _written_like(str(datetime.fromisoformat(start) + timedelta(**{unit: count})), moment)


def _text(*parts: Json) -> Json:
    is_whole = not any(isinstance(part, Blank) for part in parts) and all(map(is_known, parts))
    return "".join(map(text_of, parts)) if is_whole else UNKNOWN


def _number(value: Json) -> Json:
    number = number_in(value)
    return UNKNOWN if number is None else number


def _sum(items: list[Json], field: str | None = None) -> Json:
    if field is not None:
        items = [item[field] for item in items]
    numbers = list(map(number_in, items))
    return UNKNOWN if None in numbers else round(sum(filter(None, numbers)), 8)


def _over(left: Json, right: Json) -> Json:
    if left is ABSENT or right is ABSENT:
        return False
    first, second = rank_of(left), rank_of(right)
    return first > second if first[0] == second[0] < 2 else UNKNOWN


def _has(collection: Json, item: Json) -> Json:
    if not isinstance(collection, dict | list) or not is_scalar(item):
        return UNKNOWN
    return any(_is_or_holds(entry, item) for entry in collection)


def _is_or_holds(entry: Json, item: Json) -> bool:
    return item in entry.values() if isinstance(entry, dict) else text_of(entry) == text_of(item)


_LAZY: dict[str, Callable[..., Json]] = {
    "$or": partial(_choose, "$or"),
    "$case": partial(_choose, "$case"),
    "$each": _each,
    "$now": _now,
    "$literal": lambda scope, value: value,
}
_STRICT: dict[str, Callable[..., Json]] = {
    "$unknown": lambda: UNKNOWN,
    "$absent": lambda: ABSENT,
    "$add": partial(_arithmetic, operator.add),
    "$subtract": partial(_arithmetic, operator.sub),
    "$multiply": partial(_arithmetic, operator.mul),
    "$round": round,
    "$days": _days,
    "$later": _later,
    "$count": len,
    "$sum": _sum,
    "$number": _number,
    "$text": _text,
    "$decimals": lambda number, places, point: f"{number:.{min(places, 12)}f}".replace(".", point),
    "$query": lambda arguments, others: urlencode(arguments | others, doseq=True),
    "$join": lambda first, second: [*first, *second],
    "$sorted": lambda items, field: sorted(items, key=lambda item: rank_of(item[field])),
    "$without": lambda items, item: [entry for entry in items if not _is_or_holds(entry, item)],
    "$entry": lambda name, value: {text_of(name): value},
    "$merge": lambda first, second: {**first, **second},
    "$given": lambda value: value not in (ABSENT, None, "", [], {}),
    "$missing": lambda row: row is ABSENT,
    "$over": _over,
    "$same": lambda left, right: text_of(left) == text_of(right),
    "$has": _has,
}
OPERATIONS = ("$", *_LAZY, *_STRICT)
