"""Sections that set agents against each other: harnesses, skills, reliability, cost, rubrics and the trend."""

from collections.abc import Iterator
from typing import NamedTuple

from worktrial.analysis.boards import RankedAgent
from worktrial.analysis.comparison import Question, compare
from worktrial.analysis.gates import Gates
from worktrial.analysis.pairing import paired
from worktrial.analysis.runs import Run
from worktrial.formats.run_folder import AgentEntry
from worktrial.report import wording as w
from worktrial.report.charts import Chart, Point, Series, amount_axis, named_axis, rate_axis
from worktrial.report.layout import Figure, Matrix, Row, Section, Sheet

_LONGEST_CURVE = 20
_LATEST_RUNS = 12


class _Parts(NamedTuple):
    harness: str
    model: str
    skill: str
    plain: str
    """The agent's name without its skill."""


def _parts(entry: AgentEntry) -> _Parts:
    plain, _, skill = entry.name.rpartition("+") if entry.configuration.get("skill") else (entry.name, "", "")
    harness, colon, model = plain.partition(":")
    if not colon or "/" in harness:
        harness, model = "built-in loop", plain
    named = {key: value for key in ("harness", "model") if isinstance(value := entry.configuration.get(key), str)}
    if named.get("harness", "loop") != "loop" and not colon:
        harness, model = named["harness"], named.get("model", model)
    return _Parts(harness, model, skill, plain)


def harnesses(sheet: Sheet) -> Iterator[Section]:
    parts = {agent: _parts(agent.entry) for agent in sheet.ranked_agents if not agent.entry.scripted}
    grid: dict[tuple[str, str], RankedAgent] = {}
    for agent, own in parts.items():
        if not own.skill:  # A second agent of the same harness and model gets a column of its own.
            grid[own.harness, agent.name if (own.harness, own.model) in grid else own.model] = agent
    if len({harness for harness, _ in grid}) > 1:
        models = list(dict.fromkeys(model for _, model in grid))

        def figure(agent: RankedAgent | None) -> Figure:
            if not agent:
                return Figure()
            price = agent.ranked.cost_per_success
            notes = [f"{w.dollars(price)} a success"] if price else []
            return sheet.rate(agent.ranked, *notes, agent=agent.name, ranked=1)

        rows = []
        for harness in dict.fromkeys(harness for harness, _ in grid):
            rows.append(Row(harness, [figure(grid.get((harness, model))) for model in models]))
        yield Section("harnesses", "Harness × model", matrices=[Matrix("", "Harness", models, rows)])


def skills(sheet: Sheet) -> Iterator[Section]:
    by_name = {agent.name: agent for agent in sheet.ranked_agents}
    rows = []
    for agent in sheet.ranked_agents:
        own = _parts(agent.entry)
        if own.skill and (plain := by_name.get(own.plain)):
            pairing = paired(plain.everything, agent.everything)
            effect = [f"95%: {w.signed_span(pairing.interval)}"]
            figures = [
                sheet.rate(pairing.base, agent=plain.name),
                sheet.rate(pairing.new, agent=agent.name),
                Figure(f"{w.signed(pairing.difference)} points", sheet.href(agent=agent.name), effect),
            ]
            rows.append(Row(own.skill, figures, plain.name))
    if rows:
        note = "Paired by task. A skill that distill wrote is run only on tasks that it was not written from."
        yield Section("skills", "Skills", note, matrices=[Matrix("", "Skill", ["Without", "With", "Effect"], rows)])


def reliability(sheet: Sheet) -> Iterator[Section]:
    charts = [*_curves(sheet), *_against_cost(sheet)]
    if charts:
        note = "pass^k is the chance that all of k trials of a task pass. A curve that falls is an agent that is right only some of the time."
        yield Section("reliability", "Reliability and cost", note if _largest_k(sheet) > 1 else "", charts)


def _largest_k(sheet: Sheet) -> int:
    return min(_LONGEST_CURVE, max((agent.ranked.k for agent in sheet.ranked_agents), default=1))


def _curves(sheet: Sheet) -> Iterator[Chart]:
    ks = range(1, _largest_k(sheet) + 1)
    series = []
    for e in sheet.ranked_agents:
        rates = [(k, rate) for k in ks if (rate := e.ranked.pass_hat(k)) is not None]
        href = sheet.href(agent=e.name, ranked=1)
        series.append(
            Series(
                e.name, sheet.styles[e.name], [Point(k - 1, r, f"pass^{k} {w.percent(r, 0)}", href) for k, r in rates]
            )
        )
    if len(ks) > 1:
        yield Chart("pass^k", named_axis("k, trials in a row", [str(k) for k in ks], 10), rate_axis("All pass"), series)


def _against_cost(sheet: Sheet) -> Iterator[Chart]:
    priced = any(agent.ranked.cost_per_trial for agent in sheet.ranked_agents)
    what, shown = ("cost", w.dollars) if priced else ("time", w.seconds)
    series = []
    for agent in sheet.ranked_agents:
        pool = agent.ranked
        amount = pool.cost_per_trial if priced else pool.mean_seconds
        if amount is not None and pool.rate is not None:
            title, href = (
                f"{w.percent(pool.rate, 0)} at {shown(amount)} a trial",
                sheet.href(agent=agent.name, ranked=1),
            )
            point = Point(amount, pool.rate, title, href, pool.interval)
            series.append(Series(agent.name, sheet.styles[agent.name], [point]))
    if series:
        axis = amount_axis(f"{what.capitalize()} a trial", [each.points[0].x for each in series], shown)
        yield Chart(f"Success against {what}", axis, rate_axis("Pass rate"), series)


def rubrics(sheet: Sheet) -> Iterator[Section]:
    matrices = []
    for judge in sorted({judge for agent in sheet.ranked_agents for judge in agent.everything.rubrics}):
        scores = {e.name: e.everything.rubrics[judge] for e in sheet.ranked_agents if judge in e.everything.rubrics}
        names = list(dict.fromkeys(name for own in scores.values() for name in own))
        rows = []
        for agent, own in scores.items():
            href = sheet.href(agent=agent, mark=f"judged by {judge.identity}")
            scored = {name: Figure(f"{score:.2f}", href, shade=score) for name, score in own.items()}
            rows.append(Row(agent, [scored.get(name, Figure()) for name in names]))
        columns = [w.words(name).capitalize() or "Overall" for name in names]
        matrices.append(Matrix(f"Judged by {judge.identity}, {judge.route} route", "Agent", columns, rows))
    if matrices:
        note = "A model's marks, from 0 to 1. Each judge and route has its own table, as their scores do not compare."
        if spent := sum(agent.everything.judge_cost_usd for agent in sheet.ranked_agents):
            note += f" Judging cost {w.dollars(spent)}, which is in no agent's cost."
        yield Section("rubrics", "Rubric scores", note, matrices=matrices)


def _names_in(line: list[tuple[Run, str]]) -> str:
    return " → ".join(dict.fromkeys(name for _, name in line))


def trend(sheet: Sheet) -> Iterator[Section]:
    runs = sheet.board.runs
    lines = {_names_in(line): line for line in sheet.board.series}
    figures: dict[tuple[int, str], Figure] = {}
    series = []
    for title, line in lines.items():
        points, before = [], None
        for run, agent in line:
            n, pool = runs.index(run), run.pool_of(agent)
            notes = [agent] * (agent != title)
            if before and n >= len(runs) - _LATEST_RUNS:
                (change,) = compare([Question(agent, agent, before, pool, share=run.share_of_alarms)], Gates())
                notes.append(
                    w.words(change.verdict) + f", {w.signed(change.difference)}" * (change.difference is not None)
                )
            shown, before = pool.headline, pool
            figures[n, title] = figure = sheet.rate(shown, *notes, agent=agent, run=run.name)
            if shown.rate is not None:
                points.append(
                    Point(n, shown.rate, f"{run.name} {w.percent(shown.rate, 0)}", figure.href, shown.interval)
                )
        series.append(Series(title, sheet.styles[line[-1][1]], points))
    if not series:
        return
    chart = Chart("Pass rate", named_axis("Run", [run.name[-14:] for run in runs], 4), rate_axis("Pass rate"), series)
    rows = []
    for n, run in enumerate(runs):
        cells = [figures.get((n, title), Figure()) for title in lines]
        rows.append(Row(run.name, cells, run.manifest.created[:16].replace("T", " ")))
    note = "The rest of this report uses each agent's latest run. Each change is against its run before, on the tasks that both share."
    yield Section("trend", "Trend across runs", note, [chart], [Matrix("", "Run", list(lines), rows[-_LATEST_RUNS:])])
