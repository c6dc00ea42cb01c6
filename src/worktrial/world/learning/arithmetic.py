"""The sums that would give one number from the others in its call."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import combinations, permutations

from worktrial.formats.world import Template
from worktrial.world.learning.contexts import Context, Source
from worktrial.world.learning.places import is_id_name
from worktrial.world.templates import fill
from worktrial.world.values import is_number, is_scalar, moment_in, number_in

_MOST_TERMS = 24
_MOST_DAYS = 4
_UNITS = {unit: timedelta(**{unit: 1}) for unit in ("days", "hours", "minutes", "weeks")}


def terms(context: Context) -> list[tuple[Template, float]]:
    """The numbers at hand, the likeliest first: plain ones, and the counts and sums of lists."""
    found: list[tuple[Template, float]] = []
    for source in sorted(context.sources, key=lambda source: source.cost):
        if is_scalar(source.value) and _is_a_key(source, context):
            continue
        if is_number(source.value):
            found.append((source.template, source.value))
        elif (number := number_in(source.value)) is not None and not source.value.startswith("00"):
            found.append(({"$number": [source.template]}, number))
        elif isinstance(source.value, list | dict):
            found.append(({"$count": [source.template]}, len(source.value)))
            found += _sums(source.template, source.value, context)
    return found[:_MOST_TERMS]


def _is_a_key(source: Source, context: Context) -> bool:
    """A role is named after the argument or the field that holds its key."""
    role = ".".join(map(str, source.template["$"][1:]))
    return source.root == "new" or is_id_name(source.name) or role in context.scope.get("before", ())


def _sums(template: Template, items: Template, context: Context) -> Iterator[tuple[Template, float]]:
    if isinstance(items, list) and items:
        names = items[0] if isinstance(items[0], dict) else ()
        ways = [[template, name] for name in names] or [[template]]
        for operands in ways:
            if is_number(total := fill({"$sum": operands}, context.scope)):
                yield {"$sum": operands}, total


def formulas(target: float, context: Context, own: Template) -> Iterator[Template]:
    """Simplest first. `own` is what the field held before, which most changes start from."""
    known = sorted(terms(context), key=lambda term: own not in (term[0], *term[0].get("$number", ())))
    by_value = defaultdict(list)
    for template, value in known:
        by_value[round(value, 6)].append(template)
    yield from by_value.get(round(target, 6), ())
    yield from ({"$subtract": [0, template]} for template in by_value.get(round(-target, 6), ()))
    # A zero fits into any sum, and so is no evidence that it belongs there.
    known = [(template, value) for template, value in known if value or template == own]
    by_value.pop(0, None)
    for template, value in known:
        addends = (other for other in by_value.get(round(target - value, 6), ()) if other != template)
        yield from ({"$add": [template, other]} for other in addends)
        yield from ({"$subtract": [template, other]} for other in by_value.get(round(value - target, 6), ()))
    products = [({"$multiply": [a, b]}, x * y) for (a, x), (b, y) in combinations(known, 2)]
    yield from _equal_to(target, products)
    yield from _for_a_period(target, known[:10], context)
    for template, value in known:
        yield {"$add": [template, _plain(target - value)]}
        if value:
            yield {"$multiply": [template, _plain(target / value)]}
            yield {"$round": [{"$multiply": [template, round(target / value, 2)]}, 2]}
    for template, value in known[:8]:
        yield from ({"$add": [template, product]} for product in _equal_to(target - value, products))
        yield from ({"$subtract": [template, product]} for product in _equal_to(value - target, products))
    for template, value in known[:1] if own else ():
        for other, amount in known[1:]:
            if amount:
                yield {"$add": [template, {"$multiply": [other, _plain((target - value) / amount)]}]}


def _for_a_period(target: float, known: list[tuple[Template, float]], context: Context) -> Iterator[Template]:
    """A number of days or nights, times a rate and a quantity. One with a quantity comes first, as logs mostly show 1."""
    days = [source for source in sorted(context.sources, key=lambda one: one.cost) if moment_in(source.value)]
    rates = [({"$multiply": [a, b]}, x * y) for (a, x), (b, y) in combinations(known, 2)] + known
    for first, last in permutations(days[:_MOST_DAYS], 2):
        nights = {"$days": [first.template, last.template]}
        if is_number(count := fill(nights, context.scope)) and count >= 0:
            for period, length in ((nights, count), ({"$add": [nights, 1]}, count + 1)):
                prices = [({"$multiply": [rate, period]}, value * length) for rate, value in rates]
                yield from _equal_to(target, [(period, length), *prices])


def postponements(target: str, context: Context, own: Template) -> Iterator[Template]:
    """A moment at hand, and so many days, hours or the like after it: a number of the call's, or always the same."""
    moments = [source for source in context.sources if moment_in(source.value)]
    moments.sort(key=lambda source: (source.template != own, source.cost))
    counts = [(template, value) for template, value in terms(context) if type(value) is int]
    end = datetime.fromisoformat(moment_in(target) or "")
    for source in moments[:_MOST_DAYS]:
        gap = end - datetime.fromisoformat(moment_in(source.value) or "")
        for unit, length in _UNITS.items():
            yield from ({"$later": [source.template, count, unit]} for count, n in counts if n and gap / length == n)
        if source.template == own and gap:
            yield {"$later": [own, gap.days, "days"]}


def _equal_to(target: float, products: list[tuple[Template, float]]) -> Iterator[Template]:
    for template, value in products:
        if abs(value - target) < 1e-6:
            yield template
        elif abs(round(value, 2) - target) < 1e-6:
            yield {"$round": [template, 2]}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)
