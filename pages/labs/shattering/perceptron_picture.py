"""The `perceptron` lab's two pictures of a fit: the equation Xw = y, and the points themselves."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from core.arrays import Bools, Floats
from core.shattering.perceptron import Fit
from ui import figure
from ui.live import Live
from ui.numbers import number
from ui.scene import Chart, Hotspot, Plotly, Wording
from ui.words import Words

from .label_marks import GAP, coordinates, flipped, marks

MOST_ROWS_IN_FULL = 6
VECTOR = 0.12  # the width of a column vector, as a share of the chart
FAR = 10  # well outside the picture, which Plotly clips
INKS = {
    "entries": figure.INK,
    "quiet": figure.SOFT,
    "weights": figure.MODEL,
    "dependence": figure.ALARM,
}


def _written(value: Fraction | int) -> str:
    """Exact while it is short."""
    exact = str(value).replace("-", "−")
    return exact if len(exact.lstrip("−")) <= 4 else number(float(value), 2)


def _equation(fit: Fit) -> dict[str, list[Any]]:
    """One step's marks by layer, in the unit square with y running downward."""
    count, width = fit.matrix.shape
    cell, row = min(0.09, 0.5 / width), 1 / max(count + 1.3, 6.5)
    vectors = 4 if fit.dependence else 3
    left = (1 - width * cell - vectors * VECTOR) / 2 + (VECTOR if fit.dependence else 0)
    right = left + width * cell
    down = [0.5 + row * (i - count / 2 + 1.05) for i in range(count)]
    layers: dict[str, list[Any]] = defaultdict(list)

    def column(layer: str, x: float, name: str, texts: Sequence[str]) -> None:
        layers[layer] += [(x, y, text) for y, text in zip(down, texts, strict=False)]
        layers[layer].append((x, down[0] - 1.1 * row, f"<b>{name}</b>"))

    def brackets(start: float, end: float, rows: int) -> None:
        top, bottom = down[0] - 0.5 * row, down[rows - 1] + 0.5 * row
        for x, lip in ((start, 0.008), (end, -0.008)):
            layers["brackets"] += [(x + lip, top), (x, top), (x, bottom), (x + lip, bottom), GAP]

    sparse = count > MOST_ROWS_IN_FULL and (fit.matrix == 0).mean() > 0.4  # zeros are left blank
    for y, entries in zip(down, fit.matrix.tolist(), strict=True):
        for j, entry in enumerate(entries):
            if entry or not sparse:
                layer = "entries" if entry and j else "quiet"
                layers[layer].append((left + (j + 0.5) * cell, y, _written(entry)))
    column("entries", (left + right) / 2, "X", [])
    brackets(left, right, count)
    w_at, score_at, label_at = (right + VECTOR * across for across in (0.6, 1.82, 2.66))
    impossible = fit.weights is None
    column(
        "quiet" if impossible else "weights",
        w_at,
        "w",
        [_written(w) for w in fit.weights] if fit.weights else ["?"] * width,
    )
    scores = [_written(score) for score in fit.scores] if fit.scores else ["?"] * count
    column("quiet" if impossible else "entries", score_at, "Xw", scores)
    column("entries", label_at, "y", [])
    brackets(w_at - 0.44 * VECTOR, w_at + 0.44 * VECTOR, width)
    brackets(score_at - 0.44 * VECTOR, score_at + 0.44 * VECTOR, count)
    layers["entries"].append(((w_at + score_at) / 2, (down[0] + down[-1]) / 2, "="))
    if fit.dependence:
        largest = max(map(abs, fit.dependence))
        scale = largest if largest > 999 else 1
        texts = ["+" * (a > 0) + _written(Fraction(a, scale)) for a in fit.dependence]
        column("dependence", left - VECTOR / 2, "a", texts)
    layers["labels"] = [(label_at, y) for y in down]
    layers["reach"] = [VECTOR / 2, row / 2]
    return layers


def _taps(t: Words, places: Sequence[Any], labels: Bools, dx: float, dy: float) -> list[Hotspot]:
    return [
        Hotspot(
            (x - dx, x + dx),
            (y - dy, y + dy),
            t("flip", number=i + 1),
            {"labels": flipped(labels, i)},
        )
        for i, (x, y) in enumerate(places)
    ]


def _texts(steps: Sequence[Sequence[Any]], *style: Any) -> Plotly:
    x, y = coordinates([[mark[:2] for mark in step] for step in steps])
    return figure.labels(x, y, Live([[mark[2] for mark in step] for step in steps]), *style)


def matrix_chart(fits: Sequence[Fit], labels: Sequence[Bools], t: Words) -> Chart:
    steps = [_equation(fit) for fit in fits]
    counts = [len(some) for some in labels]
    size = Live([17 if count <= 5 else 14 if count <= 8 else 12 for count in counts])
    texts = [[mark for layer in INKS for mark in step[layer]] for step in steps]
    inks = Live([[ink for layer, ink in INKS.items() for _ in step[layer]] for step in steps])
    traces = [
        figure.line(*coordinates([step["brackets"] for step in steps]), figure.SOFT, width=1.3),
        _texts(texts, inks, "middle center", size),
    ]
    places = [np.array(step["labels"]) for step in steps]
    return Chart(
        "matrix",
        [*traces, *marks(places, labels, [24 if count <= 7 else 18 for count in counts])],
        figure.hidden_axis((0, 1)),
        figure.hidden_axis((1, 0)),
        title=t("titles.matrix"),
        summary=t("summaries.matrix"),
        layout={"margin": {"l": 0, "r": 0}},
        hotspots=Live(
            [
                _taps(t, step["labels"], some, *step["reach"])
                for step, some in zip(steps, labels, strict=True)
            ]
        ),
        weight=1.5,
        phone_height=290,
    )


def _half_plane(weights: Floats | None) -> list[Any]:
    """A large rectangle on the positive side. Constant weights give everything or nothing."""
    if weights is None or not (weights[1:].any() or weights[0] > 0):
        return []
    length = np.hypot(*weights[1:])
    normal = weights[1:] / length if length else np.array([1.0, 0.0])
    foot = normal * (max(-weights[0] / length, -FAR / 2) if length else -FAR / 2)
    along = np.array([-normal[1], normal[0]])
    return [foot + FAR * (a * along + b * normal) for a, b in ((-1, 0), (1, 0), (1, 1), (-1, 1))]


def _edges(points: Floats) -> list[Any]:
    return [corner for pair in combinations(points.tolist(), 2) for corner in (*pair, GAP)]


def shadow_chart(fits: Sequence[Fit], labels: Sequence[Bools], t: Words, summary: Wording) -> Chart:
    layers: dict[str, list[Any]] = defaultdict(list)
    for fit, positive in zip(fits, labels, strict=True):
        shadow, dim = fit.shadow(), fit.matrix.shape[1] - 1
        points, impossible = shadow.points.copy(), fit.weights is None
        layers["side"].append(_half_plane(shadow.weights))
        for name, flags in (("positive", positive), ("negative", ~positive)):
            layers[name].append(_edges(points[flags]) if impossible else [])
        skeleton = _edges(points) if dim == 3 else []
        layers["skeleton"].append([(-FAR, 0), (FAR, 0)] if dim == 1 else skeleton)
        layers["shared"].append([shadow.radon_point] if impossible else [])
        # Points drawn at one place are piled up, so that each can be seen and tapped.
        together = np.abs(points[:, None] - points).max(axis=2) < 1e-9
        points[:, 1] += 0.2 * np.tril(together, -1).sum(axis=1)
        layers["points"].append(points)
        named = points if len(points) <= MOST_ROWS_IN_FULL else points[:0]
        layers["names"].append([(x, y, f"x<sub>{i}</sub>") for i, (x, y) in enumerate(named, 1)])
        layers["taps"].append(_taps(t, points.tolist(), positive, 0.14, 0.14))
        seen = "flat" if dim <= 2 else "shadow" if impossible else "edge_on"
        layers["titles"].append(f"titles.{'shared' if impossible and dim <= 2 else seen}")
    sizes = [22 if len(some) <= 6 else 16 for some in labels]
    names = _texts(layers["names"], figure.SOFT) | {"marker": {"size": 20, "opacity": 0}}
    width = Live([2.5 if len(some) <= MOST_ROWS_IN_FULL else 0.8 for some in labels])
    ring = {"symbol": "circle-open", "size": 34, "color": figure.ALARM, "line": {"width": 2.5}}
    traces = [
        figure.area(*coordinates(layers["side"]), figure.MODEL, opacity=0.12, fill="toself"),
        figure.line(*coordinates(layers["skeleton"]), figure.MUTED, width=1),
        figure.line(
            *coordinates(layers["positive"]), figure.faint(figure.POSITIVE, 0.7), width=width
        ),
        figure.line(
            *coordinates(layers["negative"]),
            figure.faint(figure.NEGATIVE, 0.7),
            width=width,
            dash="dash",
        ),
        figure.dots(*coordinates(layers["shared"]), figure.ALARM, marker=ring),
        *marks(layers["points"], labels, sizes),
        names,
    ]
    return Chart(
        "points",
        traces,
        figure.hidden_axis((-1.45, 1.45)),
        figure.hidden_axis((-1.35, 1.35)),
        title=t.phrase(layers["titles"], dim=Live([str(f.matrix.shape[1] - 1) for f in fits])),
        summary=summary,
        equal_scales=True,
        hotspots=Live(layers["taps"]),
    )
