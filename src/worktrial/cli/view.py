from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from typer import Argument, Option

from worktrial.cli.options import AsJson


def command(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders, finished or still running.")],
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="By default, any that is free.")] = 0,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    trial: Annotated[str | None, Option(metavar="ADDRESS", help="Open on this trial, as report.html names it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Browse, search and label every trial, on this machine alone."""
    from worktrial.cli.browser import open_in_browser
    from worktrial.formats.record import dumps
    from worktrial.jobs.view import view

    def announce(address: str) -> None:
        address += f"#trial/{quote(trial)}" if trial else ""
        print(dumps({"url": address}) if as_json else f"Viewing at {address} (Ctrl-C to stop)", flush=True)
        if not no_open:
            open_in_browser(address)

    with suppress(KeyboardInterrupt):
        view(runs, port, announce)
