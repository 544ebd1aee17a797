"""The shooter's two pictures: the posterior with its ghosts, and the path of the estimates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import estimation
from ui import figure
from ui.figure import MODEL, MUTED, SAMPLE
from ui.live import Live
from ui.markup import Phrase
from ui.numbers import fixed, given, whole
from ui.scene import Chart, Cursor, Dot, Plotly
from ui.words import Words

from .axes import rate_axis

GHOST_OPACITIES = (0.5, 0.32, 0.2, 0.11)
HEADROOM = 1.25
# Past this many shots the early posteriors would be too flat to see on the scale of the last.
STILL_AXIS_SHOTS = 120


@dataclass(frozen=True)
class Record:
    """The counts at each step of the lead, and what follows from them."""

    hits: np.ndarray
    n: np.ndarray
    prior: tuple[float, float]
    belief: estimation.Beta
    mle: np.ndarray  # NaN before the first shot
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def of(
        cls, hits: np.ndarray, n: np.ndarray, prior: tuple[float, float], level: float
    ) -> Record:
        belief = estimation.posterior(hits, n, *prior)
        mle = np.where(n > 0, estimation.estimate(hits, np.maximum(n, 1)), np.nan)
        return cls(hits, n, prior, belief, mle, *belief.credible_interval(level))


def _flag(x: np.ndarray, height: np.ndarray, text: list[str], colour: str, symbol: str) -> Plotly:
    """A pole at an estimate, with its fraction flying toward the middle of the chart."""
    return figure.line(
        Live(np.column_stack([x, x])),
        Live(np.column_stack([0 * height, height])),
        colour,
        width=2,
        mode="lines+markers+text",
        marker={"color": colour, "symbol": symbol, "size": [0, 12], "opacity": 1},
        text=Live([["", f" <b>{one}</b> "] for one in text]),
        textposition=Live(["middle right", "middle left"], (x > 0.5).astype(int)),
        textfont={"color": colour, "size": 15},
    )


def posterior_chart(
    t: Words,
    record: Record,
    name: str,
    truth: float | None,
    firing: bool,
    title: Phrase,
    summary: Phrase,
) -> Chart:
    belief, steps = record.belief, np.arange(len(record.n))
    rates, density = belief.outline(49)
    prior = estimation.posterior(0, 0, *record.prior)
    prior_rates, prior_density = prior.outline(81)
    unbounded = np.minimum(belief.alpha, belief.beta) < 1
    tops = HEADROOM * np.where(unbounded, density[:, 1:-1].max(axis=1), density.max(axis=1))
    tops = np.maximum(tops, 2.5)
    span: Any = Live(np.column_stack([0 * tops, tops]))
    if firing and record.n[-1] <= STILL_AXIS_SHOTS:
        tops, span = np.full_like(tops, tops.max()), (0, tops.max())

    traces = [figure.line(prior_rates, prior_density, MUTED, dash="dash", width=1.5)]
    for age, opacity in enumerate(GHOST_OPACITIES if firing else (), start=1):
        # Step 0 is the prior, which is drawn anyway: its row stands for "no ghost yet".
        x, y = np.vstack([np.full_like(rates[0], np.nan), rates[1:]]), density
        earlier = np.maximum(steps - age, 0)
        ghost = figure.faint(MODEL, opacity)
        traces.append(
            figure.line(Live(x, earlier), Live(y, earlier), ghost, width=1.3, shape="spline")
        )
    credible_rates, credible_density = belief.outline(25, (record.low, record.high))
    mle = [
        f"{t('names.mle')} {whole(a)}/{whole(n)}"
        for a, n in zip(record.hits, record.n, strict=True)
    ]
    mean = [
        f"{name} {given(top)}/{given(top + rest)}"
        for top, rest in zip(belief.alpha, belief.beta, strict=True)
    ]
    traces += [
        figure.area(
            Live(credible_rates), Live(credible_density), MODEL, "", 0.2, width=0, shape="spline"
        ),
        figure.area(Live(rates), Live(density), MODEL, "", 0.06, width=3, shape="spline"),
        _flag(record.mle, 0.96 * tops, mle, SAMPLE, "diamond"),
        _flag(belief.mean, 0.875 * tops, mean, MODEL, "circle"),
    ]
    # The prior is named on the flank that the posterior leaves free, and above its slope.
    flank = -1 if belief.mean[-1] > prior.mean else 1
    spot = np.abs(prior_rates - prior.mean - flank * 1.1 * np.sqrt(prior.variance)).argmin()
    side = "top right" if (flank > 0) == (min(record.prior) > 1) else "top left"
    traces.append(
        figure.label(prior_rates[spot], prior_density[spot], t("names.prior"), figure.SOFT, side)
    )
    return Chart(
        "posterior",
        traces,
        rate_axis(t("axes.rate")),
        figure.axis(t("axes.density"), span, showgrid=False),
        title=title,
        summary=summary,
        shapes=[] if truth is None else [figure.rule(x=truth) | {"y1": 0.8}],
        weight=1.4,
        phone_height=280,
    )


def estimates_chart(
    t: Words, record: Record, name: str, truth: float | None, firing: bool
) -> Chart:
    """Against the shots fired; for typed counts, against the hits."""
    x, mean = record.n if firing else record.hits, record.belief.mean
    last, log = max(x[-1], 1), bool(firing and x[-1] > STILL_AXIS_SHOTS)
    if log:
        x = np.where(x > 0, x, np.nan)
    few: dict[str, Any] = {"mode": "lines+markers"} if len(x) <= 13 else {}
    traces = [
        *figure.band(x, record.low, record.high, MODEL, 0.11),
        figure.line(x, record.mle, SAMPLE, t("names.mle"), dash="5px,2px", width=2, **few),
        figure.line(x, mean, MODEL, name, **few),
    ]
    if firing and x[-1] == len(x) - 1:
        hit = np.diff(record.hits) > 0
        symbols = np.where(hit, "circle", "circle-open").tolist()
        size = 7 if last <= 35 else 4
        traces.append(
            figure.dots(x[1:], np.where(hit, 1.06, -0.06), figure.SOFT, symbol=symbols, size=size)
        )
    if truth is not None:
        text = t("names.truth", p=fixed(truth))
        above = truth < 0.05 or mean[-1] < truth < 0.97
        height, side = (truth + 0.02, "top left") if above else (truth - 0.02, "bottom left")
        traces.append(figure.label(last, height, text, figure.INK, side))
    mode = "fired" if firing else "typed"
    span = (0.85, 1.15 * last) if log else (-0.03 * last, 1.03 * last)
    ticks: dict[str, Any] = {"dtick": 1} if last <= 6 else {}
    return Chart(
        "estimates",
        traces,
        figure.axis(t(f"axes.{mode}"), span, log=log, **ticks),
        figure.axis(t("axes.estimate"), (-0.11, 1.11), tickvals=[0, 0.25, 0.5, 0.75, 1]),
        title=t.phrase(f"titles.{mode}", name=name),
        summary=t(f"summaries.{mode}"),
        shapes=[] if truth is None else [figure.rule(y=truth)],
        cursor=Cursor(Live(x), [Dot(Live(record.mle), SAMPLE), Dot(Live(mean), MODEL)]),
        phone_height=210,
    )
