from datetime import date

import pytest
import yaml

from tieout.card import Card, Subject
from tieout.evidence import Evidence, Fact, Passage
from tieout.evidence.ledger import Ledger
from tieout.evidence.metrics import Metric, Metrics
from tieout.periods import Period
from tieout.review import Checker
from tieout.settings import DEFAULT_DESK

VALUES = {
    ("AAPL", 2012): [405.0, 532.17, 0.3140, 0.3259, 0.2949, -0.2727],  # F1 to F6
    ("MSFT", 2012): [25.96, 26.71, 0.0289, 0.0584, 0.2081, -0.1824],  # F7 to F12
    ("MSFT", 2011): [27.91, 25.96, -0.0699, -0.0452, 0.2345, -0.1737],  # F13 to F18
}
METRICS = ["first_close", "last_close", "price_return", "total_return", "volatility", "max_drawdown"]


def year(n):
    return Period(start=date(n, 1, 1), end=date(n, 12, 31), year=n)


def fact(entity, metric, value, n, unit="fraction"):
    start, end = date(n - 1, 12, 30), date(n, 12, 31)
    rows = ({"date": f"{n}-09-19"}, {"date": f"{n}-12-27"}) if metric == "max_drawdown" else ()
    if metric.endswith("close"):
        start, end, unit = None, start if metric == "first_close" else end, "USD"
    fields = {"start": start, "end": end, "period": year(n), "rows": rows}
    return Fact(entity=entity, metric=metric, value=value, unit=unit, source="test", **fields)


@pytest.fixture(scope="session")
def checker():
    facts = [
        fact(entity, metric, value, n)
        for (entity, n), values in VALUES.items()
        for metric, value in zip(METRICS, values, strict=True)
    ]
    facts.append(fact("AAPL vs MSFT", "total_return_gap", 0.2675, 2012, "pp"))  # F19
    passages = [
        Passage(file="glossary.md", text="Daily volatility is annualised over 252 trading days. It may be 40%.")
    ]
    evidence = Ledger().book(Evidence(facts=facts, passages=passages), "gather", [])
    subjects = (Subject(symbol="AAPL", names=("Apple", "苹果")), Subject(symbol="MSFT", names=("Microsoft", "微软")))
    card = Card(request="Compare them", as_of=date(2014, 6, 2), subjects=subjects, periods=(year(2012),))
    words = yaml.safe_load((DEFAULT_DESK / "metrics.yaml").read_text("utf-8"))
    metrics = Metrics({name: Metric(**entry) for name, entry in words.items()})
    return Checker(card, evidence, metrics, [Subject(symbol="IBM")])
