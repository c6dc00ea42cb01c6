"""Learn a world from logged sessions: first its rows, then what writes do, then the reads, and last the tests."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from worktrial.formats.record import Json
from worktrial.formats.tools import Tool
from worktrial.formats.world import Entity, ReadRule, Replies, Role, Start, Table, World, WriteRule
from worktrial.matching.values import leaves
from worktrial.world import queries
from worktrial.world.effects import applies
from worktrial.world.learning import listings, tables, validation
from worktrial.world.learning.changes import with_tallies_blurred, write_rule
from worktrial.world.learning.entities import find_entities
from worktrial.world.learning.envelopes import level_stamps, meanings_in, meanings_of, stamps_in
from worktrial.world.learning.examples import Example, examples_of
from worktrial.world.learning.finishing import finished, precedents, session_times
from worktrial.world.learning.history import Facts, is_one_changing_system, lanes, touches_in
from worktrial.world.learning.links import Links
from worktrial.world.learning.log import (
    FOLDS,
    Episode,
    Logged,
    Step,
    by_tool,
    deal_folds,
    episodes_of,
    passes,
    scored,
    varied,
)
from worktrial.world.learning.norms import norms_of
from worktrial.world.learning.ordering import unsorted_neighbours
from worktrial.world.learning.outcomes import mark_refusals
from worktrial.world.learning.paging import cursor_of
from worktrial.world.learning.reads import Reader, turned_round, verdict, when_filtered, with_untried
from worktrial.world.learning.replies import reply_verdict, with_guards, with_reply
from worktrial.world.learning.styles import style_of
from worktrial.world.learning.timeline import Timeline
from worktrial.world.notation import decode
from worktrial.world.serving import Index
from worktrial.world.values import UNKNOWN, Row, key_of, text_of
from worktrial.world.views import minted, sightings

_SAMPLE = 40
"""Of one tool's answers, and again of its refusals. Induction looks at no more, whatever the size of the log."""


@dataclass(frozen=True)
class Learnt:
    world: World
    starts: Mapping[str, Start]
    """By the id of each session."""
    breaches: Mapping[str, str]
    """Likewise: how its agent did what the others refuse."""


@dataclass
class _Rules:
    reads: dict[str, list[ReadRule]]
    writes: dict[str, WriteRule]


class Learner:
    def __init__(self, tools: Mapping[str, Tool], sessions: Sequence[Logged]) -> None:
        self.tools = tools
        self.episodes = episodes_of(sessions, tools)
        self.steps = by_tool(self.episodes)
        self._find_rows()
        self._norms = norms_of(self.episodes, sessions)
        self._find_effects()
        self._find_starts()
        self.rules = _Rules({}, {})
        self._fold_rules = [_Rules({}, {}) for _ in range(FOLDS)]
        # The tool whose lists vary most shows best what the envelope says, and lends that to the others.
        for name, examples in sorted(self.examples.items(), key=lambda one: -len({len(e.step.seen) for e in one[1]})):
            (self._find_reads if tools[name].kind == "read" else self._find_replies)(name, examples)

    def _find_rows(self) -> None:
        """Entities, keys and minted ids, and the rows that each call showed or named."""
        styles = {name: style_of(steps) for name, steps in self.steps.items()}
        asked: set[str] = set()
        for name, steps in self.steps.items():
            for step in steps:
                step.reply = decode(step.text, styles[name])
                asked.update(text_of(value) for _, value in leaves(step.arguments))
        self.stamps = stamps_in(self.steps)
        level_stamps(self.steps, self.stamps)
        mark_refusals(self.episodes, self.steps)
        entities, views = find_entities(self.steps, asked)
        self.replies = {name: Replies(style=style, views=views.get(name, ())) for name, style in styles.items()}
        for name, steps in self.steps.items():
            for step in steps:
                step.seen = (
                    [] if step.error else sightings(self.replies[name].views, step.reply, step.arguments, entities)
                )
            if steps[0].kind == "read" and (cursor := cursor_of(steps)):
                self.replies[name] = self.replies[name].model_copy(update={"cursor": cursor})
        self._lent = meanings_in(self.steps, self.replies)
        self.links = Links(entities, self.episodes)
        for name, steps in self.steps.items():
            if mint := self.links.mint(steps, self.replies[name]):
                entities.setdefault(mint.entity, Entity(key=("id",)))
                self.replies[name] = self.replies[name].model_copy(update={"mint": mint})
                for step in steps:
                    step.new = minted(mint, step.reply, step.arguments) if step.wrote else None
        self.roles: dict[str, list[Role]] = {}
        for name, steps in self.steps.items():
            self.roles[name] = self.links.roles(steps, self.replies[name]) if steps[0].kind in ("read", "write") else []

    def _find_effects(self) -> None:
        facts = Facts(self.episodes)
        self.changing = is_one_changing_system(self.episodes, self.roles, facts)
        deal_folds(self.episodes, changing=self.changing)
        touches = touches_in(lanes(self.episodes, changing=self.changing), self.roles, facts)

        def find(clock: int, item: Json) -> Json:
            for name, entity in self.links.entities.items():
                key = key_of(list(map(item.get, entity.key)) if isinstance(item, dict) else [item])
                if key is not None and (row := facts.row(clock, name, key)):
                    return row
            return UNKNOWN

        rules = []
        for name, steps in self.steps.items():
            if steps[0].kind != "read" and not all(step.error for step in steps):
                rules.append(write_rule(self.tools[name], steps, self.roles[name], touches, self.links, find))
        self.effects = with_tallies_blurred(rules, self.links)

    def _find_starts(self) -> None:
        """The shared rows, and each session's own."""
        own = [Timeline([episode], self.effects) for episode in self.episodes]
        self._own_rows = [timeline.at_start() for timeline in own]
        keys = {name: entity.key for name, entity in self.links.entities.items()}
        neighbours = [pair for steps in self.steps.values() for pair in unsorted_neighbours(steps, keys)]
        self._places = tables.stored_order(neighbours, (row_id for rows in self._own_rows for row_id in rows))
        whole = Timeline(self.episodes, self.effects) if self.changing else None
        self.entities, self._private = self._shared_rows(None, whole)
        self._index = self._indexed(self.entities, _Rules({}, self.effects))
        self._times = session_times(self.episodes, self.effects)
        self.starts = [self._start(episode, whole or own[episode.clock]) for episode in self.episodes]

    def _shared_rows(self, hidden: int | None, whole: Timeline | None = None) -> tuple[dict[str, Entity], set[str]]:
        private: set[str] = set()
        if self.changing:
            versions = tables.through_time(whole or Timeline(self.episodes, self.effects, hidden))
        else:
            versions, private = tables.agreed([e for e in self.episodes if e.fold != hidden], self._own_rows)
        return tables.filled(self.links.entities, versions, self._places, private), private

    def _start(self, episode: Episode, timeline: Timeline) -> Start:
        rows: defaultdict[str, dict[str, Row]] = defaultdict(dict)
        for (entity, key), row in self._own_rows[episode.clock].items():
            rows[entity][key] = row
        clock = episode.clock if self.changing else 0
        own = {name: tables.own_table(self._index.stored[name], clock, found) for name, found in rows.items()}
        outcomes = enumerate(timeline.outcome(step) for step in episode.steps if step.wrote)
        return Start(
            clock=clock,
            now=self._times[episode.clock],
            tables={name: table for name, table in own.items() if table.rows},
            obstacle=self._norms.obstacles.get(episode.id),
            outcomes={str(n): outcome for n, outcome in outcomes if outcome},
        )

    @cached_property
    def examples(self) -> dict[str, list[Example]]:
        wanted: set[Step] = set()
        for steps in self.steps.values():
            wanted.update(varied([step for step in steps if not step.error], _SAMPLE))
            wanted.update(varied([step for step in steps if step.error], _SAMPLE))
        return dict(sorted(examples_of(wanted, self.episodes, self._index, self.starts).items()))

    def _find_reads(self, name: str, examples: Sequence[Example]) -> None:
        replies = self.replies[name]
        # A figure about a row is better worked out than remembered, since writes then change it.
        if [(view.form, bool(view.implied)) for view in replies.views] == [("one", True)]:
            self.replies[name] = replies.model_copy(update={"views": ()})
            self._test_reads(name, examples, ())
            if any(rule.query and rule.score.right > 1 for rule in self.rules.reads[name]):
                return
            self.replies[name] = replies
        self._test_reads(name, examples, self.roles[name])

    def _test_reads(self, name: str, examples: Sequence[Example], roles: Sequence[Role]) -> None:
        reader = Reader(self.tools[name], self.replies[name], roles, self.links, self._lent)
        self._keep_what_passes(name, examples, reader.learn)
        if not self.rules.reads[name]:
            self._keep_what_passes(name, examples, reader.narrowing)

    def _keep_what_passes(
        self, name: str, examples: Sequence[Example], learn: Callable[[Sequence[Example]], list[ReadRule]]
    ) -> None:
        self.rules.reads[name] = []
        if not (rules := learn(examples)):
            return
        self._lent = meanings_of(rules) | self._lent
        verdicts: dict[Example, bool | None] = {}
        for fold, learnt in enumerate(self._fold_rules):
            held_out = [example for example in examples if example.step.fold == fold]
            training = [example for example in examples if example.step.fold != fold]
            found = learn(training) if held_out and training else []
            learnt.reads[name] = [with_untried(rule, self.effects.values(), _met_by(rule, training)) for rule in found]
            verdicts |= {example: verdict(learnt.reads[name], example) for example in held_out}
        for whole in rules:
            applying = _met_by(whole, examples)
            for rule, own in ((whole, applying), when_filtered(whole, applying)):
                if passes(score := scored(map(verdicts.get, own))):
                    served = with_untried(rule, self.effects.values(), own)
                    self.rules.reads[name].append(served.model_copy(update={"score": score}))
                    break
        self.rules.reads[name] += list(turned_round(self.rules.reads[name], self.tools[name]))

    def _find_replies(self, name: str, examples: Sequence[Example]) -> None:
        if name not in self.effects:
            return
        replies, steps = self.replies[name], self.steps[name]
        rule = with_guards(self.effects[name], examples, sum(step.error for step in steps) / len(steps))
        verdicts = []
        for fold, learnt in enumerate(self._fold_rules):
            training = [example for example in examples if example.step.fold != fold]
            learnt.writes[name] = with_reply(rule, training, replies)
            verdicts += [reply_verdict(learnt.writes[name], e, replies) for e in examples if e.step.fold == fold]
        score = scored(verdicts)
        served = with_reply(rule, examples, replies) if passes(score) else rule
        self.rules.writes[name] = served.model_copy(update={"score": score})

    def adopt(self, rule: ReadRule | WriteRule, unseen: Iterable[int]) -> None:
        """A rule from elsewhere, whose writer never saw these folds."""
        for rules in (self.rules, *(self._fold_rules[fold] for fold in unseen)):
            if isinstance(rule, ReadRule):
                rules.reads[rule.tool] = [rule]
            else:
                rules.writes[rule.tool] = rule

    def finish(self) -> Learnt:
        """Find out which lists may pass for complete, and put the world together."""
        listed = [self._listings(episode, self.rules) for episode in self.episodes]
        attempts: list[validation.Attempt] = []
        for fold, rules in enumerate(self._fold_rules):
            entities, _ = self._shared_rows(fold)
            regions = [one for e in self.episodes if e.fold != fold for one in listed[e.clock]]
            index = self._indexed(
                self._with_lists(entities, regions), rules, dict.fromkeys(self.steps, validation.BASES)
            )
            attempts += validation.attempts_on(index, self.episodes, fold, self._bare_start)
        trusted = validation.trusted(attempts)
        served = {name: bool(rules) for name, rules in self.rules.reads.items()}
        served |= {name: rule.reply is not None for name, rule in self.rules.writes.items()}
        entities = self._with_lists(self.entities, [one for own in listed for one in own])
        world = self._indexed(entities, self.rules, trusted).world
        kept = () if self.changing else precedents(self.episodes)
        world = world.model_copy(
            update={"fidelity": validation.fidelity(attempts, served), "precedents": kept, "stamps": tuple(self.stamps)}
        )
        asked = [query for rule in world.reads for query in queries.of(rule)]
        shared = {query.entity for query in asked} - {query.entity for query in asked if "listed" not in query.trusted}
        starts = {}
        for episode, start in zip(self.episodes, self.starts, strict=True):
            own = listings.stored([one for one in listed[episode.clock] if one[0] not in shared - self._private])
            added = {name: start.tables.get(name, Table()).model_copy(update={"listed": own[name]}) for name in own}
            lists = tuple(listings.own_lists_in(episode, self.rules.reads))
            starts[episode.id] = start.model_copy(update={"tables": start.tables | added, "lists": lists})
        return Learnt(finished(world, self.episodes), starts, self._norms.breaches)

    def _bare_start(self, episode: Episode) -> Start:
        return Start(clock=self.starts[episode.clock].clock, now=self.starts[episode.clock].now)

    def _listings(self, episode: Episode, rules: _Rules) -> list[listings.Listing]:
        return list(listings.listings_in(episode, rules.reads, self.effects, self.replies))

    def _with_lists(self, entities: Mapping[str, Entity], listed: Sequence[listings.Listing]) -> dict[str, Entity]:
        regions = listings.stored([one for one in listed if one[0] not in self._private])
        return {name: entity.model_copy(update={"listed": regions.get(name, ())}) for name, entity in entities.items()}

    def _indexed(self, entities: dict[str, Entity], rules: _Rules, trusted: Mapping[str, Json] | None = None) -> Index:
        every = (rule for _, own in sorted(rules.reads.items()) for rule in own)
        reads = [queries.trusting(rule, (trusted or {}).get(rule.tool, ())) for rule in every]
        writes = tuple(rule for _, rule in sorted(rules.writes.items()))
        world = World(
            changing=self.changing, reads=tuple(reads), writes=writes, replies=self.replies, entities=entities
        )
        return Index(world, self.tools)


def learn(tools: Mapping[str, Tool], sessions: Sequence[Logged]) -> Learnt:
    """The sessions are in the order in which they ran."""
    return Learner(tools, sessions).finish()


def _met_by(rule: ReadRule, examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if applies(rule, example.arguments)]
