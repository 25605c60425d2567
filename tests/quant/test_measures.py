import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tieout import measures

RETURNS, INDEX = np.array([0.10, -0.20, 0.05, 0.15]), np.array([0.04, -0.10, 0.03, 0.05])


def test_each_measure_against_its_definition():
    mean, deviation, annual = 0.025, statistics.stdev(RETURNS), (1.1 * 0.8 * 1.05 * 1.15) ** 3 - 1
    assert measures.annual_return(RETURNS, 12) == approx(annual)
    assert measures.sharpe(RETURNS, 12, 0.01) == approx((mean - 0.01) / deviation * 12**0.5)
    assert measures.sharpe(RETURNS, 12, geometric=True) == approx(annual / deviation / 12**0.5)
    assert measures.sortino(RETURNS, 1) == approx(mean / 0.1)
    assert measures.calmar(RETURNS, 12) == approx(annual / 0.2)
    assert measures.value_at_risk(RETURNS) == approx(-0.2 + 0.15 * 0.25)
    assert measures.expected_shortfall(RETURNS) == approx(-0.2)
    slope, intercept = statistics.linear_regression(INDEX, RETURNS)
    assert (measures.beta(RETURNS, INDEX), measures.alpha(RETURNS, INDEX, 12)) == approx((slope, intercept * 12))
    assert measures.correlation(RETURNS, INDEX) == approx(statistics.correlation(RETURNS, INDEX))
    error = statistics.stdev(RETURNS - INDEX) * 12**0.5
    assert measures.information_ratio(RETURNS, INDEX, 12) == approx((annual - np.prod(1 + INDEX) ** 3 + 1) / error)


def test_a_first_loss_is_a_drawdown():
    assert measures.max_drawdown(measures.growth(np.array([-0.1, 0.05])))[0] == approx(-0.1)


@pytest.mark.parametrize("measure", [measures.sharpe, measures.sortino, measures.calmar])
def test_a_ratio_without_risk_is_undefined(measure):
    assert math.isnan(measure(np.full(30, 0.01), 12))


@given(st.integers(0, 999), st.integers(1, 5))
def test_contributions_add_up(seed, holdings):
    parts = np.random.default_rng(seed).normal(0, 0.01, (40, holdings))
    assert measures.return_contributions(parts).sum() == approx(measures.cumulative_return(parts.sum(axis=1)))
    assert measures.risk_contributions(parts, 252).sum() == approx(measures.volatility(parts.sum(axis=1), 252))
