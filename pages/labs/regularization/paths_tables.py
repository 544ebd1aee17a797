"""The tables and notes under the charts of the `paths` lab."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from core import regularization as reg
from core.arrays import Floats, Ints
from ui.live import Live
from ui.markup import Phrase
from ui.numbers import number, whole
from ui.scene import Lines, Table, Wording
from ui.words import Words

from .paths_charts import MOST_LINES
from .paths_study import Comparison, Scored, Study

MOST_KNOTS = 12
MOST_NAMES = 6


def _cell(values: Floats | Ints, write: Callable[..., Any], *options: int) -> str | Live:
    """Text for one model, or live text for one at each step of the slider."""
    return write(values if len(values) > 1 else values[0], *options)


def _with_margin(estimate: reg.Estimate) -> dict[str, str | Live]:
    return {
        "value": _cell(estimate.value, number),
        "margin": _cell(estimate.standard_error, number, 2),
    }


def target_name(study: Study) -> str:
    return f"ln({study.design.target})" if study.recipe.log else study.design.target


def comparison_table(study: Study, choice: str, t: Words) -> Table:
    def errors(scored: Scored) -> dict[str, reg.Estimate]:
        found = {}
        if scored.error:
            found[t("table.rmse", target=target_name(study))] = scored.error.root()
        if scored.error and study.recipe.book:
            found[t("table.mse")] = scored.error
        if scored.error_without_log:
            found[t("table.rmse", target=study.design.target)] = scored.error_without_log.root()
        return found

    methods = study.chosen(choice).methods
    rows = [
        [
            t(f"methods.{method}"),
            _cell(scored.alphas, number),
            _cell(np.count_nonzero(scored.weights, axis=1), whole),
            *(Phrase("<<value>> ± <<margin>>", _with_margin(e)) for e in errors(scored).values()),
        ]
        for method, scored in methods.items()
    ]
    header = [t("table.method"), t("table.penalty"), t("table.not_zero"), *errors(methods["ridge"])]
    return Table(header, rows, title=t(f"chosen.{'book' if study.recipe.book else choice}"))


def verdict(comparison: Comparison, t: Words) -> Lines:
    """Whether the test rows can tell L1 from L2."""
    gap = comparison.l1_less_l2
    if gap is None:
        return Lines([t.phrase("verdict.untested")])
    winner = np.where(gap.value < 0, "verdict.l1", "verdict.l2")
    keys = np.where(np.abs(gap.value) <= 2 * gap.standard_error, "verdict.tie", winner).tolist()
    return Lines([t.phrase(keys if len(keys) > 1 else keys[0], **_with_margin(gap))])


def tools_table(study: Study, choice: str, t: Words) -> Table:
    training, rows = study.fit.training, []
    for method, scored in list(study.chosen(choice).methods.items())[1:]:
        share, typed = scored.l1_share, []
        for alpha in scored.alphas:
            scikit_learn = {
                "lasso": f"Lasso(alpha={alpha:.5g})",
                "ridge": f"Ridge(alpha={alpha * training.rows:.5g})",
                "elastic_net": f"ElasticNet(alpha={alpha:.5g}, l1_ratio={share:.12g})",
            }
            strength, mixing = training.glmnet_penalty(alpha, share)
            typed.append((scikit_learn[method], f"alpha = {mixing:.5g}, lambda = {strength:.5g}"))
        cells = [Live(texts) if len(texts) > 1 else texts[0] for texts in zip(*typed, strict=True)]
        rows.append([t(f"methods.{method}"), *cells])
    return Table([t("table.method"), "scikit-learn", "glmnet"], rows, title=t("titles.tools"))


def knots_table(study: Study, t: Words) -> Table:
    alphas, columns, directions = study.fit.events
    as_lars = study.fit.training.lars_penalty(alphas[:MOST_KNOTS])
    rows = [
        [study.design.names[j], t("enters" if way > 0 else "leaves"), number(a, 4), number(b, 4)]
        for j, way, a, b in zip(columns, directions, alphas, as_lars, strict=False)
    ]
    header: list[Wording] = [t("table.feature"), "", "α₁", t.phrase("table.lars")]
    title = t("titles.knots", shown=whole(len(rows)), count=whole(len(study.fit.events[0])))
    return Table(header, rows, title=title)


def _listed(names: Iterable[str], t: Words) -> str:
    every = list(names)
    listed = t("upload.between").join(every[:MOST_NAMES])
    rest = len(every) - MOST_NAMES
    return t("upload.and_more", listed=listed, count=whole(rest)) if rest > 0 else listed


def method_notes(study: Study, t: Words) -> Lines:
    design, fit = study.design, study.fit
    sizes = {"train": fit.training.rows, "test": study.is_test.sum(), "count": study.features}
    lines = [t.phrase("notes.sizes", **{key: whole(size) for key, size in sizes.items()})]
    named = {
        "identical": [f"{{{_listed(group, t)}}}" for group in design.identical],
        "constant": [design.names[j] for j in np.flatnonzero(fit.training.scaling.factor == 0)],
    }
    lines += [t.phrase(f"notes.{key}", names=_listed(n, t)) for key, n in named.items() if n]
    if len(design.names) > MOST_LINES:
        lines.append(t.phrase("notes.lines", count=whole(MOST_LINES)))
    lines += [t.phrase("notes.least_squares"), t.phrase("notes.tools")]
    return Lines(lines, title=t("titles.notes"))


def warnings(study: Study, t: Words) -> list[Wording]:
    return [
        t.phrase("warnings.weakest", method=t(f"methods.{method}"))
        for method, curve in study.shown.items()
        if curve.best == len(curve.alphas) - 1
    ]
