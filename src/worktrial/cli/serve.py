import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

from worktrial.cli.options import Config, Seed
from worktrial.formats.errors import InputError

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from worktrial.jobs.serve import Served


def command(
    seed: Seed = 0,
    scale: Annotated[int, Option(metavar="N", help="The company's data scale.")] = 1,
    faults: Annotated[
        str, Option(metavar="PROFILE", help="none, flaky, harsh, redesign, or a file of your own.")
    ] = "none",
    tools: Annotated[
        str, Option(metavar="TIER", help="The tier that MCP offers: curated, api, sql, cli or web.")
    ] = "curated",
    port: Annotated[int, Option(metavar="N", help="By default, any free one.")] = 0,
    callers: Annotated[
        list[str] | None, Option("--as", metavar="EMPLOYEE", help="Give a token with their permissions; repeatable.")
    ] = None,
    token: Annotated[str | None, Option(metavar="TEXT", help="Use this token, and not a random one.")] = None,
    tls: Annotated[
        bool, Option("--tls", help="Serve HTTPS, under a certificate authority made for the purpose.")
    ] = False,
    stdio: Annotated[bool, Option("--stdio", help="Also speak MCP on standard input and output.")] = False,
    legacy_search: Annotated[
        bool,
        Option("--legacy-search", help="Answer every client as Jira Server does: with /search, and users by name."),
    ] = False,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="On exit, write the changes as JSON.")
    ] = None,
    config: Config = None,
    as_json: Annotated[
        bool, Option("--json", help="Print one line of JSON when ready, and all else to standard error.")
    ] = False,
) -> None:
    """Put a company on loopback: Jira, Salesforce, Drive, Zendesk, Slack, MCP and web pages. On exit, show what changed."""
    import asyncio

    from worktrial.formats.settings import read_settings
    from worktrial.gateway.tiers.table import TIERS
    from worktrial.jobs.serve import serving

    if stdio and tls:
        raise InputError("--stdio does not go with --tls. Start one server for each.")
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError("-o takes a file in a folder that exists.", output)
    server = serving(
        seed=seed,
        scale=scale,
        faults=faults,
        tools=tools,
        port=port,
        callers=callers or (),
        token=token,
        tls=tls,
        legacy_search=legacy_search,
        settings=read_settings(config) if config or tools not in TIERS else None,
    )
    served = asyncio.run(_until_stopped(server, stdio=stdio, as_json=as_json))
    _show_changes(served, output, sys.stderr if stdio or as_json else sys.stdout)
    if stdio:  # A thread may still be reading standard input, which Python cannot shut down beside.
        sys.stdout.flush()
        os._exit(0)


async def _until_stopped(server: "AbstractAsyncContextManager[Served]", *, stdio: bool, as_json: bool) -> "Served":
    import asyncio
    import signal
    import threading

    from worktrial.formats.record import dumps
    from worktrial.gateway.shim import relay

    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def end(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    def speak() -> None:
        try:
            relay(facts["mcp"], facts["token"])
        finally:
            end()

    async with server as served:
        facts = served.facts
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, end)
        print(dumps(facts) if as_json else _welcome(served), file=sys.stderr if stdio else sys.stdout, flush=True)
        if stdio:
            threading.Thread(target=speak, daemon=True).start()
        await stop.wait()
    return served


def _welcome(served: "Served") -> str:
    lines = [f"Jira, Salesforce, Drive, Zendesk and Slack: {served.url}", f"MCP: {served.url}/mcp"]
    lines += [f"Token for {email}: {trial.token}" for email, trial in served.trials.items()]
    for entrance in served.entrances:
        lines.append(f"In a browser: {entrance.url} as {entrance.user}, password {entrance.password}")
    lines += [f"Certificate authority: {served.authority}"] if served.authority else []
    return "\n".join([*lines, "Ctrl-C stops it and shows what changed."])


def _show_changes(served: "Served", output: Path | None, stream: TextIO) -> None:
    from worktrial.formats.record import dumps

    changed = served.changed
    if output:
        rows = [{"table": d.table, "id": d.id, "action": d.action, "before": d.start, "after": d.end} for d in changed]
        output.write_text(dumps({"changes": rows}) + "\n", encoding="utf-8")
    said = f"{len(changed)} record{'s' * (len(changed) != 1)} changed:" if changed else "Nothing changed."
    print(said, *(diff.lines() for diff in changed), sep="\n", file=stream, flush=True)
    for trial in served.trials.values():
        for request in trial.gateway.not_replicated:
            print(f"Not replicated: {request}", file=stream, flush=True)
        if trial.fault:
            print(f"worktrial failed to serve a request: {trial.fault!r}", file=sys.stderr, flush=True)
