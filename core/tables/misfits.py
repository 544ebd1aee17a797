"""Files that would read as nonsense, refused with the cause."""

import numpy as np

from ..arrays import Bools
from ..errors import UnreadableFileError
from .numbers import looks_like_number
from .survey import Survey

_WIDE_COMMA = "，"
_EXAMINED = 100  # rows


def refuse_second_table(survey: Survey, skipped: Bools) -> None:
    """After rows of numbers and a blank line: perhaps a title, new names, and more numbers."""
    grid, rows = survey.grid, np.flatnonzero(~skipped)
    if 2 * grid.after_blank.sum() > len(rows):  # double-spaced
        return
    apart = np.diff(grid.after_blank.cumsum()[rows]) > 0
    numbers, words = survey.numbers[rows], survey.words[rows]
    heads = apart[:-1] & (numbers[1:-1] == 0) & (words[1:-1] > 1) & (numbers[2:] > 0)
    for row in rows[1:-1][heads][:_EXAMINED]:
        names = [name for name in grid.row(row) if name]
        if len(set(names)) == len(names):
            raise UnreadableFileError("second_table", line=int(grid.lines[row]))


def refuse_wide_commas(survey: Survey, start: int) -> None:
    """A Chinese keyboard types a comma that separates no cells: in some rows, or in all."""
    grid, width = survey.grid, survey.grid.cells.shape[1]
    short = start + np.flatnonzero((grid.lengths[start:] < width) | (width == 1))[:_EXAMINED]

    def is_meant_as_cells(row: int) -> bool:
        cells = _WIDE_COMMA.join(grid.row(row)[: grid.lengths[row]]).split(_WIDE_COMMA)
        numeric = np.array([looks_like_number(cell.strip()) for cell in cells])
        if width == 1:
            return bool(len(cells) > 1 and numeric.any() and not survey.numeric.any())
        # One number is too little to go by: a footnote may end in a year.
        return bool(
            len(cells) == width and 1 < numeric[survey.numeric].sum() == survey.numeric.sum()
        )

    meant = list(filter(is_meant_as_cells, short.tolist()))
    if meant and (width > 1 or 2 * len(meant) > len(short)):
        raise UnreadableFileError("wide_commas", line=int(grid.lines[meant[0]]))
