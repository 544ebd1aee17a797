"""The fit behind the `paths` lab, and its scores on the test rows. It outlives a change of view."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core import regularization as reg
from core.arrays import Bools, Floats
from core.regularization.fit import STEPS
from core.regularization.synthetic import SparseTruth
from ui import progress
from ui.settings import Values

from . import upload

if TYPE_CHECKING:
    from core.tables import Design

# Curves run from the strongest penalty down, and the slider runs up.
BY_SLIDER = np.arange(STEPS)[::-1]
SYNTHETIC_ROWS, SYNTHETIC_FEATURES = 100, 120
_CACHED_STUDIES = 24  # of about 1.5 MB each
# A class that resamples Ames at once would otherwise hold a hundred fits' working memory.
# Uploads wait in a queue of their own, so that a large one holds up no bundled data set.
_TURN = Lock()
_QUEUED_BYTES = 500_000


class Recipe(NamedTuple):
    """The settings that a fit depends on."""

    data: str
    log: bool
    book: bool
    test_share: float
    folds: int
    l1_share: float
    seed: int

    @classmethod
    def of(cls, v: Values) -> Recipe:
        log, book = v.log and can_take_log(v), follows_book(v)
        return cls(v.data, log, book, v.test_share, v.folds, v.l1_share, v.seed)


@dataclass(frozen=True)
class Scored:
    """One method's models at some penalties, and their mean squared errors on any test rows."""

    l1_share: float
    alphas: Floats
    weights: Floats
    error: reg.Estimate | None
    error_without_log: reg.Estimate | None

    def model(self, step: int) -> reg.Model:
        """The model at the slider's step, or the only one."""
        place = min(step, len(self.alphas) - 1)
        return reg.Model(float(self.alphas[place]), self.l1_share, self.weights[place])


@dataclass(frozen=True)
class Comparison:
    methods: dict[str, Scored]
    l1_less_l2: reg.Estimate | None  # of the root mean squared error


@dataclass(frozen=True)
class Study:
    design: Design
    recipe: Recipe
    is_test: Bools
    fit: reg.Fit
    comparisons: dict[str, Comparison]  # by the way the penalties are chosen

    @property
    def sparse_method(self) -> str:
        return "elastic_net" if self.fit.elastic_net else "lasso"

    @property
    def shown(self) -> dict[str, reg.Curve]:
        """The two curves that stand side by side."""
        return {self.sparse_method: self.fit.elastic_net or self.fit.lasso, "ridge": self.fit.ridge}

    @property
    def features(self) -> int:
        """The number that can get a weight: those that vary in the training rows."""
        return int(np.count_nonzero(self.fit.training.scaling.factor))

    def chosen(self, choice: str) -> Comparison:
        return self.comparisons["book" if self.recipe.book else choice]


def can_take_log(v: Values) -> bool:
    return v.data not in ("prostate", "synthetic")


def follows_book(v: Values) -> bool:
    return v.book and v.data == "prostate"


def study_of(v: Values) -> Study:
    recipe = Recipe.of(v)
    if v.data != "upload":
        return _bundled_study(recipe)
    design = upload.design_of(v)
    return upload.remember(v, recipe, lambda: _study(design, recipe))


@lru_cache(maxsize=_CACHED_STUDIES)
def _bundled_study(recipe: Recipe) -> Study:
    if recipe.data == "synthetic":
        design = SparseTruth(features=SYNTHETIC_FEATURES).design(SYNTHETIC_ROWS, recipe.seed)
    else:
        design = _example(recipe.data)
    with _TURN if design.X.nbytes > _QUEUED_BYTES else nullcontext():
        return _study(design, recipe)


_example = cache(reg.example)


def _test_rows(rows: int, recipe: Recipe) -> Bools:
    if recipe.book:
        return reg.prostate_test_rows()
    if recipe.test_share:
        return reg.split_rows(rows, recipe.test_share, recipe.seed)
    return np.zeros(rows, dtype=bool)


def _study(design: Design, recipe: Recipe) -> Study:
    design = design.with_log_target() if recipe.log else design
    is_test = _test_rows(len(design.y), recipe)
    fit = reg.fit_paths(
        design.X[~is_test],
        design.y[~is_test],
        folds=recipe.folds,
        seed=recipe.seed,
        l1_share=reg.share_in_units(recipe.l1_share, design.y[~is_test]),
        progress=progress.report,
    )
    test = (
        reg.Holdout(fit.training, design.X[is_test], design.y[is_test]) if is_test.any() else None
    )

    def score(models: list[reg.Model]) -> Scored:
        weights = np.array([model.weights for model in models])
        return Scored(
            models[0].l1_share,
            np.array([model.alpha for model in models]),
            weights,
            test.error(weights) if test else None,
            test.error(weights, undo_log=True) if test and recipe.log else None,
        )

    def compare(models: dict[str, list[reg.Model]]) -> Comparison:
        every = {"least_squares": [fit.least_squares]} | models
        methods = {method: score(listed) for method, listed in every.items()}
        l1, l2 = methods["lasso"].weights, methods["ridge"].weights
        return Comparison(methods, test.difference(l1, l2) if test else None)

    named = {"lasso": fit.lasso, "elastic_net": fit.elastic_net, "ridge": fit.ridge}
    curves = {method: curve for method, curve in named.items() if curve}
    choices = {
        "minimum": {m: [curve.model(curve.best)] for m, curve in curves.items()},
        "one_se": {m: [curve.model(curve.one_standard_error)] for m, curve in curves.items()},
        "slider": {
            m: [curve.model(step) for step in BY_SLIDER.tolist()] for m, curve in curves.items()
        },
    }
    if recipe.book:
        sparse, shrunk = reg.prostate_models()
        choices["book"] = {"lasso": [sparse], "ridge": [shrunk]}
    return Study(design, recipe, is_test, fit, {k: compare(m) for k, m in choices.items()})
