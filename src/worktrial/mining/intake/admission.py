"""From every session in the logs to the instances that are worth the dear stages."""

import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from worktrial.mining.funnel import Funnel
from worktrial.mining.intake.links import Fetcher
from worktrial.mining.intake.screening import Screened, Span
from worktrial.mining.profile import Profile

INTAKE_ROWS = {
    "inventory": "sessions in the logs",
    "turns": "a person asked, and the agent replied",
    "segments": "sessions cut into task instances",
    "mechanical": "length, inputs, redactions and links, each measured on every instance",
    "join": "instances that pass all four",
    "outcome": "the logged outcome can stand as a reference",
    "shortlist": "examined in a balanced order, until --limit is filled",
}
FAILED = "labelled as failed"
DAMAGED = "held, since the log does not show it whole; the warnings say why"


class Entry(NamedTuple):
    """All that stays in memory of an instance."""

    id: str
    row: int
    start: int
    end: int
    started: float | None
    success: bool | None
    role: str
    skill: str
    customer: str
    gist: str
    turns: int
    calls: int
    source: str

    @staticmethod
    def of(span: Span, row: int, found: Screened) -> "Entry":
        name, start, end, started, _, _, _, role, skill, customer, gist, turns, calls, *_ = span
        role, skill, customer = sys.intern(role), sys.intern(skill), sys.intern(customer)
        return Entry(
            name, row, start, end, started, found.success, role, skill, customer, gist, turns, calls, found.source
        )


@dataclass
class Intake:
    funnel: Funnel
    fetcher: Fetcher
    since: datetime | None = None
    excluded_ids: Collection[str] = ()
    excluded_conversations: Collection[str] = ()
    has_repo: bool = False
    eligible: list[Entry] = field(default_factory=list)
    incidents: list[Entry] = field(default_factory=list)
    """Instances that would be eligible, had their sessions not failed."""
    bystanders: list[Entry] = field(default_factory=list)
    """Other instances whose calls show what the tools answer."""
    traffic: Profile = field(default_factory=Profile)
    matched: set[str] = field(default_factory=set)
    """The excluded ids that some session has."""
    kept_out: set[str] = field(default_factory=set)
    """The ids of the instances that were excluded."""
    _seen: set[str] = field(default_factory=set)

    def take(self, row: int, found: Screened) -> None:
        record, name, source = partial(self.funnel.record, row=row), found.name or found.content, found.source
        facts = {"format": found.format} | ({"damage": found.damage} if found.damage else {})
        if not record("inventory", name, source, self._unwanted(found), facts):
            return
        if not record("turns", name, source, found.fault, {"user_turns": sum(i.turns for i in found.instances)}):
            return
        if len(found.instances) > 1:
            self.funnel.note("segments", "sessions that hold several tasks")
        for span in found.instances:
            place = {"session": name, "messages": [span.start, span.end]}
            if record("segments", span.id, source, self._repeated(span), place):
                self._gate(span, row, found)

    def _unwanted(self, found: Screened) -> str | None:
        named = {name for name in (found.name, found.content) if name in self.excluded_ids}
        if named or found.words in self.excluded_conversations:
            self.matched |= named
            self.kept_out.update(span.id for span in found.instances)
            return "excluded"
        if found.damage:
            return DAMAGED
        if self.since is None or (found.started is not None and found.started >= self.since.timestamp()):
            return None
        return "has no date to compare with --since" if found.started is None else "older than --since"

    def _repeated(self, span: Span) -> str | None:
        if span.id in self._seen:
            return "the same session again"
        self._seen.add(span.id)
        return None

    def _gate(self, span: Span, row: int, found: Screened) -> None:
        record, name, source = partial(self.funnel.record, row=row), span.id, found.source
        if self.has_repo and span.faults_with_repo is not None:
            # By its folder, all of one repository's work would fall on one side of the split.
            span = span._replace(faults=span.faults_with_repo, outcome=None, customer=found.content)
        elif span.faults and span.faults_with_repo is not None and not span.faults_with_repo:
            self.funnel.note("join", "of these are work on code, which --repo PATH can rebuild")
        faults = list(span.faults)
        if link := next(filter(None, map(self.fetcher.fault, span.links)), None):
            faults.append(f"links: {link}")
        record("mechanical", name, source, None, faults)
        for fault in faults:
            self.funnel.note("mechanical", f"fail the {fault.partition(':')[0]} check")
        entry = Entry.of(span, row, found)
        self.traffic.add(entry.role, entry.skill, entry.turns, entry.calls, entry.success)
        if record("join", name, source, faults[0] if faults else None):
            if record("outcome", name, source, FAILED if found.success is False else span.outcome):
                self.eligible.append(entry)
                return
            if not span.outcome:
                self.incidents.append(entry)
        if span.calls:
            self.bystanders.append(entry)
