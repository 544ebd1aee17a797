"""The best prediction for a noisy target under each loss, and the error that it still makes.

A target is a list of outcomes with one row of probabilities P(y | x) for each x.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, checked
from ..errors import InvalidInputError

LONGEST_HOLDUP = 4
MAX_STOPS = 100

# Each takes prediction - y, and what a unit too low costs when a unit too high costs 1.
_LOSSES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "zero_one": lambda miss, cost: (miss != 0).astype(np.float64),
    "absolute": lambda miss, cost: np.abs(miss),
    "squared": lambda miss, cost: miss**2,
    "unequal": lambda miss, cost: np.maximum(miss, -cost * miss),
}
LOSS_IDS = tuple(_LOSSES)


@dataclass(frozen=True)
class Target:
    """`probabilities[i, j]` is the chance of `outcomes[j]` at the i-th input."""

    outcomes: Floats
    probabilities: Floats

    def __post_init__(self) -> None:
        outcomes = checked("outcomes", self.outcomes, -1e100, 1e100)
        rows = np.atleast_2d(checked("probabilities", self.probabilities, 0, 1 + 1e-9))
        if rows.shape[1:] != outcomes.shape or not np.allclose(rows.sum(axis=1), 1, atol=1e-9):
            raise InvalidInputError("out_of_range", name="sum(probabilities)", interval="[1, 1]")
        object.__setattr__(self, "outcomes", outcomes)
        object.__setattr__(self, "probabilities", rows)

    def at_least(self, threshold: float) -> Target:
        """The yes-or-no target 1[y >= threshold]."""
        yes = self.outcomes >= threshold
        return Target(np.array([0.0, 1.0]), self.probabilities @ np.column_stack([~yes, yes]))


@dataclass(frozen=True)
class Best:
    """At each input, the best prediction and its expected loss, which no hypothesis can beat."""

    prediction: Floats
    loss: Floats


def bus_delay(stops: int, holdup_chance: float) -> Target:
    """Minutes late after 1, ..., `stops` stops, each of which may hold the bus 1 to 4 minutes."""
    count = int(checked("stops", stops, 1, MAX_STOPS, whole=True))
    chance = checked("holdup_chance", holdup_chance, 0, 1)
    one_stop = np.append(1 - chance, np.full(LONGEST_HOLDUP, chance / LONGEST_HOLDUP))
    minutes = np.arange(LONGEST_HOLDUP * count + 1.0)
    rows = [(minutes == 0).astype(np.float64)]
    for _ in range(count):
        rows.append(np.convolve(rows[-1], one_stop)[: minutes.size])
    return Target(minutes, np.array(rows[1:]))


def expected_loss(loss: str, target: Target, predictions: ArrayLike, cost: float = 1) -> Floats:
    """One row for each input, and in it the expected loss of each prediction."""
    if loss not in _LOSSES:
        raise InvalidInputError("unknown_id", name=loss, known=", ".join(LOSS_IDS))
    miss = np.subtract.outer(checked("predictions", predictions, -1e100, 1e100), target.outcomes)
    return np.inner(target.probabilities, _LOSSES[loss](miss, checked("cost", cost, 1e-9, 1e9)))


def overall_loss(loss: str, target: Target, hypothesis: ArrayLike, cost: float = 1) -> float:
    """The true error of a hypothesis, one prediction for each of the equally likely inputs."""
    predictions = np.broadcast_to(hypothesis, len(target.probabilities))
    return float(expected_loss(loss, target, predictions, cost).diagonal().mean())


def quantile_level(cost: float) -> float:
    """Which quantile is best when a unit too low costs `cost` times a unit too high."""
    return float(1 - 1 / (1 + checked("cost", cost, 1e-9, 1e9)))


def best_prediction(loss: str, target: Target, cost: float = 1) -> Best:
    """The mode, median, mean or cost/(1 + cost) quantile. A tie goes to the earlier outcome."""
    if loss == "squared":
        mean = target.probabilities @ target.outcomes
        # The 0-1 loss must not miss an outcome by rounding alone.
        nearest = target.outcomes[np.abs(target.outcomes - mean[:, None]).argmin(axis=1)]
        mean = np.where(np.isclose(mean, nearest, rtol=1e-12, atol=0), nearest, mean)
        return Best(mean, (target.probabilities * (target.outcomes - mean[:, None]) ** 2).sum(1))
    # The other losses are concave between neighbouring outcomes, so some outcome is best.
    losses = expected_loss(loss, target, target.outcomes, cost)
    least = losses.min(axis=1)
    first_best = (losses <= least[:, None] * (1 + 1e-12)).argmax(axis=1)
    return Best(target.outcomes[first_best], least)
