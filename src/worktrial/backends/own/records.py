"""What a world is told of a task, so that it can start as the team's system stood."""

from collections.abc import Iterator, Mapping

from worktrial.backends.replay import subjects
from worktrial.formats.record import Json, as_text, parsed
from worktrial.formats.suite import Suite
from worktrial.formats.task import Task
from worktrial.formats.tools import Exchange, Tool
from worktrial.matching.values import is_identifier, meaning, objects
from worktrial.world.arguments import given
from worktrial.world.serving import Copy, Index


def starting_point(task: Task, suite: Suite) -> dict[str, Json]:
    reads = list(_untouched_reads(task, suite.tools_of(task))) or list(_inferred_reads(task, suite))
    return {
        "id": task.id,
        "records": _records_in(reads),
        "reads": [read.model_dump(exclude={"error"}) for read in reads],
    }


def _untouched_reads(task: Task, tools: Mapping[str, Tool]) -> Iterator[Exchange]:
    """Those that cannot show the session's own work: before any write, or of a record that no write had named."""
    written: set[object] = set()
    has_written = False
    for exchange in task.setting.recording:
        result = parsed(as_text(exchange.result))
        about = subjects(exchange.arguments)
        if exchange.error:
            continue
        if tools[exchange.tool].kind_of(exchange.arguments) == "write":
            has_written = True
            written |= about | _named_in(result)
        elif tools[exchange.tool].kind_of(exchange.arguments) == "read":
            is_apart = about and not written & (about | _named_in(result))
            if is_apart or not has_written:
                yield exchange.model_copy(update={"result": result})


def _inferred_reads(task: Task, suite: Suite) -> Iterator[Exchange]:
    """A twin has no recording. Its reference's reads are answered from its own start, where the deciding fact is flipped."""
    recording = suite.recordings.get(task.setting.shared or "")
    if task.setting.recording or task.setting.start is None or recording is None or recording.world is None:
        return
    tools = suite.tools_of(task)
    world = Copy(Index(recording.world, tools), task.setting.start)
    for step in task.reference or ():
        if step.call and tools[step.call].kind_of(step.arguments) == "read":
            answer = world.read(step.call, given(tools[step.call], step.arguments))
            if answer and answer.is_sure and not answer.refused:
                yield Exchange(tool=step.call, arguments=step.arguments, result=answer.value)


def _named_in(result: Json) -> set[object]:
    return {name for row in objects(result) for name in subjects(row)}


def _records_in(reads: list[Exchange]) -> dict[str, list[dict[str, Json]]]:
    """Each object that has an id, with the others whose first id has the same name."""
    tables: dict[str, dict[object, dict[str, Json]]] = {}
    for read in reads:
        for row in objects(read.result):
            if key := next((key for key, value in row.items() if is_identifier(key, value)), None):
                # A bare `id` does not say of what, so the tool that showed it does.
                table = tables.setdefault(read.tool if key == "id" else key.removesuffix("_id"), {})
                table[meaning(row[key])] = row | table.get(meaning(row[key]), {})
    return {name: list(rows.values()) for name, rows in tables.items()}
