"""Point sets held exactly, and labelings as bit masks: bit j is 1 when point j is positive."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Bools, Floats
from ..errors import InvalidInputError, TooLargeError

Masks = NDArray[np.uint64]
Whole = NDArray[Any]  # int64 where nothing can overflow, otherwise Python integers

MAX_POINTS = 64  # the bits of a mask
MAX_DIGITS = 100
# The in-circle test, the largest product taken, is at most 48 x^4 for coordinates up to x.
_INT64_COORDINATE = 10_000


@dataclass(frozen=True)
class Points:
    """One row for each point. `whole` is the same figure, enlarged until it has no fractions."""

    whole: Whole
    real: Floats

    def __len__(self) -> int:
        return len(self.whole)


def read_points(points: ArrayLike, dimension: int, limit: int) -> Points:
    """At most `limit` points, given as integers, floats, fractions or decimals."""
    given = np.asarray(points, dtype=object)
    if given.shape == (0,) or (given.ndim == 1 and dimension == 1):
        given = given.reshape(-1, dimension)
    if given.ndim != 2 or given.shape[1] != dimension:
        raise InvalidInputError("not_points", dimension=dimension)
    if len(given) > limit:
        raise TooLargeError("too_many_points", count=len(given), limit=limit)
    try:
        exact = [_exact(value) for value in given.flat]
    except TypeError, ValueError, OverflowError:
        raise InvalidInputError("not_points", dimension=dimension) from None
    scale = lcm(*(value.denominator for value in exact))
    whole = [value.numerator * (scale // value.denominator) for value in exact]
    largest = max(map(abs, whole), default=0)
    if max(largest, scale) >= 10**MAX_DIGITS:
        raise TooLargeError("too_many_digits", limit=MAX_DIGITS)
    dtype = np.int64 if largest <= _INT64_COORDINATE else object
    return Points(
        np.array(whole, dtype=dtype).reshape(given.shape),
        np.array(exact, dtype=np.float64).reshape(given.shape),
    )


def _exact(value: Any) -> int | Fraction:
    """A float of up to 15 digits is the decimal that was typed; any other is its binary value."""
    if isinstance(value, int | Integral):
        return int(value)
    if isinstance(value, Fraction | Decimal):
        return Fraction(value)
    typed = f"{value:.15g}"
    return Fraction(typed) if float(typed) == value else Fraction(float(value))


def read_labels(labels: ArrayLike, count: int) -> Bools:
    """One label for each point: 1 or True is positive; 0, -1 or False is negative."""
    given = np.asarray(labels)
    if given.shape != (count,) or not set(given.tolist()) <= {1, 0, -1}:
        raise InvalidInputError("not_labels", count=count)
    return given == 1


def _bits(count: int) -> Masks:
    return np.uint64(1) << np.arange(count, dtype=np.uint64)


def to_masks(labels: ArrayLike) -> Masks:
    """Rows of True and False, along the last axis, as one mask each."""
    rows = np.asarray(labels, dtype=np.bool_)
    return rows @ _bits(rows.shape[-1])


def to_labels(masks: ArrayLike, count: int) -> Bools:
    """The inverse of `to_masks`: a new last axis with the labels of `count` points."""
    return (np.asarray(masks, dtype=np.uint64)[..., None] & _bits(count)) != 0


def distinct(*groups: ArrayLike) -> Masks:
    """The different masks of all the groups, in rising order."""
    masks = np.concatenate([np.asarray(group, dtype=np.uint64).ravel() for group in groups])
    masks.sort()  # several times quicker than the hash table of np.unique
    return masks[np.concatenate(([True], masks[1:] != masks[:-1]))]
