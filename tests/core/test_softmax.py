import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import expit
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from core import softmax
from core.errors import InvalidInputError, TooLargeError
from tests.reference import cases

PENGUINS = softmax.measured("penguins", "bill_length_mm", "bill_depth_mm")
IRIS = softmax.measured("iris", "petal_length_cm", "petal_width_cm")
BOX = np.array([[-3.0, -2.0], [4.0, 2.5]])
thetas = st.integers(2, 6).flatmap(
    lambda k: arrays(float, (k, 3), elements=st.integers(-80, 80).map(lambda n: n / 8))
)


def predicted(theta, X):
    return softmax.probabilities(softmax.class_scores(theta, X))


def scikit_learn(X, labels, alpha):
    return LogisticRegression(alpha=alpha, solver="newton-cholesky", tol=1e-13).fit(X, labels)


@pytest.mark.parametrize("case", cases("softmax", "softmax"))
def test_reference_probabilities(case):
    assert softmax.probabilities(**case["inputs"]) == pytest.approx(case["value"], rel=1e-12)


@pytest.mark.parametrize("case", cases("softmax", "log_likelihood"))
def test_reference_log_likelihoods(case):
    scores, label = case["inputs"]["scores"], case["inputs"]["label"]
    correct = softmax.log_likelihood(scores, label)
    assert isinstance(correct, float)
    assert correct == pytest.approx(case["value"]["correct"], rel=1e-9)
    assert softmax.mistaken_log_likelihood(scores) == pytest.approx(case["value"]["mistaken"])


@pytest.mark.parametrize("case", cases("softmax", "score_gradient"))
def test_reference_gradients(case):
    gradient = softmax.score_gradient(case["inputs"]["scores"], case["inputs"]["label"])
    assert gradient == pytest.approx(case["value"], rel=1e-9)


def test_huge_scores_break_only_the_naive_formula():
    assert softmax.probabilities([1000, 0]).tolist() == [1, 0]
    scores = [[1000, 0], [-1000, -1001], [1, 2]]
    naive, safe = (
        softmax.evaluate(scores, subtract_largest=s).probabilities for s in (False, True)
    )
    assert np.isnan(naive[:2, 0]).all()
    assert naive[2] == pytest.approx(safe[2])
    assert safe == pytest.approx(softmax.probabilities(scores))


@given(st.lists(st.floats(-2000, 2000), min_size=1, max_size=6))
def test_probabilities_agree_with_mpmath(scores):
    powers = [mpmath.exp(score) for score in scores]
    exact = [float(power / sum(powers)) for power in powers]
    assert softmax.probabilities(scores) == pytest.approx(exact, rel=1e-11, abs=1e-300)


def test_a_tie_for_the_largest_score_is_not_counted_right():
    assert softmax.accuracy([[2, 1], [1, 1], [0, 3], [0, 3]], [0, 0, 0, 1]) == 0.5
    assert softmax.accuracy([0, 3], 1) == 1


@pytest.mark.parametrize("sample", [PENGUINS, IRIS, softmax.blobs(6, 0.7)])
@pytest.mark.parametrize("penalty", [0.001, 1, 1000])
def test_penalised_fits_agree_with_scikit_learn(sample, penalty):
    theta = softmax.fit(sample.X, sample.labels, penalty)
    model = scikit_learn(sample.X, sample.labels, penalty)
    assert predicted(theta, sample.X) == pytest.approx(model.predict_proba(sample.X), abs=1e-9)
    assert theta[:, 1:] == pytest.approx(model.coef_, abs=1e-6)


def test_the_unpenalised_fit_agrees_with_scikit_learn_in_any_units():
    expected = scikit_learn(PENGUINS.X, PENGUINS.labels, 0).predict_proba(PENGUINS.X)
    for X in (PENGUINS.points, PENGUINS.points * [1e6, 1e-6] + [1e9, 0]):
        assert predicted(softmax.fit(X, PENGUINS.labels), X) == pytest.approx(expected, abs=1e-9)


def test_two_classes_are_logistic_regression():
    sample = softmax.blobs(2, 1.5)
    X, labels = sample.X, sample.labels
    logistic = scikit_learn(X, labels, 1).predict_proba(X)
    pinned = softmax.fit(X, labels, 1, pinned=True)
    assert expit(softmax.class_scores(pinned, X)[:, 0]) == pytest.approx(logistic[:, 0], abs=1e-9)
    assert predicted(softmax.fit(X, labels, 2), X) == pytest.approx(logistic, abs=1e-9)


@pytest.mark.parametrize("sample", [PENGUINS, *(softmax.blobs(k, 1.5) for k in range(2, 7))])
def test_the_two_parameterisations_agree_until_a_penalty_parts_them(sample):
    X, labels = sample.X, sample.labels
    free, pinned = (softmax.fit_path(X, labels, [0, 5], pinned=pin) for pin in (False, True))
    assert not pinned[:, -1].any()
    assert softmax.pin_last(free[0]) == pytest.approx(pinned[0], abs=1e-10)
    gaps = softmax.probability_gap(free, pinned, X)
    assert gaps[0] < 1e-10 < 0.01 < gaps[1]


@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(-8, 12), st.booleans())
def test_the_gradient_vanishes_on_degenerate_designs(seed, classes, power, pinned):
    rng = np.random.default_rng(seed)
    labels = np.append(np.arange(classes), rng.integers(classes, size=rng.integers(12)))
    columns = rng.integers(-2, 3, (len(labels), 2))
    X = np.column_stack([columns, columns.sum(axis=1), np.full(len(labels), 0.1)])
    theta = softmax.fit(X, labels, 10.0**power, pinned=pinned)
    gradient = softmax.score_gradient(softmax.class_scores(theta, X), labels).T
    balance = gradient @ X - 10.0**power * theta[:, 1:]
    assert gradient.sum(axis=1) == pytest.approx(0, abs=1e-9)
    assert balance[: classes - pinned] == pytest.approx(0, abs=1e-9)


@given(thetas, arrays(float, 3, elements=st.floats(-50, 50)))
def test_a_common_shift_changes_no_probability(theta, vector):
    moved = softmax.shift(theta, vector, [-1, 0.5, 2])
    assert moved[2] - theta == pytest.approx(np.tile(2 * vector, (len(theta), 1)), abs=1e-12)
    assert softmax.probability_gap(moved, theta, IRIS.X).max() < 1e-10


def test_shifting_one_class_does():
    moved = softmax.shift([[1, 0], [2, 0], [3, 0]], [1, 0], only=0)
    assert moved.tolist() == [[2, 0], [2, 0], [3, 0]]
    assert softmax.penalty_term([[9, 1, 2], [9, 0, -2]], 3) == 13.5


def depth_inside(polygon, points):
    """How far each point is within an anticlockwise convex polygon; negative outside it."""
    if len(polygon) < 3:
        return np.full(len(points), -np.inf)
    edges = np.roll(polygon, -1, axis=0) - polygon
    lengths = np.hypot(*edges.T)
    real = lengths > 1e-9
    inward = edges[real, ::-1] * [-1, 1] / lengths[real, None]
    return ((points[:, None] - polygon[real]) * inward).sum(axis=2).min(axis=1, initial=1)


@given(thetas)
def test_regions_hold_the_points_they_should(theta):
    points = np.random.default_rng(0).uniform(*BOX, (400, 2))
    p, levels = predicted(theta, points), [0.3, 0.5, 0.99]
    wins, confident = (
        softmax.decision_regions(theta, BOX),
        softmax.confident_regions(theta, BOX, levels),
    )
    for j in range(len(theta)):
        assert np.array_equal(depth_inside(wins[j], points) > 0, p[:, j] >= p.max(axis=1))
        for level, polygon in zip(levels, confident[j], strict=True):
            depth = depth_inside(polygon, points)
            assert (depth[p[:, j] > level] > 0).all()
            assert (p[depth > 0.02, j] > level - 1e-12).all()


@pytest.mark.parametrize("seed", range(20))
def test_boundaries_are_the_inner_edges_of_the_regions(seed):
    theta = np.random.default_rng(seed).normal(size=(2 + seed % 5, 3))
    segments = [ends for ends in softmax.boundaries(theta, BOX) if len(ends)]
    for ends in segments:
        ranked = np.sort(softmax.class_scores(theta, ends))
        assert ranked[:, -1] == pytest.approx(ranked[:, -2])

    def perimeters(polygons):
        return sum(np.hypot(*(p - np.roll(p, 1, axis=0)).T).sum() for p in polygons)

    inner = perimeters(softmax.decision_regions(theta, BOX)) - 2 * np.ptp(BOX, axis=0).sum()
    assert perimeters(segments) == pytest.approx(inner)


def test_classes_with_the_same_weights_have_no_boundary():
    assert softmax.boundaries([[1, 2, 3], [0, 2, 3]], BOX)[0].size == 0


@given(st.lists(st.sampled_from([1e-9, 1e-3, 0.01, 0.1, 1, 1 + 1e-15, 2, 3, 5, 1e90])))
def test_a_path_is_its_single_fits_however_its_penalties_are_spaced(penalties):
    path = softmax.fit_path(IRIS.X, IRIS.labels, penalties)
    assert len(path) == len(penalties)
    for theta, penalty in zip(path, penalties, strict=True):
        alone = softmax.fit(IRIS.X, IRIS.labels, penalty)
        assert softmax.probability_gap(theta, alone, IRIS.X) < 1e-9


def test_regions_of_a_path_are_those_of_its_fits():
    path = softmax.fit_path(IRIS.X, IRIS.labels, [0.01, 1000, 1])
    together = softmax.confident_regions(path, BOX, [0.5, 0.9])
    assert together.shape == (3, 3, 2)
    assert len(together[1, 0, 1]) == 0
    assert together[2, 1, 0] == pytest.approx(softmax.confident_regions(path[2], BOX, 0.5)[1, 0])


def test_the_bundled_samples():
    assert PENGUINS.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert np.bincount(PENGUINS.labels).tolist() == [151, 68, 123]
    assert np.array_equal(IRIS.points, load_iris().data[:, 2:])
    assert np.array_equal(IRIS.labels, load_iris().target)
    assert PENGUINS.in_units(PENGUINS.X) == pytest.approx(PENGUINS.points)
    assert np.array_equal(softmax.blobs(4, seed=3).points, softmax.blobs(4, seed=3).points)


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("out_of_range", lambda: softmax.probabilities([np.nan, 0])),
        ("wrong_shape", lambda: softmax.probabilities([])),
        ("out_of_range", lambda: softmax.log_likelihood([1, 2], 2)),
        ("wrong_shape", lambda: softmax.log_likelihood([[1, 2]], [0, 1])),
        ("wrong_shape", lambda: softmax.class_scores([[1, 2]], [[1, 2]])),
        ("wrong_shape", lambda: softmax.fit([1, 2], [0, 1], 1)),
        ("empty_class", lambda: softmax.fit([[1], [2], [3]], [0, 2, 2], 1)),
        ("empty_class", lambda: softmax.fit([[1], [2]], [0, 0], 1)),
        ("out_of_range", lambda: softmax.fit([[1], [2]], [0, 1], -1)),
        ("out_of_range", lambda: softmax.decision_regions(np.eye(3), [[0, 0], [0, 1]])),
        ("out_of_range", lambda: softmax.blobs(7)),
        ("unknown_id", lambda: softmax.measured("iris", "species", "petal_width_cm")),
    ],
)
def test_bad_input_is_refused(code, call):
    with pytest.raises(InvalidInputError) as raised:
        call()
    assert raised.value.code == code


def test_a_problem_past_the_limit_is_refused():
    with pytest.raises(TooLargeError):
        softmax.fit(np.eye(100), np.arange(100) % 2, 1)
