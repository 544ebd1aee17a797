"""A regression problem whose true weights are known, and mostly zero."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, checked
from ..errors import TooLargeError

if TYPE_CHECKING:
    from ..tables import Design

MAX_FEATURES = 2_000
MAX_CELLS = 5_000_000


@dataclass(frozen=True)
class SparseTruth:
    """y = X w + noise, all Gaussian. Columns i and j have correlation `correlation` ** |i - j|."""

    features: int = 30
    relevant: int = 5
    correlation: float = 0.3
    noise: float = 2.0  # its standard deviation

    def __post_init__(self) -> None:
        checked("features", self.features, 1, MAX_FEATURES, whole=True)
        checked("relevant", self.relevant, 1, self.features, whole=True)
        checked("correlation", self.correlation, -1, 1, strict=True)
        checked("noise", self.noise, 0, 1e6)

    @cached_property
    def weights(self) -> Floats:
        """Evenly spread among zeros, alternating in sign, and falling in size from 3 to 1."""
        order = np.arange(self.relevant)
        weights = np.zeros(self.features)
        places = (2 * order + 1) * self.features // (2 * self.relevant)
        weights[places] = np.linspace(3, 1, self.relevant) * (-1.0) ** order
        return weights

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"x{number}" for number in range(1, self.features + 1))

    @cached_property
    def _root(self) -> Floats:
        """R with R'R the covariance: each column is a share of the last plus fresh noise."""
        places = np.arange(self.features)
        root = np.triu(self.correlation ** np.abs(places - places[:, None]).astype(float))
        root[1:] *= np.sqrt(1 - self.correlation**2)
        return root

    def sample(self, rows: int, seed: int | tuple[int, ...] = 0) -> tuple[Floats, Floats]:
        """X and y. With the same seed, a larger sample begins with the smaller one."""
        checked("rows", rows, 1, whole=True)
        if rows * self.features > MAX_CELLS:
            raise TooLargeError("too_many_cells", limit=MAX_CELLS)
        draws = np.random.default_rng(seed).standard_normal((rows, self.features + 1))
        X = draws[:, 1:] @ self._root
        return X, X @ self.weights + self.noise * draws[:, 0]

    def design(self, rows: int, seed: int = 0) -> Design:
        import pandas as pd  # slow to import, and `sample` needs no table

        from ..tables import make_design

        return make_design(
            pd.DataFrame(np.column_stack(self.sample(rows, seed)), columns=[*self.names, "y"]), "y"
        )

    def risk(self, intercept: Floats | float, slopes: Floats) -> Floats:
        """The exact mean squared error on new rows, for each row of `slopes`."""
        missed = (slopes - self.weights) @ self._root.T
        return self.noise**2 + np.square(intercept) + (missed**2).sum(axis=-1)
