import json
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from tieout.market import Market, web
from tieout.market.fake import FakeServices


@pytest.fixture(autouse=True)
def services(monkeypatch):
    """Yahoo and the SEC on loopback, for every test: none can reach the real ones."""
    monkeypatch.setattr(web, "PAUSES", (0.001, 0.001, 0.001))
    with FakeServices() as fake:
        yield fake


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def offline():
    return lambda *data, as_of=None, **options: Market(data, as_of=as_of or date.today(), offline=True, **options)


@pytest.fixture
def figures():
    """Each metric's value. The period asked for comes before any other that is only an input."""
    return lambda found: {fact.metric: fact.value for fact in reversed(found.facts)}


@pytest.fixture
def bars():
    """Sixty business days of a seeded walk, with steady volume."""
    closes = (100 * np.exp(np.cumsum(np.random.default_rng(7).normal(0, 0.01, 60)))).round(2)
    return pd.DataFrame({"Close": closes, "Volume": 1000.0}, pd.bdate_range("2021-03-01", periods=60, name="Date"))


@pytest.fixture
def company_facts():
    """Acme's filings. Its year ends in June; it changed its revenue tag in 2020, restated fiscal 2019,
    and split four for one on 2020-12-01."""
    tags = {}

    def filing(form, filed, fy, *rows):
        for tag, start, end, value in rows:
            unit = "USD/shares" if "PerShare" in tag else "shares" if "Shares" in tag else "USD"
            entry = {"end": end, "val": value, "accn": filed, "fy": fy, "form": form, "filed": filed}
            entries = tags.setdefault(tag, {"units": {unit: []}})["units"][unit]
            entries.append(entry | ({"start": start} if start else {}))

    fy19, fy20 = ("2018-07-01", "2019-06-30"), ("2019-07-01", "2020-06-30")
    revenue, eps = "RevenueFromContractWithCustomerExcludingAssessedTax", "EarningsPerShareDiluted"
    count, cash_flow = "CommonStockSharesOutstanding", "NetCashProvidedByUsedInOperatingActivities"
    filing("10-K", "2019-08-01", 2019, ("SalesRevenueNet", *fy19, 790), ("NetIncomeLoss", *fy19, 80), (eps, *fy19, 8))
    filing(
        "10-K",
        "2020-08-03",
        2020,
        *((revenue, *fy19, 800), (revenue, *fy20, 1000), ("CostOfRevenue", *fy20, 600), ("NetIncomeLoss", *fy20, 100)),
        *(("OperatingIncomeLoss", *fy20, 150), ("DepreciationDepletionAndAmortization", *fy20, 50), (eps, *fy20, 10)),
        *(
            (cash_flow, *fy20, 180),
            ("PaymentsToAcquirePropertyPlantAndEquipment", *fy20, 60),
            (count, None, fy20[1], 10),
        ),
        *(("LongTermDebtNoncurrent", None, fy20[1], 300), ("LongTermDebtCurrent", None, fy20[1], 20)),
        ("CashAndCashEquivalentsAtCarryingValue", None, fy20[1], 120),
    )
    filing("DEF 14A", "2020-09-01", 2020, ("NetIncomeLoss", *fy20, 0.1))
    filing(
        "10-Q",
        "2020-11-02",
        2021,
        (revenue, "2020-07-01", "2020-09-30", 280),
        (cash_flow, "2020-07-01", "2020-09-30", 40),
    )
    half, half_before = ("2020-07-01", "2020-12-31"), ("2019-07-01", "2019-12-31")
    filing(
        "10-Q",
        "2021-02-01",
        2021,
        *((revenue, *half, 600), (revenue, *half_before, 450), (revenue, "2020-10-01", half[1], 320)),
        *((eps, *half, 1.5), (eps, *half_before, 1), (cash_flow, *half, 110)),
        *((count, None, half[1], 40), (count, None, fy20[1], 40)),
    )
    return {"cik": 1, "entityName": "Acme Corp", "facts": {"us-gaap": tags}}


@pytest.fixture
def acme(write, company_facts):
    return write("companyfacts_ACME.json", json.dumps(company_facts))


@pytest.fixture
def flat():
    """One close for each business day of a span."""
    return lambda close, start, end=None: dict.fromkeys(
        pd.bdate_range(start, end or date.today() - timedelta(days=1)).date, close
    )
