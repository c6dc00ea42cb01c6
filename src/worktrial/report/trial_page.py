"""What one trial's page shows: checks, state diff, artifacts and the trace."""

import json
from base64 import b64encode
from dataclasses import dataclass, replace

from worktrial.analysis.groups import cause_of, part_of
from worktrial.formats.answers import AnswerCheck
from worktrial.formats.file_checks import RubricCheck
from worktrial.formats.files import Artifact
from worktrial.formats.record import Json, parsed
from worktrial.formats.task import Task
from worktrial.formats.text_files import decoded
from worktrial.formats.trace import Call, Change, Event, Message, Trace
from worktrial.grading.differences import MOST_ROWS
from worktrial.grading.diffs import diffs
from worktrial.report.alignment import Aligned, aligned, reference_steps, steps_of
from worktrial.report.catalogue import Catalogue, Listed
from worktrial.report.causes import said

_PICTURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"GIF8": "image/gif"}
"""Never SVG, which may hold scripts."""
_FEWEST_EVENTS, _SHORTEST_CUT = 60, 400


@dataclass(frozen=True)
class TextBudget:
    """How much of one trial a page holds."""

    characters: int
    events: int
    artifact_bytes: int
    page: int = 1 << 40

    def within(self, characters: int) -> "TextBudget":
        """For a page that should come to about so many characters."""
        events = min(self.events, max(_FEWEST_EVENTS, characters // 1000))
        return TextBudget(self.characters, events, min(self.artifact_bytes, characters), characters)

    def for_trace(self, events: int) -> "TextBudget":
        each = self.page // (2 * max(1, min(events, self.events)))
        return replace(self, characters=min(self.characters, max(_SHORTEST_CUT, each)))

    def cut(self, text: str) -> str:
        over = len(text) - self.characters
        return text if over <= 0 else f"{text[: self.characters]}\n… and {over:,} more characters"

    def pretty(self, value: Json) -> str:
        value = parsed(value) if isinstance(value, str) and len(value) <= self.characters else value
        return self.cut(value if isinstance(value, str) else json.dumps(value, indent=1, ensure_ascii=False))


IN_A_FILE = TextBudget(characters=4000, events=400, artifact_bytes=200_000)
IN_THE_VIEWER = TextBudget(characters=200_000, events=5000, artifact_bytes=2_000_000)


@dataclass(frozen=True)
class Shown:
    """An artifact as inert text or a picture, and as a download."""

    artifact: Artifact
    text: str | None = None
    picture: str | None = None
    download: str | None = None
    note: str = ""


def trial_context(listed: Listed, task: Task | None, budget: TextBudget, catalogue: Catalogue) -> dict[str, object]:
    verdict = listed.verdict
    trace = listed.run.folder.trace_of(verdict) if listed.run.folder else None
    artifacts = trace.artifacts if trace else ()
    touched = diffs(trace) if trace else []
    budget = budget.for_trace(len(trace.events)) if trace else budget
    blamed = {check.event for check in verdict.checks if check.passed is not True}
    blamed |= {miss.event for check in verdict.checks for miss in check.misses[:MOST_ROWS]}
    answers = task.checks_of(AnswerCheck) if task else []
    outcome, suspicion = listed.outcome, catalogue.suspicion_of(listed)
    cause = cause_of(outcome, suspicion) if outcome else None
    return {
        "cause": said(*cause, *part_of(outcome)) if outcome and cause and cause[1] else None,
        "beside": _beside(listed, trace, task, catalogue) if trace and not verdict.passed else None,
        "events": dict(_in_reading_order(_kept_events(trace, blamed, budget.events))) if trace else {},
        "has_rubric": bool(task and task.checks_of(RubricCheck)),
        "keys": [check.sql for check in answers if check.sql],
        "listed": listed,
        "verdict": verdict,
        "checks": sorted(verdict.checks, key=lambda check: (False, None, True).index(check.passed)),
        "trace": trace,
        "task": task,
        "budget": budget,
        "diffs": [diff for diff in touched if diff.action],
        "artifacts": [
            _shown(artifact, budget.artifact_bytes // min(4, len(artifacts)), budget) for artifact in artifacts[:50]
        ],
        "blamed": blamed,
        "responses": {recovery.event: recovery for recovery in verdict.recoveries},
    }


def _in_reading_order(events: dict[int, Event]) -> list[tuple[int, Event]]:
    """An action is stored after the operations that came of it, and reads better before them."""
    ordered: list[tuple[int, Event]] = []
    first_inner = None
    for n, event in events.items():
        if isinstance(event, Call) and not event.inner and first_inner is not None:
            ordered.insert(first_inner, (n, event))
            first_inner = None
            continue
        if isinstance(event, Call) and event.inner and not event.joined and first_inner is None:
            first_inner = len(ordered)
        ordered.append((n, event))
    return ordered


@dataclass(frozen=True)
class Beside:
    name: str
    address: str | None
    steps: Aligned


def _beside(listed: Listed, trace: Trace, task: Task | None, catalogue: Catalogue) -> Beside | None:
    passing = catalogue.a_pass_of(listed)
    right = passing.run.folder.trace_of(passing.verdict) if passing and passing.run.folder else None
    blamed = min(
        (check.event for check in listed.verdict.checks if not check.passed and check.event is not None), default=None
    )
    if passing and right:
        name = f"A pass by {passing.column.cell.agent}" + f" in {passing.run.name}" * (passing.run is not listed.run)
        return Beside(name, passing.address, aligned(steps_of(right), steps_of(trace), blamed))
    steps = reference_steps(task) if task else []
    return Beside("The task's reference", None, aligned(steps, steps_of(trace), blamed)) if steps else None


def _kept_events(trace: Trace, blamed: set[int | None], most: int) -> dict[int, Event]:
    """By their place. Of a long trace: what the checks blame, what was said, and then the rest from the start."""
    places = [n for n, event in enumerate(trace.events) if not (isinstance(event, Change) and event.actor == "setup")]
    places.sort(key=lambda n: (n not in blamed, not isinstance(trace.events[n], Message)))
    return {n: trace.events[n] for n in sorted(places[:most])}


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _shown(artifact: Artifact, most_bytes: int, budget: TextBudget) -> Shown:
    if artifact.skipped:
        return Shown(artifact, note=f"Not collected: {artifact.skipped}")
    if artifact.size > most_bytes:
        return Shown(artifact, note=f"Too large to show here. The run folder holds it as artifacts/{artifact.sha256}.")
    try:
        content = artifact.read()
    except OSError:
        return Shown(artifact, note="The run folder has lost this file.")
    if kind := next((kind for start, kind in _PICTURES.items() if content.startswith(start)), None):
        return Shown(artifact, picture=data_address(kind, content))
    download = data_address("application/octet-stream", content)
    if b"\0" in content or content.startswith((b"%PDF", b"PK\x03\x04")):
        return Shown(artifact, download=download)
    return Shown(artifact, text=budget.cut(decoded(content)), download=download)
