"""What a further trial of a Python agent costs, in the CPU time of all processes.

Usage: python -m benchmarks.python_agents [import] [langgraph]
`import` runs an agent whose import takes a second. `langgraph` runs one LangGraph agent alone, in a bare fork, under
Inspect's bridge and under worktrial. Needs Linux, and uv, with which it installs those into an environment of their own.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from uuid import uuid4

from benchmarks.measuring import Cost, measured
from benchmarks.speed import INSPECT, TASKS, WORKLOAD, endpoint, judge, suite

PACKAGES = [INSPECT, "langchain", "langchain-openai", "--editable", WORKLOAD.parents[1]]
FEW, MANY = TASKS, 16 * TASKS


def interpreter() -> Path:
    folder = Path(tempfile.gettempdir()) / "worktrial-langgraph"
    subprocess.run(["uv", "venv", "-q", "--allow-existing", "-p", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--compile-bytecode", "-p", folder, *PACKAGES], check=True)
    return folder / "bin" / "python"


def further_trial(run: Callable[[int], Cost]) -> float:
    """In seconds of CPU. The first run may compile bytecode, which would flatter the difference."""
    few = min(run(FEW).cpu, run(FEW).cpu)
    return (run(MANY).cpu - few) / (MANY - FEW)


def on_worktrial(python: Path | str, module: str, work: Path, env: dict[str, str], trials: int) -> Cost:
    command = [python, "-m", "worktrial", "run", suite(work, 1), "--agent", f"python:{module}:answer:openai/m"]
    cost = measured([*command, "-o", work / uuid4().hex, "-k", trials // TASKS, "--json"], env)
    (result,) = json.loads(cost.output)["results"]
    assert (result["scored"], result["pass_rate"]) == (trials, 1)
    return cost


def slow_import(work: Path, env: dict[str, str]) -> bool:
    further = further_trial(partial(on_worktrial, sys.executable, "slow_import", work, env))
    print(f"a further trial of an agent whose import takes a second: {further * 1000:.0f} ms")
    return judge("against that second", further, 0.05)


def langgraph(work: Path, env: dict[str, str]) -> bool:
    python = interpreter()
    imported = measured([python, WORKLOAD / "graph.py", 0], env).cpu
    alone = further_trial(lambda trials: measured([python, WORKLOAD / "graph.py", trials], env))
    forked = further_trial(lambda trials: measured([python, WORKLOAD / "graph_forked.py", trials], env))
    theirs = further_trial(lambda trials: measured([python, WORKLOAD / "graph_on_inspect.py", trials, work], env))
    ours = further_trial(partial(on_worktrial, python, "graph", work, env))
    print(f"importing the LangGraph agent: {imported:.2f} CPU s")
    ways = {"alone": alone, "in a bare fork": forked, "under Inspect": theirs, "under worktrial": ours}
    for name, seconds in ways.items():
        print(f"a further trial {name}: {seconds * 1000:.0f} ms")
    return judge("what worktrial adds, against what Inspect adds", (ours - alone) / (theirs - alone), 0.2)


PARTS = {"import": slow_import, "langgraph": langgraph}


def main() -> None:
    with tempfile.TemporaryDirectory() as work, endpoint() as reach:
        held = [PARTS[name](Path(work), reach | {"PYTHONPATH": str(WORKLOAD)}) for name in sys.argv[1:] or PARTS]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
