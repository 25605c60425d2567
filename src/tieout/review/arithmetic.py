"""The plain arithmetic that a figure's words ask for: a change, a growth rate, a sum, an average or a ratio.

Only what the words name is tried, on the facts that they name. Trying more would find chance matches.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from tieout.errors import DataError
from tieout.evidence import Fact
from tieout.evidence.formula import derive
from tieout.language import say
from tieout.periods import Period
from tieout.review.facts import Facts, is_cell
from tieout.review.figures import Figure
from tieout.review.lines import Line
from tieout.review.scope import Scope

MAX_TERMS = 24  # in one sum or average
MAX_LINES = 5  # to try in pairs


@dataclass(frozen=True)
class Working:
    """A formula over `inputs`, which it calls a, b, c and so on."""

    metric: str
    formula: str
    inputs: Sequence[Fact]
    unit: str | None = None
    years: int = 0  # over which its result, a ratio, is compounded
    is_unsigned: bool = False  # a gap between two things has no direction of its own

    def fact(self) -> Fact | None:
        named = dict(zip(_NAMES, self.inputs, strict=False))
        try:
            fact, _ = derive(self.metric, self.formula, named, unit=self.unit and self.unit.replace("pp", "fraction"))
        except DataError:  # a zero to divide by, or two currencies
            return None
        value, formula = fact.value, re.sub(r"\b[a-z]\b", lambda name: named[name[0]].ref, fact.formula)
        if self.years:
            if value <= 0:
                return None
            value, formula = value ** (1 / self.years) - 1, f"({formula}) ^ (1/{self.years}) − 1"
        owners = dict.fromkeys(each.entity for each in self.inputs)
        ends = sorted(each.period.end for each in self.inputs if each.period)
        starts = sorted(each.period.start for each in self.inputs if each.period)
        is_span = (
            ends
            and ends[0] != ends[-1]
            and (self.metric.endswith(("_sum", "_average")) or ends[-1].year - ends[0].year > 1)
        )
        changes = {
            "value": value,
            "formula": formula,
            "entity": " vs ".join(owners),
            "unit": self.unit or self.inputs[0].unit,
        }
        if is_span:
            changes |= {"period": Period(start=starts[0], end=ends[-1], fiscal=True), "start": starts[0]}
        return fact.model_copy(update=changes | {"source": say("calculated", "计算得出")})


_NAMES = "abcdefghijklmnopqrstuvwxyz"


def workings(figure: Figure, scope: Scope, lines: list[Line], facts: Facts) -> Iterator[Working]:
    """`lines` are in the order in which the words name them. The likeliest working comes first."""
    asked = scope.operations
    is_multiple = figure.units == ("x",)
    for line in lines:
        if asked & {"change", "difference", "relative", "compound"} or (is_multiple and len(lines) == 1):
            yield from _over_time(figure, scope, line, facts)
        if asked & {"average", "sum"} and not asked & {"change", "difference"}:
            yield from _totals(asked, _series(scope, line, facts))
    if len(lines) > 1:
        columns = [[facts.at(line, period) for line in lines] for period in scope.periods or [None]]
        yield from _across(figure, scope, [[fact for fact in column if fact] for column in columns])


def _series(scope: Scope, line: Line, facts: Facts) -> list[Fact]:
    """The facts to add up: those of the periods named, or of all. A year's average is of its two ends."""
    if not scope.periods:
        return list({fact.period: fact for fact in line.facts}.values())
    found = [facts.at(line, period) for period in scope.periods]
    if len(found) == 1 and found[0] and "average" in scope.operations:
        found.append(facts.before(line, found[0]))
    return [fact for fact in found if fact] if all(found) else []


def _totals(asked: frozenset[str], inputs: list[Fact]) -> Iterator[Working]:
    if 1 < len(inputs) <= MAX_TERMS and len({fact.ref for fact in inputs}) == len(inputs):
        metric, names = " + ".join(dict.fromkeys(fact.metric for fact in inputs)), _NAMES[: len(inputs)]
        if "average" in asked:
            yield Working(f"{metric}_average", f"average({', '.join(names)})", inputs)
        elif is_cell(inputs[0]) or inputs[0].unit != "fraction":  # returns do not add
            yield Working(f"{metric}_sum", " + ".join(names), inputs)


def _over_time(figure: Figure, scope: Scope, line: Line, facts: Facts) -> Iterator[Working]:
    whole = scope.topic.period if scope.topic.period and not scope.topic.period.year else None
    last = (whole and facts.at(line, whole)) or facts.at(line, scope.periods[-1] if scope.periods else None)
    if not last:
        return
    is_own_span = len(scope.periods) < 2 or facts.metrics[last.metric].earlier
    first = facts.before(line, last) if is_own_span else facts.at(line, scope.periods[0])
    if not first or first is last:
        return
    name, asked, pair = last.metric, scope.operations, (last, first)
    if "compound" in asked:
        years = round((last.end - first.end).days / 365.25) if last.end and first.end else 0
        yield from [Working(f"{name}_annual_growth", "a / b", pair, "fraction", years)] if years else []
    elif figure.units == ("x",) and last.unit != "x":
        yield Working(f"{name}_multiple", "a / b", pair, "x")
    elif figure.fits("fraction") and figure.units and (last.unit != "fraction" or "relative" in asked):
        yield Working(f"{name}_growth", "a / b - 1", pair, "fraction")
    else:
        # Reports say "%" of a change in points; a writer who can cite is held to the right word.
        unit = None if last.unit != "fraction" or (is_cell(last) and figure.units == ("fraction",)) else "pp"
        # A loss or a drawdown that "grew" went further from zero.
        by_size = last.value <= 0 > first.value and scope.sense and (is_cell(last) or facts.metrics[name].magnitude)
        if by_size:
            yield Working(f"{name}_change", "abs(a) - abs(b)", pair, unit)
        yield Working(f"{name}_change", "a - b", pair, unit, is_unsigned="change" not in asked)
        if "average" in asked and (earliest := facts.before(line, first)):
            yield Working(f"{name}_average_change", "average(a, b) - average(b, c)", (*pair, earliest), unit)


def _across(figure: Figure, scope: Scope, columns: list[list[Fact]]) -> Iterator[Working]:
    """Between measures, or between companies. `columns` has their facts for each period."""
    asked = scope.operations
    if len({len(column) for column in columns}) > 1:
        return
    if "ratio" in asked or figure.units == ("x",):
        unit = "fraction" if figure.units == ("fraction",) else "x"
        for top, bottom in permutations(range(min(len(columns[0]), MAX_LINES)), 2):
            pairs = [(column[top], column[bottom]) for column in columns]
            one, other = pairs[-1]
            # "What share of sales was X" names the whole first, but a part is never the larger.
            if (top > bottom and not (unit == "fraction" and abs(one.value) < abs(other.value))) or one is other:
                continue
            name = f"{one.metric}_ratio" if one.metric == other.metric else f"{one.metric}_to_{other.metric}"
            inputs = [fact for pair in reversed(pairs) for fact in pair]
            ratios = [f"{_NAMES[n]} / {_NAMES[n + 1]}" for n in range(0, min(len(inputs), MAX_TERMS), 2)]
            if len(pairs) == 1:
                yield Working(name, "a / b", inputs, unit)
            elif asked & {"change", "difference"} and len(pairs) == 2:
                yield Working(f"{name}_change", "a / b - c / d", inputs, unit)
            elif "average" in asked and len(inputs) <= MAX_TERMS:
                yield Working(f"{name}_average", f"average({', '.join(ratios)})", inputs, unit)
            elif len(pairs) == 2:  # the other period is only what it is compared with
                yield Working(name, "a / b", inputs[:2], unit)
    elif "difference" in asked:
        for first, second in combinations(range(min(len(columns[0]), MAX_LINES)), 2):
            one, other = columns[-1][first], columns[-1][second]
            points = "pp" if one.unit == "fraction" and not (is_cell(one) and figure.units == ("fraction",)) else None
            if one.entity != other.entity and abs(one.value) < abs(other.value) and one.value * other.value > 0:
                one, other = (other, one) if other.value > 0 else (one, other)
            name = f"{one.metric}_gap" if one.metric == other.metric else f"{one.metric} less {other.metric}"
            if "average" in asked and len(columns) == 2:
                inputs = [column[n] for n in (first, second) for column in columns]
                yield Working(name, "average(a, b) - average(c, d)", inputs, points, is_unsigned=True)
            yield Working(name, "a - b", (one, other), points, is_unsigned=True)
    elif asked & {"sum", "average"} and "change" not in asked:
        yield from _totals(asked, [fact for column in columns for fact in column])
