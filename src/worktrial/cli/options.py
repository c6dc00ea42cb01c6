"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

AsJson = Annotated[bool, Option("--json", help="Print one JSON document, and all else to standard error.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings; by default ./worktrial.toml.")]
LogPaths = Annotated[list[Path], Argument(metavar="PATH...", help="Log files or folders.")]
Seed = Annotated[int, Option(metavar="N", help="The same seed gives the same test.")]
SuiteName = Annotated[str, Argument(metavar="SUITE", help="A folder of tasks.")]
TaskGlobs = Annotated[list[str] | None, Option("--task", metavar="GLOB", help="Only these tasks; repeatable.")]
Each = Annotated[
    int | None,
    Option(min=1, max=1000, metavar="N", help="Tasks of each scenario of a built-in suite; 2 for operations."),
]
Levels = Annotated[
    str | None, Option("--difficulty", metavar="1..5", help="How hard `projects` is; 3 by default, or a list.")
]
Dials = Annotated[
    list[str] | None, Option("--dial", metavar="NAME=LEVELS", help="Set one dial apart, as in items=1,5; repeatable.")
]
FreshDays = Annotated[bool, Option("--fresh-days", help="Start each working day of a task with an empty context.")]
Agents = Annotated[
    list[str],
    Option("--agent", metavar="AGENT", help="A model, HARNESS:MODEL, python:MODULE:FUNCTION or a name; repeatable."),
]
Scales = Annotated[str, Option("--scale", metavar="1,16", help="The company's data scales.")]
Tiers = Annotated[
    str, Option("--tools", metavar="TIERS", help="Tool tiers: curated, api, sql, cli, web, or an MCP server's name.")
]
Faults = Annotated[
    str, Option("--faults", metavar="PROFILES", help="Fault profiles: none, flaky, harsh, redesign, or your own.")
]
Judge = Annotated[
    str | None, Option(metavar="MODEL", help="The model that grades rubrics; A,B for a panel, A*3 for repeats.")
]
World = Annotated[
    str | None,
    Option("--world", metavar="WORLD", help="Your own system answers, writes too: python:MODULE:FUNCTION or a name."),
]
Work = Annotated[
    str | None, Option(metavar="DIR", help="For --world: the suite's pseudonyms, if they are not in SUITE.work.")
]
AllowChecks = Annotated[
    list[str] | None, Option(metavar="MODULE", help="Let tasks run this module's functions as checks; repeatable.")
]
Sandbox = Annotated[
    Literal["bubblewrap", "docker", "podman", "opensandbox", "none"] | None,
    Option(help="Where shells and harnesses run."),
]
