"""The exact law of an error count: of one fixed hypothesis, or of the best-looking of several.

Each of `best_of` hypotheses errs on each of n examples with probability p, independently.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ...arrays import Bools, Floats, checked
from .sampling import limit_work, whole

_ROUNDING = 4 * np.finfo(float).eps  # of k/n - p and epsilon, all of them within [0, 1]
_LN_ZERO = -1e300  # finite, so that 0 times it is 0


def _at_least(law: Floats) -> Floats:
    """P(count >= j), summed from the far end so that small tails keep their digits."""
    return np.minimum(np.cumsum(law[..., ::-1], axis=-1)[..., ::-1], 1)


def any_of(probability: ArrayLike, events: ArrayLike) -> Floats:
    """1 - (1 - probability)^events: the chance of at least one of several independent events."""
    chance = checked("probability", probability, 0, 1)
    return 0 - np.expm1(special.xlog1py(checked("events", events, 1), -chance))


def count_distribution(n: ArrayLike, p: ArrayLike, best_of: ArrayLike = 1) -> Floats:
    """P(least count = j) for j = 0, ..., max(n) along a new last axis."""
    size = whole("n", n, 1, 100_000)[..., None]
    rate = checked("p", p, 0, 1)[..., None]
    rivals = checked("best_of", best_of, 1, 1e6, whole=True)[..., None]
    counts = np.arange(size.max() + 1)
    limit_work(*np.broadcast(size, rate, rivals, counts).shape)
    wrong = np.minimum(counts, size)
    ln_factorial = special.gammaln(counts + 1)
    ln_wrong, ln_right = np.maximum([special.xlogy(1, rate), special.xlog1py(1, -rate)], _LN_ZERO)
    ln_law = wrong * ln_wrong + (size - wrong) * ln_right
    ln_law += ln_factorial[size] - ln_factorial[wrong] - ln_factorial[size - wrong]
    law = np.exp(ln_law) * (counts <= size)
    law /= law.sum(-1, keepdims=True)
    if (rivals == 1).all():
        return law * rivals
    # All reach j, and one stops there. Unlike a difference of powers, this cancels nothing.
    reach = _at_least(law)
    stop = np.divide(law, reach, out=np.zeros_like(law), where=reach > 0)
    return reach**rivals * any_of(stop, rivals)


def expected_frequency(n: ArrayLike, p: ArrayLike, best_of: ArrayLike = 1) -> Floats:
    """The mean of the least count / n. It equals p only for one hypothesis (or p = 0 or 1)."""
    law = count_distribution(n, p, best_of)
    return law @ np.arange(law.shape[-1]) / np.asarray(n)


def deviates(
    counts: ArrayLike, n: ArrayLike, p: ArrayLike, epsilon: ArrayLike, *, strict: bool = False
) -> Bools:
    """Whether |counts/n - p| >= epsilon (> when `strict`), with p and epsilon read as decimals.

    In floating point 0.6 - 0.5 < 0.1, so a difference within rounding error counts as equality.
    """
    distance = np.abs(np.divide(counts, checked("n", n, 1)) - checked("p", p, 0, 1))
    beyond = distance - checked("epsilon", epsilon, 0, 1)
    return beyond > (_ROUNDING if strict else -_ROUNDING)


def deviation_probability(
    n: ArrayLike, p: ArrayLike, epsilon: ArrayLike, best_of: ArrayLike = 1, *, strict: bool = False
) -> Floats:
    """P(|least count/n - p| >= epsilon), or > when `strict`."""
    law = count_distribution(n, p, best_of)
    size, rate, margin = (np.expand_dims(value, -1) for value in (n, p, epsilon))
    limit_work(*np.broadcast(law, margin).shape)
    far = deviates(np.arange(law.shape[-1]), size, rate, margin, strict=strict)
    return np.minimum((law * far).sum(-1), 1)


def hoeffding_tail(n: ArrayLike, epsilon: ArrayLike, hypotheses: ArrayLike = 1) -> Floats:
    """2 M exp(-2 n epsilon^2): the bound on the chance that some hypothesis deviates."""
    exponent = 2 * checked("n", n, 1) * checked("epsilon", epsilon, 0, 1) ** 2
    return 2 * checked("hypotheses", hypotheses, 1, 1e300) * np.exp(-exponent)


def worse_model_wins(n: ArrayLike, better: ArrayLike, worse: ArrayLike) -> Floats:
    """The chance that the model of true error `worse` makes strictly fewer errors on n examples.

    The two models err independently, and a tie is not a win.
    """
    more_errors = _at_least(count_distribution(n, better))[..., 1:]
    return np.minimum((count_distribution(n, worse)[..., :-1] * more_errors).sum(-1), 1)
