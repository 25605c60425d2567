import subprocess
import sys
from datetime import date

import pandas as pd
import pytest

from tieout import DataError, Evidence, Fact, Passage, Period, Subject, UsageError
from tieout.market import Market, Prices, Provider
from tieout.settings import SAMPLE_PRICES

CSV = "Date,Close\n2024-01-30,10\n2024-01-31,11\n"
MOUTAI = Subject(symbol="600519.SS", names=("Kweichow Moutai", "贵州茅台", "茅台"))
APPLE = Subject(symbol="AAPL", names=("Apple",))


@pytest.mark.parametrize(
    ("file", "asked", "entity"),
    [
        ("vendor_en_AAPL.csv", "AAPL", "AAPL"),
        ("vendor_en_AAPL.csv", "vendor_en_AAPL", "vendor_en_AAPL"),
        ("aapl_us_d.csv", "apple", "AAPL"),
        ("Apple Stock Price History.csv", "AAPL", "AAPL"),
        ("600519.csv", "茅台", "600519.SS"),
        ("SH#600519.txt", "600519", "600519.SS"),
        ("贵州茅台.csv", "Kweichow Moutai", "600519.SS"),
        ("BRK-B.csv", "BRK.B", "BRK-B"),
    ],
)
def test_a_file_is_found_by_what_its_name_holds(file, asked, entity, write, offline):
    found = offline(write(file, CSV), names=[MOUTAI, APPLE]).price_history(asked)
    assert (found.facts[0].entity, found.facts[0].source, found.subjects[0].symbol) == (entity, file, entity)


@pytest.mark.parametrize(
    ("file", "asked"),
    [("aapl_us_d.csv", "D"), ("BP.csv", "BP.L"), ("Apple Hospitality Stock Price History.csv", "AAPL")],
)
def test_another_security_s_file_is_not_taken(file, asked, write, offline):
    with pytest.raises(DataError, match="no source has its prices"):
        offline(write(file, CSV), names=[APPLE]).price_history(asked)


def test_two_files_for_one_symbol_need_a_choice(write, offline):
    one, other = write("one_AAPL.csv", CSV), write("other_AAPL.csv", CSV)
    with pytest.raises(DataError, match=r"one_AAPL\.csv, other_AAPL\.csv"):
        offline(one, other).price_history("AAPL")
    assert offline(one, f"AAPL={other}").price_history("AAPL").facts[0].source == "other_AAPL.csv"


def test_a_symbol_may_hold_an_equals_sign(write, offline):
    assert offline(f"EURUSD=X={write('fx.csv', CSV)}").price_history("EURUSD=X").facts[0].value == 10


def test_listings_and_search(write, offline):
    names = [
        MOUTAI,
        APPLE,
        Subject(symbol="GM", names=("General Motors",)),
        Subject(symbol="GE", names=("General Electric",)),
    ]
    market = offline(SAMPLE_PRICES, write("600519.csv", CSV), write("notes.txt", "").parent, names=names)
    assert [s.symbol for s in market.listings()] == ["600519.SS", "AAPL", "GM", "GE", "FB", "GOOG", "IBM", "MSFT"]
    assert market.search("Apple Inc.") == market.search("aapl") == [APPLE]
    assert [subject.symbol for subject in market.search("General")] == ["GM", "GE"]
    assert market.search("Nothing") == market.search("") == []
    with pytest.raises(DataError, match=r"ambiguous.*GM \(General Motors\), GE"):
        market.price_history("General")


def test_bad_data_is_refused_at_once(tmp_path, bars, offline):
    for data, cause in ((tmp_path / "none.csv", "no such"), (tmp_path, "0 data files"), (bars, "symbol"), (7, "int")):
        with pytest.raises(UsageError, match=cause):
            offline(data)


def test_dataframes(bars, offline):
    long = pd.concat([bars.assign(symbol="A"), bars.assign(symbol="B", Close=7)]).reset_index()
    stacked = pd.concat({"A": bars, "B": bars.assign(Close=7)}, axis=1).swaplevel(axis=1)
    for data in (long, stacked, ("B", bars.assign(Close=7).tz_localize("Asia/Tokyo").rename_axis(None))):
        fact = offline(data).price_history("B").facts[0]
        assert (fact.value, fact.end) == (7, date(2021, 3, 1))


def test_a_changed_file_is_read_again(write, offline, figures):
    assert figures(offline(write("X.csv", CSV)).price_history("X"))["last_close"] == 11
    assert figures(offline(write("X.csv", CSV + "2024-02-01,12\n")).price_history("X"))["last_close"] == 12


def test_estimates_and_holdings_are_given_facts(write, offline):
    holdings = write("holdings.csv", "Name,Shares,Weight,Cost basis (USD)\nApple,1200,60%,150.25\nTotal,1200,60%,\n")
    estimates = write(
        "mine.csv", "Symbol,Metric,Year,Value,Unit\nAAPL,Revenue,2025,410,USD bn\nAAPL,Net margin,2025,25,%\n"
    )
    market = offline(holdings, estimates, SAMPLE_PRICES, names=[APPLE])
    found = market.given()
    assert {(fact.kind, fact.entity) for fact in found.facts} == {("given", "AAPL")}
    assert [(fact.metric, fact.value, fact.unit, fact.period and fact.period.year) for fact in found.facts] == [
        ("shares_held", 1200, "shares", None),
        ("weight", 0.6, "fraction", None),
        ("cost_basis", 150.25, "USD", None),
        ("revenue", 410e9, "USD", 2025),
        ("net_margin", 0.25, "fraction", 2025),
    ]
    assert offline(SAMPLE_PRICES).given() == Evidence()


class Mine(Provider):
    def listings(self):
        return [Subject(symbol="Widget Works", names=("Widget Works",))]

    def prices(self, subject, start):
        return Prices(pd.DataFrame({"close": [1.0, 1.1]}, pd.to_datetime(["2024-01-30", "2024-01-31"])), "mine", "EUR")

    def news(self, subject):
        return [
            Passage(file=str(day), text="News", published=day) for day in (date(2024, 1, 5), date(2024, 3, 1), None)
        ]

    def statements(self, company):
        year = Period(start=date(2023, 1, 1), end=date(2023, 12, 31), year=2023, fiscal=True)
        fact = Fact(entity="Widget Works", metric="revenue", value=5, unit="EUR", source="report.pdf", page=3)
        return [
            fact.model_copy(
                update={"start": year.start, "end": year.end, "period": year, "published": date(2024, 2, 1)}
            )
        ]


def test_sources_are_tried_in_order(write, services):
    market = Market([write("X.csv", CSV)], as_of=date.today(), providers=[Mine()])
    assert [market.price_history(symbol).facts[0].source for symbol in ("X", "Y")] == ["X.csv", "mine"]
    assert not services.requests


def test_the_as_of_date_binds_a_user_s_provider(offline):
    market = offline(Mine(), as_of=date(2024, 1, 31))
    assert [passage.file for passage in market.news("X").passages] == ["2024-01-05"]
    with pytest.raises(DataError, match="published by 2024-01-31"):
        market.financials("widget works", 2023)
    fact = offline(Mine(), as_of=date(2024, 2, 1)).financials("widget works", 2023).facts[0]
    assert (fact.entity, fact.value, fact.page) == ("Widget Works", 5, 3)


def test_offline_asks_nobody(offline, services):
    market = offline()
    for tool in (market.price_history, market.quote, market.profile, market.news, market.financials):
        with pytest.raises(DataError, match="offline"):
            tool("AAPL")
    assert not services.requests


def test_yfinance_is_not_imported_for_files():
    code = (
        "import sys, datetime; from tieout.market import Market; from tieout.settings import SAMPLE_PRICES;"
        "Market([SAMPLE_PRICES], as_of=datetime.date.today()).price_history('IBM'); print('yfinance' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
