"""The whole crew on the real yfinance, against a loopback Yahoo."""

from datetime import date, timedelta

import pandas as pd
import pytest

from tieout import Desk, Fact, Period, Subject
from tieout.market import Provider
from tieout.market.fake import FakeServices
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call, ScriptedModel

DAYS = [day for n in range(500) if (day := date(2022, 12, 1) + timedelta(n)).weekday() < 5]


@pytest.fixture
def web():
    with FakeServices() as services:
        services.add_prices("0700.HK", {day: 300 + n / 4 for n, day in enumerate(DAYS)}, currency="HKD")
        yield services


def story(day, text):
    attributes = {"summary": text, "publishTime": f"{day}T10:00:00Z"}
    return {"node": {"asset": {"__typename": "Story", "title": "Tencent", "contentAttributes": attributes}}}


def test_a_stock_outside_the_us_is_in_its_own_currency_with_no_benchmark(web):
    run = Desk(model="none").kickoff("腾讯2023年的股价和回报")
    assert (run.status, {fact.entity for fact in run.facts}) == ("passed", {"0700.HK"})
    assert "港元" in run.report


def test_nothing_after_the_as_of_date_reaches_a_prompt_whatever_the_model_asks(web):
    edges = [story("2023-09-01", "A later scandal broke."), story("2023-05-02", "It opened a studio.")]
    web.on("/", {"data": {"lightyearList": {"main": {"edges": edges}}}})
    peek = [Call("price_history", symbol="0700.HK", end="2024-03-01"), Call("quote", symbol="0700.HK")]
    with ScriptedModel({"Data fetcher": [peek, "Done."]}) as model:
        run = Desk(model=model.name).kickoff("Tencent's return in 2023, and the news", as_of="2023-06-30")
    assert max(fact.end for fact in run.facts) == date(2023, 6, 30)
    assert "It opened a studio." in run.report
    assert not any("scandal" in prompt.text for prompt in model.prompts)


def test_a_comparison_says_when_fiscal_years_differ():
    ends = {"AMER": date(2023, 12, 31), "JAPN": date(2023, 3, 31)}

    class Books(Provider):
        def listings(self):
            return [
                Subject(symbol=symbol, names=(f"The {symbol} Properties of the Americas Company",)) for symbol in ends
            ]

        def statements(self, company):
            end = ends[company.symbol]
            period = Period(start=end - timedelta(364), end=end, year=2023, fiscal=True)
            dates = {"start": period.start, "end": end, "period": period}
            return [
                Fact(entity=company.symbol, metric="revenue", value=end.month * 1e9, unit="USD", source="s", **dates)
            ]

    run = Desk(model="none", data=[Books()], offline=True).kickoff("Compare AMER and JAPN in FY2023: revenue")
    assert run.status == "passed"
    assert "JAPN: fiscal 2023 ran from 2022-04-01 to 2023-03-31. Fiscal years differ" in run.report


def test_a_run_that_a_data_outage_stops_can_be_resumed(web, monkeypatch):
    monkeypatch.setattr("tieout.market.web.PAUSES", ())
    web.on("/chart/1810.HK?", 429)
    run = Desk(model="none").kickoff("Xiaomi's return in 2023")
    assert (run.resumable, "throttled" in run.error) == (True, True)
    assert Desk(model="none").kickoff("Xiaomi and Tencent in 2023: return").status == "needs_review"
    web.add_prices("1810.HK", {day: 10 + n / 100 for n, day in enumerate(DAYS)}, currency="HKD")
    assert Desk.of(run.id).resume(run.id).status == "passed"


@pytest.mark.parametrize("frequency", ["M", "W", "Q"])
def test_a_bar_labelled_with_its_first_trading_day_does_not_leak_its_close(frequency):
    daily = pd.read_csv(SAMPLE_PRICES / "MSFT.csv", parse_dates=["Date"])
    bars = daily.groupby(daily.Date.dt.to_period(frequency)).agg({"Date": "first", "Close": "last"})
    bars = bars.reset_index(drop=True)
    facts = (
        Desk(data=[("X", bars)], offline=True, as_of="2012-06-05")
        .tool("price_history", symbol="X", start="2011-01-01")
        .facts
    )
    [last] = [fact for fact in facts if fact.metric == "last_close"]
    assert last.value == daily.Close[daily.Date <= str(last.end)].iloc[-1]


def test_days_and_months_swapped_in_some_rows_are_refused(tmp_path):
    rows = (f"{day:{'%m/%d/%Y' if day.day <= 12 else '%d/%m/%Y'}},{100 + n}" for n, day in enumerate(DAYS))
    (tmp_path / "X.csv").write_text("\n".join(["Date,Close", *rows]))
    found = Desk(data=tmp_path / "X.csv", offline=True).tool("price_history", symbol="X")
    assert (found.facts, "not the same in every row" in found.gaps[0]) == ([], True)
