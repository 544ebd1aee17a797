"""Hypergeometric tail inversion: Theorem 5 of Leboeuf, LeBlanc and Marchand, arXiv:2111.00062.

A sample of n and a ghost sample are drawn together. If a hypothesis errs on K of them all, the
number of its errors that fall in the sample is hypergeometric, and few of them rule out a large K.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, checked
from .bound import Bound, Problem
from .counting import falling_series, ln_choose
from .growth import ln_growth
from .held_out import checked_counts
from .search import least_whole

_MAX_N = 1e6
_GHOSTS_PER_EXAMPLE = 4


def _term_ratio(j: Floats, wrong: Floats, n: Floats, ghost: Floats) -> Floats:
    return j * np.maximum(ghost - wrong + j, 0) / ((wrong - j + 1) * (n - j + 1))


def _ln_tail(errors: Floats, n: Floats, ghost: Floats, ghost_errors: Floats) -> Floats:
    """ln P(at most `errors` fall in the sample), for ghosts that err more often than it does."""
    possible = ghost_errors <= ghost
    ghost_errors = np.minimum(ghost_errors, ghost)
    wrong = errors + ghost_errors
    ln_last = ln_choose(n, errors) + ln_choose(ghost, ghost_errors) - ln_choose(n + ghost, wrong)
    series = falling_series(_term_ratio, errors, wrong, n, ghost)
    return np.where(possible, ln_last + np.log(series), -np.inf)


def hypergeometric_upper(
    errors: ArrayLike,
    n: ArrayLike,
    d: ArrayLike,
    delta: ArrayLike,
    growth: str = "sauer",
    ghost: ArrayLike | None = None,
) -> Floats:
    """A one-sided bound on the true error. Fix `ghost` (4n by default) before seeing `errors`."""
    size = checked("n", n, 1, _MAX_N, whole=True)
    wrong, _, risk = checked_counts(errors, size, delta)
    ghosts = _GHOSTS_PER_EXAMPLE * size if ghost is None else ghost
    ghosts = checked("ghost", ghosts, 1, 100 * _MAX_N, whole=True)
    budget = np.log(4) + ln_growth(size + ghosts, d, growth) - np.log(risk)
    # With no more ghost errors than these, the tail is at least 1/2.
    expected = np.floor(wrong * ghosts / size) + np.zeros_like(budget)

    def excess(surplus: Floats) -> Floats:
        evidence = -_ln_tail(wrong, size, ghosts, expected + surplus)
        return np.log(budget) - np.log(np.maximum(evidence, 1e-300))

    ruled_out = expected + least_whole(excess, 0, ghosts + 1 - expected)
    return np.maximum(1, ruled_out - 1) / ghosts


def _whole_share(share: ArrayLike, n: Floats) -> Floats:
    """floor(share * n), not fooled by 0.29 * 100 = 28.999999999999996."""
    return np.floor(np.asarray(share) * n * (1 + 1e-14))


class Hypergeometric(Bound):
    """The bound with 4n ghosts at floor(train_error * n) errors, less the training error.

    It moves in steps, so its sample size is an n that reaches epsilon where n - 1 does not.
    """

    claim = "at_train_error"
    reads = ("d", "growth", "train_error")
    latex = r"\frac{\max(1, K-1-k)}{4\,N} - r"
    source = "Leboeuf, LeBlanc & Marchand, arXiv:2111.00062"
    max_n = _MAX_N

    def ln_count(self, n: Floats, problem: Problem) -> Floats:
        return problem.ln_m((1 + _GHOSTS_PER_EXAMPLE) * n)

    def _epsilon(self, n: Floats, delta: Floats, problem: Problem) -> Floats:
        errors = _whole_share(problem.train_error, n)
        upper = hypergeometric_upper(errors, n, problem.d, delta, problem.growth)
        return upper - problem.train_error

    def _ln_delta(self, n: Floats, epsilon: Floats, problem: Problem) -> Floats:
        ghost = _GHOSTS_PER_EXAMPLE * checked("n", n, whole=True)
        allowed = _whole_share(problem.train_error + epsilon, ghost)
        ln_tail = _ln_tail(_whole_share(problem.train_error, n), n, ghost, allowed + 1)
        return np.log(4) + self.ln_count(n, problem) + np.where(allowed >= 1, ln_tail, 0)

    def _excess(self, n: Floats, epsilon: Floats, delta: Floats, problem: Problem) -> Floats:
        return self._ln_delta(n, epsilon, problem) - np.log(delta)  # no search within the search
