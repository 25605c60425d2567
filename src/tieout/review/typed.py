"""A typed figure ties only to the fact that its words name, or to plain arithmetic on such facts."""

import math
import re
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Literal

from tieout.evidence import Fact
from tieout.evidence.display import show
from tieout.review.arithmetic import workings
from tieout.review.binding import UNKNOWN, Reading
from tieout.review.citations import SHARES, opens
from tieout.review.cues import OPERATIONS
from tieout.review.facts import Facts, is_cell, owners_of, sign_of
from tieout.review.figures import Figure
from tieout.review.lines import BELOW_ZERO, TWO_WAY, WEAK, Line, Match, best, is_narrowed, terms
from tieout.review.mentions import Mention
from tieout.review.scope import Scope
from tieout.review.timing import main_periods

Verdict = Literal["tied", "contradicted", "untraced"]
_MOVES = re.compile(r"change|increase|decrease|growth|variance|movement|yoy|增|变动|同比", re.IGNORECASE)
# What stands between the things that are divided, and between those that are added or subtracted.
_OVER = re.compile(
    r"\b(?:as an? \w+(?: \w+)? of|as a % of|over|among|to|divided by|(?:of|in)(?= (?:the )?total))\b|% of|占"
)
_AND = re.compile(r"\b(?:and|compared (?:to|with)|than|plus|minus)\b|[和与及、]")


@dataclass(frozen=True)
class Tie:
    verdict: Verdict
    fact: Fact | None = None  # what it ties to, or what it should have been


def tie_figure(reading: Reading, value: Mention, scope: Scope, facts: Facts) -> Tie:
    figure: Figure = value.value
    entities = scope.topic.entities
    is_between = scope.operations & {"difference", "ratio"} or figure.units == ("x",)
    if is_between and (pair := _two_companies(reading, value, scope, facts)):
        metric = scope.topic.metric or "return"
        lines = [line for entity in pair for line in facts.lines_of(entity, metric)[:1]]
        whole = replace(scope, periods=(scope.topic.period,) if scope.topic.period else ())
        if len(lines) == 2 and (found := _Search(reading, value, whole, facts).worked(lines, across_only=True)):
            if found.verdict == "tied" or reading.is_difference(value):
                return found
    if not entities and len(reading.subjects) > 1 and not facts.rows:
        return _own_figure(reading, figure, facts)
    # "Both returned 5%" has to hold for each.
    ties = [_Search(reading, value, scope, facts).tie(entity) for entity in entities or ("",)]
    worst = max(ties, key=lambda tie: ("tied", "untraced", "contradicted").index(tie.verdict))
    return _own_figure(reading, figure, facts) if worst.verdict == "untraced" and not worst.fact else worst


def has_sign(figure: Figure, fact: Fact, reading: Reading, value: Mention, facts: Facts) -> bool:
    """An unsigned figure states a negative fact only with a word such as "fell". The word itself is checked later."""
    word = reading.topic(value).direction
    is_implied = facts.metrics[fact.metric].magnitude or (word and word.value < 0) or len(owners_of(fact)) > 1
    return figure.sign * fact.value >= 0 and bool(figure.sign or fact.value >= 0 or is_implied)


def _own_figure(reading: Reading, figure: Figure, facts: Facts) -> Tie:
    """A figure from the request ties, unless it is passed off as a company's."""
    is_data = (reading.of("entity") or reading.inherited.entities) and reading.of("metric", "direction")
    for fact in facts.series("", "assumption") if not is_data or reading.of("hedge") else ():
        if figure.states(fact):
            return Tie("tied", fact)
    return Tie("untraced")


def _two_companies(reading: Reading, value: Mention, scope: Scope, facts: Facts) -> tuple[str, ...]:
    guessed = {m.value for m in reading.of("entity") if m.is_guess}
    everyone = [*scope.topic.entities, *(m.value for m in reading.of("entity"))]
    named = tuple(dict.fromkeys(entity for entity in everyone if entity not in guessed))
    if len(named) < 2 and len(reading.subjects) == 2 and not scope.operations & {"change", "ratio"}:
        is_compared = "difference" in scope.operations and len(reading.of("period")) < 2
        named = tuple(dict.fromkeys([*named, *reading.subjects])) if is_compared else named
    return named if len(named) == 2 and all(map(facts.knows, named)) else ()


class _Search:
    def __init__(self, reading: Reading, value: Mention, scope: Scope, facts: Facts) -> None:
        self.reading, self.value, self.scope, self.facts = reading, value, scope, facts
        self.figure: Figure = value.value
        self.topic, self.is_list = scope.topic, False

    def tie(self, entity: str) -> Tie:
        lines, is_certain = self._lines(entity)
        direct, worked = self._looked_up(lines), None
        if not (direct and direct.verdict == "tied"):
            levels = [line for line in lines if not _MOVES.search(line.label.get("column", ""))]
            for group, across_only in [(levels, False), *((parts, True) for parts in self._parts(entity))]:
                found = self.worked(group, across_only)
                worked = found if not worked or (found and found.verdict == "tied") else worked
                if worked and worked.verdict == "tied":
                    break
        for found in (direct, worked):
            if found and found.verdict == "tied":
                return found
        wrong = direct or worked
        is_open = self.scope.operations & {"ratio", "sum", "average", "difference"} and not direct
        if wrong and is_certain and self.scope.is_reported and not is_open and not math.isnan(self.figure.size):
            return wrong
        return Tie("untraced", wrong.fact if wrong else None)

    def _lines(self, entity: str) -> tuple[list[Line], bool]:
        """The lines that the words name, and whether they could mean nothing else."""
        scope, facts = self.scope, self.facts
        owner = entity or next(iter(self.reading.subjects), "") * (len(self.reading.subjects) == 1)
        named = [line for name in self._measures(owner) for line in facts.lines_of(owner, name)]
        words = re.sub(r"\S+(?:'s|的)", " ", scope.own)
        phrase, names = terms(scope.phrase), facts.name_terms(owner)
        # A company has revenue of many kinds, but its shares have one return, whatever adjective it is given.
        is_stock = bool(named) and facts.metrics[named[0].facts[0].metric].tool == "price_history"
        others = terms(" ".join(self.reading.written(m) for m in self.reading.of("metric", "direction", "comparison")))
        if named and not is_stock and is_narrowed(words, phrase, names | others):
            named = []
        rows = self._rows(entity, words, names) if facts.rows else []
        if named:
            # A row takes over from the vocabulary only where all of it is said, and says more.
            rows = [m for m in rows if m.lacking < 1 and m.near - WEAK >= phrase - WEAK]
            named = (
                [] if any(m.near - WEAK > phrase - WEAK for m in rows) and "ratio" not in scope.operations else named
            )
        is_said = "metric" in self.topic.firm or bool(self.topic.direction and "entities" in self.topic.firm)
        is_said = is_said or self.topic is not self.reading.topic(self.value) or self._is_bare_clause()
        if named:
            return named + [m.line for m in rows], is_said and bool(
                entity or not facts.rows or len(self.reading.subjects) < 2
            )
        unexplained = terms(words) - WEAK - names - (rows[0].line.known if rows else frozenset())
        is_exact = (
            len({m.line.needed for m in rows if not _MOVES.search(m.line.label.get("column", ""))}) == 1
            and rows[0].lacking < 1
            and not unexplained
        )
        self.is_list = len({m.near for m in rows if not m.line.is_prose}) > 1
        # Prose is read too loosely to overrule a table, and two rows of one name may be two things.
        levels = [m.line for m in rows if not _MOVES.search(m.line.label.get("column", ""))]
        values = {show(fact) for line in levels if (fact := facts.at(line, self.topic.period))}
        is_quoted = all(m.line.is_prose and m.lacking == 0 and m.line.facts[0].period for m in rows)
        return [m.line for m in rows], is_exact and len(values) == 1 and (is_quoted or not rows[0].line.is_prose)

    def _is_bare_clause(self) -> bool:
        """Whether the sentence speaks of one measure and of nothing unknown."""
        named = {m.value for m in self.reading.of("metric", end=self.value.start)}
        return named == {self.topic.metric} and not self.reading.of("stray", end=self.value.start)

    def _rows(self, entity: str, words: str, names: frozenset[str]) -> list[Match]:
        scope = self.scope
        matches = [m for m in self.facts.rows.find(scope.own, scope.wider) if self._could_be(m, entity)]
        found = [
            m
            for m in best(matches)
            if m.near - WEAK or m.near >= m.line.needed > frozenset() or not terms(scope.own) - WEAK
        ]
        explained = frozenset(term for m in found for term in m.line.known) | names
        found = [
            m for m in found if not is_narrowed(words, m.near - WEAK or m.near, explained, self.facts.rows.row_terms)
        ]
        order = scope.own.lower()
        shared = frozenset.intersection(*(m.near for m in found)) if len(found) > 1 else frozenset()
        return sorted(found, key=lambda m: min((n for t in m.near - shared if (n := order.find(t)) >= 0), default=999))

    def _could_be(self, match: Match, entity: str) -> bool:
        line, figure, asked = match.line, self.figure, self.scope.operations
        fact = line.facts[0]
        if fact.entity and entity and fact.entity != entity:
            return False
        if _MOVES.search(line.label.get("column", "")) and not asked & {"change", "relative"}:
            return False
        if "per" in terms(self.scope.own) - line.known and "ratio" not in asked and "price" not in line.wording.lower():
            return False
        is_worked = asked - {"sum", "average"} or figure.units == ("x",)
        if not (
            figure.fits(fact.unit)
            or (is_worked and figure.units in ((), ("fraction",), ("pp", "fraction"), ("pp",), ("x",)))
        ):
            return False
        periods = [*self.scope.periods, self.topic.period] if self.topic.period else [None]
        return any(self.facts.at(line, period) for period in periods) or not self.reading.of("period")

    def _measures(self, entity: str) -> tuple[str, ...]:
        """The measures of the vocabulary that the figure can be, given the words around it."""
        topic, reading, metrics = self.topic, self.reading, self.facts.metrics
        is_price = reading.is_level(self.value) and not self.figure.fits("fraction") and SHARES.search(reading.text)
        name = topic.metric or ("price" if topic.direction or is_price or self.figure.units == ("x",) else None)
        name = "price" if is_price and name == "return" else name
        if not name or name == UNKNOWN:
            return ()
        members, is_level = metrics.members(name), reading.is_level(self.value)
        is_percent = self.figure.fits("fraction") and self.figure.units
        if name == "price" or name in metrics.members("price"):
            if is_percent and topic.direction:
                return ("price_return",) * (
                    topic.metric is not None and bool(self.facts.series(entity, "price_return"))
                ) or ("total_return", "price_return")
            is_day = topic.period and topic.period.start == topic.period.end
            is_first = name == "first_close" and "metric" in reading.inherited.firm
            if (opens(reading, self.value) or is_first) and not is_day:
                return ("first_close",)
            return ("last_close", "last_price", *["first_close"] * bool(is_day)) if name != "last_price" else members
        is_growth = is_percent and ("change" in self.scope.operations or (topic.direction and not is_level))
        if is_growth and name != "return" and not metrics[name].change and len(self.scope.periods) < 3:
            growth = metrics[name].growth or f"{name}_growth"
            return (*metrics.members(growth), *members)
        return members

    def _parts(self, entity: str) -> list[list[Line]]:
        """For "capex as a share of revenue": the likeliest lines for the two sides, or for each thing in a list."""
        scope, facts = self.scope, self.facts
        if not scope.operations & {"ratio", "difference", "sum", "average"}:
            return []
        owner = entity or next(iter(self.reading.subjects), "")
        groups = [[line for name in scope.metrics for line in facts.lines_of(owner, name)[:1]]]
        own = f"{scope.wider[-200:]} {scope.own}" if "ratio" in scope.operations and "?" not in scope.own else scope.own
        cuts = list((_OVER if "ratio" in scope.operations else _AND).finditer(own))[:4] if facts.rows else []
        splits = [[own[: cut.start()], own[cut.end() :]] for cut in cuts]
        splits += [_AND.split(own.replace(",", " and "))] * (bool(cuts) and "sum" in scope.operations)
        splits += [[scope.wider[-200:], scope.own]] * ("ratio" in scope.operations and bool(facts.rows))
        for sides in splits:
            options = []
            for side in (side for side in sides if terms(side)):
                matches = [m for m in facts.rows.find(side, f"{scope.wider} {own}") if self._could_be(m, entity)]
                options.append([m.line for m in best(matches) if m.near and not m.line.is_prose][:3])
            groups += map(list, islice(product(*filter(None, options)), 9))
        return [group for group in groups if len(set(group)) == len(group) > 1]

    def _looked_up(self, lines: list[Line]) -> Tie | None:
        wrong = None
        for line in (line for line in lines if self._is_stated_as_is(line)):
            facts, is_sure = self._dated(line)
            for fact in (fact for fact in facts if self.figure.fits(fact.unit)):
                # "Sales grew 31%" in a source does not vouch for 31.0%.
                is_finer = line.is_prose and self.figure.step < float(fact.rows[0].get("step", 0)) * 0.99
                if self.figure.states(fact) and self._has_sign(line, fact) and not is_finer:
                    return Tie("tied", fact)
                is_coarser = is_finer or (is_cell(fact) and _rounds_to(self.figure, fact))
                wrong = wrong or Tie("contradicted" if is_sure and not is_coarser else "untraced", fact)
        return wrong

    def _is_stated_as_is(self, line: Line) -> bool:
        """ "The average revenue" and "the change in revenue" are not revenue, unless the label says so too."""
        name, asked = line.facts[0].metric, set(self.scope.operations)
        metric = self.facts.metrics[name]
        label = line.wording if line.label else name.replace("_", " ")
        has = {operation for _, _, operation in OPERATIONS.find(f"{label} {self.scope.phrase}")}
        is_over_years = len(self.scope.periods) > 1 and len(self.reading.values) == 1
        is_asked = self.topic is not self.reading.topic(self.value)
        moves = line.label.get("column", "") if line.label and is_asked and is_over_years else label
        asked -= {"change"} if self.scope.may_be_level else set()
        if _MOVES.search(moves) or (not line.label and (metric.change or metric.magnitude)):
            has |= {"change", "relative"} | ({"difference"} if line.label else set())
            if len(self.scope.periods) > 1 and not line.label and name.endswith("growth"):
                return self.scope.periods[-1].end.year - self.scope.periods[0].end.year == 1 and asked <= has
        if "average" in line.label.get("table", "").lower():
            has |= {"average"}
        if is_over_years and line.label and asked & {"sum", "average"} and "change" not in asked:
            return False
        is_yearly = line.facts[0].period and line.facts[0].period.fiscal
        if not (is_over_years and is_yearly and "change" not in asked) and not (self.is_list and is_asked):
            has |= {"sum"}
        is_amount = self.figure.scale > 1 or self.figure.units not in ((), ("fraction",), ("x",))
        if line.facts[0].unit in ("fraction", "x") or is_amount or (not is_asked and not self.figure.units):
            has |= {"ratio"} if line.label or len(self.scope.metrics) < 2 else set()
        return asked <= has

    def _dated(self, line: Line) -> tuple[list[Fact], bool]:
        """The line's facts that the figure may be, and whether the words leave no doubt of the period."""
        topic, facts, periods = self.topic, self.facts, self.scope.periods
        period = topic.period
        is_yearly = period and not period.year and len(periods) > 1 and not facts.at(line, period)
        if is_yearly and (topic.is_baseline or self.reading.is_to(self.value) or "change" in self.scope.operations):
            fact = facts.at(line, periods[0 if topic.is_baseline else -1])  # "from 2018 to 2020 it rose from X to Y"
            return [fact] if fact else [], True
        found = [fact for fact in [facts.at(line, period)] if fact]
        named = [m.value for m in main_periods(self.reading)]
        is_said = (
            "period" in topic.firm or named == [period] or (not named and "heading" in self.reading.inherited.firm)
        )
        is_said = is_said or topic is not self.reading.topic(self.value) and bool(period)
        if not (is_said or named) and len(facts.card.periods) != 1 and period and (latest := facts.at(line, None)):
            found.append(latest)  # a period from an earlier sentence is only a hint
        if topic.is_baseline and line.facts[0].metric != "first_close":
            found = [earlier for fact in found if (earlier := facts.before(line, fact))]
        is_only = len({fact.period for fact in line.facts}) == 1
        return found, (is_said and bool(period) and bool(found and found[0].period)) or (
            not period and (is_only or len(facts.card.periods) == 1)
        )

    def _has_sign(self, line: Line, fact: Fact) -> bool:
        figure, scope = self.figure, self.scope
        if not line.label:
            is_payment = figure.sign < 0 < fact.value and f"({abs(fact.value) / figure.scale:,.0f}" in fact.quote
            return is_payment or has_sign(figure, fact, self.reading, self.value, self.facts)
        if "change" in scope.operations and _MOVES.search(line.wording):
            return self._agrees(fact.value, is_unsigned=False)
        start, end = self.reading.clause(self.value, "figure")
        nearby = terms(self.reading.text[start:end])
        said = nearby if nearby & (TWO_WAY | BELOW_ZERO) else terms(scope.own)
        # In "Net (gain) loss" and "provided by (used in)", the word in brackets is the one for a negative figure.
        bracketed = terms(" ".join(re.findall(r"\(([^()]*)\)", line.wording))) & (TWO_WAY | BELOW_ZERO)
        is_below = bool(said & (bracketed or BELOW_ZERO))
        if figure.sign:  # "a loss of -$5 million" may be a gain
            return figure.sign * fact.value >= 0 and not (is_below and self._has_minus and said is nearby)
        if fact.value >= 0:
            return not is_below or bool(not bracketed and said & BELOW_ZERO <= line.known)
        is_two_way = bracketed or line.needed & TWO_WAY or any(other.value > 0 for other in line.facts)
        return is_below or not is_two_way

    @property
    def _has_minus(self) -> bool:
        return self.figure.sign < 0 and "(" not in self.reading.written(self.value)

    def _agrees(self, change: float, is_unsigned: bool) -> bool:
        figure, sense = self.figure, self.scope.sense
        if figure.sign:
            return figure.sign * change >= 0 and not (sense and self._has_minus and "?" not in self.scope.own)
        is_by = not sense and self.reading.lead(self.value).endswith("by ")
        return not change or is_unsigned or is_by or sign_of(change) == (sense or 1)

    def worked(self, lines: list[Line], across_only: bool = False) -> Tie | None:
        wrong = None
        for working in workings(self.figure, self.scope, lines, self.facts):
            is_across = len({(fact.entity, fact.metric) for fact in working.inputs}) > 1
            if (across_only and not is_across) or not (fact := working.fact()) or not self.figure.fits(fact.unit):
                continue
            is_change = fact.metric.endswith(("_change", "_growth")) or working.is_unsigned
            has_right_sign = (
                self._agrees(fact.value, working.is_unsigned)
                if is_change
                else (self.figure.sign or 1) * fact.value >= 0
            )
            is_outgoing = all(is_cell(f) and not terms(f.rows[0]["row"]) & TWO_WAY - BELOW_ZERO for f in working.inputs)
            has_right_sign |= is_outgoing and not (is_change or self.figure.sign)
            if self.figure.states(fact) and has_right_sign:
                return Tie("tied", self.facts.existing(fact))
            is_dated = self.scope.periods or len(self.facts.card.periods) == 1
            wrong = wrong or Tie("contradicted" if is_dated else "untraced", self.facts.existing(fact))
        return wrong


def _rounds_to(figure: Figure, cell: Fact) -> bool:
    """A table in millions cannot contradict a figure that is given to the dollar."""
    digits = f"{abs(cell.value):.0f}"
    step = 10.0 ** (len(digits) - len(digits.rstrip("0"))) if abs(cell.value) >= 1000 else 0
    return figure.step < step and abs(figure.size - abs(cell.value)) <= step / 2
