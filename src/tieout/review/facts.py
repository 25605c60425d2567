"""Looking facts up the way a sentence refers to them."""

import re
from collections import defaultdict
from datetime import date

from tieout.card import Card, Names
from tieout.evidence import Evidence, Fact
from tieout.evidence.coverage import best_facts, is_for
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.periods import DAY, Period


class Facts:
    def __init__(self, card: Card, evidence: Evidence, metrics: Metrics, names: Names) -> None:
        self.card, self.metrics, self.names = card, metrics, names
        self.by_id = {fact.id: fact for fact in evidence.facts}
        self._by_entity: dict[str, list[Fact]] = defaultdict(list)
        for fact in evidence.facts:
            for entity in self.entities_of(fact):
                self._by_entity[entity].append(fact)

    def entities_of(self, fact: Fact) -> list[str]:
        """A gap between two companies belongs to both."""
        return fact.entity.split(" vs ")

    def knows(self, entity: str) -> bool:
        return entity in self._by_entity

    def about(self, entity: str) -> list[Fact]:
        return self._by_entity.get(entity, [])

    def in_period(self, fact: Fact, period: Period | None) -> bool:
        """With no period named, a sentence is about the card's."""
        if period is None:
            asked = self.card.periods
            return not asked or not (fact.end or fact.period) or any(is_for(fact, each) for each in asked)
        if is_for(fact, period) and (period.start < period.end or fact.start):
            return True
        days = sorted({*_row_dates(fact)}) or [day for day in (fact.start, fact.end) if day]
        if not days:
            return fact.period is None
        if not fact.start:
            is_holiday = period.start == period.end and DAY * 0 <= period.end - days[-1] <= DAY * 3
            is_annual = bool(fact.period and fact.period.fiscal and period.year)
            return not is_annual and (is_holiday or period.start <= days[-1] <= period.end)
        if period.start == period.end:  # "the year to 2012-12-31"
            return period.end == fact.end and not self.metrics[fact.metric].change
        # A drawdown may be dated by its own peak and trough.
        return (
            self.metrics[fact.metric].magnitude
            and period.start <= days[0]
            and days[-1] <= period.end
            and ((days[0] - period.start).days < 31 and (period.end - days[-1]).days < 31)
        )

    def best(self, entity: str, metric: str, period: Period | None) -> list[Fact]:
        periods = [period] if period else self.card.periods or [None]
        members = self.metrics.members(metric)
        return [fact for each in periods for fact in best_facts(self.about(entity), entity, members, each)[-1:]]

    def pair(
        self, metric: str, one: tuple[str, Period | None], other: tuple[str, Period | None]
    ) -> tuple[Fact, Fact] | None:
        """Two facts that can be compared: the same measure in the same unit."""
        if metric == "loss":
            returns = self.pair("return", one, other)
            if returns and returns[0].value < 0 and returns[1].value < 0:
                return returns[1], returns[0]
            metric = "max_drawdown"
        for member in self.metrics.members(metric):
            ours, theirs = self.best(one[0], member, one[1]), self.best(other[0], member, other[1])
            if ours and theirs and ours[-1].unit == theirs[-1].unit:
                return ours[-1], theirs[-1]
        return None

    def order(self, one: Fact, other: Fact, merit: bool = False) -> int:
        """+1 if `one` is the larger or, with `merit`, the better; -1 if the other is; else 0."""
        metric = self.metrics[one.metric]
        difference = abs(one.value) - abs(other.value) if metric.magnitude else one.value - other.value
        return _sign(difference) * (-1 if merit and metric.better == "lower" else 1)

    def earlier(self, fact: Fact) -> Fact | None:
        """The reading before this one."""
        own = self.about(fact.entity)
        if name := self.metrics[fact.metric].earlier:
            return next((f for f in own if f.metric == name and f.period == fact.period), None)
        alike = [f for f in own if (f.metric, f.unit) == (fact.metric, fact.unit) and abs(_days(f) - _days(fact)) < 35]
        return max((f for f in alike if str(f.end) < str(fact.end)), key=lambda f: str(f.end), default=None)

    def movement(self, fact: Fact) -> int | None:
        """Which way the fact says that things went, if the facts can tell."""
        metric = self.metrics[fact.metric]
        if metric.change or metric.magnitude or fact.unit == "pp" or re.search("growth|change|return$", fact.metric):
            return _sign(fact.value)
        if before := self.earlier(fact):
            return _sign(fact.value - before.value)
        growth = self.best(fact.entity, metric.growth, fact.period) if metric.growth else []
        return _sign(growth[0].value) if growth else None

    def describe(self, fact: Fact) -> str:
        span = span_of(fact)
        parts = (
            f"[{fact.id}]",
            self.names.name(fact.entity),
            self.metrics.label(fact.metric),
            span.label if span else "",
        )
        return " ".join(filter(None, parts)) + f" = {show(fact)}"


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def _days(fact: Fact) -> int:
    return (fact.end - fact.start).days if fact.start and fact.end else 0


def _row_dates(fact: Fact) -> list[date]:
    cells = (cell for row in fact.rows for cell in row.values())
    return [date.fromisoformat(cell) for cell in cells if re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])-[0-3]\d", cell)]
