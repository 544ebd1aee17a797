"""Labelled points in the plane: two measurements of penguins or irises, or Gaussian blobs."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from ..arrays import Floats, Ints, checked
from ..errors import InvalidInputError

MEASUREMENTS = {
    "penguins": ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"),
    "iris": ("sepal_length_cm", "sepal_width_cm", "petal_length_cm", "petal_width_cm"),
}
_RING_RADIUS = 2.0


@dataclass(frozen=True)
class Sample:
    points: Floats  # (examples, 2), in the units of measurement
    labels: Ints
    classes: tuple[str, ...]

    @property
    def X(self) -> Floats:
        """The points as the labs fit them, so that a penalty treats both inputs alike."""
        return self.standardised(self.points)

    def standardised(self, points: ArrayLike) -> Floats:
        """Points in standard deviations from this sample's mean."""
        return (checked("points", points) - self.points.mean(axis=0)) / self.points.std(axis=0)

    def in_units(self, X: ArrayLike) -> Floats:
        """The inverse of `standardised`."""
        return checked("X", X) * self.points.std(axis=0) + self.points.mean(axis=0)


def measured(name: str, horizontal: str, vertical: str) -> Sample:
    """Two columns of a bundled table, without the rows that lack either."""
    if name not in MEASUREMENTS:
        raise InvalidInputError("unknown_id", name=name, known=", ".join(MEASUREMENTS))
    for column in (horizontal, vertical):
        if column not in MEASUREMENTS[name]:
            raise InvalidInputError("unknown_id", name=column, known=", ".join(MEASUREMENTS[name]))
    whole = _all_measurements(name)
    points = whole.points[:, [MEASUREMENTS[name].index(c) for c in (horizontal, vertical)]]
    complete = ~np.isnan(points).any(axis=1)
    return Sample(points[complete], whole.labels[complete], whole.classes)


@lru_cache(maxsize=len(MEASUREMENTS))
def _all_measurements(name: str) -> Sample:
    table = datasets.load(name)
    labels, species = table["species"].factorize(sort=True)
    return Sample(table[list(MEASUREMENTS[name])].to_numpy(np.float64), labels, tuple(species))


def blobs(classes: int, spread: float = 1.0, seed: int = 0, size: int = 30) -> Sample:
    """`size` points for each class, normal about centres spaced evenly on a circle of radius 2."""
    count = int(checked("classes", classes, 2, 6, whole=True))
    labels = np.repeat(np.arange(count), int(checked("size", size, 1, 1000, whole=True)))
    checked("seed", seed, 0, whole=True)
    noise = np.random.default_rng(int(seed)).standard_normal((len(labels), 2))
    angles = np.pi * (5 / 6 - 2 * labels / count)
    centres = _RING_RADIUS * np.column_stack([np.cos(angles), np.sin(angles)])
    points = centres + checked("spread", spread, 0, 100) * noise
    return Sample(points, labels, tuple(str(number + 1) for number in range(count)))
