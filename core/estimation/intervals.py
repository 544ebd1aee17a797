"""Two-sided intervals for a rate, and exactly how often they contain it.

A method is its lower end. Swapping hits and misses gives the upper end, and neither end falls as
the hits grow, so the outcomes whose interval holds a given p form one run.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..arrays import Floats, Ints, checked
from ..bounds import binomial_lower
from ..bounds.search import least_whole
from ..errors import InvalidInputError
from .beta import quantile, tail_of
from .counts import chance_between, checked_counts, checked_trials, expectation

MAX_CURVE_TRIALS = 10_000
_TABLED = 10  # outcomes for each rate, below which listing every interval beats searching


def _wald(a: Floats, n: Floats, tail: Floats) -> Floats:
    return a / n + special.ndtri(tail) * np.sqrt(a * (n - a) / n) / n


def _wilson(a: Floats, n: Floats, tail: Floats) -> Floats:
    z = -special.ndtri(tail)
    # The smaller root of the score equation, as the product of the roots over the larger: no
    # cancellation, and exactly 0 at a = 0.
    return a**2 / n / (a + z**2 / 2 + z * np.sqrt(a * (n - a) / n + z**2 / 4))


def _agresti_coull(a: Floats, n: Floats, tail: Floats) -> Floats:
    added = special.ndtri(tail) ** 2
    return _wald(a + added / 2, n + added, tail)


def _jeffreys(a: Floats, n: Floats, tail: Floats) -> Floats:
    return np.where(a > 0, quantile(a + 0.5, n - a + 0.5, tail), 0.0)


def _uniform_credible(a: Floats, n: Floats, tail: Floats) -> Floats:
    return quantile(a + 1, n - a + 1, tail)


INTERVAL_METHODS: dict[str, Callable[[Floats, Floats, Floats], Floats]] = {
    "wald": _wald,
    "wilson": _wilson,
    "agresti_coull": _agresti_coull,
    "jeffreys": _jeffreys,
    "clopper_pearson": binomial_lower,
    "uniform_credible": _uniform_credible,
}


def _lower(method: str, hits: ArrayLike, n: ArrayLike, level: ArrayLike) -> Floats:
    if method not in INTERVAL_METHODS:
        raise InvalidInputError("unknown_id", name=method, known=", ".join(INTERVAL_METHODS))
    return np.maximum(INTERVAL_METHODS[method](*checked_counts(hits, n, 1), tail_of(level)), 0)


def _upper(method: str, hits: ArrayLike, n: ArrayLike, level: ArrayLike) -> Floats:
    return 1 - _lower(method, np.asarray(n) - np.asarray(hits), n, level)


def interval(
    method: str, hits: ArrayLike, n: ArrayLike, level: ArrayLike = 0.95
) -> tuple[Floats, Floats]:
    """The closed interval after `hits` in n >= 1 trials, clipped to [0, 1]."""
    return _lower(method, hits, n, level), _upper(method, hits, n, level)


def _first_outcome(excess: Callable[[Floats], Floats], n: Floats) -> Floats:
    """The least of the outcomes 0..n whose excess is not positive, or n + 1 if there is none."""
    return least_whole(lambda x: excess(np.minimum(x - 1, n)), np.zeros_like(n), n + 2) - 1


def _covering(lows: Floats, starts: Floats, stops: Floats) -> tuple[Ints, Ints]:
    """The first and last outcomes whose interval holds [start, stop], from every lower end."""
    highs = 1 - lows[::-1]
    return np.searchsorted(highs, stops), np.searchsorted(lows, starts, side="right") - 1


def interval_coverage(method: str, p: ArrayLike, n: ArrayLike, level: ArrayLike = 0.95) -> Floats:
    """The exact probability that the interval contains p."""
    rate, trials, _ = np.broadcast_arrays(checked("p", p, 0, 1), checked_trials(n, 1), level)
    if np.ndim(n) == np.ndim(level) == 0 and rate.size and trials.flat[0] < _TABLED * rate.size:
        lows = _lower(method, np.arange(trials.flat[0] + 1), n, level)
        return chance_between(*_covering(lows, rate, rate), rate, trials)[()]
    above = np.nextafter(rate, 2)
    first = _first_outcome(lambda a: rate - _upper(method, a, trials, level), trials)
    beyond = _first_outcome(lambda a: above - _lower(method, a, trials, level), trials)
    return chance_between(first, beyond - 1, rate, trials)[()]


def interval_width(method: str, p: ArrayLike, n: ArrayLike, level: ArrayLike = 0.95) -> Floats:
    """The exact expected length of the interval."""

    def length(hits: Ints, trials: int, confidence: float) -> Floats:
        low, high = interval(method, hits, trials, confidence)
        return high - low

    return expectation(length, checked("p", p, 0, 1), checked_trials(n, 1), np.asarray(level))


def coverage_curve(method: str, n: int, level: float = 0.95) -> tuple[Floats, Floats]:
    """Coverage against p with every jump: each end of an interval appears once for each side."""
    checked("n", n, 1, MAX_CURVE_TRIALS, whole=True)
    lows = _lower(method, np.arange(n + 1), n, level)
    breaks = np.unique(np.r_[lows, 1 - lows, np.linspace(0, 1, 201)])
    starts, stops = breaks[:-1, None], breaks[1:, None]
    first, last = _covering(lows, starts, stops)
    rates = np.hstack([starts, stops])
    return rates.ravel(), chance_between(first, last, rates, n).ravel()
