"""Filling gaps and scaling columns, learned on training rows and then applied to any rows."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InvalidInputError

LARGEST_VALUE = 1e60  # the standard error of a squared error takes fourth powers
_ROUNDING = 4 * np.finfo(np.float64).eps


@dataclass(frozen=True)
class Scaling:
    """A gap becomes its column's mean. `factor` is 1/sd, or 0 for a column that never varies."""

    mean: Floats
    factor: Floats

    def apply(self, X: Floats) -> Floats:
        scaled = (X - self.mean) * self.factor
        scaled[np.isnan(scaled)] = 0
        return scaled


def refuse_huge(values: Floats) -> None:
    if (values > LARGEST_VALUE).any() or (values < -LARGEST_VALUE).any():
        raise InvalidInputError("values_too_large", limit=f"{LARGEST_VALUE:g}")


def standardize(X: Floats) -> tuple[Scaling, Floats]:
    """The scaling of these rows (NaN marks a gap), and the rows with mean 0 and variance 1."""
    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    refuse_huge(np.concatenate([low, high]))
    mean = X.sum(axis=0) / len(X)
    if np.isnan(mean).any():
        gaps = np.isnan(X)
        scaled = np.where(gaps, 0.0, X)
        mean = scaled.sum(axis=0) / np.maximum(len(X) - np.count_nonzero(gaps, axis=0), 1)
        scaled -= mean
        scaled[gaps] = 0
    else:
        scaled = X - mean
    deviation = np.sqrt(np.einsum("ij,ij->j", scaled, scaled) / len(X))
    # The range tells a constant: the standard deviation of (0.1, 0.1, 0.1) is 1.4e-17.
    varies = (high - low > _ROUNDING * np.abs(high)) & (deviation > 1 / LARGEST_VALUE)
    factor = np.divide(1, deviation, out=np.zeros_like(mean), where=varies)
    scaled *= factor
    return Scaling(mean, factor), scaled
