from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from core import softmax
from core.errors import InvalidInputError


def test_separable_classes_have_no_fit():
    X, labels = [[-2], [-1], [1], [2]], [0, 0, 1, 1]
    with pytest.raises(InvalidInputError) as raised:
        softmax.fit(X, labels)
    assert (raised.value.code, raised.value.facts) == ("separable_classes", {"kind": "complete"})
    assert softmax.log_likelihood_supremum(X, labels) == 0


@pytest.mark.parametrize(("gap", "kind"), [(1e-6, "complete"), (0, "partial"), (-1e-6, "none")])
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_hair_decides_in_any_unit(gap, kind, unit):
    X = unit * np.array([[-1], [0.3], [0.3 + gap], [1]])
    assert softmax.separation(X, [0, 0, 1, 1]).kind == kind


def test_a_huge_fit_is_not_taken_for_separation():
    X, labels = [[-1], [-1e-4], [1e-6], [-1e-6], [1e-4], [1]], [0, 0, 0, 1, 1, 1]
    theta = softmax.fit(X, labels)
    assert abs(theta[0, 1]) > 1e4
    gradient = softmax.score_gradient(softmax.class_scores(theta, X), labels)
    assert np.abs(gradient.T @ X).max() < 1e-13


def test_points_on_the_dividing_line_keep_their_coin_toss():
    X, labels = [[-1], [0], [0], [1]], [0, 0, 1, 1]
    assert softmax.separation(X, labels).pairs == ()
    assert softmax.log_likelihood_supremum(X, labels) == pytest.approx(2 * np.log(0.5))


def test_a_class_that_no_line_cuts_off_can_still_be_separated():
    assert softmax.separation([[0], [1], [2]], [0, 1, 2]).kind == "complete"


def test_classes_that_are_separable_in_pairs_only_have_a_fit():
    wedge = np.append(1, 1 + 20 * np.exp(1j * np.radians([25, 145])))
    pinwheel = np.outer(np.exp(1j * np.radians([0, 120, 240])), wedge).ravel()
    X, labels = np.column_stack([pinwheel.real, pinwheel.imag]), np.repeat([0, 1, 2], 3)
    for first, second in combinations(range(3), 2):
        kept = (labels == first) | (labels == second)
        assert softmax.separation(X[kept], labels[kept] == first).kind == "complete"
    assert softmax.separation(X, labels).kind == "none"


def test_setosa_stands_apart_and_the_other_irises_set_the_supremum():
    iris = softmax.measured("iris", "petal_length_cm", "petal_width_cm")
    found = softmax.separation(iris.X, iris.labels)
    assert (found.kind, found.pairs) == ("partial", ((0, 1), (0, 2)))
    X, labels = iris.X[50:], iris.labels[50:] - 1
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-13).fit(X, labels)
    expected = model.predict_log_proba(X)[np.arange(100), labels].sum()
    assert softmax.log_likelihood_supremum(iris.X, iris.labels) == pytest.approx(
        expected, rel=1e-10
    )


def strictly_separated_by_integers(points, labels):
    """Two classes that span the plane: the cone's edges are lines through two of the points."""
    rows = np.insert(points, 0, 1, axis=1) * (2 * labels - 1)[:, None]
    strict = np.zeros(len(rows), dtype=bool)
    for first, second in combinations(rows, 2):
        for margins in np.outer([1, -1], rows @ np.cross(first, second)):
            if (margins >= 0).all():
                strict |= margins > 0
    return strict


def labelled_grid_points(classes):
    point = st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, classes - 1))
    return st.lists(point, min_size=1, max_size=7).map(
        lambda rows: np.array(rows + [(2 * j % 5, j, j) for j in range(classes)])
    )


@given(labelled_grid_points(2))
def test_two_classes_agree_with_exact_geometry(rows):
    points, labels = rows[:, :2], rows[:, 2]
    assume(np.linalg.matrix_rank(points - points[0]) == 2)
    found = softmax.separation(0.1 * points + 4.3, labels)  # decimals, as measurements are
    assert np.array_equal(
        found.ruled_out.any(axis=1), strictly_separated_by_integers(points, labels)
    )


@given(st.integers(2, 4).flatmap(labelled_grid_points))
def test_the_direction_is_a_witness_and_weak_penalties_approach_the_supremum(rows):
    X, labels = rows[:, :2], rows[:, 2]
    found = softmax.separation(X, labels)
    scores = softmax.class_scores(found.direction, X)
    margins = scores[np.arange(len(X)), labels, None] - scores
    assert (margins[found.ruled_out] > 1 - 1e-9).all()
    assert margins[~found.ruled_out] == pytest.approx(0, abs=1e-9)

    nearly = softmax.class_scores(softmax.fit(X, labels, 1e-9), X)
    shortfall = softmax.log_likelihood_supremum(X, labels) - softmax.log_likelihood(nearly, labels)
    assert -1e-12 < shortfall < 1e-4
