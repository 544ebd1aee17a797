"""Simulated error counts: hypotheses on a growing sample, and coins on a growing table."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Ints, checked
from .exact import deviates
from .sampling import Estimate, frequency, generator, limit_work, mean, running_totals, tally, whole

_WORD_BITS = 16


@dataclass(frozen=True)
class Counts:
    """Simulated counts out of n, each of true rate p. The last axis goes over the runs."""

    counts: Ints
    n: Ints
    p: float

    def distribution(self) -> Estimate:
        """The share of runs with each count 0, ..., max(n)."""
        return frequency(tally(self.counts, int(self.n.max()) + 1), self.counts.shape[-1])

    def mean_frequency(self) -> Estimate:
        """The mean of count / n."""
        return mean(self.counts / self.n[..., None])

    def deviation_rate(self, epsilon: float) -> Estimate:
        """The share of runs with |count/n - p| >= epsilon."""
        far = deviates(self.counts, self.n[..., None], self.p, epsilon)
        return frequency(far.sum(-1), far.shape[-1])


@dataclass(frozen=True)
class CoinRuns:
    """Heads of three coins in every run, and of every coin in the first run."""

    first: Counts
    random: Counts
    best: Counts
    table: Ints
    random_coin: Ints
    best_coin: Ints


def _growing_counts(n: Ints, rates: Floats, trials: int, seed: int) -> Ints:
    """Errors by (size, rate, run). A larger sample extends the smaller ones of its run."""
    sizes, position = np.unique(n, return_inverse=True)
    shape = (len(sizes), len(rates), int(whole("trials", trials, 2)))
    limit_work(n.size, *shape[1:])
    added = np.diff(sizes, prepend=0)[:, None, None]
    return running_totals(generator(seed).binomial(added, rates[:, None], shape))[position]


def simulate_errors(
    n: ArrayLike, p: float, best_of: int = 1, trials: int = 1000, seed: int = 0
) -> Counts:
    """The least error count among `best_of` independent hypotheses of true error p."""
    sizes = whole("n", n, 1, 100_000)
    rates = np.full(int(whole("best_of", best_of, 1, 1000)), checked("p", p, 0, 1))
    return Counts(_growing_counts(sizes, rates, trials, seed).min(-2), sizes, float(p))


def simulate_duel(
    n: ArrayLike, better: float, worse: float, trials: int = 1000, seed: int = 0
) -> Estimate:
    """How often the model of true error `worse` makes strictly fewer errors on n examples."""
    rates = np.array([checked("better", better, 0, 1), checked("worse", worse, 0, 1)])
    counts = _growing_counts(whole("n", n, 1, 100_000), rates, trials, seed)
    return frequency((counts[..., 1, :] < counts[..., 0, :]).sum(-1), trials)


def flip_coins(coins: ArrayLike, flips: int = 10, trials: int = 1000, seed: int = 0) -> CoinRuns:
    """Flip fair coins; follow the first, a random one and the first with the fewest heads.

    Each number in `coins` takes that many from the start of one table: more coins only add rivals.
    """
    used, size = whole("coins", coins, 1), whole("flips", flips, 1, 1000)
    shape = (int(whole("trials", trials, 2)), int(used.max()))
    limit_work(shape[0], max(shape[1], used.size), math.ceil(size / _WORD_BITS))
    random = generator(seed)
    heads = np.zeros(shape, np.uint16)
    for remaining in range(size, 0, -_WORD_BITS):  # one random bit is one flip
        words = random.integers(2 ** min(remaining, _WORD_BITS), size=shape, dtype=np.uint16)
        heads += np.bitwise_count(words)
    picked = (used[..., None] * random.random(shape[0])).astype(np.int64)
    stops, position = np.unique(used, return_inverse=True)
    least_added = np.minimum.reduceat(heads, np.r_[0, stops[:-1]], axis=1)
    least = np.minimum.accumulate(least_added, axis=1).T[position].astype(np.int64)
    table = heads[0].astype(np.int64)
    return CoinRuns(
        first=Counts(heads[:, 0].astype(np.int64), size, 0.5),
        random=Counts(heads[np.arange(shape[0]), picked].astype(np.int64), size, 0.5),
        best=Counts(least, size, 0.5),
        table=table,
        random_coin=picked[..., 0],
        best_coin=np.asarray((table == least[..., :1]).argmax(-1)),
    )
