"""Rows that sum up others are skipped, and rows that only look like them are kept."""

import numpy as np
import pandas as pd
import pytest

from tests.core.files import notes, read, values

RNG = np.random.default_rng(0)
FLATS = pd.DataFrame(
    {
        "town": np.repeat(["Nord", "Ost", "West"], [8, 5, 11]),
        "area": RNG.integers(300, 990, 24) / 10,
        "price": RNG.integers(900, 3000, 24),
    }
)
HEADER, CLEAN = "town;area;price\n", FLATS.to_dict("list")


def lines(frame):
    return frame.to_csv(sep=";", decimal=",", index=False, header=False)


def total(label, frame=FLATS):
    return f"{label};{frame.area.sum():.1f};{frame.price.sum()}\n".replace(".", ",")


@pytest.mark.parametrize("label", ["Insgesamt", "合 计", "Total (24 flats)", "All", "全国", ""])
def test_a_grand_total_above_or_below(label):
    for body in lines(FLATS) + total(label), total(label) + lines(FLATS):
        reading = read(HEADER + body)
        assert values(reading) == CLEAN
        assert notes(reading)["lines_skipped"]["count"] == 1


@pytest.mark.parametrize("label", ["{} Total", "{} Ergebnis", "{} 汇总", "小计", "Subtotal", ""])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "foot", ["", total("Grand Total"), total("All"), total("Summe") + "Mean;60;2000"]
)
def test_subtotals(label, order, foot):
    groups = (
        [lines(rows), total(label.format(town), rows)] for town, rows in FLATS.groupby("town")
    )
    assert values(read(HEADER + "".join("".join(g[::order]) for g in groups) + foot)) == CLEAN


def average(label, frame, places=1):
    return f"{label};{frame.area.mean():.{places}f};{frame.price.mean():.0f}\n".replace(".", ",")


@pytest.mark.parametrize("label", ["{} Average", "Mittelwert {}", "平均值", "Ø", "{} Total"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("places", [0, 2, 9])
@pytest.mark.parametrize("foot", ["", average("Average", FLATS), average("All", FLATS)])
def test_group_averages(label, order, places, foot):
    groups = (
        [lines(rows), average(label.format(town), rows, places)]
        for town, rows in FLATS.groupby("town")
    )
    assert values(read(HEADER + "".join("".join(g[::order]) for g in groups) + foot)) == CLEAN


def test_groups_with_both_a_total_and_an_average():
    groups = (lines(g) + total("Sum", g) + average("Mean", g) for _, g in FLATS.groupby("town"))
    assert values(read(HEADER + "".join(groups) + total("Grand Total"))) == CLEAN


@pytest.mark.parametrize("seed", range(40))
def test_a_level_called_average_is_data(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(25, 2, (30, 1 + seed % 3)).round()).add_prefix("age")
    frame.insert(0, "state", rng.choice(["poor", "average", "good"], 30, p=[0.45, 0.1, 0.45]))
    frame.loc[29, "state"] = "good"
    assert len(read(frame.to_csv(index=False)).frame) == 30


@pytest.mark.parametrize(
    "labels", [["Mittelwert"], ["均值"], ["Mean", "SD"], ["Min", "Max", "Avg"]]
)
def test_statistics_at_the_foot(labels):
    foot = "".join(f"{label};60,5;2000\n" for label in labels)
    assert values(read(HEADER + lines(FLATS) + foot)) == CLEAN


def test_names_that_only_sound_like_totals_are_data():
    for towns in ["Shell", "Total", "Aral"] * 8, ["Ann", "Bo"] * 11 + ["Cy", "Max"]:
        assert values(read(HEADER + lines(FLATS.assign(town=towns))))["town"] == towns


def test_two_levels_of_subtotals():
    nord, ost, west = (lines(rows) + total("Subtotal", rows) for _, rows in FLATS.groupby("town"))
    body = nord + ost + total("Region total", FLATS[:13]) + west + total("Region total", FLATS[13:])
    assert values(read(HEADER + body)) == CLEAN


@pytest.mark.parametrize("seed", range(20))
def test_small_counts_do_not_add_up_by_chance(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.poisson(0.7, (30, 3)), columns=list("abc"))
    frame.insert(0, "brand", rng.choice(["Total", "Shell", "Aral", "Esso", ""], 30))
    assert len(read(frame.to_csv(index=False) + "Esso,1,0,2").frame) == 31
