"""The funnel as a page, which quotes none of the logs' words, and a page for each session that it gives as an example."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from worktrial.formats.record import dumps, printable
from worktrial.formats.session import Session
from worktrial.formats.text_files import write_text
from worktrial.mining.funnel import Example, FunnelRow, output_name
from worktrial.mining.pipeline import funnel_rows
from worktrial.mining.profile import Difference
from worktrial.mining.world.fidelity import ToolFidelity

_MOST_EXAMPLES = 300


def funnel_page(
    suite: str,
    rows: Sequence[FunnelRow],
    examples: Mapping[tuple[str, str], Sequence[tuple[Example, str]]],
    differences: Sequence[Difference],
    world: Sequence[ToolFidelity] = (),
) -> str:
    """Each example comes with the address of its page."""
    page = (
        _environment()
        .get_template("funnel.html")
        .render(
            suite=suite,
            rows=rows,
            widest=max(1, *(row.kept + row.rejected.total() for row in rows)),
            examples=examples,
            differences=differences,
            world=world,
            about=funnel_rows(),
            output_name=partial(output_name, stages=[row.stage for row in rows]),
        )
    )
    return printable(page)


def write_examples(
    examples: Mapping[tuple[str, str], Sequence[Example]], session_at: Callable[[int], Session | None], folder: Path
) -> dict[tuple[str, str], list[tuple[Example, str]]]:
    """In a folder beside the funnel. The last ones' pages go, as their sessions may have been excluded since."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    template, written = _environment().get_template("session.html"), 0
    linked: dict[tuple[str, str], list[tuple[Example, str]]] = {key: [] for key in examples}
    for (stage, reason), own in examples.items():
        for example in own if written < _MOST_EXAMPLES else ():
            written += 1
            session = None if reason == "excluded" else session_at(example.row)
            page = template.render(
                example=example, stage=stage, reason=reason, about=funnel_rows()[stage], session=session, dumps=dumps
            )
            write_text(folder / f"{written}.html", printable(page))
            linked[stage, reason].append((example, f"{folder.name}/{written}.html"))
    return linked


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("worktrial.report", "funnel_page"), autoescape=True, undefined=StrictUndefined
    )
