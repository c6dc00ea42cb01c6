"""Find the simplest template that gives each of some values from its own call."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from worktrial.formats.record import Json
from worktrial.formats.world import Template
from worktrial.matching.values import leaves
from worktrial.world.learning.arithmetic import formulas, postponements
from worktrial.world.learning.contexts import Context, Source
from worktrial.world.learning.links import words_of
from worktrial.world.learning.paging import fact_named, links_to_pages
from worktrial.world.learning.wording import as_numbers, fixed_parts, with_sources
from worktrial.world.notation import pieces_between
from worktrial.world.templates import NOT_KNOWN, NOT_THERE, fill, hole, literal, operation
from worktrial.world.values import ABSENT, UNKNOWN, agrees, is_known, is_number, is_scalar, moment_in, text_of

_MOST_DEPTH = 8
_MOST_CASES = 6
_MOST_CHOOSERS = 8
_SEEDS = 3
_LEAST_TOTALS = 3
_FEWEST_FOR_A_RATE = 4
_COUNT_WORDS = {"count", "total", "hit", "anzahl", "gesamt", "treffer", "nombre", "cantidad", "aantal"}
"""They only break a tie that the logs leave."""


class Case(NamedTuple):
    value: Json
    context: Context


@dataclass(frozen=True)
class Hint:
    name: str = ""
    """Of the field or key that holds the value. A source of that name is the likeliest."""
    own: Template = None
    """What the field held before the call."""
    depth: int = 0
    may_choose: bool = True
    as_text: bool = False
    """The value is a piece of a text, so a number will do for its digits."""
    lent: Mapping[str, Template] = field(default_factory=dict)
    """By name, what other tools show a value to be."""
    counted: Template = None
    """The list that the value is a new item of, which may number its items."""

    def inside(self, name: str) -> "Hint":
        own = hole(*self.own["$"], name) if self.own and name else None
        return Hint(name or self.name, own, self.depth + 1, self.may_choose, lent=self.lent, counted=self.counted)


def explain(cases: Sequence[Case], hint: Hint) -> Template:
    """What cannot be explained is marked unknown, as deep inside as can be."""
    if not cases or hint.depth > _MOST_DEPTH:
        return NOT_KNOWN
    partial = NOT_KNOWN
    plain_ways = (_numbered, _copied, _edited, _linked, _constant, _given_or_else)
    for way in (*plain_ways, _computed, _postponed, _timed, _worded, _by_parts, _chosen):
        template = way(cases, hint)
        if template is not _NONE and (way is not _by_parts or merit(template, cases) or not hint.may_choose):
            return template
        partial = partial if template is _NONE else template
    return partial


def merit(template: Template, cases: Sequence[Case], *, as_text: bool = False) -> int:
    """How many cases it gets right; 0 if more than a stray few are wrong, or most cannot be told."""
    right, spare = 0, len(cases) // 20
    for value, context in cases:
        guess = fill(template, context.scope)
        if not agrees(text_of(guess) if as_text and is_scalar(guess) else guess, value):
            if (spare := spare - 1) < 0:
                return 0
        elif is_known(guess):
            right += 1
    return right if right * 2 >= len(cases) or right > 2 else 0


def total_of_lines(siblings: Iterable[Template], cases: Sequence[Case]) -> Template:
    """The sum over a list beside it, as an order's total is. There are few such sums, so each case tests it."""
    if len({case.context.fold for case in cases}) < _LEAST_TOTALS:
        return NOT_KNOWN
    for sibling in siblings:
        kind, operands = operation(sibling)
        for name in operands[1] if kind == "$each" and isinstance(operands[1], dict) else ():
            if merit(total := {"$sum": [sibling, name]}, cases) >= _LEAST_TOTALS:
                return total
    return NOT_KNOWN


_NONE = object()


def _seeds(cases: Sequence[Case]) -> list[Case]:
    """A few cases with different values, the most telling first."""
    distinct = {repr(case.value)[:200]: case for case in cases if case.value is not ABSENT}
    return sorted(distinct.values(), key=lambda case: not case.value)[:_SEEDS] + list(cases[:1])


def _best(templates: Iterator[Template], cases: Sequence[Case], hint: Hint) -> Template:
    best, most, tried = _NONE, 0, []
    for template in templates:
        if template not in tried:
            tried.append(template)
            if (count := merit(template, cases, as_text=hint.as_text)) > most:
                best, most = template, count
            if most == len(cases):
                break
    return best


def _sources_of(cases: Sequence[Case], hint: Hint) -> list[Source]:
    found = []
    for value, context in _seeds(cases):
        for source in context.sources:
            if source.value == value or (hint.as_text and is_scalar(source.value) and text_of(source.value) == value):
                found.append(source)
    return sorted(found, key=lambda source: (source.template != hint.own, source.name != hint.name, source.cost))


def _is_constant(cases: Sequence[Case]) -> bool:
    return all(agrees(case.value, cases[0].value) for case in cases)


def _numbered(cases: Sequence[Case], hint: Hint) -> Template:
    if hint.counted is None or type(cases[0].value) is not int:
        return _NONE
    return _best(iter([{"$add": [{"$count": [hint.counted]}, 1]}]), cases, hint)


def _copied(cases: Sequence[Case], hint: Hint) -> Template:
    named = fact_named(hint.name) if "list" in cases[0].context.scope else None
    if named and merit(named, cases) == len(cases):
        return named
    if isinstance(cases[0].value, str) and all(case.value == hint.lent.get(hint.name) for case in cases):
        return _NONE
    sources = _sources_of(cases, hint)
    if _is_constant(cases) and any(source.root == "list" for source in sources):
        return _of_the_list(cases, hint, sources)
    if _is_constant(cases):  # Then a source is only believed by its name, or where chance is no explanation.
        is_telling = isinstance(cases[0].value, str) and len(cases[0].value) > 2
        sources = [s for s in sources if s.name == hint.name or (is_telling and s.cost < 3) or s.root == "new"]
        sources = [s for s in sources if s.root in ("new", "args") or _is_always_there(s, cases)]
    return _best((source.template for source in sources), cases, hint)


def _of_the_list(cases: Sequence[Case], hint: Hint, sources: Sequence[Source]) -> Template:
    """A value that never varied beside lists that never varied either: a count of 1 may as well be a page of 1."""
    fitting = [source for source in sources if merit(source.template, cases) == len(cases)]
    named = [s.template for s in fitting if s.name == hint.name or (s.root == "list" and s.name in hint.name)]
    lent = hint.lent.get(hint.name)
    if operation(lent)[0] and merit(lent, cases):
        named.append(lent)
    if named:
        return named[0]
    facts = {source.name: source.template for source in fitting if source.root == "list"}
    if "more" in facts and type(cases[0].value) is bool:
        # Nothing is known of what it says where there are more.
        return {"$case": [facts["more"], {text_of(cases[0].value): cases[0].value}]}
    if type(cases[0].value) is not int or not facts:
        return _NONE
    if "count" not in facts or hint.name in hint.lent:
        if cases[0].value == 0 and not re.search("(?i)offset|skip|start|from", hint.name):
            return _NONE  # A return code of 0 is no offset.
        return next((template for name, template in facts.items() if name not in ("count", "total")), _NONE)
    if words_of(hint.name) & _COUNT_WORDS or cases[0].value != 1:
        return facts["count"]
    return {"$case": [facts["count"], {"1": 1}]}


def _is_always_there(source: Source, cases: Sequence[Case]) -> bool:
    return all(fill(source.template, case.context.scope) is not UNKNOWN for case in cases)


def _linked(cases: Sequence[Case], hint: Hint) -> Template:
    if not all(isinstance(case.value, str) for case in cases):
        return _NONE
    return _best(links_to_pages(cases[0].value, cases[0].context), cases, replace(hint, as_text=False))


def _constant(cases: Sequence[Case], hint: Hint) -> Template:
    # The parts of an envelope or of a new item may be alike by chance, so each is explained by itself.
    has_parts = isinstance(cases[0].value, dict | list) and (hint.counted or "list" in cases[0].context.scope)
    return literal(cases[0].value) if _is_constant(cases) and not (has_parts and cases[0].value) else _NONE


def _given_or_else(cases: Sequence[Case], hint: Hint) -> Template:
    for source in _sources_of(cases, hint) + _arguments_of(cases):
        if source.root == "args":
            given = [case for case in cases if fill(source.template, case.context.scope) is not ABSENT]
            others = [case for case in cases if fill(source.template, case.context.scope) is ABSENT]
            if given and others and merit(source.template, given, as_text=hint.as_text):
                return {"$or": [source.template, explain(others, replace(hint, depth=hint.depth + 1))]}
    return _NONE


def _arguments_of(cases: Sequence[Case]) -> list[Source]:
    """Those that some case's value equals, though no seed's does."""
    found = {}
    for value, context in cases:
        for name, argument in context.scope["args"].items():
            if argument == value:
                found[name] = Source(hole("args", name), argument, name, "args", 0)
    return list(found.values())


def _edited(cases: Sequence[Case], hint: Hint) -> Template:
    """The field's own list or map, with something added or taken out."""
    if hint.own is None:
        return _NONE
    known = [(before, case) for case in cases if (before := fill(hint.own, case.context.scope)) is not UNKNOWN]
    inner = Hint(hint.name, None, hint.depth + 1, hint.may_choose)
    if known and all(isinstance(before, list) and isinstance(case.value, list) for before, case in known):
        if all(case.value[: len(before)] == before != case.value for before, case in known):
            added = [Case(case.value[len(before) :], case.context) for before, case in known]
            inner = replace(inner, counted=hint.own)
            return {"$join": [hint.own, explain(added, inner)]}
        if all(before and case.value[-len(before) :] == before != case.value for before, case in known if before):
            added = [Case(case.value[: len(case.value) - len(before)], case.context) for before, case in known]
            return {"$join": [explain(added, inner), hint.own]}
        arguments = (source for source in cases[0].context.sources if source.root == "args")
        return _best(({"$without": [hint.own, source.template]} for source in arguments), cases, hint)
    if known and all(isinstance(before, dict) and isinstance(case.value, dict) for before, case in known):
        news = []
        for before, (after, context) in known:
            news.append(Case({name: item for name, item in after.items() if before.get(name, ABSENT) != item}, context))
        loses_none = all(before.keys() <= case.value.keys() for before, case in known)
        if loses_none and (entry := _entry(news, hint)) is not _NONE:
            return {"$merge": [hint.own, entry]}
    return _NONE


def _entry(cases: Sequence[Case], hint: Hint) -> Template:
    """An object with one key, which comes from the call."""
    if not all(len(case.value) == 1 for case in cases):
        return _NONE
    names = [Case(next(iter(case.value)), case.context) for case in cases]
    name = _copied(names, Hint(as_text=True))
    if name is _NONE:
        return _NONE
    values = [Case(next(iter(case.value.values())), case.context) for case in cases]
    own = hole(*hint.own["$"], name) if hint.own else None
    return {"$entry": [name, explain(values, Hint(hint.name, own, hint.depth + 1, hint.may_choose))]}


def _computed(cases: Sequence[Case], hint: Hint) -> Template:
    if not all(is_number(case.value) for case in cases):
        return _NONE
    seeds = _seeds(cases)[:2]
    found: Iterator[Template] = (formula for seed in seeds for formula in formulas(*seed, hint.own))
    if all(type(case.value) is int for case in cases) and len({case.value for case in cases}) < _FEWEST_FOR_A_RATE:
        # Ten seats that became nine are no sign of a rate of 0.9, which would leave 11.7 of thirteen.
        found = filter(_has_no_fraction, found)
    return _best(found, cases, hint)


def _has_no_fraction(formula: Template) -> bool:
    return not any(type(part) is float for _, part in leaves(formula))


def _postponed(cases: Sequence[Case], hint: Hint) -> Template:
    if not all(moment_in(case.value) for case in cases):
        return _NONE
    try:
        return _best(postponements(*cases[0], hint.own), cases, hint)
    except ValueError:  # It has the form of a date, and is none.
        return _NONE


def _timed(cases: Sequence[Case], hint: Hint) -> Template:
    """A time that never falls from one call to the next is the system's clock."""
    moments = [moment_in(case.value) or "" for case in sorted(cases, key=lambda case: case.context.time)]
    is_clock = all(moments) and len(moments) > 2 and moments == sorted(moments)
    return {"$now": [cases[0].value]} if is_clock else _NONE


def _worded(cases: Sequence[Case], hint: Hint) -> Template:
    if not all(isinstance(case.value, str) for case in cases):
        return _NONE
    inner = replace(hint, depth=hint.depth + 1, as_text=False)
    if numbers := as_numbers([case.value for case in cases]):
        values, write = numbers
        number = explain([Case(value, case.context) for value, case in zip(values, cases, strict=True)], inner)
        return _NONE if number == NOT_KNOWN else write(number)
    seeds = [] if hint.as_text else _seeds(cases)
    if (quoting := _best((with_sources(*seed) for seed in seeds), cases, inner)) is not _NONE:
        return quoting
    for seed in seeds:
        fixed = fixed_parts(*seed)
        split = [(pieces, case.context) for case in cases if (pieces := pieces_between(case.value, fixed))]
        if len(split) < len(cases) - len(cases) // 20:
            continue
        parts: list[Template] = [fixed[0]]
        for n, following in enumerate(fixed[1:]):
            column = [Case(pieces[n], context) for pieces, context in split]
            parts += [explain(column, replace(inner, own=None, name="", as_text=True)), following]
        if NOT_KNOWN not in parts:
            return {"$text": [part for part in parts if part != ""]}
    return _NONE


def _by_parts(cases: Sequence[Case], hint: Hint) -> Template:
    if all(isinstance(case.value, dict) for case in cases):
        names = dict.fromkeys(name for case in cases for name in case.value)
        if len(names) > 1 and (entry := _entry(cases, hint)) is not _NONE:
            return entry
        if len(names) > 100 or any(name.startswith("$") for name in names):
            return _NONE
        columns = {name: _column(cases, name) for name in names}
        parts = {name: explain(column, hint.inside(name)) for name, column in columns.items()}
        for name in [name for name, part in parts.items() if part == NOT_KNOWN]:
            parts[name] = total_of_lines(parts.values(), columns[name])
        return {name: part for name, part in parts.items() if part != NOT_THERE}
    if not all(isinstance(case.value, list) for case in cases):
        return _NONE
    each = _each(cases, hint)
    if len({len(case.value) for case in cases}) > 1 or len(cases[0].value) > 5:
        return each
    items = []
    for n in range(len(cases[0].value)):
        items.append(explain([Case(case.value[n], case.context) for case in cases], hint.inside("")))
    return each if each is not _NONE and merit(each, cases) > merit(items, cases) else items


def _column(cases: Sequence[Case], name: str) -> list[Case]:
    return [Case(case.value.get(name, ABSENT), case.context) for case in cases]


def _each(cases: Sequence[Case], hint: Hint) -> Template:
    """One item for each item of another list."""
    seed = max(cases, key=lambda case: len(case.value))
    best, most = _NONE, -1
    lists = [s for s in seed.context.sources if isinstance(s.value, list) and len(s.value) == len(seed.value)]
    likeliest = sorted(lists, key=lambda source: (source.name != hint.name, source.cost))[:4]
    for source in (order for each in likeliest for order in _orders_of(each, cases)):
        items = []
        for value, context in cases:
            if (others := fill(source, context.scope)) is UNKNOWN:
                continue
            if not isinstance(others, list) or len(others) != len(value):
                break
            items += [Case(item, context.at_item(other)) for item, other in zip(value[:3], others, strict=False)]
        else:
            template = {"$each": [source, explain(items[:40], hint.inside(""))]}
            if (count := merit(template, cases)) > most:
                best, most = template, count
    return best


def _orders_of(source: Source, cases: Sequence[Case]) -> Iterator[Template]:
    """The list as it is, and sorted by each of its fields by which the values always are, as an order's lines may be."""
    yield source.template
    lists = [case.value for case in cases if len(case.value) > 1]
    for name in source.value[0] if lists and isinstance(source.value[0], dict) else ():
        if all(fill({"$sorted": [literal(items), name]}, {}) == items for items in lists):
            yield {"$sorted": [source.template, name]}


def _chosen(cases: Sequence[Case], hint: Hint) -> Template:
    """One template for each value of something that has few."""
    if not hint.may_choose or len(cases) < 4:
        return _NONE
    best, most = _NONE, len(cases) // 3
    for chooser, groups in list(_choosers(cases))[:_MOST_CHOOSERS]:
        options = {}
        for value, group in groups.items():
            if len({case.context.fold for case in group}) > 1:
                options[value] = explain(group, replace(hint, depth=hint.depth + 1, may_choose=False))
        options = {value: option for value, option in options.items() if option != NOT_KNOWN}
        template = {"$case": [chooser, options]}
        if options and (count := merit(template, cases, as_text=hint.as_text)) > most:
            best, most = template, count
        if most == len(cases):
            break
    return best


def _choosers(cases: Sequence[Case]) -> Iterator[tuple[Template, dict[str, list[Case]]]]:
    names = dict.fromkeys(name for case in cases for name in case.context.scope["args"])
    choosers = [hole("list", "more"), *(hole("args", name) for name in names)]
    choosers += [{"$given": [hole("args", name)]} for name in names]
    # Whether any is left, of seats or of stock, decides much.
    choosers += [
        {"$over": [s.template, 0]} for s in cases[0].context.sources if s.root == "before" and is_number(s.value)
    ]
    choosers += [s.template for s in cases[0].context.sources if s.root != "args" and type(s.value) in (str, bool)]
    for chooser in choosers:
        groups = defaultdict(list)
        for case in cases:
            if (value := fill(chooser, case.context.scope)) is not UNKNOWN:
                groups[text_of(value)].append(case)
        if 1 < len(groups) <= min(_MOST_CASES, len(cases) // 2):
            yield chooser, groups
