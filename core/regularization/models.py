"""One fitted model: its predictions, its error on test rows, and its penalty in other tools."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .scaling import LARGEST_VALUE, Scaling, refuse_huge

_PREDICTIONS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Training:
    """What the training rows fix before any penalty: the scaling, and the target's moments."""

    rows: int
    scaling: Scaling
    target_mean: float
    target_deviation: float

    def predict(self, weights: Floats, X: Floats) -> Floats:
        """Predictions for raw rows, along the last axis, from weights on the scaled columns."""
        refuse_huge(X)
        return self.predict_scaled(weights, self.scaling.apply(X))

    def predict_scaled(self, weights: Floats, scaled: Floats) -> Floats:
        predictions = weights @ scaled.T
        refuse_huge(predictions)
        return predictions + self.target_mean

    def original_units(self, weights: Floats) -> tuple[float, Floats]:
        """The intercept and the weights that apply to the columns as they were given."""
        slopes = weights * self.scaling.factor
        return float(self.target_mean - slopes @ self.scaling.mean), slopes

    def lars_penalty(self, alphas: Floats) -> Floats:
        """The L1 penalty as R's `lars` prints it: for RSS/2, and columns of norm 1."""
        return alphas * self.rows**0.5

    def glmnet_penalty(self, alpha: float, l1_share: float) -> tuple[float, float]:
        """glmnet's `lambda` and `alpha`. It scales the target too, which weakens its L2 part."""
        blend = l1_share + (1 - l1_share) * self.target_deviation
        return alpha * blend, l1_share / blend


@dataclass(frozen=True)
class Model:
    """Weights on the scaled columns. `l1_share` is 1 for the lasso and 0 for ridge."""

    alpha: float
    l1_share: float
    weights: Floats


@dataclass(frozen=True)
class Estimate:
    value: Floats
    standard_error: Floats

    def root_band(self) -> tuple[Floats, Floats]:
        """The square roots of one standard error less, and one more."""
        low = np.maximum(self.value - self.standard_error, 0)
        return np.sqrt(low), np.sqrt(self.value + self.standard_error)

    def root(self) -> Estimate:
        """The square root, with its standard error by the delta method."""
        root = np.sqrt(self.value)
        return Estimate(root, self.standard_error / np.where(root > 0, 2 * root, 1))


def mean_of(samples: Floats) -> Estimate:
    """The mean along the last axis, and its standard error."""
    return Estimate(samples.mean(axis=-1), samples.std(axis=-1, ddof=1) / samples.shape[-1] ** 0.5)


def squared_error(predictions: Floats, y: Floats, *, undo_log: bool = False) -> Estimate:
    """The mean squared error of each row of predictions; of their exponentials if `undo_log`.

    An exponential stops at 1e60, the largest value that a fit accepts.
    """
    if undo_log:
        predictions, y = np.exp(np.minimum(predictions, np.log(LARGEST_VALUE))), np.exp(y)
    return mean_of((predictions - y) ** 2)


def error_difference(first: Floats, second: Floats, y: Floats) -> Estimate:
    """The first predictions' root mean squared error less the second's, paired row by row."""
    first, second = (first - y) ** 2, (second - y) ** 2
    roots = np.sqrt(first.mean(axis=-1)) + np.sqrt(second.mean(axis=-1))
    first -= second
    gap, roots = mean_of(first), np.where(roots > 0, roots, 1)
    return Estimate(gap.value / roots, gap.standard_error / roots)


class Holdout:
    """Raw test rows that score many rows of weights, a few at a time to bound the memory."""

    def __init__(self, training: Training, X: Floats, y: Floats) -> None:
        refuse_huge(X)
        refuse_huge(y)
        self._training, self._scaled, self._y = training, training.scaling.apply(X), y

    def error(self, weights: Floats, *, undo_log: bool = False) -> Estimate:
        blocks = self._predictions(weights)
        return _joined([squared_error(block, self._y, undo_log=undo_log) for block in blocks])

    def difference(self, first: Floats, second: Floats) -> Estimate:
        pairs = zip(self._predictions(first), self._predictions(second), strict=True)
        return _joined([error_difference(*pair, self._y) for pair in pairs])

    def _predictions(self, weights: Floats) -> Iterator[Floats]:
        count = 1 + _PREDICTIONS_AT_ONCE // len(self._y)
        for start in range(0, len(weights), count):
            yield self._training.predict_scaled(weights[start : start + count], self._scaled)


def _joined(parts: list[Estimate]) -> Estimate:
    return Estimate(*np.hstack([[part.value, part.standard_error] for part in parts]))
