"""Rows that sum up other rows. Left in, each is an outlier that decides the whole fit."""

import re

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from .survey import Survey

_SUM = r"total|\bsum\b|summe|gesamt|ergebnis|zusammen|[合总小共總]\s*[计計]|汇总|总和"
_MEAN = r"average|\bavg\b|\bmean\b|mittel|schnitt|平\s*均|均值|^[Øø⌀]"
_SUMMARY = re.compile(
    r"(?:(?:grand |sub[ -]?)?totals?|sum|(?:over)?all|(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt"
    r"|(?:gesamt)?ergebnis|average|avg|mean|mittelwert|durchschnitt"
    r"|[合总小共總]\s*[计計]|汇总|总和|平\s*均[值数分]?|均值)\.?\s?(?:[(（].*[)）])?[:：]?",
    re.I,
)
_STATISTIC = re.compile(
    r"(?:median|min(?:imum)?|max(?:imum)?|count|n|anzahl|variance|varianz|sd|std|stabw"
    r"|(?:std?|standard)\.? ?(?:dev(?:iation)?|abweichung)|中位数|最[大小]值|标准差|方差)\.?[:：]?",
    re.I,
)
_ROUNDING = 1e-3  # a sum is shown with no more digits than its terms
_CHANCE = 10  # smaller whole numbers often add up by chance
_FEW_ROWS = 10
_ODDS = 10_000  # against rows that are called "average" being averages by chance


def names_a_summary(labels: pd.Series, row: int) -> bool:
    """Whether a row at the foot is called Total or Mean. Max and SD alone could be names."""
    above, label, below = (labels.get(row + step, "") for step in (-1, 0, 1))
    in_a_list = _SUMMARY.fullmatch(above) or any(map(_STATISTIC.fullmatch, (above, below)))
    named = _SUMMARY.fullmatch(label) or (in_a_list and _STATISTIC.fullmatch(label))
    return bool(named and (labels == label).sum() == 1)


def find_sums(survey: Survey, rows: Ints) -> Ints:
    """Those of `rows` that add up a group of the others, or all of them."""
    if not len(rows):
        return rows
    grid = survey.grid
    labelled, cells = _saying(survey, _SUM)[rows], grid.cells[rows]
    unlabelled = cells[:, cells.any(axis=0).argmax()] == 0
    cells = cells[:, survey.numeric]

    found = np.zeros(len(rows), dtype=bool)
    for meaning in _readings(survey):
        values = np.nan_to_num(meaning, nan=0.0).clip(-1e300, 1e300)[cells]
        found |= _subtotals(values, labelled, share=0.5, terms=1)
        found |= _subtotals(values, unlabelled, share=1, terms=2)
        values[found] = 0
        if len(rows) > _FEW_ROWS:
            found |= _grand_total(values, labelled)
    return rows[found]


def find_averages(survey: Survey, rows: Ints) -> Ints:
    """Those of `rows` that say they average a group of the others, and do."""
    says_mean, says_sum = (_saying(survey, word)[rows] for word in (_MEAN, _SUM))
    found = np.zeros(len(rows), dtype=bool)
    # A pivot table of averages still calls them totals.
    for marked, among in (says_mean, says_mean | ~says_sum), (says_sum, ~says_mean):
        if 0 < 2 * marked[among].sum() < among.sum():
            cells = survey.grid.cells[np.ix_(rows[among], survey.numeric)]
            for meaning in _readings(survey):
                found[among] |= _group_means(meaning.clip(-1e300, 1e300)[cells], marked[among])
    return rows[found]


def _saying(survey: Survey, pattern: str) -> Bools:
    """The rows in which some cell holds these words."""
    texts, words = survey.grid.texts, ~survey.meanings.is_number
    says = np.zeros(len(texts), dtype=bool)
    says[words] = texts[words].str.contains(pattern, case=False)
    return np.count_nonzero(says[survey.grid.cells], axis=1) > 0


def _readings(survey: Survey) -> tuple[Floats, ...]:
    point, comma = survey.meanings.with_point, survey.meanings.with_comma
    return (point,) if np.array_equal(point, comma, equal_nan=True) else (point, comma)


def _group_means(values: Floats, marked: Bools) -> Bools:
    """Marked rows that average the rows since the last mark, or up to the next, if most do."""
    found, marks = np.zeros(len(values), dtype=bool), np.flatnonzero(marked)
    claims, starts = values[marks], np.r_[0, marks]
    spread = np.nan_to_num(np.fmax.reduce(values) - np.fmin.reduce(values)) / 4
    values[marks] = np.nan
    counts = np.add.reduceat(~np.isnan(values), starts, dtype=np.int32)
    means = np.add.reduceat(np.nan_to_num(values, copy=False), starts) / np.maximum(counts, 1)
    # An average is shown rounded: to within half of its last digit.
    ends_at = [claims.round(places) == claims for places in range(3)]
    leeway = np.select(ends_at, [0.5, 0.05, 0.005], 0.0005)
    surprise = np.log(np.maximum(spread, leeway)) - np.log(leeway)  # of a cell equal by chance
    filled = np.count_nonzero(~np.isnan(claims), axis=1)
    sizes = np.diff(np.r_[-1, marks, len(values)]) - 1
    for side in slice(None, -1), slice(1, None):
        equal = (np.abs(means[side] - claims) <= 1.001 * leeway) & (counts[side] > 0)
        averages = (equal.sum(axis=1) > filled / 2) & (sizes[side] > 0)
        telling = averages & (sizes[side] > 1)
        most = 2 * telling.sum() > np.count_nonzero(sizes[side])
        if most and surprise[equal & telling[:, None]].sum() > np.log(_ODDS):
            found[marks[averages]] = True
    return found


def _subtotals(values: Floats, marked: Bools, share: float, terms: int) -> Bools:
    """Marked rows that add up the rows since the last mark, or up to the next, if most do."""
    found = np.zeros(len(values), dtype=bool)
    marks = np.flatnonzero(marked)
    if not len(marks) or 2 * len(marks) > len(values):
        return found
    totals, starts = values[marks], np.r_[0, marks]
    # Every group but the first starts with its mark.
    sums = np.add.reduceat(np.where(marked[:, None], 0, values), starts)
    sizes = np.diff(np.r_[-1, marks, len(values)]) - 1
    filled = np.count_nonzero(totals, axis=1)
    for side in slice(None, -1), slice(1, None):
        equal = np.isclose(sums[side], totals, _ROUNDING, 0) & (totals != 0)
        adds_up = (equal.sum(axis=1) >= np.maximum(share * filled, 1)) & (sizes[side] >= terms)
        telling = (equal & ((np.abs(totals) >= _CHANCE) | (totals % 1 != 0))).any(axis=1)
        if 2 * (adds_up & telling).sum() > np.count_nonzero(sizes[side]):
            found[marks[adds_up]] = True
    return found


def _grand_total(values: Floats, labelled: Bools) -> Bools:
    """A row that is the sum of all others: AutoSum leaves no label, and "World" does not say so."""
    found = np.zeros(len(values), dtype=bool)
    sums, several = values.sum(axis=0), np.count_nonzero(values, axis=0) > 3
    largest = np.array([np.abs(column).argmax() for column in values.T])  # with no copy of all
    row = np.bincount(largest[several], minlength=1).argmax()
    total, filled = values[row], np.count_nonzero(values[row])
    equal = np.isclose(sums - total, total, _ROUNDING if labelled[row] else 1e-9, 0)
    found[row] = (equal & several & (total != 0)).sum() >= max(filled / 2, min(filled, 2), 1)
    return found
