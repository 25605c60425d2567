"""The real yfinance, against a loopback server."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from tieout import DataError
from tieout.market import Market, web
from tieout.market.fake import chart
from tieout.settings import home

CLOSES = {date(2024, 1, 29): 100.0, date(2024, 1, 30): 110.0, date(2024, 1, 31): None}


@pytest.fixture
def market():
    return Market(as_of=date.today())


def asked(services, fragment):
    return [address for address, _ in services.requests if fragment in address]


@pytest.mark.parametrize(
    ("symbol", "details", "unit", "close"),
    [
        ("0700.HK", {"currency": "HKD", "zone": "Asia/Hong_Kong"}, "HKD", 110),
        ("BHP.AX", {"currency": "AUD", "zone": "Australia/Sydney"}, "AUD", 110),
        ("OCDO.L", {"currency": "GBp", "zone": "Europe/London"}, "GBP", 1.1),
        ("^GSPC", {"kind": "INDEX"}, "points", 110),
    ],
)
def test_each_market_keeps_its_currency_and_its_days(symbol, details, unit, close, services, market, figures):
    services.add_prices(symbol, CLOSES, **details)
    found = market.price_history(symbol)
    last = found.facts[1]
    assert (last.value, last.unit, last.end, last.source) == (close, unit, date(2024, 1, 30), "Yahoo Finance")
    assert ("total_return" in figures(found)) == (symbol != "^GSPC")


def test_throttling_is_waited_out(services, market, figures):
    services.on("/chart/X?", 429, 429, chart("X", CLOSES))
    assert figures(market.price_history("X"))["last_close"] == 110


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (429, "throttled"),
        (404, "does not know"),
        (500, "server error"),
        ("", "empty"),
        ({"chart": {"result": None}}, "empty"),
    ],
)
def test_each_failure_has_its_message(reply, cause, services, market):
    services.on("/chart/X?", reply)
    with pytest.raises(DataError, match=cause) as caught:
        market.price_history("X")
    assert "delisted" not in str(caught.value)


@pytest.mark.parametrize("reply", [500, {"chart": {"result": None}}])
def test_a_failure_is_not_cached(reply, services, market):
    services.on("/chart/X?", reply)
    with pytest.raises(DataError):
        market.price_history("X")
    services.add_prices("X", CLOSES)
    assert market.price_history("X").facts


def test_a_slow_server_times_out(services, market, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.02)
    services.latency = 0.2
    with pytest.raises(DataError, match="timed out"):
        market.price_history("X")


def test_the_cache_expires(services, market):
    services.add_prices("X", CLOSES)
    market.price_history("X")
    market.price_history("X")
    assert len(asked(services, "/chart/")) == 1
    for path in (home() / "cache" / "market").iterdir():
        os.utime(path, (0, time.time() - web.HOUR))
    market.price_history("X")
    assert len(asked(services, "/chart/")) == 2


def test_parallel_calls_make_one_request_each(services, market):
    symbols = [f"S{number}" for number in range(8)]
    for number, symbol in enumerate(symbols, 1):
        services.add_prices(symbol, {date(2024, 1, 29): number})
    services.add_prices("FIRST", CLOSES)
    market.price_history("FIRST")
    services.requests.clear()
    with ThreadPoolExecutor(8) as pool:
        assert [found.facts[0].value for found in pool.map(market.price_history, symbols)] == list(range(1, 9))
    assert len(services.requests) == 8


def test_name_search_and_text_stays_text(services, market):
    names = {"AAPL": "Apple Inc.", "APLE": "Apple Hospitality REIT", "APC.F": "Apple Inc.", "APLD": "Applied Digital"}
    services.on("/search", {"quotes": [{"symbol": s, "longname": n, "quoteType": "EQUITY"} for s, n in names.items()]})
    assert [subject.symbol for subject in market.search("apple")] == ["AAPL"]
    assert [subject.symbol for subject in market.search("A&B=c/../#d")] == ["AAPL", "APLE", "APLD"]
    assert parse_qs(urlsplit(asked(services, "/search")[-1]).query)["q"] == ["A&B=c/../#d"]
    services.on("/search", 429)
    with pytest.raises(DataError, match="throttled"):
        market.search("pear")


def test_a_quote_has_its_time_and_delay_and_is_not_live_in_the_past(services, market, figures):
    live = {"symbol": "X.L", "currency": "GBp", "regularMarketPrice": 330, "regularMarketPreviousClose": 300}
    live |= {
        "regularMarketTime": int(time.time()) - web.DAY,
        "exchangeTimezoneName": "UTC",
        "exchangeDataDelayedBy": 15,
    }
    services.on("/v7/finance/quote", {"quoteResponse": {"result": [live]}})
    services.add_prices("X.L", CLOSES, currency="GBp")
    found = market.quote("X.L")
    assert figures(found) == pytest.approx(
        {"last_price": 3.3, "previous_close": 3, "day_change": 0.1, "quote_delay": 15}
    )
    assert "UTC, with a delay of 15 minutes" in found.notes[0]
    assert figures(Market(as_of=date(2024, 1, 29)).quote("X.L")) == {"last_price": 1}


def test_a_profile_mixes_no_currencies_and_scales_no_yield(services, market, figures):
    modules = {
        "summaryDetail": {"currency": "USD", "dividendYield": 0.016, "marketCap": 3e11, "trailingPE": 21, "beta": 0.3},
        "financialData": {"financialCurrency": "CNY"},
        "assetProfile": {"longBusinessSummary": "It sells things.", "country": "China"},
    }
    services.on("/quoteSummary/FAR", {"quoteSummary": {"result": [modules]}})
    found = market.profile("FAR")
    assert figures(found) == {"market_cap": 3e11, "dividend_yield": 0.016}
    assert "CNY" in found.gaps[0]
    assert found.passages[0].text.startswith("It sells things.")
    with pytest.raises(DataError, match="published by 2024-01-01"):
        Market(as_of=date(2024, 1, 1)).profile("FAR")


def test_news_stops_at_the_as_of_date(services):
    stories = [
        {
            "__typename": "Story",
            "title": day,
            "contentAttributes": {"summary": "Text", "publishTime": f"{day}T10:00:00Z"},
        }
        for day in ("2024-03-01", "2024-02-01", "2024-01-01")
    ]
    edges = [{"node": {"asset": story}} for story in stories]
    services.on("/", {"data": {"lightyearList": {"main": {"edges": edges}}}})
    assert [passage.title for passage in Market(as_of=date(2024, 2, 1)).news("X", 1).passages] == ["2024-02-01"]
    with pytest.raises(DataError, match="no article"):
        Market(as_of=date(2023, 1, 1)).news("X")


@pytest.mark.parametrize(("eps", "units"), [(5, ["CNY/share"]), (0.7, [])])
def test_eps_labelled_in_the_price_s_currency_is_checked(eps, units, services, market):
    rows = (("annualNetIncome", 50, "CNY"), ("annualDilutedAverageShares", 10, "USD"), ("annualDilutedEPS", eps, "USD"))
    parts = [{n: [{"asOfDate": "2024-03-31", "currencyCode": c, "reportedValue": {"raw": v}}]} for n, v, c in rows]
    services.on("/timeseries/FAR", {"timeseries": {"result": parts}})
    assert [fact.unit for fact in market.financials("FAR", 2024).facts if fact.metric == "eps_diluted"] == units


def test_statements_keep_their_currency_and_are_a_gap_in_the_past(services, market, flat, figures):
    def series(name, value, kind="reportedValue"):
        return {
            name: [None, {"asOfDate": "2024-03-31", "periodType": "12M", "currencyCode": "CNY", kind: {"raw": value}}]
        }

    parts = [
        series("EQ2CG_12M", 900, "restatedValue"),
        series("annualCapitalExpenditure", -30),
        series("annualDilutedEPS", 31),
    ]
    services.on("/timeseries/FAR", {"timeseries": {"result": parts}})
    services.add_prices("FAR", flat(80, "2024-03-01", "2024-04-30"))
    found = market.financials("FAR", 2024)
    assert figures(found) == {"revenue": 900, "capex": 30, "eps_diluted": 31}
    assert (found.facts[0].unit, found.facts[0].start) == ("CNY", date(2023, 4, 1))
    assert "price is in USD and the statements are in CNY" in found.gaps[0]
    with pytest.raises(DataError, match="no publication dates"):
        Market(as_of=date(2024, 12, 31)).financials("FAR", 2024)
