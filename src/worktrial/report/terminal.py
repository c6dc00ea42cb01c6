"""Tables in the terminal. Text from logs and agents is never read as markup or as an escape code."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, TextIO

from worktrial.analysis.boards import boards_of
from worktrial.analysis.results import Rates
from worktrial.analysis.runs import Run
from worktrial.formats.session import Skipped
from worktrial.report import wording
from worktrial.report.blocks import Block, Heading, Paragraph
from worktrial.report.decision import decision_of
from worktrial.report.summaries import groups_summary

if TYPE_CHECKING:  # Rich is loaded on first use: a run in a log has no need of it until its end.
    from rich.console import Console
    from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PIPED_WIDTH = 200
_MOST_SKIPPED = 20


def plain(text: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(_CONTROL.sub("\ufffd", str(text)), style)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    return Console(stderr=stderr, highlight=False, width=None if _has_a_width(stream) else _PIPED_WIDTH)


def _has_a_width(stream: TextIO) -> bool:
    return stream.isatty() or os.environ.get("COLUMNS", "").isdecimal()


def say(text: object, style: str = "", *, stderr: bool = False) -> None:
    console(stderr=stderr).print(plain(text, style), soft_wrap=True)


def say_in_lines(text: str, style: str = "", *, stderr: bool = False) -> None:
    """Prose, broken between words where it is known how wide the reader's screen is."""
    if _has_a_width(sys.stderr if stderr else sys.stdout):
        text = fill(text, console(stderr=stderr).width, break_long_words=False, break_on_hyphens=False)
    say(text, style, stderr=stderr)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, text_columns: Sequence[int] = (0,)) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, title in enumerate(header):
        is_text = index in text_columns  # Where room is short, words give way and figures do not.
        table.add_column(plain(title), justify="left" if is_text else "right", overflow="fold", no_wrap=not is_text)
    for row in rows:
        table.add_row(*map(plain, row))
    console().print(table)


def show_blocks(blocks: Iterable[Block], *, stderr: bool = False) -> None:
    for block in blocks:
        if isinstance(block, Heading):
            say_in_lines(block.text, "bold", stderr=stderr)
        elif isinstance(block, Paragraph):
            say_in_lines(block.text, "yellow" if block.warning else "", stderr=stderr)
        elif not stderr:
            show_table(block.header, block.rows, text_columns=block.text_columns)


def show_decisions(runs: Sequence[Run]) -> None:
    for board in boards_of(runs):
        show_blocks(groups_summary(board))
        if board.gaps:
            decision = decision_of(board)
            say_in_lines(f"{decision.headline}.", "bold")
            say_in_lines(f"Is the gap real? {decision.gap}")


def show_results(run: Run) -> None:
    rows: list[tuple[str, Rates]] = []
    for result in run.results:
        name = wording.name_of(result)
        rows.append((name if result.basis == "verified" else f"{name}: agreement", result))
        if result.basis == "verified" and result.unverified:
            rows.append(("  unverified: agreement", result.unverified))
    k = wording.shown_ks(run.results)[-1]
    cells = []
    for name, rates in rows:
        repeated = [wording.share(rates.pass_hat_k.get(k)), wording.share(rates.pass_at_k.get(k))]
        cells.append([name, wording.percent(rates.pass_rate), wording.span(rates.interval), *repeated])
    show_table(["agent", "pass rate", "95% interval", f"pass^{k}", f"pass@{k}"], cells)
    details = []
    for result in run.results:
        counts = result.tasks, f"{result.scored:,}/{result.planned:,}", result.undecided, result.errors
        details.append(
            [wording.name_of(result), *counts, wording.dollars(result.cost_usd), wording.seconds(result.mean_seconds)]
        )
    show_table(["agent", "tasks", "scored", "undecided", "errors", "cost", "time"], details)
    if many := [result for result in run.results if result.items_right is not None]:
        shares = [
            [wording.name_of(each), wording.percent(each.items_right), wording.words(next(iter(each.traps), ""))]
            for each in many
        ]
        show_table(["agent", "cases right", "commonest trap"], shares, text_columns=(0, 2))
    if rubrics := [(result, rubric) for result in run.results for rubric in result.rubrics]:
        show_table(
            ["agent", "judge", "route", "rubric score"],
            [[wording.name_of(r), rubric.judge, rubric.route, wording.share(rubric.score)] for r, rubric in rubrics],
            text_columns=(0, 1, 2),
        )
    for caveat in wording.caveats(run):
        say_in_lines(caveat, "yellow")


def warn_of_skipped(skipped: Sequence[Skipped]) -> None:
    for entry in skipped[:_MOST_SKIPPED]:
        place = f"{entry.file}:{entry.line}" if entry.line else entry.file
        say(f"{place}: skipped: {entry.reason}", "yellow", stderr=True)
    if len(skipped) > _MOST_SKIPPED:
        say(f"… and {len(skipped) - _MOST_SKIPPED:,} more, which --json lists.", "yellow", stderr=True)


def warn(*warnings: str) -> None:
    for warning in warnings:
        say(warning, "yellow", stderr=True)
