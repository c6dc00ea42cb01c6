"""Answer one trial's calls from a world's rules, and keep its state."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.formats.trace import Change
from worktrial.formats.world import Basis, Guard, Query, ReadRule, Replies, Rule, Start, World
from worktrial.matching.values import leaves
from worktrial.world import finding, queries
from worktrial.world.arguments import choices_of
from worktrial.world.coverage import covering
from worktrial.world.cursors import with_offset, with_token, with_tokens
from worktrial.world.effects import NEW, applies, cast, new_values, next_id
from worktrial.world.notation import decode, encode
from worktrial.world.precedents import signature
from worktrial.world.state import State, Stored
from worktrial.world.templates import Scope, fill
from worktrial.world.values import ABSENT, UNKNOWN, Blank, Row, RowId, is_known, known_part, moment_in, text_of
from worktrial.world.views import Sighting, minted, show, sightings

LIST = "list"
_PLAIN = Replies()
_SHORTEST_TELLING_KEY = 4
_NEARLY_ALWAYS = 0.8
_REMEMBERED = 2000


@dataclass(frozen=True)
class Answer:
    value: Json
    """The reply as data. Parts of it may be unknown."""
    refused: bool = False
    complete: bool = True
    """False where a list may lack rows."""
    doubt: str | None = None
    """Why the real system might have refused the call."""
    basis: Basis | None = None
    shown: Sequence[RowId] = ()

    @property
    def is_sure(self) -> bool:
        return self.complete and is_known(self.value)


@dataclass
class Index:
    """A world made ready, once for all the trials that use it."""

    world: World
    tools: Mapping[str, Tool]
    stored: Mapping[str, Stored] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.stored = self.stored or {name: Stored(entity) for name, entity in self.world.entities.items()}
        self.reads: defaultdict[str, list[ReadRule]] = defaultdict(list)
        for rule in self.world.reads:
            self.reads[rule.tool].append(rule)
        self.writes = {rule.tool: rule for rule in self.world.writes}
        self.precedents = {(signature(p.tool, p.arguments), p.after): p for p in self.world.precedents}
        self._fidelity = {entry.tool: entry for entry in self.world.fidelity}
        self._sighted: dict[tuple[str, str, str], list[Sighting]] = {}
        """Each trial of a task gets the same recorded replies."""

    def replays_well(self, tool: str) -> bool:
        """The same call in another task was not seen to get another answer, but for a stray few."""
        entry = self._fidelity.get(tool)
        return entry is None or entry.replay_exact >= _NEARLY_ALWAYS * entry.replay_answered

    def replies(self, tool: str) -> Replies:
        return self.world.replies.get(tool, _PLAIN)

    def text(self, tool: str, value: Json) -> str:
        replies = self.replies(tool)
        return encode(with_token(replies.cursor, known_part(value)), replies.style)

    def sightings(self, tool: str, arguments: Mapping[str, Json], text: str) -> list[Sighting]:
        replies = self.replies(tool)
        if not replies.views:
            return []
        if len(self._sighted) > _REMEMBERED:
            self._sighted.clear()
        if (key := (tool, repr(arguments), text)) not in self._sighted:
            self._sighted[key] = sightings(replies.views, decode(text, replies.style), arguments, self.world.entities)
        return self._sighted[key]

    def minted(self, tool: str, arguments: Mapping[str, Json], text: str) -> Json:
        replies = self.replies(tool)
        return replies.mint and minted(replies.mint, decode(text, replies.style), arguments)


class Copy:
    """One trial's copy of the world."""

    def __init__(self, index: Index, start: Start) -> None:
        self.index = index
        self.state = State(index.stored, start)
        self._minted: frozenset[RowId] = frozenset()
        self.own_lists = start.lists
        """Nothing says what a write does to them, so they hold only until the first."""
        self.changed: frozenset[str] = frozenset()
        """The entities that a write has changed, or may have."""

    def fork(self) -> "Copy":
        other = copy(self)
        other.state = self.state.copy()
        return other

    def see(self, seen: Iterable[Sighting]) -> None:
        """Take in what the real system showed."""
        for sighting in seen:
            self.state.put(sighting.entity, sighting.key, sighting.values)

    def scope(self, rule: Rule, arguments: Mapping[str, Json], new: Json = None) -> tuple[Json, dict[str, RowId]]:
        scope: dict[str, Json] = {"args": arguments, "now": self.state.now, "find": self.state.named_by}
        scope["new"] = UNKNOWN if new is None else new
        return scope, cast(rule.roles, scope, self._row)

    def read(self, tool: str, arguments: Mapping[str, Json]) -> Answer | None:
        if (plain := with_offset(self.index.replies(tool).cursor, arguments)) is None:
            return None
        rule = next((rule for rule in self.index.reads.get(tool, ()) if applies(rule, plain)), None)
        return self.read_by(rule, plain) if rule else None

    def read_by(self, rule: ReadRule, arguments: Mapping[str, Json]) -> Answer | None:
        scope, ids = self.scope(rule, arguments)
        refusal, doubt = _judged(rule.guards, scope)
        if refusal:
            return refusal
        if ABSENT in scope["before"].values():
            return None
        shown = [ids[role] for role in rule.shows if role in ids]
        if rule.query is None:
            answer = Answer(self._reply(rule, scope, []), shown=shown)
        else:
            answer = self._listed(rule, rule.query, scope, shown)
        return None if answer.value is UNKNOWN or (doubt and not answer.shown) else answer

    def _listed(self, rule: ReadRule, query: Query, scope: Json, shown: list[RowId]) -> Answer:
        arguments, tool = scope["args"], self.index.tools[rule.tool]
        choices = {c.fields[0]: choices_of(tool, c.argument) for c in query.conditions if c.test == "equals"}
        if query.narrows:
            own_lists = [own for own in self.own_lists if own.tool == rule.tool]
            found, basis = finding.in_own_lists(query, arguments, own_lists, self.state)
        else:
            found, basis = finding.in_state(query, arguments, choices, self.state)
        if found.offset == 0 < queries.pages_before(query, arguments):  # The size of a page is not known.
            return Answer(UNKNOWN)
        total = len(found.matches) if basis else UNKNOWN
        if not basis and not query.narrows and (narrowed := queries.up_to_the_last(query, found)):
            basis = queries.basis_of(query, narrowed, found, self.state, arguments, choices)
        if not basis and not (found.page and LIST in rule.shows):  # An empty list would claim that there are none.
            return Answer(UNKNOWN)
        if not found.page and rule.empty is not None:
            return Answer(fill(rule.empty, scope), refused=rule.empty_is_error, basis=basis)
        found = replace(found, matches=with_tokens(found.matches, self.index.stored[query.entity].fields))
        scope["list"] = queries.summary(query, found, total if basis else len(found.matches))
        shown += [(query.entity, key) for key in found.page if LIST in rule.shows]
        value = self._reply(rule, scope, list(found.page.values()))
        return Answer(value, complete=basis is not None, basis=basis, shown=shown)

    def reply_to(self, tool: str, arguments: Mapping[str, Json]) -> Answer | None:
        """For a tool that neither reads nor writes."""
        rule = self.index.writes.get(tool)
        return Answer(fill(rule.reply, {"args": arguments})) if rule and rule.reply is not None else None

    def refusal(self, tool: str, arguments: Mapping[str, Json]) -> tuple[Answer | None, str | None]:
        """The system's refusal of a write, or else any reason to doubt that it would take it."""
        if (rule := self.index.writes.get(tool)) is None:
            return None, None
        scope, _ = self.scope(rule, arguments)
        refusal, doubt = _judged(rule.guards, scope)
        if rule.may_refuse:
            doubt = doubt or "the logs hold refusals that no rule explains"
        return refusal, doubt

    def names_known_rows(self, tool: str, arguments: Mapping[str, Json]) -> bool:
        """Every row that the write changes, and that an argument names, is known to be there."""
        rule = self.index.writes[tool]
        scope, ids = self.scope(rule, arguments)
        changed = [role for role in (*rule.effects, *rule.deletes) if role in ids and role in arguments]
        return all(isinstance(scope["before"][role], Row) for role in changed)

    def write(
        self,
        tool: str,
        arguments: Mapping[str, Json],
        new: Json = None,
        outcome: Mapping[str, Mapping[str, Json]] | None = None,
        seen: Sequence[Sighting] = (),
    ) -> tuple[Answer | None, list[Change]]:
        """Make a write take effect. `new`, `outcome` and `seen` are what the logs know of the same write: the id that
        it minted, the values that it left in each role, and the rows that its reply showed."""
        rule, earlier = self.index.writes.get(tool), self.state.copy()
        self.own_lists = ()
        if rule is None:
            self._disturb(arguments, ())
            self.see(seen)
            return None, self._changes(earlier, [(row.entity, row.key) for row in seen])
        scope, ids = self.scope(rule, arguments, self._mint(tool, new))
        scope["find"] = earlier.named_by  # An order's lines are priced from rows that the write itself may disturb.
        if not applies(rule, arguments) or not (rule.effects or rule.deletes):
            self._disturb(arguments, ())
        else:
            self._disturb({name: value for name, value in arguments.items() if isinstance(value, list)}, ids.values())
        for role, (entity, key) in ids.items():
            values = {**new_values(rule, role, scope), **(outcome or {}).get(role, {})}
            if role in rule.deletes:
                self.state.delete(entity, key)
            elif role == NEW or (values and scope["before"][role] is not ABSENT):
                self.state.put(entity, key, values)
        self.see(seen)
        scope["after"] = {role: self.state.get(*row_id) for role, row_id in ids.items()}
        is_served = rule.reply is not None and applies(rule, arguments)
        answer = Answer(self._reply(rule, scope, [], "after")) if is_served else None
        changes = self._changes(earlier, [*ids.values(), *((row.entity, row.key) for row in seen)])
        return (None if answer and answer.value is UNKNOWN else answer), changes

    def _reply(self, rule: Rule, scope: Json, page: Sequence[Row], when: str = "before") -> Json:
        scope["views"] = {}
        shown: list[Sequence[Json]] = []
        for role in rule.shows:
            shown.append(page if role == LIST else [scope[when].get(role)] * bool(role))
        for side in rule.sides if isinstance(rule, ReadRule) else ():
            shown[side.view] = finding.beside(side, shown[side.of], self.state)
        for number, (view, rows) in enumerate(zip(self.index.replies(rule.tool).views, shown, strict=False)):
            is_there = all(isinstance(row, Row) for row in rows)
            scope["views"][str(number)] = show(view, rows, self.state.get) if is_there else UNKNOWN
        return fill(rule.reply, scope)

    def _row(self, entity: str, key: str) -> Row | Blank:
        """A key that no session saw is missing only where every row is known."""
        row, stored = self.state.get(entity, key), self.index.stored[entity]
        if row is not UNKNOWN or entity in self.state.disturbed:
            return row
        is_spelt_otherwise = any(self.state.get(entity, other) is not UNKNOWN for other in _spellings(key))
        is_closed = stored.entity.numbered or covering([], [stored.coverage], {})
        return ABSENT if is_closed and not is_spelt_otherwise else UNKNOWN

    def has_minted(self, tool: str, new: Json) -> bool:
        mint = self.index.replies(tool).mint
        return mint is not None and (mint.entity, text_of(new)) in self._minted

    def _mint(self, tool: str, logged: Json) -> Json:
        if (mint := self.index.replies(tool).mint) is None:
            return None
        if logged is None or self.has_minted(tool, logged):
            taken = self.state.keys(mint.entity) | {key for entity, key in self._minted if entity == mint.entity}
            logged = next_id(mint, taken, from_first=not self.index.world.changing)
        self._minted |= {(mint.entity, text_of(logged))}
        return logged

    def _disturb(self, arguments: Mapping[str, Json], modelled: Iterable[RowId]) -> None:
        """A write that no rule follows may have changed the rows that it names, and added one like its arguments."""
        spared = set(modelled)
        named = [text_of(value) for _, value in leaves(arguments) if len(text_of(value)) >= _SHORTEST_TELLING_KEY]
        for entity, stored in self.index.stored.items():
            for key in named:
                if (entity, key) not in spared and not moment_in(key) and self.state.get(entity, key) is not UNKNOWN:
                    self.state.forget(entity, key)
                    self.changed |= {entity}
            if len(stored.fields.intersection(arguments) - set(stored.entity.key)) > 1:
                self.state.disturbed |= {entity}
                self.changed |= {entity}

    def _changes(self, earlier: State, ids: Iterable[RowId]) -> list[Change]:
        """What is unknown on either side is left out of that side."""
        changes = []
        for entity, key in dict.fromkeys(ids):
            before, after = earlier.get(entity, key), self.state.get(entity, key)
            self.changed |= {entity} if before != after else set()
            if _is_known_to_differ(before, after):
                named = dict(zip(self.index.stored[entity].entity.key, key.split("|"), strict=False))
                before = ABSENT if (entity, key) in self._minted and before is UNKNOWN else before
                sides = {"before": _plain(before, named), "after": _plain(after, named)}
                changes.append(Change(table=entity, id=key, actor="agent", **sides))
        return changes


def _is_known_to_differ(before: Row | Blank, after: Row | Blank) -> bool:
    if isinstance(before, Row) and isinstance(after, Row):
        return any(value is not UNKNOWN and value != before[name] for name, value in after.items())
    return before != after


def _plain(row: Row | Blank, key: dict[str, str]) -> Json:
    if row is ABSENT:
        return None
    return key | known_part(row) if isinstance(row, Row) else key


def _spellings(key: str) -> set[str]:
    return {key.upper(), key.lower(), key.title(), key.strip().lstrip("#")}


def _judged(guards: Iterable[Guard], scope: Scope) -> tuple[Answer | None, str | None]:
    doubt = None
    for guard in guards:
        value = fill(guard.test, scope)
        value = None if value is ABSENT else value
        if value in guard.allowed:
            continue
        answer = Answer(fill(guard.reply, scope), refused=True)
        if value in guard.refused and guard.score.right and answer.is_sure:
            return replace(answer, doubt=doubt), None
        doubt = doubt or "a condition on which the logs show it refusing may hold"
    return None, doubt
