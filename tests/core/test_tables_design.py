"""From a table to a regression problem."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import OneHotEncoder

from core import datasets, tables
from core.errors import CoreError
from tests.core.files import notes, read

ROWS = 24
RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=ROWS), np.sort(RANDOM.uniform(1, 9, ROWS))
COUNT = np.arange(1, ROWS + 1)


def design(extra, **options):
    return tables.make_design(pd.DataFrame(extra | {"x": X, "y": Y}), "y", **options)


def saved_and_read(columns):
    return read(pd.DataFrame(columns | {"x": X, "y": Y}).to_csv(index=False)).frame


def test_ames_is_encoded_as_scikit_learn_does():
    ames = datasets.load("ames")
    made = tables.make_design(ames, "price")
    assert made.set_aside == {"Order": "row_number", "PID": "identifier"}
    one_hot = np.array([level is not None for level in made.levels])
    numbers = ames.select_dtypes("number").drop(columns=["Order", "PID", "price"])
    text = ames.select_dtypes("str").fillna("").map(lambda label: label.strip().lower())
    np.testing.assert_array_equal(made.X[:, ~one_hot], numbers)
    np.testing.assert_array_equal(
        made.X[:, one_hot], OneHotEncoder(drop="if_binary").fit_transform(text).toarray()
    )
    assert made.X[:, made.names.index("Pool.QC = ∅")].sum() == ames["Pool.QC"].isna().sum()


@pytest.mark.parametrize(
    "name", ["", "Unnamed: 0", "Id", "ID", "PassengerId", "No.", "Lfd. Nr.", "序号"]
)
def test_a_row_number_is_set_aside(name):
    made = tables.make_design(saved_and_read({name: COUNT}), "y")
    assert (made.names, list(made.set_aside.values())) == (("x",), ["row_number"])


def test_the_index_that_r_read_back_is_set_aside_but_the_x_of_a_plot_is_kept():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(ROWS, 3)), columns=["a", "b", "price"])
    frame.insert(0, "X", np.arange(1, ROWS + 1))
    assert tables.make_design(frame, "price").set_aside == {"X": "row_number"}
    assert "X" in tables.make_design(frame[["X", "a", "price"]], "price").names
    assert "X" in tables.make_design(frame.rename(columns={"price": "Y"}), "Y").names
    assert "X" in tables.make_design(frame.assign(X=2 * frame.X), "price").names


@pytest.mark.parametrize("name", ["dose", "paid", "number of rooms", "year"])
def test_a_count_with_a_real_name_is_kept(name):
    assert name in design({name: COUNT}).names


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        ([0.1] * ROWS, "constant"),
        ([0.3, 0.1 + 0.2] * 12, "constant"),
        (["a", "A"] * 12, "constant"),
        ([np.nan] * ROWS, "empty"),
        (X * 1e200, "extreme"),
        (X * 1e-200, "extreme"),
        (Y, "copy_of_target"),
        ([f"person {min(row, 22)}" for row in COUNT], "identifier"),
        ([f"{row % 12}.5" for row in COUNT[1:]] + ["oops"], "mixed"),
        (pd.date_range("2024-01-01", periods=ROWS, tz="UTC"), "date"),
    ],
)
def test_columns_that_cannot_help(column, reason):
    assert design({"c": column}).set_aside == {"c": reason}


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%Y%m%d", "%Y%m%dT000000"),
        *("%d-%b-%y", "%B %d, %Y", "%a, %d %b %Y", "%b-%y", "%Y-%m", "%Y年%m月%d日", "%Y Q1"),
        *("%Y-%m-%dT%H:%M:%S+02:00", "%m/%d/%Y %I:%M %p", "%d:%m"),
    ],
)
def test_a_date_is_neither_a_category_nor_a_number(spelling):
    days = pd.date_range("2023-11-03", periods=ROWS // 2, freq="40D").repeat(2)
    frame = saved_and_read({"sold": [day.strftime(spelling) for day in days]})
    assert tables.make_design(frame, "y").set_aside == {"sold": "date"}


def test_a_day_count_is_a_date_only_if_its_name_says_so():
    frame = saved_and_read({"Sale date": 45_000 + COUNT, "income": 45_000 + COUNT**2})
    assert tables.make_design(frame, "y").set_aside == {"Sale date": "date"}
    assert notes(read(frame.to_csv(index=False))) == {"may_be_dates": {"column": "income"}}


def test_gaps_are_left_for_the_folds_and_rows_without_a_target_are_dropped():
    rows = np.arange(30)
    frame = pd.DataFrame(
        {
            "a": np.where(rows % 2, np.nan, rows**2),
            "b": np.where(rows % 2, rows**0.5, np.inf),
            "who": [f"person {row}" for row in rows],
            "y": np.where(rows % 5, rows + 1, np.nan),
        }
    )
    made = tables.make_design(frame, "y")
    assert (made.rows_without_target, made.gaps) == (6, {"a": 12, "b": 12})
    assert made.set_aside == {"who": "identifier"}
    assert (np.isnan(made.X).sum(axis=1) == 1).all()
    np.testing.assert_array_equal(made.y, made.rows + 1)


def test_spellings_of_a_level_are_merged_and_reported():
    towns = {"town": ["Oslo", "Oslo", "OSLO ", "Ｏｓｌｏ", "Oslo.", "Bergen", "NA", None] * 3}
    made = design(towns)
    assert made.names == ("town = ∅", "town = Bergen", "town = NA", "town = Oslo", "x")
    assert made.merged == {"town": ("Oslo", "OSLO")}
    assert design({"gene": ["AA", "Aa", "aa"] * 8}, match_case=True).X.shape[1] == 4


def test_numbers_as_categories_and_a_choice_of_columns():
    made = design({"zone": [1.0, 2.0, 3.5] * 8}, columns=["zone"], categories=["zone"])
    assert made.names == ("zone = 1", "zone = 2", "zone = 3.5")


def test_columns_that_are_equal_once_scaled_are_named():
    made = design({"same": X, "cm": 5 - 2.54 * X, "near": X + 1e-6 * Y, "other": X**2})
    assert made.identical == (("same", "cm", "x"),)


def test_the_log_of_the_target():
    logged = design({}, log_target=True)
    np.testing.assert_array_equal(logged.y, np.log(Y))
    assert logged.with_log_target() is logged


def test_the_likely_target():
    assert tables.likely_target(datasets.load("ames")) == "price"
    assert tables.likely_target(pd.DataFrame({"a": X, "b": Y, "id": COUNT, "c": "text"})) == "b"


@pytest.mark.parametrize(
    ("columns", "options", "code"),
    [
        ({"x": X, "y": "text"}, {}, "target_not_numeric"),
        ({"x": X, "y": 1}, {}, "constant_target"),
        ({"x": X, "y": Y * 1e300}, {}, "extreme_target"),
        ({"x": X, "y": -Y}, {"log_target": True}, "target_not_positive"),
        ({"x": X[:9], "y": Y[:9]}, {}, "too_few_rows"),
        ({"x": 1, "y": Y}, {}, "no_features"),
        ({"x": X, "y": Y}, {"columns": ["z"]}, "unknown_id"),
        (
            {"x": np.arange(2001), "y": np.arange(2001) % 7},
            {"categories": ["x"]},
            "too_wide_encoded",
        ),
        (
            {"x": np.arange(9000) % 600, "y": np.arange(9000)},
            {"categories": ["x"]},
            "too_wide_encoded",
        ),
    ],
)
def test_refusals(columns, options, code):
    with pytest.raises(CoreError) as caught:
        tables.make_design(pd.DataFrame(columns), "y", **options)
    assert caught.value.code == code


def test_the_index_of_a_sampled_frame_is_set_aside():
    sample = pd.DataFrame({"x": X, "y": Y}).set_axis(7 * np.arange(len(X)) ** 2)
    assert tables.make_design(read(sample.to_csv()).frame, "y").set_aside == {"#1": "identifier"}
    assert not tables.make_design(read(sample.to_csv(header=False)).frame, "#3").set_aside
