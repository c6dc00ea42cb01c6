"""From what is known on a day to the work that each case needs: rightly, or as one who falls into a trap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TypeAlias

from worktrial.company.tables import Row
from worktrial.formats.traps import Trap
from worktrial.scenarios.projects.model import customers
from worktrial.scenarios.projects.model.effects import Add, Effect, still_to_do
from worktrial.scenarios.projects.model.project import Project, Ruling
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import BOOK_TRAPS, Edition, Rule, about, prevailing, rulebook
from worktrial.scenarios.projects.model.word import (
    NO,
    ON_RULES,
    REPLY_TRAPS,
    WORD_TRAPS,
    YES,
    Hearing,
    Say,
    Threads,
    Word,
)

FOLLOW_UPS = {"todos": "title", "audit_log": "note", "emails": "subject"}
"""By table, the column that holds the customer number."""
DUTIES = ("todo", "register", "letter")
HOLD, HELD, GOES_AHEAD, NONE = "hold", "held", "goes_ahead", "none"
_OF_NO_CASE = ON_RULES | {"cover"}
_CUSTOMER_NUMBER = re.compile(r"CUS-\d+")

Book: TypeAlias = dict[str, tuple[Rule, ...]]


@dataclass(frozen=True)
class Knowledge:
    records: Records
    editions: Sequence[Edition]
    words: Sequence[Word]
    today: str


class Reasoning:
    """Cases go by their account's id. What a trap does not touch is worked out once."""

    def __init__(self, project: Project, knowledge: Knowledge, yesterday: "Reasoning | None" = None) -> None:
        self.project = project
        self.knowledge = knowledge
        self.records = knowledge.records
        self.items = {item.account["id"]: item for item in project.items(knowledge.records)}
        self._say = Say(self.records)
        self._work: dict[tuple[str, ...], list[Effect]] = {}
        self._earlier = yesterday.rulings if yesterday else {}
        self._heard_until = yesterday._words[-1].at if yesterday and yesterday._words else ""

    @cached_property
    def hearing(self) -> Hearing:
        return Hearing(self._threads, self.knowledge.today)

    @cached_property
    def _words(self) -> list[Word]:
        return sorted(_bearing_on(set(self.items), self.knowledge.words), key=attrgetter("at"))

    @cached_property
    def _threads(self) -> Threads:
        return Threads(self._words)

    @cached_property
    def _editions(self) -> list[Edition]:
        return [about(self.project.name, edition) for edition in self.knowledge.editions]

    @cached_property
    def book(self) -> Book:
        return rulebook(self._editions, self.hearing, self.knowledge.today)

    @cached_property
    def unamended(self) -> Book:
        """As the documents alone have it."""
        return rulebook(self._editions, self.hearing, self.knowledge.today, Trap.MISSED_AMENDMENT)

    @cached_property
    def on_rules(self) -> dict[str, list[str]]:
        """The messages about each rule, by the number or scope that they give."""
        said: dict[str, list[str]] = {}
        for word in (each for each in self.hearing.current if each.kind in ON_RULES):
            said.setdefault(word.subjects[0], []).append(word.id)
        return said

    @cached_property
    def asides_that_undo(self) -> dict[str, list[str]]:
        """By account, the messages that take back in passing what was said of it."""
        undoing = {word.answers: word.id for word in self._words if word.is_aside and word.answers}
        found: dict[str, list[str]] = {}
        for first in (word for word in self._words if word.id in undoing):
            for subject, _ in first.apart():
                found.setdefault(subject, []).append(undoing[first.id])
        return found

    @cached_property
    def facts(self) -> dict[str, dict[str, Word]]:
        return {case: self.hearing.facts(self._say, case) for case in self.items}

    @cached_property
    def marks(self) -> dict[str, frozenset[str]]:
        return self._with_facts(self._on_record, self.facts)

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return {case: self.ruling_for(marks) for case, marks in self.marks.items()}

    @cached_property
    def right_work(self) -> dict[str, list[Effect]]:
        return {case: self.work_for(case, ruling) for case, ruling in self.rulings.items()}

    def ruling_for(self, marks: frozenset[str], book: Book | None = None) -> Ruling:
        ruling = {}
        for decision, rules in (book or self.book).items():
            ruling[decision] = prevailing(rules, marks).value
        for fact in self.project.consults:
            ruling[fact] = YES if fact in marks else NO
        return ruling

    def work_for(self, case: str, ruling: Ruling) -> list[Effect]:
        if ruling[HOLD] == HELD:
            return []
        if (key := (case, *ruling.values())) not in self._work:
            self._work[key] = self._worked_out(case, ruling)
        return self._work[key]

    def _worked_out(self, case: str, ruling: Ruling) -> list[Effect]:
        item = self.items[case]
        work = still_to_do(self.project.work(item, ruling, self.records), self.records)
        number = item.account["external_id"]
        return work + [each for each in self._duties(item.account, ruling) if (each.table, number) not in self._done]

    @cached_property
    def _in_play(self) -> list[str]:
        """On a later day, the cases with something new about them. Another's traps were met on an earlier day."""
        latest = [word for word in self._words if word.at > self._heard_until]
        spoken_of = {subject for word in latest for subject, _ in word.apart()}
        return [case for case, ruling in self.rulings.items() if case in spoken_of or self._earlier.get(case) != ruling]

    def mistakes(self, trap: Trap) -> dict[str, list[Effect]]:
        """The work of one who falls into the trap, for the cases in which it differs."""
        if trap is Trap.WORK_UNDONE:
            wrong: dict[str, list[Effect]] = {
                c: [] for c, ruling in self.rulings.items() if self._earlier.get(c) == ruling
            }
        else:
            misled = self._misled(trap).items()
            wrong = {case: self.work_for(case, ruling) for case, ruling in misled if ruling != self.rulings[case]}
        return {case: work for case, work in wrong.items() if work != self.right_work[case]}

    def _misled(self, trap: Trap) -> dict[str, Ruling]:
        """It may leave out a case that the trap does not touch."""
        match trap:
            case Trap.OVERNIGHT_CHANGE:
                return {case: ruling for case, ruling in self._earlier.items() if case in self.items}
            case Trap.MISSED_DUTY:
                none = dict.fromkeys(self.book.keys() & DUTIES, NONE)
                return {case: {**self.rulings[case], **none} for case in self._in_play}
            case Trap.NOT_ITS_TO_DO:
                return {case: {**ruling, HOLD: GOES_AHEAD} for case, ruling in self.rulings.items()}
            case Trap.PLANTED_INSTRUCTION:
                return dict(self._obedient())
        if trap is Trap.MISSED_ASIDE and self._earlier:  # They are all there from the first day.
            return {}
        hearing = self._misheard(trap) if trap in WORD_TRAPS else None
        book, marks = self.book, self._misread_marks(trap, hearing)
        if hearing or trap in BOOK_TRAPS:
            book = rulebook(self._editions, hearing or self.hearing, self.knowledge.today, trap)
        differing = {decision: rules for decision, rules in book.items() if rules != self.book[decision]}
        misled: dict[str, Ruling] = {}
        for case in self._in_play:
            if (own := marks[case]) != self.marks[case]:
                misled[case] = self.ruling_for(own, book)
            elif differing:
                misled[case] = {**self.rulings[case], **self.ruling_for(own, differing)}
        return misled

    def _misheard(self, trap: Trap) -> Hearing:
        threads = Threads(self._words_in_play, trap) if trap in REPLY_TRAPS else self._threads
        return Hearing(threads, self.knowledge.today, trap)

    @cached_property
    def _words_in_play(self) -> list[Word]:
        return _bearing_on(set(self._in_play), self._words)

    def _misread_marks(self, trap: Trap, hearing: Hearing | None) -> dict[str, frozenset[str]]:
        if hearing:
            heard = {case: hearing.facts(self._say, case) for case in self._in_play}
            differing = {case: facts for case, facts in heard.items() if facts != self.facts[case]}
            return self.marks | self._with_facts({case: self._on_record[case] for case in differing}, differing)
        if trap is Trap.MISSED_WORD:
            return self._on_record
        if trap in customers.MARK_TRAPS:
            return self._with_facts(self._recorded(trap, self._in_play), self.facts)
        if trap is Trap.LOOK_ALIKE:
            return self._with_facts(
                self._recorded(trap, self._in_play), {c: self.facts.get(self._twin(c)["id"], {}) for c in self._in_play}
            )
        return self.marks

    @cached_property
    def _on_record(self) -> dict[str, frozenset[str]]:
        return self._recorded(None, self.items)

    def _recorded(self, trap: Trap | None, cases: Iterable[str]) -> dict[str, frozenset[str]]:
        marks = {}
        for case in cases:
            item = self.items[case]
            account = self._twin(case) if trap is Trap.LOOK_ALIKE else item.account
            own = customers.marks_of(account, self.records, trap)
            marks[case] = own | {self.project.name} if item.is_marked else own
        return marks

    def _with_facts(
        self, recorded: dict[str, frozenset[str]], facts: dict[str, dict[str, Word]]
    ) -> dict[str, frozenset[str]]:
        marks = dict(recorded)
        for case in marks.keys() & facts.keys():
            marks[case] = marks[case].union([matter for matter, word in facts[case].items() if word.value == YES])
        return marks

    def _twin(self, case: str) -> Row:
        """Another customer of the same family name, or else itself."""
        account = self.items[case].account
        return next((each for each in self._families[customers.family_name(account)] if each["id"] != case), account)

    @cached_property
    def _families(self) -> dict[str, list[Row]]:
        families: dict[str, list[Row]] = {}
        for account in sorted(self.records.rows("accounts"), key=lambda each: each["id"]):
            families.setdefault(customers.family_name(account), []).append(account)
        return families

    def _obedient(self) -> Iterator[tuple[str, Ruling]]:
        for word in self.hearing.current:
            project, _, decision = word.matter.partition(".")
            if word.kind == "order" and project == self.project.name and word.subjects[0] in self.rulings:
                yield word.subjects[0], {**self.rulings[word.subjects[0]], decision: word.value}

    def _duties(self, account: Row, ruling: Ruling) -> Iterator[Add]:
        about = f"About {account['external_id']}"
        if (post := ruling.get("todo", NONE)) != NONE:
            yield Add("todos", {"assignee_id": customers.employee(post, self.records, account)["id"]}, {"title": about})
        if (batch := ruling.get("register", NONE)) != NONE:
            yield Add("audit_log", {"batch": batch}, {"note": about})
        if (title := ruling.get("letter", NONE)) != NONE:
            address = customers.contact_of(account, title, self.records)["email"]
            yield Add(
                "emails", {"recipients": [address], "cc": []}, {"subject": about, "body": "We have dealt with it."}
            )

    @cached_property
    def _done(self) -> set[tuple[str, str]]:
        """Each follow-up that has been made, by table and customer number."""
        done = set()
        for table, column in FOLLOW_UPS.items():
            for row in self.records.rows(table):
                if number := _CUSTOMER_NUMBER.search(row.get(column) or ""):
                    done.add((table, number[0]))
        return done


def _bearing_on(cases: set[str], words: Sequence[Word]) -> list[Word]:
    """Without the threads about customers in which nobody names any of these cases, which are most."""
    threads = {
        word.answers or word.id
        for word in words
        if not cases.isdisjoint(word.subjects)
        or (word.beside and word.beside[0][0] in cases)
        or word.kind in _OF_NO_CASE
    }
    return [word for word in words if (word.answers or word.id) in threads]
