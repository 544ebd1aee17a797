"""The fits behind the `selection` lab: one sample, and many resamples of it."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from core import regularization as reg
from core.arrays import Floats
from core.errors import TooLargeError
from core.regularization import selection
from core.regularization.synthetic import SparseTruth
from ui import progress
from ui.settings import Values

from . import upload

if TYPE_CHECKING:
    from core.tables import Design

SHARES = np.array([float(f"{share:.2g}") for share in np.geomspace(0.01, 1, 51)])
RESAMPLES = 50
MOST_FEATURES = 400
METHODS = ("lasso", "refit", "least_squares")
_AMES_TURN = Lock()  # a class that resamples Ames at once would hold a hundred copies of it


@dataclass(frozen=True)
class Study:
    """Arrays have one row for each of `SHARES`. Errors are root mean squared."""

    names: tuple[str, ...]
    fit: selection.Selection
    errors: dict[str, Floats]
    frequency: Floats  # the share of resamples that keep each feature
    # With a known truth, whose errors are exact:
    truth: SparseTruth | None = None
    exact_share: Floats | None = None  # of resamples that keep the true features and no other
    # With test rows:
    margins: dict[str, Floats] | None = None  # standard errors


def truth_of(v: Values) -> SparseTruth:
    return SparseTruth(v.features, v.relevant, v.correlation, v.noise)


def study_of(v: Values) -> Study:
    if v.data == "synthetic":
        return _synthetic(truth_of(v), v.n, v.resample == "fresh", v.seed)
    if v.data == "upload":
        design = upload.design_of(v)
        return upload.remember(v, ("selection", v.seed), lambda: _held_out(design, v.seed))
    return _bundled(v.data, v.seed)


def _weights(fit: selection.Selection) -> dict[str, Floats]:
    return {method: np.broadcast_to(getattr(fit, method), fit.lasso.shape) for method in METHODS}


def _synthetic(truth: SparseTruth, rows: int, fresh: bool, seed: int) -> Study:
    X, y = truth.sample(rows, seed)
    fit = selection.select(X, y, SHARES, seed)
    if fresh:
        samples = selection.fresh_samples(truth, rows, RESAMPLES, seed)
    else:
        samples = selection.halves(X, y, RESAMPLES, seed)
    kept = selection.kept_in(samples, fit.alphas)
    errors = {method: fit.true_error(weights, truth) for method, weights in _weights(fit).items()}
    exact = selection.recovery(kept, truth.weights).exact
    return Study(truth.names, fit, errors, kept.mean(axis=0), truth, exact.mean(axis=0))


@lru_cache(maxsize=12)
def _bundled(name: str, seed: int) -> Study:
    with _AMES_TURN if name == "ames" else nullcontext():
        return _held_out(reg.example(name, log_target=name == "ames"), seed)


def _held_out(design: Design, seed: int) -> Study:
    if len(design.names) > MOST_FEATURES:
        raise TooLargeError("too_wide_to_resample", columns=len(design.names), limit=MOST_FEATURES)
    test = reg.split_rows(len(design.y), seed=seed)
    X, y = design.X[~test], design.y[~test]
    fit = selection.select(X, y, SHARES, seed)
    kept = selection.kept_in(_reporting(selection.halves(X, y, RESAMPLES, seed)), fit.alphas)
    scores = {
        method: fit.test_error(weights, design.X[test], design.y[test])
        for method, weights in _weights(fit).items()
    }
    return Study(
        design.names,
        fit,
        {method: score.value for method, score in scores.items()},
        kept.mean(axis=0),
        margins={method: score.standard_error for method, score in scores.items()},
    )


def _reporting(samples: Iterator[selection.Sample]) -> Iterator[selection.Sample]:
    for done, sample in enumerate(samples):
        progress.report(done / RESAMPLES)
        yield sample
