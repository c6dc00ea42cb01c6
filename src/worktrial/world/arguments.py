"""A call's arguments as rules see them. A read's nested ones, as in `period: {from, to}`, each get a name of their own.

A write's stay whole, since an address is stored as one, but for what a mere wrapper such as `input` holds.
"""

from collections.abc import Iterator, Mapping, Sequence

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.matching.values import is_a_wrapper, with_defaults


def given(tool: Tool, arguments: Mapping[str, Json]) -> dict[str, Json]:
    """With their defaults, and without nulls."""
    whole = with_defaults(arguments, tool.parameters)
    if any(isinstance(value, dict) for value in whole.values()):
        whole = dict(_parts(whole, _properties(tool.parameters), opens_all=tool.kind == "read"))
    return {name: value for name, value in whole.items() if value is not None}


def schemas_of(tool: Tool) -> Mapping[str, Json]:
    """Of every argument that the tool takes, under the names that `given` uses."""
    return dict(_declared_parts(_properties(tool.parameters), opens_all=tool.kind == "read"))


def choices_of(tool: Tool, argument: str | None) -> Sequence[Json]:
    schema = schemas_of(tool).get(argument or "")
    values = schema.get("enum") if isinstance(schema, dict) else None
    return values if isinstance(values, list) else ()


def _properties(schema: Json) -> Mapping[str, Json]:
    properties = schema.get("properties") if isinstance(schema, dict) else None
    return properties if isinstance(properties, dict) else {}


def _parts(
    arguments: Mapping[str, Json], declared: Mapping[str, Json], *, opens_all: bool
) -> Iterator[tuple[str, Json]]:
    for name, value in arguments.items():
        if isinstance(value, dict) and (opens_all or is_a_wrapper(name)):
            inner = _parts(value, _properties(declared.get(name)), opens_all=opens_all)
            yield from ((_name_of(name, part, declared), item) for part, item in inner)
        else:
            yield name, value


def _declared_parts(declared: Mapping[str, Json], *, opens_all: bool) -> Iterator[tuple[str, Json]]:
    for name, schema in declared.items():
        if _properties(schema) and (opens_all or is_a_wrapper(name)):
            inner = _declared_parts(_properties(schema), opens_all=opens_all)
            yield from ((_name_of(name, part, declared), item) for part, item in inner)
        else:
            yield name, schema


def _name_of(outer: str, part: str, declared: Mapping[str, Json]) -> str:
    siblings = (_properties(schema) for name, schema in declared.items() if name != outer)
    is_taken = part in declared or any(part in sibling for sibling in siblings)
    return part if is_a_wrapper(outer) and not is_taken else f"{outer}.{part}"
