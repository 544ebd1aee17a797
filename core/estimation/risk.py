"""The estimators (a + c)/(n + 2c) of a rate p, and how wrong they are on average.

The pseudocount c is 0 for the maximum-likelihood estimate (MLE), 1/2 for Jeffreys, 1 for Laplace
and sqrt(n)/2 for the minimax estimator.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..arrays import Floats, checked
from ..errors import InvalidInputError
from .counts import Repeats, checked_counts, checked_trials

_NODE_SPACING = 0.35
_CELLS_AT_ONCE = 2**12

ESTIMATORS: dict[str, Callable[[Floats], Floats]] = {
    "mle": np.zeros_like,
    "laplace": np.ones_like,
    "jeffreys": lambda n: np.full_like(n, 0.5),
    "minimax": lambda n: np.sqrt(n) / 2,
}


def pseudocount_of(estimator: str, n: ArrayLike) -> Floats:
    if estimator not in ESTIMATORS:
        raise InvalidInputError("unknown_id", name=estimator, known=", ".join(ESTIMATORS))
    return ESTIMATORS[estimator](checked_trials(n))[()]


def _sizes(n: ArrayLike, pseudocount: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """n, c and n + 2c. With no trials and no pseudocount the estimate is 0/0, and is refused."""
    trials, extra = checked("n", n, 0, whole=True), checked("pseudocount", pseudocount, 0)
    return trials, extra, checked("n + 2 pseudocount", trials + 2 * extra, 0, strict=True)


def estimate(hits: ArrayLike, n: ArrayLike, pseudocount: ArrayLike = 0) -> Floats:
    successes, _ = checked_counts(hits, n)
    _, extra, total = _sizes(n, pseudocount)
    return (successes + extra) / total


def bias(p: ArrayLike, n: ArrayLike, pseudocount: ArrayLike) -> Floats:
    _, extra, total = _sizes(n, pseudocount)
    return extra * (1 - 2 * checked("p", p, 0, 1)) / total


def variance(p: ArrayLike, n: ArrayLike, pseudocount: ArrayLike) -> Floats:
    rate = checked("p", p, 0, 1)
    trials, _, total = _sizes(n, pseudocount)
    return trials / total * rate * (1 - rate) / total


def mean_squared_error(p: ArrayLike, n: ArrayLike, pseudocount: ArrayLike) -> Floats:
    return bias(p, n, pseudocount) ** 2 + variance(p, n, pseudocount)


def average_squared_error(n: ArrayLike, pseudocount: ArrayLike) -> Floats:
    """The mean squared error, averaged over a rate drawn uniformly from [0, 1]."""
    trials, extra, total = _sizes(n, pseudocount)
    return (trials / 6 + extra**2 / 3) / total**2


def laplace_wins_interval(n: ArrayLike) -> tuple[Floats, Floats]:
    """The open interval of p on which Laplace has a lower mean squared error than the MLE."""
    trials = checked("n", n, 1, whole=True)
    reach = np.sqrt((trials + 1) / (8 * trials + 4))
    return 0.5 - reach, 0.5 + reach


def _jensen_gap(p: Floats, n: Floats, c: Floats) -> Floats:
    """ln E[a + c] - E[ln(a + c)], at a cost that does not grow with n.

    Frullani's integral gives ln(m/x) as that of (exp(-xt) - exp(-mt))/t, and the binomial's
    generating function gives the mean of exp(-xt). In ln t the trapezoid rule converges fast.
    """
    log_mean = np.log(n * p + c)
    last = np.max(log_mean - np.log(c), initial=0) + 4
    gap = np.zeros_like(log_mean)
    nodes = np.arange(-14, last, _NODE_SPACING).reshape(-1, *[1] * gap.ndim)
    at_once = 1 + _CELLS_AT_ONCE // (gap.size + 1)
    for start in range(0, len(nodes), at_once):
        some = nodes[start : start + at_once]
        t = np.exp(some - log_mean)
        terms = np.exp(special.xlog1py(n, p * np.expm1(-t)) - c * t) - np.exp(-np.exp(some))
        gap += terms.sum(axis=0)
    return gap * _NODE_SPACING


def excess_log_loss(p: ArrayLike, n: ArrayLike, pseudocount: ArrayLike) -> Floats:
    """Expected log loss on the next trial, in nats, beyond that of predicting with p itself.

    The MLE's is infinite for 0 < p < 1: it may give probability 0 to an outcome that then happens.
    """
    rate = checked("p", p, 0, 1)
    trials, extra, _ = _sizes(checked_trials(n), pseudocount)
    finite = checked("pseudocount", np.where(extra > 0, extra, 1), 1e-100)
    excess = sum(
        special.rel_entr(share, (trials * share + finite) / (trials + 2 * finite))
        + share * _jensen_gap(share, trials, finite)
        for share in (rate, 1 - rate)
    )
    unsmoothed = np.where((rate > 0) & (rate < 1), np.inf, 0.0)
    return np.where(extra > 0, np.maximum(excess, 0), unsmoothed)[()]


MEASURES: dict[str, Callable[[ArrayLike, ArrayLike, ArrayLike], Floats]] = {
    "mse": mean_squared_error,
    "bias": bias,
    "variance": variance,
    "log_loss": excess_log_loss,
}


@dataclass(frozen=True)
class Simulated:
    value: Floats
    standard_error: Floats


def simulated_risk(
    measure: str, repeats: Repeats, p: ArrayLike, n: int, pseudocount: ArrayLike
) -> Simulated:
    """One of MEASURES, as an average over the runs of `repeat_experiment(p, n, ...)`."""
    if measure not in MEASURES:
        raise InvalidInputError("unknown_id", name=measure, known=", ".join(MEASURES))
    rate = checked("p", p, 0, 1)[..., None]
    guess = estimate(repeats.hits, n, np.asarray(pseudocount)[..., None])
    count = repeats.runs.sum(axis=-1, keepdims=True)
    share = repeats.runs / count

    def average(values: Floats) -> Floats:
        return (share * values).sum(axis=-1, keepdims=True)

    if measure == "log_loss":
        # An average of the MLE's losses has no finite mean to estimate.
        checked("pseudocount", pseudocount, 0, strict=True)
        losses = special.rel_entr(rate, guess) + special.rel_entr(1 - rate, 1 - guess)
    elif measure == "variance":
        losses = (guess - average(guess)) ** 2 * count / (count - 1)
    else:
        losses = guess - rate if measure == "bias" else (guess - rate) ** 2
    value = average(losses)
    error = np.sqrt(average((losses - value) ** 2) / (count - 1))
    return Simulated(value[..., 0][()], error[..., 0][()])
