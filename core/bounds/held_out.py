"""What k errors on n held-out examples say about the true error of a fixed model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..arrays import Floats, Ints, checked
from ..errors import InvalidInputError
from .counting import ln_choose
from .finite import hoeffding_epsilon, hoeffding_sample_size
from .search import least_whole

CERTIFICATE_METHODS = ("exact", "kl", "hoeffding")
_NEWTON_STEPS, _MOST_NEWTON_STEPS = 8, 50


@dataclass(frozen=True)
class Interval:
    """The ends of a confidence interval for the true error."""

    lower: Floats
    upper: Floats


def checked_counts(
    errors: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """The numbers of wrong and of right answers, and delta."""
    wrong = checked("errors", errors, 0, whole=True)
    right = checked("n", n, 1, 1e12, whole=True) - wrong
    if (right < 0).any():
        raise InvalidInputError("out_of_range", name="errors", interval="[0, n]")
    return wrong, right, checked("delta", delta, 1e-250, 1, strict=True)


def _kl_shrinkage(growing: Floats, shrinking: Floats, delta: Floats) -> Floats:
    """The t >= 0 at which shrinking one outcome's share by exp(-t) costs n kl = ln(1/delta).

    In t the divergence is convex and loses no digits near 0, so Newton's method is safe.
    """
    budget = -np.log(delta)
    shrinking = np.maximum(shrinking, 1)  # a share of 0 stays 0 whatever t is
    t = np.sqrt(2 * budget * growing / (shrinking * (growing + shrinking))) + budget / shrinking
    for _ in range(_NEWTON_STEPS):
        moved = -shrinking * np.expm1(-t)
        divergence = shrinking * t - growing * np.log1p(moved / np.maximum(growing, 1))
        t = t - (divergence - budget) * (growing + moved) / (moved * (growing + shrinking))
    return t


def kl_upper(errors: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Floats:
    """The p >= errors/n with kl(errors/n, p) = ln(1/delta)/n."""
    wrong, right, risk = checked_counts(errors, n, delta)
    return (wrong - right * np.expm1(-_kl_shrinkage(wrong, right, risk))) / (wrong + right)


def kl_lower(errors: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Floats:
    """The p <= errors/n with kl(errors/n, p) = ln(1/delta)/n."""
    wrong, right, risk = checked_counts(errors, n, delta)
    return wrong * np.exp(-_kl_shrinkage(right, wrong, risk)) / (wrong + right)


def _at_least(count: Floats, others: Floats, u: Floats) -> Floats:
    """P(Bin(count + others, e^u) >= count), from whichever of e^u and 1 - e^u has more digits."""
    count, others, u = np.broadcast_arrays(count, others, u)
    tail, small = np.empty(u.shape), u < -0.5
    tail[small] = special.betainc(count[small], others[small] + 1, np.exp(u[small]))
    tail[~small] = special.betaincc(others[~small] + 1, count[~small], -np.expm1(u[~small]))
    return tail


def _exact_log_end(count: Floats, others: Floats, delta: Floats) -> Floats:
    """The u with P(Bin(count + others, e^u) >= count) = delta, for count >= 1.

    ln tail is concave in u, so Newton's method climbs safely from the kl end. SciPy 1.17's own
    inverse is not used because it goes wrong where a parameter is exactly 1000.
    """
    n = count + others
    u = -np.log1p(others / count) - _kl_shrinkage(others, count, delta)
    ln_ways = np.log(count) + ln_choose(n, count)
    for _ in range(_MOST_NEWTON_STEPS):
        ln_tail = np.log(_at_least(count, others, u))
        ln_slope = ln_ways + count * u + special.xlogy(others, -np.expm1(u))
        step = (ln_tail - np.log(delta)) * np.exp(ln_tail - ln_slope)
        u = u - step
        if (np.abs(step) <= 1e-12 * np.abs(u)).all():
            break
    return u


def binomial_upper(errors: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Floats:
    """The p with P(Bin(n, p) <= errors) = delta: Clopper and Pearson's one-sided upper end."""
    wrong, right, risk = checked_counts(errors, n, delta)
    u = _exact_log_end(np.maximum(right, 1), wrong, risk)
    return np.where(right > 0, -np.expm1(u), 1.0)[()]


def binomial_lower(errors: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Floats:
    """The p with P(Bin(n, p) >= errors) = delta."""
    wrong, right, risk = checked_counts(errors, n, delta)
    return np.where(wrong > 0, np.exp(_exact_log_end(np.maximum(wrong, 1), right, risk)), 0.0)[()]


def delta_per_tail(delta: ArrayLike, models: ArrayLike = 1, two_sided: bool = True) -> Floats:
    """The share of delta that the union bound gives each model and each side."""
    tails = checked("models", models, 1, 1e100, whole=True) * (1 + two_sided)
    return checked("delta", delta, 1e-100, 1, strict=True) / tails


def certify(
    errors: ArrayLike, n: ArrayLike, delta: ArrayLike, models: ArrayLike = 1, two_sided: bool = True
) -> dict[str, Interval]:
    """Each method's interval, valid for all `models` at once and so for the best-looking one.

    The lower end of a one-sided interval is 0. Ends lie in [0, 1]; an upper end of 1 is vacuous.
    """
    risk = delta_per_tail(delta, models, two_sided)
    exact_upper = binomial_upper(errors, n, risk)
    rate = np.asarray(errors, dtype=np.float64) / np.asarray(n)
    margin = hoeffding_epsilon(n, risk, two_sided=False)
    uppers = (exact_upper, kl_upper(errors, n, risk), np.minimum(rate + margin, 1))
    lowers = (
        (binomial_lower(errors, n, risk), kl_lower(errors, n, risk), np.maximum(rate - margin, 0))
        if two_sided
        else (0 * exact_upper,) * len(uppers)
    )
    return dict(zip(CERTIFICATE_METHODS, map(Interval, lowers, uppers, strict=True), strict=True))


def _sizes_for_upper_end(rate: Floats, precision: Floats, delta: Floats) -> list[Floats]:
    """Each method's least n with an upper end of at most rate + precision at rate * n errors."""
    hoeffding = hoeffding_sample_size(precision, delta, two_sided=False)
    free = rate + precision >= 1  # no end exceeds 1, so one example will do
    rate, precision = np.where(free, 0.0, rate), np.where(free, 0.5, precision)
    divergence = -special.xlog1py(rate, precision / np.maximum(rate, 1e-300))
    divergence -= special.xlog1py(1 - rate, -precision / (1 - rate))
    kl = np.where(free, 1, np.ceil(-np.log(delta) / divergence))

    def excess(n: Floats) -> Floats:
        tail = special.betaincc(rate * n + 1, (1 - rate) * n, rate + precision)
        return np.log(np.log(delta) / np.log(tail.clip(1e-300, 1 - 1e-16)))

    return [least_whole(excess, 0, kl), kl, np.where(free, 1.0, hoeffding)]


def examples_needed(
    error_rate: ArrayLike,
    precision: ArrayLike,
    delta: ArrayLike,
    models: ArrayLike = 1,
    two_sided: bool = True,
) -> dict[str, Ints]:
    """Each method's test-set size for an interval within `precision` of `error_rate`.

    Rounding error_rate * n to a count makes the exact ends jump up and down with n, so they are
    taken at the unrounded count. At the size returned and at every larger one, a model that errs
    at `error_rate` or less has an upper end of at most error_rate + precision; when `two_sided`,
    one that errs at that rate or more has a lower end of at least error_rate - precision.
    """
    rate = checked("error_rate", error_rate, 0, 1)
    margin = checked("precision", precision, 1e-5, 1)
    risk = delta_per_tail(delta, models, two_sided)
    sides = [_sizes_for_upper_end(side, margin, risk) for side in (rate, 1 - rate)[: 1 + two_sided]]
    return dict(zip(CERTIFICATE_METHODS, np.max(sides, axis=0).astype(np.int64), strict=True))
