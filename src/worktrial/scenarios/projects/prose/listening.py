"""From the text of chat, mail and ticket comments back to word."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from worktrial.scenarios.projects.model.customers import account_of_ticket
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Rule
from worktrial.scenarios.projects.model.word import NO, YES, Word
from worktrial.scenarios.projects.prose.circles import members
from worktrial.scenarios.projects.prose.clauses import conditions_in, outcome_in
from worktrial.scenarios.projects.prose.formulas import Figures
from worktrial.scenarios.projects.prose.reports import OTHER, WHO, Report, reports_on
from worktrial.scenarios.projects.prose.speaking import next_friday
from worktrial.scenarios.projects.wordings.texts import day_in, fitting, readings, sentences, text

_BLANK = Word("", "", "", "fact")
_RIDERS = ("also", "group", "until_next_friday", "until", "before", "for_days", "from", "in_days")


class _Reading(NamedTuple):
    """One way to take a sentence. It stands only if `who` names somebody."""

    word: Word
    who: str = ""


class _Reported(NamedTuple):
    report: Report
    customers: dict[str, str]
    figures: Figures
    riders: list[str]


class Listener:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._named = dict(self._names())
        self._messages = list(self._every_message())

    def words(self) -> Iterator[Word]:
        for body, place, ticket in self._messages:
            rest, aside = _split_aside(body or "")
            if aside:
                yield self._aside(aside, place._replace(is_aside=True))
            elif rest.endswith(tuple(text("below_the_quote"))):
                yield place._replace(kind="retract", is_aside=True)
            yield from self._heard(rest, place._replace(id=f"{place.id} but its aside") if aside else place, ticket)

    def _every_message(self) -> Iterator[tuple[str, Word, str]]:
        """Its text, where and when it was said, and the ticket that it is on."""
        records = self._records
        for row in records.rows("messages"):
            heard = _BLANK._replace(
                id=row["id"], author=row["author_id"], at=row["created_at"], answers=row["thread_id"] or ""
            )
            yield row["text"], heard, ""
        for row in records.rows("emails"):
            known = records.having("users", "email", row["sender"]) + records.having("contacts", "email", row["sender"])
            author, answers = known[0]["id"] if known else row["sender"], row["thread_id"]
            heard = _BLANK._replace(
                id=row["id"], author=author, at=row["sent_at"], answers="" if answers == row["id"] else answers
            )
            yield row["body"], heard, ""
        for row in records.rows("ticket_comments"):
            heard = _BLANK._replace(id=row["id"], author=row["author_id"], at=row["created_at"])
            yield row["body"], heard, row["ticket_id"]

    def _aside(self, said: str, place: Word) -> Word:
        for slots in readings("taken_back", said):
            meant = place.author, day_in(slots["date"])
            (first,) = (each for _, each, _ in self._messages if (each.author, each.at[:10]) == meant)
            return place._replace(kind="retract", answers=first.id)
        (slots,) = readings("of_a_circle", said)
        (fact,) = (each.word for each in _facts_in(slots["clause"]) if each.who == text("member"))
        return place._replace(subjects=members(slots["circle"], self._records), matter=fact.matter, value=fact.value)

    def _heard(self, body: str, place: Word, ticket: str) -> Iterator[Word]:
        if reported := self._reported(body, place, ticket):
            yield reported
            return
        word = None
        for sentence in sentences(body):
            if word:
                word = self._with_rider(word, sentence)
                continue
            for reading in _readings(sentence):
                subject = self._subject(reading.who, place.author, ticket) if reading.who else ""
                if subject is not None:
                    subjects = (subject,) if subject else reading.word.subjects
                    word = reading.word._replace(
                        id=place.id, author=place.author, at=place.at, answers=place.answers, subjects=subjects
                    )
                    break
        if word:
            yield word

    def _reported(self, body: str, place: Word, ticket: str) -> Word | None:
        for report, customers, figures, riders in _reports_in(body):
            subject = self._subject(customers.get(WHO, text("own_company")), place.author, ticket)
            other = self._named.get(customers[OTHER]) if report.names_another else ""
            if subject and other is not None:
                word = report.in_word(place._replace(subjects=(subject,)), figures, other)
                return reduce(self._with_rider, riders, word)
        return None

    def _subject(self, who: str, author: str, ticket: str) -> str | None:
        if who == text("own_company"):
            return str(self._records.get("contacts", author)["account_id"])
        if who == text("this_customer"):
            return str(account_of_ticket(self._records.get("tickets", ticket), self._records)["id"])
        return self._named.get(who)

    def _with_rider(self, word: Word, sentence: str) -> Word:
        for kind, slots in _riders(sentence):
            if kind == "also":
                return word._replace(subjects=(*word.subjects, self._named[slots["who"]]))
            if kind == "group":
                subsidiaries = self._records.having("accounts", "parent_id", word.subjects[0])
                return word._replace(subjects=(*word.subjects, *sorted(each["id"] for each in subsidiaries)))
            day = _day_meant(kind, slots, date.fromisoformat(word.at[:10])).isoformat()
            return word._replace(start=day) if kind in ("from", "in_days") else word._replace(end=day)
        return word

    def _names(self) -> Iterator[tuple[str, str]]:
        """Each way to name a customer or a colleague, with their id."""
        records = self._records
        handles = [("contract", row["number"], row["account_id"]) for row in records.rows("contracts")]
        handles += [
            ("contact", f"{row['first_name']} {row['last_name']}", row["account_id"])
            for row in records.rows("contacts")
        ]
        for way, column in (("name", "name"), ("number", "external_id"), ("domain", "domain")):
            handles += [(way, row[column], row["id"]) for row in records.rows("accounts")]
        for way, value, account in handles:
            yield from ((wording.format(value=value).lower(), account) for wording in text("subjects")[way])
        yield from ((user["name"].lower(), user["id"]) for user in records.rows("users"))


def _day_meant(kind: str, slots: dict[str, str], said_on: date) -> date:
    if kind == "until_next_friday":
        return next_friday(said_on)
    day = date.fromisoformat(day_in(slots["date"])) if "date" in slots else said_on + timedelta(days=int(slots["days"]))
    return day - timedelta(days=1) if kind in ("before", "for_days") else day


@lru_cache(maxsize=1 << 14)
def _split_aside(body: str) -> tuple[str, str]:
    """The message without its aside, and what that says."""
    for last in list(sentences(body))[-1:]:
        for slots in readings("aside", last):
            return body.removesuffix(last).strip(), slots["said"]
    return body, ""


@lru_cache(maxsize=1 << 14)
def _reports_in(body: str) -> list[_Reported]:
    """A report is read whole, without the greeting before it and the riders after it."""
    own = [each for each in sentences(body) if each not in text("openers") and each not in text("closers")]
    riders = [own.pop()] if own and _riders(own[-1]) else []
    lowered = " ".join(own).lower()
    likely = (report for report in _every_report() if report.surest in lowered)
    return [_Reported(report, *found, riders) for report in likely if (found := report.read(lowered))]


@cache
def _every_report() -> list[Report]:
    return [report for matter in text("facts") for report in reports_on(matter)]


@lru_cache(maxsize=1 << 14)
def _riders(sentence: str) -> list[tuple[str, dict[str, str]]]:
    return [(kind, slots) for kind in _RIDERS for slots in readings(kind, sentence)]


@lru_cache(maxsize=1 << 14)
def _readings(sentence: str) -> list[_Reading]:
    found = []
    for kind in ("retract", "confirm", "redirect", "extend"):
        found += [_Reading(_BLANK._replace(kind=kind), slots.get("who", "")) for slots in readings(kind, sentence)]
    for slots in readings("order", sentence):
        if outcome := outcome_in(slots["outcome"]):
            found.append(_Reading(_BLANK._replace(kind="order", matter=outcome[0], value=outcome[1]), slots["who"]))
    for frame in ("firm", "hedged", "asking"):
        for slots in readings(frame, sentence):
            meanings = (*_facts_in(slots["clause"]), *_on_rules_in(slots["clause"]))
            found += [_Reading(word._replace(is_hedged=frame != "firm"), who) for word, who in meanings]
    return found


def _facts_in(clause: str) -> Iterator[_Reading]:
    for matter, fact in text("facts").items():
        for value in (YES, NO):
            word = _BLANK._replace(matter=matter, value=value)
            yield from (_Reading(word, slots["who"]) for slots in fitting(fact[value], clause))
    for slots in readings("cover", clause):
        yield _Reading(
            _BLANK._replace(kind="cover", start=day_in(slots["start"]), end=day_in(slots["end"])), slots["deputy"]
        )


def _on_rules_in(clause: str) -> Iterator[_Reading]:
    for slots in readings("withdraw", clause):
        yield _Reading(_BLANK._replace(kind="withdraw", subjects=(slots["rule"],)))
    for slots in readings("narrow", clause):
        if scope := conditions_in(slots["conditions"]):
            (mark,) = scope[0] | scope[1]
            yield _Reading(
                _BLANK._replace(kind="narrow", subjects=(slots["rule"],), matter=mark, value=YES if scope[0] else NO)
            )
    for slots in (*readings("amend", clause), *readings("amend_by_scope", clause)):
        outcome, scope = outcome_in(slots["outcome"]), conditions_in(slots.get("conditions", ""))
        if outcome and (scope or "rule" in slots):
            rule = Rule(0, *outcome, *scope).scope if scope else slots["rule"]
            yield _Reading(_BLANK._replace(kind="amend", subjects=(rule,), matter=outcome[0], value=outcome[1]))
