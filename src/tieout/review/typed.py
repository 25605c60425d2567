"""A typed figure ties only to the fact that its words name, or to plain arithmetic on such facts."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

from tieout.evidence import Fact
from tieout.periods import Period
from tieout.review.arithmetic import Working, workings
from tieout.review.binding import Reading
from tieout.review.cues import OPERATIONS
from tieout.review.facts import Facts, is_cell, owners_of, sign_of
from tieout.review.figures import Figure
from tieout.review.lines import BELOW_ZERO, MOVES, TWO_WAY, Line, terms
from tieout.review.mentions import Mention
from tieout.review.naming import Named, Naming
from tieout.review.scope import Scope
from tieout.review.timing import is_compared, lasts_otherwise, main_periods

Verdict = Literal["tied", "contradicted", "untraced"]


@dataclass(frozen=True)
class Tie:
    verdict: Verdict
    fact: Fact | None = None  # what it ties to, or what the words seem to name


def tie_figure(reading: Reading, value: Mention, scope: Scope, facts: Facts) -> Tie:
    figure: Figure = value.value
    entities, period = scope.topic.entities, scope.topic.period
    is_between = scope.operations & {"difference", "ratio"} or figure.units == ("x",)
    if is_between and (pair := _two_companies(reading, value, scope, facts)):
        lines = [line for entity in pair for line in facts.lines_of(entity, scope.topic.metric or "return")[:1]]
        search = _Search(reading, value, replace(scope, periods=(period,) if period else ()), facts)
        found = search.worked(lines, across_only=True)
        is_of_both = figure.units == ("x",) and any(m.is_object for m in reading.of("entity"))
        if found and (found.verdict == "tied" or reading.is_difference(value) or is_of_both):
            return found
    if between := _between_closes(reading, value, scope, facts):
        return between
    if not entities and len(reading.subjects) > 1 and not facts.rows:
        return _own_figure(reading, figure, facts)
    # "Both returned 5%" has to hold for each.
    ties = [_Search(reading, value, scope, facts).tie(entity) for entity in entities or ("",)]
    worst = max(ties, key=lambda tie: ("tied", "untraced", "contradicted").index(tie.verdict))
    return worst if worst.fact else _own_figure(reading, figure, facts)


def tie_to_line(reading: Reading, value: Mention, scope: Scope, facts: Facts, line: Line) -> Fact | None:
    """The fact that the figure states, if its words are taken to name this line."""
    tie = _Search(reading, value, scope, facts).looked_up(Named([line], False))
    return tie.fact if tie and tie.verdict == "tied" else None


def has_sign(figure: Figure, fact: Fact, reading: Reading, value: Mention, facts: Facts) -> bool:
    """An unsigned figure states a negative fact only with a word such as "fell". The word itself is checked later."""
    word = reading.topic(value).direction
    is_implied = facts.metrics[fact.metric].magnitude or (word and word.value < 0) or len(owners_of(fact)) > 1
    return figure.sign * fact.value >= 0 and bool(figure.sign or fact.value >= 0 or is_implied)


def _own_figure(reading: Reading, figure: Figure, facts: Facts) -> Tie:
    """A figure from the request ties, unless it is passed off as a company's."""
    is_data = (reading.of("entity") or reading.inherited.entities) and reading.of("metric", "direction")
    given = facts.series("", "assumption") if not is_data or reading.of("hedge") else []
    return next((Tie("tied", fact) for fact in given if figure.states(fact)), Tie("untraced"))


def _two_companies(reading: Reading, value: Mention, scope: Scope, facts: Facts) -> tuple[str, ...]:
    guessed = {m.value for m in reading.of("entity") if m.is_guess}
    everyone = [*scope.topic.entities, *(m.value for m in reading.of("entity"))]
    start, end = reading.clause(value)
    if len(near := reading.of("entity", start=start, end=end)) == 2 and near[1].is_object and not near[0].is_object:
        everyone = [m.value for m in near]
    named = tuple(dict.fromkeys(entity for entity in everyone if entity not in guessed))
    is_gap = "difference" in scope.operations and "change" not in scope.operations and len(reading.of("period")) < 2
    if len(named) < 2 and len(reading.subjects) == 2 and is_gap and len(scope.metrics) < 2:
        named = tuple(dict.fromkeys([*named, *reading.subjects]))
    return named if len(named) == 2 and all(map(facts.knows, named)) else ()


def _between_closes(reading: Reading, value: Mention, scope: Scope, facts: Facts) -> Tie | None:
    """ "closed 2009 6.4% above the end of 2007" sets one close against another, whichever periods they belong to."""
    word, entities = _comparison_at(reading, value), scope.topic.entities
    if not word or value.value.units != ("fraction",) or value.value.sign or len(entities) != 1:
        return None
    others = {m.value for m in reading.of("metric")} - {"price", *facts.metrics.members("price")}
    start, end = reading.clause(value)
    compared = reading.of("period", start=word.end, end=end)
    compared = compared or [m for m in reading.of("period", start=start, end=value.start) if is_compared(reading, m)]
    own = [m for m in reading.of("period", end=value.start) if m not in compared]
    if (
        others
        or len(compared) != 1
        or not own
        or re.search(r"\b(?:start|begin|open|high|low|peak)(?!er)|初", scope.own + reading.text[word.end : end])
    ):
        return None
    closes = [fact for name in ("first_close", "last_close") for fact in facts.series(entities[0], name)]
    ends = [
        next((f for f in closes if f.end and 0 <= (m.value.end - f.end).days <= 3), None)
        for m in (own[-1], compared[0])
    ]
    fact = (
        Working("last_close_growth", "a / b - 1", [ends[0], ends[1]], "fraction").fact()
        if ends[0] and ends[1]
        else None
    )
    if not (fact and ends[0] and ends[1] and ends[0].end and ends[1].end and ends[1].end < ends[0].end):
        return None
    fact = fact.model_copy(update={"start": ends[1].end, "period": Period(start=ends[1].end, end=ends[0].end)})
    return Tie("tied", fact) if value.value.states(fact) and sign_of(fact.value) == word.value.sense else None


def _comparison_at(reading: Reading, value: Mention) -> Mention | None:
    """The "below" of "3 points below", or the 低 of "低3%"."""
    return next((m for m in reading.of("comparison") if m.start == value.end + 1 or m.end == value.start), None)


class _Search:
    def __init__(self, reading: Reading, value: Mention, scope: Scope, facts: Facts) -> None:
        self.reading, self.value, self.scope, self.facts = reading, value, scope, facts
        self.figure: Figure = value.value
        self.has_minus = self.figure.sign < 0 and "(" not in reading.written(value)

    def tie(self, entity: str) -> Tie:
        naming = Naming(self.reading, self.value, self.scope, self.facts, entity)
        named = naming.lines()
        if (direct := self.looked_up(named)) and direct.verdict == "tied":
            return direct
        if (worked := self.worked([line for line in named.lines if not line.is_change])) and worked.verdict == "tied":
            return worked
        for parts in naming.parts():
            if (found := self.worked(parts, across_only=True)) and found.verdict == "tied":
                return found
        if not (wrong := direct or worked):
            return Tie("untraced")
        # There is one way to work out a change, and many to take a sum or a ratio.
        asked = self.scope.operations
        is_open = not direct and (
            asked & {"ratio", "average", "difference"} or (asked and asked <= {"sum"} and self.figure.units != ("x",))
        )
        # A table that states no scale may be in millions.
        is_unscaled = (
            self.figure.scale > 1 and wrong.fact and self.figure.admits(abs(wrong.fact.value) * self.figure.scale)
        )
        is_open = is_open or bool(is_unscaled and all(line.label for line in named.lines))
        is_denied = named.is_certain and self.scope.is_reported and not is_open and not math.isnan(self.figure.size)
        return wrong if is_denied else replace(wrong, verdict="untraced")

    def worked(self, lines: list[Line], across_only: bool = False) -> Tie | None:
        wrong = None
        for working in workings(self.figure, self.scope, lines, self.facts):
            is_across = len({(fact.entity, fact.metric) for fact in working.inputs}) > 1
            if (across_only and not is_across) or not (fact := working.fact()) or not self.figure.fits(fact.unit):
                continue
            if self.figure.states(fact) and self._has_worked_sign(working, fact):
                return Tie("tied", self.facts.existing(fact))
            is_dated = self.scope.periods or len(self.facts.card.periods) == 1
            wrong = wrong or Tie("contradicted" if is_dated else "untraced", self.facts.existing(fact))
        return wrong

    def looked_up(self, named: Named) -> Tie | None:
        figure, wrong = self.figure, None
        for line in (line for line in named.lines if self._is_stated_as_is(line, named.is_list)):
            facts, is_sure = self._dated(line)
            for fact in (
                fact for fact in facts if figure.fits(fact.unit) and not lasts_otherwise(self.reading, self.value, fact)
            ):
                # "Sales grew 31%" in a source does not vouch for 31.0%.
                is_finer = line.is_prose and figure.step < float(fact.rows[0].get("step", 0)) * 0.99
                if figure.states(fact) and self._has_sign(line, fact) and not is_finer:
                    return Tie("tied", fact)
                is_coarser = is_finer or (is_cell(fact) and _rounds_to(figure, fact) and not figure.states(fact))
                wrong = wrong or Tie("contradicted" if is_sure and not is_coarser else "untraced", fact)
        return wrong

    def _is_stated_as_is(self, line: Line, is_list: bool) -> bool:
        """ "The average revenue" and "the change in revenue" are not revenue, unless the label says so too."""
        scope, figure, fact = self.scope, self.figure, line.facts[0]
        asked = scope.operations - ({"change"} if scope.may_be_level else set())
        if not asked:
            return True
        metric, label = self.facts.metrics[fact.metric], line.wording if line.label else fact.metric.replace("_", " ")
        is_over_years = len(scope.periods) > 1 and len(self.reading.values) == 1
        if is_over_years and line.label and asked & {"sum", "average"} and "change" not in asked:
            return False
        has = {operation for _, _, operation in OPERATIONS.find(f"{label} {scope.phrase}")}
        if line.label:
            if line.is_change or (MOVES.search(label) and not (scope.is_answer and is_over_years)):
                has |= {"change", "relative", "difference"}
            has |= {"average"} if "average" in line.label.get("table", "").lower() else set()
        elif MOVES.search(label) or metric.change or metric.magnitude:
            has |= {"change", "relative"}
            if (
                fact.metric.endswith("growth")
                and scope.periods
                and scope.periods[-1].end.year - scope.periods[0].end.year > 1
            ):
                return False
        is_yearly = is_over_years and fact.period and fact.period.fiscal and "change" not in asked
        has |= set() if is_yearly or (is_list and scope.is_answer) else {"sum"}
        is_amount = figure.scale > 1 or figure.units not in ((), ("fraction",), ("x",))
        is_plain = fact.unit in ("fraction", "x") or is_amount or not (scope.is_answer or figure.units)
        has |= {"ratio"} if is_plain and (line.label or len(scope.metrics) < 2) else set()
        return asked <= has

    def _dated(self, line: Line) -> tuple[list[Fact], bool]:
        """The line's facts that the figure may be, and whether the words leave no doubt of the period."""
        scope, facts, reading = self.scope, self.facts, self.reading
        topic, period, on_card = scope.topic, scope.topic.period, len(facts.card.periods)
        fact = facts.at(line, period)
        is_end = topic.is_baseline or reading.is_to(self.value) or "change" in scope.operations
        if period and not (period.year or fact) and len(scope.periods) > 1 and is_end:
            fact = facts.at(line, scope.periods[0 if topic.is_baseline else -1])  # "from 2018 to 2020, from X to Y"
            return [fact] if fact else [], True
        named = [m.value for m in main_periods(reading)]
        is_said = "period" in topic.firm or scope.is_answer or named == [period]
        is_said = is_said or (not named and "heading" in reading.inherited.firm)
        is_earlier = not named and all(m.value != period for m in reading.of("period"))  # an earlier sentence gave it
        is_hint = period and is_earlier and not is_said and on_card != 1
        found = [each for each in (fact, is_hint and facts.at(line, None)) if each]
        if topic.is_baseline and line.facts[0].metric != "first_close":
            found = [earlier for each in found if (earlier := facts.before(line, each))]
        if period:  # a hint is enough where the figure is wrong for every period
            is_sure = is_said or bool(is_hint and fact and not any(map(self.figure.states, line.facts)))
            return found, is_sure and bool(found and found[0].period)
        return found, on_card == 1 or len({each.period for each in line.facts}) == 1

    def _has_sign(self, line: Line, fact: Fact) -> bool:
        figure, scope = self.figure, self.scope
        if not line.label:
            # A statement prints a payment in brackets, and a text may copy them.
            is_payment = (
                figure.sign < 0 < fact.value
                and not self.has_minus
                and f"({abs(fact.value) / figure.scale:,.0f}" in fact.quote
            )
            return is_payment or has_sign(figure, fact, self.reading, self.value, self.facts)
        if "change" in scope.operations and MOVES.search(line.wording):
            return self._agrees(fact.value, is_unsigned=False)
        start, end = self.reading.clause(self.value, "figure")
        nearby = terms(self.reading.text[start:end])
        said = nearby if nearby & (TWO_WAY | BELOW_ZERO) else terms(scope.own)
        # In "Net (gain) loss" and "provided by (used in)", the word in brackets is the one for a negative figure.
        bracketed = terms(" ".join(re.findall(r"\(([^()]*)\)", line.wording))) & (TWO_WAY | BELOW_ZERO)
        is_below = bool(said & (bracketed or BELOW_ZERO))
        if figure.sign:  # "a loss of -$5 million" may be a gain
            return figure.sign * fact.value >= 0 and not (is_below and self.has_minus and said is nearby)
        if fact.value >= 0:
            return not is_below or (not bracketed and said & BELOW_ZERO <= line.known)
        is_two_way = bracketed or line.needed & TWO_WAY or any(other.value > 0 for other in line.facts)
        return is_below or not is_two_way

    def _has_worked_sign(self, working: Working, fact: Fact) -> bool:
        if " less " in fact.metric and (word := _comparison_at(self.reading, self.value)):
            return bool(sign_of(fact.value) == word.value.sense)
        if fact.metric.endswith(("_change", "_growth")) or working.is_unsigned:
            return self._agrees(fact.value, working.is_unsigned)
        return (self.figure.sign or 1) * fact.value >= 0

    def _agrees(self, change: float, is_unsigned: bool) -> bool:
        figure, sense = self.figure, self.scope.sense
        if figure.sign:  # "fell by -3%" says two things
            return figure.sign * change >= 0 and not (sense and self.has_minus and not self.scope.is_answer)
        is_by = not sense and self.reading.lead(self.value).endswith("by ")
        return not change or is_unsigned or is_by or sign_of(change) == (sense or 1)


def _rounds_to(figure: Figure, cell: Fact) -> bool:
    """A table in millions cannot contradict a figure that is given to the dollar."""
    digits = f"{abs(cell.value):.0f}"
    step = 10.0 ** (len(digits) - len(digits.rstrip("0"))) if abs(cell.value) >= 1000 else 0
    return figure.step < step and abs(figure.size - abs(cell.value)) <= step / 2
