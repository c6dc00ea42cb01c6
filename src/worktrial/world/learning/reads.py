"""The rules of a tool that reads."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.formats.world import OwnList, Query, ReadRule, Replies, Role, Template, WriteRule
from worktrial.world import queries
from worktrial.world.arguments import choices_of, schemas_of
from worktrial.world.conditions import TEXTUAL, bound
from worktrial.world.coverage import Coverage
from worktrial.world.effects import NEW, applies
from worktrial.world.learning.examples import Example
from worktrial.world.learning.explaining import Case, Hint, explain
from worktrial.world.learning.filters import Columns
from worktrial.world.learning.links import Links
from worktrial.world.learning.lists import Lister
from worktrial.world.learning.ordering import is_about_order, opposite_of
from worktrial.world.learning.paging import with_echoed_size
from worktrial.world.learning.refusals import guards_for, kind_of
from worktrial.world.learning.sides import parts_of, side_of
from worktrial.world.learning.totals import counting_query
from worktrial.world.serving import LIST
from worktrial.world.templates import NOT_KNOWN, hole
from worktrial.world.values import ABSENT, UNKNOWN, Path, agrees, at, ends, is_scalar, moment_in, replaced, text_of
from worktrial.world.views import cut_out, fields_of

_MOST_VARIANTS = 4
_FEWEST_FILTERED = 3


def envelope(cases: Sequence[Case], replies: Replies, lent: Mapping[str, Template] | None = None) -> Template:
    """The template of these replies, in which each view fills its own place."""
    emptied = []
    for reply, context in cases:
        for n in cut_out(replies.views, reply):
            reply = replaced(reply, replies.views[n].at, f"(view {n})")
        emptied.append(Case(reply, context))
    return _with_views(explain(emptied, Hint(lent=lent or {})), len(replies.views))


def _with_views(template: Template, count: int) -> Template:
    if isinstance(template, dict):
        return {name: _with_views(item, count) for name, item in template.items()}
    if isinstance(template, list):
        return [_with_views(item, count) for item in template]
    return next((hole("views", str(n)) for n in range(count) if template == f"(view {n})"), template)


def place_of_total(rule: ReadRule) -> Path | None:
    return next((path[:-1] for path, value in ends(rule.reply) if value == ["list", "total"]), None)


def verdict(rules: Sequence[ReadRule], example: Example) -> bool | None:
    """Whether the rules give the logged reply, if the known rows are taken for all that there are."""
    rule = next((rule for rule in rules if applies(rule, example.arguments)), None)
    if rule is None:
        return None
    copy = example.before.fork()
    copy.state.own_lists = {query.entity: Coverage([[]]) for query in queries.of(rule)}
    rule = queries.trusting(rule, ("own",))
    if rule.query and rule.query.narrows:
        if queries.window(rule.query, example.arguments)[0]:
            return None
        filters = queries.without_paging(rule.query, example.arguments)
        copy.own_lists = (OwnList(tool=rule.tool, arguments=filters, keys=tuple(example.listed(0))),)
    answer = copy.read_by(rule, example.arguments)
    if answer is None or (example.step.error and not answer.refused):
        return None
    if not example.step.seen and rule.query is None and not answer.is_sure:
        return None  # It does not know the row, and would not have answered.
    guess = answer.value
    if (place := place_of_total(rule)) is not None and _lacks_rows(at(guess, place), at(example.step.reply, place)):
        return None if answer.shown else False
    if not agrees(guess, example.step.reply):
        return False if answer.complete or LIST in rule.shows else None
    return True if answer.is_sure or answer.shown else None


def with_untried(rule: ReadRule, writes: Collection[WriteRule], examples: Sequence[Example]) -> ReadRule:
    """A list or a sum may leave out what is cancelled, though no log shows it. One that can be asked by state does not."""
    sides = [s.model_copy(update={"query": _untried(s.query, writes, parts_of(s, examples))}) for s in rule.sides]
    query = rule.query and _untried(rule.query, writes, examples)
    return rule.model_copy(update={"query": query, "sides": tuple(sides)})


def _untried(query: Query, writes: Iterable[WriteRule], examples: Sequence[Example]) -> Query:
    states: defaultdict[str, dict[Json, None]] = defaultdict(dict)
    for write in writes:
        for role in (role for role in write.roles if role.entity == query.entity and role.name != NEW):
            for field, effect in write.effects.get(role.name, {}).items():
                if isinstance(effect, str | bool) and not moment_in(effect):
                    states[field][effect] = None
    for condition in query.conditions:
        states.pop(condition.fields[0], None)
    for example in examples if states else ():
        rows = example.before.state.rows(query.entity, bound(query.conditions, example.arguments))
        for row, field in product(queries.run(query, example.arguments, rows).page.values(), states):
            states[field].pop(row[field] if is_scalar(row[field]) else None, None)
    untried = {field: tuple(values) for field, values in states.items() if values}
    return query.model_copy(update={"untried": untried})


def when_filtered(rule: ReadRule, examples: Sequence[Example]) -> tuple[ReadRule, list[Example]]:
    """The rule and examples of the calls that give its one filter. A whole list may be in an order that no rule explains."""
    if not rule.query or len(rule.query.conditions) != 1:
        return rule, []
    name = rule.query.conditions[0].argument
    own = [example for example in examples if name in example.arguments]
    narrowed = rule.model_copy(update={"needs": (name,)})
    return narrowed, own if len(own) >= _FEWEST_FILTERED else []


def turned_round(rules: Sequence[ReadRule], tool: Tool) -> Iterator[ReadRule]:
    """For an order that no log asked for, the rule of the opposite one."""
    for rule in rules:
        for name in filter(is_about_order, rule.when):
            opposite = opposite_of(rule.when[name], choices_of(tool, name))
            when = rule.when | {name: opposite}
            if opposite and rule.query and rule.query.order and all(other.when != when for other in rules):
                order = tuple(f"-{field}".removeprefix("--") for field in rule.query.order)
                yield rule.model_copy(update={"when": when, "query": rule.query.model_copy(update={"order": order})})


def _errors(rules: Sequence[ReadRule], examples: Sequence[Example]) -> int:
    return [verdict(rules, example) for example in examples].count(False)


def _lacks_rows(known: Json, logged: Json) -> bool:
    return type(known) is int and type(logged) is int and known < logged


@dataclass
class Reader:
    """Learns one tool's rules, from whichever examples it is given."""

    tool: Tool
    replies: Replies
    roles: Sequence[Role]
    links: Links
    lent: Mapping[str, Template]

    def learn(self, examples: Sequence[Example]) -> list[ReadRule]:
        """One rule, or one for each value of an argument that changes what the tool does."""
        names = dict.fromkeys(name for example in examples for name in example.arguments)
        rule, unused = self._rule(examples) or (None, [])
        if rule is None and len(self.replies.views) < 2:
            return []
        errors = _errors([rule], examples) if rule else len(examples)
        best = [rule] if rule and not unused else []
        for name in unused or (names if errors * 10 > len(examples) else ()):
            groups = defaultdict(list)
            for example in examples:
                groups[text_of(example.arguments.get(name))].append(example)
            if len(groups) > _MOST_VARIANTS:
                groups = {"null": groups["null"]} if name in unused and "null" in groups else {}  # type: ignore[assignment]
            variants = [variant for group in groups.values() if (variant := self._variant(name, group))]
            wrong = _errors(variants, examples)
            if variants and (not best or wrong < errors):
                best, errors = variants, wrong
        return best if best or not rule else [rule.model_copy(update={"takes": (*rule.takes, *unused)})]

    def narrowing(self, examples: Sequence[Example]) -> list[ReadRule]:
        """For a list whose rows no query explains: a rule for parts of a list that the session has seen."""
        rule, _ = self._rule(examples) or (None, [])
        if not (rule and rule.query and rule.shows == (LIST,) and self.replies.views[0].form == "list"):
            return []
        query, shown = rule.query, fields_of(self.replies.views[0])
        kept = tuple(c for c in query.conditions if c.argument and c.test not in TEXTUAL and c.fields[0] in shown)
        known = {*(c.argument for c in kept), query.limit_argument, query.page_argument, query.offset_argument}
        opaque = tuple(name for name in schemas_of(self.tool) if name not in known)
        query = query.model_copy(update={"conditions": kept, "order": (), "narrows": True, "opaque": opaque})
        return [rule.model_copy(update={"query": query, "takes": tuple(schemas_of(self.tool))})]

    def _variant(self, name: str, examples: Sequence[Example]) -> ReadRule | None:
        without = []
        for example in examples:
            arguments = {other: value for other, value in example.arguments.items() if other != name}
            without.append(replace(example, step=replace(example.step, arguments=arguments)))
        if not (found := self._rule(without, ignoring=name)):
            return None
        rule, unused = found
        when = {name: examples[0].arguments.get(name)}
        for other in unused:  # It holds for the commonest value of any further argument that it cannot follow.
            commonest = Counter(text_of(example.arguments.get(other)) for example in examples).most_common(1)[0][0]
            when[other] = next(e.arguments.get(other) for e in examples if text_of(e.arguments.get(other)) == commonest)
        return rule.model_copy(update={"when": when})

    def _rule(self, examples: Sequence[Example], ignoring: str = "") -> tuple[ReadRule, list[str]] | None:
        """With the arguments that it has no use for."""
        views = self.replies.views
        answered = [example for example in examples if self._is_answer(example)]
        others = [example for example in examples if not self._is_answer(example)]
        if not answered:
            return None
        names = tuple(dict.fromkeys(name for example in examples for name in example.arguments))
        rule = ReadRule(tool=self.tool.name, roles=tuple(self.roles), takes=names)
        if (laid_out := self._with_views(rule, answered)) is None:
            return None
        rule, shows = laid_out, laid_out.shows
        unused: list[str] = []
        if LIST in shows:
            lister = self._lister(shows.index(LIST), [name for name in schemas_of(self.tool) if name != ignoring])
            empty = self._empty_among(rule, others, answered)
            query, unused = lister.learn([*answered, *empty])
            others = [example for example in others if example not in empty]
            rule = self._with_query(rule, query, answered, empty)
        elif not views and (counting := counting_query(answered, self.links)):
            rule = self._with_query(rule, counting, answered, [])
        else:
            cases = [Case(example.step.reply, example.context(rule)) for example in answered]
            rule = rule.model_copy(update={"reply": envelope(cases, self.replies)})
        if rule.reply == NOT_KNOWN:
            return None
        refused = [Case(example.step.reply, example.context(rule, refused=True)) for example in others]
        guards, _ = guards_for(refused, [example.context(rule) for example in answered])
        return rule.model_copy(update={"guards": tuple(guards)}), unused

    def _with_views(self, rule: ReadRule, examples: Sequence[Example]) -> ReadRule | None:
        """What each view shows. Of several lists, the first answers the call, and the others go with its rows."""
        views = self.replies.views
        shows = [self._role_shown(rule, n, examples) for n in range(len(views))]
        lists = [n for n, role in enumerate(shows) if role == LIST]
        if len(lists) < 2:
            return rule.model_copy(update={"shows": tuple(shows)})
        order = list(dict.fromkeys(row.view for example in examples for row in example.step.seen))
        filled = sorted((n for n in lists if n in order), key=order.index)
        for n in set(lists) - set(filled[:1]):
            shows[n] = ""
        mains = [n for n, role in enumerate(shows) if role]
        sides = [side_of(n, mains, views, self.links.entities, examples, self._lister) for n in filled[1:]]
        return None if None in sides else rule.model_copy(update={"shows": tuple(shows), "sides": tuple(sides)})

    def _is_answer(self, example: Example) -> bool:
        step, views = example.step, self.replies.views
        return not step.error and (not views or bool(step.seen) or bool(cut_out(views, step.reply)))

    def _role_shown(self, rule: ReadRule, number: int, examples: Sequence[Example]) -> str:
        view = self.replies.views[number]
        hits: Counter[str] = Counter()
        for example in examples if view.form == "one" else ():
            _, ids = example.before.scope(rule, example.arguments)
            hits.update(
                role for role, (entity, key) in ids.items() if (entity, [key]) == (view.entity, example.listed(number))
            )
        return next((role for role, count in hits.most_common(1) if count * 10 >= len(examples) * 8), LIST)

    def _lister(self, number: int, offered: Sequence[str] = ()) -> Lister:
        view = self.replies.views[number]
        columns = Columns(self.links.fields[view.entity], fields_of(view), view.implied)
        schemas = [(name, schemas_of(self.tool)[name]) for name in offered]
        described = {name: str(own.get("description", "")) for name, own in schemas if isinstance(own, dict)}
        described[""] = self.tool.description
        cursor = self.replies.cursor.argument if self.replies.cursor and offered else None
        return Lister(view.entity, self.links.entities[view.entity].key, number, columns, offered, described, cursor)

    def _empty_among(self, rule: ReadRule, examples: Sequence[Example], answered: Sequence[Example]) -> list[Example]:
        """The commonest reply without rows says that there are none, unless it is about a missing row, or the tool
        has been seen to give an empty list."""
        if not all(example.listed(rule.shows.index(LIST)) for example in answered):
            return []
        kinds = defaultdict(list)
        for example in examples:
            context = example.context(rule, refused=example.step.error)
            if ABSENT not in context.scope["before"].values():
                kinds[example.step.error, kind_of(Case(example.step.reply, context))].append(example)
        by_one = self.replies.views[rule.shows.index(LIST)].form == "one"
        return max((own for (error, _), own in kinds.items() if by_one or not error), key=len, default=[])

    def _with_query(
        self, rule: ReadRule, query: Query, answered: Sequence[Example], empty: Sequence[Example]
    ) -> ReadRule:
        takes = [condition.argument for condition in query.conditions]
        takes += [query.limit_argument, query.page_argument, query.offset_argument]
        listed = rule.shows.index(LIST) if LIST in rule.shows else None
        founds = [_as_logged(query, example, listed) for example in answered]
        totals = [len(found.matches) for found in founds]
        if listed is not None:
            totals = _totals(founds, answered)
        cases = []
        for example, found, total in zip(answered, founds, totals, strict=True):
            cases.append(Case(example.step.reply, example.context(rule, list=queries.summary(query, found, total))))
        nothing = [Case(example.step.reply, example.context(rule)) for example in empty]
        is_wordless = self.replies.style.layout is None and (listed is None or self.replies.views[listed].form != "one")
        otherwise = None if is_wordless else NOT_KNOWN
        query, reply = with_echoed_size(query, envelope(cases, self.replies, self.lent))
        searched = [condition.argument for condition in query.conditions if condition.test in TEXTUAL]
        update = {
            # Words to search for name no row, though they may sometimes be a key.
            "roles": tuple(role for role in rule.roles if role.name.partition(".")[0] not in searched),
            "query": query,
            "takes": tuple(filter(None, takes)),
            "reply": reply,
            "empty": explain(nothing, Hint()) if nothing else otherwise,
            "empty_is_error": any(example.step.error for example in empty),
        }
        return rule.model_copy(update=update)


def _as_logged(query: Query, example: Example, view: int | None) -> queries.Found:
    """What the query finds, put right by the rows that the reply showed."""
    rows = example.before.state.rows(query.entity, bound(query.conditions, example.arguments))
    found = queries.run(query, example.arguments, rows)
    if view is None or list(found.page) == example.listed(view):
        return found
    shown: dict[str, Json] = {key: example.before.state.get(query.entity, key) for key in example.listed(view)}
    skipped: dict[str, Json] = {f"({n})": {} for n in range(min(found.offset, 10_000))}
    return replace(found, matches=skipped | shown)


def _totals(founds: Sequence[queries.Found], examples: Sequence[Example]) -> list[Json]:
    """How many rows fitted each call. A full page leaves that unknown, unless some number in the replies says."""
    sizes = [found.offset + len(found.page) for found in founds]
    totals: list[Json] = list(sizes)
    for n, found in enumerate(founds):
        if len(found.page) == found.limit:
            totals[n] = UNKNOWN
    for path, _ in ends(examples[0].step.reply):
        told = [at(example.step.reply, path) for example in examples]
        trios = list(zip(told, sizes, totals, strict=True))
        is_total = all(type(n) is int and n >= size and total in (n, UNKNOWN) for n, size, total in trios)
        if is_total and any(n > size for n, size, _ in trios) and len(set(told)) > 1:
            return told
    return totals
