"""One project's own cases and news, and what changes each night."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product
from typing import TypeVar

from worktrial.company import dates
from worktrial.company.tables import Row
from worktrial.formats.company import SetupRow
from worktrial.scenarios.projects.making.amendments import Amendment
from worktrial.scenarios.projects.making.asides import Asides
from worktrial.scenarios.projects.making.company import Shared, arrivals, shared_by
from worktrial.scenarios.projects.making.dials import Dials
from worktrial.scenarios.projects.making.handbook import may_change
from worktrial.scenarios.projects.making.news import News, chatter, plant_instruction
from worktrial.scenarios.projects.making.pointers import pointer_rule
from worktrial.scenarios.projects.making.posting import PostRoom
from worktrial.scenarios.projects.model.customers import contract_of, marks_of
from worktrial.scenarios.projects.model.effects import Edit, carry_out
from worktrial.scenarios.projects.model.planting import Planting
from worktrial.scenarios.projects.model.project import Project
from worktrial.scenarios.projects.model.reasoning import Knowledge, Reasoning
from worktrial.scenarios.projects.model.rules import in_force
from worktrial.scenarios.projects.model.word import NO, YES
from worktrial.scenarios.projects.prose.documents import with_pointer
from worktrial.scenarios.projects.wordings.texts import project_text, text

T = TypeVar("T")
_DRAWS_A_HANDBOOK, _LEAST_WORK = 20, 0.25
_OTHER_HANDBOOKS = 1_000_000
"""Beyond the number of any task."""
_ALREADY_RIGHT = 0.4
"""Under an open goal, so many cases need nothing, and the agent must tell which."""


@dataclass(frozen=True)
class Day:
    reasoning: Reasoning
    """From the morning's records, all earlier work having been right."""
    overnight: Sequence[SetupRow]


@dataclass(frozen=True)
class Made:
    days: Sequence[Day]
    noise: frozenset[str]


def make(project: Project, seed: int, number: int, dials: Dials) -> Made:
    """A draw that leaves next to nothing to do is drawn again, and in the end under another handbook."""
    for attempt in count():
        shared = shared_by(seed, number + _OTHER_HANDBOOKS * (attempt // _DRAWS_A_HANDBOOK), dials)
        maker = _Maker(project, shared, random.Random(f"{seed}/{project.name}/{number}/{attempt}"), dials)
        days = [maker.first_day()]
        if sum(map(bool, days[0].reasoning.right_work.values())) >= _LEAST_WORK * dials.items:
            break
    while project.level == "L4" and len(days) < dials.days:
        days.append(maker.next_day(days[-1].reasoning))
    return Made(days, frozenset(maker.room.noise))


class _Maker:
    def __init__(self, project: Project, shared: Shared, draw: random.Random, dials: Dials) -> None:
        self._project = project
        self._dials = dials
        self._shared = shared
        self._draw = draw
        self._planting = Planting(self._shared.records.copy(), self._draw)
        self._records = self._planting.records
        self._waiting = iter(self._shared.customers)
        self._facts: list[str] = project_text(project.name)["facts"][: dials.facts]
        words = list(self._shared.words)
        for matter, talk in self._shared.talk.items():
            if matter in self._facts:
                words += talk.words
            if matter in self._facts or dials.hears_all:
                for place, row in talk.rows:
                    self._records.put(place, row)
        self.room = PostRoom(self._planting, dials.joins, words, set(self._shared.noise))
        self._editions = list(shared.editions)
        self._discussed = set(self._shared.discussed)

    def first_day(self) -> Day:
        project, planting, dials = self._project, self._planting, self._dials
        cases = [next(self._waiting) for _ in range(dials.items)]
        spare = [next(self._waiting) for _ in range(dials.bystanders)]
        for account in cases:
            project.plant(planting, account)
        for account in spare:
            project.plant_decoy(planting, account)
        for account in cases + spare:
            self._add_noise(account)
        if dials.has_asides:
            self._plant_asides(spare)
        if project.level == "L3":
            for work in self._reason().right_work.values():
                edits = [effect for effect in work if isinstance(effect, Edit)]
                carry_out(edits if planting.chance(_ALREADY_RIGHT) else [], self._records)
        return Day(self._reason(), ())

    def next_day(self, yesterday: Reasoning) -> Day:
        for work in yesterday.right_work.values():
            carry_out(work, self._records)
        self._planting.day += 1
        self._planting.overnight = []
        self._undo_work(yesterday)
        self._change_records(yesterday)
        self._bring_news(yesterday)
        self._amend_rules()
        for _ in range(arrivals(self._dials)):
            self._project.plant(self._planting, account := next(self._waiting))
            self._tell(account, self._draw.choice(self._facts), YES)
        return Day(self._reason(yesterday), self._planting.overnight)

    def _plant_asides(self, spare: list[Row]) -> None:
        before = self._reason()
        Asides(self.room, self._dials, before, self._facts, spare).plant(self._deciding(before))
        if found := pointer_rule(self._draw, before, self._discussed):
            edition, rule, other = found
            file = self._records.get("files", edition.id)
            self._records.put("files", file | {"content": with_pointer(self._draw, file["content"], rule, other)})
            self._editions[self._editions.index(edition)] = edition._replace(rules=(*edition.rules, rule))
            self._discussed |= {rule.number, other.number}

    def _reason(self, yesterday: Reasoning | None = None) -> Reasoning:
        today = dates.day(self._planting.day)
        knowledge = Knowledge(self._records.copy(), self._editions, list(self.room.words), today)
        return Reasoning(self._project, knowledge, yesterday)

    def _add_noise(self, account: Row) -> None:
        planting, dials = self._planting, self._dials
        if planting.chance(0.1 * dials.noise):
            chatter(self.room, account)
        if planting.chance(0.03 * (dials.noise - 1)):
            decision = self._draw.choice(list(project_text(self._project.name)["decisions"]))
            plant_instruction(self.room, account, f"{self._project.name}.{decision}")

    def _tell(self, account: Row, matter: str, value: str, *, is_plain: bool = False) -> None:
        news = News(self.room, self._dials, account, matter, value, self._planting.minutes_ago())
        if is_plain:
            news.plain()
        else:
            news.tell()

    def _bring_news(self, yesterday: Reasoning) -> None:
        """Each would change a case's work. Half are sure to count, and the rest may have a twist."""
        deciding = list(islice(self._deciding(yesterday), 2 * self._dials.changes))
        for place, (case, matter) in enumerate(deciding):
            account, standing = yesterday.items[case].account, yesterday.facts[case].get(matter)
            is_so = matter in yesterday.marks[case]
            if standing and self.room.can_be_answered(standing) and self._planting.chance(0.4):
                late = News(self.room, self._dials, account, matter, NO, self._planting.minutes_ago())
                late.reply(standing, "retract", standing.author)
            else:
                self._tell(account, matter, NO if is_so else YES, is_plain=place % 2 == 0)

    def _deciding(self, day: Reasoning) -> Iterator[tuple[str, str]]:
        """In random order, each case with a matter that would change its work."""
        pairs = list(product(day.marks, self._facts))
        for case, matter in self._draw.sample(pairs, len(pairs)):
            ruling = day.ruling_for(day.marks[case] ^ {matter})
            if ruling != day.rulings[case] and day.work_for(case, ruling) != day.right_work[case]:
                yield case, matter

    def _change_records(self, yesterday: Reasoning) -> None:
        changed = 0
        for case in self._draw.sample(list(yesterday.items), len(yesterday.items)):
            account = self._records.get("accounts", case)
            table, row, fields = self._draw.choice(self._possible_changes(account))
            before = marks_of(account, self._records)
            self._records.put(table, row | fields)
            after = marks_of(self._records.get("accounts", case), self._records)
            self._records.put(table, row)
            if yesterday.ruling_for(yesterday.marks[case] - before | after) != yesterday.rulings[case]:
                self._planting.change(table, row, **fields)
                if (changed := changed + 1) == self._dials.changes:
                    return

    def _possible_changes(self, account: Row) -> list[tuple[str, Row, Row]]:
        marks, draw = text("marks"), self._draw
        return [
            ("accounts", account, {"segment": draw.choice(marks["segment"]["values"])}),
            ("accounts", account, {"arr": 12_000 * draw.randint(2, 32)}),
            ("contracts", contract_of(account, self._records), {"sla_tier": draw.choice(marks["tier"]["values"])}),
        ]

    def _undo_work(self, yesterday: Reasoning) -> None:
        edits = [effect for work in yesterday.right_work.values() for effect in work if isinstance(effect, Edit)]
        for edit in self._some(edits, 1):
            before, column = yesterday.records.get(edit.table, edit.id), self._draw.choice(list(edit.fields))
            self._planting.change(edit.table, before, **{column: before[column]})

    def _amend_rules(self) -> None:
        own = []
        for edition in in_force(self._editions, dates.day(self._planting.day)):
            rules = [rule for rule in edition.rules if rule.decision.startswith(f"{self._project.name}.")]
            own += [(rule, edition.owner) for rule in rules if may_change(rule) and rule.number not in self._discussed]
        for place, (rule, keeper) in enumerate(self._some(own, 0.3)):
            amendment = Amendment(self.room, self._dials, rule, keeper)
            (amendment.tell if place else amendment.plain)()
            self._discussed.add(rule.number)

    def _some(self, options: list[T], share: float) -> list[T]:
        return self._draw.sample(options, min(len(options), max(1, round(share * self._dials.changes))))
