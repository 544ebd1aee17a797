"""The numbers and verdicts that `growth`, `sauer`, `perceptron` and `infinite` show."""

from fractions import Fraction

import numpy as np
import pytest

from core.shattering import CLASSES, growth
from tests.labs.scenes import answer_of, check, lab_of, request_of


def shown(lab_id, part, **changes):
    request = request_of(lab_id, **changes)
    found = getattr(request.scene(), part)
    return (found[0] if part == "notes" else found).at(request.step)


def data_of(lab_id, **changes):
    request = request_of(lab_id, **changes)
    return request.scene().data(request.step)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, ["92 of the 1,024", "no 10 points allow more"]),
        ({"n": 3}, ["all 8 labelings", "shattered"]),
        ({"n": 3, "arrangement": "line"}, ["6 of the 8", "only a lower bound"]),
        ({"class": "disc", "arrangement": "circle"}, ["92 of", "only a lower bound", "176"]),
        ({"class": "triangle", "n": 8}, ["254 of the 256", "only a lower bound", "255"]),
        ({"class": "convex", "n": 16}, ["all 65,536"]),
        ({"class": "k_intervals", "k": 3, "n": 7}, ["127 of the 128"]),
    ],
)
def test_growth_says_what_a_count_proves(changes, words):
    answer = answer_of("growth", **changes)
    assert all(word in answer for word in words), answer


def test_growth_chains_the_e_form_only_where_it_holds():
    assert "744" in shown("growth", "formula")
    too_few = {"class": "rectangle", "n": 2}
    assert "3.41" not in shown("growth", "formula", **too_few)
    assert "3.41" in shown("growth", "notes", **too_few)
    assert "no bound" in shown("growth", "notes", **too_few)


@pytest.mark.parametrize(
    ("step", "numbers"),
    [
        (3, ["22 = ", "6 + 2", "}8}"]),
        (5, ["= 14", "B(4, 4) = 15", "= 8", "B(4, 3) = 11"]),
        (6, ["22 = 8 + 12 + 2", "8 + 2×7 + 4", "B(5, 4) = 26"]),
        (9, ["22 = 1 + 5 + 10 + 6", "1 + 5 + 10 + 10 = 26"]),
    ],
)
def test_the_proof_for_lines_on_five_points(step, numbers):
    formula = shown("sauer", "formula", step=step, **{"class": "half_plane"})
    assert all(number in formula for number in numbers), formula


@pytest.mark.parametrize("class_id", CLASSES)
def test_every_table_has_a_whole_proof_and_a_set_for_each_row(class_id):
    for arrangement in growth.ARRANGEMENTS:
        request = request_of("sauer", arrangement=arrangement, **{"class": class_id})
        names = check(request).data(0)["doubled_at"]
        points = growth.points_for(CLASSES[class_id], arrangement, seed=1)[:5]
        assert len(set(names)) == len(names) == CLASSES[class_id].count(points)


@pytest.mark.parametrize("dim", [1, 2, 10])
def test_the_exported_weights_give_the_chosen_labels_exactly(dim):
    data = data_of("perceptron", dim=dim, points="random", labels="011010011101")
    weights = list(map(Fraction, data["w_numerator"], data["w_denominator"], strict=True))
    matrix = np.array([data[f"x{j}"] for j in range(dim + 1)], dtype=object).T
    assert (
        (matrix @ weights).tolist()
        == data["y"]
        == [-1, 1, 1, -1, 1, -1, -1, 1, 1, 1, -1][: dim + 1]
    )


@pytest.mark.parametrize("view", ["extra", "singular"])
@pytest.mark.parametrize("points", ["unit", "random"])
def test_dependent_rows_open_on_an_impossible_labeling_in_every_dimension(view, points):
    answer = request_of("perceptron", view=view, points=points).scene().answer
    assert all("gives these labels" in answer.at(step) for step in range(10))


def test_next_labels_visits_all_sixteen_and_two_are_impossible():
    lab = lab_of("perceptron")
    values, impossible, seen = lab.changed(lab.defaults, {"view": "extra"}), set(), set()
    for _ in range(16):
        values = lab.changed(values, lab.actions[0].apply(values))
        seen.add(values.labels)
        if "gives these labels" in answer_of("perceptron", **values):
            impossible.add(values.labels)
    assert (len(seen), impossible) == (16, {"1001", "0110"})


def test_half_the_labelings_fit_at_the_capacity():
    assert "2,097,152 of the 4,194,304" in answer_of("perceptron", view="count", dim=10, n=22)


def test_the_frequency_spells_the_labels():
    assert "1 + 4 + 32 =" in shown("infinite", "formula")
    assert "333}" in shown("infinite", "formula", n=8, labels="10011010")


def test_both_classes_fit_the_most_points_though_doubles_do_not():
    data = data_of("infinite", n=200)
    positive = data["label"] > 0
    assert (data["in_hull"] == positive).all() and ((data["sin_wx"] > 0) == positive).all()
    lost = (data["positive_in_doubles"] != positive).sum()
    assert lost and f"{lost} wrong" in answer_of("infinite", n=200, doubles=True)
    assert "still gets every label right" in answer_of("infinite", n=50, doubles=True)
