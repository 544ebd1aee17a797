"""The numbers that the labs hoeffding, coins, tightness and holdout show."""

import math

import numpy as np
import pytest

from tests.labs.scenes import answer_of, lab_of, request_of


def data_of(lab_id, **changes):
    request = request_of(lab_id, **changes)
    return request.scene().data(request.step), request.step


def formula_of(lab_id, **changes):
    request = request_of(lab_id, **changes)
    return request.scene().formula.at(request.step)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("lab_id", "changes", "shown"),
    [
        ("hoeffding", {"n": 100, "e_out": 0.5, "epsilon": 0.1}, ["0.0569", "0.271"]),
        ("hoeffding", {"view": "die", "n": 1}, ["2.50", "6.80"]),
        ("hoeffding", {"n": 1000, "e_out": 0.01, "epsilon": 0.5}, ["10⁻³⁰⁰"]),
        ("coins", {}, ["1,000", "0.0376"]),
        ("coins", {"epsilon": 0.5}, ["0.624"]),
        ("coins", {"flips": 100}, ["0.339"]),
        ("holdout", {"view": "duel"}, ["21.6%"]),
        ("holdout", {"view": "duel", "held": 100}, ["4.2%"]),
    ],
)
def test_the_answer_quotes_the_known_values(lab_id, changes, shown, language):
    answer = answer_of(lab_id, language, **changes)
    assert all(number in answer for number in shown), answer


@pytest.mark.parametrize(
    ("lab_id", "vacuous", "telling"),
    [
        ("hoeffding", {"n": 5}, {"n": 100}),
        ("coins", {"coins": 13}, {"coins": 12}),
        ("coins", {"coins": 1, "epsilon": 0.1}, {"coins": 1}),
        ("tightness", {"bound": "vc"}, {"k": 2}),
        ("tightness", {"view": "gap", "size": 50}, {"view": "gap"}),
        ("holdout", {"m": 40}, {}),
    ],
)
def test_a_bound_above_one_is_called_vacuous(lab_id, vacuous, telling):
    assert "vacuous" in answer_of(lab_id, **vacuous)
    assert "vacuous" not in answer_of(lab_id, **telling)


def test_the_formula_never_claims_a_bound_that_picking_has_broken():
    settings = {"n": 10, "epsilon": 0.3, "e_out": 0.5}
    assert r"\le\;" in formula_of("hoeffding", **settings)
    assert r"\le\;" not in formula_of("hoeffding", **settings, best_of=10)


def test_picking_breaks_hoeffding_from_eight_coins_and_never_the_union_bound():
    data, _ = data_of("coins")
    assert data["coins"][data["best"] > data["hoeffding"]][0] == 8
    assert (data["best"] <= data["some"] + 1e-15).all()
    assert (data["some"] <= data["union"]).all()


def test_the_least_sample_error_is_not_the_best():
    data, _ = data_of("tightness")
    assert data["k"][data["bound"].argmin()] == data["k"][data["mean_e_out"].argmin()] == 2
    assert data["e_out"][data["e_in"].argmin()] > data["e_out"].min() + 0.03
    assert (data["e_out"] <= data["bound"]).all()


def test_the_bound_at_k_is_the_formula_shown():
    data, step = data_of("tightness", k=3)
    growth = sum(math.comb(200, i) for i in range(7))
    penalty = math.sqrt(2 * math.log(growth) / 200) + math.sqrt(math.log(20 / 0.05) / 400)
    assert data["bound"][step] == pytest.approx(data["e_in"][step] + penalty)


def test_each_measured_gap_is_under_its_bound():
    data, _ = data_of("tightness", view="gap")
    assert (data["noisy_gap_upper"] < data["vc"]).all()
    assert (data["clean_gap_upper"] < data["blumer"]).all()


def test_gamma_uses_the_examples_that_are_really_held_out():
    data, step = data_of("holdout", classes=3)
    assert data["gamma"][step] == pytest.approx(0.09557404566915637)
    data, _ = data_of("holdout", m=33)
    np.testing.assert_allclose(data["gamma"], np.sqrt(math.log(24 / 0.05) / (2 * data["held_out"])))


def test_the_worse_model_stays_worse():
    values = request_of("holdout", view="duel", better=0.4).values
    assert (values.better, values.worse) == (0.4, 0.41)


@pytest.mark.parametrize(
    ("lab_id", "right"),
    [("hoeffding", "tenth"), ("coins", "likely"), ("tightness", "inverse"), ("holdout", "less")],
)
def test_each_question_has_the_answer_that_its_text_explains(lab_id, right):
    assert [question.solve()[0] for question in lab_of(lab_id).questions] == [right]


def test_only_a_certain_miss_reads_as_certain():
    rare = {"e_out": 0.01, "epsilon": 0.01, "best_of": 10}
    assert "**>0.999**" in answer_of("hoeffding", n=55, **rare)
    assert r"\approx 1.000" in formula_of("hoeffding", n=55, **rare)
    assert "**1.00" in answer_of("hoeffding", n=1, **rare)
