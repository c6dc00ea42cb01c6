"""Move proven tasks into the suite, and held ones among the drafts."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from worktrial.anonymise.anonymiser import Anonymiser
from worktrial.formats.task import Origin, Task
from worktrial.formats.tools import Recording, Tool
from worktrial.formats.world import Fidelity
from worktrial.mining.checks.rubric import NEEDS_JUDGE
from worktrial.mining.funnel import Funnel
from worktrial.mining.intake.admission import Entry
from worktrial.mining.intake.instance import Instance
from worktrial.mining.options import MineOptions
from worktrial.mining.profile import Profile
from worktrial.mining.proof.soundness import ProvenTask
from worktrial.mining.publish.duplicates import Duplicates
from worktrial.mining.publish.packs import Pack, Packer, write_pack, write_recordings
from worktrial.mining.publish.review_notes import ReviewNotes
from worktrial.mining.publish.suite_writer import SuiteWriter
from worktrial.mining.publish.work_folder import WorkFolder
from worktrial.mining.stage import Examination, Rejected
from worktrial.mining.tools.deployment import Deployment
from worktrial.mining.transcript import transcript

PUBLISHING_ROWS = {
    "selection": "no near-duplicates; the held-out split",
    "pack": "anonymised and written",
    "validation": "read back unchanged, and scanned for leaks",
    "export": "moved into the suite",
}


@dataclass
class MiningSummary:
    tasks: int = 0
    """From these logs, and now in the suite."""
    added: int = 0
    weak: int = 0
    unverified: int = 0
    held_out: int = 0
    need_judge: int = 0
    unchecked: Counter[str] = field(default_factory=Counter)
    """How many of the tasks leave each thing unchecked."""
    held: list[str] = field(default_factory=list)
    """Tasks that wait for `review`."""
    drafts: list[str] = field(default_factory=list)
    """Incidents that wait for `review`."""
    edited: list[str] = field(default_factory=list)
    """Tasks left as they were, since a person had changed them."""

    def count(self, origin: Origin, tags: Sequence[str]) -> None:
        self.tasks += 1
        self.weak += origin.weak
        self.unchecked.update(origin.unchecked)
        self.unverified += not origin.verified
        self.held_out += "split:held-out" in tags
        self.need_judge += NEEDS_JUDGE in tags


@dataclass
class Publisher:
    options: MineOptions
    work: WorkFolder
    writer: SuiteWriter
    funnel: Funnel
    anonymiser: Anonymiser | None
    summary: MiningSummary
    kept: Profile = field(default_factory=Profile)
    tools: dict[str, Tool] = field(default_factory=dict)
    fidelity: dict[str, Sequence[Fidelity]] = field(default_factory=dict)
    """Of each world that a new task uses."""

    def __post_init__(self) -> None:
        self.packer = Packer(self.anonymiser)
        self.duplicates = Duplicates(self.packer.scrub)
        self._packs: dict[str, Pack] = {}
        """What was packed to be proven, until it is published or dropped."""

    def as_published(self, task: Task, deployment: Deployment) -> tuple[Task, Mapping[str, Recording]] | None:
        """A near-duplicate is never anonymised."""
        if self._twin_of(task):
            return None
        pack = self._packs[task.id] = self.packer.pack(task, deployment)
        return pack.task, pack.recordings

    def publish(self, entry: Entry, examination: Examination) -> bool:
        """Whether it joined the suite."""
        pack = self._packs.pop(entry.id, None)
        if isinstance(examination.stop, Rejected) or ProvenTask not in examination.records:
            return False
        task = examination[ProvenTask].task
        if examination.stop:
            self.hold(entry, examination, pack or self.packer.pack(task, examination[Deployment]))
            return False

        def passes(row: str, reason: str | None = None, **output: object) -> bool:
            return self.funnel.record(row, entry.id, entry.source, reason, output, row=entry.row)

        twin = self._twin_of(task)
        if not passes(
            "selection", twin and "a near-duplicate of another task", split=examination[Instance].split, twin=twin
        ):
            return False
        assert pack is not None
        if not passes("pack", "held for review: a file cannot be anonymised" if pack.held else None, held=pack.held):
            self.hold(entry, examination, pack)
            return False
        folder = self.work.packs / entry.id
        write_pack(pack.task, folder)
        reason, detail = self.packer.validate(pack, folder) or (None, None)
        if passes("validation", reason, detail=detail):
            self._export(entry, examination, pack)
            passes("export", folder=str(self.writer.folder / entry.id))
        shutil.rmtree(folder)
        return reason is None

    def count(self, entry: Entry, origin: Origin, tags: Sequence[str]) -> None:
        """One more task from these logs is in the suite."""
        self.summary.count(origin, tags)
        self.kept.add(entry.role, entry.skill, entry.turns, entry.calls, entry.success)

    def hold(self, entry: Entry, examination: Examination, pack: Pack) -> None:
        """A draft that is there may hold a person's work, so it is never written over."""
        incident = entry.success is False
        (self.summary.drafts if incident else self.summary.held).append(entry.id)
        if self.is_drafted(entry):
            return
        write_pack(pack.task, self.work.drafts / entry.id)
        write_recordings(pack, self.work.drafts)
        notes = self._review_notes(entry, examination)
        state = {"state": "incident", "logged": pack.task.reference} if incident else {"state": "held"}
        notes.model_copy(update={"notes": (*notes.notes, *pack.held), **state}).save(self.work, entry.id)

    def is_drafted(self, entry: Entry) -> bool:
        """One that kept identities does not count once they are to go."""
        notes = ReviewNotes.load(self.work, entry.id) if (self.work.drafts / entry.id).is_dir() else None
        return notes is not None and (notes.anonymised or self.anonymiser is None)

    def _twin_of(self, task: Task) -> str | None:
        return None if self.options.keep_duplicates else self.duplicates.twin_of(task)

    def _export(self, entry: Entry, examination: Examination, pack: Pack) -> None:
        self.duplicates.add(pack.task)
        self.writer.add(self.work.packs / entry.id)
        write_recordings(pack, self.writer.folder)
        shutil.rmtree(self.work.drafts / entry.id, ignore_errors=True)
        self._review_notes(entry, examination).save(self.work, entry.id)
        if pack.recordings:
            self.tools |= examination[Deployment].tools
            self.fidelity |= {name: shared.world.fidelity for name, shared in pack.recordings.items() if shared.world}
        self.count(entry, pack.task.origin, pack.task.tags)

    def _review_notes(self, entry: Entry, examination: Examination) -> ReviewNotes:
        conversation = replace(examination[Instance].source, system_prompt="", tools=[])
        notes, session = self.packer.scrub([examination.notes, conversation])
        anonymised = self.anonymiser is not None
        return ReviewNotes(source=entry.source, anonymised=anonymised, notes=notes, session=transcript(session, 400))
