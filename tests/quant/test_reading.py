from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.card import Names, Subject
from tieout.periods import find_periods
from tieout.quant.reading import read_factor, read_rule
from tieout.quant.wording import asks_for_backtest

NAMES = Names([Subject(symbol="IBM"), Subject(symbol="BBY", names=("Best Buy",)), Subject(symbol="X", names=("苹果",))])
GOLDEN, TREND, RSI = "sma(50) > sma(200)", "close > sma(200)", "hold(rsi(14) < 30, rsi(14) > 70)"
MONTHLY = {"rebalance": "monthly"}


def read(reader, text):
    idea = reader(text, 252, NAMES)
    return {} if idea.unread(period[:2] for period in find_periods(idea.rest, date(2020, 1, 1))) else idea.arguments


@pytest.mark.parametrize(
    ("text", "rule", "more"),
    [
        ("Does a 50/200-day crossover beat holding IBM, 2001–2012?", GOLDEN, {}),
        ("Would a golden cross strategy have outperformed buy-and-hold on Best Buy since 2005?", GOLDEN, {}),
        ("How did a moving average crossover perform on IBM from 2005-01-03 to 2010-06-30?", GOLDEN, {}),
        ("Buy IBM on a golden cross and sell on a death cross", GOLDEN, {}),
        ("Is the 50-day/200-day moving average crossover better than just holding IBM?", GOLDEN, {}),
        ("Please test the golden cross (50-day above 200-day) on IBM's shares", GOLDEN, {}),
        ("Go long IBM when the 50-day SMA is above the 200-day SMA, otherwise stay in cash", GOLDEN, {}),
        (
            "Buy when the 50-day crosses above the 200-day and sell when the 50-day crosses below the 200-day",
            GOLDEN,
            {},
        ),
        ("Does a fifty/two hundred day crossover work for IBM after costs?", GOLDEN, {}),
        ("a golden cross with costs of fifty basis points", GOLDEN, {"cost_bps": 50}),
        ("a golden cross, assuming 0.2% transaction costs per trade", GOLDEN, {"cost_bps": 20}),
        ("a 50/200-day crossover on IBM, trading monthly", GOLDEN, MONTHLY),
        ("Does the golden cross make money?", GOLDEN, {"against": "cash"}),
        ("a 100-day/20-day EMA crossover with 5 bp costs", "ema(20) > ema(100)", {"cost_bps": 5}),
        ("an EMA crossover (12/26) on IBM", "ema(12) > ema(26)", {}),
        ("50-day EMA above 200-day SMA", "ema(50) > sma(200)", {}),
        ("buy when SMA(10) crosses above SMA(30)", "sma(10) > sma(30)", {}),
        ("buy when the 10-day average crosses above the 30-day, sell when it crosses below", "sma(10) > sma(30)", {}),
        ("10 and 20-day SMA, long-short", "sma(10) > sma(20)", {"short_rule": "not (sma(10) > sma(20))"}),
        ("long above the 200-day average and short below it", TREND, {"short_rule": f"not ({TREND})"}),
        ("Hold IBM only when it trades above its 200-day moving average", TREND, {}),
        ("Does a 200-day moving average rule beat holding IBM over the last five years?", TREND, {}),
        ("When IBM closes above its 200-day MA, buy; when it closes below, sell", TREND, {}),
        ("avoiding IBM when it is below its 200-day average", TREND, {}),
        ("Does timing IBM with the 200-day SMA reduce drawdowns?", TREND, {}),
        ("above its 200-day moving average, checked monthly", TREND, MONTHLY),
        ("IBM above its 10-month moving average, checked at month end", "close > sma(210)", MONTHLY),
        ("sell when it falls below its ten-month average", "close > sma(210)", {}),
        ("buying when it falls below its 200-day average and selling when it rises above", "close < sma(200)", {}),
        ("Test sma(10) > sma(20) and rsi(14) < 70 on IBM", "sma(10) > sma(20) and rsi(14) < 70", {}),
        ("IBM: `close > sma(200) and momentum(20) > 5%`", f"{TREND} and momentum(20) > 0.05", {}),
        ("sell when 9-day RSI is above 80 and buy below 20", "hold(rsi(9) < 20, rsi(9) > 80)", {}),
        ("Buy IBM when RSI drops below thirty and sell when RSI goes above seventy", RSI, {}),
        ("buy when RSI(14) < 30, sell above 70", RSI, {}),
        ("buy when the RSI is oversold and sell when it is overbought", RSI, {}),
        ("Does an RSI 30/70 strategy work on IBM?", RSI, {}),
        ("12-1 momentum with no costs", "lag(momentum(231), 21) > 0", {"cost_bps": 0}),
        ("Backtest three-month momentum on IBM", "momentum(63) > 0", {}),
        ("Hold IBM when its 6-month momentum is positive, and cash otherwise", "momentum(126) > 0", {}),
        ("the top two by 6-month momentum", "rank(momentum(126)) <= 2", MONTHLY),
        ("Each month, buy the three stocks with the highest 12-month momentum", "rank(momentum(252)) <= 3", MONTHLY),
        ("Buy the worst two by momentum", "rank(-momentum(252)) <= 2", MONTHLY),
        ("buy a 52-week high, exit at a 20-day low", "hold(close >= highest(252), close <= lowest(20))", {}),
        ("Does a 20-day breakout work on IBM?", "hold(close >= highest(20), close <= lowest(20))", {}),
        ("５日均线上穿20日均线时买入，死叉卖出，手续费0.1%", "sma(5) > sma(20)", {"cost_bps": 10}),
        ("回测IBM 五日均线上穿二十日均线，手续费千分之三", "sma(5) > sma(20)", {"cost_bps": 30}),
        ("请帮我回测一下苹果的均线金叉策略，每月调仓", GOLDEN, MONTHLY),
        ("苹果金叉买入、死叉卖出，能跑赢买入持有吗？", GOLDEN, {}),
        ("股价站上60日均线时持有，否则空仓", "close > sma(60)", {}),
        ("股价在200日均线上方时持有苹果，效果如何？", TREND, {}),
        ("跌破200日均线时买入", "close < sma(200)", {}),
        ("股价跌破20日均线买入，站上20日均线卖出", "close < sma(20)", {}),
        ("跌破20日均线卖出，站上20日均线买入", "close > sma(20)", {}),
        ("RSI低于30买入，高于70卖出", RSI, {}),
        ("突破20日新高买入，跌破10日新低卖出", "hold(close >= highest(20), close <= lowest(10))", {}),
        ("3个月动量策略是否有效", "momentum(63) > 0", {}),
        ("回测IBM 二十日动量", "momentum(20) > 0", {}),
    ],
)
def test_rules(text, rule, more):
    assert read(read_rule, text) == {"rule": rule} | more


@pytest.mark.parametrize(
    "text",
    [
        "a 50/200 crossover with a 10% stop",
        "a 50/200 crossover with an RSI filter",
        "a golden cross, but skip the summer",
        "a golden cross with high costs",
        "Does the death cross work?",
        "sell when it is above its 200-day average",
        "buying IBM when it is not above its 200-day moving average",
        "buy when it isn't above its 200-day average",
        "avoiding IBM when it is above its 200-day moving average",
        "buy when it is 5% above its 200-day average",
        "buy when it is above its 200-day average by 50 bps",
        "buy above the 200-day average, sell below the 50-day average",
        "selling IBM on a golden cross and buying it back later",
        "selling on a golden cross",
        "a portfolio of the losers by 6-month momentum",
        "buying IBM on a 52-week high and selling after a month",
        "buy when it is below its 52-week high",
        "buy when RSI crosses above 30 and sell when it crosses below 70",
        "close > sma(200), holding for at most ten days",
        "rsi(14) < 30%",
        "Trade against the golden cross",
        "Close IBM on a golden cross",
        "buy when its 200-day average is above the price",
        "buy when its return is above its 200-day average",
        "20日均线低于股价时卖出",
        "Does MACD work?",
        "sma(5) > sma(9) and macd(3) > 0",
        "均线金叉且放量",
        "5日均线上穿20日均线买入，持有十天后卖出",
        "跌破200日均线时买入，涨回去就卖出",
        "股价不高于20日均线时持有",
    ],
)
def test_half_a_rule_is_not_read(text):
    assert not read(read_rule, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Does a 50/200-day crossover beat holding IBM?", True),
        ("Buy IBM when it is above its 200-day moving average", True),
        ("回测IBM的动量", True),
        ("What is a backtest?", False),
        ("What is IBM's 200-day moving average?", False),
        ("Did Apple beat IBM in 2012, and what was its strategy?", False),
    ],
)
def test_what_asks_for_a_backtest(text, expected):
    assert asks_for_backtest(text) == expected


def test_windows_follow_the_length_of_the_bars():
    assert read_rule("12-month momentum", 12).arguments == {"rule": "momentum(12) > 0"}
    assert read_rule("above the 200-day average", 52).arguments == {"rule": "close > sma(41)"}


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("Does momentum over the past 6 months predict returns?", {"factor": "momentum(126)"}),
        ("low volatility in deciles", {"factor": "-volatility(252)", "quantiles": 10}),
        ("1-week reversal, rebalanced weekly", {"factor": "-momentum(5)", "rebalance": "weekly"}),
        ("screen close / highest(252)", {"factor": "close / highest(252)"}),
        ("动量因子是否有效", {"factor": "momentum(252)"}),
        ("三个月动量因子是否有效？", {"factor": "momentum(63)"}),
        ("Does low momentum predict returns?", {"factor": "-momentum(252)"}),
        ("Does volatility predict higher returns?", {"factor": "volatility(252)"}),
        ("Does high 60-day volatility predict lower returns?", {"factor": "-volatility(60)"}),
        ("Do low-volatility stocks outperform?", {"factor": "-volatility(252)"}),
        ("Does momentum predict returns, skipping the last month?", {"factor": "lag(momentum(231), 21)"}),
        ("Does six-month momentum predict next year's returns?", {"factor": "momentum(126)", "rebalance": "yearly"}),
        ("Does momentum predict drawdowns?", {}),
        ("Does earnings momentum predict returns?", {}),
        ("Is value a good factor?", {}),
        ("momentum or low volatility?", {}),
    ],
)
def test_factors(text, arguments):
    assert read(read_factor, text) == arguments


WORDS = [
    "50",
    "/",
    "200",
    "-day ",
    " crossover",
    "RSI",
    " below ",
    "sma(",
    ")",
    ">",
    "动量",
    "均线",
    " top ",
    "0",
    "İ",
    "-",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map("".join))
def test_reading_keeps_every_position(text):
    assert len(read_rule(text).rest) == len(read_factor(text).rest) == len(text)
