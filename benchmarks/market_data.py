"""Check the market data layer against real files and recorded replies.

    python benchmarks/market_data.py DATA_FOLDER

The folder holds price-files/ (with expected.json), bad-prices/, sec/ and yahoo/. Nothing leaves the machine.
"""

import gzip
import json
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from math import isclose
from pathlib import Path

from tieout import DataError, Evidence
from tieout.market import Market
from tieout.market.fake import FakeServices

TODAY = date.today()
Result = tuple[str, bool]


def values(found: Evidence) -> dict[str, float]:
    return {fact.metric: fact.value for fact in reversed(found.facts)}


def history(path: Path) -> Evidence:
    return Market([path], as_of=TODAY, offline=True).price_history(path.stem)


def price_files(folder: Path) -> Iterator[Result]:
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        found = history(folder / name)
        facts = {fact.metric: fact for fact in found.facts}
        right = all(
            str(facts[f"{end}_close"].end).startswith(expected[end][0])
            and isclose(facts[f"{end}_close"].value, expected[end][1], abs_tol=1e-6)
            for end in ("first", "last")
            if end in expected
        )
        if "first" not in expected:
            right = any("High is below Low" in note for note in found.notes)
        yield name, right and ("max_drawdown" in facts) != ("last_close_at_or_below_zero" in expected)


def bad_prices(folder: Path) -> Iterator[Result]:
    for path in sorted(folder.glob("*.csv")):
        found, fixed = history(path), path.with_stem(f"{path.stem}-fixed")
        if fixed.exists():
            right = values(history(fixed))
            yield path.name, all(isclose(v, right[m], rel_tol=1e-4, abs_tol=1e-6) for m, v in values(found).items())
        else:
            yield path.name, not found.gaps and not any("put into" in n or "were adjusted" in n for n in found.notes)


def company_facts(folder: Path) -> Iterator[Result]:
    path = folder / "companyfacts_AAPL.json.gz"
    found = Market([path], as_of=TODAY, offline=True).financials("AAPL", 2024)
    yield "fiscal 2024 revenue", values(found)["revenue"] == 391_035e6
    try:
        Market([path], as_of=date(2024, 10, 31), offline=True).financials("AAPL", 2024)
        yield "a gap on the day before it was filed", False
    except DataError:
        yield "a gap on the day before it was filed", True
    yield "IFRS", values(Market([folder], as_of=TODAY, offline=True).financials("LPA", 2024))["revenue"] == 43_862_372

    # Yahoo's close of 2020-07-31 is 106.26. It was 425.04 that day, and trailing EPS as filed was 13.19.
    with FakeServices() as web:
        os.environ["TIEOUT_SEC_CONTACT"] = "analyst@example.com"
        web.on("company_tickers", gzip.decompress((folder / "company_tickers.json.gz").read_bytes()).decode())
        web.on("CIK0000320193", gzip.decompress(path.read_bytes()).decode())
        closes = {date(2020, 7, 30): 96.19, date(2020, 7, 31): 106.26, date(2020, 8, 3): 108.94}
        closes |= {date(2020, 8, 28): 124.81, date(2020, 8, 31): 129.04}
        web.add_prices("AAPL", closes, splits={date(2020, 8, 31): 4})
        for day, ratio in ((date(2020, 7, 31), 425.04 / 13.19), (date(2020, 8, 31), 129.04 * 4 / 13.19)):
            stated = values(Market(as_of=day).financials("Apple"))["pe_ratio"]
            yield f"P/E on {day}: {stated:.2f}", isclose(stated, ratio, rel_tol=0.005)
        del os.environ["TIEOUT_SEC_CONTACT"]


def replay(path: Path) -> tuple[str, object]:
    """Ask the real yfinance for what a recorded reply holds. Gives the tool's name, and its result or error."""
    record = json.loads(path.read_text())
    body, text = record["body"], json.dumps(record["body"])
    named = re.search(r'"symbol": \[?"([^"]+)"', text)
    symbol = named[1] if named else "X"
    with FakeServices() as web:
        market = Market(as_of=TODAY)
        if "quotes" in body:
            symbol = re.sub(r"search(-|_v1_)", "", path.stem).replace("_", " ").replace(" VX", "^VX").strip()
        route, tool = next(
            (route, tool)
            for key, route, tool in (
                ("chart", "/chart/", market.price_history),
                ("quoteResponse", "/v7/", market.quote),
                ("quoteSummary", "/quoteSummary/", market.profile),
                ("timeseries", "/timeseries/", market.financials),
                ("quotes", "/search", market.search),
                (next(iter(body)), "/xhr/", market.news),
            )
            if key in body
        )
        web.on(route, body if record["status"] in (200, None) else record["status"])
        try:
            return tool.__name__, tool(symbol)
        except DataError as error:
            return tool.__name__, error


def yahoo(folder: Path) -> Iterator[Result]:
    results = {path.stem: replay(path) for path in sorted(folder.glob("*/*.json"))}
    outcomes: Counter[str] = Counter()
    for name, (tool, result) in results.items():
        held = (result.facts or result.passages) if isinstance(result, Evidence) else result
        outcome = "a gap" if isinstance(result, DataError) else "a result" if held else "nothing"
        outcomes[f"{tool}: {outcome}"] += 1
        if outcome != "a result":
            print(f"    {name}: {result if outcome == 'a gap' else outcome}")
    yield f"{len(results)} replies, none crashed: {dict(sorted(outcomes.items()))}", True
    baba, ocado = results["quoteSummary-all-BABA"][1], results["quote-OCDO.L"][1]
    yield "BABA: no P/E across currencies", "pe_ratio" not in values(baba) and "CNY" in baba.gaps[0]
    eps = next(f for f in results["fundamentalsTimeSeries-BABA-financials-quarterly"][1].facts if "eps" in f.metric)
    yield "BABA: EPS is in CNY, although Yahoo labels it USD", eps.unit == "CNY/share"
    yield "BABA: a yield of 1.39%", isclose(values(baba)["dividend_yield"], 0.0139)
    yield "OCDO.L: 308.8 pence is 3.088 GBP", isclose(ocado.facts[0].value, 3.088) and ocado.facts[0].unit == "GBP"


def main(folder: Path) -> int:
    failures = 0
    for name, check in (
        ("price-files", price_files),
        ("bad-prices", bad_prices),
        ("sec", company_facts),
        ("yahoo", yahoo),
    ):
        print(name)
        for label, right in check(folder / name):
            print(f"  {'ok   ' if right else 'WRONG'} {label}")
            failures += not right
    return min(failures, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TIEOUT_HOME"] = home
        sys.exit(main(Path(sys.argv[1])))
