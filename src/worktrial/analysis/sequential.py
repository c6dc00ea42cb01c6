"""When the gate's answer is known before a run's last round."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean

from worktrial.analysis.estimators import Tally
from worktrial.analysis.power import detectable_drop
from worktrial.analysis.significance import ALPHA, Pair

EARLY_SHARE = 0.1
"""Of the gate's 5% of false alarms, what all the early looks may spend together. The last look has the rest."""
MOST_LOOKS = 20
_HOPELESS = 0.05
_Z_LAST = NormalDist().inv_cdf(1 - ALPHA * (1 - EARLY_SHARE))


def looks(k: int) -> list[int]:
    """The rounds after which the run may stop."""
    step = ceil(k / MOST_LOOKS)
    return list(range(step, k, step))


def share_at(rounds: int, k: int) -> float:
    """Of the false alarms, what the look after so many rounds may spend."""
    if not looks(k):
        return 1.0
    return 1 - EARLY_SHARE if rounds >= k else EARLY_SHARE / len(looks(k))


def is_settled(pairs: Sequence[Pair], k: int) -> bool:
    """The whole run would hardly find a regression, even if all its further trials showed the drop that it could detect."""
    drop = detectable_drop([(base, Tally(0, k)) for base, _ in pairs])
    rate = fmean(base.passes / base.trials for base, _ in pairs)
    if drop is None or not rate:
        return False
    shortfall = null_variance = variance = 0.0
    for base, new in pairs:
        size, left = base.trials + k, k - new.trials
        chance = (base.passes + new.passes) / (base.trials + new.trials) * (1 - drop / rate)
        passes = base.passes + new.passes + left * chance
        shortfall += k * passes / size - new.passes - left * chance
        null_variance += k * base.trials * passes * (size - passes) / (size**2 * (size - 1))
        variance += (base.trials / size) ** 2 * left * chance * (1 - chance)
    margin = shortfall - 0.5 - _Z_LAST * sqrt(null_variance)
    return NormalDist().cdf(margin / sqrt(variance)) < _HOPELESS if variance else margin < 0
