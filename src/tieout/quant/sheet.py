"""Results as facts, each with its method and the frozen bars behind it."""

import math
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

import numpy as np

from tieout.card import Subject
from tieout.evidence import Evidence, Fact, Series
from tieout.language import say
from tieout.measures import Floats
from tieout.periods import DAY, Period
from tieout.quant.panel import Panel

MAX_NAMED = 3  # symbols or sources
MAX_NOTES = 12  # on the data of a universe
SIMULATED = "backtest"  # a source that starts with it calls for the rulebook's disclosure


@dataclass(frozen=True)
class Sheet:
    """Adds facts to `found`, all about one entity and one span of the panel."""

    found: Evidence
    panel: Panel
    subject: Subject
    period: Period
    rows: tuple[int, int]
    source: str
    data: str

    @classmethod
    def of(cls, panel: Panel, start: date | None, end: date | None, is_simulated: bool = False) -> Self:
        """Make it once the results are in: only the fields that were read are frozen."""
        found, rows = Evidence(), (panel.first, len(panel.days) - 1)
        sources = list(dict.fromkeys(bars.source for bars in panel.bars))
        source = ", ".join(sources[:MAX_NAMED]) + ", …" * (len(sources) > MAX_NAMED)
        source = say(f"{SIMULATED} on {source}", f"{SIMULATED}（回测）：{source}") if is_simulated else source
        found.subjects = [bars.subject for bars in panel.bars]
        found.notes = [note for bars in panel.bars for note in bars.notes]
        if (more := len(found.notes) - MAX_NOTES) > 0:
            english = f"{more} more notes on the data are left out. `price_history` gives each symbol's."
            found.notes[MAX_NOTES:] = [say(english, f"另有 {more} 条数据说明未列出，可用 `price_history` 逐只查看。")]
        if len({bars.unit for bars in panel.bars} - {"price"}) > 1:
            english = "The prices are in different currencies. Each return is in its own, with no exchange rate."
            found.notes.append(say(english, "各价格的币种不同；收益率均按本币计算，未考虑汇率。"))
        period = Period(start=start or panel.day(rows[0]), end=end or panel.day(rows[1]))
        sheet = cls(found, panel, subject_of(panel), period, rows, source, _freeze(found, panel))
        return sheet.about(sheet.subject)

    def about(self, subject: Subject) -> Self:
        if subject not in self.found.subjects:
            self.found.subjects.append(subject)
        return replace(self, subject=subject)

    def between(self, first: int, last: int) -> Self:
        return replace(self, rows=(first, last))

    def split(self, day: date) -> tuple[Self, Self]:
        """Before a day, and from it on."""
        row, start, end = self.panel.row(day) - 1, self.period.start, self.period.end
        return (
            replace(self, period=Period(start=start, end=day - DAY), rows=(self.rows[0], row)),
            replace(self, period=Period(start=day, end=end), rows=(row, self.rows[1])),
        )

    def add(
        self, metric: str, value: float, formula: str, unit: str = "fraction", rows: tuple[dict[str, str], ...] = ()
    ) -> None:
        """A measure that is undefined, such as the Sharpe ratio of cash, is left out."""
        if math.isfinite(value):
            fact = Fact(
                entity=self.subject.symbol,
                metric=metric,
                value=value,
                unit=unit,
                start=self.panel.day(self.rows[0]),
                end=self.panel.day(self.rows[1]),
                period=self.period,
                source=self.source,
                formula=formula,
                rows=rows,
                data=self.data,
            )
            self.found.facts.append(fact)

    def plot(self, metric: str, levels: Floats) -> None:
        dates = self.panel.days[self.rows[0] :].tolist()
        self.found.series.append(
            Series(entity=self.subject.symbol, metric=metric, period=self.period, dates=dates, values=levels.tolist())
        )


def subject_of(panel: Panel) -> Subject:
    if len(panel.bars) == 1:
        return panel.bars[0].subject
    symbol = "+".join(panel.symbols[:MAX_NAMED]) + "+…" * (len(panel.symbols) > MAX_NAMED)
    return Subject(symbol=symbol, names=(say("the portfolio", "组合"),))


def survivorship() -> str:
    return say(
        "Survivorship: the universe is the symbols given, not those that an investor could have chosen then. If it "
        "leaves out companies that later failed or were delisted, the results are flattered. A symbol with no prices "
        "for a year is sold at its last close.",
        "幸存者偏差：股票池是给定的证券，而非当时投资者可选的全部证券。若其中不含后来倒闭或退市的公司，结果会被高估。"
        "一年没有价格的证券按其最后收盘价卖出。",
    )


def price_levels() -> str:
    return say(
        "A rule or factor that uses a price level does not see prices as traded. It sees them adjusted for splits and "
        "dividends, and equal to the traded price only at the period's first close.",
        "使用价格水平的规则或因子看到的不是当时的成交价，而是经拆股和分红调整的价格，仅在期初收盘时等于成交价。",
    )


def _freeze(found: Evidence, panel: Panel) -> str:
    """Each symbol's adjusted bars as CSV, and for several symbols a list of those."""
    days, fields, digests = np.array(panel.days.astype(str).tolist(), object), panel.used, []
    for column in range(len(panel.symbols)):
        rows = ~np.isnan(panel.given("close")[:, column])
        cells = [map(repr, panel.given(field)[rows, column].tolist()) for field in fields]
        digests.append(
            found.freeze("\n".join(map(",".join, [("date", *fields), *zip(days[rows], *cells, strict=True)])))
        )
    listed = "\n".join(map(",".join, [("symbol", "sha256"), *zip(panel.symbols, digests, strict=True)]))
    return digests[0] if len(digests) == 1 else found.freeze(listed)
