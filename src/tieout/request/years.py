"""A measure taken over years: its average, change, growth or compound growth."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from tieout.card import Calculation
from tieout.evidence.metrics import Metrics
from tieout.language import say
from tieout.periods import Period
from tieout.request.formulas import Unreadable, bracketed, earlier, years_of
from tieout.request.tokens import Token, of

OVER_YEARS = ("average", "change", "growth", "cagr")
Unit = Literal["fraction", "pp", "x", "days"] | None


@dataclass(frozen=True)
class Measure:
    label: str
    formula: str  # empty if its definition could not be followed
    unit: Unit = None
    metric: str = ""  # if it is a standard one


class Years:
    """The periods of a request. What is asked over them decides which of them the card is for."""

    def __init__(self, dated: Sequence[Token], tokens: Sequence[Token]) -> None:
        self.named: list[Period] = list(dict.fromkeys(token.value for token in dated))
        self._tokens = tokens
        self._years = sorted({year for p in self.named for year in ([p.year] if p.year else years_of(p))})
        self.last = max(self._years, default=None)
        self._quarters = {period.quarter for period in self.named}
        self._is_clear = all(period.year or years_of(period) for period in self.named) and len(self._quarters) < 2
        links = [token for token in tokens if dated and dated[0].end <= token.start < dated[-1].start]
        is_between = any(token.text.lower() in ("between", "之间") for token in tokens)
        # "In 2019 and 2020" asks about each; "between 2019 and 2020" and "2020 against 2019" about the step.
        self._is_list = (
            len(self.named) > 1 and links == of(links, "and", "break", "period", "filler") and not is_between
        )
        self._is_list &= bool(of(links, "and", "break"))
        self._span: Period | None = None
        self._uses: set[str] = set()

    def periods(self) -> list[Period]:
        if self._span:
            return [self._span]
        if self._uses == {"steps"} and self.last and not self._is_list:
            steps = self._years[1:] or self._years
            return [self._one(year) for year in (steps if len(self.named) == 1 else steps[-1:])]
        return self.named

    def apply(self, measure: Measure, over: set[str], metrics: Metrics) -> list[str | Calculation]:
        over = over - {"growth", "change"} if "cagr" in over else over - {"change"} if "growth" in over else over
        if not over or not measure.formula or metrics[measure.metric].all_of:
            self._uses.add("levels")
            return [measure.metric or _named(measure.label, measure.formula, measure.unit, metrics)]
        try:
            if len(over) > 1 or not self._is_clear:
                raise Unreadable
            return self._over(measure, next(iter(over)), metrics)
        except Unreadable:
            if over == {"growth"} and (standard := metrics[measure.metric].growth) and len(self.named) == 1:
                return [standard]  # "over the last three years": each year's
            return [
                Calculation(name=say(f"{measure.label} over the years", f"{measure.label}的跨年指标").replace(" ", "_"))
            ]

    def _over(self, measure: Measure, kind: str, metrics: Metrics) -> list[str | Calculation]:
        now, label = measure.formula, measure.label
        counts = {token.value for token in of(self._tokens, "count")}
        years = self._years
        if len(years) == len(counts) == 1:  # "the 3-year average to FY2020"
            years = list(range(years[0] - min(counts) + (kind == "average"), years[0] + 1))
        steps = years[-1] - years[0] if years else 0
        if counts - {steps + (kind == "average")}:
            raise Unreadable
        if kind == "average":
            self._spanning(years)
            if len(years) != steps + 1:
                raise Unreadable
            formula = f"average({', '.join(earlier(now, back) for back in range(steps + 1))})"
            return [_named(say(f"average {label}", f"平均{label}"), formula, measure.unit, metrics, spans=True)]
        if kind == "cagr":
            self._spanning(years)
            name = say(f"compound annual growth in {label}", f"{label}的年复合增长率")
            return [_named(name, f"cagr({now}, {earlier(now, steps)})", "fraction", metrics, spans=True)]
        is_total = steps > 1 and not self._is_list and not (of(self._tokens, "yearly") and len(self.named) == 1)
        if is_total:
            self._spanning(years)
        self._uses.add("steps")
        then = earlier(now, steps if is_total else 1)
        how = say("total", "累计") if is_total else say("year-on-year", "同比")
        has_percent, has_amount = (bool(of(self._tokens, cue)) for cue in ("percent", "amount"))
        is_rate = measure.unit != "fraction" and (has_percent or (kind == "growth" and not has_amount))
        found: list[str | Calculation] = []
        if not is_rate:
            unit = "pp" if measure.unit == "fraction" else measure.unit
            name = say(f"{how} change in {label}", f"{label}的{how}变动")
            found.append(_named(name, f"{bracketed(now)} - {then}", unit, metrics, spans=is_total))
        if is_rate or not (measure.unit or has_amount):  # "how much did it rise" may mean either
            standard = None if is_total else metrics[measure.metric].growth
            name = say(f"{how} growth in {label}", f"{label}的{how}增长率")
            found.append(standard or _named(name, f"growth({now}, {then})", "fraction", metrics, spans=is_total))
        return found

    def _spanning(self, years: list[int]) -> None:
        if len(years) < 2 or self._quarters != {None}:
            raise Unreadable
        span = Period(start=date(years[0], 1, 1), end=date(years[-1], 12, 31), fiscal=True)
        if self._span not in (None, span):
            raise Unreadable
        self._span = span

    def _one(self, year: int) -> Period:
        whole = Period(start=date(year, 1, 1), end=date(year, 12, 31), year=year, fiscal=self.named[0].fiscal)
        return next((period for period in self.named if period.year == year), whole)


def _named(label: str, formula: str, unit: Unit, metrics: Metrics, *, spans: bool = False) -> str | Calculation:
    """Words that add up to a standard measure's name ask for that measure."""
    for start, end, name in metrics.lexicon.find(label):
        if (start, end) == (0, len(label)):
            return name
    return Calculation(name=label.replace(" ", "_"), formula=formula, unit=unit, spans=spans)
