"""Numbers as text. Each function takes one number, or one for each step and then gives a `Live`."""

import math
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import wraps
from typing import Any, Concatenate, Literal

import numpy as np

from .live import Live

# A bound that is quoted is rounded outward, so that the sentence stays true.
Rounding = Literal["nearest", "up", "down"]

NEARLY_CERTAIN = 0.9995  # from which three digits show a 1
_MODES = {"up": ROUND_CEILING, "down": ROUND_FLOOR}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def _stepwise[**Options](
    write: Callable[Concatenate[Any, Options], str],
) -> Callable[Concatenate[Any, Options], Any]:
    @wraps(write)
    def either(value: Any, /, *args: Options.args, **options: Options.kwargs) -> str | Live:
        def one(number: Any) -> str:
            if number != number:
                raise ValueError("NaN cannot be shown; say in words that the value is undefined")
            if abs(number) == math.inf:
                return "∞" if number > 0 else "−∞"
            return write(number, *args, **options).replace("-", "−")

        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, list | tuple):
            return Live([one(number) for number in value])
        return one(value)

    return either


def _without_float_dust(value: float) -> Decimal:
    return Decimal(f"{value:.13g}")


def _places(value: float, places: int, rounding: Rounding) -> str:
    if rounding == "nearest":
        return f"{value:z,.{places}f}"
    units = _without_float_dust(value).scaleb(places).to_integral_value(_MODES[rounding])
    return f"{units.scaleb(-places):z,.{places}f}"


def _scientific(value: float | Decimal, digits: int) -> str:
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = "10" + str(int(exponent)).translate(_RAISED)
    return power if value == Decimal(f"1e{exponent}") else f"{mantissa} × {power}"


@_stepwise
def number(value: float, digits: int = 3, rounding: Rounding = "nearest") -> str:
    """`digits` significant digits: 0.0569, 1.20, 452,957, 3.10 × 10⁻⁷."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e9:
        exact = Decimal(value) if isinstance(value, int) else _without_float_dust(value)
        if rounding != "nearest":
            exact = Context(prec=digits, rounding=_MODES[rounding]).plus(exact)
        return _scientific(exact, digits)
    return _places(value, max(0, digits - 1 - math.floor(math.log10(abs(value)))), rounding)


@_stepwise
def chance(value: float) -> str:
    """A probability. One that would round to 1 does not read as a certainty."""
    return ">0.999" if value >= NEARLY_CERTAIN else str(number(value))


@_stepwise
def fixed(value: float, places: int = 2, rounding: Rounding = "nearest") -> str:
    return _places(value, places, rounding)


@_stepwise
def whole(value: float) -> str:
    """A count, in full up to 15 digits."""
    return f"{round(value):,}" if abs(value) < 1e15 else number(value)


@_stepwise
def given(value: float) -> str:
    """A setting as it was typed, with no trailing zeros: 0.05, 1,000, 10⁻¹²."""
    if value == 0 or 1e-4 <= abs(value) < 1e13:
        return f"{value:z,.13g}"
    exact = _without_float_dust(value).normalize()
    return _scientific(exact, len(exact.as_tuple().digits))


@_stepwise
def percent(share: float, places: int = 1, rounding: Rounding = "nearest") -> str:
    """A share as a percentage. Only exactly 0 and 1 read as 0% and 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    text, least = _places(100 * share, places, rounding), 10.0**-places
    if 0 < share < 1 and float(text) == 0:
        return f"{number(100 * share, 2, rounding)}%"
    if 0 < share < 1 and float(text) == 100 and rounding != "up":
        return f">{100 - least:.{places}f}%"
    return f"{text}%"
