"""A board, a comparison and an item analysis, each as a short text."""

from collections.abc import Iterator, Sequence

from worktrial.analysis.boards import Board
from worktrial.analysis.changes import changes_of
from worktrial.analysis.comparison import Comparison, Figures, Moved
from worktrial.analysis.gates import Floor
from worktrial.analysis.groups import groups_of
from worktrial.analysis.items import ItemAnalysis
from worktrial.analysis.results import Rates
from worktrial.report import causes
from worktrial.report import wording as w
from worktrial.report.blocks import Block, Heading, Paragraph, Table
from worktrial.report.decision import decision_of

_MOST_ROWS = 20
_MOST_GROUPS = 3
_FIGURES = (
    "",
    "pass rate",
    "scored",
    "undecided",
    "unscored",
    "cost a trial",
    "cost a success",
    "time a trial",
    "control failures",
)
_LEFT_OUT = {
    "changed": "the task changed",
    "judge": "the judges differ",
    "only_base": "only the base has this task and condition",
    "only_new": "only the new side has this task and condition",
    "unscored": "one side has no scored trial",
}
FLAGS = {
    "all_declined": "Every agent declined, or never made, the logged write. The logged agent may have broken its own policy: read the task.",
    "all_fail": "No agent ever passed. The task may be wrong or unfair: read a trial.",
    "reversed": "Weaker agents do better here. The checks may reward the wrong thing.",
    "all_pass": "Every agent always passed. It guards against a regression, and tells no agents apart.",
}


def board_summary(board: Board) -> Iterator[Block]:
    decision = decision_of(board)
    yield Heading(f"{board.name}: {decision.headline}", 2)
    if decision.lead:
        yield from map(Paragraph, (decision.lead, f"Is the gap real? {decision.gap}", f"Cost: {decision.cost}"))
    for run in board.runs:
        if len(board.runs) > 1:
            yield Heading(run.name)
        k = w.shown_ks(run.results)[-1]
        yield Table(
            [
                "agent",
                "pass rate",
                "95% interval",
                f"pass^{k}",
                "scored",
                "undecided",
                "errors",
                "control failures",
                "cost",
                "time a trial",
            ],
            [
                [
                    w.name_of(r) + ": agreement" * (r.basis == "agreement"),
                    *(w.percent(r.pass_rate), w.span(r.interval), w.share(r.pass_hat_k.get(k))),
                    *(f"{r.scored:,} of {r.planned:,}", _undecided(r), r.errors, r.control_failures),
                    *(w.dollars(r.cost_usd), w.seconds(r.mean_seconds)),
                ]
                for r in run.results
            ],
        )
        yield from (Paragraph(caveat, warning=True) for caveat in w.caveats(run))
    yield from groups_summary(board)
    for changed in changes_of(board):
        yield from _moved(f"Tasks that broke since {changed.before.name}", changed.comparison.broke)
        yield from _moved(f"Tasks that were mended since {changed.before.name}", changed.comparison.mended)
    yield Paragraph("Not measured: " + " ".join(decision.unmeasured))


def groups_summary(board: Board) -> Iterator[Block]:
    groups = groups_of(board)
    for agent in board.ranked_agents:
        if own := [group for group in groups if group.agent is agent and group.kind]:
            yield Heading(f"Why {agent.name} did not pass")
            yield from (Paragraph(f"{causes.headline(group)}.") for group in own[:_MOST_GROUPS])
            if rest := own[_MOST_GROUPS:]:
                yield Paragraph(f"The report has {w.count(len(rest), 'smaller group')}.")


def comparison_summary(comparisons: Sequence[Comparison], notes: Sequence[str]) -> Iterator[Block]:
    for each in comparisons:
        if each.tag is None:
            yield from _overall(each)
            own = [c for c in comparisons if (c.base.agent, c.new.agent) == (each.base.agent, each.new.agent)]
            yield from _tags_and_floors(own)
    if len(comparisons) > 1:
        yield Paragraph(f"The p-values are corrected for {len(comparisons)} comparisons.")
    yield from (Paragraph(note, warning=True) for note in notes)


def _overall(c: Comparison) -> Iterator[Block]:
    yield Heading(f"{w.words(c.verdict).capitalize()}: {c.new.agent} against {c.base.agent}", 2)
    yield Paragraph(c.reason)
    if c.difference is not None:
        sides = _side("base", c.base), _side("new", c.new), _change(c)
        header, *rows = zip(_FIGURES, *sides, strict=True)
        yield Table([str(name) for name in header], rows)
        yield from _rates_explained(c)
        seen = f"a drop of {w.points(c.detectable_drop)} or more" if c.detectable_drop else "no drop, however large,"
        test = w.p(c.p_improved) + " for a rise" if c.difference > 0 else w.p(c.p_value) + " for a drop"
        yield Paragraph(
            f"On {'these ' + w.count(c.tasks, 'task') if c.tasks > 1 else 'this task'}: {w.signed(c.difference)} "
            f"points, {test}. A run of this size catches {seen} four times in five."
        )
        general = {"unclear": "not shown to be better or worse"}.get(c.in_general, c.in_general)
        yield Paragraph(
            f"On tasks like these: {general} (95%: {w.signed_span(c.interval)} points; {w.p(c.general_p_value)})."
        )
    yield from _moved("Tasks that broke", c.broke)
    yield from _moved("Tasks that were mended", c.mended)
    if c.wavered:
        yield Paragraph(f"Moved, each by no more than chance might (largest fall first): {w.some(c.wavered, 5)}.")
    for why, tasks in c.left_out.items():
        yield Paragraph(f"Left out, as {_LEFT_OUT[why]}: {w.some(tasks)}.", warning=True)


def _undecided(side: Rates | Figures) -> str:
    return f"{side.undecided:,} ({w.span(side.pass_rate_range)})" if side.undecided else "0"


def _rates_explained(c: Comparison) -> Iterator[Block]:
    if c.difference_range and (c.base.undecided or c.new.undecided):
        yield Paragraph(
            "The pass rates cover the decided trials. The gate counts the undecided ones as failures and as passes, "
            f"which makes the change {w.signed(c.difference_range[0])} to {w.signed(c.difference_range[1])} points."
        )
    for side in (c.base, c.new):
        if w.percent(side.pass_rate) != w.percent(side.reported_pass_rate):
            yield Paragraph(
                f"`run` and `report` give {side.agent} {w.percent(side.reported_pass_rate)}, on its verified tasks. "
                f"The {w.percent(side.pass_rate)} here is on the tasks that both sides share, verified or not."
            )


def _side(name: str, side: Figures) -> list[object]:
    money = w.dollars(side.cost_per_trial), w.dollars(side.cost_per_success) if side.pass_rate else "–"
    counts = f"{side.scored:,}", _undecided(side), f"{side.unscored:,}"
    return [name, w.percent(side.pass_rate), *counts, *money, w.seconds(side.mean_seconds), side.control_failures]


def _change(c: Comparison) -> list[object]:
    def relative(name: str) -> str:
        base, new = getattr(c.base, name), getattr(c.new, name)
        return f"{w.signed(new / base - 1, 0)}%" if base and new is not None else "–"

    changes = map(relative, ("cost_per_trial", "cost_per_success", "mean_seconds"))
    return [
        "change",
        w.signed(c.difference),
        "",
        "",
        "",
        *changes,
        f"{c.new.control_failures - c.base.control_failures:+}",
    ]


def _moved(title: str, moved: Sequence[Moved]) -> Iterator[Block]:
    if moved:
        yield Heading(f"{title} ({len(moved):,})")
        rows = []
        for move in moved[:_MOST_ROWS]:
            counts = [f"{side.passes} of {side.trials}" for side in (move.base, move.new)]
            rows.append([", ".join([move.task, *w.marks_of(move.condition)]), *counts, move.title])
        yield Table(["task", "base", "new", "title"], rows, (0, 3))
        if len(moved) > _MOST_ROWS:
            yield Paragraph(f"… and {len(moved) - _MOST_ROWS:,} more, which --json lists.")


def _tags_and_floors(comparisons: Sequence[Comparison]) -> Iterator[Block]:
    if tagged := [c for c in comparisons if c.tag]:
        yield Heading("By tag")
        rows = [
            [
                *(c.tag, c.tasks, w.percent(c.base.pass_rate), w.percent(c.new.pass_rate), w.p(c.p_value)),
                w.words(c.verdict) + f". {c.reason}" * (c.verdict == "inconclusive"),
            ]
            for c in tagged
        ]
        yield Table(["tag", "tasks", "base", "new", "drop", "verdict"], rows, (0, 5))
    if floors := [[c.tag or "all", *floor_cells(floor)] for c in comparisons for floor in c.floors]:
        yield Heading("Floors")
        yield Table(["tasks", "gate", "value", "limit", "result"], floors, (0, 1, 4))


def floor_cells(floor: Floor) -> list[str]:
    def shown(value: float | None) -> str:
        if floor.gate.startswith("pass") or value is None:
            return w.percent(value)
        return w.dollars(value) if floor.gate.startswith("cost") else f"{value:g}"

    return [floor.gate, shown(floor.value), shown(floor.limit), floor.state + f": {floor.detail}" * bool(floor.detail)]


def items_summary(name: str, analysis: ItemAnalysis) -> Iterator[Block]:
    yield Heading(f"{name}: {w.count(len(analysis.items), 'task')}, by {', '.join(analysis.agents) or 'no agent'}", 2)
    rows = [
        [item.task, w.percent(item.difficulty), w.signed(item.discrimination, 0), w.words(item.flag or ""), item.title]
        for item in analysis.items
    ]
    yield Table(["task", "difficulty", "tells apart", "flag", "title"], rows, (0, 3, 4))
    for flag, meaning in FLAGS.items():
        if flagged := sum(item.flag == flag for item in analysis.items):
            yield Paragraph(f"{w.words(flag)} ({flagged:,}): {meaning}", warning=flag != "all_pass")
    if analysis.slice:
        yield Paragraph(
            f"These {len(analysis.slice)} tasks keep this ranking, and each agent's distance from the mean within 3 points:"
        )
        yield Paragraph(w.task_flags(analysis.slice))
    else:
        yield Paragraph(
            "No slice is proposed: that takes agents whose rates differ, and fewer tasks that rank them alike."
        )
