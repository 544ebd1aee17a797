"""Recognises dates and times. No fit uses them, so 01/02/2024 never has to be interpreted."""

import re
from collections.abc import Iterable
from itertools import islice

import numpy as np

from ..arrays import Floats
from .limits import MIN_ROWS
from .names import words_of
from .numbers import GAP_MARKS

_YEAR = r"(?:1[6-9]|2[01])\d\d"
_SMALL = r"[0-3]?\d"
_DAY = rf"{_SMALL}(?:st|nd|rd|th|\.)?"
_MONTH = (
    r"(?:jan|ene|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz])"
    r"[a-zéû]{0,7}\.?"
)
_WEEKDAY = r"(?:(?:mo|tu|we|th|fr|sa|su|di|mi|do|so)[a-z]{0,8}\.?,? )?"
_TIME = (
    r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|[a-z]{3,4})?(?:[+-]\d\d(?::?\d\d)?)?)"
)
_DATES = (
    rf"{_YEAR}[-/.] ?{_SMALL}[-/.] ?{_SMALL}\.?",
    rf"{_SMALL}[-/.] ?{_SMALL}[-/.] ?(?:{_YEAR}|\d\d)",
    rf"\d\d[-/.]{_SMALL}[-/.]{_SMALL}",
    rf"{_YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:t?\d{{6}}z?)?",
    rf"{_YEAR}[-/m](?:0?[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/]{_YEAR}",
    rf"{_YEAR}[- ]?(?:q[1-4]|w\d\d(?:-\d)?)|q[1-4][- /]?{_YEAR}",
    rf"{_DAY}(?: de |[- /])?{_MONTH}(?:(?: de |,? |[-/])?(?:{_YEAR}|\d\d))?",
    rf"{_MONTH}[- /]?(?:{_DAY}(?:,? |[-/]))?(?:{_YEAR}|\d\d?)",
    rf"{_YEAR}[- /]{_MONTH}(?:[- /]{_SMALL})?",
    rf"\d{{2,4}} ?[年년] ?{_SMALL} ?[月월](?: ?{_SMALL} ?[日号일]?)?|{_SMALL}月{_SMALL}[日号]",
)
_CHINESE_WEEKDAY = r"(?:,? ?(?:星期|周)[一二三四五六日天])?"
_DATE = re.compile(
    rf"{_WEEKDAY}(?:{'|'.join(_DATES)}){_CHINESE_WEEKDAY}(?:(?:[t:]|,? | at ){_TIME})?|{_TIME}",
    re.I,
)
# A spreadsheet's day count, 202401, 31012024 or Unix time: a date only if its name says so.
_SERIAL = re.compile(r"\d{5,19}(?:[.,]\d+)?")
_DATE_NAMES = frozenset({"date", "datetime", "timestamp", "datum", "fecha"})
_RECENT_DAYS = np.arange(36_526, 49_675)  # the years 2000 to 2035, as a spreadsheet counts them
SAMPLE = 200
_SHARE_WITH_TYPOS = 0.8


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def holds_dates(name: str, values: Iterable[str]) -> bool:
    """Whether the column called `name`, with these distinct values, is one of dates or times."""
    sample = [value for value in islice(values, SAMPLE) if value.casefold() not in GAP_MARKS]
    if not sample:
        return False
    if all(map(_SERIAL.fullmatch, sample)):
        named = "日期" in name or not _DATE_NAMES.isdisjoint(words_of(name))
        return named or all(map(is_date, sample))
    return sum(map(is_date, sample)) >= _SHARE_WITH_TYPOS * len(sample)


def may_count_days(values: Floats) -> bool:
    """Whether these numbers could be dates that lost their format. They could be salaries too."""
    present = values[~np.isnan(values)]
    return bool(
        len(present) >= MIN_ROWS
        and present.min() >= _RECENT_DAYS[0]
        and np.isin(present, _RECENT_DAYS).all()
    )
