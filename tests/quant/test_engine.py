import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tieout.quant import Panel, Strategy
from tieout.quant.strategy import holding


def panel(closes, opens=None):
    days = pd.bdate_range("2020-01-01", periods=len(closes))
    return Panel.of(
        *(None if each is None else pd.DataFrame({"X": each}, days, dtype=float) for each in (closes, opens))
    )


def test_a_signal_cannot_earn_the_move_that_made_it_or_the_next():
    assert Strategy("momentum(1) > 0", cost_bps=0).run(panel([100, 110, 121, 121])).equity[-1] == 1


def test_a_fill_is_at_the_next_open_where_there_is_one():
    prices = panel([100, 110, 121, 90, 80], [100, 100, 115, 121, np.nan])
    result = Strategy("momentum(1) > 0", cost_bps=0).run(prices)
    assert result.equity[-1] == approx(80 / 115)
    assert [(trade.entry_price, trade.exit_price, trade.exit.day) for trade in result.trades()] == [(115, 80, 7)]


@pytest.mark.parametrize("rule", ["close > 100", "true"])
def test_a_round_trip_at_a_flat_price_costs_both_sides(rule):
    result = Strategy(rule).run(panel([100, 101, 100, 100, 100], [100] * 5))
    assert (round(result.equity[-1] - 1, 5), result.turnover) == approx((-0.002, 2))


def test_a_short_keeps_its_shares_and_can_lose_everything():
    short = Strategy(short_rule="true", cost_bps=0)
    assert short.run(panel([100, 100, 150, 80])).equity == approx([1, 1, 0.5, 1.2])
    ruined = short.run(panel([100, 100, 150, 210, 50]))
    assert (ruined.equity, ruined.returns) == (approx([1, 1, 0.5, 0, 0]), approx([0, -0.5, -1, 0]))


NUMBERS = st.recursive(
    st.sampled_from(["close", "open"]),
    lambda inner: (
        st.builds(
            "{}({}, {})".format,
            st.sampled_from(["sma", "ema", "std", "highest", "lowest", "lag", "momentum", "volatility", "rsi"]),
            inner,
            st.integers(1, 9),
        )
        | st.builds("{}({})".format, st.sampled_from(["rank", "percentile", "abs"]), inner)
    ),
    max_leaves=3,
)
COMPARISONS = st.builds("{} > {}".format, NUMBERS, NUMBERS) | st.builds("crosses({}, {})".format, NUMBERS, NUMBERS)
RULES = COMPARISONS | st.builds("hold({}, not {})".format, COMPARISONS, COMPARISONS)


REBALANCES = st.sampled_from(["signal", "daily", "weekly", "monthly"])


@given(RULES | st.just("true"), RULES, REBALANCES, st.integers(5, 58), st.integers(5, 45), st.integers(0, 99))
def test_no_later_bar_changes_an_earlier_position(walk, rule, short_rule, rebalance, cut, gap, seed):
    closes, opens = walk(60, "ABC", seed), walk(60, "ABC", seed) * 1.003
    closes.iloc[:3, 1] = closes.iloc[20:23, 2] = np.nan
    closes.iloc[gap : gap + 12, 0] = np.nan
    changed, changed_opens = closes.copy(), opens.copy()
    changed.iloc[cut:] *= np.random.default_rng(seed).uniform(0.85, 1.15, (60 - cut, 3))
    changed_opens.iloc[cut:] *= 0.95
    changed.iloc[cut + 1 :, seed % 2 * 2] = np.nan  # a delisting is a later event too, even in a halt
    strategy = Strategy(rule, short_rule, rebalance=rebalance)
    before, after = strategy.run(Panel.of(closes, opens)), strategy.run(Panel.of(changed, changed_opens))
    assert np.array_equal(before.positions[:cut], after.positions[:cut])
    assert before.equity[:cut] == approx(after.equity[:cut])
    # Even the side taken during the first changed bar was decided before it.
    assert np.array_equal(*(np.sign(each.positions[cut].round(9)) for each in (before, after)))


@pytest.mark.parametrize("short_rule", ["", "rank(momentum(20)) > 4"])
def test_a_rebalanced_portfolio_agrees_with_bt(walk, short_rule):
    import bt

    closes = walk(260, "ABCDEF")
    rank = (closes / closes.shift(20)).rank(axis=1, ascending=False).shift()
    sides = (rank <= 2) * 1.0 - (rank > 4) * bool(short_rule)
    targets = sides.div(sides.abs().sum(axis=1), axis=0).fillna(0)
    steps = [bt.algos.RunMonthly(), bt.algos.WeighTarget(targets), bt.algos.Rebalance()]
    theirs = bt.Backtest(bt.Strategy("s", steps), closes, integer_positions=False, progress_bar=False)
    theirs.run()
    ours = Strategy("rank(momentum(20)) <= 2", short_rule, rebalance="monthly", cost_bps=0).run(Panel.of(closes))
    assert ours.turnover > 5
    assert ours.equity == approx(theirs.strategy.prices.to_numpy()[1:] / 100, rel=1e-6)


def test_the_holdings_parts_add_up_to_the_portfolio(walk):
    prices = Panel.of(walk(symbols="ABC"), walk(symbols="ABC") * 0.99)
    result = Strategy("close > sma(5)", "close < sma(20)", weights=(0.5, 0.3, 0.1), cost_bps=0).run(prices)
    assert result.parts().sum(axis=1) == approx(result.returns)


def test_a_day_without_a_bar_is_filled_at_the_next_price_and_not_the_last():
    closes = pd.DataFrame({"A": [1.0] * 4, "B": [100, 110, np.nan, 121]}, pd.bdate_range("2020-01-01", periods=4))
    assert Strategy("close > 105", cost_bps=0).run(Panel.of(closes)).equity[-1] == 1


def test_a_halted_holding_stands_at_its_last_close_until_a_bar_arrives():
    days = pd.bdate_range("2020-01-01", periods=30)
    prices = Panel.of(pd.DataFrame({"H": [100] * 5 + [np.nan] * 20 + [50] * 5, "A": 100.0}, days))
    result = Strategy("true", cost_bps=0).run(prices)
    for each in (result, holding(prices)):
        assert each.equity == approx([1] * 25 + [0.75] * 5)
        assert each.positions[1:25] == approx(0.5)
    assert (result.trades()[0].exit, result.trades()[0].exit_price) == (days[25].date(), 50)


def test_a_symbol_with_no_bar_for_a_year_is_sold_at_its_last_close():
    days = pd.bdate_range("2020-01-01", periods=300)
    result = Strategy("true").run(Panel.of(pd.DataFrame({"H": [100] * 5 + [np.nan] * 295, "A": 100.0}, days)))
    assert (result.trades()[0].exit, result.trades()[0].exit_price) == (days[257].date(), 100)


def test_holding_takes_in_a_symbol_when_it_lists():
    closes = pd.DataFrame({"A": [100.0, 200, 200], "B": [np.nan, 10, 20]}, pd.bdate_range("2020-01-01", periods=3))
    assert holding(Panel.of(closes)).equity == approx([1, 2, 3])
