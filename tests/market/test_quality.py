from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout import DataError
from tieout.language import speaking
from tieout.measures import max_drawdown
from tieout.settings import SAMPLE_PRICES

RETURNS = ("price_return", "volatility", "max_drawdown")


@pytest.fixture
def history(offline):
    return lambda frame, *period, **options: offline(("X", frame), **options).price_history("X", *period)


def year(number):
    return date(number, 1, 1), date(number, 12, 31)


def test_a_year_runs_from_the_close_before_it(offline, figures):
    market = offline(SAMPLE_PRICES)
    found = market.price_history("AAPL", *year(2012))
    total = next(fact for fact in found.facts if fact.metric == "total_return")
    assert (round(total.value, 4), total.start, total.end) == (0.3259, date(2011, 12, 30), date(2012, 12, 31))
    assert (total.period.start, total.source, [row["close"] for row in total.rows]) == (
        date(2012, 1, 1),
        "AAPL.csv",
        ["405", "532.1729"],
    )
    assert len(found.data[total.data].splitlines()) == len(found.series[0].dates) + 1 == 252
    assert not found.notes + found.gaps
    assert round(figures(market.price_history("MSFT", *year(2012)))["total_return"], 4) == 0.0584


def test_a_split_in_raw_closes_is_no_fall(offline, figures):
    found = figures(offline(SAMPLE_PRICES).price_history("AAPL", *year(2005)))
    assert found["price_return"] == pytest.approx(71.89 / (64.4 / 2) - 1)
    assert found["max_drawdown"] > -0.25


@pytest.mark.parametrize("columns", [["Close"], ["Open", "Close", "Volume"], ["Close", "Adj Close", "Volume"]])
def test_a_real_crash_passes_and_an_unlisted_split_does_not(columns, history, figures):
    frame = pd.read_csv(SAMPLE_PRICES / "AAPL.csv", index_col="Date")[columns]
    crash = figures(history(frame, date(2000, 9, 29), date(2000, 9, 29)))
    assert crash["price_return"] == pytest.approx(25.75 / 53.5 - 1)
    split = history(frame, date(2005, 2, 28), date(2005, 2, 28))
    assert figures(split).get("price_return", 0) > -0.01
    assert bool(split.gaps) == ("Adj Close" not in columns)


@pytest.mark.parametrize(("rows", "levels"), [(slice(20, 23), True), (slice(35, None), False)])
def test_pence_and_pounds(rows, levels, bars, history, figures):
    right = figures(history(bars))
    bars.iloc[rows, 0] /= 100
    found = history(bars)
    assert figures(found) == pytest.approx({name: right[name] for name in (right if levels else RETURNS)})
    assert any("100 times" in note for note in found.notes)


@pytest.mark.parametrize("rows", [slice(0, 28), slice(20, 21), slice(0, 30)])
@pytest.mark.parametrize("ratio", [5, 0.25])
def test_a_half_applied_split(rows, ratio, bars, history, figures):
    bars["Adj Close"], bars["Stock Splits"] = bars["Close"], np.where(np.arange(60) == 30, ratio, 0)
    right = figures(history(bars))
    bars.iloc[rows, [0, 2]] *= ratio
    bars.iloc[rows, 1] /= ratio
    assert figures(history(bars)) == pytest.approx(right)


def test_a_crash_before_a_listed_split_is_not_repaired_away(bars, history, figures):
    bars["Adj Close"], bars["Stock Splits"] = bars["Close"], np.where(np.arange(60) == 50, 2, 0)
    bars.iloc[:30, [0, 2]] *= 2
    bars.iloc[30, 1] *= 30
    assert "price_return" not in figures(history(bars))


def test_blank_and_zero_rows_and_a_bad_tick_are_left_out(bars, history, figures):
    right = figures(history(bars.drop(bars.index[[10, 11, 30, 59]])))
    bars.iloc[[10, 11]] = 0
    bars.iloc[30, 0] *= 4
    bars.iloc[59, 0] = np.nan
    found = history(bars)
    assert figures(found) == pytest.approx(right)
    assert found.facts[1].end == date(2021, 5, 20)
    assert "left out: 3" in " ".join(found.notes)
    assert "bad tick" in " ".join(found.notes)


def test_no_return_spans_a_close_below_zero(bars, history, figures):
    bars["Close"] = np.linspace(-6, 53.5, 60)
    whole = history(bars)
    assert set(figures(whole)) == {"first_close", "last_close"}
    assert "below zero" in whole.gaps[0]
    assert "price_return" not in figures(history(bars, date(2021, 3, 17)))
    assert "price_return" in figures(history(bars, date(2021, 5, 3)))


def test_high_below_low_is_said(bars, history):
    assert "High is below Low" in history(bars.assign(High=bars["Close"] - 1, Low=bars["Close"] + 1)).notes[0]


def test_a_monthly_bar_is_not_known_before_its_month_ends(write, offline, figures):
    path = write("X.csv", "Datum;Zuletzt\nJan. 2020;100\nFeb. 2020;110\nMär. 2020;99\nApr. 2020;50\n")
    found = offline(path, as_of=date(2020, 4, 15)).price_history("X")
    assert (found.facts[1].end, found.facts[1].value) == (date(2020, 3, 31), 99)
    assert figures(found)["volatility"] == pytest.approx(np.std([0.1, -0.1], ddof=1) * 12**0.5)


def test_nothing_after_the_as_of_date_is_seen(bars, history):
    found = history(bars, None, date(2021, 12, 31), as_of=date(2021, 3, 31))
    assert max(fact.end for fact in found.facts) == found.series[0].dates[-1] == date(2021, 3, 31)
    assert "2021-04" not in found.model_dump_json()


def test_old_prices_are_stale_and_never_current(bars, offline):
    found = offline(("X", bars), as_of=date(2022, 5, 21)).quote("X")
    assert (found.facts[0].metric, found.facts[0].end) == ("last_close", date(2021, 5, 21))
    assert "stale" in found.notes[0]
    assert offline(("X", bars), as_of=date(2021, 5, 23)).quote("X").facts[0].metric == "last_price"


def test_a_period_partly_covered_is_noted_and_one_not_covered_is_a_gap(bars, history):
    assert any("only part" in note for note in history(bars, *year(2021)).notes)
    for number in (2020, 2022):
        with pytest.raises(DataError, match="has no prices"):
            history(bars, *year(number))


def test_notes_follow_the_language_through_the_cache(write, offline):
    path = write("X.csv", "Date,Close\n2024-01-29,1\n2024-13-45,1\n2024-01-31,1\n")
    assert "unreadable date" in offline(path).price_history("X").notes[0]
    with speaking("zh"):
        assert "日期无法识别" in offline(path).price_history("X").notes[0]


@given(st.lists(st.floats(1, 1000), min_size=1, max_size=20))
def test_drawdown_is_the_worst_pair(levels):
    worst = min(later / level - 1 for at, level in enumerate(levels) for later in levels[at:])
    fall, peak, trough = max_drawdown(np.array(levels))
    assert fall == pytest.approx(worst) == pytest.approx(levels[trough] / levels[peak] - 1)
