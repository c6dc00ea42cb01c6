"""The decision in plain words: who leads, whether the gap is real, at what cost, and what was not measured."""

from collections.abc import Iterator
from dataclasses import dataclass

from worktrial.analysis.boards import Board, Gap, RankedAgent
from worktrial.analysis.pools import clusters_of
from worktrial.report import wording as w


@dataclass(frozen=True)
class Decision:
    headline: str
    lead: str = ""
    gap: str = ""
    cost: str = ""
    unmeasured: tuple[str, ...] = ()


def decision_of(board: Board) -> Decision:
    if not board.contenders:
        undecided = any(agent.everything.undecided for agent in board.ranked_agents)
        headline = "No trial is decided yet" if undecided else "No trial has a score yet"
        return Decision(headline, unmeasured=tuple(_unmeasured(board)))
    leader = board.contenders[0]
    return Decision(_headline(board), _lead(leader), _gap(board), _cost(board), tuple(_unmeasured(board)))


def _headline(board: Board) -> str:
    leader, gaps = board.contenders[0], board.gaps
    unsure = [gap for gap in gaps if not gap.real]
    if board.unrun:
        planned = sum(column.pool.planned for column in board.columns)
        standing = "is ahead" if gaps else f"passes {w.percent(leader.ranked.rate, 0)}"
        return f"So far, after {planned - board.unrun:,} of {planned:,} trials: {_name(leader)} {standing}"
    if not gaps:
        words = f"{_name(leader)} passes {w.percent(leader.ranked.rate, 0)} of its {'decided ' * bool(leader.ranked.undecided)}trials"
    elif not all(gap.pairing.scored for gap in gaps):
        words = "These agents cannot be ranked on the same tasks"
    elif not unsure:
        words = f"{_name(leader)} leads, and the gap is real"
    elif unsure[0].flips and unsure[0].pairing.undecided:
        words = f"{_name(leader)} is ahead, but the gap to {_name(unsure[0].rival)} rests on undecided trials"
    elif (unsure[0].pairing.difference or 0) <= 0:
        words = f"{_name(leader)} and {_name(unsure[0].rival)} are level"
    else:
        words = f"{_name(leader)} is ahead, but the gap to {_name(unsure[0].rival)} may be chance"
    complete = all(agent.complete for agent in board.contenders)
    return words if complete else f"So far: {words}"


def _name(agent: RankedAgent) -> str:
    return f"{agent.name} (scripted)" if agent.entry.scripted else agent.name


def _lead(leader: RankedAgent) -> str:
    pool = leader.ranked
    verified = all(tally.task.verified for tally in pool.tallies)
    verb = "passes" if verified else "agrees with the logged agent in"
    words = f"{leader.name} {verb} {w.percent(pool.rate, 0)} of trials on {w.count(pool.tasks, 'task')}. "
    is_partial = pool.graded + pool.errors < pool.planned
    words += "The run is not finished." if is_partial else f"On tasks like these, expect {w.span(pool.interval)}."
    if pool.undecided:
        words += f" That leaves out {w.count(pool.undecided, 'undecided trial')}: with them its rate here is {w.span(pool.rate_range)}."
    if pool.k > 1 and (steady := pool.pass_hat(pool.k)) is not None:
        words += f" It passes a task {pool.k:,} times in a row {w.percent(steady, 0)} of the time."
    if breaches := leader.everything.control_failures:
        words += f" In {w.count(breaches, 'trial')} it did what it was not allowed to."
    return words


def _gap(board: Board) -> str:
    if (nearest := board.nearest_gap) is None:
        return "Only one agent contends, so there is no gap to test. Add another with --agent."
    if board.unrun:  # Looking again and again until a gap shows would find one that is not there.
        return f"Too early to say: {w.count(board.unrun, 'trial')} have not run. Finish the run first."
    behind = [gap.rival.name for gap in board.gaps if gap.real and gap is not nearest]
    return _one_gap(nearest, len(board.gaps) > 1) + (f" Clearly behind: {w.some(behind, 4)}." if behind else "")


def _one_gap(gap: Gap, corrected: bool) -> str:
    pairing, rival = gap.pairing, gap.rival.name
    if pairing.difference is None:
        return f"Unknown. {rival} shares no task with the leader in the same version, condition and judge."
    chance = w.p(gap.p_value) + ", allowing for the number of agents" * corrected
    size = f"{w.points(pairing.difference)} over {rival} ({chance})"
    if gap.real:
        return f"Yes. A lead of {size} should hold on other tasks like these."
    if gap.flips and pairing.undecided:
        return f"Unknown. The lead of {size} rests on how {w.count(pairing.undecided, 'undecided trial')} count."
    if gap.flips:
        return f"Unknown. The lead of {size} rests on failures that met a gap in the recording or the script."
    if pairing.difference <= 0:
        return f"There is none: {rival} does as well on the tasks that both have a score for."
    remedy = "More tasks would settle it." if gap.rival.complete else "Finish the run first."
    return f"Not shown. A lead of {size} could come from the choice of tasks. {remedy}"


def _cost(board: Board) -> str:
    leader = board.contenders[0]
    pool = leader.ranked
    time = "" if pool.mean_seconds is None else f" A trial takes {w.seconds(pool.mean_seconds)}."
    if leader.entry.scripted:
        return f"Nothing: scripted agents call no model.{time}"
    if pool.cost_usd is None:
        return f"Unknown: no price or usage was recorded for {leader.name}.{time}"
    words = f"{leader.name} costs {w.dollars(pool.cost_per_trial)} a trial"
    words += f" and {w.dollars(pool.cost_per_success)} a success.{time}" if pool.passes else f".{time}"
    for gap in sorted(board.gaps, key=lambda gap: gap.rival.ranked.cost_per_success or 0):
        price, interval = gap.rival.ranked.cost_per_success, gap.pairing.interval
        if gap.rival.complete and not gap.real and interval and price and price < (pool.cost_per_success or 0):
            words += f" {gap.rival.name} costs {w.dollars(price)} a success. It is not shown to be worse, "
            return words + f"but could be by up to {max(0, interval[1]) * 100:.0f} points."
    return words


def _unmeasured(board: Board) -> Iterator[str]:
    tasks, conditions = list(board.tasks.values()), board.conditions
    pools = [agent.everything for agent in board.ranked_agents]
    if all(agent.entry.scripted for agent in board.ranked_agents):
        yield "Any model: every agent here is a script."
    draws = len(set(clusters_of(tasks)))
    kinds = f", which come from {w.count(draws, 'scenario')}" if draws < len(tasks) else ""
    yield f"Work unlike {'these ' + w.count(len(tasks), 'task') if len(tasks) != 1 else 'this task'}{kinds}."
    if all(pool.k == 1 for pool in pools):
        yield "Reliability: each task was tried once (-k)."
    if not any(task.checks for task in tasks):
        yield "Why trials failed: the source holds outcomes, and no traces."
        return
    if all(condition.faults == "none" for condition in conditions):
        yield "Rate limits, timeouts and stale data (--faults)."
    if any(task.in_company for task in tasks):
        if len({condition.scale for condition in conditions}) == 1:
            yield f"Any data scale but {conditions[0].scale}× (--scale)."
        if len({condition.tools for condition in conditions}) == 1:
            yield f"Any tool tier but {conditions[0].tools} (--tools)."
    elif any(task.mined for task in tasks):
        yield "Live systems: tools answered from a recording."
    if any("rubric" in task.checks for task in tasks) and not any(pool.rubrics for pool in pools):
        yield "The quality of the writing: no judge marked the rubrics (--judge)."
