"""Hand a plan's trials to the workers. Only the coordinator writes, as each trial ends."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from worktrial.formats.errors import InputError
from worktrial.formats.run_folder import RunFolder
from worktrial.formats.trace import Trial
from worktrial.runner.cluster import Cluster
from worktrial.runner.options import RunOptions
from worktrial.runner.plan import Plan
from worktrial.runner.processes import Processes
from worktrial.runner.recovery import recover
from worktrial.runner.remote import RemoteWorkers
from worktrial.runner.together import together
from worktrial.runner.worker import Done, Setup, Worker, WorkerPool

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 64


@dataclass
class Progress:
    planned: int
    done: int = 0
    passed: int = 0
    undecided: int = 0
    errors: int = 0
    cost_usd: float = 0.0
    halted: str | None = None
    """Why no further trial starts."""
    ungraded: bool = False
    """An earlier command failed to grade some trial."""


def pool_for(setup: Setup) -> WorkerPool:
    options = setup.options
    if options.workers and options.cluster:
        raise InputError("--workers and --cluster exclude each other. Give one.")
    workers = options.workers or 1
    if options.operator == "terminal" and (options.cluster or workers > 1):
        raise InputError("--operator terminal needs the trials in this process. Leave out --workers and --cluster.")
    if setup.functions and (options.cluster or workers > 1):
        raise InputError(
            "a callable runs in this process. Leave out workers and cluster, or use python:MODULE:FUNCTION."
        )
    if options.cluster:
        return RemoteWorkers(Cluster(setup, options.cluster))
    return RemoteWorkers(Processes(setup, workers)) if workers > 1 else Worker(setup)


async def coordinate(
    plan: Plan,
    folder: RunFolder,
    pool: WorkerPool,
    options: RunOptions,
    on_progress: Callable[[Progress], None],
    rounds: range | None = None,
) -> Progress:
    """Run every planned trial that has no score yet, or those of some rounds."""
    finished = await recover(folder)
    progress = Progress(len(plan), *finished.count(plan), cost_usd=finished.spent, ungraded=finished.ungraded)
    on_progress(progress)
    # Scripted trials cost nothing and take less time than a message to a worker, so they travel in batches.
    batching = isinstance(pool, RemoteWorkers) and all(agent.scripted for agent in plan.agents)
    batching = batching and not (options.user_model or options.judge)

    async def work(waiting: Iterator[Trial]) -> None:
        size = 1
        while not progress.halted and (trials := list(islice(waiting, size))):
            if options.max_cost is not None and progress.cost_usd >= options.max_cost:
                progress.halted = f"the budget of ${options.max_cost:g} ran out"
                return
            started = time.monotonic()
            for done in await pool.perform(trials, progress.cost_usd):
                _store(done, folder, progress)
            on_progress(progress)
            if batching:
                quick = time.monotonic() - started < _BATCH_SECONDS
                size = min(_LARGEST_BATCH, size * 2) if quick else max(1, size * 3 // 4)

    waiting = plan.trials(finished.is_scored, rounds)
    lanes = min(1 if options.live_writes else options.concurrency, len(plan) - progress.done)
    await together(work(waiting) for _ in range(lanes))
    return progress


def _store(done: Done, folder: RunFolder, progress: Progress) -> None:
    """The trace goes first: one that lacks its verdict is graded on resuming, and never run again."""
    folder.traces.store(done.blobs)
    offset = folder.traces.append_line(done.trace)
    folder.verdicts.append_line(b'%s,"trace_offset":%d}' % (done.verdict[:-1], offset))
    progress.done += 1
    progress.passed += done.passed is True
    progress.errors += done.passed is None and not done.undecided
    progress.undecided += done.undecided
    progress.cost_usd += done.cost_usd
    progress.halted = progress.halted or done.halted
