"""Looking facts up the way a sentence refers to them."""

import re
from bisect import bisect_left
from collections import defaultdict
from datetime import date
from functools import cache, cached_property

from tieout.card import Card, Names
from tieout.evidence import Evidence, Fact
from tieout.evidence.coverage import best_facts, is_for
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.periods import DAY, Period
from tieout.review.figures import Figure
from tieout.review.lines import Line, Lines, terms
from tieout.review.mentions import Mention


class Facts:
    def __init__(self, card: Card, evidence: Evidence, metrics: Metrics, names: Names) -> None:
        self.card, self.vocabulary, self.names = card, metrics, names
        # A table's rows are found by their words. Any other measure is known by its whole name.
        self.metrics = metrics.including({f.metric: None for f in evidence.facts if not (f.rows and is_cell(f))})
        self.rows = Lines(fact for fact in evidence.facts if fact.rows and is_cell(fact))
        self.passages = {passage.id: passage for passage in evidence.passages}
        self._name = cache(names.name)
        self.notes = evidence.notes
        self.by_id = {fact.id: fact for fact in evidence.facts}
        self._aliases = {subject.symbol: subject.names for subject in (*evidence.subjects, *card.subjects)}
        self._by_entity: dict[str, list[Fact]] = defaultdict(list)
        self._series: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        for fact in evidence.facts:
            for entity in owners_of(fact):
                self._by_entity[entity].append(fact)
                self._series[entity, fact.metric].append(fact)

    def series(self, entity: str, metric: str) -> list[Fact]:
        return self._series.get((entity, metric), [])

    def lines_of(self, entity: str, metric: str) -> list[Line]:
        found = ([f for f in self.series(entity, name) if f.entity == entity] for name in self.metrics.members(metric))
        return [Line(facts) for facts in found if facts and not is_cell(facts[0])]

    def at(self, line: Line, period: Period | None) -> Fact | None:
        """The line's fact for a period. With none, the card's if it has one, or else the latest and longest."""
        period = period or max(self.card.periods, key=lambda each: each.end, default=None)
        if not period:
            return max(line.facts, key=lambda fact: (str(fact.end or ""), _days(fact)))
        found = [f for f in line.facts if (_is_dated(f, period) if line.label else self.in_period(f, period))]
        return max(found, key=lambda f: (is_for(f, period), str(f.end or ""), _days(f)), default=None)

    def before(self, line: Line, fact: Fact) -> Fact | None:
        if not line.label:
            return self.earlier(fact)
        earlier = [other for other in line.facts if other.end and fact.end and other.end < fact.end]
        return max(earlier, key=lambda other: str(other.end), default=None)

    def existing(self, worked: Fact) -> Fact:
        """The ledger's own fact for a calculation, if it has one."""
        inputs = set(worked.inputs)
        alike = (f for f in self.series(owners_of(worked)[0], worked.metric) if set(f.inputs) == inputs)
        return next(
            (f for f in alike if f.unit == worked.unit and abs(abs(f.value) - abs(worked.value)) < 1e-12), worked
        )

    @cached_property
    def _by_size(self) -> list[Fact]:
        return sorted(self.by_id.values(), key=lambda fact: abs(fact.value))

    def sized(self, figure: Figure) -> list[Fact]:
        """A few facts that have the figure's value, whatever they are about."""
        first = bisect_left(self._by_size, figure.size - figure.step / 2, key=lambda fact: abs(fact.value))
        return [fact for fact in self._by_size[first : first + 8] if figure.states(fact)]

    def name_terms(self, entity: str) -> frozenset[str]:
        return terms(" ".join([entity, self._name(entity), *self._aliases.get(entity, ())]))

    def usual(self, entity: str, metric: str) -> str | None:
        """The measure that a loose word, such as "return", is taken for."""
        return next((name for name in self.metrics.members(metric) if self.series(entity, name)), None)

    def cited(self, value: Mention) -> list[Fact]:
        return [self.by_id[ref] for ref in (value.value if value.kind == "citation" else value.cited)]

    def metrics_cited(self, value: Mention) -> list[str]:
        return [fact.metric for fact in self.cited(value)]

    def who(self, fact: Fact) -> str:
        return " vs ".join(map(self._name, owners_of(fact)))

    def is_latest(self, fact: Fact) -> bool:
        return all(str(other.end) <= str(fact.end) for other in self.series(fact.entity, fact.metric))

    def precedes(self, one: Fact, other: Fact) -> bool:
        before = self.earlier(other)
        return bool(before and (before.entity, before.value, before.end) == (one.entity, one.value, one.end))

    def touches(self, fact: Fact, period: Period) -> bool:
        """Whether words about this period could be leading up to the fact: its own dates, or a part of their span."""
        if not fact.end or self.in_period(fact, period):
            return True
        if period.start == period.end:
            return period.end in (fact.start, fact.end, *row_dates(fact))
        is_level = not fact.start and not (fact.period and fact.period.fiscal)
        is_span = period.year is None and period.start <= (fact.start or fact.end) + DAY * 4 and fact.end <= period.end
        is_within = self.metrics[fact.metric].magnitude and any(
            period.start <= d <= period.end for d in row_dates(fact)
        )
        return is_span or is_within or (is_level and -4 <= (period.start - fact.end).days <= 4)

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
        days = sorted({*row_dates(fact)}) or [day for day in (fact.start, fact.end) if day]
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
        own = [fact for name in members for fact in self.series(entity, name)]
        if period and period.start == period.end:  # "the year ended 2023-12-31"
            return [fact for fact in own if self.in_period(fact, period)][:1]
        return [fact for each in periods for fact in best_facts(own, entity, members, each)[-1:]]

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
        return sign_of(difference) * (-1 if merit and metric.better == "lower" else 1)

    def earlier(self, fact: Fact) -> Fact | None:
        """The reading before this one."""
        if name := self.metrics[fact.metric].earlier:
            return next((f for f in self.series(fact.entity, name) if f.period == fact.period), None)
        own = self.series(fact.entity, fact.metric)
        alike = [f for f in own if f.unit == fact.unit and abs(_days(f) - _days(fact)) < 35]
        return max((f for f in alike if str(f.end) < str(fact.end)), key=lambda f: str(f.end), default=None)

    def movement(self, fact: Fact, is_level: bool = False) -> int | None:
        """Which way the fact says that things went, if the facts can tell. `is_level` is for "rose to"."""
        metric = self.metrics[fact.metric]
        if is_level and (before := self.earlier(fact)):
            return self.order(fact, before)
        if (
            metric.change
            or metric.magnitude
            or fact.unit == "pp"
            or re.search("(?:growth|change|return)$", fact.metric)
        ):
            return sign_of(fact.value)
        if before := self.earlier(fact):
            return sign_of(fact.value - before.value)
        growth = self.best(fact.entity, metric.growth, fact.period) if metric.growth else []
        return sign_of(growth[0].value) if growth else None

    def describe(self, fact: Fact, with_id: bool = True) -> str:
        span = span_of(fact)
        parts = (
            f"[{fact.id}]" if with_id and fact.id else "",
            self.who(fact),
            self.metrics.label(fact.metric),
            span.label if span else "",
        )
        return " ".join(filter(None, parts)) + f" = {show(fact)}"


def owners_of(fact: Fact) -> list[str]:
    """A gap between two companies belongs to both."""
    return fact.entity.split(" vs ")


def _is_dated(cell: Fact, period: Period) -> bool:
    """A document's column may give a day or only a year, and so may the sentence."""
    own = cell.period
    if not own or (own.start, own.end) == (period.start, period.end):
        return True
    is_day, is_own_day = period.start == period.end, own.start == own.end
    if is_day and is_own_day:
        return abs((own.end - period.end).days) <= 7
    if is_day or is_own_day:
        day, span = (period, own) if is_day else (own, period)
        if is_day and (own.fiscal or not own.year):  # its last day is known
            return abs((own.end - period.end).days) <= 7
        # A year of 53 weeks may end just after New Year.
        return (
            span.start <= day.end - DAY * 4 * bool(span.year and is_own_day and day.end.day < 5) <= span.end
            and (span.end - span.start).days < 370
        )
    return bool(own.year) and (own.year, own.quarter) == (period.year, period.quarter)


def is_cell(fact: Fact) -> bool:
    """Whether it was read from a document under the document's own label."""
    return bool(fact.rows) and "row" in fact.rows[0]


def sign_of(value: float) -> int:
    return (value > 0) - (value < 0)


def _days(fact: Fact) -> int:
    return (fact.end - fact.start).days if fact.start and fact.end else 0


def row_dates(fact: Fact) -> list[date]:
    cells = (cell for row in fact.rows for cell in row.values())
    return [date.fromisoformat(cell) for cell in cells if re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])-[0-3]\d", cell)]
