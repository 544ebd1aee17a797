"""Exact laws of error counts, and the simulations that are drawn over them."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.bounds import experiments as ex
from core.bounds import hoeffding_epsilon
from core.bounds.experiments import sampling
from core.errors import InvalidInputError, TooLargeError
from tests.reference import cases

hundredths = st.integers(0, 100).map(lambda count: Fraction(count, 100))


def binomial(n, p):
    return [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]


def assert_plausible(estimate, probability, trials):
    low, high = stats.binom.interval(1 - 1e-6, trials, probability)
    seen = np.rint(estimate.value * trials)
    assert ((low <= seen) & (seen <= high)).all()


@pytest.mark.parametrize("case", cases("finite_class", "deviation_probability"))
def test_deviation_probability_matches_the_reference(case):
    n, p, epsilon = (case["inputs"][name] for name in ("N", "p", "eps"))
    found = {
        "at_least": ex.deviation_probability(n, p, epsilon),
        "more_than": ex.deviation_probability(n, p, epsilon, strict=True),
        "hoeffding": ex.hoeffding_tail(n, epsilon),
    }
    assert found == pytest.approx(case["value"], rel=1e-9, abs=0)
    assert all(isinstance(value, float) for value in found.values())


@pytest.mark.parametrize(
    ("quantity", "compute"),
    [
        ("expected_min_frequency", ex.expected_frequency),
        ("min_heads_distribution", ex.count_distribution),
        ("prob_min_is_zero", lambda *inputs: ex.count_distribution(*inputs)[0]),
    ],
)
def test_the_least_count_matches_the_reference(quantity, compute):
    for case in cases("coins", quantity):
        found = compute(*(case["inputs"][name] for name in ("flips", "p", "coins")))
        np.testing.assert_allclose(found, case["value"], rtol=1e-9)


@pytest.mark.parametrize("case", cases("model_selection", "prob_worse_model_strictly_wins"))
def test_the_worse_model_wins_as_in_the_reference(case):
    found = ex.worse_model_wins(case["inputs"]["n_holdout"], *case["inputs"]["errors"])
    assert found == pytest.approx(case["value"], rel=1e-9)


@given(st.sampled_from([1, 7, 10, 20, 50, 100]), hundredths, hundredths, st.integers(1, 4))
def test_deviation_agrees_with_fractions_and_obeys_the_union_bound(n, p, epsilon, rivals):
    law = binomial(n, p)
    least = [sum(law[k:]) ** rivals - sum(law[k + 1 :]) ** rivals for k in range(n + 1)]
    exact = sum(mass for k, mass in enumerate(least) if abs(Fraction(k, n) - p) >= epsilon)
    found = ex.deviation_probability(n, float(p), float(epsilon), rivals)
    assert found == pytest.approx(float(exact), rel=1e-9, abs=1e-300)
    some = ex.any_of(ex.deviation_probability(n, float(p), float(epsilon)), rivals)
    assert found <= some + 1e-12
    assert some <= ex.hoeffding_tail(n, float(epsilon), rivals)


def test_arguments_broadcast():
    sizes, margins = np.array([[5], [40]]), np.array([0.1, 0.2, 0.3])
    expected = [[ex.deviation_probability(n, 0.3, e, 3) for e in margins] for n in (5, 40)]
    np.testing.assert_allclose(ex.deviation_probability(sizes, 0.3, margins, 3), expected)
    np.testing.assert_allclose(ex.expected_frequency([1, 9, 5000], 0.3), 0.3)


def test_the_tail_inverts_the_bound():
    assert ex.hoeffding_tail(80, hoeffding_epsilon(80, 0.05, 12), 12) == pytest.approx(0.05)


@pytest.mark.parametrize("best_of", [1, 5])
def test_simulated_errors_follow_the_exact_law(best_of):
    sizes = np.array([100, 1, 10, 10, 37])
    runs = ex.simulate_errors(sizes, 0.3, best_of, trials=4000)
    assert_plausible(runs.distribution(), ex.count_distribution(sizes, 0.3, best_of), 4000)
    exact = ex.deviation_probability(sizes, 0.3, 0.1, best_of)
    assert_plausible(runs.deviation_rate(0.1), exact, 4000)
    centre = runs.mean_frequency()
    missed = np.abs(centre.value - ex.expected_frequency(sizes, 0.3, best_of))
    assert (missed < centre.upper - centre.lower).all()


@given(st.integers(1, 400), hundredths, st.integers(1, 8), st.integers(0, 99))
def test_the_simulated_failure_rate_is_within_delta(n, p, rivals, seed):
    epsilon = min(hoeffding_epsilon(n, 0.1, rivals), 1)
    runs = ex.simulate_errors(n, float(p), rivals, trials=300, seed=seed)
    assert runs.deviation_rate(epsilon).lower <= 0.1


@pytest.mark.parametrize("flips", [1, 10, 16, 33])
def test_only_the_picked_coin_leaves_the_binomial_law(flips):
    coins = np.array([1, 10, 300])
    runs = ex.flip_coins(coins, flips, trials=3000, seed=flips)
    assert_plausible(runs.first.distribution(), ex.count_distribution(flips, 0.5), 3000)
    assert_plausible(runs.random.distribution(), ex.count_distribution(flips, 0.5), 3000)
    assert_plausible(runs.best.distribution(), ex.count_distribution(flips, 0.5, coins), 3000)
    assert list(runs.best_coin) == [runs.table[:used].argmin() for used in coins]
    assert (runs.table[runs.random_coin] == runs.random.counts[:, 0]).all()
    assert (runs.random_coin < coins).all()


def test_the_duel_follows_its_exact_law():
    sizes = [1, 10, 100]
    runs = ex.simulate_duel(sizes, 0.2, 0.3, trials=5000)
    assert_plausible(runs, ex.worse_model_wins(sizes, 0.2, 0.3), 5000)


def test_a_seed_repeats_its_run():
    first, again, other = (ex.flip_coins(50, seed=seed).best.counts for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("rolls", range(1, 7))
def test_the_spread_of_a_die_matches_enumeration(rolls):
    gaps = sorted(abs(sum(faces) / rolls - 3.5) for faces in product(range(1, 7), repeat=rolls))
    assert ex.die_spread(rolls) == pytest.approx(gaps[math.ceil(0.95 * len(gaps)) - 1])


def test_hoeffding_is_wider_than_the_exact_spread_by_the_ratio_of_their_limits():
    ratio = ex.die_bound([1, 10, 100, 10_000]) / ex.die_spread([1, 10, 100, 10_000])
    assert (ratio > 1).all()
    limit = 5 * math.sqrt(math.log(40) / 2) / (stats.norm.isf(0.025) * math.sqrt(35 / 12))
    assert ratio[-1] == pytest.approx(limit, rel=0.005)


def test_running_means_stay_within_the_spread_95_times_in_100():
    means = ex.running_mean(ex.roll_dice(1000, dice=2000))[:, [199, 999]]
    inside = np.abs(means - ex.DIE_MEAN) <= ex.die_spread([200, 1000]) + 1e-12
    np.testing.assert_allclose(inside.mean(0), 0.95, atol=0.015)


@pytest.mark.parametrize("trials", [2, 1000, 2000, 2001, 10**6])
def test_a_frequency_has_the_exact_band_whether_or_not_it_is_tabulated(trials):
    counts = np.array([[0, trials], [trials // 3, 1]])
    band = sampling.frequency(counts, trials)
    for place, count in np.ndenumerate(counts):
        exact = stats.binomtest(count, trials).proportion_ci()
        assert (band.lower[place], band.upper[place]) == pytest.approx(exact, abs=1e-9)
    assert (band.value == counts / trials).all()


def test_each_band_covers_the_truth_about_95_times_in_100():
    draws = np.random.default_rng(0).random((3000, 200))
    for band, truth in [
        (sampling.mean(draws), 0.5),
        (sampling.quantile(draws, 0.9), 0.9),
        (sampling.frequency((draws < 0.3).sum(1), 200), 0.3),
    ]:
        assert 0.94 <= np.mean((band.lower <= truth) & (truth <= band.upper)) <= 0.98
    expected = np.quantile(draws, 0.9, axis=1, method="inverted_cdf")
    assert (sampling.quantile(draws, 0.9).value == expected).all()
    assert (sampling.quantile(draws, 0.999).upper == 1).all()


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (InvalidInputError, lambda: ex.count_distribution(2.5, 0.5)),
        (InvalidInputError, lambda: ex.deviation_probability(10, 1.5, 0.1)),
        (InvalidInputError, lambda: ex.deviation_probability(10, 0.5, np.nan)),
        (InvalidInputError, lambda: ex.simulate_errors(10, 0.5, seed=-1)),
        (InvalidInputError, lambda: ex.simulate_errors([], 0.5)),
        (InvalidInputError, lambda: ex.flip_coins(0)),
        (TooLargeError, lambda: ex.flip_coins(10**6, trials=10**6)),
        (TooLargeError, lambda: ex.count_distribution(np.arange(1, 10**5), 0.5)),
        (TooLargeError, lambda: ex.roll_dice(10**6, 10**6)),
    ],
)
def test_bad_input_is_refused(error, call):
    with pytest.raises(error):
        call()
