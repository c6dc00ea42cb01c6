import sys
from typing import Annotated

from typer import Exit, Option

from worktrial.cli.options import AllowChecks, Config, Dials, FreshDays, Levels, Sandbox, Seed, SuiteName, Work, World


def command(
    suite: SuiteName,
    task: Annotated[str, Option(metavar="ID", help="The task to play.")],
    seed: Seed = 0,
    difficulty: Levels = None,
    dial: Dials = None,
    fresh_days: FreshDays = False,
    scale: Annotated[int, Option(min=1, metavar="N", help="The company's data scale.")] = 1,
    tools: Annotated[str, Option(metavar="TIER", help="curated, api, sql, cli or web.")] = "curated",
    faults: Annotated[str, Option(metavar="PROFILE", help="none, flaky, harsh, redesign, or your own.")] = "none",
    sandbox: Sandbox = None,
    world: World = None,
    work: Work = None,
    allow_checks: AllowChecks = None,
    config: Config = None,
    as_json: Annotated[bool, Option("--json", help="Speak JSON lines, as on a pipe.")] = False,
) -> None:
    """Take the agent's seat in one task, and be graded.

    On a pipe, send {"call": NAME, "arguments": {...}} or {"say": TEXT}, one to a line.
    """
    from worktrial.cli.players import PipePlayer, TerminalPlayer
    from worktrial.formats.errors import InputError
    from worktrial.formats.settings import read_settings
    from worktrial.jobs.documents import INCOMPLETE
    from worktrial.jobs.play import play
    from worktrial.jobs.suites import open_suite
    from worktrial.runner.options import RunOptions

    chosen = open_suite(suite, seed=seed, tasks=[task], difficulty=difficulty, dials=dial or ())
    if len(chosen.tasks) > 1:
        raise InputError(f'"{task}" names {len(chosen.tasks)} tasks. Give one, such as {chosen.tasks[0].id}.', suite)
    player = PipePlayer() if as_json or not sys.stdin.isatty() else TerminalPlayer()
    options = RunOptions(
        seed=seed,
        fresh_days=fresh_days,
        scales=(scale,),
        tools=(tools,),
        faults=(faults,),
        sandbox=sandbox,
        world=world,
        work=work,
        allow_checks=tuple(allow_checks or ()),
    )
    verdict = play(chosen, chosen.tasks[0], player, options, read_settings(config))
    player.judged(verdict)
    if verdict.is_error:
        raise Exit(INCOMPLETE)
