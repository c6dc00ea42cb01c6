"""Word as the text of a message."""

import random
from datetime import date, timedelta

from worktrial.company.tables import Row
from worktrial.scenarios.projects.model.customers import DAY_TO_DAY, contact_of, contract_of
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.model.rules import Rule
from worktrial.scenarios.projects.model.word import REPLIES, YES, Word
from worktrial.scenarios.projects.prose.clauses import say_conditions, say_outcome
from worktrial.scenarios.projects.wordings.texts import capitalised, say, spelled, text


def handle(way: str, account: Row, records: Records) -> str:
    """What singles the customer out, in one of the ways in `subjects`."""
    if way == "contract":
        return str(contract_of(account, records)["number"])
    if way == "contact":
        contact = contact_of(account, DAY_TO_DAY, records)
        return f"{contact['first_name']} {contact['last_name']}"
    return str(account[{"number": "external_id"}.get(way, way)])


def next_friday(day: date) -> date:
    return day + timedelta(days=11 - day.weekday())


class Speaker:
    def __init__(self, draw: random.Random, records: Records, ways: int) -> None:
        """It names customers in the first so many ways."""
        self._draw = draw
        self._records = records
        self._ways = ["name", *list(text("subjects"))[:ways]]

    def who(self, account: str) -> str:
        way = self._draw.choice(self._ways)
        wording: str = self._draw.choice(text("subjects")[way])
        return wording.format(value=handle(way, self._records.get("accounts", account), self._records))

    def message(self, word: Word, *, who: str = "", frame: str = "", rule: Rule | None = None, more: str = "") -> str:
        """`rule` is given where the word names it by its scope. `more` is a further sentence."""
        draw = self._draw
        if word.kind in REPLIES:
            return say(draw, word.kind, who=self.who(word.subjects[0]) if word.subjects else "")
        if word.kind == "order":
            return say(draw, "order", who=who, outcome=say_outcome(draw, word.matter, word.value))
        frame = frame or ("hedged" if word.is_hedged else "firm")
        said = [say(draw, frame, clause=self._clause(word, who, rule)), more]
        if word.kind != "cover":
            said.append(self._period(word))
        return self.padded(" ".join(map(capitalised, filter(None, said))))

    def report(self, word: Word, said: str) -> str:
        return self.padded(f"{said} {self._period(word)}".strip())

    def padded(self, said: str) -> str:
        before = say(self._draw, "openers") if self._draw.random() < 0.25 else ""
        after = say(self._draw, "closers") if self._draw.random() < 0.2 else ""
        return f"{before} {said} {after}".strip()

    def _clause(self, word: Word, who: str, rule: Rule | None) -> str:
        draw, subject = self._draw, word.subjects[0]
        if word.kind == "fact":
            wording: str = draw.choice(text("facts")[word.matter][word.value])
            return wording.format(who=who or self.who(subject))
        if word.kind == "cover":
            deputy = self._records.get("users", subject)["name"]
            return say(draw, "cover", deputy=deputy, start=spelled(draw, word.start), end=spelled(draw, word.end))
        if word.kind == "withdraw":
            return say(draw, "withdraw", rule=subject)
        if word.kind == "narrow":
            mark, no_mark = frozenset([word.matter]), frozenset[str]()
            scope = (mark, no_mark) if word.value == YES else (no_mark, mark)
            return say(draw, "narrow", rule=subject, conditions=say_conditions(draw, *scope))
        outcome = say_outcome(draw, word.matter, word.value)
        if rule:
            return say(draw, "amend_by_scope", conditions=say_conditions(draw, rule.needs, rule.bars), outcome=outcome)
        return say(draw, "amend", rule=subject, outcome=outcome)

    def _period(self, word: Word) -> str:
        if not (word.start or word.end):
            return ""
        draw, said_on = self._draw, date.fromisoformat(word.at[:10])
        day = date.fromisoformat(word.start or word.end)
        days, is_counted = (day - said_on).days, draw.random() < 0.35
        if word.start:
            return say(draw, "in_days", days=days) if is_counted else say(draw, "from", date=spelled(draw, word.start))
        if day == next_friday(said_on):
            return say(draw, "until_next_friday")
        if is_counted:
            return say(draw, "for_days", days=days + 1)
        if draw.random() < 0.4:
            return say(draw, "before", date=spelled(draw, (day + timedelta(days=1)).isoformat()))
        return say(draw, "until", date=spelled(draw, word.end))
