"""worktrial beside Inspect AI and the bare SDK, on trials of five tool calls and an answer, graded and stored.

Usage: python -m benchmarks.speed [cpu] [short] [help] [latency] [long] [workers]
Needs Linux or macOS, and uv, with which it installs Inspect into an environment of its own.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from benchmarks.measuring import Cost, measured

INSPECT = "inspect-ai==0.3.298"
WORKLOAD = Path(__file__).parent / "workload"
WORKTRIAL = [sys.executable, "-m", "worktrial"]
TRIALS = 2000
SHORT_RUN = 500
TASKS = 20


@contextmanager
def endpoint(latency: float = 0) -> Iterator[dict[str, str]]:
    command = [sys.executable, WORKLOAD / "endpoint.py", str(latency)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield {"OPENAI_BASE_URL": f"http://127.0.0.1:{int(server.stdout.readline())}/v1", "OPENAI_API_KEY": "none"}


def inspect_programs() -> Path:
    folder = Path(tempfile.gettempdir()) / f"worktrial-{INSPECT.replace('==', '-')}"
    subprocess.run(["uv", "venv", "-q", "--allow-existing", "-p", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--compile-bytecode", "-p", folder, INSPECT, "openai"], check=True)
    return folder / "bin"


def suite(work: Path, tools: int) -> Path:
    record = {"type": "string", "description": "The record's id."}
    parameters = {"type": "object", "properties": {"record": record}, "required": ["record"]}
    calls = [{"record": f"R-{step}"} for step in range(5)]
    task = {
        "prompt": "What is the total?",
        "setting": {
            "tools": [
                {"name": f"tool_{n}", "kind": "read", "description": "Show one record.", "parameters": parameters}
                for n in range(tools)
            ],
            "recording": [{"tool": "tool_0", "arguments": call, "result": "42"} for call in calls],
        },
        "checks": [{"kind": "figure", "value": 42}],
        "reference": [*({"call": "tool_0", "arguments": call} for call in calls), {"say": "The total is 42."}],
    }
    folder = work / f"suite-{tools}"
    folder.mkdir(exist_ok=True)
    for number in range(TASKS):
        (folder / f"task-{number}.yaml").write_text(json.dumps(task))
    return folder


def run(tasks: Path, trials: int, env: dict[str, str], *flags: object, agent: str = "openai/m", name: str = "") -> Cost:
    folder = tasks.parent / (name or uuid4().hex)
    cost = measured(
        [*WORKTRIAL, "run", tasks, "--agent", agent, "-o", folder, "-k", trials // TASKS, "--json", *flags], env
    )
    (result,) = json.loads(cost.output)["results"]
    assert (result["scored"], result["pass_rate"]) == (trials // TASKS * TASKS, 1)
    return cost


def middle_run(tasks: Path, trials: int, env: dict[str, str]) -> Cost:
    """Of three, by CPU. They take seconds, so a moment of load would sway one alone, as it would not Inspect's."""
    costs = [run(tasks, trials, env, "--concurrency", 20) for _ in range(3)]
    return sorted(costs, key=lambda cost: cost.cpu)[1]


def judge(name: str, ratio: float, target: float, *, at_least: bool = False) -> bool:
    holds = ratio >= target if at_least else ratio <= target
    bound = "at least" if at_least else "at most"
    print(f"  {name}: {shown(ratio)}, target {bound} {shown(target)}: {'holds' if holds else 'MISSED'}")
    return holds


def shown(ratio: float) -> str:
    return f"1/{1 / ratio:.3g}" if 0 < ratio < 0.1 else f"{ratio:.3g}"


def cpu(work: Path) -> Iterator[bool]:
    python = inspect_programs() / "python"
    with endpoint() as env:
        run(suite(work, 1), TASKS, env)  # Compiles worktrial's bytecode, as installing did Inspect's.
        for tools, target in ((1, 1 / 30), (30, 1 / 60)):
            costs = {
                "Inspect": measured([python, WORKLOAD / "on_inspect.py", TRIALS, tools, work / "logs"], env),
                "SDK floor": measured([sys.executable, WORKLOAD / "floor.py", TRIALS, tools], env),
                "worktrial": middle_run(suite(work, tools), TRIALS, env),
            }
            for name, cost in costs.items():
                print(
                    f"{tools} tools, {name}: {cost.cpu / TRIALS * 1000:.2f} ms of CPU a trial, {cost.megabytes:.0f} MB"
                )
            yield judge("CPU against Inspect", costs["worktrial"].cpu / costs["Inspect"].cpu, target)
            yield judge("memory against Inspect", costs["worktrial"].megabytes / costs["Inspect"].megabytes, 1 / 3)


def short_run(work: Path) -> Iterator[bool]:
    """The report holds a page for each of 500 trials. Start-up is left out, by taking off a run of 20."""
    on_inspect = [inspect_programs() / "python", WORKLOAD / "on_inspect.py"]
    with endpoint() as env:
        costs = {
            "Inspect": [measured([*on_inspect, n, 1, work / "logs"], env) for n in (TASKS, SHORT_RUN)],
            "worktrial": [middle_run(suite(work, 1), n, env) for n in (TASKS, SHORT_RUN)],
        }
    further = {}
    for name, (few, many) in costs.items():
        further[name] = (many.cpu - few.cpu) / (SHORT_RUN - TASKS)
        print(
            f"{SHORT_RUN} trials, {name}: {many.cpu:.2f} s of CPU, against {few.cpu:.2f} s for {TASKS}; "
            f"{further[name] * 1000:.2f} ms a further trial"
        )
    yield judge("CPU of a further trial against Inspect", further["worktrial"] / further["Inspect"], 1 / 25)


def seconds_for_help(command: list) -> float:
    return measured([*command, "--help"]).wall


def help_time(work: Path) -> Iterator[bool]:
    commands = [inspect_programs() / "inspect"], WORKTRIAL
    theirs, ours = (min(map(seconds_for_help, [command] * 5)) for command in commands)
    print(f"--help, best of five: Inspect {theirs:.2f} s, worktrial {ours:.2f} s")
    yield judge("time against Inspect", ours / theirs, 0.1)


def latency(work: Path) -> Iterator[bool]:
    with endpoint() as env:
        start_up = run(suite(work, 1), TASKS, env).wall
    with endpoint(1) as env:
        wall = run(suite(work, 1), TRIALS, env, "--concurrency", 500).wall - start_up
    ideal = TRIALS / 500 * 6
    print(f"1 s of latency, 500 in flight: {wall:.1f} s after {start_up:.1f} s of start-up; ideal {ideal:.0f} s")
    yield judge("time against ideal", wall / ideal, 1.25)


def long(work: Path) -> Iterator[bool]:
    with endpoint() as env:
        short, full, resumed = (
            run(suite(work, 1), n, env, "--concurrency", 20, name=f"n{n}") for n in (10_000, 100_000, 100_000)
        )
    for name, cost in (("10,000 trials", short), ("100,000 trials", full), ("resuming those", resumed)):
        print(f"{name}: {cost.wall:.1f} s, {cost.cpu:.1f} s of CPU, {cost.megabytes:.0f} MB")
    yield judge("time of 100,000 against 10,000", full.wall / short.wall, 12)
    yield judge("memory of 100,000 against 10,000", full.megabytes / short.megabytes, 1.25)
    yield judge("seconds to resume", resumed.wall, 10)


def workers(work: Path) -> Iterator[bool]:
    tasks = suite(work, 1)
    small, large = (run(tasks, n, {}, agent="reference").wall for n in (1000, 11_000))
    trials = int(30 / ((large - small) / 10_000))
    one, two = (run(tasks, trials, {}, "--workers", n, agent="reference").wall for n in (1, 2))
    print(f"{trials:,} reference trials: {one:.1f} s with one worker, {two:.1f} s with two")
    yield judge("speed-up", one / two, 1.5, at_least=True)


PARTS = {"cpu": cpu, "short": short_run, "help": help_time, "latency": latency, "long": long, "workers": workers}


def main() -> None:
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as work:
        held = [holds for name in sys.argv[1:] or PARTS for holds in PARTS[name](Path(work))]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
