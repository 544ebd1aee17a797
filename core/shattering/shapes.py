"""Classifiers. Each says which points it `contains`, and gives an `outline` to draw."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats

ROOM = 1.5  # the clearance that a witness leaves where no point of the other label limits it
AXES = np.array([[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]])
_RIM_CORNERS = 96
_SQUARE = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


def unit_vectors(angles: ArrayLike) -> Floats:
    radians = np.asarray(angles)
    return np.stack((np.cos(radians), np.sin(radians)), axis=-1)


@dataclass(frozen=True)
class Intervals:
    """A union of open intervals, one row (low, high) each. A ray has an infinite end."""

    ends: Floats

    def contains(self, points: ArrayLike) -> Bools:
        x = np.asarray(points, dtype=np.float64).reshape(-1, 1)
        return np.asarray(((self.ends[:, 0] < x) & (x < self.ends[:, 1])).any(axis=1))

    def outline(self, reach: float) -> Floats:
        """The ends of the parts within `reach` of the origin."""
        ends = self.ends.clip(-reach, reach)
        return ends[ends[:, 0] < ends[:, 1]]


@dataclass(frozen=True)
class Wave:
    """Positive where amplitude * sin(x + phase) > 0."""

    amplitude: float
    phase: float

    def height(self, points: ArrayLike) -> Floats:
        return self.amplitude * np.sin(np.asarray(points, dtype=np.float64).ravel() + self.phase)

    def contains(self, points: ArrayLike) -> Bools:
        return self.height(points) > 0

    def outline(self, reach: float) -> Floats:
        """The ends of the positive parts within `reach` of the origin."""
        turns = np.ceil((reach + abs(self.phase)) / np.pi)
        starts = np.pi * np.arange(-turns, turns) - self.phase
        starts = starts[self.contains(starts + np.pi / 2)]
        return Intervals(np.column_stack((starts, starts + np.pi))).outline(reach)


@dataclass(frozen=True)
class Polygon:
    """An intersection of half-planes normal . x < offset, which may be unbounded."""

    normals: Floats
    offsets: Floats

    def contains(self, points: ArrayLike) -> Bools:
        below = np.asarray(points, dtype=np.float64) @ self.normals.T < self.offsets
        return np.asarray(below.all(axis=1))

    def outline(self, reach: float) -> Floats:
        """The corners, in order, of the part within `reach` of the origin along both axes."""
        return self.clip(reach * _SQUARE)

    def clip(self, convex: Floats) -> Floats:
        """What is left of a convex polygon, given by its corners in order."""
        corners = convex.tolist()
        for (a, b), offset in zip(self.normals.tolist(), self.offsets.tolist(), strict=True):
            heights = [a * x + b * y - offset for x, y in corners]
            kept = []
            for index, (x, y) in enumerate(corners):
                before, here = heights[index - 1], heights[index]
                if before * here < 0:
                    (last_x, last_y), share = corners[index - 1], here / (here - before)
                    kept.append((x + share * (last_x - x), y + share * (last_y - y)))
                if here <= 0:
                    kept.append((x, y))
            corners = kept
        return np.array(corners, dtype=np.float64).reshape(-1, 2)


@dataclass(frozen=True)
class Disc:
    """The open disc, which is empty at radius 0."""

    centre: Floats
    radius: float

    def contains(self, points: ArrayLike) -> Bools:
        offsets = np.asarray(points, dtype=np.float64) - self.centre
        return np.hypot(*offsets.T) < self.radius

    def outline(self, reach: float) -> Floats:
        """A polygon that follows the part within `reach` of the origin along both axes."""
        distance, visible = np.hypot(*self.centre), reach * np.sqrt(2)
        if distance <= visible:
            corners = self.rim()
        else:  # a far centre shows only a short arc, so every corner is spent on that
            facing = np.arctan2(-self.centre[1], -self.centre[0])
            angles = facing + np.arcsin(visible / distance) * np.linspace(-1, 1, _RIM_CORNERS)
            corners = np.vstack((self.centre + self.radius * unit_vectors(angles), self.centre))
        return Polygon(AXES, np.full(4, reach)).clip(corners)

    def rim(self) -> Floats:
        angles = np.linspace(0, 2 * np.pi, _RIM_CORNERS, endpoint=False)
        return self.centre + self.radius * unit_vectors(angles)


Shape = Intervals | Wave | Polygon | Disc
