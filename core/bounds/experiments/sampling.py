"""What every simulation shares: its seed, its limit on work and its error band."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ...arrays import Floats, Ints, checked
from ...errors import InvalidInputError, TooLargeError
from ..held_out import binomial_lower, binomial_upper

BAND_TAIL = 0.025  # on each side of a 95% band
MOST_NUMBERS = 30_000_000
_MOST_TABULATED = 2000


@dataclass(frozen=True)
class Estimate:
    """A measured value and the ends of its 95% confidence band."""

    value: Floats
    lower: Floats
    upper: Floats

    def __getitem__(self, row: int | Ints) -> Estimate:
        return Estimate(self.value[row], self.lower[row], self.upper[row])


def whole(name: str, values: ArrayLike, low: int, high: int = MOST_NUMBERS) -> Ints:
    """`values` as one or more integers within [low, high]."""
    if np.size(values) == 0:
        raise InvalidInputError("out_of_range", name=name, interval=f"[{low}, {high}]")
    return checked(name, values, low, high, whole=True).astype(np.int64)


def generator(seed: int) -> np.random.Generator:
    """The random stream of a seed."""
    return np.random.default_rng(int(whole("seed", seed, 0, 2**53)))


def limit_work(*shape: int) -> None:
    """Refuse a computation that needs an array of this shape, if that is too large."""
    numbers = math.prod(map(int, shape))
    if numbers > MOST_NUMBERS:
        raise TooLargeError("experiment_too_large", numbers=numbers, limit=MOST_NUMBERS)


def frequency(successes: ArrayLike, trials: int) -> Estimate:
    """How often something happened, with Clopper and Pearson's exact band."""
    counts = whole("successes", successes, 0, trials)
    if trials <= _MOST_TABULATED:
        return _every_frequency(trials)[counts]
    distinct, position = np.unique(counts, return_inverse=True)
    return _banded(distinct, trials)[position]


def _banded(counts: Ints, trials: int) -> Estimate:
    ends = (end(counts, trials, BAND_TAIL) for end in (binomial_lower, binomial_upper))
    return Estimate(counts / trials, *ends)


@lru_cache(maxsize=8)
def _every_frequency(trials: int) -> Estimate:
    return _banded(np.arange(trials + 1), trials)


def mean(draws: Floats) -> Estimate:
    """The mean along the last axis, with Student's band."""
    trials = draws.shape[-1]
    centre = draws.mean(-1)
    margin = special.stdtrit(trials - 1, 1 - BAND_TAIL) * draws.std(-1, ddof=1) / math.sqrt(trials)
    return Estimate(centre, centre - margin, centre + margin)


def quantile(draws: Floats, level: float) -> Estimate:
    """A quantile, along the last axis, of draws in [0, 1], with a distribution-free band.

    The number of draws below the true quantile is binomial, so two order statistics enclose it.
    Where the draws are too few for that, the band runs out to 0 or to 1.
    """
    trials = draws.shape[-1]
    below = special.bdtr(np.arange(trials + 1), trials, level)
    low_rank, high_rank = np.searchsorted(below, [BAND_TAIL, 1 - BAND_TAIL])
    edge = np.zeros((*draws.shape[:-1], 1))
    ranked = np.concatenate([edge, np.sort(draws), edge + 1], axis=-1)
    rank = math.ceil(round(level * trials, 9))
    return Estimate(ranked[..., rank], ranked[..., low_rank], ranked[..., high_rank + 1])


def tally(values: Ints, size: int) -> Ints:
    """How often each of 0, ..., size - 1 occurs along the last axis."""
    rows = values.reshape(-1, values.shape[-1])
    shifted = rows + size * np.arange(len(rows))[:, None]
    return np.bincount(shifted.ravel(), minlength=len(rows) * size).reshape(*values.shape[:-1], -1)


def running_totals(layers: np.ndarray) -> np.ndarray:
    """`cumsum` along the first axis, in place: several times quicker when the layers are large."""
    for before, layer in pairwise(layers):
        layer += before
    return layers
