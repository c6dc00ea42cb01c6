"""What people have said, in chat, mail and tickets, and which of it counts."""

from collections.abc import Container, Iterable, Iterator, Sequence
from operator import attrgetter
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
    Trap.MISSED_REPLY,
    Trap.IGNORED_DATES,
    Trap.MISSED_COVER,
)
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

    def apart(self) -> Iterator[tuple[str, "Word"]]:
        """Each account, with what is said of it."""
        for subject in self.subjects:
            yield subject, self
        for subject, value in self.beside:
            yield subject, self._replace(value=value)

    def holds_on(self, day: str) -> bool:
        return self.start <= day and (not self.end or day <= self.end)


class Hearing:
    """All that has been said by a day, with each reply put in the place of what it answers."""

    def __init__(self, words: Iterable[Word], today: str, trap: Trap | None = None) -> None:
        self._trap = trap
        standing = _with_replies(sorted(words, key=attrgetter("at")), trap)
        firm = [word for word in standing if not word.is_hedged or trap is Trap.MAYBE_FOR_FACT]
        if trap is Trap.MISREAD_FIGURES:
            firm = [_misread(word) for word in firm]
        self._covers: dict[str, list[Word]] = {}
        for cover in (word for word in firm if word.kind == "cover" and trap is not Trap.MISSED_COVER):
            self._covers.setdefault(cover.subjects[0], []).append(cover)
        self.current = [word for word in firm if trap is Trap.IGNORED_DATES or word.holds_on(today)]

    def facts(self, say: "Say", accounts: Container[str]) -> dict[str, dict[str, Word]]:
        """By account and matter, the latest word that counts."""
        latest: dict[str, dict[str, Word]] = {}
        believes_all = self._trap is Trap.FALSE_CLAIM
        for word in self.current:
            for subject, said in word.apart() if word.kind == "fact" else ():
                if subject in accounts and (
                    believes_all or not say[word.matter, subject].isdisjoint(self._speakers(word))
                ):
                    latest.setdefault(subject, {})[word.matter] = said
        return latest

    def speaks_for(self, word: Word, owner: str) -> bool:
        return self._trap is Trap.FALSE_CLAIM or owner in self._speakers(word)

    def _speakers(self, word: Word) -> list[str]:
        speakers = [word.author]
        for cover in self._covers.get(word.author, ()):
            speakers += [cover.author] * cover.holds_on(word.at[:10])
        return speakers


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


def _misread(word: Word) -> Word:
    return word._replace(value=value_of(word.value == NO)) if word.misleads else word


def _with_replies(words: Sequence[Word], trap: Trap | None) -> list[Word]:
    standing: dict[str, Word] = {}
    for word in words:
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
