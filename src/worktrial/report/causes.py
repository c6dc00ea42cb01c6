"""A group of failures in words, with the command that runs just those again."""

import shlex
from collections.abc import Iterator

from worktrial.analysis.boards import Board
from worktrial.analysis.groups import Blame, Group
from worktrial.formats.trace import Condition
from worktrial.formats.traps import TRAPS
from worktrial.matching.tables import table
from worktrial.report import wording as w

_FLAGS = {"scale": "--scale", "tools": "--tools", "faults": "--faults"}


def said(blames: Blame, kind: str, tool: str = "", field: str = "") -> tuple[str, str]:
    """What a trial did, and what to do about it."""
    texts = table(__package__, "causes.yaml")
    response, _, fault = kind.partition("_after_")
    if blames != "agent":
        did, remedy = texts[blames][kind]
    elif fault:
        did, remedy = texts["after_a_fault"][response]
    elif kind in TRAPS and kind not in texts["flaws"]:
        did, remedy = texts["trap"]
    else:
        did, remedy = texts["flaws"].get(kind, ("failed with {trap}", ""))
    slots = {"tool": tool or "a tool", "field": field or "value", "trap": w.words(kind), "meaning": TRAPS.get(kind, "")}
    slots["fault"] = texts["faults"].get(fault, f"a {w.words(fault)}")
    return did.format(**slots), remedy.format(**slots)


def headline(group: Group) -> str:
    parts = [part for part, _ in group.parts.most_common()]
    tool, field = _either([tool for tool, _ in parts], "tools"), _either([field for _, field in parts], "values")
    return f"{w.count(group.trials, 'trial')} {said(group.blames, group.kind, tool, field)[0]}"


def _either(names: list[str], others: str) -> str:
    names = list(filter(None, dict.fromkeys(names)))
    return " or ".join(names) if len(names) < 3 else f"{names[0]} (or one of {len(names) - 1} other {others})"


def remedy(group: Group) -> str:
    return said(group.blames, group.kind)[1]


def part_name(part: tuple[str, str]) -> str:
    return ", ".join(filter(None, part))


def command(group: Group, board: Board) -> str:
    """Empty where the source is no run folder."""
    run = next(run for run in reversed(board.runs) if group.agent.name in run.agents)
    if run.folder is None:
        return ""
    manifest, entry = run.manifest, group.agent.entry
    is_varied = entry.configuration.keys() & {"prompt", "skill"}
    words = [*(manifest.arguments or (manifest.suite, "--seed", str(manifest.seed)))]
    words += ["--agent", entry.name.partition("+")[0] if is_varied else entry.name, *_conditions(group)]
    words += [word for task, _ in group.tasks.most_common() for word in ("--task", task)]
    return shlex.join(["worktrial", "run", *words, "-o", f"{run.path}-again"])


def _conditions(group: Group) -> Iterator[str]:
    for part, flag in _FLAGS.items():
        values = list(dict.fromkeys(getattr(tally.condition, part) for tally, _ in group.trials_of_tasks))
        if values != [getattr(Condition(), part)]:
            yield from (flag, ",".join(map(str, values)))
