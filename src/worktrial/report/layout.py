"""What a section of the report is made of. Each figure carries the address of its trials."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from worktrial.analysis.boards import Board, RankedAgent
from worktrial.analysis.changes import Changed, changes_of
from worktrial.analysis.groups import Group, Suspicion, groups_of, suspect_tasks
from worktrial.analysis.items import Item
from worktrial.analysis.pools import Pool
from worktrial.analysis.tallies import TaskInfo
from worktrial.report import wording as w
from worktrial.report.charts import Chart


@dataclass(frozen=True)
class Figure:
    text: str = "–"
    href: str = ""
    notes: Sequence[str] = ()
    shade: float | None = None
    """From 0 to 1."""
    alarm: bool = False


@dataclass(frozen=True)
class Row:
    name: str
    figures: Sequence[Figure]
    note: str = ""


@dataclass(frozen=True)
class Matrix:
    title: str
    corner: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    note: str = ""
    charts: Sequence[Chart] = ()
    matrices: Sequence[Matrix] = ()


class Sheet:
    """One board's part of the report."""

    def __init__(self, board: Board, number: int) -> None:
        self.board = board
        self.number = number
        self.ranked_agents = board.ranked_agents
        self.styles = {agent.name: index for index, agent in enumerate(self.ranked_agents)}

    @cached_property
    def groups(self) -> list[Group]:
        return groups_of(self.board)

    @cached_property
    def changes(self) -> list[Changed]:
        return changes_of(self.board)

    @cached_property
    def suspects(self) -> dict[str, Suspicion]:
        return suspect_tasks(self.board)

    def group_href(self, group: Group, part: tuple[str, str] | None = None) -> str:
        if group.blames == "task":
            return self.href(agent=group.agent.name, mark="failed", suspect=group.kind)
        mark = f"group {group.kind}" if part is None else " ".join([f"group {group.kind}:", *part])
        return self.href(agent=group.agent.name, mark=mark, suspect="no" if group.blames == "agent" else None)

    def href(self, **filters: object) -> str:
        """The list of trials, filtered as `report.js` reads it."""
        return "#trials?" + urlencode({"suite": self.number} | {k: v for k, v in filters.items() if v is not None})

    def rate(self, pool: Pool, *notes: str, **filters: object) -> Figure:
        undecided = [w.undecided_range(pool.undecided, pool.rate_range)] * bool(pool.undecided)
        if pool.rate is None:
            return Figure(href=self.href(**filters), notes=undecided or ["no score"]) if pool.planned else Figure()
        every = [w.span(pool.interval), *undecided, *notes]
        return Figure(w.percent(pool.rate, 0), self.href(**filters), every, pool.rate)

    @property
    def doubted(self) -> list[str]:
        return [*self.suspects, *(item.task for item in self.board.items.items if item.flag not in (None, "all_pass"))]

    def grid(self, most: int) -> Iterator[tuple[TaskInfo, Item | None, list[Pool]]]:
        """Task by agent: those that may be wrong, and then the hardest."""
        items = {item.task: item for item in self.board.items.items}
        for name in list(dict.fromkeys([*self.doubted, *items, *self.board.tasks]))[:most]:
            pools = []
            for agent in self.ranked_agents:
                pools.append(Pool(column.tallies[name] for column in agent.columns if name in column.tallies))
            yield self.board.tasks[name], items.get(name), pools

    def by_agent(
        self,
        title: str,
        corner: str,
        names: Iterable[str],
        figure: Callable[[str, RankedAgent], Figure],
        note: str = "",
    ) -> Matrix:
        rows = []
        for name in names:
            rows.append(Row(w.words(name), [figure(name, agent) for agent in self.ranked_agents]))
        return Matrix(title, corner, [agent.name for agent in self.ranked_agents], rows, note)
