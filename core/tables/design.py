"""From a table, a target and a choice of columns to the numbers that a regression takes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas.api import types

from ..arrays import Floats, Ints
from ..errors import InvalidInputError, TooLargeError
from . import screening
from .limits import MAX_CELLS, MAX_COLUMNS, MIN_ROWS, check_size
from .names import distinct, index_column, renamed_index, suggests_target
from .screening import Reason

EMPTY_LEVEL = "∅"


@dataclass(frozen=True, eq=False)
class Design:
    """A regression problem. `X` is unscaled and has NaN in its gaps: each fold fills its own."""

    X: Floats
    y: Floats
    names: tuple[str, ...]
    sources: tuple[str, ...]  # the table's column behind each column of X
    levels: tuple[str | None, ...]  # None for a number, "" for the level of empty cells
    rows: Ints  # positions in the table
    target: str
    log_target: bool
    rows_without_target: int
    gaps: dict[str, int]
    set_aside: dict[str, Reason]
    identical: tuple[tuple[str, ...], ...]  # equal once scaled: their lasso weights are not unique
    merged: dict[str, tuple[str, ...]]  # for a column, spellings that were taken as one level

    def with_log_target(self) -> Design:
        if self.log_target:
            return self
        if self.y.min() <= 0:
            raise InvalidInputError(
                "target_not_positive", column=self.target, value=self.y.min().item()
            )
        return replace(self, y=np.log(self.y), log_target=True)


@dataclass(frozen=True, eq=False)
class _Category:
    codes: Ints
    levels: list[str]
    merged: tuple[str, ...]

    @property
    def encoded(self) -> range:
        """The levels that get a column. Of two, the first would only mirror the second."""
        return range(len(self.levels) == 2, len(self.levels))


def make_design(
    frame: pd.DataFrame,
    target: str,
    columns: Iterable[str] | None = None,
    *,
    categories: Collection[str] = (),
    log_target: bool = False,
    match_case: bool = False,
) -> Design:
    """Predict `target` from `columns` (all the others by default), with text one-hot encoded.

    Columns named in `categories` are one-hot encoded whatever they hold. Levels that differ
    only in letter case, width or a final full stop are one level, unless `match_case`.
    """
    chosen = list(dict.fromkeys(frame.columns if columns is None else columns))
    _check_names(frame, [target, *chosen, *categories])
    check_size(len(frame), 0)
    rows, y = _target(frame[target])

    features: dict[str, Floats | _Category] = {}
    set_aside: dict[str, Reason] = {}
    index, renamed = index_column(list(frame.columns)), renamed_index(list(frame.columns))
    if renamed and not np.array_equal(frame[renamed], np.arange(1, len(frame) + 1)):
        renamed = None
    for name in chosen:
        if name != target:
            column = frame[name] if len(rows) == len(frame) else frame[name].iloc[rows]
            feature = _feature(column, y, name in categories, match_case, name in (index, renamed))
            if isinstance(feature, str):
                set_aside[name] = feature
            else:
                features[name] = feature
    if not features:
        raise InvalidInputError("no_features")

    X, sources, levels = _encode(features, len(rows))
    names = distinct(
        str(source) if level is None else f"{source} = {level or EMPTY_LEVEL}"
        for source, level in zip(sources, levels, strict=True)
    )
    missing = np.isnan(X).sum(axis=0)
    design = Design(
        X=X,
        y=y,
        names=tuple(names),
        sources=sources,
        levels=levels,
        rows=rows,
        target=target,
        log_target=False,
        rows_without_target=len(frame) - len(rows),
        gaps={sources[j]: int(missing[j]) for j in np.flatnonzero(missing)},
        set_aside=set_aside,
        identical=tuple(tuple(names[j] for j in same) for same in screening.identical_columns(X)),
        merged={
            name: feature.merged
            for name, feature in features.items()
            if isinstance(feature, _Category) and feature.merged
        },
    )
    return design.with_log_target() if log_target else design


def possible_targets(frame: pd.DataFrame) -> list[str]:
    """The columns of numbers, in the table's order."""
    return [name for name, kind in frame.dtypes.items() if types.is_numeric_dtype(kind)]


def likely_target(frame: pd.DataFrame) -> str:
    """The last column of numbers that is named like a target, or else the last that varies."""
    names = possible_targets(frame)
    if not names:
        raise InvalidInputError("no_numbers")
    named = [name for name in names if suggests_target(str(name))]
    ranked = [*reversed(named), *reversed(names)]
    usable = (
        name for name in ranked if not screening.number_fault(str(name), _numbers(frame[name]))
    )
    return next(usable, ranked[0])


def _check_names(frame: pd.DataFrame, names: list[str]) -> None:
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise InvalidInputError("repeated_column", column=repeated)
    for name in names:
        if name not in frame.columns:
            known = ", ".join(map(str, frame.columns))
            raise InvalidInputError("unknown_id", name=name, known=known)


def _numbers(column: pd.Series) -> Floats:
    values = column.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isinf(values), np.nan, values)


def _target(column: pd.Series) -> tuple[Ints, Floats]:
    if not types.is_numeric_dtype(column):
        raise InvalidInputError("target_not_numeric", column=column.name)
    values = _numbers(column)
    rows = np.flatnonzero(~np.isnan(values))
    y = values[rows]
    if len(y) < MIN_ROWS:
        raise InvalidInputError("too_few_rows", rows=len(y), limit=MIN_ROWS)
    if fault := screening.scale_fault(y):
        code = "constant_target" if fault == "constant" else "extreme_target"
        raise InvalidInputError(code, column=column.name)
    return rows, y


def _feature(
    column: pd.Series, y: Floats, as_category: bool, match_case: bool, is_index: bool
) -> Floats | _Category | Reason:
    name = str(column.name)
    if types.is_numeric_dtype(column) and not as_category:
        values = _numbers(column)
        if np.array_equal(values, y):
            return "copy_of_target"
        return screening.number_fault(name, values, is_index) or values
    category = _category(column, match_case)
    if len(category.levels) == 1:
        return "constant" if category.levels[0] else "empty"
    if as_category:
        return category
    return screening.text_fault(name, category.levels, np.bincount(category.codes)) or category


def _category(column: pd.Series, match_case: bool) -> _Category:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    numeric = types.is_float_dtype(column)
    spellings = [
        "" if gap else f"{value:.15g}" if numeric else " ".join(str(value).split())
        for value, gap in zip(values.tolist(), values.isna(), strict=True)
    ]
    keys = spellings if match_case else [_folded(spelling) for spelling in spellings]
    # The commonest spelling names its level.
    named: dict[str, str] = {}
    merged: tuple[str, ...] = ()
    for index in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if named.setdefault(keys[index], spellings[index]) != spellings[index]:
            merged = merged or (named[keys[index]], spellings[index])
    position = {key: index for index, key in enumerate(sorted(named))}
    recode = np.array([position[key] for key in keys])
    return _Category(recode[codes], [named[key] for key in position], merged)


def _folded(spelling: str) -> str:
    """The same for "Oslo", "OSLO", "Ｏｓｌｏ" and "Oslo."."""
    return normalize("NFKC", spelling).casefold().rstrip(".。") or spelling


def _encode(
    features: dict[str, Floats | _Category], rows: int
) -> tuple[Floats, tuple[str, ...], tuple[str | None, ...]]:
    widths = {
        name: len(feature.encoded) if isinstance(feature, _Category) else 1
        for name, feature in features.items()
    }
    width = sum(widths.values())
    allowed = min(MAX_COLUMNS, MAX_CELLS // rows)
    if width > allowed:
        widest = max(widths, key=widths.__getitem__)
        raise TooLargeError(
            "too_wide_encoded", columns=width, limit=allowed, widest=widest, levels=widths[widest]
        )

    X = np.empty((rows, width))
    sources: list[str] = []
    levels: list[str | None] = []
    for name, feature in features.items():
        block = X[:, len(sources) : len(sources) + widths[name]]
        sources += [name] * widths[name]
        if isinstance(feature, _Category):
            block[:] = feature.codes[:, None] == np.array(feature.encoded)
            levels += [feature.levels[index] for index in feature.encoded]
        else:
            block[:, 0] = feature
            levels.append(None)
    return X, tuple(sources), tuple(levels)
