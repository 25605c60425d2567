"""The user's own data."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd

from tieout.card import Subject
from tieout.market.provider import Prices, Provider

Data = str | Path


class Files(Provider):
    def __init__(self, data: Sequence[Data]) -> None:
        self.paths = {f.stem: f for p in map(Path, data) for f in (sorted(p.glob("*.csv")) if p.is_dir() else [p])}

    def listings(self) -> list[Subject]:
        return [Subject(symbol=symbol) for symbol in self.paths]

    def prices(self, subject: Subject, start: date | None) -> Prices | None:
        if not (path := self.paths.get(subject.symbol)):
            return None
        bars = pd.read_csv(path, index_col=0, parse_dates=True).rename(columns=lambda c: c.lower().replace(" ", "_"))
        return Prices(bars, path.name, bars["currency"].iloc[0] if "currency" in bars else "")
