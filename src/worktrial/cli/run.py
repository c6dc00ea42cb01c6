import gc
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from worktrial.cli import options as o
from worktrial.jobs.arguments import conditions


def command(
    suite: o.SuiteName,
    agent: o.Agents,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="RUN", help="The run folder; the same command resumes.")
    ] = None,
    k: Annotated[int, Option("-k", "--trials", min=1, max=100_000, metavar="TRIALS", help="Trials of each task.")] = 3,
    task: o.TaskGlobs = None,
    each: o.Each = None,
    seed: o.Seed = 0,
    difficulty: o.Levels = None,
    dial: o.Dials = None,
    fresh_days: o.FreshDays = False,
    scale: o.Scales = "1",
    tools: o.Tiers = "curated",
    faults: o.Faults = "none",
    judge: o.Judge = None,
    user_model: Annotated[str | None, Option(metavar="MODEL", help="A model that voices the requester.")] = None,
    operator: Annotated[
        Literal["scripted", "terminal"], Option(help="Who takes handoffs: the task's script, or you.")
    ] = "scripted",
    sandbox: o.Sandbox = None,
    skill: Annotated[list[str] | None, Option(metavar="DIR", help="A SKILL.md folder to compare; repeatable.")] = None,
    prompt: Annotated[
        list[str] | None, Option(metavar="FILE", help="A system prompt to compare, or `original`; repeatable.")
    ] = None,
    world: o.World = None,
    work: o.Work = None,
    allow_checks: o.AllowChecks = None,
    live_writes: Annotated[bool, Option("--live-writes", help="Send writes to your own MCP servers.")] = False,
    concurrency: Annotated[int, Option(min=1, max=10_000, metavar="N", help="Trials at once, in all.")] = 16,
    workers: Annotated[int | None, Option(min=1, max=256, metavar="N", help="Local processes to use.")] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A dask.distributed scheduler to use.")] = None,
    max_cost: Annotated[float | None, Option(min=0, metavar="USD", help="Stop when the run has cost this.")] = None,
    stop_early: Annotated[
        str | None, Option(metavar="BASELINE", help="Stop once the gate's answer against this is known.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only give trials, likely cost and detectable drop.")] = False,
    config: o.Config = None,
    as_json: o.AsJson = False,
) -> None:
    """Run agents on a suite, and report how reliably they pass."""
    from worktrial.cli.output import conclude
    from worktrial.formats.settings import read_settings
    from worktrial.jobs.documents import INCOMPLETE
    from worktrial.jobs.run import run_showing_progress
    from worktrial.jobs.suites import open_suite
    from worktrial.report.terminal import say, warn
    from worktrial.runner.options import RunOptions

    options = RunOptions(
        k=k,
        seed=seed,
        fresh_days=fresh_days,
        judge=judge,
        user_model=user_model,
        operator=operator,
        sandbox=sandbox,
        skills=tuple(skill or ()),
        prompts=tuple(prompt or ()),
        world=world,
        work=work,
        allow_checks=tuple(allow_checks or ()),
        live_writes=live_writes,
        concurrency=concurrency,
        workers=workers,
        cluster=cluster,
        max_cost=max_cost,
        stop_early=stop_early,
        **conditions(scale, tools, faults),
    )
    settings, chosen = (
        read_settings(config),
        open_suite(suite, seed=seed, tasks=task or (), each=each, difficulty=difficulty, dials=dial or ()),
    )
    if dry_run:
        from worktrial.cli.dry_run import show_forecast
        from worktrial.jobs import dry_run as job

        show_forecast(job.dry_run(chosen, agent, output, settings, options), options, as_json=as_json)
        return
    gc.freeze()  # The modules and the suite last as long as the run, so no collection need walk them.
    try:
        finished = run_showing_progress(chosen, agent, output, settings, options)
    except KeyboardInterrupt:
        say("Stopped. Finished trials are kept: repeat the command to go on.", stderr=True)
        raise typer.Exit(INCOMPLETE) from None
    warn(*finished.warnings)
    conclude([finished.run], finished.run.path / "report.html", as_json=as_json)
