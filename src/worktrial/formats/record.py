"""The base of every stored record, and JSON as the project reads and writes it."""

import ast
import hashlib
import inspect
import json
import re
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from textwrap import dedent
from typing import Any, TypeAlias

import orjson
from pydantic import BaseModel, ConfigDict

Json: TypeAlias = Any

FORMAT = 1
"""The version that every stored file names."""

MAX_DEPTH = 100
_NESTING = (dict, list)
_SURROGATE = re.compile("[\ud800-\udfff]")


def _describe_fields(schema: dict[str, Json], record: type[BaseModel]) -> None:
    """As `use_attribute_docstrings` would, but that parses every record's source at each start."""
    for owner in record.__mro__[: record.__mro__.index(Record)]:
        try:
            (definition,) = ast.parse(dedent(inspect.getsource(owner))).body
        except (OSError, TypeError):  # A plug-in's record may have no source.
            continue
        assert isinstance(definition, ast.ClassDef)
        for statements in pairwise(definition.body):
            match statements:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    field = record.model_fields.get(name)
                    if field and (described := schema["properties"].get(field.alias or name)) is not None:
                        described.setdefault("description", inspect.cleandoc(text))


class Record(BaseModel):
    """Frozen, typed and strict about unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True, json_schema_extra=_describe_fields
    )

    def data(self) -> dict[str, Json]:
        """Plain data without defaults, so that a field added in a later release changes no hash."""
        return self.model_dump(mode="json", exclude_defaults=True)


def loads(text: bytes | str) -> Json:
    """Parse JSON, also with lone surrogates, NaN or raw control characters. Raises ValueError."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            decoded = text.decode() if isinstance(text, bytes) else text
            value = json.loads(decoded, strict=False, parse_constant=lambda _: None)
            return json.loads(printable(json.dumps(value, ensure_ascii=False)))
        except RecursionError:
            raise ValueError("nested too deeply") from None


def parsed(text: str) -> Json:
    """The object or list that a text holds, or else the text."""
    if text.lstrip()[:1] not in ("{", "["):
        return text
    try:
        value = loads(text)
    except ValueError:
        return text
    is_shallow = text.count("{") + text.count("[") < MAX_DEPTH
    return value if is_shallow or not too_deep(value) else text


def too_deep(value: Json, room: int = MAX_DEPTH) -> bool:
    if not isinstance(value, _NESTING):
        return False
    for item in value.values() if isinstance(value, dict) else value:
        if room and isinstance(item, _NESTING) and too_deep(item, room - 1):
            return True
    return room == 0


def dumps(value: Json, *, sort: bool = False) -> str:
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS if sort else 0).decode()
    except TypeError:  # orjson refuses integers above 64 bits and lone surrogates.
        return printable(json.dumps(value, ensure_ascii=False, sort_keys=sort, separators=(",", ":"), default=str))


class EncodedList(list[Json]):
    """A list that is sent many times and never changed, and so is encoded once."""

    @cached_property
    def fragment(self) -> orjson.Fragment:
        return orjson.Fragment(dumps(self))


def encoded(value: Json) -> bytes:
    """As `dumps`, in UTF-8."""
    try:
        return orjson.dumps(value, default=attrgetter("fragment"), option=orjson.OPT_PASSTHROUGH_SUBCLASS)
    except TypeError:
        return dumps(value).encode()


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else dumps(value)


def printable(text: str) -> str:
    """Replace lone surrogates, which no UTF-8 file can hold."""
    return _SURROGATE.sub("\ufffd", text)


def digest(value: Json) -> str:
    try:
        text = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    except TypeError:
        text = dumps(value, sort=True).encode()
    return hashlib.sha256(text).hexdigest()[:16]


def as_list(value: Json) -> list[Json]:
    """For a field that holds one thing or several."""
    return value if isinstance(value, list) else [value]
