"""Runs of one suite brought together: who took part, who leads, and whether the lead is real."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

from worktrial.analysis.gates import MOST_UNSCORED
from worktrial.analysis.items import ItemAnalysis, item_analysis
from worktrial.analysis.pairing import Paired, paired
from worktrial.analysis.pools import Pool
from worktrial.analysis.runs import Column, Run
from worktrial.analysis.significance import ALPHA, holm
from worktrial.analysis.tallies import TaskInfo, TaskTally
from worktrial.formats.run_folder import AgentEntry
from worktrial.formats.trace import Condition


@dataclass(frozen=True, eq=False)
class RankedAgent:
    """One agent, by its latest run under each condition."""

    entry: AgentEntry
    columns: Sequence[Column]
    everything: Pool
    ranked: Pool
    """Its trials of the tasks and conditions that all agents share."""

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def complete(self) -> bool:
        return self.ranked.planned - self.ranked.graded <= MOST_UNSCORED * self.ranked.planned


@dataclass(frozen=True)
class Gap:
    """How far an agent stands behind the leader."""

    rival: RankedAgent
    pairing: Paired
    p_value: float
    """The across-task test, corrected for every pair that could have been picked."""
    flips: bool
    """The lead rests on how undecided trials and limited failures are counted."""

    @property
    def real(self) -> bool:
        return self.p_value <= ALPHA and (self.pairing.difference or 0) > 0 and not self.flips


class Board:
    def __init__(self, runs: Sequence[Run]) -> None:
        dated = all(run.manifest.created for run in runs)
        self.runs = sorted(runs, key=lambda run: run.manifest.created) if dated else list(runs)
        self.name = ", ".join(dict.fromkeys(run.manifest.suite for run in self.runs))
        latest = {(c.cell.agent, c.cell.condition): c for run in self.runs for c in run.columns}
        self.columns = list(latest.values())
        self.conditions: list[Condition] = list(dict.fromkeys(condition for _, condition in latest))
        self.tasks: dict[str, TaskInfo] = {name: t.task for c in self.columns for name, t in c.tallies.items()}

    @cached_property
    def ranked_agents(self) -> list[RankedAgent]:
        """Best first."""
        entries = {name: entry for run in self.runs for name, entry in run.agents.items()}
        columns, pools = {}, {}
        for agent in entries:
            columns[agent] = [column for column in self.columns if column.cell.agent == agent]
            pools[agent] = Pool(tally for column in columns[agent] for tally in column.tallies.values())
        hashed = all(tally.task.hash for pool in pools.values() for tally in pool.tallies)

        def key(tally: TaskTally) -> tuple[str, str, int, str, str]:
            condition = tally.condition
            return tally.task.id, tally.task.hash * hashed, condition.scale, condition.tools, condition.faults

        tried = [set(map(key, pool.tallies)) for pool in pools.values()]
        shared = set.intersection(*tried) if tried else set()
        ranked_agents = [
            RankedAgent(
                entries[name], columns[name], pool, pool.where(lambda t: not shared or key(t) in shared).headline
            )
            for name, pool in pools.items()
        ]
        return sorted(
            ranked_agents, key=lambda e: (e.ranked.rate is None, -(e.ranked.rate or 0), e.ranked.cost_usd or 0)
        )

    @cached_property
    def contenders(self) -> list[RankedAgent]:
        """Scripted agents contend only with each other."""
        scored = [agent for agent in self.ranked_agents if agent.ranked.scored]
        return [agent for agent in scored if not agent.entry.scripted] or scored

    @cached_property
    def gaps(self) -> list[Gap]:
        leader, rivals = self.contenders[:1], self.contenders[1:]
        pairings = [paired(rival.ranked, leader[0].ranked) for rival in rivals]
        family = comb(len(self.contenders), 2)
        strict = holm([_lead_p(pairing, lenient=False) for pairing in pairings], family)
        lenient = holm([_lead_p(pairing, lenient=True) for pairing in pairings], family)
        gaps = []
        for rival, pairing, p_value, other in zip(rivals, pairings, strict, lenient, strict=True):
            flips = p_value <= ALPHA < other or (bool(pairing.undecided) and other <= ALPHA < p_value)
            gaps.append(Gap(rival, pairing, max(p_value, other) if pairing.undecided else p_value, flips))
        return gaps

    @property
    def nearest_gap(self) -> Gap | None:
        """The first that is not shown to be real, or else that to the runner-up."""
        return next((gap for gap in self.gaps if not gap.real), self.gaps[0] if self.gaps else None)

    @cached_property
    def items(self) -> ItemAnalysis:
        analysis = item_analysis({agent.name: agent.everything for agent in self.contenders})
        items = []
        for item in analysis.items:
            is_cleared = item.flag in ("all_fail", "all_declined") and item.task in self.ever_passed
            items.append(item.model_copy(update={"flag": None}) if is_cleared else item)
        return analysis.model_copy(update={"items": tuple(items)})

    @cached_property
    def ever_passed(self) -> set[str]:
        """The tasks that an agent under test passed in any of the runs, as the task stands now."""
        only_scripts = all(agent.entry.scripted for agent in self.ranked_agents)
        passed = set()
        for run in self.runs:
            for column in (each for each in run.columns if only_scripts or not run.agents[each.cell.agent].scripted):
                for name, tally in column.tallies.items():
                    if tally.passes and name in self.tasks and self.tasks[name].hash == tally.task.hash:
                        passed.add(name)
        return passed

    @cached_property
    def series(self) -> list[list[tuple[Run, str]]]:
        """Each agent through the runs. Where just one name goes and just one comes, the new follows the old."""
        lines: list[list[tuple[Run, str]]] = []
        for before, run in zip([None, *self.runs], self.runs, strict=False):
            gone = [line for line in lines if line[-1][0] is before and line[-1][1] not in run.agents]
            gone = [line for line in gone if not line[-1][0].agents[line[-1][1]].scripted] or gone
            followed = {line[-1][1] for line in lines}
            come = [name for name in run.agents if name not in followed]
            come = [name for name in come if not run.agents[name].scripted] or come
            for name in run.agents:
                line = next((line for line in lines if line[-1][1] == name), None)
                if line is None and len(gone) == 1 and come == [name]:
                    line = gone[0]
                if line is None:
                    lines.append(line := [])
                line.append((run, name))
        return [line for line in lines if len(line) > 1]

    @cached_property
    def unrun(self) -> int:
        """How many planned trials have yet to end."""
        return sum(column.pool.planned - column.pool.graded - column.pool.errors for column in self.columns)


def boards_of(runs: Sequence[Run]) -> list[Board]:
    """Runs that share a task stand on one board."""
    groups: list[list[Run]] = []
    for run in runs:
        joined = [group for group in groups if _shares_a_task(run, group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), run])
    return [Board(group) for group in groups]


def _lead_p(pairing: Paired, *, lenient: bool) -> float:
    """A lead that is gone under one way of counting the doubtful trials is no lead."""
    gone = sum(pairing.differences(lenient=lenient)) <= 0
    return 1 if gone and (lenient or pairing.undecided) else pairing.general_p(lenient=lenient)


def _shares_a_task(run: Run, others: Iterable[Run]) -> bool:
    return any(not run.info.keys().isdisjoint(other.info) for other in others)
