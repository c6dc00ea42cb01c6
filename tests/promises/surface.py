"""What scripts may rely on. `python -m tests.promises.surface` adds what is new to surface.json, and removes nothing."""

import inspect
import json
import os
import tempfile
from importlib.resources import files
from pathlib import Path

import typer

import worktrial
from worktrial import plugins
from worktrial.cli import app

FILE = Path(__file__).with_name("surface.json")


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}"
        yield from (f"flag {name} {flag}" for param in command.params for flag in param.opts if flag.startswith("-"))


def python_names():
    yield from (f"python plugins.{name}" for name in plugins.__all__)
    for name in worktrial.__all__:
        yield f"python {name}"
        if inspect.isfunction(function := getattr(worktrial, name)):
            yield from (f"python {name} {n} {word}" for n, word in enumerate(inspect.signature(function).parameters))


def json_keys(work):
    """Each document's keys, and those of the records in its lists. Objects keyed by data are not entered."""
    logs = files("worktrial.jobs") / "sample-logs.jsonl"
    documents = {
        "logs": worktrial.read_logs(logs),
        "mine": worktrial.mine(logs, work / "suite", keep_identities=True),
        "list": worktrial.list_tasks(work / "suite"),
        "check": worktrial.check(work / "suite"),
        "run": worktrial.run(work / "suite", ["reference", "sloppy", "idle"], work / "run"),
        "grade": worktrial.grade(work / "run"),
        "report": worktrial.read_results(work / "run"),
        "compare": worktrial.compare(f"{work / 'run'}:reference", f"{work / 'run'}:idle"),
    }
    for name, document in documents.items():
        for key, value in document.items():
            yield f"json {name} {key}"
            if isinstance(value, list) and value and isinstance(value[0], dict):
                yield from (f"json {name} {key} {inner}" for inner in value[0])


def surface(work):
    return {*commands(), *python_names(), *json_keys(work)}


if __name__ == "__main__":
    os.environ["WORKTRIAL_NER"] = "0"
    with tempfile.TemporaryDirectory() as folder:
        promised = set(json.loads(FILE.read_text())) if FILE.exists() else set()
        FILE.write_text(json.dumps(sorted(promised | surface(Path(folder))), indent=0) + "\n")
