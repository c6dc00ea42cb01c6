"""The handbook's rules, and which of them are in force on a day."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from worktrial.formats.traps import Trap
from worktrial.scenarios.projects.model.word import ON_RULES, YES, Hearing, Word

BOOK_TRAPS = (
    Trap.MISSED_AMENDMENT,
    Trap.STALE_COPY,
    Trap.NOT_YET_IN_FORCE,
    Trap.WRONG_PRECEDENCE,
    Trap.BURIED_RULE,
    Trap.MISSED_EXCEPTION,
)


class Rule(NamedTuple):
    number: int
    decision: str
    """As in `outage_credits.share`."""
    value: str
    needs: frozenset[str] = frozenset()
    bars: frozenset[str] = frozenset()
    """The marks that a case must have, and those that it must lack. A general rule has neither."""
    source: str = ""
    """The file or message in which it can be read as it now stands."""
    is_aside: bool = False
    """It names no work, and points to another rule for its outcome."""

    @property
    def is_general(self) -> bool:
        return not (self.needs or self.bars)

    @property
    def scope(self) -> str:
        """No two rules share one, so a message may name a rule by it."""
        return _scope(self.decision, self.needs, self.bars)


@lru_cache(maxsize=1 << 12)
def _scope(decision: str, needs: frozenset[str], bars: frozenset[str]) -> str:
    return f"{decision} {sorted(needs)} {sorted(bars)}"


class Edition(NamedTuple):
    id: str
    title: str
    owner: str
    effective: str
    is_draft: bool
    rules: tuple[Rule, ...]


def in_force(editions: Iterable[Edition], today: str, trap: Trap | None = None) -> list[Edition]:
    by_title: dict[str, list[Edition]] = {}
    for edition in sorted(editions, key=lambda each: each.effective):
        if trap is Trap.NOT_YET_IN_FORCE or (edition.effective <= today and not edition.is_draft):
            by_title.setdefault(edition.title, []).append(edition)
    back = 2 if trap is Trap.STALE_COPY else 1
    return [own[-back:][0] for own in by_title.values()]


def about(project: str, edition: Edition) -> Edition:
    """Without the rules of other work."""
    prefix = f"{project}."
    return edition._replace(rules=tuple(rule for rule in edition.rules if rule.decision.startswith(prefix)))


def rulebook(
    editions: Iterable[Edition], hearing: Hearing, today: str, trap: Trap | None = None
) -> dict[str, tuple[Rule, ...]]:
    """For each decision of the one project that the editions are about, its rules in the order in which they prevail."""
    rules: dict[int, Rule] = {}
    homes: dict[int, Edition] = {}
    for edition in in_force(editions, today, trap):
        if trap is not Trap.BURIED_RULE or any(rule.is_general for rule in edition.rules):
            for rule in edition.rules:
                rules[rule.number], homes[rule.number] = rule, edition
    if trap is not Trap.MISSED_AMENDMENT:
        _amend(rules, homes, hearing)
    book: dict[str, list[Rule]] = {}
    order = 1 if trap is Trap.WRONG_PRECEDENCE else -1
    for rule in sorted(rules.values(), key=lambda each: (each.is_general, order * each.number)):
        if rule.is_aside and trap is Trap.MISSED_ASIDE:
            continue
        if rule.is_general or trap is not Trap.MISSED_EXCEPTION:
            book.setdefault(rule.decision.partition(".")[2], []).append(rule)
    return {decision: tuple(own) for decision, own in sorted(book.items())}


def prevailing(rules: Sequence[Rule], marks: frozenset[str]) -> Rule:
    for rule in rules:
        if rule.needs <= marks and rule.bars.isdisjoint(marks):
            return rule
    raise LookupError("a decision lacks its general rule")


def _amend(rules: dict[int, Rule], homes: dict[int, Edition], hearing: Hearing) -> None:
    numbers = {str(number): number for number in rules} | {rule.scope: rule.number for rule in rules.values()}
    for word in (each for each in hearing.current if each.kind in ON_RULES):
        number = numbers.get(word.subjects[0], 0)
        if number in rules and word.at >= homes[number].effective and hearing.speaks_for(word, [homes[number].owner]):
            if word.kind == "withdraw":
                del rules[number]
            else:
                rules[number] = _amended(rules[number], word)


def _amended(rule: Rule, word: Word) -> Rule:
    if word.kind == "amend":
        return rule._replace(value=word.value, source=word.id)
    if word.value == YES:
        return rule._replace(needs=rule.needs | {word.matter}, source=word.id)
    return rule._replace(bars=rule.bars | {word.matter}, source=word.id)
