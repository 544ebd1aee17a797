"""The calculator's bounds, solved at every step of the lead, and their chart."""

from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

import numpy as np

from core.bounds import BOUNDS, Bound, Problem
from ui import figure
from ui.live import Live
from ui.markup import Phrase
from ui.numbers import Rounding, given, number, whole
from ui.scene import Chart, Cursor, Dot, Plotly
from ui.settings import Values
from ui.words import Words

# The chart shows this much of the lead until the answer lies beyond it.
NEAR_N, NEAR_EPSILON = 10**7, 1e-3
LN_SHOWN = np.log(1e300)
DELTA_SPAN = (1e-12, 1e4)
MOST_LABELLED = 5
PIXELS_PER_BYTE = 6  # of a name in UTF-8, where a Chinese character takes three
_PALETTE = (*figure.BOUNDS[::-1], *figure.SERIES[:3], figure.SERIES[5])
COLOURS = dict(zip(BOUNDS, cycle(_PALETTE)))
DASHES = {
    "two_sided": "solid",
    "one_sided": "dash",
    "at_train_error": "dashdot",
    "consistent": "longdash",
    "lower": "3px,2px",
}


@dataclass(frozen=True)
class Curve:
    """One bound's answer at each step: epsilon, N or ln delta, as `solve` says."""

    id: str
    solve: str
    problem: Problem
    answers: np.ndarray

    @classmethod
    def of(cls, bound_id: str, v: Values, problem: Problem) -> Curve:
        bound = BOUNDS[bound_id]
        if v.solve == "n":
            answers = bound.sample_size(v.epsilon, v.delta, problem)
        elif v.solve == "delta":
            answers = bound.ln_delta(v.n, v.epsilon, problem)
        else:
            answers = bound.epsilon(v.n, v.delta, problem)
        return cls(bound_id, v.solve, problem, answers)

    @property
    def bound(self) -> Bound:
        return BOUNDS[self.id]

    @property
    def role(self) -> str:
        return COLOURS[self.id].removeprefix("@")

    @property
    def scope(self) -> str:
        """Which hypotheses it speaks of."""
        return next((key for key in ("d", "hypotheses") if key in self.bound.reads), "single")

    @cached_property
    def silent(self) -> np.ndarray:
        """Where its conditions fail."""
        if self.bound.claim != "lower":
            return self.answers == np.inf
        return self.answers == (-np.inf if self.solve == "delta" else 0)

    @cached_property
    def vacuous(self) -> np.ndarray:
        limit = {"epsilon": self.problem.vacuous_from, "delta": 0, "n": np.inf}[self.solve]
        return ~self.silent & (self.answers >= limit)

    @cached_property
    def heights(self) -> np.ndarray:
        """What to draw. A delta far off the chart is kept within single precision."""
        drawn = np.exp(self.answers.clip(-60, 60)) if self.solve == "delta" else self.answers
        return np.where(self.silent, np.nan, drawn)

    @cached_property
    def texts(self) -> list[str]:
        """Each answer, rounded so that the claim stays true."""
        if self.solve == "n":
            return list(whole(self.answers).values)
        side: Rounding = "down" if self.bound.claim == "lower" else "up"
        if self.solve == "epsilon":
            return list(number(self.answers, 3, side).values)
        texts = np.array(number(np.exp(self.answers.clip(-LN_SHOWN, LN_SHOWN)), 3, side).values)
        beyond = [self.answers < -LN_SHOWN, self.answers > LN_SHOWN]
        return list(map(str, np.select(beyond, ["< 10⁻³⁰⁰", "> 10³⁰⁰"], texts)))


def chart(v: Values, t: Words, curves: list[Curve], summary: Phrase) -> Chart:
    lead = v.epsilon if v.solve == "n" else v.n
    seen = v.wide | (lead >= NEAR_EPSILON if v.solve == "n" else lead <= NEAR_N)
    x, drawn = lead[seen].astype(float), [c for c in curves if not c.silent[seen].all()]
    heights = np.array([curve.heights[seen] for curve in drawn]).reshape(-1, len(x))
    span = _span(v, heights)
    traces = [_line(v, t, curve, x, y) for curve, y in zip(drawn, heights, strict=True)]
    names = [t(f"controls.overlay.options.{curve.id}") for curve in drawn]
    margin = 20 + PIXELS_PER_BYTE * max((len(name.encode()) for name in names), default=0)
    if drawn:
        traces.append(_names(v, names, drawn, x, heights, span))
    if missing := [t(f"controls.overlay.options.{c.id}") for c in curves if c.silent[seen].all()]:
        notice = t("not_drawn", names=t("comma").join(missing))
        traces.append(figure.label(x[0], span[0], notice, figure.ALARM, "top right"))
    shapes = []
    if v.solve != "n":
        limit = 1 if v.solve == "delta" else curves[0].problem.vacuous_from
        shapes = [figure.region(figure.ALARM, t(f"vacuous.{v.solve}"), y=(limit, span[1]))]
    return Chart(
        "bounds",
        traces,
        figure.axis(t("axes.epsilon" if v.solve == "n" else "axes.n"), x[[0, -1]], log=True),
        figure.axis(t(f"axes.{v.solve}"), span, log=True),
        title=_key(v, t, curves),
        summary=summary,
        shapes=shapes,
        layout={} if v.solve == "delta" else {"margin": {"r": margin}},
        cursor=Cursor(Live(lead), [_dot(v, c, len(curves) > MOST_LABELLED) for c in curves]),
        phone_height=330,
    )


def _line(v: Values, t: Words, curve: Curve, x: np.ndarray, y: np.ndarray) -> Plotly:
    colour, name = COLOURS[curve.id], t(f"controls.bound.options.{curve.id}")
    dash = DASHES[curve.bound.claim]
    if curve.id == v.bound:
        return figure.area(x, y, colour, name, opacity=0.06, dash=dash, width=3.5)
    return figure.line(x, y, colour, name, dash=dash, width=2)


def _dot(v: Values, curve: Curve, crowded: bool) -> Dot:
    if curve.id != v.bound:
        return Dot(Live(curve.heights), COLOURS[curve.id], "" if crowded else Live(curve.texts))
    # The chosen delta is mostly off the chart; its dot waits at the edge.
    heights = curve.heights.clip(*DELTA_SPAN) if v.solve == "delta" else curve.heights
    return Dot(Live(heights), COLOURS[curve.id], Live(curve.texts))


def _span(v: Values, heights: np.ndarray) -> tuple[float, float]:
    if v.solve == "delta":
        return DELTA_SPAN
    known = heights[np.isfinite(heights)]
    if v.solve == "n":
        return 0.8, 3 * known.max(initial=100)
    return 0.7 * known.min(initial=0.1), 40 if v.wide else 8


def _names(
    v: Values,
    names: list[str],
    curves: list[Curve],
    x: np.ndarray,
    heights: np.ndarray,
    span: tuple[float, float],
) -> Plotly:
    """Each line's name where it ends. Delta's lines plunge, so theirs are at staggered depths."""
    rows, known = np.arange(len(curves)), np.isfinite(heights)
    ends = len(x) - 1 - known[:, ::-1].argmax(axis=1)
    if v.solve == "delta":
        wanted = np.geomspace(1e-3, 1e-11, len(curves) + 2)[1:-1]
        passed = heights < wanted[:, None]
        ends = np.where(passed.any(axis=1), passed.argmax(axis=1), ends)
        levels = np.where(passed.any(axis=1), wanted, heights[rows, ends])
        leftward = (ends > 0.85 * len(x)) | (ends == ends.min()) & (ends > 0.2 * len(x))
        ends = ends - leftward
        sides = np.where(leftward, "middle left", "middle right").tolist()
    else:
        levels, sides = heights[rows, ends], ["middle right"] * len(curves)
    colours = [COLOURS[curve.id] for curve in curves]
    return figure.labels(
        x[ends], figure.spread(levels, span, log=True, gap=0.055), names, colours, sides
    )


def _key(v: Values, t: Words, curves: list[Curve]) -> Phrase:
    """What the lines claim. Different claims are told apart by their dashes."""
    claims = list(dict.fromkeys(curve.bound.claim for curve in curves))
    if len(claims) > 1:
        return Phrase(" · ".join(t(f"dashes.{claim}") + t(f"states.{claim}") for claim in claims))
    scopes = [curve.scope for curve in curves]
    worded = {}
    for curve in curves:
        text = t(f"scopes.{curve.scope}", d=given(v.d), hypotheses=given(v.hypotheses))
        worded[curve.scope] = f"[[{curve.role}|{text}]]" if scopes.count(curve.scope) == 1 else text
    listed = t("comma").join(worded.values())
    return Phrase(t("one_claim", claim=t(f"states.{claims[0]}"), scopes=listed))
