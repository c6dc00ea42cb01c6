"""Which tasks broke, or were mended, beyond what chance would bring about in a suite of this size."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from worktrial.analysis.estimators import Tally
from worktrial.analysis.significance import Pair, within_task_p

MOST_BY_CHANCE = 0.1
"""Of the tasks that are listed."""
_MOST_BY_MIRROR = 0.15


def beyond_chance(pairs: Sequence[Pair]) -> list[int]:
    """The places of the tasks that fell. Swap the sides for those that rose.

    It takes the loosest bar at which few of the falls would come about by chance. Their number is reckoned in two
    ways: from each task's own trials, and from how many tasks rose as far, which serves where there is one trial.
    """
    falls = {place: _chance(pair) for place, pair in enumerate(pairs) if _has_fallen(pair)}
    rises = [_chance((new, base)) for base, new in pairs if _has_fallen((new, base))]
    designs = Counter((base.passes + new.passes, base.trials, new.trials) for base, new in pairs)
    for bar in sorted(set(falls.values()), reverse=True):
        listed = [place for place, chance in falls.items() if chance <= bar]
        expected = sum(tasks * _chance_within(*design, bar) for design, tasks in designs.items())
        mirrored = 1 + sum(chance <= bar for chance in rises)
        if expected <= MOST_BY_CHANCE * len(listed) or mirrored <= _MOST_BY_MIRROR * len(listed):
            return listed
    return []


def _has_fallen(pair: Pair) -> bool:
    """By half, or by less where that could hardly be chance."""
    base, new = pair
    fall = base.passes / base.trials - new.passes / new.trials
    return fall >= 0.5 - 1e-9 or (fall > 0 and _chance(pair) <= 0.05)


@lru_cache(maxsize=1 << 14)
def _chance(pair: Pair) -> float:
    return within_task_p([pair])


@lru_cache(maxsize=1 << 14)
def _chance_within(passes: int, base_trials: int, new_trials: int, bar: float) -> float:
    """How often a task with so many passes in all would clear the bar by chance alone."""
    found = 0.0
    for kept in range(max(0, passes - base_trials), min(passes, new_trials) + 1):
        pair = Tally(passes - kept, base_trials), Tally(kept, new_trials)
        if not _has_fallen(pair) or _chance(pair) > bar:
            break
        found = _chance(pair)
    return found
