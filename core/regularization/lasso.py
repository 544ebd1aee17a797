"""The exact lasso path: the minimiser of RSS/(2n) + alpha * sum(|w|) for every alpha."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, checked
from ..errors import InvalidInputError
from .homotopy import NEGLIGIBLE, largest_penalty, walk
from .moments import Moments, as_problem, moments_of

OPTIMALITY_TOLERANCE = 1e-9  # as a share of the largest penalty


@dataclass(frozen=True)
class LassoPath:
    """Falling knots, and at each the weights of the `columns` that ever enter, out of `width`.

    Tied events repeat a knot.
    """

    knots: Floats
    columns: Ints
    entered_weights: Floats
    width: int

    @property
    def weights(self) -> Floats:
        """Every column's weight, one row for each knot."""
        return self._widened(self.entered_weights)

    def at(self, alphas: ArrayLike) -> Floats:
        """Every column's weight at any penalties down to the last knot, one row for each."""
        alphas = np.minimum(checked("alphas", alphas, self.knots[-1]), self.knots[0])
        below = np.searchsorted(-self.knots, -alphas)
        above = np.maximum(below - 1, 0)
        span = self.knots[above] - self.knots[below]
        share = (alphas - self.knots[below]) / np.where(span > 0, span, 1)
        start = self.entered_weights[below]
        return self._widened(start + share[..., None] * (self.entered_weights[above] - start))

    def events(self) -> tuple[Floats, Ints, Ints]:
        """In order: each event's penalty, its column, and +1 for an entry or -1 for an exit."""
        lasting = np.flatnonzero(-np.diff(self.knots) > NEGLIGIBLE * self.knots[0])
        not_zero = self.entered_weights != 0
        active = (not_zero[lasting] | not_zero[lasting + 1]).astype(np.int8)
        changes = np.diff(active, axis=0, prepend=np.int8(0))
        segments, places = np.nonzero(changes)
        directions = changes[segments, places].astype(np.int64)
        return self.knots[lasting[segments]], self.columns[places], directions

    def first(self, count: int) -> LassoPath:
        """The start of the path, holding on to none of the rest."""
        start = self.entered_weights[:count].copy()
        return LassoPath(self.knots[:count], self.columns, start, self.width)

    def _widened(self, entered: Floats) -> Floats:
        weights = np.zeros((*entered.shape[:-1], self.width))
        weights[..., self.columns] = entered
        return weights


def follow_path(moments: Moments, smallest: float) -> LassoPath:
    return LassoPath(*walk(moments, smallest), len(moments.correlations))


def verified_at(path: LassoPath, moments: Moments, alphas: Floats) -> Floats:
    """The path's weights at `alphas`, once they are seen to meet the optimality conditions."""
    weights = path.at(alphas)
    entered, bound = weights[..., path.columns], alphas[..., None]
    gradient = moments.times_gram(entered, path.columns)
    gradient -= moments.correlations
    unbalanced = np.abs(gradient[..., path.columns] * np.sign(entered) + bound) * (entered != 0)
    beyond = np.abs(gradient, out=gradient).max(axis=-1) - alphas
    tolerance = OPTIMALITY_TOLERANCE * largest_penalty(moments)
    if not ((unbalanced <= tolerance).all() and (beyond <= tolerance).all()):
        raise InvalidInputError("ill_conditioned")
    return weights


def lasso_weights(moments: Moments, alphas: Floats) -> Floats:
    path = follow_path(moments, float(alphas.min(initial=largest_penalty(moments))))
    return verified_at(path, moments, alphas)


def lasso_path(X: ArrayLike, y: ArrayLike, alphas: ArrayLike) -> Floats:
    """Minimise RSS/(2n) + alpha * sum(|w|), with no intercept or scaling. One row per alpha."""
    return lasso_weights(moments_of(*as_problem(X, y)), checked("alphas", alphas, 0))


def lasso_knots(X: ArrayLike, y: ArrayLike, smallest: float = 0.0) -> LassoPath:
    """The whole path of `lasso_path`, from the first entry down to the penalty `smallest`."""
    moments = moments_of(*as_problem(X, y))
    path = follow_path(moments, float(checked("smallest", smallest, 0)))
    verified_at(path, moments, path.knots)
    return path
