"""What a test-set result proves about a model's true error."""

import numpy as np

from core import bounds
from core.bounds import CERTIFICATE_METHODS as METHODS
from ui import figure
from ui.lab import Facts, Lab, Preset, Question
from ui.live import Live
from ui.markup import formula
from ui.numbers import given, number, percent, whole
from ui.scene import Chart, Cursor, Dot, Scene, Table
from ui.settings import Choice, Lead, Number, Values
from ui.words import Words

MOST_EXAMPLES = 10**9
LEAD_STEPS = 120
ROWS = [0, -1, -2]
# Where along its curve each method is named: the test error in percent, and on which side.
LABEL_PLACES = ((45, "bottom center"), (22, "top left"), (3, "top right"))
Intervals = dict[str, bounds.Interval]


def error_counts(v: Values) -> np.ndarray:
    """Every small count, where the methods differ most, then wider strides up to n."""
    return np.unique(np.round(v.n * np.linspace(0, 1, LEAD_STEPS) ** 2.5))


def scene(v: Values, t: Words) -> Scene:
    two_sided = v.sides == "two"
    intervals = bounds.certify(v.errors, v.n, v.delta, v.models, two_sided)
    sizes = bounds.examples_needed(v.errors / v.n, v.margin / 100, v.delta, v.models, two_sided)
    needed = {method: whole(sizes[method]) for method in METHODS}
    places = 2 + (v.n >= 10**5) + (v.n >= 10**7)
    lower = {method: percent(ends.lower, places, "down") for method, ends in intervals.items()}
    upper = {method: percent(ends.upper, places, "up") for method, ends in intervals.items()}
    stated = {"errors": whole(v.errors), "n": whole(v.n), "models": whole(v.models)}
    stated |= {"lower": lower["exact"], "upper": upper["exact"]}
    precision = given(v.margin)
    columns = {"errors": v.errors}
    for method, ends in intervals.items():
        columns |= {f"{method}_lower": ends.lower, f"{method}_upper": ends.upper}
        columns[f"{method}_examples_needed"] = sizes[method]

    def upper_cell(method: str) -> Live:
        capped = intervals[method].upper >= 1
        return Live(np.where(capped, t("vacuous"), upper[method].values).tolist())

    cells = {method: upper_cell(method) for method in METHODS}
    return Scene(
        answer=t.phrase(
            f"answer.{v.sides}.{'best' if v.models > 1 else 'only'}",
            confidence=f"{given(100 - 100 * v.delta)}%",
            precision=precision,
            needed=needed["exact"],
            **stated,
        ),
        main=[
            _intervals_chart(v, t, intervals, lower, cells, percent(v.errors / v.n, places)),
            _margins_chart(v, t, intervals),
        ],
        formula=formula(
            Live(
                [
                    r"\Pr[\,\mathrm{Bin}(<<n>>,\; p) \le <<errors>>\,] = <<share>>"
                    r"\quad\Rightarrow\; p = {\color{bound}<<upper>>}",
                    r"\Pr[\,\mathrm{Bin}(<<n>>,\; p) \le <<errors>>\,] = 1"
                    r"\quad\Rightarrow\; p \le {\color{bound}<<upper>>}",
                ],
                (v.errors == v.n).astype(int),
            ),
            share=number(bounds.delta_per_tail(v.delta, v.models, two_sided)),
            **stated,
        ),
        more=[
            [
                Table(
                    [t("method"), t("lower"), t("upper"), t("needed", precision=precision)],
                    [[t(f"methods.{m}"), lower[m], cells[m], needed[m]] for m in METHODS],
                    marked=0,
                )
            ]
        ],
        data=lambda step: columns,
        code=lambda step: (
            f"""
from shatterlab.core import bounds

errors, n = {v.errors[step]}, {v.n}
claim = dict(delta={v.delta}, models={v.models}, two_sided={two_sided})
print(bounds.certify(errors, n, **claim))
print(bounds.examples_needed(errors / n, {v.margin} / 100, **claim))
"""
        ),
    )


def _intervals_chart(
    v: Values,
    t: Words,
    intervals: Intervals,
    lower: dict[str, Live],
    upper: dict[str, Live],
    test_error: Live,
) -> Chart:
    """Measured from the test error, so that the axis stands still while the errors change."""
    two_sided, rate, colours = v.sides == "two", v.errors / v.n, list(figure.BOUNDS)
    above = 100 * np.column_stack([intervals[m].upper - rate for m in METHODS])
    below = 100 * np.column_stack([intervals[m].lower - rate for m in METHODS]) * two_sided
    names = [t(f"methods.{method}") for method in METHODS]
    traces = [
        figure.bars(
            Live(above - below), ROWS, colours, base=Live(below), orientation="h", width=0.2
        ),
        figure.labels([0] * 3, np.add(ROWS, 0.17), names, colours, "top right"),
        figure.labels(Live(above), ROWS, [upper[m] for m in METHODS], colours, size=14),
        figure.dots([0] * 3, ROWS, figure.SAMPLE, symbol="diamond", size=15),
    ]
    if two_sided:
        texts = [lower[m] for m in METHODS]
        traces.append(figure.labels(Live(below), ROWS, texts, colours, "middle left", size=14))
    reach = above.max() * (1.6 if two_sided else 1.3)
    return Chart(
        "intervals",
        traces,
        figure.axis(
            t("axes.from_test_error"),
            (-reach * (1 if two_sided else 0.04), reach),
            tickformat="+~g",
            labelalias={"+0": "0"},
        ),
        figure.hidden_axis((-2.5, 0.7)),
        title=t.phrase(f"titles.{v.sides}", test_error=test_error),
        summary=t.phrase("summaries.intervals", **upper),
        shapes=[figure.rule(figure.SAMPLE, x=0) | {"layer": "below"}],
        phone_height=230,
    )


def _margins_chart(v: Values, t: Words, intervals: Intervals) -> Chart:
    rate = 100 * v.errors / v.n
    margins = [100 * intervals[method].upper - rate for method in METHODS]
    top = 1.15 * margins[-1].max()
    traces, dots = [], []
    for i, (method, margin) in enumerate(zip(METHODS, margins, strict=True)):
        name, colour, (place, side) = t(f"methods.{method}"), figure.BOUNDS[i], LABEL_PLACES[i]
        height = np.interp(place, rate, margin) - (0.025 * top if method == "exact" else 0)
        traces += [
            figure.line(rate, margin, colour, name, dash=figure.DASHES[i]),
            figure.label(place, height, name, colour, side),
        ]
        dots.append(Dot(Live(margin), colour))
    return Chart(
        "margins",
        traces,
        figure.axis(t("axes.test_error"), (0, 100), ticksuffix="%"),
        figure.axis(t("axes.margin"), (0, top)),
        title=t("titles.margins"),
        summary=t("summaries.margins"),
        cursor=Cursor(Live(rate), dots),
    )


def _flawless() -> Facts:
    intervals = bounds.certify(0, 300, 0.05, two_sided=False)
    return {method: percent(ends.upper, 2, "up") for method, ends in intervals.items()}


def _leaderboard() -> Facts:
    return {
        name: percent(bounds.certify(100, 10_000, 0.05, models, False)["exact"].upper, 2, "up")
        for name, models in (("one", 1), ("many", 10**6))
    }


def _price_of_trying() -> tuple[str, Facts]:
    one, many = bounds.certify(12, 400, 0.05, [1, 1000], False)["exact"].upper - 12 / 400
    factors = {"same": 1, "three": 3, "thirty": 30}
    nearest = min(factors, key=lambda option: abs(np.log(many / one / factors[option])))
    return nearest, {"one": number(100 * one), "many": number(100 * many)}


LAB = Lab(
    id="certificate",
    settings=[
        Lead("errors", 12, 0, MOST_EXAMPLES, error_counts, typed=True),
        Number("n", 400, 1, MOST_EXAMPLES),
        Number("models", 20, 1, 10**9),
        Number("delta", 0.05, 1e-12, 0.5, stops=(1e-6, 1e-4, 0.001, 0.01, 0.05, 0.1, 0.2)),
        Choice("sides", "one", ("one", "two"), buttons=True),
        Number("margin", 1.0, 0.01, 10, stops=(0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10)),
    ],
    reconcile=lambda v: {"errors": min(v.errors, v.n)},
    scene=scene,
    presets=[
        Preset("flawless", {"errors": 0, "n": 300, "models": 1}, _flawless),
        Preset("coin", {"errors": 200, "models": 1, "sides": "two"}),
        Preset(
            "leaderboard",
            {"errors": 100, "n": 10_000, "models": 10**6, "margin": 0.2},
            _leaderboard,
        ),
    ],
    questions=[Question("trying", ("same", "three", "thirty"), _price_of_trying, {"models": 1000})],
)
