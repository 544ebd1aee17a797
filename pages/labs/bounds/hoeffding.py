"""How far a sample mean strays from the truth: a die, then one fixed hypothesis."""

from functools import lru_cache

import numpy as np

from core.bounds import experiments
from ui import figure
from ui.lab import Lab, Preset, Question
from ui.live import Growing, Live
from ui.markup import formula
from ui.numbers import NEARLY_CERTAIN, chance, fixed, given, number, percent, whole
from ui.scene import Chart, Cursor, Dot, Scene
from ui.settings import Choice, Lead, Number, Seed, Values
from ui.words import Words

from . import measured

TRIALS = 1000
DICE = 8
TINY = 1e-300  # an exact tail is never 0 here, but may be too small for a double
TAIL_SPAN = (1e-4, 6)
FORMULAS = [
    r"\Pr[\,\left|E_{\mathrm{in}} - E_{\mathrm{out}}\right| \ge <<epsilon>>\,]"
    rf" {first} <<rounded>>\quad{second}\; 2e^{{-2\varepsilon^2 N}}"
    r" = 2e^{-2 \cdot <<epsilon>>^2 \cdot <<n>>} = {\color{bound}<<bound>>}"
    for first in ("=", r"\le", r"\approx")
    for second in (r"\le", r"{\color{alarm}>}")
]


def scene(v: Values, t: Words) -> Scene:
    return _die_scene(v, t) if v.view == "die" else _hypothesis_scene(v, t)


@lru_cache(maxsize=8)
def _die_spread(rolls: tuple[int, ...]) -> np.ndarray:
    """The same for every seed, and most of the scene's cost."""
    return experiments.die_spread(rolls)


def _die_scene(v: Values, t: Words) -> Scene:
    faces = experiments.roll_dice(v.n[-1], DICE, v.seed)
    means = experiments.running_mean(faces)
    spread, bound = _die_spread(tuple(v.n)), experiments.die_bound(v.n)
    now = {"n": whole(v.n), "mean": fixed(means[0, v.n - 1]), "bound": number(bound, 3, "up")}
    return Scene(
        answer=t.phrase(
            "answer.die", face=whole(faces[0, v.n - 1]), spread=number(spread, 3, "up"), **now
        ),
        main=[_mean_chart(v, t, means, spread, bound, now)],
        formula=formula(
            r"\left|{\color{sample}<<mean>>} - 3.5\right| \;\overset{95\%}{\le}"
            r"\; (6-1)\sqrt{\frac{\ln(2/0.05)}{2N}}"
            r"\quad= 5\sqrt{\frac{\ln(40)}{2 \cdot <<n>>}} = {\color{bound}<<bound>>}",
            **now,
        ),
        symbols=["N"],
        data=lambda step: {
            "rolls": v.n,
            "mean": means[0, v.n - 1],
            "exact_95_spread": spread,
            "hoeffding_95_spread": bound,
        },
        code=lambda step: (
            f"""
from shatterlab.core.bounds import experiments

faces = experiments.roll_dice({v.n[step]}, seed={v.seed})[0]
print(faces.mean(), experiments.die_spread({v.n[step]}), experiments.die_bound({v.n[step]}))
"""
        ),
    )


def _mean_chart(
    v: Values, t: Words, means: np.ndarray, spread: np.ndarray, bound: np.ndarray, now: dict
) -> Chart:
    centre, rolls = experiments.DIE_MEAN, np.arange(1, v.n[-1] + 1)
    broken = np.append(v.n, np.nan)
    ghosts = np.pad(means[1:, v.n - 1], ((0, 0), (0, 1)), constant_values=np.nan).ravel()
    walls = np.concatenate([centre + bound, [np.nan], centre - bound, [np.nan]])
    near, far = np.searchsorted(v.n, [3, 20])
    traces = [
        *figure.band(v.n, centre - spread, centre + spread, figure.MUTED, 0.2),
        figure.line(np.tile(broken, DICE - 1), ghosts, figure.faint(figure.SAMPLE, 0.25), width=1),
        figure.line(np.tile(broken, 2), walls, figure.BOUND),
        figure.truth(rolls[[0, -1]], [centre, centre]),
        figure.line(Growing(rolls, v.n), Growing(means[0], v.n), figure.SAMPLE),
        figure.labels(
            [v.n[far], v.n[near]],
            [centre + bound[far], centre + spread[near]],
            [t("die.bound"), t("die.exact")],
            [figure.BOUND, figure.INK],
            ["top right", "top center"],
        ),
    ]
    return Chart(
        "mean",
        traces,
        measured.count_axis(t("axes.rolls")),
        figure.axis(t("axes.mean"), (0.9, 6.1), tickvals=[1, 2, 3, centre, 4, 5, 6]),
        title=t("titles.mean", others=DICE - 1),
        summary=t.phrase("summaries.mean", **now),
        cursor=Cursor(Live(v.n), [Dot(Live(means[0, v.n - 1]), figure.SAMPLE, now["mean"])]),
    )


@lru_cache(maxsize=4)
def _runs(n: tuple[int, ...], e_out: float, best_of: int, seed: int) -> experiments.Counts:
    """The same for every epsilon."""
    return experiments.simulate_errors(n, e_out, best_of, TRIALS, seed)


def _hypothesis_scene(v: Values, t: Words) -> Scene:
    runs = _runs(tuple(v.n), v.e_out, v.best_of, v.seed)
    seen = runs.deviation_rate(v.epsilon)
    exact = experiments.deviation_probability(v.n, v.e_out, v.epsilon, v.best_of)
    bound = experiments.hoeffding_tail(v.n, v.epsilon)
    centre = experiments.expected_frequency(v.n, v.e_out, v.best_of)
    # With few examples even the nearest count may miss, and a miss is then certain.
    certain = experiments.deviates(np.rint(v.n * v.e_out), v.n, v.e_out, v.epsilon)
    nearly, rounded = (exact >= NEARLY_CERTAIN) & ~certain, number(np.maximum(exact, TINY))
    now = {
        "n": whole(v.n),
        "epsilon": given(v.epsilon),
        "exact": Live(np.where(nearly, chance(NEARLY_CERTAIN), rounded.values).tolist()),
        "seen": number(seen.value),
        "bound": number(bound, 3, "up"),
    }
    picked = {"best_of": v.best_of, "centre": fixed(centre, 3), "e_out": given(v.e_out)}
    fixed_answer = np.where(bound >= 1, "answer.vacuous", "answer.fixed")
    answer = np.where(
        exact < TINY, "answer.tiny", "answer.picked" if v.best_of > 1 else fixed_answer
    )
    relations = 2 * np.select([exact < TINY, nearly], [1, 2]) + (exact > bound)
    return Scene(
        answer=t.phrase(answer, **now, **picked),
        main=[_law_chart(v, t, runs, centre, picked), _tail_chart(v, t, exact, seen, bound, now)],
        formula=formula(Live(FORMULAS, relations), rounded=rounded, **now),
        notes=[t("note", trials=whole(TRIALS))],
        data=lambda step: (
            {"n": v.n, "mean_e_in": centre, "exact": exact, "hoeffding": bound}
            | measured.columns(simulated=seen)
        ),
        code=lambda step: (
            f"""
from shatterlab.core.bounds import experiments

n, e_out, epsilon = {v.n[step]}, {v.e_out}, {v.epsilon}
print(experiments.deviation_probability(n, e_out, epsilon, best_of={v.best_of}))
print(experiments.hoeffding_tail(n, epsilon))
"""
        ),
    )


def _law_chart(
    v: Values, t: Words, runs: experiments.Counts, centre: np.ndarray, picked: dict
) -> Chart:
    law = experiments.count_distribution(v.n, v.e_out, v.best_of)
    deviant = experiments.deviates(np.arange(law.shape[1]), v.n[:, None], v.e_out, v.epsilon)
    scale = 1 / law.max(1, keepdims=True)
    low, high = v.e_out - v.epsilon, v.e_out + v.epsilon
    traces = [
        *measured.histogram(v.n, law, runs.distribution(), deviant, scale),
        figure.labels(
            [low, v.e_out, high],
            [1.35, 1.46, 1.35],
            ["−ε", "<i>E</i><sub>out</sub>", "+ε"],
            [figure.ALARM, figure.INK, figure.ALARM],
            ["middle left", "middle center", "middle right"],
        )
        | {"cliponaxis": True},
    ]
    return Chart(
        "law",
        traces,
        figure.axis(t("axes.e_in"), (-0.05, 1.05)),
        figure.axis(t("axes.chance"), (0, 1.52), tickvals=[0, 0.5, 1]),
        shapes=[
            figure.rule(x=v.e_out) | {"y1": 0.92},
            *(figure.rule(figure.ALARM, x=end, dash="dash") | {"y1": 0.92} for end in (low, high)),
        ],
        title=t.phrase("titles.law", **picked),
        summary=t.phrase("summaries.law", **picked),
    )


def _tail_chart(
    v: Values, t: Words, exact: np.ndarray, seen: experiments.Estimate, bound: np.ndarray, now: dict
) -> Chart:
    corner = (
        {"x": 1, "xanchor": "right"} if v.epsilon > 0.25 else {"x": 0.01}
    )  # clear of the curves
    traces = [
        figure.line(v.n, bound, figure.BOUND, t("hoeffding")),
        figure.truth(v.n, exact, t("exact")),
        measured.points(v.n, seen, figure.SAMPLE, t("simulated")),
    ]
    return Chart(
        "tail",
        traces,
        measured.count_axis(t("axes.n")),
        figure.axis(t("axes.probability"), TAIL_SPAN, log=True),
        shapes=measured.vacuous(t, TAIL_SPAN[1]),
        layout={"showlegend": True, "legend": {"orientation": "v", "y": 0.02, **corner}},
        title=t("titles.tail", epsilon=given(v.epsilon)),
        summary=t.phrase("summaries.tail", **now),
        cursor=Cursor(
            Live(v.n),
            [
                Dot(Live(bound), figure.BOUND, now["bound"]),
                Dot(Live(exact), figure.INK, now["exact"]),
            ],
        ),
    )


def _tails(e_out: float) -> dict[str, str]:
    return {
        "exact": number(experiments.deviation_probability(100, e_out, 0.1)),
        "bound": number(experiments.hoeffding_tail(100, 0.1), 3, "up"),
    }


def _picked() -> dict[str, str]:
    return {"centre": fixed(experiments.expected_frequency(10, 0.5, best_of=10), 3)}


def _doubling() -> tuple[str, dict[str, str]]:
    before, after = experiments.deviation_probability([100, 200], 0.3, 0.1)
    factors = {"root": 2**0.5, "half": 2, "tenth": 10}
    nearest = min(factors, key=lambda option: abs(np.log(before / after / factors[option])))
    return nearest, {"before": percent(before, 2), "after": percent(after, 2)}


def _of_hypothesis(v: Values) -> bool:
    return bool(v.view == "hypothesis")


LAB = Lab(
    id="hoeffding",
    settings=[
        Lead("n", 30, 1, 1000, lambda v: measured.COUNTS, typed=True, play_seconds=10),
        Choice("view", "hypothesis", ("die", "hypothesis"), buttons=True),
        Number("e_out", 0.4, 0.01, 0.99, step=0.01, when=_of_hypothesis),
        Number("epsilon", 0.15, 0.01, 0.5, step=0.01, when=_of_hypothesis),
        Number("best_of", 1, 1, 10, step=1, when=_of_hypothesis),
        Seed(),
    ],
    scene=scene,
    presets=[
        Preset("die", {"view": "die", "n": 10}),
        Preset("fair", {"n": 100, "e_out": 0.5, "epsilon": 0.1}, lambda: _tails(0.5)),
        Preset("rare", {"n": 100, "e_out": 0.05, "epsilon": 0.1}, lambda: _tails(0.05)),
    ],
    mistakes=[Preset("unbiased", {"n": 10, "e_out": 0.5, "epsilon": 0.3, "best_of": 10}, _picked)],
    questions=[
        Question(
            "doubling",
            ("root", "half", "tenth"),
            _doubling,
            {"n": 200, "e_out": 0.3, "epsilon": 0.1},
        )
    ],
)
