"""Lower bounds: for every learner, some distribution needs this many examples."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .bound import Bound, Problem


@dataclass(frozen=True)
class LowerBound(Bound):
    """n >= (d - spare) / (constant epsilon^power), for d >= 2 and small epsilon and delta."""

    spare: int
    constant: int
    power: int
    max_epsilon: float
    max_delta: float
    latex: str
    source: str
    claim = "lower"
    reads = ("d",)

    def ln_count(self, n: Floats, problem: Problem) -> Floats:
        """The 2^d labelings of a shattered set."""
        return np.asarray(problem.d, dtype=np.float64) * np.log(2) + np.zeros_like(n)

    def _scale(self, problem: Problem) -> Floats:
        d = np.asarray(problem.d)
        return np.where(d >= 2, (d - self.spare) / self.constant, 0)

    def _needed(self, epsilon: Floats, problem: Problem) -> Floats:
        # The rounding keeps 2 / (32 * 0.0025) from counting as a little more than 25.
        size = np.ceil(self._scale(problem) / epsilon**self.power * (1 - 1e-14))
        return np.where(epsilon <= self.max_epsilon, size, 0)

    def _sample_size(self, epsilon: Floats, delta: Floats, problem: Problem) -> Floats:
        return np.where(delta <= self.max_delta, self._needed(epsilon, problem), 0)

    def _epsilon(self, n: Floats, delta: Floats, problem: Problem) -> Floats:
        least = np.minimum((self._scale(problem) / n) ** (1 / self.power), self.max_epsilon)
        return np.where(delta <= self.max_delta, least, 0)

    def _ln_delta(self, n: Floats, epsilon: Floats, problem: Problem) -> Floats:
        return np.where(n < self._needed(epsilon, problem), np.log(self.max_delta), -np.inf)
