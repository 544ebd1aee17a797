"""Exact empirical risk minimisation over unions of at most k intervals of [0, 1].

Sort the points, score a positive label +1 and a negative one -1, and let W[i] sum the first i
scores. An interval over points i+1..j saves W[j] - W[i] errors. With G_s[i] the most that s ends
placed no later than i can save, G_s[i] = max over t <= i of G_(s-1)[t] -/+ W[t], the sign
alternating between left and right ends. So each end costs one running maximum: O(kN) in all.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Bools, Floats, Ints, checked
from ...errors import InvalidInputError
from .sampling import limit_work, whole

_BARRED = -(2**29)


@dataclass(frozen=True)
class IntervalFits:
    """The fits for k = 0, ..., most; leading axes are those of the samples.

    `errors[..., k]` counts training errors. `ends[..., k, j]` is the left and right end of the
    j-th interval from the left; intervals that the fit does not use are (0, 0) and come first.
    """

    errors: Ints
    ends: Floats


def fit_intervals(x: ArrayLike, labels: ArrayLike, most: int) -> IntervalFits:
    """Fit each sample (the last axis) with the fewest errors, for every k up to `most`.

    Among equally good fits, one with the fewest intervals is returned. An end lies midway between
    neighbouring points, or at 0 or 1 beyond the outermost. Equal x share a prediction.
    """
    points, positive = checked("x", x, 0, 1), checked("labels", labels, 0, 1, whole=True)
    if points.shape != positive.shape or points.ndim == 0 or points.size == 0:
        raise InvalidInputError("one_label_per_point")
    most = int(whole("most", most, 1, 100))
    limit_work(points.size // points.shape[-1], most, max(points.shape[-1], most))
    order = points.argsort()
    return fit_sorted(
        np.take_along_axis(points, order, -1), np.take_along_axis(positive, order, -1) > 0, most
    )


def fit_sorted(x: Floats, labels: Bools, most: int) -> IntervalFits:
    """`fit_intervals` for checked, sorted points with Boolean labels."""
    samples, n = x.shape[:-1], x.shape[-1]
    x, labels = x.reshape(-1, n), labels.reshape(-1, n)
    rows = np.arange(len(x))[:, None]
    walk = np.zeros((len(x), n + 1), np.int32)
    np.cumsum(2 * labels.astype(np.int8) - 1, axis=1, dtype=np.int32, out=walk[:, 1:])
    barred = np.pad(x[:, 1:] == x[:, :-1], ((0, 0), (1, 1)))
    stops = _possible_ends(labels, barred)
    walk, width = walk[rows, stops], stops.shape[1]
    gains = np.where(barred[rows, stops], _BARRED, np.stack([-walk, walk]))

    saved = np.zeros((2 * most + 1, *walk.shape), np.int32)
    for end in range(2 * most):
        np.maximum.accumulate(saved[end] + gains[end % 2], axis=1, out=saved[end + 1])
    errors = (labels.sum(1) - saved[::2, :, -1]).T

    cuts = np.zeros((len(x), most + 1, 2 * most), np.int64)
    place = np.full((len(x), most + 1), width - 1)
    start = rows * width
    lift = 4 * (n + 1) * rows  # sets the rows, each already sorted, into one sorted array
    for end in reversed(range(2 * most)):
        using = slice(end // 2 + 1, None)
        best = (saved[end + 1] + lift).ravel()
        place[:, using] = np.searchsorted(best, best[start + place[:, using]]) - start
        cuts[:, using, end] = place[:, using]
    cuts = cuts[rows, (errors[:, :, None] == errors[:, None, :]).argmax(-1)]
    cuts = stops[rows[..., None], np.sort(cuts)]

    around = [x[rows[..., None], np.clip(cuts + side, 0, n - 1)] for side in (-1, 0)]
    ends = np.select([cuts == 0, cuts == n], [0.0, 1.0], (around[0] + around[1]) / 2)
    return IntervalFits(errors.reshape(*samples, -1), ends.reshape(*samples, most + 1, most, 2))


def _possible_ends(labels: Bools, barred: Bools) -> Ints:
    """The gaps 0..n in which a best interval may end, padded with n.

    An end between equal labels would gain by moving on, unless equal x stand in its way.
    """
    possible = np.ones(barred.shape, dtype=bool)
    possible[:, 1:-1] = (labels[:, 1:] != labels[:, :-1]) | barred[:, :-2] | barred[:, 2:]
    counts = np.count_nonzero(possible, axis=1)
    stops = np.full((len(labels), counts.max()), labels.shape[1])
    stops[np.arange(counts.max()) < counts[:, None]] = np.flatnonzero(possible) % barred.shape[1]
    return stops
