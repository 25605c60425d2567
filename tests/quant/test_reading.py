import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.quant.reading import read_factor, read_rule, unread


@pytest.mark.parametrize(
    ("text", "rule", "more"),
    [
        ("Does a 50/200-day crossover beat holding Acme?", "sma(50) > sma(200)", {}),
        ("a 100-day/20-day EMA crossover with 5 bp costs", "ema(20) > ema(100)", {"cost_bps": 5}),
        ("buy when the 10-day average crosses above the 30-day, sell when it crosses below", "sma(10) > sma(30)", {}),
        ("Does the golden cross make money?", "sma(50) > sma(200)", {"against": "cash"}),
        ("10 and 20-day SMA, long-short", "sma(10) > sma(20)", {"short_rule": "not (sma(10) > sma(20))"}),
        ("above its 200-day moving average, checked monthly", "close > sma(200)", {"rebalance": "monthly"}),
        ("sell when it falls below its 10-month average", "close > sma(210)", {}),
        ("Test sma(10) > sma(20) and rsi(14) < 70 on Acme", "sma(10) > sma(20) and rsi(14) < 70", {}),
        ("sell when 9-day RSI is above 80 and buy below 20", "hold(rsi(9) < 20, rsi(9) > 80)", {}),
        ("12-1 momentum with no costs", "lag(momentum(231), 21) > 0", {"cost_bps": 0}),
        ("the top two by 6-month momentum", "rank(momentum(126)) <= 2", {"rebalance": "monthly"}),
        ("buy a 52-week high, exit at a 20-day low", "hold(close >= highest(252), close <= lowest(20))", {}),
        ("５日均线上穿20日均线时买入，死叉卖出，手续费0.1%", "sma(5) > sma(20)", {"cost_bps": 10}),
        ("回测均线金叉", "sma(50) > sma(200)", {}),
        ("股价站上60日均线时持有", "close > sma(60)", {}),
        ("3个月动量策略是否有效", "momentum(63) > 0", {}),
    ],
)
def test_rules(text, rule, more):
    idea = read_rule(text)
    assert (idea.arguments, unread(idea.rest)) == ({"rule": rule} | more, "")


@pytest.mark.parametrize(
    "text",
    [
        "a 50/200 crossover with a 10% stop",
        "a 50/200 crossover with an RSI filter",
        "buy the death cross of the 50/200-day averages",
        "sell when it is above its 200-day average",
        "Does MACD work?",
        "sma(5) > sma(9) and macd(3) > 0",
        "均线金叉且放量",
    ],
)
def test_half_a_rule_is_not_read(text):
    idea = read_rule(text)
    assert not idea.arguments or unread(idea.rest)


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
        ("Is value a good factor?", {}),
        ("momentum or low volatility?", {}),
    ],
)
def test_factors(text, arguments):
    assert read_factor(text).arguments == arguments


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
