"""A call's arguments as rules see them. A read's nested ones, as in `period: {from, to}`, each get a name of their own."""

from collections.abc import Iterator, Mapping, Sequence

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.matching.values import with_defaults

_WRAPPERS = frozenset(
    [
        "filter",
        "filters",
        "where",
        "criteria",
        "params",
        "parameters",
        "options",
        "pagination",
        "paging",
        "input",
        "request",
        "body",
        "kriterien",
        "optionen",
        "filtre",
        "filtres",
        "criteres",
        "filtro",
        "filtros",
        "criterios",
        "filtri",
    ]
)
"""Their names add nothing to those of their parts."""


def given(tool: Tool, arguments: Mapping[str, Json]) -> dict[str, Json]:
    """With their defaults, and without nulls."""
    whole = with_defaults(arguments, tool.parameters)
    if tool.kind == "read" and any(isinstance(value, dict) for value in whole.values()):
        whole = dict(_parts(whole, _properties(tool.parameters)))
    return {name: value for name, value in whole.items() if value is not None}


def schemas_of(tool: Tool) -> Mapping[str, Json]:
    """Of every argument that the tool takes, under the names that `given` uses."""
    declared = _properties(tool.parameters)
    return dict(_declared_parts(declared)) if tool.kind == "read" else declared


def choices_of(tool: Tool, argument: str | None) -> Sequence[Json]:
    schema = schemas_of(tool).get(argument or "")
    values = schema.get("enum") if isinstance(schema, dict) else None
    return values if isinstance(values, list) else ()


def _properties(schema: Json) -> Mapping[str, Json]:
    properties = schema.get("properties") if isinstance(schema, dict) else None
    return properties if isinstance(properties, dict) else {}


def _parts(arguments: Mapping[str, Json], declared: Mapping[str, Json]) -> Iterator[tuple[str, Json]]:
    for name, value in arguments.items():
        if isinstance(value, dict):
            inner = _parts(value, _properties(declared.get(name)))
            yield from ((_name_of(name, part, declared), item) for part, item in inner)
        else:
            yield name, value


def _declared_parts(declared: Mapping[str, Json]) -> Iterator[tuple[str, Json]]:
    for name, schema in declared.items():
        if inner := _properties(schema):
            yield from ((_name_of(name, part, declared), item) for part, item in _declared_parts(inner))
        else:
            yield name, schema


def _name_of(outer: str, part: str, declared: Mapping[str, Json]) -> str:
    siblings = (_properties(schema) for name, schema in declared.items() if name != outer)
    is_taken = part in declared or any(part in sibling for sibling in siblings)
    return part if outer.lower() in _WRAPPERS and not is_taken else f"{outer}.{part}"
