"""Where the table lies in a file: its header, its rows, and the titles and totals around it."""

import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints
from ..errors import UnreadableFileError
from .grid import HEAD, Grid
from .header import find_header
from .misfits import refuse_second_table, refuse_wide_commas
from .names import distinct
from .notes import Note
from .numbers import Numbers
from .survey import Survey
from .totals import find_averages, find_sums, names_a_summary

_FOOTNOTE = re.compile(
    r"(?:sources?|notes?|quellen?|anmerkung(?:en)?|注|备注|说明|(?:数据|资料)?来源)\s?[:：]", re.I
)
_FOOT = 20  # rows
_LEVELS = 4  # averages, then the totals of towns, of regions and of all


@dataclass(frozen=True, eq=False)
class Layout:
    header: int | None  # a row of the grid
    names: list[str]
    columns: Ints
    rows: Ints
    notes: list[Note]


def locate(grid: Grid, numbers: Numbers, header_line: int | None, separator: str | None) -> Layout:
    """`header_line` counts from 1; 0 says that there is no header, and None asks to find it."""
    survey = Survey(grid, numbers)
    if header_line is None:
        header = find_header(survey)
    elif header_line == 0:
        header = None
    elif header_line in grid.lines:
        header = int(np.searchsorted(grid.lines, header_line))
    else:
        raise UnreadableFileError("no_such_header", line=header_line)

    start = 0 if header is None else header + 1
    skipped = _not_data(survey, header, start, separator)
    if separator:
        refuse_wide_commas(survey, start)
    refuse_second_table(survey, skipped)
    rows = np.flatnonzero(~skipped)
    if not len(rows):
        raise UnreadableFileError("no_rows")
    notes = [
        Note(code, _about(grid, lines))
        for code, lines in (
            ("lines_above", np.arange(header or 0)),
            ("lines_skipped", start + np.flatnonzero(skipped[start:])),
        )
        if len(lines)
    ]

    names = [""] * grid.cells.shape[1] if header is None else grid.row(header)
    used = grid.cells[rows].any(axis=0)
    if separator:
        expected = int(np.bincount(grid.lengths[rows]).argmax())
        if header is not None and separator == " " and names[0] == "#":  # as NumPy writes it
            names = [*names[1:], ""]
        elif header is not None and _has_row_names(grid, numbers, header, rows):
            names = ["", *names[:-1]]
        elif header is not None:
            expected = int(grid.lengths[header])
        notes += _check_lengths(grid, rows, expected, separator)
    named = np.array([bool(name) for name in names])
    columns = np.flatnonzero(used | named)
    if named.any():
        # Remarks and side calculations: right of the last name, and mostly empty.
        beside = columns[columns > np.flatnonzero(named)[-1]]
        filled = grid.cells[np.ix_(rows, beside)] > 0
        if len(beside) and 2 * filled.any(axis=1).sum() < len(rows):
            columns = columns[: -len(beside)]
            row, column = np.argwhere(filled)[0]
            value = grid.row(int(rows[row]))[beside[column]]
            notes.append(Note("cells_beside", {"line": int(grid.lines[rows[row]]), "value": value}))
    return Layout(
        header, distinct(" ".join(names[j].split()) for j in columns), columns, rows, notes
    )


def _about(grid: Grid, rows: Ints) -> dict[str, object]:
    first = next(filter(None, grid.row(rows[0])), "")
    return {"count": len(rows), "line": int(grid.lines[rows[0]]), "value": first}


def _not_data(survey: Survey, header: int | None, start: int, separator: str | None) -> Bools:
    """Titles, a line of units, remarks, a repeated header, totals, and notes at the foot."""
    grid = survey.grid
    count, width = grid.cells.shape
    skipped = np.arange(count) < start
    if header is not None and survey.numbers[header] < survey.filled[header]:
        skipped[grid.copies_of(header)] = True
    if not survey.numeric.any():
        return skipped

    first = grid.text(grid.cells[np.arange(count), (grid.cells > 0).argmax(axis=1)])
    remark = first.str.startswith("#").to_numpy()
    wordy = (survey.numbers == 0) & (survey.words > 0)
    alone = (survey.numbers == 0) & (survey.filled == 1) & (width > 1)
    unlike = grid.lengths != np.bincount(grid.lengths[start:], minlength=1).argmax()
    skipped |= remark & (wordy | unlike) & (survey.numbers < survey.words + alone)
    skipped |= alone & unlike & (separator is not None)

    for row in range(start, min(count, start + HEAD)):
        title = header is None and alone[row]
        units = wordy[row] and (survey.words[row] > 1 or survey.numeric.sum() > 1)
        if not (skipped[row] or title or units or survey.is_rule(row)):
            break
        skipped[row] = True

    foot = range(count - 1, max(start, count - _FOOT), -1)
    for row in foot:
        total = names_a_summary(first, row)
        apart = grid.after_blank[row] and (survey.numbers[row] < survey.words[row] or unlike[row])
        note = alone[row] or (wordy[row] and (unlike[row] or survey.words[row] > 1))
        note = note or _FOOTNOTE.match(first[row])
        if not (skipped[row] or total or note or apart or survey.is_rule(row)):
            break
        skipped[row] = True
    for _ in range(_LEVELS):
        rows = np.flatnonzero(~skipped)
        if not len(found := np.r_[find_sums(survey, rows), find_averages(survey, rows)]):
            break
        skipped[found] = True
    return skipped


def _has_row_names(grid: Grid, numbers: Numbers, header: int, rows: Ints) -> bool:
    """R and pandas write no name above the row labels, so that the header is one cell short."""
    length = grid.lengths[header] + 1
    if length != grid.cells.shape[1] or (grid.lengths[rows] != length).any():
        return False
    labels = grid.cells[rows, 0]
    values = numbers.with_point[labels]
    counted = (np.diff(values) > 0).all() and not (values % 1).any()
    return bool(counted or (np.isnan(values).all() and grid.text(labels).is_unique))


def _check_lengths(grid: Grid, rows: Ints, expected: int, separator: str) -> list[Note]:
    short = grid.lengths[rows] < expected
    # Between spaces, nothing shows which of a short row's cells is the missing one.
    wrong = grid.cells[rows, expected:].any(axis=1) | (short & (separator == " "))
    if wrong.any():
        row = rows[wrong.argmax()]
        line, found = int(grid.lines[row]), int(grid.lengths[row])
        raise UnreadableFileError("ragged_row", line=line, found=found, expected=expected)
    short = grid.lengths[rows] < min(expected, grid.cells.shape[1])
    return [Note("short_rows", _about(grid, rows[short]))] if short.any() else []
