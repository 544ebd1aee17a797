"""The number of hits a in n independent trials: its distribution, and averages over it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..arrays import Floats, Ints, checked

MAX_TRIALS = 10**7
# Bernstein's inequality leaves less than 1e-17 of the mass beyond 9 deviations plus 27 outcomes.
_DEVIATIONS, _MARGIN = 9, 27
_CELLS_AT_ONCE = 2**20


def checked_trials(n: ArrayLike, least: int = 0) -> Floats:
    return checked("n", n, least, MAX_TRIALS, whole=True)


def checked_counts(hits: ArrayLike, n: ArrayLike, least: int = 0) -> tuple[Floats, Floats]:
    successes, trials = checked("hits", hits, 0, whole=True), checked_trials(n, least)
    checked("n - hits", trials - successes, 0)
    return successes, trials


def _window(p: Floats, n: int) -> tuple[Ints, int]:
    """Where each rate's likely outcomes begin, and a length that holds them for every rate."""
    reach = int(_DEVIATIONS * np.sqrt(n * np.max(p * (1 - p)))) + _MARGIN + 1
    length = min(n + 1, 2 * reach + 1)
    return np.clip(np.rint(n * p).astype(np.int64) - reach, 0, n + 1 - length), length


def _distribution(p: Floats, n: int) -> tuple[Ints, Floats]:
    """Likely outcomes and their probabilities, one row for each rate."""
    first, length = _window(p, n)
    outcomes = first[:, None] + np.arange(length)
    log_mass = (
        special.xlogy(outcomes, p[:, None])
        + special.xlog1py(n - outcomes, -p[:, None])
        - special.gammaln(outcomes + 1)
        - special.gammaln(n - outcomes + 1)
    )
    return outcomes, special.softmax(log_mass, axis=1)


def expectation(
    value: Callable[[Ints, int, float], Floats], p: Floats, n: Floats, parameter: Floats
) -> Floats:
    """The mean of value(a, n, parameter) over a ~ Bin(n, p), by summing over the outcomes."""
    p, n, parameter = np.broadcast_arrays(p, n, parameter)
    means = np.empty(p.shape)
    for size, setting in set(zip(n.flat, parameter.flat, strict=True)):
        members = np.flatnonzero((n == size) & (parameter == setting))
        cells = len(members) * _window(p.flat[members], int(size))[1]
        for part in np.array_split(members, 1 + cells // _CELLS_AT_ONCE):
            outcomes, mass = _distribution(p.flat[part], int(size))
            distinct, place = np.unique(outcomes, return_inverse=True)
            means.flat[part] = (mass * value(distinct, int(size), setting)[place]).sum(axis=1)
    return cast(Floats, means[()])  # one number for one case


def chance_between(first: ArrayLike, last: ArrayLike, p: Floats, n: Floats | int) -> Floats:
    """P(first <= a <= last), for 0 <= first <= last + 1 <= n + 1."""

    def at_least(count: Floats) -> Floats:
        tail = special.betainc(np.maximum(count, 1), np.maximum(n - count + 1, 1), p)
        return np.where(count <= 0, 1.0, np.where(count > n, 0.0, tail))

    return at_least(np.asarray(first)) - at_least(np.add(last, 1))


@dataclass(frozen=True)
class Repeats:
    """An experiment of n trials, run many times. The last axis runs over the likely outcomes."""

    hits: Ints
    probability: Floats
    runs: Ints

    def histogram(self, most: int) -> tuple[Floats, Floats, Floats]:
        """For one rate: each bin's middle, its exact probability, and its share of the runs."""
        seen = np.flatnonzero((self.probability > 1e-4 * self.probability.max()) | (self.runs > 0))
        stride = 1 + (seen[-1] - seen[0]) // most
        starts = np.arange(seen[0], seen[-1] + 1, stride)
        stops = np.minimum(starts + stride, len(self.hits))
        exact, runs = (
            np.add.reduceat(a[: stops[-1]], starts) for a in (self.probability, self.runs)
        )
        return (self.hits[starts] + self.hits[stops - 1]) / 2, exact, runs / self.runs.sum()


def repeat_experiment(p: ArrayLike, n: int, repeats: int, seed: int = 0) -> Repeats:
    """How many of `repeats` runs end in each number of hits, beside the exact chance of each."""
    rates = checked("p", p, 0, 1)
    checked_trials(n)
    checked("repeats", repeats, 2, 1e9, whole=True)
    outcomes, mass = _distribution(rates.ravel(), int(n))
    runs = np.random.default_rng([seed, int(n)]).multinomial(int(repeats), mass)
    shape = (*rates.shape, -1)
    return Repeats(outcomes.reshape(shape), mass.reshape(shape), runs.reshape(shape))


def coupled_hits(p: ArrayLike, n: int, repeats: int, seed: int = 0) -> Ints:
    """Hits in each of `repeats` runs, along the last axis, with the same luck at every p."""
    rates = checked("p", p, 0, 1)
    checked_trials(n)
    checked("repeats", repeats, 1, 1e4, whole=True)
    luck = np.random.default_rng(seed).random(int(repeats))
    outcomes, mass = _distribution(rates.ravel(), int(n))
    totals = mass.cumsum(axis=1)
    places = [np.searchsorted(total, luck * total[-1], side="right") for total in totals]
    return (outcomes[:, :1] + places).reshape(*rates.shape, -1)


def hidden_rate(seed: int) -> float:
    """A hit rate from 0.15 to 0.85, in whole hundredths, that only the seed decides."""
    return int(np.random.default_rng([seed, 1]).integers(15, 86)) / 100


def running_hits(p: float, n: ArrayLike, seed: int = 0) -> Ints:
    """Hits among the first n shots of one seeded sequence: firing more never changes the past."""
    checked("p", p, 0, 1)
    shots = checked_trials(n).astype(np.int64)
    hit_at = np.flatnonzero(np.random.default_rng(seed).random(shots.max(initial=0)) < p)
    return np.searchsorted(hit_at, shots)
