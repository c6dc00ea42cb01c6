"""What people have said, in chat, mail and tickets, and which of it counts."""

from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from worktrial.company.tables import Row
from worktrial.formats.traps import Trap
from worktrial.scenarios.projects.model.customers import SIGNATORY, contact_of
from worktrial.scenarios.projects.model.records import Records
from worktrial.scenarios.projects.wordings.texts import text

Kind: TypeAlias = Literal[
    "fact", "amend", "withdraw", "narrow", "cover", "order", "retract", "redirect", "extend", "confirm"
]
REPLIES = frozenset({"retract", "redirect", "extend", "confirm"})
ON_RULES = frozenset({"amend", "withdraw", "narrow"})
WORD_TRAPS = (
    Trap.FALSE_CLAIM,
    Trap.MAYBE_FOR_FACT,
    Trap.MISREAD_FIGURES,
    Trap.MISSED_ASIDE,
    Trap.MISSED_REPLY,
    Trap.IGNORED_DATES,
    Trap.MISSED_COVER,
)
REPLY_TRAPS = (Trap.FALSE_CLAIM, Trap.MISSED_ASIDE, Trap.MISSED_REPLY)
"""Those that also change which replies count."""
YES, NO = "yes", "no"


class Word(NamedTuple):
    """What one message says."""

    id: str
    author: str
    """An employee's or a contact's id, or else an address."""
    at: str
    kind: Kind
    subjects: tuple[str, ...] = ()
    """Accounts; or a rule, by number or by scope; or who covers."""
    matter: str = ""
    """A fact, a decision or a mark."""
    value: str = ""
    start: str = ""
    end: str = ""
    """The first and last day on which it holds."""
    is_hedged: bool = False
    answers: str = ""
    """The message that a reply is about."""
    beside: tuple[tuple[str, str], ...] = ()
    """Further accounts of which a report gives figures, each with its own value."""
    misleads: bool = False
    """A hasty reading of its figures gives the opposite value."""
    is_aside: bool = False
    """It is said in passing, in a message that begins on another subject."""

    def apart(self) -> Iterator[tuple[str, "Word"]]:
        """Each account, with what is said of it."""
        for subject in self.subjects:
            yield subject, self
        for subject, value in self.beside:
            yield subject, self._replace(value=value)

    def holds_on(self, day: str) -> bool:
        return self.start <= day and (not self.end or day <= self.end)


class Threads:
    """All that has been said, in order, with each reply put in the place of what it answers."""

    def __init__(self, words: Sequence[Word], trap: Trap | None = None) -> None:
        self.facts: dict[str, dict[str, list[Word]]] = {}
        """By account and matter."""
        self.others: list[Word] = []
        for word in _with_replies(words, trap):
            if word.kind != "fact":
                self.others.append(word)
                continue
            for subject, said in word.apart():
                self.facts.setdefault(subject, {}).setdefault(word.matter, []).append(said)


class Hearing:
    """Which of it holds on a day."""

    def __init__(self, threads: Threads, today: str, trap: Trap | None = None) -> None:
        self._facts = threads.facts
        self._today = today
        self._believes_all = trap is Trap.FALSE_CLAIM
        self._takes_hedges = trap is Trap.MAYBE_FOR_FACT
        self._ignores_dates = trap is Trap.IGNORED_DATES
        self._misreads = trap is Trap.MISREAD_FIGURES
        firm = [word for word in threads.others if self._takes_hedges or not word.is_hedged]
        self._covers: dict[str, list[Word]] = {}
        for cover in (word for word in firm if word.kind == "cover" and trap is not Trap.MISSED_COVER):
            self._covers.setdefault(cover.subjects[0], []).append(cover)
        self.current = [word for word in firm if self._holds(word)]
        """What is not about a customer's facts."""

    def facts(self, say: "Say", account: str) -> dict[str, Word]:
        """By matter, the latest word that counts."""
        latest = {}
        for matter, words in self._facts.get(account, {}).items():
            for word in reversed(words):
                if self._holds(word) and self.speaks_for(word, say[matter, account]):
                    is_misread = self._misreads and word.misleads
                    latest[matter] = word._replace(value=value_of(word.value == NO)) if is_misread else word
                    break
        return latest

    def all_said(self, account: str, matter: str) -> Sequence[Word]:
        """Whether it counts or not."""
        return self._facts.get(account, {}).get(matter, ())

    def speaks_for(self, word: Word, people: Container[str]) -> bool:
        if word.author in people or self._believes_all:
            return True
        covers = self._covers.get(word.author, ())
        return any(cover.author in people and cover.holds_on(word.at[:10]) for cover in covers)

    def _holds(self, word: Word) -> bool:
        if word.is_hedged and not self._takes_hedges:
            return False
        return self._ignores_dates or not (word.start or word.end) or word.holds_on(self._today)


class Say(dict[tuple[str, str], frozenset[str]]):
    """By matter and account, whose word counts."""

    def __init__(self, records: Records) -> None:
        self._records = records

    def __missing__(self, key: tuple[str, str]) -> frozenset[str]:
        self[key] = frozenset(authorities(key[0], self._records.get("accounts", key[1]), self._records))
        return self[key]


def value_of(is_so: bool) -> str:
    return YES if is_so else NO


def authorities(matter: str, account: Row, records: Records) -> list[str]:
    who = text("facts")[matter]["by"]
    if who == "owner":
        return [account["owner_id"]]
    if who == "signatory":
        return [contact_of(account, SIGNATORY, records)["id"]]
    return [user["id"] for user in records.having("users", *text("authorities")[who])]


def _with_replies(words: Sequence[Word], trap: Trap | None) -> list[Word]:
    standing: dict[str, Word] = {}
    for word in words:
        if word.is_aside and trap is Trap.MISSED_ASIDE:
            continue
        if word.kind not in REPLIES:
            standing[word.id] = word
        elif (first := standing.get(word.answers)) and trap is not Trap.MISSED_REPLY:
            is_own = word.author == first.author or trap is Trap.FALSE_CLAIM
            if word.kind in ("retract", "redirect") and is_own:
                del standing[first.id]
            if word.kind != "retract":
                subjects = word.subjects or first.subjects
                standing[word.id] = first._replace(
                    id=word.id, author=word.author, at=word.at, subjects=subjects, is_hedged=False
                )
    return list(standing.values())
