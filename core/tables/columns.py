"""Decides, column by column, between numbers and text, and between decimal marks."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Bools
from ..errors import UnreadableFileError
from .dates import SAMPLE, holds_dates, may_count_days
from .grid import Grid
from .layout import Layout
from .notes import Note
from .numbers import Numbers, is_currency

_FEW_LABELS = 10


@dataclass(frozen=True, eq=False)
class Columns:
    frame: pd.DataFrame
    decimal: str
    units: dict[str, str]
    dates: tuple[str, ...]
    notes: list[Note]


@dataclass(frozen=True, eq=False)
class _Column:
    name: str
    cells: NDArray[np.int32]
    marks: str  # the decimal marks under which it is a column of numbers
    unit: str = ""
    two_readings: int | None = None  # the first row whose value depends on the mark
    odd: int | None = None  # the first row that keeps it from being a column of numbers
    is_date: bool = False


def interpret(
    grid: Grid, numbers: Numbers, layout: Layout, decimal: str | None, separator: str | None
) -> Columns:
    columns = [
        _examine(name, grid.cells[layout.rows, j], grid, numbers)
        for name, j in zip(layout.names, layout.columns, strict=True)
    ]
    evident = {column.marks for column in columns if len(column.marks) == 1}
    usual = decimal or (min(evident) if len(evident) == 1 else None)

    def place(column: _Column, row: int) -> dict[str, object]:
        line, value = int(grid.lines[layout.rows[row]]), grid.texts[column.cells[row]]
        return {"column": column.name, "line": line, "value": value}

    data: dict[str, Any] = {}
    notes = []
    for column in columns:
        if column.odd is not None:
            notes.append(Note("read_as_text", place(column, column.odd)))
        if not column.marks:
            data[column.name] = grid.text(column.cells).where(column.cells > 0)
            if not column.is_date and _labels_groups_once(data[column.name]):
                notes.append(Note("may_be_merged", {"column": column.name}))
            continue
        mark = column.marks[0]
        if column.two_readings is not None:
            facts = place(column, column.two_readings)
            mark = usual or _customary(column, str(facts["value"]), numbers, separator)
            if not mark:
                raise UnreadableFileError("ambiguous_decimal", **facts)
        data[column.name] = (numbers.with_point if mark == "." else numbers.with_comma)[
            column.cells
        ]
        if not column.unit and may_count_days(data[column.name]):
            notes.append(Note("may_be_dates", {"column": column.name}))
    return Columns(
        frame=pd.DataFrame(data),
        decimal=usual or ".",
        units={column.name: column.unit for column in columns if column.unit},
        dates=tuple(column.name for column in columns if column.is_date),
        notes=notes,
    )


def _customary(column: _Column, value: str, numbers: Numbers, separator: str | None) -> str:
    """The mark of 1.234 or 1,234 when no other cell shows it; "" if custom does not settle it."""
    if column.unit in ("€", "EUR"):  # 1.459 € is a rent in Germany, and petrol in Ireland
        return "," if separator == ";" else "." if separator == "," and "," in value else ""
    if is_currency(column.unit):  # prices have no three decimals
        return "." if "," in value else "," if separator == ";" else "."
    point, comma = numbers.with_point[column.cells], numbers.with_comma[column.cells]
    hundreds = (point[point == comma] >= 100).any()  # beside 950, 1.440 may well be thousands
    doubtful = "," in value or separator == ";" or hundreds
    return "." if separator == "," or not doubtful else ""


def _examine(name: str, cells: NDArray[np.int32], grid: Grid, numbers: Numbers) -> _Column:
    present = ~numbers.is_gap[cells]
    if holds_dates(name, grid.text(pd.unique(cells[present])[:SAMPLE]).unique()):
        return _Column(name, cells, "", is_date=True)

    point, comma = numbers.with_point[cells], numbers.with_comma[cells]
    is_number = ~(np.isnan(point) & np.isnan(comma))
    units = numbers.unit[cells]
    unit = int(np.bincount(units[is_number], minlength=1).argmax())
    # Spreadsheets often show the currency on some rows only. Any other unit must be on all.
    if is_currency(numbers.units[units[is_number].max(initial=0)]):
        unit = int(units[is_number].max())
        units = np.where(units == 0, unit, units)
    fits = {".": ~np.isnan(point) & (units == unit), ",": ~np.isnan(comma) & (units == unit)}
    marks = "".join(mark for mark, fit in fits.items() if fit[present].all())
    if marks:
        differs = _first(present & (point != comma)) if len(marks) == 2 else None
        return _Column(name, cells, marks, numbers.units[unit], two_readings=differs)

    # "1Fam" and "2Story" are plain labels; a word among bare numbers is more likely a slip.
    doubtful = 2 * is_number.sum() >= present.sum() and (
        unit == 0 or grid.text(cells[is_number]).nunique() > _FEW_LABELS
    )
    odd = _first(present & ~max(fits.values(), key=np.count_nonzero)) if doubtful else None
    return _Column(name, cells, "", odd=odd)


def _labels_groups_once(texts: pd.Series) -> bool:
    """Whether it reads A, blank, blank, B, blank, as merged cells and pivot tables leave it."""
    labels = texts.dropna()
    return 0 in labels.index and 1 < len(labels) <= len(texts) / 2 and labels.is_unique


def _first(flags: Bools) -> int | None:
    return int(flags.argmax()) if flags.any() else None
