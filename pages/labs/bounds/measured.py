"""How the experiments draw a simulation over its exact law, and write it out."""

from itertools import pairwise
from typing import Any

import numpy as np

from core.bounds.experiments import Estimate
from ui import figure
from ui.live import Live
from ui.scene import Plotly
from ui.words import Words

# Every small count, then round numbers up to 1,000.
COUNTS = np.r_[1:20, 20:50:2, 50:100:5, 100:200:10, 200:500:20, 500:1001:50]
POINTS_PER_DECADE = 10
VISIBLE_SHARE = 0.002  # of the tallest bar


def points(x: np.ndarray, seen: Estimate, colour: str, name: str, symbol: str = "circle") -> Plotly:
    """Measured frequencies with their bands, thinned out evenly along a log axis."""
    _, kept = np.unique(np.round(POINTS_PER_DECADE * np.log10(x)), return_index=True)
    seen = seen[kept]
    whiskers = {
        "array": seen.upper - seen.value,
        "arrayminus": seen.value - seen.lower,
        "color": figure.faint(colour, 0.6),
        "thickness": 1.2,
        "width": 0,
    }
    return figure.dots(x[kept], seen.value, colour, name, symbol=symbol, size=6, error_y=whiskers)


def curve(
    x: np.ndarray, seen: Estimate, colour: str, name: str, symbol: str = "circle", floor: float = 0
) -> list[Plotly]:
    """A measured curve in its band, which is cut off at `floor`."""
    marker = {"color": colour, "symbol": symbol, "size": 6}
    return [
        *figure.band(x, np.maximum(seen.lower, floor), seen.upper, colour),
        figure.line(x, seen.value, colour, name, width=1.5, mode="lines+markers", marker=marker),
    ]


def windows(law: np.ndarray) -> list[slice]:
    """For each step, the counts whose bars are tall enough to see."""
    visible = law >= VISIBLE_SHARE * law.max(-1, keepdims=True)
    starts, stops = visible.argmax(-1), visible.shape[-1] - visible[:, ::-1].argmax(-1)
    return list(map(slice, starts.tolist(), stops.tolist(), strict=True))


def _outlines(bars: np.ndarray, n: np.ndarray, tops: np.ndarray, base: float) -> list[list[Any]]:
    """For each step, the x and y of a stepped line round its `bars` at count / n: one path."""
    step, count = np.nonzero(bars)
    middle, half_width = count / n[step], 0.41 / np.maximum(n[step], 10)
    x = np.column_stack([middle - half_width, middle + half_width]).ravel()
    y = np.column_stack([np.full(len(step), base), tops[step, count]]).ravel()
    drawn = np.count_nonzero(bars, axis=1)
    ends = 2 * drawn.cumsum()[drawn > 0]
    x, y = np.insert(x, ends, x[ends - 1]), np.insert(y, ends, base)  # down to the base again
    cuts = list(pairwise([0, *(2 * drawn + (drawn > 0)).cumsum().tolist()]))
    return [[path[start:stop] for start, stop in cuts] for path in (x, y)]


def histogram(
    n: Any, law: np.ndarray, seen: Estimate, deviant: np.ndarray, scale: Any, base: float = 0
) -> list[Plotly]:
    """Bars of the exact law of count / n, under simulated dots. Either may have a row a step."""
    tops, far = np.broadcast_arrays(np.atleast_2d(base + scale * law), deviant)
    spans = windows(np.atleast_2d(law))
    sizes, counts = np.broadcast_to(n, len(spans)), np.arange(law.shape[-1])
    starts, stops = np.transpose([(span.start, span.stop) for span in spans])
    shown = (starts[:, None] <= counts) & (counts < stops[:, None])

    def stepwise(values: Any) -> Any:
        return Live(values) if law.ndim > 1 else values[0]

    def cut(values: np.ndarray) -> Any:
        if law.ndim > 1:
            return Live([row[span] for row, span in zip(values, spans, strict=True)])
        return Live(values[:, spans[0]]) if values.ndim > 1 else values[spans[0]]

    traces = []
    for colour, members in ((figure.MUTED, ~far), (figure.ALARM, far)):
        x, y = map(stepwise, _outlines(members & shown, sizes, tops, base))
        traces.append(figure.area(x, y, colour, "", 0.55, fill="toself", shape="vh", width=0))
    grid = {"x0": stepwise(starts / sizes), "dx": stepwise(1 / sizes)}
    low, middle, high = (cut(base + scale * ends) for ends in (seen.lower, seen.value, seen.upper))
    band = figure.band(None, low, high, figure.SAMPLE, 0.22)
    simulated = [edge | {"line": edge["line"] | {"shape": "hvh"}} for edge in band]
    simulated.append(figure.dots(None, middle, figure.SAMPLE, size=5))
    return traces + [trace | grid for trace in simulated]


def count_axis(title: str, span: tuple[float, float] = (0.93, 1070)) -> Plotly:
    return figure.axis(
        title, span, log=True, tickmode="array", tickvals=[1, 10, 100, 1000], tickformat=","
    )


def end_labels(
    x: float, span: tuple[float, float], ends: list[tuple[float, str, str]], **spacing: Any
) -> Plotly:
    """Each (height, name, colour) in the right margin, moved apart where they would touch."""
    heights, names, colours = zip(*ends, strict=True)
    return figure.labels([x] * len(ends), figure.spread(heights, span, **spacing), names, colours)


def mark(x: float, y: float, text: str, colour: str, symbol: str, side: str) -> Plotly:
    """One point singled out, with its name beside it."""
    font = {"color": colour, "size": 13}
    named = {"mode": "markers+text", "text": [text], "textposition": side, "textfont": font}
    return figure.dots([x], [y], colour, symbol=symbol, size=12, cliponaxis=False) | named


def vacuous(t: Words, top: float, position: str = "top right") -> list[Plotly]:
    """The shading of whatever part of a chart lies above 1."""
    return (
        [figure.region(figure.ALARM, t("vacuous"), y=(1, top), position=position)]
        if top > 1
        else []
    )


def columns(**estimates: Estimate) -> dict[str, np.ndarray]:
    """Each estimate as three columns of a CSV."""
    return {
        f"{name}{suffix}": values
        for name, seen in estimates.items()
        for suffix, values in (("", seen.value), ("_lower", seen.lower), ("_upper", seen.upper))
    }
