"""How wrong four estimators of a rate are on average, exactly and over repeated experiments."""

from functools import lru_cache

import numpy as np

from core import estimation
from core.estimation import ESTIMATORS, MEASURES
from ui import figure
from ui.lab import Facts, Lab, Preset, Question
from ui.live import Live
from ui.markup import formula
from ui.numbers import fixed, given, number, whole
from ui.scene import Chart, Plotly, Scene, Table
from ui.settings import Choice, Choices, Lead, Number, Seed, Values
from ui.words import Words

from .axes import rate_axis

SIZES = (*range(1, 17), 18, 20, 25, 30, 40, 50, 70, 100, 200, 500, 10**3, 10**4, 10**5, 10**6)
RATES = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2  # closer near 0 and 1, where log loss bends
SIMULATED_RATES = np.linspace(0.1, 0.9, 9)
BINS = 24
COLOURS = dict(
    zip(ESTIMATORS, (figure.SAMPLE, figure.MODEL, figure.RIVAL, "@series6"), strict=True)
)
DASHES = dict(zip(ESTIMATORS, ("solid", "solid", "dash", "dashdot"), strict=True))
SYMBOLS = dict(zip(ESTIMATORS, ("diamond", "circle", "square", "triangle-up"), strict=True))
# Each measure is drawn times this power of n, which keeps it within this span for every n.
SCALES = {
    "mse": (1, (0, 0.32)),
    "bias": (0.5, (-0.55, 0.55)),
    "variance": (1, (0, 0.32)),
    "log_loss": (1, (0, 1.2)),
}
FORMULAS = {
    "mse": r"\mathbb{E}(\hat p - p)^2 = \frac{np(1-p) + c^2(1-2p)^2}{(n+2c)^2}",
    "bias": r"\mathbb{E}\,\hat p - p = \frac{c(1-2p)}{n+2c}",
    "variance": r"\mathrm{Var}\,\hat p = \frac{np(1-p)}{(n+2c)^2}",
    "log_loss": r"\mathbb{E}\left[p\ln\frac{p}{\hat p} + (1-p)\ln\frac{1-p}{1-\hat p}\right]",
}
Sizes = tuple[int, ...]


def _name(t: Words, estimator: str) -> str:
    return t(f"controls.estimators.options.{estimator}")


def _pseudocounts(sizes: Sizes) -> np.ndarray:
    """One row for each estimator."""
    return np.array([estimation.pseudocount_of(name, sizes) for name in ESTIMATORS])


@lru_cache(maxsize=16)
def _exact(measure: str, sizes: Sizes) -> dict[str, np.ndarray]:
    curves = MEASURES[measure](RATES, np.array(sizes)[:, None], _pseudocounts(sizes)[..., None])
    return {name: c for name, c in zip(ESTIMATORS, curves, strict=True) if np.isfinite(c).all()}


@lru_cache(maxsize=512)
def _simulated(measure: str, n: int, repeats: int, seed: int) -> dict[str, estimation.Simulated]:
    """All the estimators see the same runs."""
    runs = estimation.repeat_experiment(SIMULATED_RATES, n, repeats, seed)
    names = [name for name in ESTIMATORS if (measure, name) != ("log_loss", "mle")]
    extras = [estimation.pseudocount_of(name, n) for name in names]
    found = estimation.simulated_risk(measure, runs, SIMULATED_RATES, n, np.array(extras)[:, None])
    risks = map(estimation.Simulated, found.value, found.standard_error, strict=True)
    return dict(zip(names, risks, strict=True))


def scene(v: Values, t: Words) -> Scene:
    sizes = tuple(v.n.tolist())
    extras = _pseudocounts(sizes)
    at_p = {
        measure: dict(zip(ESTIMATORS, risk(v.p, v.n, extras), strict=True))
        for measure, risk in MEASURES.items()
    }
    text = {m: {name: number(risks) for name, risks in at_p[m].items()} for m in MEASURES}
    low, high = estimation.laplace_wins_interval(v.n)
    mle, laplace = at_p[v.measure]["mle"], at_p[v.measure]["laplace"]
    verdict = np.where(laplace < mle, "laplace", "mle")
    if v.measure == "mse":
        verdict = np.where(np.isclose(laplace, mle, rtol=1e-13, atol=0), "tie", verdict)
    elif v.measure != "log_loss":
        verdict = np.full(len(sizes), "any")
    # The two differ by about one part in n, and the sentence needs the digits to show it.
    digits = [max(3, len(str(size)) + 1) for size in sizes]
    pair = {
        "mle": Live([*map(number, mle, digits, strict=True)]),
        "laplace": Live([*map(number, laplace, digits, strict=True)]),
    }
    n, p = whole(v.n), given(v.p)
    rows = [
        [
            _name(t, name),
            *(text[measure][name] for measure in ("bias", "variance", "mse", "log_loss")),
        ]
        for name in ESTIMATORS
    ]
    header = ["", *(t(f"columns.{m}") for m in ("bias", "variance", "mse", "log_loss"))]
    return Scene(
        answer=t.phrase(
            [f"answer.{v.measure}.{winner}" for winner in verdict],
            n=n,
            p=p,
            low=fixed(low, 3, "up"),
            high=fixed(high, 3, "down"),
            **pair,
        ),
        main=[_risk_chart(v, t, low, high)],
        formula=formula(
            FORMULAS[v.measure]
            + r"\quad {\color{sample}<<mle>>\;(c = 0)} \quad {\color{model}<<laplace>>\;(c = 1)}",
            **pair,
        ),
        more=[
            [
                _distributions_chart(v, t, extras),
                Table(header, rows, title=t.phrase("titles.table", n=n, p=p)),
            ]
        ],
        data=lambda step: (
            {"p": RATES}
            | {
                f"{name}_{measure}": risk(RATES, sizes[step], extra)
                for measure, risk in MEASURES.items()
                for name, extra in zip(ESTIMATORS, extras[:, step], strict=True)
            }
        ),
        code=lambda step: (
            f"""
from shatterlab.core import estimation

p, n = {v.p}, {sizes[step]}
for name in estimation.ESTIMATORS:
    c = estimation.pseudocount_of(name, n)
    print(name, estimation.{MEASURES[v.measure].__name__}(p, n, c))
print(estimation.laplace_wins_interval(n))
"""
        ),
    )


def _risk_chart(v: Values, t: Words, low: np.ndarray, high: np.ndarray) -> Chart:
    power, span = SCALES[v.measure]
    sizes, scale = tuple(v.n.tolist()), v.n[:, None] ** float(power)
    exact = _exact(v.measure, sizes)
    curves = {name: scale * exact[name] for name in v.estimators if name in exact}
    simulated = [_simulated(v.measure, n, v.repeats, v.seed) for n in sizes]
    traces: list[Plotly] = []
    if v.measure == "mse":
        edges = Live(np.column_stack([low, high]))
        traces += [
            figure.area(edges, [span[1]] * 2, figure.MODEL, "", 0.08, width=0),
            figure.label(0.5, 0.955 * span[1], t("wins"), figure.MODEL, "middle center", 14),
        ]
    if v.measure == "log_loss":
        traces.append(
            figure.label(0.5, 0.95 * span[1], t("infinite"), figure.SAMPLE, "middle center", 15)
        )
    for name, curve in curves.items():
        colour, width = COLOURS[name], 3 if DASHES[name] == "solid" else 2
        errors = 1.96 * scale * [step[name].standard_error for step in simulated]
        values = scale * [step[name].value for step in simulated]
        # Plotly's own error bars would cost a redraw of the whole chart at each step.
        whiskers = (values[..., None] + errors[..., None] * [-1, 1, np.nan]).reshape(len(sizes), -1)
        traces += [
            figure.line(RATES, Live(curve), colour, _name(t, name), dash=DASHES[name], width=width),
            figure.line(SIMULATED_RATES.repeat(3), Live(whiskers), colour, width=1.4),
            figure.dots(SIMULATED_RATES, Live(values), colour, symbol=SYMBOLS[name]),
        ]
    if curves:
        heights = figure.spread([curve[:, -1] for curve in curves.values()], span)
        names, colours = [_name(t, name) for name in curves], [COLOURS[name] for name in curves]
        traces.append(figure.labels([1.005] * len(names), Live(heights.T), names, colours, size=14))
    return Chart(
        "risk",
        traces,
        rate_axis(t("axes.rate")),
        figure.axis(t(f"axes.{v.measure}"), span),
        title=t.phrase("titles.risk", repeats=whole(v.repeats)),
        summary=t(f"summaries.{v.measure}"),
        shapes=[figure.rule(x=v.p) | {"y1": 0.9}],
        layout={"margin": {"r": 66}},
        phone_height=320,
    )


@lru_cache(maxsize=512)
def _histogram(p: float, n: int, repeats: int, seed: int) -> tuple[np.ndarray, ...]:
    return estimation.repeat_experiment(p, n, repeats, seed).histogram(BINS)


def _distributions_chart(v: Values, t: Words, extras: np.ndarray) -> Chart:
    """One row for each estimator: the same runs, each mapped to its own estimate."""
    levels = -np.arange(len(ESTIMATORS))[:, None]
    places, heights, tips, widths, spans = [], [], [], [], []
    # An estimate is linear in the hits, so a bin's middle maps to the middle of its estimates.
    ends = (estimation.estimate(hits, v.n, extras).T[..., None] for hits in (0, v.n))
    for n, none, every in zip(v.n.tolist(), *ends, strict=True):
        hits, exact, simulated = _histogram(v.p, n, v.repeats, v.seed)
        x = none + (every - none) * hits / n
        reach = max(np.ptp(x), 1 / (n + 1))
        tallest = max(exact.max(), simulated.max()) / 0.72
        places.append(x)
        heights.append(simulated / tallest)
        tips.append((levels + exact / tallest).ravel())
        widths.append(reach * min(0.6 / len(hits), 0.035))
        spans.append((x.min() - 0.06 * reach, x.max() + 0.06 * reach))
    traces = [
        figure.bars(
            Live([x[row] for x in places]),
            Live(heights),
            figure.faint(colour, 0.75),
            base=-row,
            width=Live(widths),
        )
        for row, colour in enumerate(COLOURS.values())
    ]
    traces.append(figure.dots(Live([x.ravel() for x in places]), Live(tips), figure.INK, size=4))
    names = [_name(t, name) for name in ESTIMATORS]
    return Chart(
        "distributions",
        traces,
        figure.axis(t("axes.estimate"), Live(spans)),
        figure.axis("", (-3.1, 0.85), tickvals=levels.ravel(), ticktext=names),
        title=t.phrase("titles.distributions", p=given(v.p)),
        summary=t("summaries.distributions"),
        shapes=[figure.rule(x=v.p)],
        layout={"margin": {"l": 66}},
        weight=1.15,
    )


def _errors_at(p: float, n: int) -> Facts:
    mle, laplace = estimation.mean_squared_error(p, n, [0, 1])
    return {"mle": number(mle), "laplace": number(laplace)}


def _in_the_long_run() -> tuple[str, Facts]:
    low, high = estimation.laplace_wins_interval(10**6)
    shares = {"none": 0, "middle": 0.7, "all": 1}
    nearest = min(shares, key=lambda option: abs(shares[option] - (high - low)))
    return nearest, {"low": fixed(low, 3), "high": fixed(high, 3)}


RARE = {"n": 5, "p": 0.02}
LAB = Lab(
    id="risk",
    settings=[
        Lead("n", 10, 1, SIZES[-1], lambda v: SIZES, typed=True, play_seconds=8),
        Choice("measure", "mse", tuple(MEASURES)),
        Number("p", 0.35, 0, 1, step=0.01),
        Choices("estimators", tuple(ESTIMATORS), tuple(ESTIMATORS)),
        Number("repeats", 1000, 100, 100_000, stops=(100, 1000, 10_000, 100_000), folded=True),
        Seed(),
    ],
    scene=scene,
    presets=[
        Preset("rare", RARE, lambda: _errors_at(0.02, 5)),
        Preset("flat", {"n": 4}, lambda: _errors_at(0.5, 4)),
        Preset("never", {"measure": "log_loss"}),
    ],
    mistakes=[Preset("always", RARE, lambda: _errors_at(0.02, 5))],
    questions=[Question("long_run", ("none", "middle", "all"), _in_the_long_run, {"n": 10**6})],
)
