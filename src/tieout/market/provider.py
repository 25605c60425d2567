"""The one interface behind which every source of market data stands."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Evidence, Fact, Passage

Floats = NDArray[np.float64]
Days = NDArray[np.datetime64]
Basis = Literal["raw", "split-adjusted", "total-return", "unknown"]

# Some exchanges quote in a hundredth of the currency. Case matters: GBp is pence, GBP is pounds.
MINOR_UNITS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ZAC": "ZAR", "ILA": "ILS", "USX": "USD"}


class NoSource(DataError):
    """No source has the thing asked for."""


@dataclass(frozen=True)
class Prices:
    """A series as its source gives it. The market cleans it and cuts it at the as-of date.

    `bars` has dates as its index and a `close` column. It may also have `open`, `high`, `low`,
    `volume`, `adj_close` (adjusted for splits and dividends), `dividend` and `split` (2 for two-for-one).
    """

    bars: pd.DataFrame
    source: str
    currency: str = ""  # empty when the source does not say
    basis: Basis = "unknown"  # of `close`
    all_splits: bool = False  # `split` holds every split from the first bar until today
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Quote:
    price: float
    currency: str
    time: datetime  # in the exchange's time zone
    source: str
    delay_minutes: int | None = None
    previous_close: float | None = None
    names: tuple[str, ...] = ()


class Provider:
    """A source of market data. Override what it has: every default means "not mine".

    Raise `DataError` for data that should be there and cannot be had. Methods are called from
    several threads. None is told the as-of date, because the market enforces it on what they return.
    """

    def listings(self) -> list[Subject]:
        """What it holds, without using the network."""
        return []

    def search(self, name: str) -> list[Subject]:
        """The securities that a name or symbol may mean, when no listing matched."""
        return []

    def prices(self, subject: Subject, start: date | None) -> Prices | None:
        """Bars from `start` or earlier (None: the beginning) to the latest."""
        return None

    def quote(self, subject: Subject) -> Quote | None:
        """The live price. Never asked for in a past-dated run."""
        return None

    def profile(self, subject: Subject) -> Evidence | None:
        """A description and key figures. A past-dated run keeps only those with a `published` date."""
        return None

    def news(self, subject: Subject) -> list[Passage]:
        """Recent articles, each with `published`."""
        return []

    def statements(self, company: Subject) -> list[Fact]:
        """Every reported figure, each with its fiscal `period` and the date it was `published`.

        A balance has no `start`. A restated figure is one more fact, published later. A year-to-date
        figure has a period without a `year`. `company.symbol` is a name when no symbol is known.
        """
        return []
