"""Whether a write's arguments are the wanted ones, and whether several writes add up to the same as others."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from worktrial.formats.record import Json
from worktrial.matching.forms import as_amount, same_form, units_differ
from worktrial.matching.values import covers, differences, is_identifier, leaves, meaning, same

MOST_TO_COMPARE = 12
"""Of one tool's writes. Among more, a write is held only against those with the same id, which keeps long work quick."""
_QUANTITY = re.compile("amount|quantit|count|qty|hours|units|points|betrag|menge|anzahl|cantidad|importe|montant", re.I)


def unlike(given: Mapping[str, Json], wanted: Mapping[str, Json], *, exact: bool = False) -> list[str]:
    """The wanted keys that are not given, in any form. `exact` minds the case of ids, and currencies."""
    wrong = differences(given, wanted)
    if wrong:
        wrong = differences({key: _as_wanted(value, wanted.get(key)) for key, value in given.items()}, wanted)
    if exact:
        wrong += [key for key in wanted if key not in wrong and _differs_exactly(key, given.get(key), wanted[key])]
    return wrong


def added_up(writes: Sequence[Mapping[str, Json]], *, overwrites: bool) -> dict[str, Json] | None:
    """The one write that does what these do. None where they conflict, or one is a mere repeat.

    A tool that `overwrites` joins different fields. Any other adds up lists and quantities.
    """
    whole = dict(writes[0])
    for write in writes[1:]:
        before = dict(whole)
        for key, value in write.items():
            old = whole.get(key)
            if old is None and overwrites:
                whole[key] = value
            elif not overwrites and isinstance(old, list) and isinstance(value, list) and not same(old, value):
                whole[key] = [*old, *value]
            elif not overwrites and _QUANTITY.search(key) and (total := _sum(old, value)) is not None:
                whole[key] = total
            elif not same(old, value):
                return None
        if whole == before:
            return None
    return whole


def _sum(one: Json, other: Json) -> float | None:
    """Of two parts. One that takes away is no part of the work."""
    sizes = [meaning(one), meaning(other)]
    parts = [size for size in sizes if isinstance(size, Decimal) and size > 0]
    return float(sum(parts)) if len(parts) == 2 else None


def _as_wanted(given: Json, wanted: Json) -> Json:
    """The given value, with each part that is a wanted one in another form put in the wanted form."""
    if isinstance(given, dict) and isinstance(wanted, dict):
        return {key: _as_wanted(value, wanted.get(key)) for key, value in given.items()}
    if isinstance(wanted, list):
        items = given if isinstance(given, list) else re.split(r"\s*[,;]\s*", str(given))
        return [_as_one_of(item, wanted) for item in items]
    if isinstance(given, list) and len(given) == 1:
        given = given[0]
    is_scalar = isinstance(given, str | int | float) and isinstance(wanted, str | int | float)
    return wanted if is_scalar and same_form(given, wanted) else given


def _as_one_of(item: Json, choices: Sequence[Json]) -> Json:
    forms = (_as_wanted(item, choice) for choice in choices)
    return next((form for form, choice in zip(forms, choices, strict=True) if covers(form, choice)), item)


def _differs_exactly(key: str, given: Json, wanted: Json) -> bool:
    values = [value for _, value in leaves(given)]
    for name, value in leaves(wanted, key):
        # A mailbox is the same in any case, and a name that stands for an id, such as a login, is no code.
        is_code = isinstance(value, str) and is_identifier(name, value) and "@" not in value and re.search(r"\d", value)
        if (
            is_code
            and not as_amount(value)
            and value not in values
            and value.lower() in map(str.lower, map(str, values))
        ):
            return True
    return not isinstance(wanted, dict | list) and units_differ(given, wanted)
