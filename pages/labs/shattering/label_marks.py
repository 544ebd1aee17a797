"""Labelled points as traces, drawn as on the board: a blue disc with +, an orange square with −."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Bools, Floats
from ui import figure
from ui.live import Live
from ui.scene import Plotly

STYLES = {
    True: (figure.POSITIVE, "circle", "cross-thin"),
    False: (figure.NEGATIVE, "square", "line-ew"),
}
SMALLEST_WITH_SIGN = 12
GAP = (np.nan, np.nan)  # between two pieces of one trace
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def marks(
    places: Sequence[Floats], labels: Sequence[Bools], sizes: Sequence[float]
) -> list[Plotly]:
    """For each step of the lead: rows (x, y), their labels, and the size of a mark."""
    traces = []
    for positive, (colour, shape, sign) in STYLES.items():
        chosen = [xy[flags == positive] for xy, flags in zip(places, labels, strict=True)]
        signed = [
            xy[: len(xy) * (size >= SMALLEST_WITH_SIGN)]
            for xy, size in zip(chosen, sizes, strict=True)
        ]
        size = np.array(sizes) * (1 if positive else 0.9)
        signs: dict[str, Any] = {"symbol": sign, "size": Live(0.36 * np.array(sizes))}
        signs["line"] = {"color": figure.PAPER, "width": 2}
        solid = {"color": colour, "symbol": shape, "size": Live(size)}
        traces += [
            figure.dots(*coordinates(chosen), colour, marker=solid),
            figure.dots(*coordinates(signed), colour, marker=signs),
        ]
    return traces


def coordinates(places: Sequence[Any]) -> tuple[Live, Live]:
    """Each step's rows (x, y) as a live x and a live y."""
    rows = [np.asarray(xy, dtype=float).reshape(-1, 2) for xy in places]
    return Live([xy[:, 0] for xy in rows]), Live([xy[:, 1] for xy in rows])


def flipped(labels: Bools, index: int) -> str:
    """The labels as a link writes them, with one changed."""
    digits = bytearray(labels.tobytes())
    digits[index] ^= 1
    return digits.translate(_DIGITS).decode()


def overlaid(written: str, labels: Bools) -> Bools:
    """`labels`, of which the first are replaced by those that a link has."""
    chosen = np.array([digit == "1" for digit in written[: len(labels)]], dtype=bool)
    return np.concatenate([chosen, labels[len(chosen) :]])
