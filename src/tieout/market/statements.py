"""From everything that a company reported to one period's figures, its ratios, and the trailing twelve months."""

import json
import re
from collections.abc import Iterable
from datetime import date, timedelta
from math import isclose

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Evidence, Fact
from tieout.evidence.calculator import vet
from tieout.evidence.formula import MAX_YEARS, MissingInput, derive, parse, years_back
from tieout.language import say
from tieout.market.catalog import load
from tieout.market.provider import Provider
from tieout.periods import Period, years_before

Figures = dict[str, Fact]

TRAILING = ("revenue", "operating_income", "net_income", "operating_cash_flow", "capex")
TRAILING_INPUTS = ("depreciation_amortization", "dividends_paid")
DAY = timedelta(days=1)
RESTATED = 1e-4  # a smaller difference is only a change of rounding


def _near(one: date, other: date, days: int = 7) -> bool:
    return abs((one - other).days) <= days


def _is_year(period: Period) -> bool:
    return 350 < (period.end - period.start).days < 380


def _is_quarter(period: Period) -> bool:
    return 75 < (period.end - period.start).days < 120


def label(year: int | None, quarter: int | None) -> str:
    english = " ".join(filter(None, (f"Q{quarter}" if quarter else "", f"fiscal {year}" if year else "")))
    chinese = (f"{year} 财年" if year else "") + (f"第 {quarter} 季度" if quarter else "")
    return say(english or "any period", chinese or "任何期间")


class PrintedSource(Provider):
    """Statements that were read from pages, such as a desk's filings."""

    def printed(self, company: Subject) -> Evidence:
        """The figures, with the text of their pages frozen."""
        raise NotImplementedError

    def statements(self, company: Subject) -> list[Fact]:
        return self.printed(company).facts


def as_first_filed(facts: list[Fact], period: Period) -> list[Fact]:
    """The figures as they stood in a period's own filing, so that its comparatives are on its own basis.

    One that a later filing prints otherwise says so in its `doubt`.
    """

    def day(fact: Fact) -> date:
        return fact.published or date.min

    def cell(fact: Fact) -> tuple[object, ...]:
        # By name where there is one, since two filings may date a year of 52 weeks a few days apart.
        own = fact.period
        return fact.metric, bool(fact.start), (own.year, own.quarter) if own and own.year else own

    dated = sorted((fact.period.end, day(fact)) for fact in facts if fact.period)
    reaches = {published: end for end, published in dated}
    cutoff = max((published for published, end in reaches.items() if _near(end, period.end, 10)), default=date.max)
    kept: dict[tuple[object, ...], Fact] = {}
    for fact in sorted(facts, key=day):
        own = kept.get(cell(fact))
        if day(fact) <= cutoff:
            kept[cell(fact)] = fact
        elif own and own.period and not own.doubt and not isclose(own.value, fact.value, rel_tol=RESTATED):
            what = f"{own.period.label} {own.metric.replace('_', ' ')}"
            english = f"{fact.source} later restates {what}. The figure here is as first filed, at {own.source}."
            chinese = f"{fact.source} 后来重述了 {what}。此处为 {own.source} 最初披露的数字。"
            kept[cell(fact)] = own.model_copy(update={"doubt": say(english, chinese)})
    return list(kept.values())


class Books:
    """One source's figures for a company, each as last published, and what has been worked out from them."""

    def __init__(self, entity: str, facts: Iterable[Fact]) -> None:
        self.entity = entity
        self.flows: dict[Period, Figures] = {}
        self.balances: dict[date, Figures] = {}
        self.periods: dict[Period, None] = {}
        self.worked: dict[str, Fact] = {}  # every input so far, by its `ref`
        self.notes: list[str] = []
        self.gaps: list[str] = []
        for fact in sorted(facts, key=lambda fact: fact.published or date.min):
            if fact.period:
                self.periods[fact.period] = None
                held = (
                    self.flows.setdefault(fact.period, {})
                    if fact.start
                    else self.balances.setdefault(fact.period.end, {})
                )
                earlier = held.get(fact.metric)
                # A figure that a later filing merely repeats is cited from the first.
                if not earlier or (earlier.value, earlier.unit) != (fact.value, fact.unit):
                    held[fact.metric] = fact

    def find(self, year: int | None, quarter: int | None) -> Period | None:
        """The latest period that fits. With neither year nor quarter: the last whole year, else the last quarter."""
        periods = sorted(self.periods, key=lambda period: (period.end, len(self.flows.get(period, ()))))
        if quarter == 4:  # annual reports seldom give the fourth quarter: it is the year less nine months
            periods = sorted([*filter(None, map(self._fourth_quarter, periods)), *periods], key=lambda p: p.end)
        fitting = [p for p in periods if p.year and p.quarter == quarter and year in (None, p.year)]
        if not fitting and not year and not quarter:
            fitting = [period for period in periods if _is_quarter(period)]
        return fitting[-1] if fitting else None

    def _fourth_quarter(self, year: Period) -> Period | None:
        nine = [
            p for p in self.flows if _is_year(year) and p.start == year.start and 75 < (year.end - p.end).days < 120
        ]
        return year.model_copy(update={"start": nine[0].end + DAY, "quarter": 4}) if nine else None

    def _span(self, start: date, end: date) -> Figures:
        found: Figures = {}
        for period, figures in self.flows.items():
            if _near(period.start, start, 10) and _near(period.end, end, 10):
                found = figures | found
        return {metric: self._own(fact) for metric, fact in found.items()}

    def _own(self, fact: Fact) -> Fact:
        """Under the run's name for the company. A year to date is named so, lest it pass for the year."""
        period = fact.period
        to_date = fact.start and period and not _is_year(period) and not _is_quarter(period) and not period.year
        return fact.model_copy(update={"entity": self.entity, "metric": fact.metric + ("_ytd" if to_date else "")})

    def work(self, metric: str, formula: str, *years: Figures, unit: str | None = None, **changes: object) -> Fact:
        fact, inputs = derive(metric, formula, *years, unit=unit)
        self.worked |= {part.ref: part for part in inputs}
        return fact.model_copy(update=changes)

    def figures(self, period: Period) -> Figures:
        """What was reported for a period, or follows for a quarter from two years to date."""
        found = self._span(period.start, period.end)
        for longer in (
            p for p in self.flows if _is_quarter(period) and p.end == period.end and p.start < period.start - 7 * DAY
        ):
            before = self._span(longer.start, period.start - DAY)
            for metric, fact in self._span(longer.start, longer.end).items():
                # Figures per share, and average share counts, do not subtract.
                if (
                    metric not in found
                    and metric in before
                    and "share" not in fact.unit
                    and fact.unit == before[metric].unit
                ):
                    parts = {"year_to_date": fact, "earlier_quarters": before[metric]}
                    found[metric] = self.work(
                        metric, "year_to_date - earlier_quarters", parts, start=period.start, period=period
                    )
        closing = next(
            (day for day in sorted(self.balances, key=lambda day: abs(day - period.end)) if _near(day, period.end)),
            None,
        )
        for metric, fact in self.balances.get(closing or date.min, {}).items():
            found[metric] = fact.model_copy(update={"entity": self.entity, "period": period})
        return found

    def year_before(self, period: Period) -> Figures:
        earlier = [
            p
            for p in self.periods
            if _near(p.end, period.end - 365 * DAY, 10) and _near(p.start, period.start - 365 * DAY, 10)
        ]
        if period.year and period.quarter == 4:
            earlier += filter(None, [self.find(period.year - 1, 4)])
        return self.figures(earlier[0]) if earlier else {}

    def add_ratios(
        self, group: str, figures: Figures, prior: Figures, *, annual: bool = True, **changes: object
    ) -> list[Fact]:
        """Work out a group of ratios.yaml into `figures`. One whose inputs are absent is passed over."""
        added = []
        for metric, ratio in load("ratios")[group].items():
            if metric in figures or (ratio.get("annual") and not annual):
                continue
            for formula in [ratio["formula"]] if isinstance(ratio["formula"], str) else ratio["formula"]:
                try:
                    fact = self.work(metric, formula, figures, prior, unit=ratio.get("unit"), **changes)
                except MissingInput:
                    continue
                except DataError as error:
                    self.gaps.append(self._withheld(metric, str(error)))
                    break
                if "positive" in ratio and derive("", ratio["positive"], figures, prior)[0].value <= 0:
                    why = say("it has no meaning over a loss or a negative base.", "亏损或基数为负时该指标没有意义。")
                    self.notes.append(self._withheld(metric, why))
                else:
                    figures[metric] = fact
                    added.append(fact)
                break
        return added

    def _withheld(self, metric: str, why: str) -> str:
        return say(f"{self.entity}: no {metric} is stated: {why}", f"{self.entity}：不给出 {metric}：{why}")

    def trailing_parts(self, metric: str, end: date) -> tuple[str, Figures] | None:
        """A formula for the twelve months to `end`, and its inputs: a year, a year rolled forward, or four quarters."""
        held = [period for period, figures in self.flows.items() if metric in figures]

        def figure(period: Period) -> Fact:
            return self._own(self.flows[period][metric])

        for year in sorted(filter(_is_year, held), key=lambda period: period.end, reverse=True):
            if _near(year.end, end):
                return "fiscal_year", {"fiscal_year": figure(year)}
            now = [p for p in held if _near(p.start, year.end) and p.end == end]
            then = [p for p in held if _near(p.start, year.start) and _near(p.end, end - 365 * DAY, 10)]
            if now and then:
                parts = {"fiscal_year": year, "year_to_date": now[0], "prior_year_to_date": then[0]}
                return "fiscal_year + year_to_date - prior_year_to_date", {name: figure(p) for name, p in parts.items()}
        quarters: Figures = {}
        for number in (4, 3, 2, 1):
            if not (found := [period for period in held if _is_quarter(period) and _near(period.end, end)]):
                return None
            quarters[f"quarter_{number}"], end = figure(found[0]), found[0].start - DAY
        return " + ".join(reversed(quarters)), quarters

    def trailing(self, metric: str, formula: str, parts: Figures) -> Fact | None:
        if len({part.unit for part in parts.values()}) > 1:  # the company changed its currency
            return None
        end = max(part.end for part in parts.values() if part.end)
        before = parts.get("prior_year_to_date")
        start = before.end + DAY if before and before.end else min(part.start for part in parts.values() if part.start)
        return self.work(f"{metric}_ttm", formula, parts, start=start, period=Period(start=start, end=end, fiscal=True))

    def evidence(self, shown: Iterable[Fact]) -> Evidence:
        """These facts, then every input that they rest on, with the source rows frozen."""
        facts = {fact.ref: fact for fact in shown}
        waiting = list(facts.values())
        for fact in waiting:
            for ref in fact.inputs:
                if ref not in facts and ref in self.worked:
                    facts[ref] = self.worked[ref]
                    waiting.append(facts[ref])
        found = Evidence(notes=list(dict.fromkeys(self.notes)), gaps=list(dict.fromkeys(self.gaps)))
        rows = [row for fact in waiting if not fact.data for row in fact.rows]
        data = found.freeze("\n".join(json.dumps(row, ensure_ascii=False) for row in rows)) if rows else ""
        found.facts = [
            fact.model_copy(update={"data": data}) if fact.rows and not fact.data else fact for fact in waiting
        ]
        return found


def period_figures(books: Books, period: Period) -> list[Fact]:
    """The statements' figures for a period, and their ratios."""
    order = {metric: position for position, metric in enumerate([*load("metrics"), *load("ratios")["statement"]])}
    figures = _with_ratios(books, period).items()
    shown = [fact for metric, fact in figures if fact.page or not load("metrics").get(metric, {}).get("part")]
    return sorted(shown, key=lambda fact: order.get(fact.metric, len(order)))


def _with_ratios(books: Books, period: Period) -> Figures:
    figures = books.figures(period)
    books.add_ratios("balance", figures, {})
    books.add_ratios("statement", figures, books.year_before(period), annual=_is_year(period))
    return figures


def work_out(books: Books, period: Period, name: str, formula: str, unit: str | None, since: int | None) -> Evidence:
    """A formula over a period's lines and ratios, and those of the years before. With `since`, it is of that span."""
    if name in load("metrics") or any(name in group for group in load("ratios").values()):
        raise DataError(say(f"{name} is a standard measure's name.", f"{name} 是标准指标的名称。"))
    back = range(min(years_back(parse(formula)), MAX_YEARS) + 1)
    periods = [books.find(period.year - n, period.quarter) if period.year else years_before(period, n) for n in back]
    years = [_with_ratios(books, each) if each else {} for each in periods]
    fact = books.work(name, formula, *years, unit=unit)
    vet(formula, *years, constants=2)
    if since and period.year:
        span = Period(start=date(since, 1, 1), end=date(period.year, 12, 31), fiscal=True)
        starts = [start for ref in fact.inputs if (start := books.worked[ref].start)]
        fact = fact.model_copy(update={"period": span, "start": min(starts, default=None)})
    books.notes, books.gaps = calendar_note(books.entity, period), []  # the rest are about ratios that nobody asked for
    return books.evidence([fact])


def standard_ratios() -> dict[str, tuple[str, set[str]]]:
    """The unit of each ratio of the statements, and every name that it rests on."""
    found: dict[str, tuple[str, set[str]]] = {}
    for metric, ratio in load("ratios")["statement"].items():
        names = set(re.findall(r"[a-z_]+", str(ratio["formula"])))
        found[metric] = ratio.get("unit", ""), names.union(*(found[name][1] for name in names if name in found))
    return found


def absent_inputs(metric: str, held: set[str]) -> list[str]:
    """The lines for want of which a measure cannot be given. A line that is absent is its own."""
    ratios = load("ratios")["statement"]
    if metric in held or metric not in ratios:
        return [metric] if metric not in held and metric in load("metrics") else []
    formula = ratios[metric]["formula"]
    names = re.findall(r"[a-z_]+", formula if isinstance(formula, str) else formula[-1])
    return list(dict.fromkeys(line for name in names for line in absent_inputs(name, held)))


def trailing_figures(books: Books, end: date) -> Figures:
    """The twelve months to a day, for all but EPS, which has to wait for the share basis."""
    found = [
        books.trailing(metric, *parts)
        for metric in TRAILING + TRAILING_INPUTS
        if (parts := books.trailing_parts(metric, end))
    ]
    figures = {fact.metric: fact for fact in found if fact}
    books.add_ratios("trailing", figures, {})
    return figures


def calendar_note(entity: str, period: Period) -> list[str]:
    """Say when a fiscal period is not the calendar's, so that no comparison takes it for another company's."""
    month = 3 * period.quarter if period.quarter else 12
    if not period.year or _near(period.end, date(period.year, month, 30)):
        return []
    name = label(period.year, period.quarter)
    return [
        say(
            f"{entity}: {name} ran from {period.start} to {period.end}. Fiscal years differ, "
            "so another company's period of that name may cover other months.",
            f"{entity}：{name}为 {period.start} 至 {period.end}。各公司财年不同，其他公司的同名期间可能涵盖不同月份。",
        )
    ]
