"""A world learnt from calls of small systems that are written as functions."""

import asyncio
import json

from worktrial.backends.inferred import Inferred
from worktrial.backends.replay import RecordingIndex
from worktrial.formats.tools import Exchange, Recording, Tool
from worktrial.gateway.operations import Operation
from worktrial.world.learning.learn import learn
from worktrial.world.learning.log import Logged

CUSTOMERS = range(41_001, 41_013)


def tool(name, *arguments, kind="read"):
    return Tool(name=name, kind=kind, parameters={"type": "object", "properties": {each: {} for each in arguments}})


def world(systems, sessions):
    """`systems` pairs each tool with its function. Returns a way to open the inferred one at a session."""
    tools = {each.name: each for each, _ in systems}
    real = {each.name: function for each, function in systems}
    logs = []
    for calls in sessions:
        logs.append([Exchange(tool=n, arguments=given, result=json.dumps(real[n](**given))) for n, given in calls])
    learnt = learn(tools, [Logged(str(n), str(n), calls) for n, calls in enumerate(logs)])
    shared = RecordingIndex(Recording(tools=tuple(tools.values()), world=learnt.world))

    def at(number):
        backend = Inferred(tools, logs[number], shared, shared.world, learnt.starts[str(number)])
        return lambda name, **given: asyncio.run(backend.handle(Operation(name, given)))

    return at
