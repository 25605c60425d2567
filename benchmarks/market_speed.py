"""Time the market data layer. Each figure is a ratio within one run.

    python benchmarks/market_speed.py DATA_FOLDER

The folder holds price-files/. The 50 symbols come from a loopback server, through the real yfinance.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import count
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from tieout.market import Market
from tieout.market.fake import FakeServices

TODAY = date.today()


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def summarise(path: Path) -> None:
    Market([path], as_of=TODAY, offline=True).price_history(path.stem)


def reading(name: str, content: bytes, scratch: Path, serial: count) -> None:
    bare, ours = [], []
    for _ in range(11):
        path = scratch / f"copy{next(serial)}.csv"  # a new file each time, so that no cache answers
        path.write_bytes(content)
        bare.append(timed(pd.read_csv, path))
        ours.append(timed(summarise, path))
    budget = 3 * median(bare) + 0.05
    print(
        f"{name}: {median(ours) * 1000:.0f} ms, read_csv {median(bare) * 1000:.0f} ms; "
        f"{median(ours) / budget:.2f} of the budget of 3 x read_csv + 50 ms"
    )


def fetching(workers: int) -> float:
    symbols = [f"S{number}" for number in range(50)]
    days = pd.bdate_range(end=TODAY, periods=252).date
    with FakeServices(latency=0.2) as web, ThreadPoolExecutor(workers) as pool:
        for symbol in [*symbols, "WARM"]:
            web.add_prices(symbol, dict(zip(days, np.linspace(100, 120, len(days)), strict=True)))
        market = Market(as_of=TODAY)
        market.price_history("WARM")  # the import, the cookie and the crumb
        return timed(lambda: list(pool.map(market.price_history, symbols)))


def main(folder: Path, scratch: Path) -> None:
    serial, real = count(), max(folder.glob("price-files/*.csv"), key=lambda path: path.read_bytes().count(b"\n"))
    reading(real.name, real.read_bytes(), scratch, serial)
    frame = pd.read_csv(real, parse_dates=["Date"]).tail(10_000)
    frame["Date"] = frame["Date"].dt.strftime("%m/%d/%Y")
    reading("the same with month-first dates", frame.to_csv(index=False).encode(), scratch, serial)
    for name in ("Open", "High", "Low", "Close"):
        frame[name] = (frame[name] * 100).map("{:,.2f}".format)
    frame["Volume"] = (frame["Volume"] / 1e6).map("{:.2f}M".format)
    reading("the same with 1,234.50 and 39.48M", frame.to_csv(index=False).encode(), scratch, serial)
    one, many = fetching(1), fetching(16)
    print(
        f"50 symbols at 200 ms: {many:.2f} s on 16 threads, {one:.2f} s one by one; {many / one:.2f} of the serial time"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TIEOUT_HOME"] = home
        main(Path(sys.argv[1]), Path(home))
