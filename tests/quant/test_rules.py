from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tieout.quant import Panel, rules

NAN = np.nan


def value(text, closes, kind="number"):
    table = pd.DataFrame(closes, dtype=float)
    panel = Panel.of(table.set_axis(pd.bdate_range("2020-01-01", periods=len(table))))
    return rules.evaluate(rules.parse(text, kind), panel).T.squeeze()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sma(2)", [NAN, 11, 11.5, 13]),
        ("ema(3)", [NAN, NAN, 11, 13]),
        ("momentum(2)", [NAN, NAN, 0.1, 0.25]),
        ("highest(2) - lowest(2)", [NAN, 2, 1, 4]),
        ("lag(close * 2, 1)", [NAN, 20, 24, 22]),
        ("rsi(2)", [NAN, NAN, 100 * 2 / 3, 100 * 2.5 / 2.75]),
        ("volatility(3)", [NAN, NAN, NAN, np.std([0.2, -1 / 12, 4 / 11], ddof=1) * 252**0.5]),
        ("1 / (close - 12)", [-0.5, NAN, -1, 1 / 3]),
        ("abs(-close)", [10, 12, 11, 15]),
    ],
)
def test_indicators(text, expected):
    assert value(text, [10, 12, 11, 15]) == approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not close > sma(2)", [NAN, 0, 1, 0]),  # unknown while it warms up, however it is negated
        ("close > sma(3) or close == 10", [1, NAN, 0, 1]),
        ("10 < CLOSE <= 12", [0, 1, 1, 0]),
        ("crosses(close, 11.5)", [0, 1, 0, 1]),
        ("hold(close == 12, close == 15)", [0, 1, 1, 0]),
    ],
)
def test_conditions(text, expected):
    assert value(text, [10, 12, 11, 15], "condition") == approx(expected, nan_ok=True)


def test_rank_is_among_those_listed():
    assert value("rank(close)", {"A": [1, 1], "B": [NAN, 3], "C": [2, 2]}).T.ravel() == approx(
        [2, NAN, 1, 3, 1, 2], nan_ok=True
    )


def test_rounding_is_no_signal():
    assert not (value("sma(3) + 0.1 + 0.2 > close + 0.3", [0.1] * 9, "condition") == 1).any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lag(close, -1) > close", "whole number"),
        ("sma(10.5) > 1", "whole number"),
        ("sma(99999999) > 1", "whole number"),
        ("smaa(10) > 1", "Did you mean 'sma'"),
        ("clse > 1", "Did you mean 'close'"),
        ("sma(10)", "where a condition is needed"),
        ("close[1] > 1", "it may use"),
        ("__import__('os').getcwd()", "it may use"),
        ("9**9**9 > 1", "it may use"),
        ("close >", "not an expression"),
        ("-" * 30 + "close > 1", "nested"),
        ("+".join(["sma(2)"] * 31) + ">1", "30 functions"),
        ("close > 1" + " " * 500, "500 characters"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(rules.BadRule, match=message):
        rules.parse(text)


@given(st.lists(st.sampled_from([*"()+-*/<>,.0 1é\0", "sma(", "close", "hold(", " and ", "1e999", "2j"]), max_size=12))
def test_any_text_is_evaluated_or_refused(tokens):
    with suppress(rules.BadRule):
        assert set(np.nan_to_num(value("".join(tokens) + " > 1", [1, 2, 3], "condition"))) <= {0, 1}


def test_scaling_a_parameter():
    text = "sma(15) > sma(20) and rsi(15) < 70 and close > 0"
    assert set(rules.parameters(text)) == {15, 20, 70}
    assert rules.scaled(text, 15, 0.75).count("(11)") == 2
    assert "< 87.5" in rules.scaled(text, 70, 1.25)
