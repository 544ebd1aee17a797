"""What every hypothesis class offers, given how it enumerates, fits and explains."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, checked
from ..errors import InvalidInputError, TooLargeError
from .conflicts import Conflict, Reason, smallest_conflict
from .points import MAX_POINTS, Masks, Points, read_labels, read_points, to_masks
from .shapes import Shape

MAX_TABLE_POINTS = 20  # conflicts and impossible labelings take a table of all 2^N


@dataclass(frozen=True)
class HypothesisClass:
    """One class. Points are rows of `dimension` numbers; on the line a flat list will do."""

    id: str
    dimension: int
    vc_dimension: int | None  # None is infinite
    shattered_set: tuple[tuple[int, ...], ...]  # of vc_dimension points, or 16 if that is infinite
    _enumerate: Callable[[Points], Masks]
    _fit: Callable[[Floats, Bools], Shape]
    _explain: Callable[[Points, Bools], Reason]
    _growth: Callable[[int], int] | None = None
    _count: Callable[[Points], int] | None = None  # where counting needs no list
    max_points: int = MAX_POINTS

    @property
    def break_point(self) -> int | None:
        return None if self.vc_dimension is None else self.vc_dimension + 1

    def growth(self, n: int) -> int | None:
        """m(n) as an exact integer, or None where no formula is known."""
        n = int(checked("n", n, 0, 10**6, whole=True))
        if self.vc_dimension is None or n <= self.vc_dimension:
            return 2**n
        return self._growth(n) if self._growth else None

    def on(self, points: ArrayLike) -> Restriction:
        """The class on these points, enumerated once for any number of questions."""
        exact = read_points(points, self.dimension, self.max_points)
        masks = self._enumerate(exact) if len(exact) else np.zeros(1, dtype=np.uint64)
        return Restriction(self, exact, masks)

    def dichotomies(self, points: ArrayLike) -> Masks:
        """Every labeling that the class can make, as rising masks: bit j is point j's label."""
        return self.on(points).dichotomies

    def count(self, points: ArrayLike) -> int:
        if self._count:
            return self._count(read_points(points, self.dimension, self.max_points))
        return len(self.dichotomies(points))

    def witness(self, points: ArrayLike, labels: ArrayLike) -> Shape | None:
        return self.on(points).witness(labels)


@dataclass(frozen=True)
class Restriction:
    """A class on one set of points. Each labeling has either a `witness` or a `conflict`."""

    hypotheses: HypothesisClass
    points: Points
    dichotomies: Masks

    @property
    def shattered(self) -> bool:
        return len(self.dichotomies) == 2 ** len(self.points)

    def allows(self, labels: ArrayLike) -> bool:
        return to_masks(read_labels(labels, len(self.points))) in self.dichotomies

    def impossible(self) -> Masks:
        """The labelings that the class cannot make, as rising masks."""
        self._check_table()
        missing = np.ones(2 ** len(self.points), dtype=np.bool_)
        missing[self.dichotomies] = False
        return np.flatnonzero(missing).astype(np.uint64)

    def witness(self, labels: ArrayLike) -> Shape | None:
        """A classifier that gives the points these labels with room to spare, if there is one."""
        if not self.allows(labels):
            return None
        real, wanted = self.points.real, read_labels(labels, len(self.points))
        if not len(real):
            real, wanted = np.zeros((1, self.hypotheses.dimension)), np.array([False])
        shape = self.hypotheses._fit(real, wanted)
        if (shape.contains(real) != wanted).any():  # the margin is below a double's precision
            raise InvalidInputError("too_close_to_call")
        return shape

    def conflict(self, labels: ArrayLike) -> Conflict | None:
        """A smallest subset whose labels no classifier gives, if there is one."""
        if self.allows(labels):
            return None
        self._check_table()
        wanted = read_labels(labels, len(self.points))
        indices = smallest_conflict(self.dichotomies, wanted)
        subset = Points(self.points.whole[indices], self.points.real[indices])
        if len(subset) == 2 and np.array_equal(*subset.whole):
            return Conflict(indices, Reason("coincident"))
        return Conflict(indices, self.hypotheses._explain(subset, wanted[indices]))

    def _check_table(self) -> None:
        if len(self.points) > MAX_TABLE_POINTS:
            raise TooLargeError("too_many_points", count=len(self.points), limit=MAX_TABLE_POINTS)
