"""Column names: making them distinct, and what they hint at."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_IDENTIFIERS = frozenset({"id", "pid", "uid", "key"})
_CHINESE_IDENTIFIERS = ("序号", "编号", "学号", "工号", "行号")
_COUNTERS = frozenset(
    {"unnamed", "index", "idx", "row", "rownames", "no", "nr", "num", "number", "order", "obs"}
    | {"observation", "case", "record", "serial", "lfd", "laufende", "nummer", "zeile"}
)
_TARGETS = frozenset(
    {"y", "target", "outcome", "response", "label", "price", "价格", "房价", "目标"}
)


def distinct(names: Iterable[str]) -> list[str]:
    """The names with a blank as "#3", its position, and a repeat as "x (2)"."""
    given = [name or f"#{position}" for position, name in enumerate(names, start=1)]
    taken = set(given)
    copies: dict[str, int] = {}
    result = []
    for name in given:
        copies[name] = copies.get(name, 0) + 1
        if copies[name] > 1:
            while f"{name} ({copies[name]})" in taken:
                copies[name] += 1
            name = f"{name} ({copies[name]})"
            taken.add(name)
        result.append(name)
    return result


def words_of(name: str) -> list[str]:
    """The lower-case words of "PassengerId", "sale_date" or "Row No."."""
    return [word.lower() for word in _WORD.findall(name)]


def suggests_identifier(name: str) -> bool:
    words = words_of(name)
    ends = words[:1] + words[-1:]
    return not _IDENTIFIERS.isdisjoint(ends) or name.endswith(_CHINESE_IDENTIFIERS)


def suggests_counter(name: str) -> bool:
    """True of "Row" and "No.", and of a name with no word in it, such as "#1"."""
    return _COUNTERS.issuperset(words_of(name))


def index_column(names: list[str]) -> str | None:
    """The first name, if it stands for the row labels that pandas and R save without one."""
    has_header = "#2" not in names
    return names[0] if has_header and names[0] in ("#1", "Unnamed: 0", "...1") else None


def renamed_index(names: list[str]) -> str | None:
    """R's name for row labels that it read back, unless the table may be one of X against Y."""
    named = names[names[:1] == ["#1"] :]
    return "X" if named[:1] == ["X"] and len(named) > 3 and not {"Y", "y"} & {*named} else None


def suggests_target(name: str) -> bool:
    return not _TARGETS.isdisjoint(words_of(name)[-1:])
