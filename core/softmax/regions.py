"""Where each class wins, and where it is confident, as polygons in a box of the plane.

Both are convex. Class j wins where k - 1 linear inequalities hold. It has p_j >= level where the
log-odds against it, ln sum_{m != j} exp(z_m - z_j), a convex function, is small enough; cutting the
worst vertex off along that function's tangent closes in on the set from outside. All polygons are
cut together, as one array padded by repeating each one's last vertex.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, checked
from ..errors import InvalidInputError
from .model import checked_theta

_UNIT_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
_WALLS = np.array([[0, -1, 0], [0, 0, -1], [-1, 1, 0], [-1, 0, 1]])  # each . (1, x, y) <= 0 inside
_TOLERANCE = 1e-3  # the shallowest cut worth making, in sides of the box
_MAX_CUTS = 100


def decision_regions(theta: ArrayLike, box: ArrayLike) -> np.ndarray:
    """Where each class has the largest score, in `box` = ((left, bottom), (right, top)).

    The result is an object array (..., classes) of (vertices, 2) arrays, empty for an empty region.
    """
    rivals, corners = _rival_margins(theta, box)
    flat = rivals.reshape(-1, *rivals.shape[-2:])
    polygons = np.tile(_UNIT_SQUARE, (len(flat), 1, 1))
    for margin in flat.swapaxes(0, 1):
        polygons = _cut(polygons, margin)
    return _unpadded(polygons, corners).reshape(rivals.shape[:-2])


def boundaries(theta: ArrayLike, box: ArrayLike) -> np.ndarray:
    """Where two classes tie for the lead: (..., pairs) of segments (2, 2), or of empty arrays."""
    rivals, corners = _rival_margins(theta, box)
    first, second = np.triu_indices(rivals.shape[-3], 1)
    ties = rivals[..., first, second - first - 1, :]
    length = np.hypot(ties[..., 1], ties[..., 2])
    scaled = ties / np.where(length > 1e-100, length, np.nan)[..., None]
    start, along = -scaled[..., :1] * scaled[..., 1:], scaled[..., [2, 1]] * [-1, 1]
    # The tie is start + s * along. Each wall of the box and each other rival limits s on one side.
    limits = rivals[..., first, :, :]
    limits[..., np.arange(len(first)), second - first - 1, :] = 0
    limits = np.concatenate([limits, np.broadcast_to(_WALLS, (*ties.shape[:-1], 4, 3))], axis=-2)
    value = limits[..., 0] + (limits[..., 1:] * start[..., None, :]).sum(axis=-1)
    rate = (limits[..., 1:] * along[..., None, :]).sum(axis=-1)
    reach = -value / np.where(rate == 0, 1.0, rate)
    low = reach.max(axis=-1, where=rate < 0, initial=-2)
    high = reach.min(axis=-1, where=rate > 0, initial=2)
    exists = (low < high) & ((rate != 0) | (value <= 0)).all(axis=-1)
    ends = start[..., None, :] + np.stack([low, high], axis=-1)[..., None] * along[..., None, :]
    ends[~exists] = np.nan
    return _unpadded(ends.reshape(-1, 2, 2), corners).reshape(ties.shape[:-1])


def confident_regions(theta: ArrayLike, box: ArrayLike, levels: ArrayLike) -> np.ndarray:
    """Where each class has at least each probability: polygons as above, (..., classes, levels)."""
    rivals, corners = _rival_margins(theta, box)
    level = checked("levels", levels, 0, 1, strict=True).ravel()
    margins = np.repeat(rivals[..., None, :, :], len(level), axis=-3)
    margins[..., 0] += np.log(level / (1 - level))[:, None]
    regions = np.empty(margins.shape[:-2], dtype=object)
    flat = margins.reshape(-1, *margins.shape[-2:])
    polygons, unfinished = np.tile(_UNIT_SQUARE, (len(flat), 1, 1)), np.arange(len(flat))
    for _ in range(_MAX_CUTS):
        tangents, depths = _deepest_tangents(polygons, flat[unfinished])
        rough = depths > _TOLERANCE  # False for an empty polygon
        if not rough.all():
            regions.flat[unfinished[~rough]] = _unpadded(polygons[~rough], corners)
        if not rough.any():
            return regions
        polygons, unfinished = _cut(polygons[rough], tangents[rough]), unfinished[rough]
    raise InvalidInputError("ill_conditioned")


def _rival_margins(theta: ArrayLike, box: ArrayLike) -> tuple[Floats, Floats]:
    """z_m - z_j as (..., j, rival m, 3), in coordinates that make the box the unit square."""
    parameters, corners = checked_theta(theta), checked("box", box)
    classes, width = parameters.shape[-2:]
    if classes < 2 or width != 3:
        raise InvalidInputError("wrong_shape", name="theta", expected="(..., classes >= 2, 3)")
    if corners.shape != (2, 2):
        raise InvalidInputError("wrong_shape", name="box", expected="(2, 2)")
    sides = checked("box", corners[1] - corners[0], 0, strict=True)
    to_unit = np.diag([1.0, *sides])
    to_unit[1:, 0] = corners[0]
    scaled = parameters @ to_unit
    others = (np.arange(classes)[:, None] + np.arange(1, classes)) % classes
    return scaled[..., others, :] - scaled[..., :, None, :], corners


def _deepest_tangents(polygons: Floats, margins: Floats) -> tuple[Floats, Floats]:
    """The tangent of ln sum exp(margins) that cuts deepest into each polygon, and its depth."""
    values = margins[..., :1] + margins[..., 1:] @ polygons.mT  # (polygons, rivals, vertices)
    largest = values.max(axis=1)
    powers = np.exp(values - largest[:, None])
    total = powers.sum(axis=1)
    excess = largest + np.log(total)
    slopes = margins[..., 1:].mT @ powers / total[:, None]
    depths = excess / np.maximum(np.sqrt((slopes**2).sum(axis=1)), 1e-12)
    each, worst = np.arange(len(polygons)), depths.argmax(axis=1)
    slope = slopes[each, :, worst]
    constant = excess[each, worst] - (slope * polygons[each, worst]).sum(axis=1)
    return np.column_stack([constant, slope]), depths[each, worst]


def _following(at_vertices: Floats) -> Floats:
    return np.concatenate([at_vertices[:, 1:], at_vertices[:, :1]], axis=1)


def _cut(polygons: Floats, lines: Floats) -> Floats:
    """The part of each polygon where its line . (1, x, y) <= 0. An empty one is all NaN."""
    count = len(polygons)
    here = lines[:, :1] + (polygons @ lines[:, 1:, None])[..., 0]
    following, there = _following(polygons), _following(here)
    crosses = np.sign(here) * np.sign(there) < 0
    share = here / np.where(crosses, here - there, 1.0)
    crossings = polygons + share[..., None] * (following - polygons)
    distinct = (polygons[..., 0] != following[..., 0]) | (polygons[..., 1] != following[..., 1])
    kept = np.stack([(here <= 0) & distinct, crosses], axis=2).reshape(count, -1)
    candidates = np.stack([polygons, crossings], axis=2).reshape(-1, 2).compress(kept.ravel(), 0)

    sizes = kept.sum(axis=1)
    places = np.minimum(np.arange(max(sizes.max(), 1)), sizes[:, None] - 1)
    places += (sizes.cumsum() - sizes)[:, None]
    places[sizes < 3] = -1
    return np.vstack([candidates, [np.nan, np.nan]]).take(places, axis=0)


def _unpadded(polygons: Floats, corners: Floats) -> np.ndarray:
    placed = corners[0] + polygons * (corners[1] - corners[0])
    moves = np.abs(polygons - _following(polygons))
    kept = moves[..., 0] + moves[..., 1] > 0
    return np.fromiter((row[keep] for row, keep in zip(placed, kept, strict=True)), dtype=object)
