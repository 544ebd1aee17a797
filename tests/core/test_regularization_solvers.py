import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.linear_model import Lasso, Ridge

from core import regularization as reg
from core.errors import InvalidInputError
from core.regularization import homotopy, lasso, ridge
from core.regularization.moments import moments_of
from tests.reference import cases


def assert_optimal(X, y, smallest_share=0.0):
    """The optimality conditions, from the residuals, at every knot and between every two."""
    largest = np.abs(y @ X).max() / len(X)
    path = reg.lasso_knots(X, y, smallest_share * largest)
    alphas = np.concatenate([path.knots, (path.knots[1:] + path.knots[:-1]) / 2])
    weights = path.at(alphas)
    correlations = (y - weights @ X.T) @ X / len(X)
    assert (np.abs(correlations) <= alphas[:, None] + 1e-9 * largest).all()
    slack = correlations - alphas[:, None] * np.sign(weights)
    assert (np.abs(slack[weights != 0]) <= 1e-9 * largest).all()
    return path


def random_problem(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    return X, X[:, :3].sum(axis=1) + rng.normal(size=rows)


@pytest.mark.parametrize("case", cases("lasso", "lasso_solution"))
def test_lasso_matches_exact_fractions(case):
    X, y, penalty = (case["inputs"][key] for key in ("X", "y", "lambda"))
    weights = reg.lasso_path(X, y, [penalty / len(y)])
    np.testing.assert_allclose(weights, [case["value"]["theta"]], rtol=1e-9, atol=0)


@pytest.mark.parametrize("shape", [(60, 8), (20, 50), (12, 50)])
def test_paths_match_scikit_learn_for_penalties_in_any_order(shape):
    X, y = random_problem(*shape)
    alphas = [0.05, 50.0, 0.4, 0.01]
    for alpha, l1, l2 in zip(
        alphas, reg.lasso_path(X, y, alphas), reg.ridge_path(X, y, alphas), strict=True
    ):
        sparse = Lasso(alpha, fit_intercept=False, tol=1e-13, max_iter=10**6).fit(X, y)
        np.testing.assert_allclose(l1, sparse.coef_, atol=1e-8)
        np.testing.assert_allclose(l2, Ridge(alpha * len(y), fit_intercept=False).fit(X, y).coef_)


def test_tied_columns_enter_together():
    X, y = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [2, 0, 0, -2]
    np.testing.assert_allclose(reg.lasso_path(X, y, 0.1), [0.9, 0.9])
    alphas, columns, directions = reg.lasso_knots(X, y).events()
    assert (alphas.tolist(), columns.tolist(), directions.tolist()) == ([1, 1], [0, 1], [1, 1])


def test_centring_leaves_the_intercept_out_of_the_penalty():
    X, y = np.array([[1.0], [2], [3]]), np.array([13.0, 12, 11])
    assert reg.lasso_path(X - X.mean(), y - y.mean(), 0.1) == pytest.approx([-0.85])


@settings(max_examples=400)
@given(st.data(), st.integers(1, 8), st.integers(1, 12))
def test_lasso_is_optimal_on_small_tied_designs(data, rows, columns):
    X = data.draw(arrays(float, (rows, columns), elements=st.integers(-1, 1), fill=st.nothing()))
    assert_optimal(X, data.draw(arrays(float, rows, elements=st.integers(-2, 2))))


@given(st.integers(0, 10**6), st.integers(4, 40))
def test_lasso_is_optimal_with_copies_sums_and_one_hot_blocks(seed, rows):
    rng = np.random.default_rng(seed)
    X, y = random_problem(rows, 5, seed)
    blocks = [np.eye(levels)[rng.integers(levels, size=rows)] for levels in (2, 3, 6)]
    raw = np.column_stack([X, X[:, 0], -X[:, 1], X.sum(axis=1), np.zeros(rows), *blocks])
    assert_optimal(raw, y)
    assert_optimal(reg.standardize(raw)[1], y - y.mean())


@given(st.integers(0, 10**6), st.integers(3, 12))
def test_lasso_is_optimal_with_rounded_copies(seed, decimals):
    X, y = random_problem(30, 6, seed)
    assert_optimal(np.column_stack([X, X[:, :3].round(decimals)]), y, smallest_share=1e-4)


@given(st.integers(0, 10**6), st.integers(10, 70), st.sampled_from([2, 4]))
def test_lasso_is_optimal_on_wide_smooth_columns(seed, rows, width):
    normal = np.random.default_rng(seed).standard_normal
    X = reg.standardize(np.sin(np.outer(normal(rows), 10 * normal(width * rows))))[1]
    y = X[:, :3] @ normal(3) + normal(rows)
    assert_optimal(X, y - y.mean(), smallest_share=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_a_walk_that_diverges_at_no_penalty_is_refused_and_never_crashes(seed):
    normal = np.random.default_rng(seed).standard_normal
    X = np.sin(np.outer(normal(32), 10 * normal(64 + 64 * (seed % 2))))
    y = normal(32)
    try:
        weights = reg.lasso_path(X, y, 0.0)
    except InvalidInputError as refusal:
        assert refusal.code == "ill_conditioned"
    else:
        assert np.abs((y - X @ weights) @ X).max() < 1e-8 * np.abs(y @ X).max()


def test_lasso_is_optimal_on_ames_down_to_least_squares():
    design = reg.example("ames", log_target=True)
    assert_optimal(reg.standardize(design.X)[1], design.y - design.y.mean())


def test_diabetes_knots_are_those_of_lars():
    design = reg.example("diabetes")
    alphas, columns, directions = reg.fit_paths(design.X, design.y).events
    published = [949.435, 889.316, 452.901, 316.074, 130.131, 88.782, 68.965, 19.981]
    published += [5.477, 5.089, 2.182, 1.310]
    np.testing.assert_allclose(alphas * np.sqrt(442), published, atol=0.01)
    order = ["bmi", "s5", "bp", "s3", "sex", "s6", "s1", "s4", "s2", "age", "s3", "s3"]
    assert [design.names[column] for column in columns] == order
    assert directions.tolist() == [1] * 10 + [-1, 1]


def test_a_wrong_result_and_an_endless_walk_are_refused(monkeypatch):
    X, y = random_problem(30, 6)
    alphas = np.array([0.1])
    with pytest.raises(InvalidInputError, match="ill conditioned"):
        lasso.verified_at(reg.lasso_knots(X, y * (1 + 1e-7)), moments_of(X, y), alphas)
    monkeypatch.setattr(homotopy, "_STEPS_PER_COLUMN", 0)
    with pytest.raises(InvalidInputError, match="ill conditioned"):
        reg.lasso_path(X, y, alphas)


@pytest.mark.parametrize("shape", [(40, 6), (6, 15)])
def test_ridge_has_the_hat_matrix_trace_and_ends_at_the_least_norm_fit(shape):
    X, y = random_problem(*shape)
    X[:, -1] = X[:, 0]
    path = ridge.decompose(moments_of(X, y))
    for weights in (path.at(0.0), reg.ridge_path(X, y, 0.0)):
        np.testing.assert_allclose(weights, np.linalg.lstsq(X, y)[0], atol=1e-10)
    alpha = path.penalty_for(2.5)
    hat = X @ np.linalg.solve(X.T @ X + len(X) * alpha * np.eye(shape[1]), X.T)
    assert np.trace(hat) == pytest.approx(2.5)
    np.testing.assert_allclose(X @ path.at(alpha), hat @ y)


def test_ridge_keeps_a_column_on_a_far_smaller_scale():
    X = random_problem(30, 2)[0] * [1e5, 1e-4]
    np.testing.assert_allclose(reg.ridge_path(X, X @ [1e-5, 1e4], 0.0), [1e-5, 1e4], rtol=1e-6)


@pytest.mark.parametrize("solve", [reg.lasso_path, reg.ridge_path])
def test_nothing_to_explain_gives_zeros(solve):
    assert solve(np.zeros((3, 2)), [1, 2, 3], [0, 1]).tolist() == [[0, 0], [0, 0]]
    assert solve(np.eye(2), [0, 0], [0, 1]).tolist() == [[0, 0], [0, 0]]
    assert solve(np.eye(2), [1, 2], []).shape == (0, 2)


@pytest.mark.parametrize("solve", [reg.lasso_path, reg.ridge_path])
@pytest.mark.parametrize(
    ("X", "y", "alpha"),
    [
        ([[np.nan], [1]], [0, 1], 1),
        ([[np.inf, 1, 2]], [0], 1),
        ([[1e200], [1]], [1, 1], 1),
        ([[1], [2]], [1, np.nan], 1),
        ([[1], [2]], [1], 1),
        ([1, 2], [1, 2], 1),
        ([[1], [2]], [1, 2], -1),
    ],
)
def test_bad_input_is_refused(solve, X, y, alpha):
    with pytest.raises(InvalidInputError):
        solve(X, y, [alpha])
