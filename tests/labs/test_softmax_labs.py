"""The numbers that the softmax labs show."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import datasets
from tests.labs.scenes import answer_of, lab_of, request_of
from ui.live import Live


def test_the_probe_reads_what_scikit_learn_predicts_at_that_place_on_the_axes():
    table = datasets.load("penguins").dropna(subset="bill_length_mm")
    X, species = table[["bill_length_mm", "bill_depth_mm"]].to_numpy(), table["species"]
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=3, tol=1e-10)).fit(X, species)
    request = request_of("regions", penalty=3, probe=[(600, 450, 0)])
    scene = request.scene()
    chart, probe = scene.main[0], []
    for axis, place in ((chart.x, 600), (chart.y, 450)):
        probe.append(np.interp(place, axis["tickvals"], np.array(axis["ticktext"], dtype=float)))
    rows = scene.main[1].blocks[0].rows
    expected = model.predict_proba([probe])[0]
    assert [row[2].at(request.step) for row in rows] == [f"{p:.1%}" for p in expected]

    own = model.predict_log_proba(X)[np.arange(len(X)), species.factorize(sort=True)[0]]
    answer = scene.answer.at(request.step)
    assert f"−{-own.sum():.2f}" in answer
    assert f"{model.score(X, species):.1%}" in answer
    assert scene.data(request.step)["p_Gentoo"] == pytest.approx(
        model.predict_proba(X)[:, 2], abs=1e-6
    )


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"data": "blobs", "classes": 3, "spread": 0.5}, "are separable, so no finite maximum"),
        ({"data": "iris"}, "partly separable, so no finite maximum"),
        ({"penguins": "bill_depth-body_mass"}, "partly separable"),
        ({}, "log-likelihood is −23.95"),
    ],
)
def test_separation_is_named_where_there_is_no_penalty(settings, said):
    assert said in answer_of("regions", penalty=0, **settings)
    assert "separable" not in answer_of("regions", penalty=0.001, **settings)


def test_the_separated_classes_are_named():
    (note,) = request_of("regions", data="iris").scene().notes
    assert note.endswith("Setosa | Versicolor; Setosa | Virginica")


def test_two_classes_show_the_logistic_function():
    assert r"\frac{1}{1 + e^" in request_of("regions", data="blobs", classes=2).scene().formula.at(
        0
    )


def test_the_mistaken_likelihood_prefers_a_model_that_knows_nothing():
    facts = lab_of("regions").mistakes[0].facts()
    assert facts["blank"] == f"−{342 * 3 * np.log(3):,.0f}"
    curve = request_of("regions", mistaken=True).scene().main[1].blocks[1].traces[0]["y"]
    assert (np.diff(curve) > 0).all()


@pytest.mark.parametrize(("moved", "still"), [("all", True), ("one", False)])
def test_only_a_common_shift_leaves_the_regions_and_the_likelihood_still(moved, still):
    scene = request_of("invariance", moved=moved, vector="own").scene()
    assert any(isinstance(trace["x"], Live) for trace in scene.main[1].traces) != still
    assert (np.ptp(scene.data(0)["log_likelihood"]) < 1e-10) == still


def test_pinning_reaches_the_reduced_form_unless_there_is_a_penalty():
    request = request_of("invariance", **lab_of("invariance").actions[0].apply(None))
    scene = request.scene()
    assert "the same model has only $k - 1 = 2$ of its vectors free" in scene.answer.at(
        request.step
    )
    assert [cell.at(request.step) for cell in scene.more[0][0].rows[-1][1:]] == ["0.00"] * 3
    assert "another model" in answer_of("invariance", amount=1, penalty=10)


def test_separable_classes_get_a_stated_penalty():
    assert "λ = 0.1 is used" in request_of("invariance", data="iris").scene().notes[0]


@pytest.mark.parametrize(
    ("offset", "said"),
    [(0, "both ways"), (706, "both ways"), (707, "∞/∞"), (-746, "0.5714"), (-760, "0/0")],
)
def test_the_plain_formula_fails_at_both_ends(offset, said):
    answer = answer_of("invariance", view="overflow", offset=offset)
    assert said in answer
    assert "0.6652" in answer


@pytest.mark.parametrize(("lab", "right"), [("regions", "endless"), ("invariance", "unpenalised")])
def test_the_questions_answers(lab, right):
    assert lab_of(lab).questions[0].solve()[0] == right


def test_a_far_probe_is_never_certain():
    assert "probability >99.9%" in answer_of("regions", penalty=0, probe=[(0, 1000, 0)])
