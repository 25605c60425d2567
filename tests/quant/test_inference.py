from datetime import date

import numpy as np
import pytest
from pytest import approx

from tieout import DataError
from tieout.quant import inference
from tieout.quant.hypothesis import is_supported
from tieout.quant.trials import Trials, holdout_start


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(0, 0.01, shape)


def test_the_deflated_sharpe_example_of_bailey_and_lopez_de_prado():
    assert inference.deflated_sharpe(2.5 / 250**0.5, 1250, -3, 10, 100, 0.5 / 250) == approx(0.9004, abs=5e-5)


def test_autocorrelation_widens_the_error_and_the_interval():
    values = noise(500) + 0.001
    repeated = np.repeat(values, 4)  # four times the bars, and no more information
    assert inference.t_test(repeated)[0] < 1.25 * inference.t_test(values)[0]
    low, high = inference.bootstrap_interval(repeated)
    assert low < values.mean() < high and high - low > 0.8 * 2 * 1.96 * values.std() / 500**0.5
    assert inference.bootstrap_interval(repeated) == (low, high) != inference.bootstrap_interval(repeated, seed=1)


def test_the_wald_test_tells_a_rule_from_its_benchmark():
    market, own = noise(1000), noise(1000, seed=1) / 5
    assert inference.wald_test(market + own, market) > 0.05 > inference.wald_test(market / 2 + own, market)
    assert np.isnan(inference.wald_test(market, market))


def test_more_trials_make_the_same_result_weaker():
    one, three = (inference.judge(noise(900) + 0.001, 600, trials) for trials in (1, 3))
    assert three.p_value == approx(3 * one.p_value) and three.deflated_sharpe < one.deflated_sharpe


@pytest.mark.parametrize(("sharpe", "least", "most"), [(0, 0, 0.07), (1.5, 0.9, 1)])
def test_luck_is_seldom_supported_and_an_edge_usually_is(sharpe, least, most):
    walks = noise(100, 3, 15 * 52) + np.array([[sharpe], [0], [0]]) * 0.01 / 52**0.5
    verdicts = [[inference.judge(excess, 5 * 52, 3) for excess in variants] for variants in walks]
    assert (
        least <= np.mean([any(is_supported(v.p_value, v.deflated_sharpe) for v in each) for each in verdicts]) <= most
    )


def test_no_difference_is_no_evidence():
    verdict = inference.judge(np.zeros(100), 60, 1)
    assert verdict.p_value == 1 and not is_supported(verdict.p_value, verdict.deflated_sharpe)


def test_trials_count_each_variant_on_each_symbol_once():
    trials = Trials()
    tries = [("a", "X", ""), ("a", "X", ""), ("a", "Y", ""), ("b", "X", "why")]
    assert [(t.letter, t.count) for t in (trials.admit(*each) for each in tries)] == list(
        zip("AAAB", (1, 1, 2, 3), strict=True)
    )
    trials.is_closed = True
    assert trials.admit("b", "X", "").letter == "B"
    with pytest.raises(DataError, match="has been seen"):
        trials.admit("c", "X", "why")


@pytest.mark.parametrize(
    ("first", "last", "start"),
    [
        ("2000-12-29", "2012-12-31", "2009-01-01"),
        ("2011-12-30", "2012-12-31", "2012-09-01"),
        ("2012-01-01", "2012-01-31", "2012-01-21"),
    ],
)
def test_the_holdout_is_the_last_third(first, last, start):
    assert str(holdout_start(date.fromisoformat(first), date.fromisoformat(last))) == start
