"""What the inferred world costs, in CPU seconds: beside the rest of `mine`, at ten times the sessions, and in a trial.

Usage: python -m benchmarks.world_speed
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.fairness import AIRLINE
from benchmarks.workbench import MINED
from tests.world import hire
from worktrial.formats.settings import Settings
from worktrial.formats.suite import Suite, read_suite
from worktrial.jobs.mine import mine
from worktrial.mining.world.worlds import Worlds
from worktrial.reference import scripted
from worktrial.runner.proving import attempt
from worktrial.runner.resources import TrialResources
from worktrial.world.learning.learn import learn
from worktrial.world.learning.log import Logged

MOST_LEARNING = 2
MOST_GROWTH = 12
MOST_TRIAL = 1.5
ROUNDS = 9


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


async def trials(suite: Suite) -> None:
    resources = TrialResources(suite)
    for task in list(suite.tasks) * (400 // len(suite.tasks) + 1):
        await attempt(task, scripted.ScriptedAgent("reference", scripted.reference), resources)
    await resources.close()


def is_cheap_on(log: Path, folder: Path) -> bool:
    with patch.object(Worlds, "of", return_value=None):
        mine([log], folder / "warm", Settings(), limit=3)
        plain = seconds(lambda: mine([log], folder / "plain", Settings()))
    whole = seconds(lambda: mine([log], folder / "suite", Settings()))
    suite = read_suite(folder / "suite")
    recordings = {name: own.model_copy(update={"world": None}) for name, own in suite.recordings.items()}
    without_world = Suite("", suite.tasks, recordings)
    # In turns, since a machine's speed drifts by more than the margin.
    rounds = [(cost_of_trials(without_world), cost_of_trials(suite)) for _ in range(ROUNDS)]
    replayed, inferred = map(median, zip(*rounds, strict=True))
    added = (whole - plain) / plain
    print(
        f"{log.name}: mine {plain:.1f} s with no world and {whole:.1f} s with one, which adds {added:.2f} times as much"
    )
    print(f"  a trial costs {inferred / replayed:.2f} times a replayed one")
    return added <= MOST_LEARNING and inferred <= MOST_TRIAL * replayed


def cost_of_trials(suite: Suite) -> float:
    return seconds(lambda: asyncio.run(trials(suite)))


def learning(count: int) -> float:
    sessions = hire.sessions(hire.Conventions(), count)
    logged = [Logged(str(number), str(number), calls) for number, (_, calls) in enumerate(sessions)]
    return seconds(lambda: learn(hire.TOOLS, logged))


def main() -> None:
    met = []
    for log in (AIRLINE, MINED):
        with tempfile.TemporaryDirectory() as scratch:
            met.append(is_cheap_on(log, Path(scratch)))
    few, many = learning(150), learning(1500)
    print(f"learning from 150 sessions takes {few:.1f} s, and from 1,500 {many:.1f} s: {many / few:.1f} times")
    sys.exit(not all(met) or many > MOST_GROWTH * few)


if __name__ == "__main__":
    main()
