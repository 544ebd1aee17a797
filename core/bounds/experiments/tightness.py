"""Run exact ERM many times on a noisy target, to set what happens against what is guaranteed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Bools, Floats, Ints, checked
from ..held_out import binomial_upper
from .exact import count_distribution
from .intervals import fit_sorted
from .sampling import Estimate, generator, limit_work, mean, quantile, whole
from .target import NoisyTarget


@dataclass(frozen=True)
class ErmRuns:
    """E_in and E_out by (k, run) for k = 0, ..., most; and the first run's sample and fits."""

    e_in: Floats
    e_out: Floats
    x: Floats
    labels: Bools
    ends: Floats

    def choice(self, penalty: ArrayLike = 0) -> Ints:
        """Each run's least k >= 1 that minimises E_in + penalty[k - 1]: SRM, or ERM without one."""
        return 1 + (self.e_in[1:].T + checked("penalty", penalty, 0)).argmin(-1)

    def best_choice(self) -> Ints:
        """Each run's k >= 1 with the least E_out, which no learner can see."""
        return 1 + self.e_out[1:].argmin(0)

    def mean_errors(self) -> tuple[Estimate, Estimate]:
        """The means of E_in and of E_out for k = 1, ..., most."""
        return mean(self.e_in[1:]), mean(self.e_out[1:])

    def error_of(self, choice: Ints) -> Estimate:
        """The mean E_out when each run uses its own k."""
        return mean(self.e_out[choice, np.arange(len(choice))])


@dataclass(frozen=True)
class GapGrowth:
    """For each sample size: the 1 - delta quantile of |E_out - E_in|, and the mean excess error."""

    gap: Estimate
    excess: Estimate


def _run(
    target: NoisyTarget, n: int, most: int, trials: int, random: np.random.Generator
) -> ErmRuns:
    x = np.sort(random.random((trials, n)))
    labels = target.label(x, random)
    fits = fit_sorted(x, labels, most)
    return ErmRuns(fits.errors.T / n, target.true_error(fits.ends).T, x[0], labels[0], fits.ends[0])


def _checked_work(n: ArrayLike, most: int, trials: int) -> tuple[Ints, int, int]:
    sizes = whole("n", n, 1)
    most, trials = int(whole("k", most, 1, 100)), int(whole("trials", trials, 2))
    limit_work(trials, most, int(np.maximum(sizes, most).sum()))
    return sizes, most, trials


def simulate_erm(
    target: NoisyTarget, n: int, most: int, trials: int = 100, seed: int = 0
) -> ErmRuns:
    """Fit `trials` samples of n points with up to k intervals, for every k up to `most`."""
    size, most, trials = _checked_work(n, most, trials)
    return _run(target, int(size), most, trials, generator(seed))


def simulate_gap(
    target: NoisyTarget, n: ArrayLike, k: int, delta: float, trials: int = 200, seed: int = 0
) -> GapGrowth:
    """ERM with k intervals on fresh samples of each size. Excess is over the best in the class."""
    sizes, k, trials = _checked_work(n, k, trials)
    level = 1 - float(checked("delta", delta, 0, 1, strict=True))
    random = generator(seed)
    runs = [_run(target, int(size), k, trials, random) for size in sizes.flat]
    e_in = np.reshape([run.e_in[k] for run in runs], (*sizes.shape, trials))
    e_out = np.reshape([run.e_out[k] for run in runs], e_in.shape)
    return GapGrowth(quantile(np.abs(e_out - e_in), level), mean(e_out - target.least_error(k)))


def decay_exponent(n: ArrayLike, values: ArrayLike) -> float:
    """The a for which values is nearest to a multiple of n^a, by least squares on log scales."""
    sizes, positive = checked("n", n, 1), checked("values", values, 0, strict=True)
    return float(np.polyfit(np.log(sizes), np.log(positive), 1)[0])


def noiseless_gap(n: ArrayLike, intervals: int, delta: float) -> Floats:
    """The 1 - delta quantile of Beta(2k, n + 1 - 2k) / 2, for a clean target of k intervals.

    Each of the 2k ends misses by half the difference of two spacings, which is distributed as half
    a spacing. This is the law of ERM's E_out, save on samples that leave a target's part empty.
    """
    ends = 2 * int(whole("intervals", intervals, 1))
    # Beta(a, n + 1 - a) exceeds p exactly as often as Bin(n, p) stays below a.
    return binomial_upper(ends - 1, whole("n", n, ends), delta) / 2


def fixed_gap(n: ArrayLike, p: float, delta: float) -> Floats:
    """The exact 1 - delta quantile of |E_in - E_out| for one fixed hypothesis of true error p."""
    law = count_distribution(n, p)
    gaps = np.abs(np.arange(law.shape[-1]) / np.expand_dims(n, -1) - p)
    order = gaps.argsort()
    short = np.take_along_axis(law, order, -1).cumsum(-1) < 1 - checked("delta", delta, 1e-9, 0.99)
    return np.take_along_axis(np.sort(gaps), short.sum(-1, keepdims=True), -1)[..., 0][()]
