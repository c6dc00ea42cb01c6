"""Sections on how far an agent holds as the work gets harder, and on the traps that it falls into."""

from collections import Counter
from collections.abc import Iterator, Sequence

from worktrial.analysis.boards import RankedAgent
from worktrial.analysis.pools import Pool
from worktrial.formats.difficulty import DIALS
from worktrial.formats.traps import TRAPS
from worktrial.report import wording as w
from worktrial.report.layout import Figure, Matrix, Row, Section, Sheet

_HOLDS_AT = 0.8


def difficulty(sheet: Sheet) -> Iterator[Section]:
    conditions = sheet.board.conditions
    settings = sorted({(each.dial, each.difficulty or 0) for each in conditions if each.difficulty or each.dial})
    if not settings:
        return
    rows = []
    for dial, level in settings:
        figures = [_figure(sheet, agent, level or None, dial) for agent in sheet.ranked_agents]
        name = ", ".join(filter(None, [f"difficulty {level}" if level else "", dial]))
        rows.append(Row(name, figures, DIALS.get(dial.partition("=")[0], "")))
    note = " ".join(_reach(agent, settings) for agent in sheet.ranked_agents if len(settings) > 1)
    table = Matrix(
        "", "Setting", [agent.name for agent in sheet.ranked_agents], rows, "A strict pass has every case right."
    )
    yield Section("difficulty", "Difficulty", note, matrices=[table])


def traps(sheet: Sheet) -> Iterator[Section]:
    counts = sum((agent.everything.traps for agent in sheet.ranked_agents), Counter[str]())
    rows = []
    for trap, _ in counts.most_common():
        figures = []
        for agent in sheet.ranked_agents:
            own = agent.everything.traps
            href = sheet.href(agent=agent.name, mark="failed")
            figures.append(
                Figure(f"{own[trap]:,}", href, shade=own[trap] / own.total(), alarm=True) if own[trap] else Figure("0")
            )
        rows.append(Row(w.words(trap).capitalize(), figures, TRAPS.get(trap, "")))
    if rows:
        note = "The cases that were missed, each under the mistake that would leave it just as the agent did."
        yield Section(
            "traps", "Traps", note, matrices=[Matrix("", "Trap", [a.name for a in sheet.ranked_agents], rows)]
        )


def _pool(agent: RankedAgent, level: int | None, dial: str) -> Pool:
    return agent.everything.where(lambda tally: (tally.condition.difficulty, tally.condition.dial) == (level, dial))


def _figure(sheet: Sheet, agent: RankedAgent, level: int | None, dial: str) -> Figure:
    pool = _pool(agent, level, dial)
    notes = [] if pool.items_right is None else [f"{w.percent(pool.items_right)} of cases right"]
    return sheet.rate(pool, *notes, agent=agent.name, difficulty=level, dial=dial or None)


def _reach(agent: RankedAgent, settings: Sequence[tuple[str, int]]) -> str:
    """Says where it passes four trials in five, and where it does not."""
    held: list[str] = []
    broken: list[str] = []
    for dial, level in settings:
        if (rate := _pool(agent, level or None, dial).rate) is not None:
            (held if rate >= _HOLDS_AT else broken).append(dial or f"difficulty {level}")
    parts = [f"{verb} {', '.join(names)}" for verb, names in (("holds at", held), ("breaks at", broken)) if names]
    return f"{agent.name} {', but '.join(parts)}." if parts else ""
