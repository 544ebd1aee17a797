"""The kinds of setting that a lab declares, and how each is checked and written in a link.

`accept` is the one gate: whatever comes from a link, a widget or the browser goes through it, so
a link can never ask for more than the controls allow. It raises `ValueError` on junk.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from . import numbers


class Values(Mapping[str, Any]):
    """A lab's settings by id, read as attributes. `attachment` is what its panel returned."""

    def __init__(self, values: Mapping[str, Any], attachment: Any = None) -> None:
        self._values = dict(values)
        self.attachment = attachment

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __getattr__(self, key: str) -> Any:
        try:
            return self.__dict__["_values"][key]
        except KeyError:
            raise AttributeError(key) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __or__(self, changes: Mapping[str, Any]) -> Values:
        return Values(self._values | dict(changes), self.attachment)


Changes = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Setting:
    id: str
    default: Any
    _: KW_ONLY
    folded: bool = False  # under "More settings"
    hidden: bool = False  # no widget: an action, a hotspot or a board sets it
    when: Callable[[Values], bool] | None = None  # shown only while this holds
    then: Callable[[Values], Changes] | None = None  # what else changes when the visitor sets it

    def accept(self, value: Any) -> Any:
        raise NotImplementedError

    def read(self, text: str) -> Any:
        return self.accept(text)

    def write(self, value: Any) -> str:
        return str(value)

    def applies(self, values: Values) -> bool:
        return self.when is None or self.when(values)


def _write_number(value: float) -> str:
    return repr(value).removesuffix(".0").replace("e+", "e")


@dataclass(frozen=True, eq=False)
class Number(Setting):
    """A number in [low, high], whole if its default is an `int`.

    It is a slider if it has a `step` or `stops`, and otherwise a box to type in.
    """

    low: float
    high: float
    _: KW_ONLY
    step: float | None = None
    stops: Sequence[float] = ()

    def accept(self, value: Any) -> float:
        number = float(value)
        if not self.low <= number <= self.high:
            raise ValueError(value)
        if not isinstance(self.default, int):
            # Sliders arrive with float dust, such as 0.30000000000000004.
            return float(f"{number:.14g}") + 0.0
        if not number.is_integer():
            raise ValueError(value)
        return int(number)

    def write(self, value: float) -> str:
        return _write_number(value)


@dataclass(frozen=True, eq=False)
class Seed(Number):
    """The seed of a simulation: a "New sample" button, and a box under "More settings"."""

    id: str = "seed"
    default: int = 1
    low: float = 0
    high: float = 999_999
    _: KW_ONLY
    folded: bool = True

    def advance(self, values: Values) -> Changes:
        return {self.id: (values[self.id] + 1) % (int(self.high) + 1)}


@dataclass(frozen=True, eq=False)
class Lead(Number):
    """The live control. `steps` gives its rising values, which may depend on other settings."""

    steps: Callable[[Values], Sequence[float] | np.ndarray]
    _: KW_ONLY
    typed: bool = False  # the read-out can be typed in, and a value between steps is kept
    play_seconds: float = 0  # above 0: play, step and restart; one play takes this long
    show: Callable[[Any], Any] = numbers.given  # the read-out, unless the scene has its own

    def place(self, values: Values) -> tuple[np.ndarray, int]:
        """The steps, and the one that the setting stands on."""
        kind = np.int64 if isinstance(self.default, int) else np.float64
        steps, value = np.asarray(self.steps(values), dtype=kind), values[self.id]
        if self.typed and np.abs(steps - value).min() > 1e-13 * abs(value):
            steps = np.union1d(steps, [np.clip(value, steps[0], steps[-1])])
        return steps, int(np.abs(steps - value).argmin())


@dataclass(frozen=True, eq=False)
class Choice(Setting):
    """One of some stable ids: a menu, or a row of `buttons` when they are few and short."""

    options: Sequence[str]
    _: KW_ONLY
    buttons: bool = False

    def accept(self, value: Any) -> str:
        if value not in self.options:
            raise ValueError(value)
        return str(value)


@dataclass(frozen=True, eq=False)
class Choices(Setting):
    """Any of some stable ids, none included, as a tuple in the order of `options`."""

    options: Sequence[str]

    def accept(self, value: Any) -> tuple[str, ...]:
        if not set(value) <= set(self.options):
            raise ValueError(value)
        return tuple(option for option in self.options if option in value)

    def read(self, text: str) -> tuple[str, ...]:
        return self.accept(text.split(".") if text else ())

    def write(self, value: Sequence[str]) -> str:
        return ".".join(value)


@dataclass(frozen=True, eq=False)
class Toggle(Setting):
    def accept(self, value: Any) -> bool:
        if value not in (True, False, "1", "0"):
            raise ValueError(value)
        return value in (True, "1")

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False)
class Text(Setting):
    """Typed text, or a compact code such as a labeling, that matches `pattern` in full."""

    max_length: int
    _: KW_ONLY
    pattern: str = r"[^\x00-\x1f\ud800-\udfff]*"

    def accept(self, value: Any) -> str:
        if len(value) > self.max_length or not re.fullmatch(self.pattern, value):
            raise ValueError(value)
        return str(value)


Point = tuple[float, float, int]


@dataclass(frozen=True, eq=False)
class Points(Setting):
    """The points of a board as (x, y, label), label 0 or 1, snapped to multiples of `snap`.

    Coordinates are `int` when `snap` is. A link has them as `x_y_label~x_y_label`.
    """

    x: tuple[float, float]
    y: tuple[float, float]
    _: KW_ONLY
    snap: float = 1
    fewest: int = 1
    most: int = 1
    hidden: bool = True

    def accept(self, value: Any) -> tuple[Point, ...]:
        if not self.fewest <= len(value) <= self.most:
            raise ValueError(value)
        return tuple(
            (self._snapped(x, self.x), self._snapped(y, self.y), (0, 1).index(float(label)))
            for x, y, label in value
        )

    def _snapped(self, coordinate: Any, span: tuple[float, float]) -> float:
        if not span[0] <= float(coordinate) <= span[1]:
            raise ValueError(coordinate)
        return round(round(float(coordinate) / self.snap) * self.snap, 10)

    def read(self, text: str) -> tuple[Point, ...]:
        return self.accept([point.split("_") for point in text.split("~")] if text else [])

    def write(self, value: Sequence[Point]) -> str:
        return "~".join("_".join(map(_write_number, point)) for point in value)
