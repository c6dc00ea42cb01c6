"""Infer a tool's schema and its free-text arguments from its calls."""

import re
from collections.abc import Iterable, Mapping, Sequence

from worktrial.formats.record import Json
from worktrial.language.arguments import IsFreeText
from worktrial.language.interpreter import RULES
from worktrial.matching.values import is_date, is_identifier, leaves, objects

_PERSONAL_NAME = re.compile("name|city|address|street|password|email|user|login", re.IGNORECASE)
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}
_MOST_CHOICES = 8


def infer_schema(values: Sequence[Json], vocabulary: Mapping[str, set[str]], name: str = "") -> dict[str, Json]:
    """`vocabulary` holds the words that results used for each key, so that one logged choice is not the only hint."""
    values = [value for value in values if value is not None]
    types = sorted({_TYPES[type(value)] for value in values})
    if "number" in types or "integer" in types:
        # Whole amounts in the log do not show that the tool refuses others.
        types = sorted({*types, "number"} - {"integer"})
    schema: dict[str, Json] = {}
    if types:
        schema["type"] = types[0] if len(types) == 1 else types
    if "object" in types or not name:
        given = [value for value in values if isinstance(value, dict)]
        keys = list(dict.fromkeys(key for value in given for key in value))
        schema["type"] = schema.get("type", "object")
        schema["properties"] = {key: infer_schema(_under(key, given), vocabulary, key or "_") for key in keys}
        schema["required"] = [key for key in keys if None not in _under(key, given)]
    if "array" in types:
        schema["items"] = infer_schema([i for v in values if isinstance(v, list) for i in v], vocabulary, name)
    if types == ["string"] and (hint := _hint(name, values, vocabulary.get(name, set()))):
        schema["description"] = hint
    return schema


def with_choices(schema: Json, values: Sequence[Json], vocabulary: Mapping[str, set[str]], name: str = "") -> Json:
    """A logged schema, naming the logged words of each argument that it says nothing about.

    The check demands `priority: normal`, which no candidate could tell from `medium`.
    """
    if not isinstance(schema, dict):
        return schema
    if isinstance(specs := schema.get("properties"), dict):
        given = [value for value in values if isinstance(value, dict)]
        inner = {key: with_choices(spec, _under(key, given), vocabulary, key) for key, spec in specs.items()}
        return schema | {"properties": inner}
    if "items" in schema:
        items = [item for value in values if isinstance(value, list) for item in value]
        return schema | {"items": with_choices(schema["items"], items, vocabulary, name)}
    words = [value for value in values if isinstance(value, str)]
    is_silent = not any(schema.get(key) for key in ("enum", "const", "description", "examples", "anyOf", "$ref"))
    if is_silent and words and all(is_vocabulary(name, word) for word in words):
        hint = _hint(name, words, vocabulary.get(name, set()))
        return schema | {"description": hint} if hint else schema
    return schema


def free_text(calls: Sequence[Json], schema: Mapping[str, Json]) -> tuple[str, ...]:
    """The arguments that the agent words for itself. One with a list of allowed values never is."""
    specs = {
        key: spec
        for holder in objects(dict(schema))
        if isinstance(holder.get("properties"), dict)
        for key, spec in holder["properties"].items()
        if isinstance(spec, dict)
    }
    texts: dict[str, list[str]] = {key: [] for key, spec in specs.items() if spec.get("type") == "string"}
    for key, value in leaves(list(calls)):
        if isinstance(value, str):
            texts.setdefault(key, []).append(value)

    def is_free(key: str) -> bool:
        spec = specs.get(key, {})
        return "enum" not in spec and RULES.read(IsFreeText(key, tuple(texts[key]), str(spec.get("description", ""))))

    return tuple(sorted(filter(is_free, texts)))


def is_vocabulary(key: str, value: Json) -> bool:
    """A word from a closed list, such as a status, and no name or id."""
    return (
        isinstance(value, str)
        and bool(re.fullmatch(r"[a-z]+([_ -][a-z]+){0,2}|[A-Z]+(_[A-Z]+)+", value))
        and not (is_identifier(key, value) or _PERSONAL_NAME.search(key))
    )


def _hint(name: str, values: Iterable[str], elsewhere: set[str]) -> str | None:
    """How a value is spelled, which a real schema would say. Never an example that could be an answer."""
    distinct = set(values)
    if all(is_date(value) and len(value) == 10 for value in distinct):
        return "A date, as YYYY-MM-DD."
    if all(map(is_date, distinct)):
        return "A date and time, in ISO 8601."
    if RULES.read(IsFreeText(name)):
        return None
    if all(is_vocabulary(name, value) for value in distinct) and len(distinct | elsewhere) <= _MOST_CHOICES:
        return f"Values include: {', '.join(sorted(distinct | elsewhere))}."
    if len(distinct) > 1 and all(re.fullmatch("[A-Z]{2,4}", value) for value in distinct):
        return "A code in capital letters."
    return None


def _under(key: str, records: Sequence[dict[str, Json]]) -> list[Json]:
    return [record.get(key) for record in records]
