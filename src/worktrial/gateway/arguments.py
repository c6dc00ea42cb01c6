"""Check a call's arguments as the real tool would."""

from collections.abc import Callable
from functools import lru_cache

import fastjsonschema

from worktrial.formats.record import Json, dumps, loads, too_deep
from worktrial.formats.tools import Tool

MAX_ARGUMENTS = 4 << 20
MAX_MESSAGE = 2 * MAX_ARGUMENTS
"""A whole request for a call, with its escapes."""


def as_object(arguments: Json) -> dict[str, Json]:
    """Raises ValueError, in words meant for the agent."""
    if isinstance(arguments, str):
        if len(arguments) > MAX_ARGUMENTS:
            raise ValueError(f"the arguments are larger than {MAX_ARGUMENTS >> 20} MB")
        try:
            arguments = loads(arguments.strip() or "{}")
        except ValueError:
            raise ValueError(f"the arguments are not valid JSON: {arguments[:200]}") from None
    if arguments is None:
        return {}
    if not isinstance(arguments, dict):
        raise ValueError("the arguments must be a JSON object")
    if too_deep(arguments):
        raise ValueError("the arguments are nested too deeply")
    return arguments


def validate(tool: Tool, arguments: dict[str, Json]) -> None:
    """Raises ValueError, in words meant for the agent."""
    schema = {"required": tool.parameters.get("required", [])} if tool.inferred else tool.parameters
    if None in arguments.values():  # For an optional argument, that is as good as leaving it out.
        required = set(schema.get("required") or ())
        arguments = {name: value for name, value in arguments.items() if value is not None or name in required}
    try:
        _validator(dumps(schema))(arguments)
    except fastjsonschema.JsonSchemaValueException as error:
        raise ValueError(_in_words(error).replace("data", "arguments", 1)) from None


def _in_words(error: fastjsonschema.JsonSchemaValueException) -> str:
    """The library says of a choice of types only that none fits, which leaves an agent to guess."""
    if error.rule == "anyOf":
        return f"{error.name} must fit one of {dumps(error.rule_definition)[:500]}"
    return str(error.message)


class _NoFetching(dict[str, Callable[[str], Json]]):
    """A schema from a log may name a URL in `$ref`. It is never fetched, and stands for anything."""

    def __contains__(self, scheme: object) -> bool:
        return True

    def __missing__(self, scheme: str) -> Callable[[str], Json]:
        return lambda _: {}


@lru_cache(maxsize=4096)
def _validator(schema: str) -> Callable[[Json], object]:
    try:
        compiled: Callable[[Json], object] = fastjsonschema.compile(
            loads(schema), handlers=_NoFetching(), use_default=False, use_formats=False
        )
    except Exception:  # A logged schema that does not compile was not enforced by the real tool either.
        return lambda _: None
    return compiled
