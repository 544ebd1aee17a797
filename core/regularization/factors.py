"""The inverse of the active block of the Gram matrix G, kept as T'T while columns come and go.

Either change adds or drops one row of T. Both factors return that row spread over all columns, as
-T under the active ones and TG under the rest: the direction in which the path's slopes change.
With it comes the distance of the column from the span of the other active ones, up to its sign.
Products use `.dot`, which costs half as much to call as `@`.
"""

from math import copysign, sqrt

import numpy as np

from ..arrays import Floats
from .moments import Moments, TallMoments

# A column that nearly depends on the active ones does enter, and this keeps T finite.
_LEAST_PIVOT = 1e-12
_BLOCK_CELLS = 32_000
_MOSTLY_CANCELLED = 1e-3
_WIDEST_GRAM = 3  # columns for each row, up to which forming G pays for itself


def _reflect(rows: Floats, place: int) -> float:
    """Gather a column of T into the last of `rows`. Returns that column's distance."""
    column = rows[:, place].copy()
    first = column.nonzero()[0].item(0)  # rows from before it entered have no part
    mirror, moved = column[first:], rows[first:]
    length = copysign(sqrt(mirror.dot(mirror)), mirror.item(-1))
    mirror[-1] += length
    shares, along = (mirror / (length * mirror.item(-1)))[:, None], mirror.dot(moved)[None]
    height = 1 + _BLOCK_CELLS // rows.shape[1]
    for start in range(0, len(moved), height):  # each block stays in the processor's cache
        block = moved[start : start + height]
        block -= shares[start : start + height].dot(along)
    return 1 / length


class GramFactor:
    """Keeps the spread rows themselves, so that one product updates every column."""

    def __init__(self, gram: Floats) -> None:
        self.gram, self.mean_squares = gram, gram.diagonal()
        self.rows, self.size = np.empty_like(self.gram), 0

    def add(self, column: int, inactive: Floats) -> tuple[Floats, float]:
        rows, row = self.rows[: self.size], self.rows[self.size]
        np.multiply(self.gram[column], inactive, out=row)
        shares = rows[:, column]
        row -= shares.dot(rows)
        distance = sqrt(max(row.item(column), _LEAST_PIVOT * self.mean_squares.item(column)))
        row[column] = -1
        row *= 1 / distance
        shares.fill(0)
        self.size += 1
        return row, distance

    def drop(self, column: int, inactive: Floats) -> tuple[Floats, float]:
        distance = _reflect(self.rows[: self.size], column)
        self.size -= 1
        rows = self.rows[: self.size]
        rows[:, column] = rows @ (self.gram[column] * (inactive - 1))
        return self.rows[self.size], distance


class WideFactor:
    """Keeps short rows: an orthonormal basis of the active columns of X, and -T beside it."""

    def __init__(self, X: Floats) -> None:
        self.X, self.height = X, len(X)
        self.mean_squares = np.einsum("ij,ij->j", self.X, self.X) / self.height
        self.rows, self.size = np.zeros((0, self.height)), 0
        self.columns = np.empty(self.X.shape[1], dtype=np.int64)

    def add(self, column: int, inactive: Floats) -> tuple[Floats, float]:
        height, size = self.height, self.size
        if size == len(self.rows):
            self._grow()
        rows, row = self.rows[:size], self.rows[size]
        basis, away = row[:height], -self.X[:, column]
        (rows[:, :height] @ away).dot(rows, row)
        basis -= away / height  # held over the height, so that its product with a column is a mean
        row[height + size] = -1
        pivot, mean_square = height * float(basis.dot(basis)), self.mean_squares.item(column)
        if pivot < _MOSTLY_CANCELLED * mean_square:  # what is left is not yet orthogonal
            row -= (rows[:, :height] @ (height * basis)).dot(rows)
            pivot = height * float(basis.dot(basis))
        distance = sqrt(max(pivot, _LEAST_PIVOT * mean_square))
        row *= 1 / distance
        self.columns[size] = column
        self.size += 1
        return self._spread(row), distance

    def drop(self, column: int, inactive: Floats) -> tuple[Floats, float]:
        slot = int((self.columns[: self.size] == column).argmax())
        rows, last = self.rows[: self.size], self.size - 1
        distance = _reflect(rows, self.height + slot)
        spread = self._spread(rows[last])
        self.columns[slot] = self.columns[last]
        rows[:, self.height + slot] = rows[:, self.height + last]
        rows[:, self.height + last] = 0
        self.size = last
        return spread, distance

    def _grow(self) -> None:
        """Products are quickest on whole rows, so these are never much longer than T needs."""
        most = self.size + max(self.size // 4, 32)
        rows = np.zeros((most, self.height + most))
        rows[: self.size, : self.height + self.size] = self.rows
        self.rows = rows

    def _spread(self, row: Floats) -> Floats:
        spread: Floats = row[: self.height].dot(self.X)
        spread[self.columns[: self.size]] = row[self.height : self.height + self.size]
        return spread


def factor_for(moments: Moments) -> GramFactor | WideFactor:
    if isinstance(moments, TallMoments):
        return GramFactor(moments.gram)
    X = moments.X
    return GramFactor(X.T @ X / len(X)) if X.shape[1] <= _WIDEST_GRAM * len(X) else WideFactor(X)
