"""The lasso path and the whole cross-validated fit, against scikit-learn and glmnet.

A peer's path counts at the loosest tolerance that meets the optimality conditions to 1e-6 of the
largest penalty. Their cross-validation runs at its defaults, on data already filled and scaled.
"""

import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV, LassoLarsCV, RidgeCV, lars_path, lasso_path

from core import regularization as reg
from core.arrays import Floats

from .measure import Row, milliseconds, speedup

ACCURACY = 1e-6
TALL = 50  # rows for each column, from which the target is the time of forming X'X
# Rows, columns and the correlation between any two columns.
SYNTHETIC = [
    (1_000, 150, 0.6),
    (8_000, 60, 0.2),
    (29_000, 330, 0.3),
    (50_000, 100, 0.1),
    (100, 2_000, 0.0),
    (150, 1_200, 0.5),
    (300, 2_000, 0.3),
]


def problems() -> Iterator[tuple[str, Floats, Floats]]:
    for name in ("diabetes", "ames"):
        design = reg.example(name, log_target=name == "ames")
        yield name.title(), design.X, design.y
    for rows, columns, correlation in SYNTHETIC:
        normal = np.random.default_rng(rows).standard_normal
        X = (1 - correlation) ** 0.5 * normal((rows, columns)) + correlation**0.5 * normal(
            (rows, 1)
        )
        yield "synthetic", X, X[:, :20] @ normal(20) + 2 * normal(rows)


def is_accurate(X: Floats, y: Floats, alphas: Floats, weights: Floats) -> bool:
    correlations, bound = (y - weights @ X.T) @ X / len(X), alphas[:, None]
    excess = np.where(
        weights, np.abs(correlations - bound * np.sign(weights)), np.abs(correlations) - bound
    )
    return bool(excess.max() <= ACCURACY * alphas[0])


def scikit_learn_paths(X: Floats, y: Floats, alphas: Floats) -> dict[str, float]:
    by_column = np.asfortranarray(X)

    def descent(tolerance: float) -> Floats:
        return lasso_path(by_column, y, alphas=alphas, tol=tolerance, max_iter=10**6)[1].T

    def lars() -> Floats:
        knots, _, weights = lars_path(
            by_column, y, Gram="auto", method="lasso", alpha_min=alphas[-1], max_iter=10**4
        )
        return reg.LassoPath(knots, np.arange(len(weights)), weights.T, len(weights)).at(
            np.maximum(alphas, knots[-1])
        )

    def first_accurate(*solvers: Callable[[], Floats]) -> float:
        accurate = (solve for solve in solvers if is_accurate(X, y, alphas, solve()))
        return next(map(milliseconds, accurate), np.inf)

    return {
        "lasso_path": first_accurate(*(partial(descent, 10.0**-power) for power in range(4, 13))),
        "lars_path": first_accurate(lars),
    }


def scikit_learn_fit(X: Floats, y: Floats) -> float:
    lassos = (LassoCV(cv=10), LassoLarsCV(cv=10))
    ridge = RidgeCV(alphas=len(y) * np.geomspace(1e-4, 1e2, 100))
    *l1, l2 = (milliseconds(partial(model.fit, X, y)) for model in (*lassos, ridge))
    return min(l1) + l2


def has_glmnet() -> bool:
    check = ["Rscript", "-e", "library(glmnet)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(check, capture_output=True).returncode
    )


def glmnet_times(X: Floats, y: Floats, alphas: Floats) -> tuple[float, float]:
    """Milliseconds for the path, and for `cv.glmnet` on both penalties."""
    with tempfile.NamedTemporaryFile() as file:
        np.concatenate([alphas, y, X.ravel(order="F")]).tofile(file.name)
        arguments = [Path(__file__).with_name("glmnet.R"), file.name, len(y), len(alphas), ACCURACY]
        path, fit = subprocess.check_output(["Rscript", *map(str, arguments)]).split()
    return float(path), float(fit)


def compare(name: str, raw: Floats, target: Floats, with_glmnet: bool) -> Iterator[Row]:
    X, y = reg.standardize(raw)[1], target - target.mean()
    alphas = np.abs(y @ X).max() / len(y) * np.geomspace(1, 1e-3, 100)
    size = f"{name}, {X.shape[0]:,} x {X.shape[1]:,}"
    path_row, fit_row = f"lasso path: {size}", f"whole fit: {size}"
    peers = scikit_learn_paths(X, y, alphas)
    if with_glmnet:
        peers["glmnet"], glmnet_fit = glmnet_times(X, y, alphas)

    path, tall = milliseconds(lambda: reg.lasso_path(X, y, alphas), 21), len(X) >= TALL * X.shape[1]
    fastest = min(peers, key=peers.__getitem__)
    yield speedup(path_row, path, fastest, peers[fastest], None if tall else 2)
    if tall:
        gram = milliseconds(lambda: X.T @ X, 21)
        times = f"{path:.3g} ms", f"X'X: {gram:.3g} ms"
        yield Row(path_row, *times, f"{path / gram:.2f}x the time", "≤ 1.25x", path <= 1.25 * gram)

    fit = milliseconds(lambda: reg.fit_paths(raw, target))
    yield speedup(fit_row, fit, "lasso CV + RidgeCV", scikit_learn_fit(X, y), 2)
    if with_glmnet:
        yield speedup(fit_row, fit, "cv.glmnet, both", glmnet_fit, 4)


def run() -> Iterator[Row]:
    with_glmnet = has_glmnet()
    if not with_glmnet:
        yield Row("glmnet", "", "skipped: r-cran-glmnet is not installed", "", "", None)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for problem in problems():
            yield from compare(*problem, with_glmnet)
