"""Every trial of some runs under a short, lasting address, and the index by which a page lists them."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, product, zip_longest

from worktrial.analysis.boards import boards_of
from worktrial.analysis.groups import Suspicion
from worktrial.analysis.runs import Column, Run
from worktrial.analysis.tallies import Outcome, TaskTally
from worktrial.formats.record import Json
from worktrial.formats.verdict import Verdict
from worktrial.report.layout import Sheet
from worktrial.report.wording import filters_of

MOST_MOVES = 100


@dataclass(frozen=True)
class Listed:
    address: str
    """RUN.COLUMN.TASK.NUMBER. A run only ever adds columns and tasks, so it holds while the run grows."""
    run: Run
    column: Column
    tally: TaskTally
    number: int

    @property
    def outcome(self) -> Outcome | None:
        return self.tally.outcomes[self.number - 1]

    @property
    def verdict(self) -> Verdict:
        return self.run.verdict(self.column, self.tally, self.number)


class Catalogue:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.sheets = [Sheet(board, number) for number, board in enumerate(boards_of(runs))]
        self._rows = {
            f"{r}.{c}.{t}": (run, column, tally)
            for r, run in enumerate(runs)
            for c, column in enumerate(run.columns)
            for t, tally in enumerate(column.tallies.values())
        }
        self._prefixes = {id(tally): prefix for prefix, (_, _, tally) in self._rows.items()}

    def address(self, tally: TaskTally, number: int) -> str:
        return f"{self._prefixes[id(tally)]}.{number}"

    def find(self, address: str) -> Listed | None:
        prefix, _, number = address.rpartition(".")
        if prefix not in self._rows or not number.isdecimal() or len(number) > 9 or not int(number):
            return None
        run, column, tally = self._rows[prefix]
        return Listed(address, run, column, tally, int(number)) if tally.has(int(number)) else None

    @cached_property
    def size(self) -> int:
        return sum(tally.graded + tally.errors for _, _, tally in self._rows.values())

    def listed(self, tally: TaskTally, number: int) -> Listed:
        run, column, _ = self._rows[self._prefixes[id(tally)]]
        return Listed(self.address(tally, number), run, column, tally, number)

    def a_pass_of(self, listed: Listed) -> Listed | None:
        """Of the same task in the same version: by the same agent if there is one, and then by the reference."""
        passes = [
            each
            for each in self._passes.get(listed.tally.task.id, ())
            if each.tally.task.hash == listed.tally.task.hash
        ]

        def distance(other: Listed) -> tuple[bool, ...]:
            agent, cell = other.column.cell.agent, listed.column.cell
            return other.tally.condition.tools != cell.condition.tools, agent != cell.agent, agent != "reference"

        return min(passes, key=distance, default=None)

    def suspicion_of(self, listed: Listed) -> Suspicion | None:
        sheet = next(sheet for sheet in self.sheets if listed.run in sheet.board.runs)
        return sheet.suspects.get(listed.tally.task.id)

    @cached_property
    def _passes(self) -> dict[str, list[Listed]]:
        passes: dict[str, list[Listed]] = {}
        for run, _, tally in reversed(self._rows.values()):
            if run.folder and tally.passes:
                passes.setdefault(tally.task.id, []).append(next(self._trials(tally, passed=True)))
        return passes

    def _trials(self, tally: TaskTally, *, passed: bool) -> Iterator[Listed]:
        """Of those that did not pass, control failures come first, and then other failures."""
        numbered = [(n, each) for n, each in enumerate(tally.outcomes, 1) if each and bool(each.passed) is passed]
        numbered.sort(key=lambda pair: (not pair[1].control, pair[1].passed is None))
        return (self.listed(tally, number) for number, _ in numbered)

    def most_telling(self, most: int) -> Iterator[Listed]:
        """Those that the overview points to, and a failure and a pass of each task. Then others, up to `most` in all."""
        tallies = [tally for run, _, tally in reversed(self._rows.values()) if run.folder]
        failing = [self._trials(tally, passed=False) for tally in tallies if tally.passes < tally.graded + tally.errors]
        failures = list(map(next, failing))
        by_task = {each.tally.task.id: each for each in reversed(failures)}
        pairs = [each for failure in by_task.values() for each in (failure, self.a_pass_of(failure)) if each]
        others = [passes[0] for task, passes in self._passes.items() if task not in by_task]
        chosen = {each.address: each for each in (*self._pointed_to(), *pairs, *others) if each.run.folder}
        yield from chosen.values()
        passing = (self._trials(tally, passed=True) for tally in tallies if tally.passes)
        rest = chain(failures, _in_turn(failing), _in_turn(passing))
        yield from islice((each for each in rest if each.address not in chosen), max(0, most - len(chosen)))

    def _pointed_to(self) -> Iterator[Listed]:
        for sheet in self.sheets:
            yield from (
                self.listed(*each) for group in sheet.groups for each in (group.example, *group.further_examples)
            )
            for changed, fell in product(sheet.changes, (True, False)):
                moves = changed.comparison.broke if fell else changed.comparison.mended
                for move in moves[:MOST_MOVES]:
                    yield from (self.listed(*each) for each in changed.trials_of(move, fell=fell))

    @cached_property
    def index(self) -> dict[str, Json]:
        """A few bytes a trial: its place in `kinds`, or 0 where it has not run."""
        kinds: dict[Outcome | None, int] = {None: 0}
        tasks: dict[tuple[str, tuple[str, ...], str, str], int] = {}
        columns = []
        for sheet in self.sheets:
            ranked = {id(tally) for agent in sheet.ranked_agents for tally in agent.ranked.tallies}
            for run, c, column in ((own, *each) for own in sheet.board.runs for each in enumerate(own.columns)):
                rows = []
                for tally in column.tallies.values():
                    task = tally.task
                    task_number = tasks.setdefault(
                        (task.id, task.tags, task.title, sheet.suspects.get(task.id, "no")), len(tasks)
                    )
                    outcome_numbers = [kinds.setdefault(outcome, len(kinds)) for outcome in tally.outcomes]
                    rows.append([task_number, int(id(tally) in ranked), outcome_numbers])
                names = {"suite": sheet.number, "run": run.name, "agent": column.cell.agent} | dict(
                    column.cell.condition
                )
                columns.append(
                    {key: str(value) for key, value in names.items() if value is not None}
                    | {"address": f"{self.runs.index(run)}.{c}", "latest": column in sheet.board.columns, "rows": rows}
                )
        filters = []
        for kind in kinds:
            filters.append(filters_of(kind) if kind else [])
        viewer = shlex.join(["worktrial", "view", *(str(run.path) for run in self.runs)])
        return {"columns": columns, "tasks": list(tasks), "kinds": filters, "viewer": viewer}


def _in_turn(lines: Iterable[Iterator[Listed]]) -> Iterator[Listed]:
    return filter(None, chain.from_iterable(zip_longest(*lines)))
