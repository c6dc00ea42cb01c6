"""What a further trial of one LangGraph agent costs: alone, under Inspect's bridge, and under worktrial.

Usage: python -m benchmarks.python_agents
Needs Linux or macOS, and uv, with which it installs all three into an environment of their own.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import Cost, measured
from benchmarks.speed import INSPECT, TASKS, WORKLOAD, endpoint, judge, suite

PACKAGES = [INSPECT, "langchain", "langchain-openai", "--editable", WORKLOAD.parents[1]]
FEW, MANY = TASKS, 5 * TASKS


def interpreter() -> Path:
    folder = Path(tempfile.gettempdir()) / "worktrial-langgraph"
    subprocess.run(["uv", "venv", "-q", "--allow-existing", "-p", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--compile-bytecode", "-p", folder, *PACKAGES], check=True)
    return folder / "bin" / "python"


def further_trial(run: Callable[[int], Cost]) -> float:
    """In seconds of CPU."""
    few = run(FEW).cpu
    return (run(MANY).cpu - few) / (MANY - FEW)


def main() -> None:
    python = interpreter()
    with tempfile.TemporaryDirectory() as folder, endpoint() as reach:
        work, env = Path(folder), reach | {"PYTHONPATH": str(WORKLOAD)}

        def on_worktrial(trials: int) -> Cost:
            command = [python, "-m", "worktrial", "run", suite(work, 1), "--agent", "python:graph:answer:openai/m"]
            cost = measured([*command, "-o", work / f"run-{trials}", "-k", trials // TASKS, "--json"], env)
            (result,) = json.loads(cost.output)["results"]
            assert (result["scored"], result["pass_rate"]) == (trials, 1)
            return cost

        imported = measured([python, WORKLOAD / "graph.py", 0], env).cpu
        alone = further_trial(lambda trials: measured([python, WORKLOAD / "graph.py", trials], env))
        theirs = further_trial(lambda trials: measured([python, WORKLOAD / "graph_on_inspect.py", trials, work], env))
        ours = further_trial(on_worktrial)
    print(f"importing the agent: {imported:.2f} CPU s")
    for name, seconds in (("alone", alone), ("under Inspect", theirs), ("under worktrial", ours)):
        print(f"a further trial {name}: {seconds * 1000:.0f} ms")
    sys.exit(not judge("what worktrial adds, against what Inspect adds", (ours - alone) / (theirs - alone), 0.2))


if __name__ == "__main__":
    main()
