"""A price series after the quality gate, with what the gate did and found."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from tieout.market.provider import MINOR_UNITS, Basis, Days, Floats, Prices


@dataclass(frozen=True)
class Remark:
    """Something that the gate did or found, and the days it concerns."""

    text: str
    first: date = date.min
    last: date = date.max


@dataclass
class Checked:
    """A series after the gate, oldest first."""

    given: Prices
    bars: pd.DataFrame  # the source's rows that were kept, unchanged
    days: Days
    close: Floats  # repaired, in whole units of the currency
    basis: Basis
    per_year: int = 252
    total: Floats | None = None  # a level that follows the total return
    splits: dict[date, float] = field(default_factory=dict)
    unapplied: dict[date, float] = field(default_factory=dict)  # the splits that `close` is not adjusted for
    unit_known: bool = True
    skipped: Days = field(default_factory=lambda: np.array([], "datetime64[D]"))
    notes: list[Remark] = field(default_factory=list)
    breaks: list[Remark] = field(default_factory=list)  # no return is stated across these days
    price_breaks: list[Remark] = field(default_factory=list)  # only the total return is

    @property
    def unit(self) -> str:
        return MINOR_UNITS.get(self.given.currency, self.given.currency) or "price"

    @property
    def price(self) -> Floats:
        """The closes, all on the latest share basis."""
        level = self.close.copy()
        for day, ratio in self.unapplied.items():
            level[self.days < np.datetime64(day)] /= ratio
        return level

    def day(self, index: int) -> date:
        day: date = self.days[index].item()
        return day

    def column(self, name: str) -> Floats:
        """A column of the source; all NaN if it has none."""
        return self.bars[name].to_numpy(float, copy=True) if name in self.bars else np.full(len(self.days), np.nan)

    def later_splits(self, day: date) -> float:
        """What the close of `day` has been divided by, for splits that came after it."""
        return float(np.prod([ratio for on, ratio in self.splits.items() if on > day and on not in self.unapplied]))
