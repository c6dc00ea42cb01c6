"""Sections on what the conditions did: data scale, tool tier and faults."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from worktrial.analysis.boards import RankedAgent
from worktrial.analysis.pairing import paired
from worktrial.analysis.pools import Pool
from worktrial.analysis.redesign import change_costs
from worktrial.formats.trace import Condition
from worktrial.report import wording as w
from worktrial.report.charts import Chart, Point, Series, amount_axis, named_axis, rate_axis
from worktrial.report.layout import Figure, Matrix, Row, Section, Sheet

_Line = tuple[RankedAgent, int, str | None, Sequence[Pool]]
"""An agent in one tier, or in the only one, at each scale."""


def scale(sheet: Sheet) -> Iterator[Section]:
    scales = sorted({condition.scale for condition in sheet.board.conditions})
    if len(scales) < 2:
        return
    tiers = list(dict.fromkeys(condition.tools for condition in sheet.board.conditions))
    lines: list[_Line] = []
    for ranked, (dash, tier) in product(sheet.ranked_agents, enumerate(tiers)):
        by_scale = [_under(ranked, scale=size, tools=tier) for size in scales]
        if any(pool.planned for pool in by_scale):
            lines.append((ranked, dash, tier if len(tiers) > 1 else None, by_scale))
    k = max(agent.everything.k for agent in sheet.ranked_agents)

    def chart(title: str, value: Callable[[Pool], float | None], shown: Callable[[float], str] | None) -> list[Chart]:
        series = []
        for agent, dash, tier, pools in lines:
            points = [
                Point(n, y, (shown or w.percent)(y), sheet.href(agent=agent.name, tools=tier, scale=scales[n]))
                for n, pool in enumerate(pools)
                if (y := value(pool)) is not None
            ]
            series.append(Series(", ".join(filter(None, (agent.name, tier))), sheet.styles[agent.name], points, dash))
        values = [point.y for each in series for point in each.points]
        axis = amount_axis(title, values, shown) if shown else rate_axis(title)
        across = named_axis("Data scale", [f"{size}×" for size in scales])
        return [Chart(title, across, axis, series)] if not shown or any(values) else []

    charts = [
        *chart("Pass rate", lambda pool: pool.rate, None),
        *(chart(f"pass^{k}", lambda pool: pool.pass_hat(k), None) if k > 1 else ()),
        *chart("Tokens a trial", lambda pool: pool.tokens_per_trial, w.tokens),
        *chart("Cost a trial", lambda pool: pool.cost_per_trial, w.dollars),
    ]
    rows = []
    for agent, _, tier_name, pools in lines:
        sized = zip(pools, scales, strict=True)
        rates = [sheet.rate(pool, *_use(pool), agent=agent.name, tools=tier_name, scale=scale) for pool, scale in sized]
        rows.append(Row(agent.name, rates, tier_name or ""))
    table = Matrix("", "Agent", [f"{size}×" for size in scales], rows)
    yield Section("scale", "Data scale", "The same tasks and answers, among more records.", charts, [table])


def tiers(sheet: Sheet) -> Iterator[Section]:
    if matrix := _effects(sheet, "tools"):
        yield Section("tiers", "Tool tiers", "The same tasks, through other tools.", matrices=[matrix])


def faults(sheet: Sheet) -> Iterator[Section]:
    def recovered(fault: str, agent: RankedAgent) -> Figure:
        if not (responses := agent.everything.recoveries.get(fault)):
            return Figure()
        sound = sum(times for (_, good), times in responses.items() if good) / responses.total()
        told = ", ".join(f"{w.words(response)} {times:,}" for (response, _), times in responses.most_common())
        return Figure(w.percent(sound, 0), sheet.href(agent=agent.name, mark=f"met {w.words(fault)}"), [told], sound)

    matrices = [matrix] if (matrix := _effects(sheet, "faults")) else []
    if met := sorted({fault for agent in sheet.ranked_agents for fault in agent.everything.recoveries}):
        note = "The share of faults that were met soundly. Hammering, repeating a write blindly, giving up and hiding a fault are not."
        matrices.append(sheet.by_agent("Recovery by fault", "Fault", met, recovered, note))
    if matrices:
        yield Section("faults", "Faults", "Each fault is fair: a careful agent can still pass.", matrices=matrices)


def redesign(sheet: Sheet) -> Iterator[Section]:
    costs = {}
    for agent in sheet.ranked_agents:
        costs[agent.name] = change_costs(tally for column in agent.columns for tally in column.tallies.values())

    def figure(kind: str, agent: RankedAgent) -> Figure:
        if not (cost := costs[agent.name].get(kind)):
            return Figure()
        notes = [f"passed {cost.passed:,} of the {cost.met:,} that met it" if cost.met else "no trial met it"]
        if cost.caused:
            notes.insert(0, f"the cause of {cost.caused:,} failure{'s' * (cost.caused != 1)}")
        if cost.extra_actions is not None:
            notes.append(f"{cost.extra_actions:+.1f} actions")
        text = "–"
        if cost.difference is not None:
            text = f"{w.signed(cost.difference)} points" + "*" * (not cost.alone)
            notes = [w.signed_span(cost.interval), *notes] if cost.interval else notes
        mark = f"{'failed at' if cost.caused else 'met'} {w.words(kind)}"
        return Figure(text, sheet.href(agent=agent.name, mark=mark), notes, alarm=bool(cost.caused))

    if kinds := list(dict.fromkeys(kind for own in costs.values() for kind in own)):
        note = (
            "The pass rate, and a passing trial's actions, in the trials that drew a change against the same tasks' trials "
            "that did not, with a 95% interval. It takes several trials of a task. * Every changed trial drew it, so it is "
            "set against the usual interface, and holds the other changes' cost too. A cause is named only where the trace "
            "shows it."
        )
        matrix = sheet.by_agent("", "Change", kinds, figure, note)
        yield Section("redesign", "A changed interface", "What each kind of change costs.", matrices=[matrix])


def _effects(sheet: Sheet, part: str) -> Matrix | None:
    values = list(dict.fromkeys(getattr(condition, part) for condition in sheet.board.conditions))
    values.sort(key=lambda value: value != getattr(Condition(), part))
    if len(values) < 2:
        return None
    rows = []
    for agent in sheet.ranked_agents:
        pools = [_under(agent, **{part: value}) for value in values]
        figures = []
        for value, pool in zip(values, pools, strict=True):
            effect = paired(pools[0], pool, apart_from=part)
            known = pool is not pools[0] and effect.scored
            notes = [f"{w.signed(effect.difference)} points ({w.signed_span(effect.interval)})"] if known else []
            figures.append(sheet.rate(pool, *notes, *_use(pool), agent=agent.name, **{part: value}))
        rows.append(Row(agent.name, figures))
    return Matrix(
        "",
        "Agent",
        values,
        rows,
        f"Points gained or lost are against {values[0]}, paired by task, with a 95% interval.",
    )


def _under(agent: RankedAgent, **parts: object) -> Pool:
    own = [column for column in agent.columns if parts.items() <= dict(column.cell.condition).items()]
    return Pool(tally for column in own for tally in column.tallies.values()).headline


def _use(pool: Pool) -> list[str]:
    steady = [f"pass^{pool.k} {w.percent(pool.pass_hat(pool.k), 0)}"] * (pool.k > 1)
    used = (
        [f"{w.tokens(pool.tokens_per_trial)} tokens, {w.dollars(pool.cost_per_trial)}"] if pool.tokens_per_trial else []
    )
    return steady + used
