"""Seeded splits, and folds that are each filled and scaled from their own training rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints, checked
from .moments import Moments, TallMoments, moments_of
from .scaling import standardize

# Below this share of its variance, too much of a column cancels when a fold is subtracted.
_LEAST_VARIANCE = 1e-2


def split_rows(rows: int, test_share: float = 0.2, seed: int = 0) -> Bools:
    """True for each test row: a shuffled share, with at least two rows on either side."""
    checked("rows", rows, 4, whole=True)
    share = float(checked("test_share", test_share, 0, 1, strict=True))
    return np.random.default_rng(seed).permutation(rows) < np.clip(round(share * rows), 2, rows - 2)


def assign_folds(rows: int, folds: int = 10, seed: int = 0) -> Ints:
    """Each row's fold, shuffled and even in size. With fewer rows than folds, each is its own."""
    checked("folds", folds, 2, whole=True)
    return np.random.default_rng([seed, 1]).permutation(rows) % folds


@dataclass(frozen=True)
class Fold:
    """The training rows as moments, and the held-out rows in the training rows' units."""

    training: Bools
    moments: Moments
    held_X: Floats
    held_y: Floats

    def errors(self, weights: Floats | tuple[Floats, ...]) -> Floats:
        """The held-out mean squared error of each row of weights, which may come as a product."""
        factors = weights if isinstance(weights, tuple) else (weights,)
        residuals = np.linalg.multi_dot([*factors, self.held_X.T])
        residuals -= self.held_y
        return np.einsum("ij,ij->i", residuals, residuals) / len(self.held_y)


class Folds:
    """Training rows, standardized once. Tall data also forms one Gram matrix for all its folds."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self._X, self._y = X, y
        self.scaling, self.scaled = standardize(X)
        self.moments = moments_of(self.scaled, y - y.mean())

    def split(self, fold_of_row: Ints) -> Iterator[Fold]:
        has_gaps, totals = np.isnan(self._X.sum(axis=0)), self.scaled.sum(axis=0)
        for fold in np.unique(fold_of_row):
            training = fold_of_row != fold
            y = self._y - self._y[training].mean()
            if isinstance(self.moments, TallMoments):
                moments, held_X = self._subtract(self.moments.gram, totals, has_gaps, training, y)
            else:
                scaling, scaled = standardize(self._X[training])
                moments, held_X = moments_of(scaled, y[training]), scaling.apply(self._X[~training])
            yield Fold(training, moments, held_X, y[~training])
            del moments  # as large as the next fold's

    def _subtract(
        self, shared: Floats, totals: Floats, has_gaps: Bools, training: Bools, y: Floats
    ) -> tuple[Moments, Floats]:
        """Take the held-out rows out of the shared Gram matrix, then centre and scale again."""
        held, rows = self.scaled[~training], np.count_nonzero(training)
        mean = (totals - held.sum(axis=0)) / rows
        taken = np.vstack([held / rows**0.5, mean])
        gram = shared * (len(y) / rows)
        gram -= taken.T @ taken
        variance = gram.diagonal().copy()
        reliable = ~has_gaps & (variance > _LEAST_VARIANCE)
        factor = reliable / np.sqrt(np.maximum(variance, _LEAST_VARIANCE))
        gram *= factor
        gram *= factor[:, None]
        held = (held - mean) * factor

        # The other columns start again from the raw numbers, as their fill is the fold's own.
        redo = np.flatnonzero(~reliable & (self.scaling.factor > 0))
        if not len(redo):
            return TallMoments(gram, (y * training) @ self.scaled * (factor / rows)), held
        scaling, fresh = standardize(self._X[np.ix_(training, redo)])
        padded = np.zeros((len(y), len(redo) + 1))
        padded[training, :-1], padded[training, -1] = fresh, y[training]
        del fresh
        products = padded.T @ self.scaled
        products *= factor / rows
        products[:, redo] = (padded.T @ padded)[:, :-1] / rows
        gram[redo], gram[:, redo] = products[:-1], products[:-1].T
        held[:, redo] = scaling.apply(self._X[np.ix_(~training, redo)])
        return TallMoments(gram, products[-1].copy()), held
