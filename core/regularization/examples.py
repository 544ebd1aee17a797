"""The bundled regression problems, with the splits and penalties of their published answers."""

from typing import TYPE_CHECKING

import numpy as np

from .. import datasets
from ..arrays import Bools
from ..errors import InvalidInputError
from .folds import Folds
from .lasso import lasso_weights
from .models import Model
from .ridge import decompose

if TYPE_CHECKING:
    from ..tables import Design

_TARGETS = {"ames": "price", "diabetes": "progression", "prostate": "lpsa"}
_IDENTIFIERS = ("Order", "PID")
_CODED_CATEGORIES = ("MS.SubClass",)

# The Elements of Statistical Learning, Table 3.3. The lasso's penalty is fitted to the table.
_PROSTATE_TEST_ROWS = (
    *(7, 9, 10, 15, 22, 25, 26, 28, 32, 34, 36, 42, 44, 48, 49),
    *(50, 53, 54, 55, 57, 62, 64, 65, 66, 73, 74, 80, 84, 95, 97),
)
_PROSTATE_LASSO_PENALTY = 0.2091
_PROSTATE_RIDGE_FREEDOM = 5


def example(name: str, log_target: bool = False) -> Design:
    """The design of "ames", "diabetes" or "prostate"."""
    from ..tables import make_design  # loads pandas, which the solvers do not need

    if name not in _TARGETS:
        raise InvalidInputError("unknown_id", name=name, known=", ".join(_TARGETS))
    frame, target = datasets.load(name), _TARGETS[name]
    columns = [column for column in frame if column not in (target, *_IDENTIFIERS)]
    categories = [column for column in columns if column in _CODED_CATEGORIES]
    return make_design(frame, target, columns, categories=categories, log_target=log_target)


def prostate_test_rows() -> Bools:
    """True for each of the book's 30 test rows."""
    return np.isin(np.arange(1, 98), _PROSTATE_TEST_ROWS)


def prostate_models() -> tuple[Model, Model]:
    """The lasso and ridge on the book's training rows, at the book's penalties."""
    design, training = example("prostate"), ~prostate_test_rows()
    moments = Folds(design.X[training], design.y[training]).moments
    ridge = decompose(moments)
    alpha = ridge.penalty_for(_PROSTATE_RIDGE_FREEDOM)
    sparse = lasso_weights(moments, np.array(_PROSTATE_LASSO_PENALTY))
    return Model(_PROSTATE_LASSO_PENALTY, 1.0, sparse), Model(alpha, 0.0, ridge.at(alpha))
