"""A small task of the company, for tests of the tiers that need a program."""

import json
from contextlib import suppress

import psutil
import yaml

from worktrial.company.building import open_company


def an_issue(place=0):
    return open_company().rows("issues", status="To Do")[place]


def state(table, **where):
    return {"kind": "state", "table": table, "where": where, "count": 1}


def suite_of(folder, checks, reference=(), **more):
    """With one task, `one`."""
    task = {"prompt": "Please do it.", "setting": {"company": {}}, "checks": checks, **more}
    task |= {"reference": list(reference)} if reference else {}
    (folder / "suite/one").mkdir(parents=True)
    (folder / "suite/one/task.yaml").write_text(yaml.safe_dump(task), encoding="utf-8")
    return folder / "suite"


def todo_suite(folder):
    reference = [{"call": "todos.create", "arguments": {"title": "Call the bank"}}]
    return suite_of(folder, [state("todos", title="Call the bank")], reference)


def stored(run, name):
    return [json.loads(line) for line in (run / f"{name}.jsonl").read_text("utf-8").splitlines()]


def calls_of(trace):
    return [event for event in trace["events"] if event["type"] == "call"]


def descendants():
    """The living processes that this one has started, by id, with their command lines."""
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found[process.pid] = " ".join(process.cmdline())
    return {pid: line for pid, line in found.items() if line}
