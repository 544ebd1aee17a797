"""Why sign(w . (1, x)) in `dim` inputs has VC dimension dim + 1, in exact arithmetic.

X has one row (1, x) for each point. If its rows are independent, Xw = y has a solution for every
labeling y. If a . X = 0 for some a other than 0, no w gives the labeling sign(a), because the sum
of a_i (w . x_i) would be both positive and zero. Any dim + 2 rows have such an a.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr

from ..arrays import Floats, Ints, checked
from ..errors import InvalidInputError
from .sauer import sauer_sum

MAX_DIM = 30
MAX_COORDINATE = 10**6
RANDOM_REACH = 4


@dataclass(frozen=True)
class Fit:
    """The verdict on one labeling. `weights` and `scores` = Xw are None when it is impossible.

    `dependence` is the a with a . X = 0, in lowest terms, or None when the rows are independent.
    `determinant` is None unless X is square.
    """

    matrix: Ints
    rank: int
    determinant: int | None
    dependence: tuple[int, ...] | None
    weights: tuple[Fraction, ...] | None
    scores: tuple[Fraction, ...] | None

    @property
    def possible_labelings(self) -> int:
        """All but those that agree with sign(a), or with -sign(a), wherever a is not 0."""
        lost = 2 * 2 ** self.dependence.count(0) if self.dependence else 0
        return 2 ** len(self.matrix) - lost

    @property
    def radon_point(self) -> Floats | None:
        """The point shared by the hulls of the points with a > 0 and of those with a < 0."""
        if self.dependence is None:
            return None
        positive = np.maximum(np.array(self.dependence, dtype=float), 0)
        return np.average(self.matrix[:, 1:], axis=0, weights=positive)

    def shadow(self) -> Shadow:
        """The points in the square [-1, 1]^2, by an affine map that keeps the verdict visible.

        Beyond two inputs it is a projection, chosen to see the separating hyperplane edge-on.
        """
        points = self.matrix[:, 1:].astype(float)
        dim = points.shape[1]
        view = np.eye(dim, 2)
        if dim > 2:
            angles = 0.4 + 2 * np.pi * np.arange(dim) / dim
            view = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(1 + angles)[:, None]
        weights = np.array(self.weights or [0] * (dim + 1), dtype=float)
        normal = weights[1:] @ view
        if dim > 2 and weights[1:].any():
            view = np.column_stack([weights[1:], np.arange(1, dim + 1)])
            normal = np.array([1.0, 0.0])
        flat = points @ view
        centre, reach = (flat.max(axis=0) + flat.min(axis=0)) / 2, np.ptp(flat, axis=0) / 2
        reach = np.where(reach > 0, reach, 1) if dim > 2 else np.full(2, reach.max() or 1)
        line = np.array([weights[0] + normal @ centre, *(normal * reach)])
        shared = self.radon_point
        return Shadow(
            (flat - centre) / reach,
            None if self.weights is None else line,
            None if shared is None else (shared @ view - centre) / reach,
        )


@dataclass(frozen=True)
class Shadow:
    """A fit drawn in the plane. `weights` . (1, point) is still each point's score."""

    points: Floats
    weights: Floats | None
    radon_point: Floats | None


def fit(points: ArrayLike, labels: ArrayLike) -> Fit:
    """Weights for labels of +1 and -1 on integer points, or the dependence that forbids them.

    Independent rows give Xw = y exactly. The rows may have at most one dependence.
    """
    matrix = _with_bias(points)
    signs = checked("labels", labels, -1, 1, whole=True).astype(int)
    if signs.shape != (len(matrix),) or not signs.all():
        raise InvalidInputError("one_sign_per_point", points=len(matrix))
    count, width = matrix.shape
    # Reducing [X | I] records the row operations: those that end in a zero row are dependences.
    rows, pivots, scale = _eliminate(np.hstack([matrix, np.eye(count, dtype=int)]).tolist(), width)
    rank = len(pivots)
    if count - rank > 1:
        raise InvalidInputError("several_dependences", points=count, rank=rank)
    determinant = (scale if rank == width else 0) if count == width else None
    dependence = _lowest_terms(rows[-1][width:]) if rank < count else None
    scores = _reachable_scores(signs.tolist(), dependence)
    if scores is None:
        return Fit(matrix, rank, determinant, dependence, None, None)
    largest = max(map(abs, scores))
    weights = [Fraction(0)] * width
    for row, column in zip(rows, pivots, strict=False):
        total = sum(map(int.__mul__, row[width:], scores, strict=True))
        weights[column] = Fraction(total, scale * largest)
    scaled = tuple(Fraction(score, largest) for score in scores)
    return Fit(matrix, rank, determinant, dependence, tuple(weights), scaled)


def example_points(dim: int, count: int, seed: int | None = None) -> Ints:
    """`count` = dim + 1 or dim + 2 integer points whose first dim + 1 rows of X are independent.

    Without a seed they are the origin, the unit vectors and (1, ..., 1), or 0, 1, 2 on the line.
    With one they are random, and no dim + 1 of them lie in a hyperplane.
    """
    checked("dim", dim, 1, MAX_DIM, whole=True)
    checked("count", count, dim + 1, dim + 2, whole=True)
    dim, count = int(dim), int(count)
    if seed is None:
        last = np.full(dim, 2 if dim == 1 else 1)
        return np.vstack([np.zeros(dim, dtype=int), np.eye(dim, dtype=int), last])[:count]
    checked("seed", seed, 0, whole=True)
    rng = np.random.default_rng([int(seed), dim])
    while True:
        points = rng.integers(-RANDOM_REACH, RANDOM_REACH + 1, (dim + 2, dim))
        # The last column ends as the minors that leave out one point each: none may vanish.
        rows, pivots, _ = _eliminate(_with_bias(points).T.tolist(), dim + 1)
        if len(pivots) == dim + 1 and all(row[-1] for row in rows):
            return points[:count]


def singular_points(dim: int, seed: int | None = None) -> Ints:
    """dim + 1 points in one hyperplane: the last input repeats the first. On the line, 1 twice."""
    checked("dim", dim, 1, MAX_DIM, whole=True)
    if dim == 1:
        return np.ones((2, 1), dtype=int)
    points = example_points(dim - 1, dim + 1, seed)
    return np.hstack([points, points[:, :1]])


def cover_count(n: int, dim: int) -> int:
    """Cover's count 2 S(n - 1, dim) of the dichotomies of n points in general position."""
    checked("n", n, 1, whole=True)
    return 2 * sauer_sum(n - 1, dim)


def separable_share(n: ArrayLike, dim: ArrayLike) -> Floats:
    """Cover's count over 2^n: 1 up to n = dim + 1, and 1/2 at the capacity n = 2 (dim + 1)."""
    tosses = checked("n", n, 1, 10**6, whole=True).astype(int) - 1
    return bdtr(np.minimum(checked("dim", dim, 0, whole=True), tosses), tosses, 0.5)


def _with_bias(points: ArrayLike) -> Ints:
    array = checked("points", points, -MAX_COORDINATE, MAX_COORDINATE, whole=True)
    if array.ndim != 2:
        raise InvalidInputError("not_a_table", name="points")
    checked("dim", array.shape[1], 1, MAX_DIM)
    checked("count", len(array), 1, array.shape[1] + 2)
    return np.insert(array.astype(np.int64), 0, 1, axis=1)


def _eliminate(rows: list[list[int]], columns: int) -> tuple[list[list[int]], list[int], int]:
    """Fraction-free Gauss-Jordan elimination (Bareiss) on the first `columns` columns.

    Returns the rows, the pivot columns and the value that every pivot ends with. That value is
    the determinant when the reduced part is square and has full rank.
    """
    pivots: list[int] = []
    scale = 1
    for column in range(columns):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        if found != top:  # A swap with one change of sign keeps the determinant.
            rows[top], rows[found] = rows[found], [-value for value in rows[top]]
        lead, pivot = rows[top], rows[top][column]
        for i, row in enumerate(rows):
            factor = row[column]
            if i != top and (factor or pivot != scale):  # otherwise the row stays as it is
                rows[i] = [
                    (pivot * a - factor * b) // scale for a, b in zip(row, lead, strict=True)
                ]
        pivots.append(column)
        scale = pivot
    return rows, pivots, scale


def _lowest_terms(values: list[int]) -> tuple[int, ...]:
    first = next(filter(None, values))
    divisor = gcd(*values) if first > 0 else -gcd(*values)
    return tuple(value // divisor for value in values)


def _reachable_scores(signs: list[int], dependence: tuple[int, ...] | None) -> list[int] | None:
    """Scores with these signs and a . scores = 0, which is all that Xw = scores asks of them."""
    if dependence is None:
        return signs
    terms = [a * sign for a, sign in zip(dependence, signs, strict=True)]
    up, down = sum(term for term in terms if term > 0), -sum(term for term in terms if term < 0)
    if not (up and down):
        return None
    return [sign * (down if term > 0 else up) for sign, term in zip(signs, terms, strict=True)]
