from pathlib import Path
from typing import Annotated

import typer

from worktrial.cli import options as o
from worktrial.jobs.arguments import conditions


def command(
    suite: o.SuiteName,
    task: o.TaskGlobs = None,
    each: o.Each = None,
    seed: o.Seed = 0,
    difficulty: o.Levels = None,
    dial: o.Dials = None,
    fresh_days: o.FreshDays = False,
    scale: o.Scales = "1",
    tools: o.Tiers = "curated",
    faults: o.Faults = "none",
    against: Annotated[
        list[Path] | None, typer.Option(metavar="LOGS", help="Flag tasks that no longer match these logs; repeatable.")
    ] = None,
    world: o.World = None,
    work: o.Work = None,
    allow_checks: o.AllowChecks = None,
    config: o.Config = None,
    as_json: o.AsJson = False,
) -> None:
    """Prove that each task passes correct work and fails wrong work."""
    from worktrial.cli.output import exit_with, print_json
    from worktrial.formats.settings import read_settings
    from worktrial.jobs.check import check
    from worktrial.jobs.suites import open_suite
    from worktrial.report.terminal import say
    from worktrial.report.wording import count
    from worktrial.runner.options import RunOptions

    options = RunOptions(
        seed=seed,
        fresh_days=fresh_days,
        world=world,
        work=work,
        allow_checks=tuple(allow_checks or ()),
        **conditions(scale, tools, faults),
    )
    opened, settings = (
        open_suite(suite, seed=seed, tasks=task or (), each=each, difficulty=difficulty, dials=dial or ()),
        read_settings(config),
    )
    checked = check(opened, options, settings, against or ())
    if as_json:
        print_json(checked)
    else:
        for unsound in checked.unsound:
            say(f"{unsound.task}: {unsound.reason}", "red")
        for entry in checked.stale:
            say(f"{entry.task}: stale: {entry.reason}", "red")
        for differing in checked.disagreements:
            say(f"{differing.task}: your system and the log disagree: {differing.reason}", "red")
        for name in checked.unproven:
            say(f"{name}: unproven, as it has no reference", "yellow")
        caught = f"{checked.mutants_caught:,} of {checked.mutants:,} mutants caught"
        say(f"{count(checked.tasks, 'task')}, {len(checked.unsound)} unsound; {caught}")
        if world:
            say(f"{world} and the logs disagree on {count(len(checked.disagreements), 'task')}")
        if against:
            say(f"{len(checked.stale):,} no longer match the logs")
    exit_with(checked.exit_code)
