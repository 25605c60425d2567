"""The whole crew on the real yfinance, against a loopback Yahoo."""

from datetime import date, timedelta

import pytest

from tieout import Desk, Fact, Period, Subject
from tieout.market import Provider
from tieout.market.fake import FakeServices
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
