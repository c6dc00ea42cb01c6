"""One run of a server: with a home of its own, and nothing of this process's environment but its PATH and the like."""

import re
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from worktrial.backends.between.presets import Server
from worktrial.backends.live import Connection
from worktrial.formats.agent_settings import ServerSettings
from worktrial.formats.errors import InputError
from worktrial.formats.tools import Tool


@asynccontextmanager
async def running(server: Server, facts: Mapping[str, str]) -> AsyncIterator[Connection]:
    """It starts at the connection's first use. Its home is its working folder too, so it finds no `.env` of the user's,
    which might point it at a real site."""
    settings = server.settings
    with tempfile.TemporaryDirectory(prefix="worktrial-") as home:
        values = {**facts, "home": home}

        def filled(text: str) -> str:
            return re.sub(r"(?<!\$)\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)

        for path, text in settings.files.items():
            file = Path(home, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(filled(text), encoding="utf-8")
        env = {"HOME": home, "USERPROFILE": home} | {name: filled(value) for name, value in settings.env.items()}
        launch = ServerSettings(command=tuple(map(filled, settings.command)), env=env, timeout=settings.timeout)
        connection = Connection(server.name, launch, Path(home))
        try:
            yield connection
        finally:
            await connection.close()


async def tools_of(server: Server, url: str) -> dict[str, Tool]:
    """Raises InputError. `url` is the replicas', where the token that it is given opens nothing."""
    async with running(server, {"url": url, "token": "none", "email": "nobody@company.test"}) as connection:
        try:
            listed = await connection.tools()
        except InputError as error:
            raise InputError(f"{error} {connection.last_words}".strip()) from None
    tools = {}
    for tool in listed:
        if not any(fnmatchcase(tool.name, glob) for glob in server.settings.withheld):
            # What a call reads or writes is traced as the requests that the server makes for it.
            tools[tool.name] = Tool(
                name=tool.name, kind="neutral", description=tool.description or "", parameters=tool.input_schema
            )
    return tools
