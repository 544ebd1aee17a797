"""Maximise  log-likelihood - (penalty / 2) * sum of squared weights  by Newton's method.

Adding one vector to every row of theta changes no probability, so the search runs over k - 1 rows:
theta = basis @ free. The basis either makes the k rows sum to zero, as the penalised optimum's
weights do anyway, or pins the last row at zero. Its columns are orthonormal in both cases, so the
penalty reads the same on `free` as on theta.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, checked
from ..errors import InvalidInputError
from .design import Design, design
from .model import log_normalise
from .separability import Separation, separation

_MAX_STEPS = 200
_STEP_SIZES = 0.5 ** np.arange(60)
# Newton's decrement estimates twice the gap to the optimum. Each last step squares it.
_CONVERGED = 1e-14
_FITS_FOLLOWED = 4


def fit(X: ArrayLike, labels: ArrayLike, penalty: float = 0.0, *, pinned: bool = False) -> Floats:
    """theta, one row (intercept, weights) for each class. With `pinned` the last row is held at 0.

    With no penalty, separable classes have no best theta and raise `separable_classes`.
    """
    return fit_path(X, labels, [penalty], pinned=pinned)[0]


def fit_path(
    X: ArrayLike,
    labels: ArrayLike,
    penalties: ArrayLike,
    *,
    pinned: bool = False,
    known: Separation | None = None,
) -> Floats:
    """One theta for each penalty, in the order given.

    `known`, the `separation` of these same examples, saves finding it again.
    """
    data = design(X, labels)
    strengths = checked("penalties", penalties, 0, 1e100)
    if strengths.ndim != 1:
        raise InvalidInputError("wrong_shape", name="penalties", expected="(penalties,)")
    if not strengths.all() and (kind := (known or separation(X, labels)).kind) != "none":
        raise InvalidInputError("separable_classes", kind=kind)

    classes, width = data.observed.shape[1], data.rows.shape[1]
    basis = np.eye(classes, classes - 1)
    if not pinned:
        basis = np.linalg.qr(basis - 1 / classes).Q
    problem = _Likelihood(data, basis, np.zeros_like(data.observed))
    free = np.zeros((classes - 1, width))
    path = np.empty((len(strengths), classes, width))
    fitted: dict[float, Floats] = {}
    for penalty in sorted(set(strengths.tolist()), reverse=True):
        starts = [free, *_extrapolated(fitted, penalty)]
        fitted[penalty] = free = problem.maximise(starts, penalty)
        path[strengths == penalty] = basis @ free
    return data.original_units(path)


def _extrapolated(fitted: dict[float, Floats], penalty: float) -> list[Floats]:
    """Where the latest fits are heading, by a polynomial in ln(penalty), if that is near them."""
    latest = list(fitted)[-_FITS_FOLLOWED:]
    if len(latest) < _FITS_FOLLOWED or not penalty:
        return []
    away = [math.log(known) - math.log(penalty) for known in latest]
    if min(far - near for far, near in pairwise(away)) < away[-1] / 4 or not away[-1]:
        return []
    shares = [math.prod(b / (b - a) for b in away if b != a) for a in away]
    return [np.tensordot(shares, [fitted[known] for known in latest], 1)]


def log_likelihood_supremum(
    X: ArrayLike, labels: ArrayLike, *, known: Separation | None = None
) -> float:
    """The maximum of the log-likelihood or, for separable classes, the limit it never reaches.

    In that limit each example's ruled-out classes have probability 0, and the rest of the problem
    has an ordinary maximum.
    """
    data = design(X, labels)
    classes = data.observed.shape[1]
    ruled_out = (known or separation(X, labels)).ruled_out
    problem = _Likelihood(data, np.eye(classes, classes - 1), ruled_out)
    best = problem.maximise([np.zeros((classes - 1, data.rows.shape[1]))], 0.0)
    return problem.evaluate(best, np.zeros_like(best))[0]


class _Likelihood:
    def __init__(self, data: Design, basis: Floats, ruled_out: Bools) -> None:
        self.data, self.basis = data, basis
        self.offsets = np.where(ruled_out, -np.inf, 0.0).T.copy()
        self.outer_rows = (data.rows[:, :, None] * data.rows[:, None, :]).reshape(
            len(ruled_out), -1
        )

    def evaluate(self, free: Floats, stiffness: Floats) -> tuple[float, Floats]:
        """The objective, and the probabilities of every example."""
        # Examples run along memory, where NumPy reduces over a few classes much faster.
        log_p = log_normalise((self.basis @ free @ self.data.rows.T + self.offsets).T)
        objective = log_p[self.data.observed].sum() - (stiffness * free**2).sum() / 2
        return float(objective), np.exp(log_p)

    def newton_step(self, free: Floats, stiffness: Floats, p: Floats) -> tuple[Floats, float]:
        """The step, and the slope of the objective along it."""
        rank, width = free.shape
        gradient = ((self.data.observed - p) @ self.basis).T @ self.data.rows - stiffness * free
        # The covariance of basis[j] under p, from deviations: no cancellation when p is near 1.
        deviations = self.basis[:, :, None] - (p @ self.basis).T
        covariance = np.einsum("jan,jbn->abn", p.T[:, None] * deviations, deviations)
        blocks = (covariance @ self.outer_rows).reshape(rank, rank, width, width)
        curvature = blocks.transpose(0, 2, 1, 3).reshape(free.size, -1) + np.diag(stiffness.ravel())
        # Least squares copes with dependent inputs; scaling stops stiff weights hiding the rest.
        scale = 1 / np.sqrt(np.maximum(curvature.diagonal(), 1.0))
        solved = np.linalg.lstsq(curvature * scale * scale[:, None], gradient.ravel() * scale)[0]
        step = (solved * scale).reshape(free.shape)
        return step, float((gradient * step).sum())

    def maximise(self, starts: list[Floats], penalty: float) -> Floats:
        """Climb from the best of `starts`."""
        stiffness = np.zeros_like(starts[0])
        stiffness[:, 1:] = penalty / self.data.spread**2
        tried = ((*self.evaluate(start, stiffness), start) for start in starts)
        objective, p, free = max(tried, key=lambda start: start[0])
        for _ in range(_MAX_STEPS):
            step, slope = self.newton_step(free, stiffness, p)
            if slope <= _CONVERGED:
                return free + step
            rounding = 1e-11 * (1 - objective)
            for size in _STEP_SIZES:
                reached, p = self.evaluate(free + size * step, stiffness)
                if reached >= objective + size * slope / 4 - rounding:
                    break
            free, objective = free + size * step, reached
        raise InvalidInputError("ill_conditioned")
