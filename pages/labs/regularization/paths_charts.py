"""The weights of the `paths` lab, as paths and as bars. Only the bars are redrawn during a drag."""

import html
from dataclasses import dataclass

import numpy as np

from core import regularization as reg
from core.arrays import Floats, Ints
from ui import figure
from ui.live import Live, Repeated
from ui.numbers import whole
from ui.scene import Chart, Cursor, Dot, Plotly
from ui.words import Words

from .paths_study import BY_SLIDER, Study

MAIN_LINES = 5
MOST_LINES = 350
MOST_MARKS = 400
RECEDING_POINTS = 6_000  # in one chart
MOST_BARS, DROPPED_BARS = 12, 4
LONGEST_LINE_LABEL, LONGEST_LABEL, LONGEST_HOVER = 14, 18, 40


@dataclass(frozen=True)
class Ruler:
    """Where a curve's penalties fall on the chosen horizontal axis."""

    curve: reg.Curve
    kind: str

    @property
    def steps(self) -> Floats:
        if self.kind == "norm":
            return self.curve.norm(self.curve.weights)
        return self.curve.alphas if self.kind == "penalty" else self.curve.degrees_of_freedom

    def place(self, alphas: Floats) -> Floats:
        return np.interp(alphas, self.curve.alphas[::-1], self.steps[::-1])

    def axis(self, t: Words, remark: str = "") -> Plotly:
        title = t(f"axes.{self.kind}", kind="₁" if self.curve.l1_share else "₂") + remark
        if self.kind == "penalty":
            return figure.axis(title, self.steps[[-1, 0]], log=True)
        return figure.axis(title, (0, 1.02 * self.steps.max()))


def short(name: str, longest: int) -> str:
    """A one-hot name ends in its level, so the middle goes."""
    if len(name) > longest:
        name = f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
    return figure.plain(name)


def _ranked(study: Study) -> Ints:
    """Columns by their weight under strong L1 penalties, then in the best L1 and L2 models."""
    sparse, ridge = study.shown.values()
    early = np.abs(sparse.weights[: sparse.one_standard_error + 1]).sum(axis=0)
    keys = [ridge.weights[ridge.best], sparse.weights[sparse.best], early]
    return np.lexsort(-np.abs(keys))


def room_for(labels: list[str]) -> float:
    """Pixels; a Chinese character takes two places."""
    return 12 + 5.9 * max(len(html.unescape(label).encode("gb18030")) for label in labels)


def _weight_span(study: Study, columns: Ints | slice) -> tuple[float, float]:
    weights = np.array([curve.weights[:, columns] for curve in study.shown.values()])
    low, high = min(weights.min(), 0), max(weights.max(), 0)
    return low - 0.1 * (high - low), high + 0.1 * (high - low)


def path_chart(study: Study, method: str, axis: str, t: Words) -> Chart:
    curve, names = study.shown[method], study.design.names
    ruler, ranked = Ruler(curve, axis), _ranked(study)
    main, span = ranked[:MAIN_LINES], _weight_span(study, ranked[:MOST_LINES])
    x, weights = _with_corners(study, method, ruler)
    traces = [_receding(x, weights, ranked[MAIN_LINES:MOST_LINES], names)]
    for column, colour in zip(main, figure.SERIES, strict=False):
        traces.append(
            figure.line(x, weights[:, column], colour, short(names[column], LONGEST_HOVER))
        )
    # Labels stand in the margin at the weak end, and the scale goes to the other side.
    named = ranked if len(ranked) <= MOST_BARS else main
    labels = [short(names[column], LONGEST_LINE_LABEL) for column in named]
    colours = [
        *figure.SERIES[: len(main)],
        *[figure.SOFT] * (len(named) - len(main)),
    ]
    heights = figure.spread(weights[-1, named], span, gap=0.048)
    weak, strong = ("left", "right") if axis == "penalty" else ("right", "left")
    padded = [f" {label} " for label in labels]
    traces.append(
        figure.labels([x[-1]] * len(named), heights, padded, colours, f"middle {weak}", 12)
    )
    if curve.l1_share:
        traces += _entries_and_exits(study, method, ruler, span, t)
    slid = curve.weights[BY_SLIDER]
    zeros = study.features - np.count_nonzero(slid, axis=1)
    counts = {"zeros": whole(zeros), "count": whole(study.features)}
    return Chart(
        "l1" if curve.l1_share else "l2",
        traces,
        ruler.axis(t, t("axes.marks") if curve.l1_share else ""),
        figure.axis("", span, tickformat=tick_format(span), side=strong, showline=False),
        layout={"margin": {weak[0]: room_for(labels), strong[0]: 40}},
        title=t.phrase(f"titles.{method}", **counts),
        summary=t.phrase("summaries.path", method=t(f"methods.{method}"), **counts),
        cursor=Cursor(
            Live(ruler.steps[BY_SLIDER]),
            [Dot(Live(slid[:, j]), c) for j, c in zip(main, figure.SERIES, strict=False)],
        ),
    )


def tick_format(span: tuple[float, float]) -> str:
    return "~s" if 2_000 < span[1] - span[0] < 1e15 else ""


def _with_corners(study: Study, method: str, ruler: Ruler) -> tuple[Floats, Floats]:
    """The curve's own steps and, for the lasso, its first knots, so that they are drawn sharp."""
    curve, start = ruler.curve, study.fit.first_knots
    if method != "lasso" or ruler.kind == "freedom":
        return ruler.steps, curve.weights
    order = np.argsort(-np.concatenate([curve.alphas, start.knots]))
    corners = start.knots if ruler.kind == "penalty" else curve.norm(start.weights)
    return np.concatenate([ruler.steps, corners])[order], np.vstack([curve.weights, start.weights])[
        order
    ]


def _receding(x: Floats, weights: Floats, columns: Ints, names: tuple[str, ...]) -> Plotly:
    """Lines as one trace, each from where it leaves zero, on fewer points the more there are."""
    count = min(len(x), RECEDING_POINTS // max(len(columns), 1))
    drawn = weights[:, columns].T
    starts = np.maximum((drawn != 0).argmax(axis=1) - 1, 0)[:, None]
    steps = np.arange(len(x))
    sampled = np.isin(steps, np.linspace(0, len(x) - 1, count).round())
    kept = ((sampled & (steps > starts)) | (steps == starts)) & drawn.any(axis=1, keepdims=True)
    kept = np.column_stack([kept, kept[:, -1]])  # and a gap after each line
    heights = np.column_stack([drawn, np.full(len(columns), np.nan)])[kept]
    return figure.line(
        np.broadcast_to(np.append(x, np.nan), kept.shape)[kept],
        heights,
        figure.faint(figure.MUTED, 0.45 if len(columns) > 30 else 0.9),
        width=1 if len(columns) > 30 else 1.5,
        text=Repeated([short(names[j], LONGEST_HOVER) for j in columns], kept.sum(axis=1)),
        hoverinfo="text",
    )


def _entries_and_exits(
    study: Study, method: str, ruler: Ruler, span: tuple[float, float], t: Words
) -> list[Plotly]:
    """Marks along the foot of the chart. The elastic net's are as fine as its steps."""
    alphas, columns, directions = study.fit.events if method == "lasso" else ruler.curve.events()
    alphas, columns, directions = alphas[:MOST_MARKS], columns[:MOST_MARKS], directions[:MOST_MARKS]
    traces = []
    for direction, word, symbol, colour, lift in (
        (1, "enters", "triangle-up", figure.faint(figure.MODEL, 0.6), 0.015),
        (-1, "leaves", "triangle-down", figure.ALARM, 0.045),
    ):
        chosen = directions == direction
        traces.append(
            figure.dots(
                ruler.place(alphas[chosen]),
                np.full(chosen.sum(), span[0] + lift * (span[1] - span[0])),
                colour,
                t(word),
                symbol=symbol,
                size=6 if len(alphas) > 40 else 9,
                text=[short(study.design.names[j], LONGEST_HOVER) for j in columns[chosen]],
                hovertemplate="%{text}<br>%{fullData.name}<extra></extra>",
                cliponaxis=False,
            )
        )
    return traces


def bars_chart(study: Study, t: Words) -> Chart:
    """The strongest features, and under them those that L1 drops although L2 leans on them."""
    (sparse_method, sparse), (_, ridge) = study.shown.items()
    ranked = _ranked(study)
    dropped = ranked[sparse.weights[sparse.best, ranked] == 0][:DROPPED_BARS]
    strongest = ranked[~np.isin(ranked, dropped)][: MOST_BARS - len(dropped)]
    columns = ranked[np.isin(ranked, [*strongest, *dropped])]
    rows = -np.arange(len(columns), dtype=float)
    names = [short(study.design.names[j], LONGEST_LABEL) for j in columns]
    l1, l2 = (curve.weights[BY_SLIDER][:, columns] for curve in (sparse, ridge))
    bar = {
        "orientation": "h",
        "width": 0.36,
        "hovertemplate": "%{fullData.name}: %{x}<extra></extra>",
    }
    span = _weight_span(study, columns)
    return Chart(
        "bars",
        [
            figure.bars(Live(l1), rows + 0.19, figure.MODEL, t(f"methods.{sparse_method}"), **bar),
            figure.bars(Live(l2), rows - 0.19, figure.RIVAL, t("methods.ridge"), **bar),
            figure.dots(
                Live(np.where(l1 == 0, 0, np.nan)), rows + 0.19, figure.MODEL, symbol="circle-open"
            ),
        ],
        figure.axis(
            t("axes.weight"),
            span,
            zeroline=True,
            zerolinecolor=figure.MUTED,
            tickformat=tick_format(span),
            tickangle=0,
            nticks=3,
        ),
        figure.axis(
            "",
            (rows[-1] - 0.6, 0.6),
            tickvals=rows,
            ticktext=names,
            showgrid=False,
            ticks="",
            showline=False,
        ),
        layout={"margin": {"l": room_for(names) + 4}},
        title=t.phrase("titles.bars"),
        summary=t("summaries.bars"),
        weight=0.8,
        phone_height=320,
    )
