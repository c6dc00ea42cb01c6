"""The command line: one thin file for each command. Each imports its job only when it runs, to keep --help quick."""

import atexit
import gc
import os
import sys
from typing import Annotated

import typer

from worktrial.cli import (
    baseline,
    calibrate,
    check,
    compare,
    demo,
    distill,
    doctor,
    export,
    grade,
    items,
    list_tasks,
    logs,
    mine,
    play,
    report,
    review,
    run,
    schema,
    serve,
    unpack,
    view,
)
from worktrial.formats.errors import InputError

app = typer.Typer(
    help="Give an AI agent a work trial before you rely on it.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS = {
    "demo": demo.command,
    "logs": logs.command,
    "mine": mine.command,
    "review": review.command,
    "list": list_tasks.command,
    "check": check.command,
    "play": play.command,
    "run": run.command,
    "unpack": unpack.command,
    "grade": grade.command,
    "calibrate": calibrate.command,
    "report": report.command,
    "compare": compare.command,
    "view": view.command,
    "export": export.command,
    "baseline": baseline.command,
    "items": items.command,
    "distill": distill.command,
    "doctor": doctor.command,
    "serve": serve.command,
    "schema": schema.command,
}
for _name, _command in COMMANDS.items():
    app.command(_name)(_command)  # type: ignore[type-var, unused-ignore]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"worktrial {version('worktrial')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    # Trials make many short-lived objects and few cycles, so the usual pace of collection is mostly waste.
    gc.set_threshold(15_000)
    atexit.register(gc.freeze)  # Else the last collection walks every module, only for the process to end.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="worktrial")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename or 'worktrial'}: {error.strerror or error}.", file=sys.stderr)
        sys.exit(2)
