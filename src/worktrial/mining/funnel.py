"""What each stage keeps and rejects: counts for the funnel, and a file for each stage with a line for each item."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TextIO

from worktrial.formats.record import Json, dumps

EXAMPLES = 3


class Example(NamedTuple):
    name: str
    source: str
    row: int
    """The session's, in the cache."""


@dataclass
class FunnelRow:
    stage: str
    kept: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)
    """What the stage found without rejecting."""


class Funnel:
    def __init__(self, outputs: Mapping[str, TextIO]) -> None:
        self.rows = {stage: FunnelRow(stage) for stage in outputs}
        self.examples: defaultdict[tuple[str, str], list[Example]] = defaultdict(list)
        """For each stage and reason, the first places in the logs."""
        self._outputs = outputs

    def record(
        self, stage: str, name: str, source: str, reason: str | None = None, output: Json = None, *, row: int = 0
    ) -> bool:
        """Count one item, and say whether it was kept."""
        line = {"id": name, "source": source, "kept": reason is None}
        if reason is None:
            self.rows[stage].kept += 1
        else:
            self.rows[stage].rejected[reason] += 1
            line["reason"] = reason
            if len(examples := self.examples[stage, reason]) < EXAMPLES:
                examples.append(Example(name, source, row))
        if output:
            line["output"] = output
        self._outputs[stage].write(dumps(line) + "\n")
        return reason is None

    def note(self, stage: str, what: str) -> None:
        self.rows[stage].noted[what] += 1


def output_name(stage: str, stages: Iterable[str]) -> str:
    return f"{list(stages).index(stage) + 1:02}-{stage}.jsonl"


@contextmanager
def open_funnel(folder: Path, stages: Collection[str]) -> Iterator[Funnel]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with ExitStack() as stack:
        paths = {stage: folder / output_name(stage, stages) for stage in stages}
        yield Funnel({stage: stack.enter_context(path.open("w", encoding="utf-8")) for stage, path in paths.items()})
