"""The walk from knot to knot of the lasso path.

With c = X'(y - Xw)/n, w is optimal when c_j = alpha * sign(w_j) on the active columns and
|c_j| <= alpha on the rest. So w is linear in alpha between knots, at which a correlation reaches
alpha or a weight reaches zero.
"""

from math import inf, isnan, sqrt

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InvalidInputError
from .factors import factor_for
from .moments import Moments

NEGLIGIBLE = 1e-12  # as a share of the largest penalty
_STEPS_PER_COLUMN = 20
# A column that depends on the active ones rides along the boundary. It is skipped by asking that
# a correlation gain on the penalty faster than rounding could explain.
_LEAST_GAIN = 1e-10


class _ActiveSet:
    """The state of the walk, in arrays with one entry for each column.

    `value` is the weight of an active column and the correlation of any other; `slope` is its
    derivative in alpha. A column has an upper and a lower wall, side * value = alpha * inactive.
    """

    def __init__(self, moments: Moments, rounding: float) -> None:
        columns = len(moments.correlations)
        self._state = np.zeros((3, columns))
        self.value, self.slope, self.inactive = self._state
        self.value[:], self.inactive[:] = moments.correlations, 1
        self.factor = factor_for(moments)
        # A NumPy call costs more than its arithmetic here, so one product measures every wall:
        # the room to the upper and the lower one, and how fast each room closes.
        self._measure = np.array(
            [[-1, 0, 0], [1, 0, 0], [0, -1, 1 - _LEAST_GAIN], [0, 1, 1 - _LEAST_GAIN]]
        )
        self._walls = np.empty((4, columns))
        self._room, self._gain = self._walls[:2], self._walls[2:]
        self._upper, self._lower = self._gain
        # A weight can only meet zero from its own side: its other wall is infinitely far.
        self._rounding, self._least_room = rounding, np.full((2, columns), rounding)

    def next_event(self, alpha: float) -> tuple[float, int, float]:
        """How far alpha can fall before a column meets a wall, that column, and the wall's side."""
        self._measure[0, 2] = self._measure[1, 2] = alpha
        self._measure.dot(self._state, self._walls)
        self._gain /= np.maximum(self._room, self._least_room, out=self._room)
        upper, lower = int(self._upper.argmax()), int(self._lower.argmax())
        rising, falling = self._upper.item(upper), self._lower.item(lower)
        if rising <= 0 and falling <= 0:
            return inf, upper, 0.0
        column, side = (upper, 1.0) if (rising, lower) > (falling, upper) else (lower, -1.0)
        inactive = self.inactive.item(column)
        room = max(alpha * inactive - side * self.value.item(column), 0.0)
        return room / (inactive - side * self.slope.item(column)), column, side

    def enter(self, column: int, sign: float) -> None:
        row, distance = self.factor.add(column, self.inactive)
        shortfall = (sign - self.slope.item(column)) / distance
        self.value[column] = self.slope[column] = self.inactive[column] = 0
        self._least_room[0 if sign > 0 else 1, column] = inf
        self.slope += shortfall * row

    def leave(self, column: int, sign: float, alpha: float) -> None:
        self.inactive[column], self._least_room[:, column] = 1, self._rounding
        row, distance = self.factor.drop(column, self.inactive)
        shortfall = self.slope.item(column) * distance
        self.slope += shortfall * row
        self.value[column], self.slope[column] = sign * alpha, sign + shortfall * distance


def largest_penalty(moments: Moments) -> float:
    """The least alpha at which every weight is zero."""
    return float(np.abs(moments.correlations).max())


@np.errstate(over="ignore", invalid="ignore")  # a walk that diverges ends in a refusal
def walk(moments: Moments, smallest: float) -> tuple[Floats, Ints, Floats]:
    """The knots down to `smallest`, the columns that ever enter, and their weights at each knot."""
    largest = largest_penalty(moments)
    state, alpha = _ActiveSet(moments, 1e-16 * largest), max(largest, smallest)
    value, slope, end = state.value, state.slope, smallest + NEGLIGIBLE * largest
    entered, place_of = np.empty(len(value), dtype=np.int64), dict[int, int]()
    knots, toggled, values = [alpha], [], [np.empty(0)]
    most = _STEPS_PER_COLUMN * (moments.largest_rank + 5)
    while alpha > smallest:
        fall, column, side = state.next_event(alpha)
        if len(knots) >= most or isnan(fall):
            raise InvalidInputError("ill_conditioned")
        if alpha - fall <= end:
            value -= (alpha - smallest) * slope
            alpha = smallest
        else:
            value -= fall * slope
            alpha -= fall
            if state.inactive.item(column):
                state.enter(column, side)
            else:
                state.leave(column, -side, alpha)
            toggled.append(place_of.setdefault(column, len(place_of)))
            entered[toggled[-1]] = column
        knots.append(alpha)
        values.append(value[entered[: len(place_of)]])
    columns, mean_squares = np.sort(entered[: len(place_of)]), state.factor.mean_squares
    weights = _tabulate(values, toggled, columns.searchsorted(entered[: len(columns)]))
    # Ties leave rounding where a weight is exactly zero.
    dust = NEGLIGIBLE * largest / (np.sqrt(mean_squares[columns]) * sqrt(mean_squares.max()))
    weights[(weights < dust) & (weights > -dust)] = 0
    return np.array(knots), columns, weights


def _tabulate(values: list[Floats], toggled: list[int], places: Ints) -> Floats:
    """Weights by knot. `values` and `toggled` list columns as they first entered, at `places`."""
    table = np.zeros((len(values), len(places)))
    for row, known in zip(table, values, strict=True):
        row[places[: len(known)]] = known
    active = np.zeros(table.shape, dtype=bool)
    active[np.arange(1, len(toggled) + 1), places[toggled]] = True
    table *= np.logical_xor.accumulate(active, out=active)
    return table
