"""Take instances through the dear stages, in a balanced order, until the suite is full."""

import asyncio
import shutil
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice

from worktrial.formats.checks import HandoffCheck
from worktrial.formats.session import Session
from worktrial.formats.settings import Settings
from worktrial.formats.task import Origin
from worktrial.language.interpreter import RULES
from worktrial.mining.checks.record import Expectations
from worktrial.mining.intake.admission import Entry, Intake
from worktrial.mining.intake.instance import Instance
from worktrial.mining.intake.local_tools import business_only
from worktrial.mining.intake.session_cache import SessionCache
from worktrial.mining.model import Estimate, MiningModel
from worktrial.mining.pipeline import NO_BUDGET, examine
from worktrial.mining.proof.assembly import assemble
from worktrial.mining.proof.soundness import Prover
from worktrial.mining.publish.publisher import Publisher
from worktrial.mining.publish.selection import balanced, split_of
from worktrial.mining.repository.workshop import Workshop
from worktrial.mining.stage import Examination, Kept
from worktrial.mining.tools.deployment import Deployment
from worktrial.mining.tools.recorded_faults import RecordedFaults
from worktrial.mining.tools.survey import Corpus
from worktrial.mining.world.proposing import propose_rules
from worktrial.mining.world.twins import SUFFIX
from worktrial.mining.world.worlds import Worlds

_LARGEST_WINDOW = 3000
"""The most instances whose reads are pooled into one recording."""
_SPARE = 150
_AT_ONCE = 16


@dataclass
class Scheduler:
    settings: Settings
    cache: SessionCache
    intake: Intake
    publisher: Publisher
    model: MiningModel | None
    refresh: bool
    """Tasks that nobody has edited are made again."""
    workshop: Workshop | None = None
    faults: RecordedFaults = field(default_factory=RecordedFaults)
    guessed: set[str] = field(default_factory=set)
    out_of_budget: bool = False

    def __post_init__(self) -> None:
        self._options, self._summary, self._funnel = self.publisher.options, self.publisher.summary, self.intake.funnel
        self._prover = Prover(self.publisher.as_published, self.settings)
        self._marks: dict[str, tuple[Origin, Sequence[str]]] = {}
        self._surveyed: set[str] = set()
        writer = self.publisher.writer
        self._removed = writer.removed()
        wanted, present = {entry.id for entry in self.intake.eligible}, writer.ids()
        self._summary.edited = [name for name in present if name in wanted and writer.is_edited(name)]
        untouched = wanted.intersection(present) - {*self._summary.edited, *writer.reviewed}
        self._stale = untouched if self.refresh else set()
        self.settled = {name for name in present if not name.endswith(SUFFIX)} - self._stale
        self._queue = deque(balanced(self.intake.eligible, set(present)))

    def estimate(self) -> Estimate | None:
        if self.model is None:
            return None
        fresh = [entry for entry in islice(self._queue, self._options.limit) if self._is_new(entry)]
        sample = fresh[:: len(fresh) // 40 + 1]
        return self.model.estimate(list(map(self._instance, sample)), len(fresh))

    async def run(self) -> None:
        for task in self.publisher.writer.tasks():
            if task.id in self.settled:
                self.publisher.duplicates.add(task)
                self._marks[task.id] = task.origin, task.tags
        incidents = self._incidents()
        try:
            while incidents or (self._queue and self._room() and not self.out_of_budget):
                await self._mine_window(incidents)
                incidents = []
        finally:
            await self._prover.close()
            shutil.rmtree(self.publisher.work.packs, ignore_errors=True)
        for entry in self._queue:
            reason = NO_BUDGET if self.out_of_budget else "not examined: --limit was reached"
            self._funnel.record("shortlist", entry.id, entry.source, reason, row=entry.row)
        for name in self._stale:
            self.publisher.writer.withdraw(name)

    async def _mine_window(self, incidents: Sequence[Entry]) -> None:
        """The instances of one window are surveyed together, and share their recordings."""
        waiting = self._next_window()
        if not waiting and not incidents:
            return
        corpus = self._survey([*waiting, *incidents])
        await self._propose_rules(corpus)
        while waiting and self._room() and not self.out_of_budget:
            size = min(_AT_ONCE if self.model else 1, self._room(), len(waiting))
            batch = [waiting.popleft() for _ in range(size)]
            given = [[*self._records(entry, corpus), self.model] for entry in batch]
            for entry, examination in zip(batch, await asyncio.gather(*map(examine, given)), strict=True):
                self._conclude(entry, examination)
        self._queue.extendleft(reversed(waiting))
        for entry in incidents:
            await self._draft(entry, corpus)
        await self._prover.close()
        self.publisher.packer.forget_recordings()

    async def _propose_rules(self, corpus: Corpus) -> None:
        for deployment in corpus.deployments:
            if self.model and (learner := self.publisher.packer.learner(deployment)):
                await propose_rules(learner, self.model)

    def _next_window(self) -> deque[Entry]:
        window: deque[Entry] = deque()
        while self._queue and self._room() and len(window) < min(_LARGEST_WINDOW, self._room() * 6 // 5 + _SPARE):
            if self._is_new(entry := self._queue.popleft()):
                window.append(entry)
            else:
                self._pass_over(entry)
        return window

    def _survey(self, window: Sequence[Entry]) -> Corpus:
        """Instances that give no task of their own still show what the tools answer."""
        taken = self._removed | {entry.id for entry in window}
        others = (e for e in (*self.intake.bystanders, *self.intake.eligible) if e.calls and e.id not in taken)
        spare = _SPARE if self._options.limit else _LARGEST_WINDOW // 3
        entries = sorted([*window, *islice(others, spare)], key=lambda entry: entry.row)

        def parts() -> Iterator[Session]:
            for entry in entries:
                whole = self.cache.load(entry.row)
                part = business_only(replace(whole, messages=whole.messages[entry.start : entry.end]))
                if entry.id not in self._surveyed:
                    self._surveyed.add(entry.id)
                    self.faults.add(part)
                    if self.publisher.anonymiser:
                        self.publisher.anonymiser.learn(part)
                yield part

        corpus = Corpus(parts, self.settings.tools)
        self.publisher.packer.worlds = Worlds(corpus, zip(entries, parts(), strict=True))
        self.guessed.update(name for deployment in corpus.deployments for name in deployment.guessed)
        return corpus

    def _conclude(self, entry: Entry, examination: Examination) -> None:
        self._funnel.record("shortlist", entry.id, entry.source)
        for stage, outcome in examination.outcomes:
            output = {} if outcome.record is None else stage.output(outcome.record)
            if outcome.note:
                output["note"] = outcome.note
            reason = None if isinstance(outcome, Kept) else outcome.reason
            self._funnel.record(stage.name, entry.id, entry.source, reason, output, row=entry.row)
            if isinstance(outcome, Kept) and outcome.tally:
                self._funnel.note(stage.name, outcome.tally)
            self.out_of_budget |= reason == NO_BUDGET
        if self.publisher.publish(entry, examination):
            self._summary.added += entry.id not in self._stale
            self._stale.discard(entry.id)

    def _pass_over(self, entry: Entry) -> None:
        """A task that is in the suite keeps its text, and so its hash: earlier runs stay comparable."""
        if entry.id in self._removed:
            self._funnel.record("shortlist", entry.id, entry.source, "rejected or deleted by a person", row=entry.row)
            return
        for row in dropwhile(lambda row: row != "shortlist", self._funnel.rows):
            self._funnel.record(row, entry.id, entry.source)
        self._funnel.note("shortlist", "in the suite already, and left as they are")
        self.publisher.count(entry, *self._marks.get(entry.id, (Origin(), ())))

    def _incidents(self) -> list[Entry]:
        """The newest failures, one for each kind, that have no draft yet."""
        newest = sorted(self.intake.incidents, key=lambda entry: (-(entry.started or 0), entry.id))
        distinct = {(entry.gist, entry.customer): entry for entry in reversed(newest)}
        chosen = [entry for entry in newest if distinct[entry.gist, entry.customer] is entry and self._is_new(entry)]
        chosen = chosen[: self._options.drafts]
        self._summary.drafts = [entry.id for entry in chosen if self.publisher.is_drafted(entry)]
        return [entry for entry in chosen if entry.id not in self._summary.drafts]

    async def _draft(self, entry: Entry, corpus: Corpus) -> None:
        """Made by rules alone: a person is about to read it. Its checks are what went wrong, until they are restated."""
        examination = await examine(self._records(entry, corpus), until="rules")
        if Expectations not in examination.records:
            return
        if not examination[Expectations].checks:  # A task needs one.
            examination.add(replace(examination[Expectations], checks=(HandoffCheck(kind="handoff"),)))
        task = examination.call(assemble)
        task = task.model_copy(update={"tags": (*task.tags, "incident")})
        self.publisher.hold(entry, examination, self.publisher.packer.pack(task, examination[Deployment]))

    def _records(self, entry: Entry, corpus: Corpus) -> list[object]:
        """What the first stage is given."""
        instance = self._instance(entry)
        corpus.mark_refusals(instance.session)
        deployment = corpus.deployment_of(instance.session)
        services = [self.intake.fetcher, self.workshop, self._prover, self.publisher.packer.worlds]
        return [instance, deployment, RULES, self._options, *services]

    def _instance(self, entry: Entry) -> Instance:
        instance = Instance.of(self.cache.load(entry.row), entry, split_of(entry.customer, self._options.held_out))
        if self.publisher.anonymiser and instance.source is not instance.session:
            self.publisher.anonymiser.learn(instance.source)
        return instance

    def _is_new(self, entry: Entry) -> bool:
        return entry.id not in self.settled and entry.id not in self._removed

    def _room(self) -> int:
        return _LARGEST_WINDOW if self._options.limit is None else self._options.limit - self._summary.tasks
