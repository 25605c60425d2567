"""Several securities' bars on one calendar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tieout.bars import FIELDS, Bars
from tieout.card import Subject
from tieout.errors import DataError
from tieout.language import say
from tieout.measures import Floats
from tieout.periods import DAY

Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]
Frequency = Literal["daily", "weekly", "monthly", "quarterly", "yearly"]

MAX_SYMBOLS = 2_000
MAX_CELLS = 10_000_000  # symbols × bars
MAX_MISSING = 5  # bars for which a last price stands, as over one exchange's holiday


class Panel:
    """Each array has a row for each day and a column for each symbol. The period runs from the close of row `first`."""

    def __init__(self, bars: Sequence[Bars], start: date | None = None) -> None:
        if len({each.per_year for each in bars}) > 1:
            english = "the securities' bars differ in length. Give all daily, all weekly or all monthly."
            raise DataError(say(english, "各证券的K线周期不一致，请统一为日线、周线或月线。"))
        self.bars, self.per_year = bars, bars[0].per_year
        self.symbols = [each.subject.symbol for each in bars]
        numbers = np.concatenate([each.days for each in bars]).view(np.int64)  # hashing these is far quicker
        self.days = np.sort(pd.unique(numbers)).astype("datetime64[D]")
        if len(self.days) * len(bars) > MAX_CELLS:
            raise DataError(say(f"symbols × bars may be {MAX_CELLS:,} at most.", f"证券数 × K线数最多 {MAX_CELLS:,}。"))
        earlier = [each.opened for each in bars if start and each.opened < start]
        self.first = self.row(max(earlier) if earlier else min(each.opened for each in bars))
        self._given: dict[str, Floats] = {}
        self._known: dict[str, Floats] = {}

    @classmethod
    def of(cls, closes: pd.DataFrame, opens: pd.DataFrame | None = None, per_year: int = 252) -> Self:
        """From prices that you have already adjusted and checked: dates by symbols."""
        closes = closes.sort_index()
        tables = {"close": closes} | ({} if opens is None else {"open": opens.reindex_like(closes)})
        columns = {field: table.to_numpy(float).T for field, table in tables.items()}
        days, bars = closes.index.to_numpy().astype("datetime64[D]"), []
        for n, symbol in enumerate(closes.columns):
            rows = ~np.isnan(columns["close"][n])
            fields = {field: values[n][rows] for field, values in columns.items()}
            if not rows.any() or fields["close"].min() <= 0:
                raise DataError(say(f"{symbol} needs closes above zero.", f"{symbol} 须有大于零的收盘价。"))
            bars.append(
                Bars(Subject(symbol=str(symbol)), days[rows], fields, days[rows][0].item(), "DataFrame", per_year)
            )
        return cls(bars)

    def before(self, day: date) -> "Panel":
        """Without the bars from a day on, or the notes, which may speak of them. A symbol may be left with none."""
        if self.row(day) < self.first + 2:
            raise DataError(say(f"The period has no bars before {day}.", f"该期间在 {day} 之前没有K线。"))

        def cut(bars: Bars) -> Bars:
            kept = bars.days < np.datetime64(day)
            fields = {field: values[kept] for field, values in bars.fields.items()}
            return replace(bars, days=bars.days[kept], fields=fields, notes=())

        return Panel([cut(each) for each in self.bars], self.day(self.first) + DAY)

    def day(self, row: int) -> date:
        day: date = self.days[row].item()
        return day

    def row(self, day: date) -> int:
        """The first row on or after a day."""
        return int(np.searchsorted(self.days, np.datetime64(day)))

    def given(self, field: str) -> Floats:
        """NaN where the symbol has no bar, or its bar lacks the field."""
        if field not in self._given:
            values = np.full((len(self.days), len(self.bars)), np.nan, order="F")
            for column, each in enumerate(self.bars):
                if field in each.fields:
                    rows = slice(None) if len(each.days) == len(self.days) else np.searchsorted(self.days, each.days)
                    values[rows, column] = each.fields[field]
            self._given[field] = values
        return self._given[field]

    def known(self, field: str) -> Floats:
        """What a rule may see at each close."""
        if field not in self._known:
            self._known[field] = pd.DataFrame(self.given(field), copy=False).ffill(limit=MAX_MISSING).to_numpy()
        return self._known[field]

    @property
    def used(self) -> list[str]:
        """The fields that have been read."""
        return [field for field in FIELDS if field in self._given and not np.isnan(self._given[field]).all()]

    @cached_property
    def is_listed(self) -> Flags:
        return ~np.isnan(self.known("close"))

    @cached_property
    def is_halted(self) -> Flags:
        """Where a symbol has no bar, and so cannot be traded. After a year of that, it is taken to be gone."""
        missing: Flags = np.isnan(self.given("close"))
        if not missing.any():
            return missing
        standing: Flags = pd.DataFrame(self.given("close"), copy=False).ffill(limit=self.per_year).notna().to_numpy()
        return missing & standing

    @cached_property
    def fills(self) -> Floats:
        """What an order gets: the open, else the close."""
        return np.where(np.isnan(self.given("open")), self.marks, self.given("open"))

    @cached_property
    def marks(self) -> Floats:
        """What a holding is worth: the last known close. Before the first, when none can be held, it is 1."""
        closes = self.given("close")
        return pd.DataFrame(closes, copy=False).ffill().fillna(1).to_numpy() if np.isnan(closes).any() else closes

    def turns(self, frequency: Frequency) -> Flags:
        """Whether each row is the first of its week, month and so on."""
        days, months = self.days.astype(int), self.days.astype("datetime64[M]").astype(int)
        weeks = (days + 3) // 7  # from Monday
        number = {"daily": days, "weekly": weeks, "monthly": months, "quarterly": months // 3, "yearly": months // 12}
        return np.append(True, np.diff(number[frequency]) != 0)
