"""What stopping early saves, and what it costs in false alarms and power. A seeded simulation at 30 tasks × 10 trials."""

import random
from statistics import fmean

from benchmarks.decisions import SUITES, concentrated_drop, rates, run, spread_drop
from worktrial.analysis.estimators import Tally
from worktrial.analysis.power import too_few
from worktrial.analysis.sequential import is_settled, looks, share_at
from worktrial.analysis.significance import ALPHA, within_task_p

TASKS, K = 30, 10


def once(draw, suite, change):
    """Whether the plain gate fires, whether the sequential one does, and the share of trials that the second ran."""
    chances = rates(draw, suite, TASKS)
    base, fallen = run(draw, chances, K), change(chances)
    rounds = [run(draw, fallen, 1) for _ in range(K)]

    def after(n):
        sums = []
        for task in zip(*rounds[:n], strict=True):
            sums.append(Tally(sum(trial.passes for trial in task), n))
        return list(zip(base, sums, strict=True))

    plain = within_task_p(after(K))
    for n in looks(K):
        pairs = after(n)
        fires = within_task_p(pairs) <= ALPHA * share_at(n, K)
        if fires or (not too_few(pairs) and is_settled(pairs, K)):
            return plain <= ALPHA, fires, n / K
    return plain <= ALPHA, plain <= ALPHA * share_at(K, K), 1


def simulated(draw, suite, change, runs):
    return list(map(fmean, zip(*(once(draw, suite, change) for _ in range(runs)), strict=True)))


def main():
    draw, alarms, losses, used = random.Random(0), [], [], []
    print("suite  drop             fires  without stopping  trials run")
    for suite in SUITES:
        cases = [("none", 0, spread_drop, 2000)]
        for drop in (0.1, 0.2):
            cases += [("spread", drop, spread_drop, 600), ("concentrated", drop, concentrated_drop, 600)]
        for name, drop, kind, runs in cases:
            plain, sequential, share = simulated(draw, suite, lambda chances, k=kind, d=drop: k(chances, d), runs)
            print(
                f"{suite:5}  {drop * 100:2.0f} {name:12}  {sequential:5.1%}  {plain:16.1%}  {share:10.0%}", flush=True
            )
            alarms += [sequential] * (drop == 0)
            losses += [plain - sequential] * (drop == 0.1)
            used += [share] * (drop == 0.2)
    targets = {
        f"false alarms under 5%: the most is {max(alarms):.1%}": max(alarms) < 0.05,
        f"power for 10 points within 2 points: the largest loss is {max(losses) * 100:.1f}": max(losses) <= 0.02,
        f"20 points found with half of the trials: the most is {max(used):.0%}": max(used) <= 0.5,
    }
    for target, held in targets.items():
        print("holds " if held else "MISSED", target)
    return all(targets.values())


if __name__ == "__main__":
    raise SystemExit(not main())
