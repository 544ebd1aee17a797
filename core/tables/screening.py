"""Which columns cannot help a fit, and which repeat each other."""

from typing import Literal

import numpy as np

from ..arrays import Floats, Ints
from .dates import holds_dates
from .names import suggests_counter, suggests_identifier
from .numbers import looks_like_number

Reason = Literal[
    "empty", "constant", "extreme", "date", "row_number", "identifier", "mixed", "copy_of_target"
]

_ROUNDING = 1e-13
_LARGEST = 1e50  # fourth powers, which the error of an error needs, stay finite
_ROWS_TO_JUDGE = 20
_NEARLY_ALL = 0.8
_FEW_LEVELS = 10
_BLOCK_CELLS = 500_000


def scale_fault(values: Floats) -> Reason | None:
    """Why these numbers, none of them a gap, cannot be scaled."""
    if not len(values):
        return "empty"
    low, high = values.min(), values.max()
    size = max(abs(low), abs(high))
    if size > _LARGEST or 0 < size < 1 / _LARGEST:
        return "extreme"
    return "constant" if high - low <= _ROUNDING * size else None


def number_fault(name: str, values: Floats, is_index: bool = False) -> Reason | None:
    present = values[~np.isnan(values)]
    if fault := scale_fault(present):
        return fault
    identifier = is_index or suggests_identifier(name)
    if not (identifier or suggests_counter(name)) or (present % 1).any():
        return None
    steps = np.diff(np.sort(present))
    if not steps.all():
        return None
    # Rows that were deleted, or have no target, leave holes in a count.
    if np.median(steps) == 1:
        return "row_number"
    return "identifier" if identifier else None


def text_fault(name: str, levels: list[str], counts: Ints) -> Reason | None:
    if holds_dates(name, levels):
        return "date"
    if len(levels) > _FEW_LEVELS:
        numeric = np.array([looks_like_number(level) for level in levels])
        if numeric.sum() > _FEW_LEVELS and 2 * counts[numeric].sum() > counts.sum():
            return "mixed"
    filled = counts.sum() - (counts[levels.index("")] if "" in levels else 0)
    return "identifier" if filled >= _ROWS_TO_JUDGE and len(levels) > _NEARLY_ALL * filled else None


def identical_columns(X: Floats) -> list[list[int]]:
    """Groups of columns that are equal, up to sign, once centred and scaled."""
    # Equal columns have equal projections, and on a random direction no others do.
    directions = np.random.default_rng(0).standard_normal((2, len(X)))
    prints = np.empty((X.shape[1], 2))
    width = 1 + _BLOCK_CELLS // len(X)
    for start in range(0, X.shape[1], width):  # in blocks, so that X is never copied whole
        block = X[:, start : start + width]
        centred = block - np.nanmean(block, axis=0)
        centred[np.isnan(centred)] = 0
        prints[start : start + width] = np.abs(
            directions @ centred / np.linalg.norm(centred, axis=0)
        ).T
    order = np.argsort(prints[:, 0])
    differs = (np.abs(np.diff(prints[order], axis=0)) > 1e-9).any(axis=1)
    groups = np.split(order, np.flatnonzero(differs) + 1)
    return sorted(sorted(group.tolist()) for group in groups if len(group) > 1)
