import subprocess
import sys
from datetime import date

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tieout import Desk
from tieout.evidence import content_hash
from tieout.market import Market
from tieout.quant import Panel, Strategy
from tieout.quant.backtest import Backtest
from tieout.quant.trials import Trial
from tieout.settings import SAMPLE_PRICES

YEAR = {"start": "2012-01-01", "end": "2012-12-31"}


def values(found, entity=""):
    return {fact.metric: fact.value for fact in found.facts if entity in ("", fact.entity)}


def test_a_backtest_gives_net_gross_and_holding_from_frozen_bars(desk):
    dates = {"start": "2004-01-01", "end": "2006-12-31"}  # across a split
    found = desk.tool("backtest", symbol="Apple", rule="sma(10) > sma(20)", **dates)
    own = values(found)
    assert own.keys() >= {"sharpe", "max_drawdown", "turnover"} and own["total_return"] < own["gross_return"]
    assert own["benchmark_return"] == approx(values(desk.tool("price_history", symbol="AAPL", **dates))["total_return"])
    assert all(fact.source.startswith("backtest") and fact.formula for fact in found.facts)
    [trades] = [fact for fact in found.facts if fact.metric == "trades"]
    moves = [float(row["exit_price"]) / float(row["entry_price"]) for row in trades.rows]
    assert np.prod(moves) - 1 == approx(own["gross_return"], rel=1e-5)


def test_the_frozen_bars_give_the_same_result_again(tmp_path):
    bars = Market([SAMPLE_PRICES], as_of=date(2013, 1, 1), offline=True).bars("GOOG")
    found = Backtest(Strategy("close > sma(30)"), Panel([bars]), None, None, Trial()).sheet.found
    (file := tmp_path / "GOOG.csv").write_text(text := found.data[found.facts[0].data])
    again = Desk(data=file, offline=True).tool("backtest", symbol="GOOG", rule="close > sma(30)")
    assert content_hash(text) == found.facts[0].data and values(again) == approx(values(found))


def test_a_later_split_or_dividend_does_not_move_a_price_threshold(tmp_path):
    full = pd.read_csv(SAMPLE_PRICES / "AAPL.csv")
    early = full[full.Date < "2005"].assign(
        **{"Adj Close": lambda t: t["Adj Close"] * t.Close.iloc[-1] / t["Adj Close"].iloc[-1]}
    )
    arguments = {"symbol": "X", "rule": "close > 30", "start": "2004-01-01", "end": "2004-12-31"}
    then, now = (values(Desk(data=[("X", t)], offline=True).tool("backtest", **arguments)) for t in (early, full))
    assert then == approx(now) and 0 < now["time_in_market"] < 1


@pytest.mark.parametrize(
    ("rule", "is_level"),
    [
        ("close > 50", True),
        ("close - sma(5) > 1", True),
        ("rank(close) < 2", True),
        ("close > 1.02 * sma(20) and close - open > 0", False),
        ("hold(rsi(14) < 30, crosses(close / lag(5), 1)) or volume > 100", False),
    ],
)
def test_a_price_level_is_said_to_be_adjusted(desk, rule, is_level):
    notes = " ".join(desk.tool("backtest", symbol="AAPL", rule=rule, start="2004-01-01", end="2005-12-31").notes)
    assert ("price level" in notes) == is_level and "Closes are given as traded" not in notes


def test_a_factor_that_is_a_price_level_is_too(desk):
    assert "price level" in " ".join(desk.tool("factor_screen", factor="-close").notes)


def test_two_names_of_a_security_are_one(desk):
    assert {fact.entity for fact in desk.tool("backtest", symbol="AAPL,Apple", rule="true", **YEAR).facts} == {"AAPL"}


def test_nothing_after_the_as_of_date_is_traded():
    found = Desk(data=SAMPLE_PRICES, offline=True, as_of="2008-06-30").tool("backtest", symbol="IBM", rule="true")
    assert {str(fact.end) for fact in found.facts} == {"2008-06-30"}


def test_opens_on_another_basis_than_the_closes_are_not_used(walk):
    close = walk()["A"]
    table = pd.DataFrame({"Date": close.index, "Close": close})
    mixed = table.assign(Open=close * 1.3, High=close * 1.31, Low=close * 1.29)
    results = [
        Desk(data=[("X", t)], offline=True).tool("backtest", symbol="X", rule="close > sma(5)") for t in (table, mixed)
    ]
    assert values(results[0]) == approx(values(results[1]))


def test_no_backtest_crosses_an_unexplained_jump(desk_of, walk):
    closes = walk(symbols="A")
    closes.iloc[100:] /= 4
    assert "jumps" in desk_of(closes).tool("backtest", symbol="A", rule="true").gaps[0]
    later = desk_of(closes).tool("backtest", symbol="A", rule="close > sma(50)", start=closes.index[110].date())
    assert any("lacked enough history" in note for note in later.notes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either `rule` or `code`"),
        ({"rule": "true", "cost_bps": -1}, "cost_bps"),
        ({"rule": "sma(5000) > 0"}, "never be evaluated"),
        ({"rule": "true", "weights": "60,40", "symbol": "AAPL,IBM"}, "add up to 1"),
        ({"rule": "true", "weights": "a lot"}, "fractions"),
        ({"rule": "true", "symbol": "IBM,NOPE"}, "NOPE"),
        ({"rule": "true", "start": "2020-01-01"}, "no prices"),
    ],
)
def test_bad_input_is_a_gap(desk, arguments, message):
    found = desk.tool("backtest", **{"symbol": "IBM"} | arguments)
    assert not found.facts and message in found.gaps[0]


def test_measures_agree_with_pandas(desk):
    closes = {s: pd.read_csv(SAMPLE_PRICES / f"{s}.csv", index_col=0)["Adj Close"] for s in ("IBM", "MSFT")}
    returns = pd.DataFrame(closes).pct_change().loc["2012":"2013"]
    own = values(desk.tool("risk_measures", symbol="IBM", **YEAR))
    assert own["sharpe"] == approx(returns.IBM.mean() / returns.IBM.std() * 252**0.5)
    assert own["value_at_risk"] == approx(returns.IBM.quantile(0.05))
    relative = values(desk.tool("relative_measures", symbol="IBM", benchmark="Microsoft", **YEAR))
    assert relative["beta"] == approx(returns.IBM.cov(returns.MSFT) / returns.MSFT.var())
    assert "name a benchmark" in desk.tool("relative_measures", symbol="IBM").gaps[0]


def test_attribution_adds_up(desk):
    found = desk.tool("attribution", symbols="AAPL,MSFT", weights="0.6,0.4", **YEAR)
    whole, apple, microsoft = (values(found, entity) for entity in ("AAPL+MSFT", "AAPL", "MSFT"))
    assert apple["return_contribution"] == approx(0.6 * 0.3259, abs=1e-4)
    assert apple["return_contribution"] + microsoft["return_contribution"] == approx(whole["total_return"])
    assert apple["risk_contribution"] + microsoft["risk_contribution"] == approx(whole["volatility"])


def test_a_real_edge_is_supported_unless_very_many_rules_were_tried(desk_of, walk):
    desk, arguments = desk_of(walk(1500, "A", drift=0.0035)), {"symbol": "A", "rule": "true", "against": "cash"}
    one, many = (desk.tool("hypothesis_test", **arguments, trials=trials) for trials in (1, 1_000_000))
    assert one.notes[0].startswith("Supported") and many.notes[0].startswith("Not supported")
    assert desk.tool("hypothesis_test", symbol="A", rule="true").notes[0].startswith("Not supported")


def test_a_short_period_is_not_tested(desk):
    found = desk.tool("hypothesis_test", symbol="IBM", rule="true", start="2012-01-01", end="2012-01-31")
    assert found.notes[0].startswith("Not tested") and found.gaps and "total_return" in values(found)


def test_a_screen_agrees_with_pandas_and_says_what_it_left_out(desk_of, walk):
    closes = walk(400, "ABCDEFGHIJ", drift=np.linspace(-0.004, 0.004, 10))
    found = desk_of(closes).tool("factor_screen", factor="momentum(60)", symbols=",".join([*closes, "NOPE"]))
    fills = closes.groupby(closes.index.to_period("M")).head(1)[1:]
    following = pd.concat([fills, closes[-1:]]).pct_change().shift(-1)[:-1]
    factor = closes.pct_change(60).shift().loc[fills.index].dropna()
    own = values(found, "factor")
    assert own["rank_ic"] == approx(factor.rank(axis=1).corrwith(following.rank(axis=1), axis=1).mean())
    top = following.where(factor.rank(axis=1) > 8).mean(axis=1)
    assert own["top_return"] == approx((1 + top).prod() - 1)
    assert own["p_value"] < 0.01 and own["net_spread"] == approx(own["quantile_spread"] - own["turnover"] * 0.001)
    assert all(word in " ".join(found.notes) for word in ("Survivorship", "NOPE"))


def test_a_factor_that_ranks_nothing_is_a_gap(desk):
    assert "A screen needs" in desk.tool("factor_screen", factor="close * 0").gaps[0]


def test_loading_a_desk_imports_no_statistics_or_sandbox():
    code = "import sys, tieout; tieout.Desk(); print({'statsmodels', 'scipy', 'pydantic_monty'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
