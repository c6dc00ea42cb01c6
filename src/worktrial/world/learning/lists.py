"""The query behind a tool that lists rows: its conditions, its order and its pages."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from worktrial.formats.record import Json
from worktrial.formats.world import Condition, Query
from worktrial.world import queries
from worktrial.world.conditions import TEXTUAL, Filter, bound, fits, folded
from worktrial.world.learning.examples import Example
from worktrial.world.learning.filters import Columns, by_name, meanings
from worktrial.world.learning.links import words_of
from worktrial.world.learning.log import spread
from worktrial.world.learning.ordering import is_about_order, order_of
from worktrial.world.learning.paging import OFFSET_WORDS, PAGE_WORDS, is_page_number, with_unlogged_paging
from worktrial.world.values import UNKNOWN, Row, is_number, moment_in, number_in

_SIZE_WORDS = {"limit", "size", "per", "top", "count", "first", "result", "take"}
_ROUND_LIMITS = (5, 10, 15, 20, 25, 30, 50, 100)
_MOST_CHOICES = 6
_A_NAME = re.compile(r"(?i)name|naam|\bnom(bres?|e|i|s|inativo)?\b|氏名|名前|姓名")
_SPEAKS_OF_AN_ID = re.compile(
    r"(?i)(?<!phone )(?<!tax )\b(id|number|n[uú]m[eé]ro(?! de t[eé]l))\b|(?<!fon)(?<!foon)nummer|番号|编号"
)


@dataclass
class Lister:
    """Learns one view's query, from whichever examples it is given."""

    entity: str
    key: Sequence[str]
    view: int
    columns: Columns
    offered: Sequence[str]
    """Every argument that the tool takes, logged or not."""
    descriptions: Mapping[str, str]
    """Of each argument, and under "" of the tool."""
    cursor: str | None = None
    """The argument whose tokens have been turned into numbers of rows."""

    def learn(self, examples: Sequence[Example]) -> tuple[Query, list[str]]:
        """The query, and the logged arguments that it has no use for."""
        names = list(dict.fromkeys(name for example in examples for name in example.arguments if name != self.cursor))
        pairs = [pair for example in examples for pair in pairwise(self._shown(example))]
        limit_argument = next((name for name in names if self._is_limit(name, examples)), None)
        others = spread(list(examples[0].rows(self.entity).values()), 20)
        options: dict[str, list[Condition]] = {}
        for name in names:
            uses = [
                (e.arguments[name], self._shown(e)) for e in examples if e.arguments.get(name) not in (None, "", [])
            ]
            is_a_filter = name != limit_argument and not is_about_order(name)
            if is_a_filter and uses and (found := meanings(name, uses, self.columns, others)):
                options[name] = found
        paging = [name for name in names if name != limit_argument and self._may_page(name, options, examples)]
        conditions = [found[0] for name, found in options.items() if name not in paging]
        query = Query(
            entity=self.entity,
            conditions=tuple(conditions),
            order=order_of(pairs, self.key),
            limit_argument=limit_argument,
            offset_argument=self.cursor,
        )
        query = self._limited(query, examples)
        for name in paging[:1]:
            query = min(_paged(query, name), key=lambda option: self.errors(option, examples))
        query = self._improved(query, options, examples)
        used = {condition.argument for condition in query.conditions}
        used |= {query.limit_argument, query.page_argument, query.offset_argument}
        counts = Counter(name for example in examples for name, value in example.arguments.items() if value != "")
        unused = [name for name in counts if name not in used]
        always = [name for name in options if counts[name] == len(examples)]
        query = self._as_described(self._generalised(query, names), examples)
        return query.model_copy(update={"always_given": tuple(always)}), unused

    def found(self, query: Query, example: Example) -> queries.Found:
        filters = bound(query.conditions, example.arguments)
        asked = repr((self.entity, filters, query.order, queries.window(query, example.arguments)))
        if asked not in example.memory:
            rows = example.before.state.rows(self.entity, filters)
            example.memory[asked] = queries.run(query, example.arguments, rows)
        found: queries.Found = example.memory[asked]
        return found

    def errors(self, query: Query, examples: Sequence[Example]) -> int:
        return sum(list(self.found(query, example).page) != example.listed(self.view) for example in examples)

    def _shown(self, example: Example) -> list[Row]:
        rows = (example.before.state.get(self.entity, key) for key in example.listed(self.view))
        return [row for row in rows if isinstance(row, Row)]

    def _is_limit(self, name: str, examples: Sequence[Example]) -> bool:
        # A second page of two rows is no limit of 2.
        if is_page_number(name) or name.lower() in OFFSET_WORDS:
            return False
        sizes = [(number_in(e.arguments[name]), len(e.listed(self.view))) for e in examples if name in e.arguments]
        if not all(isinstance(limit, int) and 0 < limit >= count for limit, count in sizes) or self.columns.named(name):
            return False
        filled = sum(limit == count > 1 for limit, count in sizes)
        is_round = len({limit for limit, _ in sizes}) < 3 and all(limit in _ROUND_LIMITS for limit, _ in sizes)
        return bool(words_of(name) & _SIZE_WORDS) or (filled > 0 and filled * 4 >= len(sizes)) or is_round

    def _may_page(self, name: str, options: dict[str, list[Condition]], examples: Sequence[Example]) -> bool:
        numbers = [number_in(example.arguments[name]) for example in examples if name in example.arguments]
        is_small = all(isinstance(number, int) and 0 <= number < 1000 for number in numbers)
        if not is_small or self.columns.named(name):
            return False
        best = options[name][0] if name in options else None
        is_by_chance = best is None or best.test != "equals" or len(set(numbers)) == 1
        return is_by_chance and (bool(words_of(name) & (PAGE_WORDS | OFFSET_WORDS)) or min(numbers) <= 1)  # type: ignore[type-var,operator]

    def _limited(self, query: Query, examples: Sequence[Example]) -> Query:
        """The longest list is the limit if rows were cut off there, or if it is round and keeps being reached."""
        free = [example for example in examples if query.limit_argument not in example.arguments]
        most = max((len(example.listed(self.view)) for example in free), default=0)
        limited = query.model_copy(update={"limit": most})
        if most < 2:
            return query
        longest = {tuple(listed) for example in free if len(listed := example.listed(self.view)) == most}
        is_round = most in _ROUND_LIMITS and len(longest) > 2
        return limited if is_round or self.errors(limited, free) < self.errors(query, free) else query

    def _improved(self, query: Query, options: dict[str, list[Condition]], examples: Sequence[Example]) -> Query:
        """Change one thing at a time, for as long as that makes fewer lists wrong."""
        for _ in range(4):
            if not (errors := self.errors(query, examples)):
                break
            wrong = spread([example for example in examples if self.errors(query, [example])], 6)
            hopeful = [q for q in self._neighbours(query, options, examples) if self.errors(q, wrong) < len(wrong)]
            better = min(hopeful[:8], key=lambda option: self.errors(option, examples), default=query)
            if self.errors(better, examples) >= errors:
                break
            query = better
        return query

    def _neighbours(
        self, query: Query, options: dict[str, list[Condition]], examples: Sequence[Example]
    ) -> Iterator[Query]:
        def having(*conditions: Condition, without: Condition | None = None) -> Query:
            kept = [condition for condition in query.conditions if condition is not without]
            return query.model_copy(update={"conditions": (*kept, *conditions)})

        strays = []
        for example in examples:
            listed = set(example.listed(self.view))
            strays += [(example, row) for key, row in self.found(query, example).page.items() if key not in listed]
        for condition in query.conditions:
            if condition.test in TEXTUAL and len(condition.fields) > 1:
                for field in _fields_behind(condition, strays):
                    fewer = tuple(other for other in condition.fields if other != field)
                    yield having(condition.model_copy(update={"fields": fewer}), without=condition)
            for other in options.get(condition.argument or "", ())[:4]:
                if other != condition:
                    yield having(other, without=condition)
            for field in condition.doubtful:
                wider = {"fields": (*condition.fields, field), "doubtful": ()}
                yield having(condition.model_copy(update=wider), without=condition)
        shown = [row for example in examples for row in self._shown(example)]
        yield from map(having, _standing_conditions(shown, [row for _, row in strays], self.columns))

    def _as_described(self, query: Query, examples: Sequence[Example]) -> Query:
        """A search reaches the fields that its description names, unless the logs say otherwise. It may reach the key."""
        for number, condition in enumerate(query.conditions):
            if condition.test not in TEXTUAL or not condition.argument or self.columns.named(condition.argument):
                continue
            if any(map(moment_in, self.columns.values.get(condition.fields[0], ())[:5])):  # A year, or a month.
                continue
            said = f"{self.descriptions.get(condition.argument, '')} {self.descriptions.get('', '')}"
            named = [field for field in self.columns.shown if _is_named_in(said, field, self.columns, self.key)]
            possible = dict.fromkeys([*condition.fields, *condition.doubtful, *self.key])
            for fields in (named * (len(named) > 1), [*condition.fields, *named], condition.fields):
                doubtful = tuple(field for field in possible if field not in fields)
                new = condition.model_copy(update={"fields": tuple(dict.fromkeys(fields)), "doubtful": doubtful})
                conditions = (*query.conditions[:number], new, *query.conditions[number + 1 :])
                option = query.model_copy(update={"conditions": conditions})
                if fields and self.errors(option, examples) <= self.errors(query, examples):
                    query = option
                    break
        return query

    def _generalised(self, query: Query, logged: Sequence[str]) -> Query:
        """An argument that no log used is a filter if it is named like a field."""
        unlogged = [name for name in self.offered if name not in logged]
        conditions = [condition for name in unlogged for condition in by_name(name, self.columns)]
        query = query.model_copy(update={"conditions": (*query.conditions, *conditions)})
        return with_unlogged_paging(query, [name for name in unlogged if not self.columns.named(name)])


def _is_named_in(description: str, field: str, columns: Columns, key: Sequence[str]) -> bool:
    description = re.sub("(?i)(e-?mail) address", r"\1", description)
    words = words_of(description) | words_of(description.replace("-", ""))
    own = words_of(field.rpartition(".")[2])
    if field in key:
        return own <= words or bool(_SPEAKS_OF_AN_ID.search(description))
    is_a_name = bool(_A_NAME.search(" ".join(own)) and _A_NAME.search(description))  # As `fullName` is.
    return columns.is_text(field) and (own <= words or is_a_name)


def _paged(query: Query, name: str) -> list[Query]:
    ways: list[dict[str, Json]] = [{"page_argument": name}, {"offset_argument": name}]
    ways.append({"page_argument": name, "first_page": 0})
    if words_of(name) & OFFSET_WORDS:
        ways.insert(0, ways.pop(1))
    return [query.model_copy(update=way) for way in ways]


def _fields_behind(condition: Condition, strays: Sequence[tuple[Example, Row]]) -> list[str]:
    """The searched fields that found rows which the tool did not."""
    counts: Counter[str] = Counter()
    for example, row in strays:
        if value := example.arguments.get(condition.argument or ""):
            counts.update(field for field in condition.fields if fits(Filter((field,), "words", value), row))
    return [field for field, _ in counts.most_common()]


def _standing_conditions(shown: Sequence[Row], strays: Sequence[Row], columns: Columns) -> Iterator[Condition]:
    """What a tool always leaves out, such as cancelled orders, or items that are out of stock."""
    for field in columns.values if len(strays) > 1 or (strays and len(shown) > _MOST_CHOICES) else ():
        kept = {folded(row[field]): row[field] for row in shown if row[field] is not UNKNOWN}
        left = {folded(row[field]): row[field] for row in strays if row[field] is not UNKNOWN}
        never = [value for name, value in left.items() if name not in kept and type(value) in (str, bool)]
        if kept and never and len(kept) + len(never) <= _MOST_CHOICES:
            if len(kept) == 1 and type(only := next(iter(kept.values()))) in (str, bool):
                yield Condition(fields=(field,), value=only)
            yield Condition(fields=(field,), test="not", value=never)
        if 0 in left.values() and kept and all(is_number(value) and value > 0 for value in kept.values()):
            yield Condition(fields=(field,), test="over", value=0)
