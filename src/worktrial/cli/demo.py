from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from worktrial.cli.options import AsJson

if TYPE_CHECKING:
    from worktrial.jobs.demo import Story


def command(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where to work.")] = Path("worktrial-demo"),
    no_open: Annotated[bool, Option("--no-open", help="Do not open the report in a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Mine an agent's logs, break its prompt, and see the gate go red and then green. Needs no key or network."""
    from worktrial.cli.browser import open_in_browser
    from worktrial.cli.output import conclude
    from worktrial.jobs.demo import demo, story
    from worktrial.report.terminal import say, say_in_lines

    told = story(output / "story")
    for line in _told(told):
        say_in_lines(line, stderr=as_json)
    _, finished = demo(output)
    say("\nHarder sample logs, with three scripted agents side by side:", stderr=as_json)
    conclude([finished.run], output / "run" / "report.html", as_json=as_json)
    if not no_open:
        open_in_browser(told.report.resolve().as_uri())


def _told(story: "Story") -> Iterator[str]:
    from worktrial.analysis.boards import Board
    from worktrial.analysis.groups import groups_of
    from worktrial.report import causes
    from worktrial.report.wording import percent, words

    red, green, (largest, *_) = story.red.worst, story.green.worst, groups_of(Board([story.broken]))
    yield "A returns desk follows its prompt. It is a small program, and no model."
    yield f"1. Its {story.mined.sessions} logged sessions give {red.tasks} proven tasks. It passes {percent(red.base.pass_rate, 0)}."
    yield f"2. Somebody shortens the prompt. It passes {percent(red.new.pass_rate, 0)}, and the gate says: {words(red.verdict)}."
    yield f"3. The report says why: {causes.headline(largest)}."
    yield f"4. The lost line is put back. It passes {percent(green.new.pass_rate, 0)}, and the gate says: {words(green.verdict)}."
    yield f"Step 3's report is {story.report}. docs/tutorial.md has you take each step yourself."
