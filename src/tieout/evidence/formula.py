"""Arithmetic over facts, with units checked.

A formula is an expression over names: `+ - * /`, brackets, `abs`, `min`, `max` and `average`,
`growth(later, earlier)` and its yearly rate `cagr(later, earlier)`, and `prior(...)` for the same figures a year
earlier (`prior(..., 3)` for three).
"""

import ast
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from tieout.errors import DataError, UsageError
from tieout.evidence.facts import Fact
from tieout.language import say

MAX_LENGTH = 500
MAX_YEARS = 20  # that `prior` may go back
# Counts and calendar lengths. Any other number has to be a fact, so that a made-up figure cannot pass as a constant.
CONSTANTS = frozenset({0, 1, 2, 3, 4, 5, 12, 52, 252, 360, 365})
FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "abs": lambda values: abs(values[0]),
    "average": lambda values: math.fsum(values) / len(values),
    "max": max,
    "min": min,
}
_NUMBERS = ("fraction", "pp", "x", "ratio", "probability", "count", "")
_COUNTED = ("days", "years")  # a plain number may be declared to count these

Dimension = frozenset[tuple[str, int]]


class MissingInput(DataError):
    """A formula names a figure that is not there."""


@dataclass(frozen=True)
class _Quantity:
    value: float
    dimension: Dimension = frozenset()
    constant: bool = False
    end: date | None = None  # of the latest fact in it


def _dimension(unit: str) -> Dimension:
    top, *bottom = (re.sub(r"^share$", "shares", part) for part in unit.split("/"))
    return _combine(frozenset({(top, 1)}), frozenset((part, 1) for part in bottom), -1)


def _combine(left: Dimension, right: Dimension, sign: int) -> Dimension:
    powers = Counter(dict(left))
    powers.update({name: sign * power for name, power in right})
    return frozenset((name, power) for name, power in powers.items() if power and name not in _NUMBERS)


def _is_currency(unit: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]{3}", unit))


def _of_fact(fact: Fact) -> Dimension:
    # A price is written in plain currency, but is an amount for each share.
    priced = _is_currency(fact.unit) and re.search(r"(?:^|_)(?:price|close)$", fact.metric)
    return _dimension(f"{fact.unit}/share" if priced else fact.unit)


def _unit(dimension: Dimension) -> str:
    top = [name for name, power in sorted(dimension) for _ in range(power)]
    bottom = [name.replace("shares", "share") for name, power in sorted(dimension) for _ in range(-power)]
    return "/".join(["*".join(top) or "1", *bottom]) if dimension else ""


@lru_cache(maxsize=512)
def parse(formula: str) -> ast.expr:
    if len(formula) > MAX_LENGTH:
        raise UsageError(f"a formula may have {MAX_LENGTH} characters.")
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise UsageError(f"'{formula}' is not a formula. Use names, + - * / and brackets.") from error


class _Evaluation:
    def __init__(self, years: tuple[Mapping[str, Fact], ...]) -> None:
        self.years = years
        self.used: dict[str, tuple[int, Fact]] = {}

    def visit(self, node: ast.expr, back: int) -> _Quantity:
        if earlier := shifted(node):
            return self.visit(earlier[0], back + earlier[1])
        match node:
            case ast.Name(name):
                if back >= len(self.years) or name not in self.years[back]:
                    when = say(" for the year before", "（上一年）") if back == 1 else ""
                    when = say(f" for {back} years before", f"（{back} 年前）") if back > 1 else when
                    raise MissingInput(say(f"there is no {name}{when}.", f"缺少 {name}{when}。"))
                fact = self.years[back][name]
                self.used.setdefault(fact.ref, (back, fact))
                return _Quantity(fact.value, _of_fact(fact), end=end_of(fact))
            case ast.Constant(int() | float() as number) if not isinstance(number, bool):
                if number not in CONSTANTS:
                    allowed = ", ".join(map(str, sorted(CONSTANTS)))
                    raise UsageError(f"{number} is not a fact. The only constants allowed are {allowed}.")
                return _Quantity(number, constant=True)
            case ast.UnaryOp(ast.USub(), operand):
                inner = self.visit(operand, back)
                return replace(inner, value=-inner.value)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as operator, right):
                parts = [self.visit(left, back), self.visit(right, back)]
                return replace(_apply(operator, *parts), end=_latest(parts))
            case ast.Call(ast.Name("growth" | "cagr" as name), [later, first], []):
                return _growth(self.visit(later, back), self.visit(first, back), yearly=name == "cagr")
            case ast.Call(ast.Name(name), [_, *more] as arguments, []) if name in FUNCTIONS and not (
                more and name == "abs"
            ):
                parts = [self.visit(argument, back) for argument in arguments]
                if any(part.constant and part.value for part in parts) or all(part.constant for part in parts):
                    raise UsageError(f"{name} takes facts, and no constant but 0.")
                value = FUNCTIONS[name]([part.value for part in parts])
                return _Quantity(value, _shared(parts), False, _latest(parts))
        raise UsageError(f"'{ast.unparse(node)}' is not allowed. Use + - * /, growth, cagr, {', '.join(FUNCTIONS)}.")


def shifted(node: ast.AST) -> tuple[ast.expr, int] | None:
    """What a call of `prior` is about, and how many years it goes back."""
    match node:
        case ast.Call(ast.Name("prior"), [argument], []):
            return argument, 1
        case ast.Call(ast.Name("prior"), [argument, ast.Constant(int() as years)], []) if 0 < years <= MAX_YEARS:
            return argument, years
    return None


def years_back(node: ast.AST) -> int:
    if earlier := shifted(node):
        return earlier[1] + years_back(earlier[0])
    return max(map(years_back, ast.iter_child_nodes(node)), default=0)


def end_of(fact: Fact) -> date | None:
    """A quoted figure may have only a fiscal year."""
    return fact.end or (fact.period.end if fact.period else None)


def _latest(parts: list[_Quantity]) -> date | None:
    return max((part.end for part in parts if part.end), default=None)


def _growth(later: _Quantity, first: _Quantity, *, yearly: bool) -> _Quantity:
    """The years between the two come from their own dates, so nobody can miscount them."""
    _shared([later, first])
    days = (later.end - first.end).days if later.end and first.end else 0
    years = round(days / 365.25)
    if days <= 0 or (yearly and (not years or abs(days - years * 365.25) > 14)):
        english = "growth needs the later figure first, and a yearly rate needs whole years between the two."
        raise DataError(say(english, "计算增长时较晚的数字须在前；计算年增长率时两者须相隔整年。"))
    if first.value <= 0 or later.value < 0:
        raise DataError(
            say("growth has no meaning over a loss or a negative base.", "亏损或基数为负时增长率没有意义。")
        )
    return _Quantity((later.value / first.value) ** (1 / years if yearly else 1) - 1, end=later.end)


def _shared(parts: list[_Quantity]) -> Dimension:
    dimensions = {part.dimension for part in parts if not (part.constant and part.value == 0)}
    if len(dimensions) > 1:
        units = sorted(_unit(dimension) or say("a plain number", "纯数") for dimension in dimensions)
        raise DataError(
            say(f"{units[0]} and {units[1]} cannot be combined.", f"{units[0]} 与 {units[1]} 不能合并计算。")
        )
    return next(iter(dimensions), frozenset())


def _apply(operator: ast.operator, left: _Quantity, right: _Quantity) -> _Quantity:
    if left.constant and right.constant:
        raise UsageError("arithmetic on constants alone would make up a number. Every step needs a fact.")
    match operator:
        case ast.Add():
            return _Quantity(left.value + right.value, _shared([left, right]))
        case ast.Sub():
            return _Quantity(left.value - right.value, _shared([left, right]))
        case ast.Mult():
            return _Quantity(left.value * right.value, _combine(left.dimension, right.dimension, 1))
    if right.value == 0:
        raise DataError(say("it divides by zero.", "除数为零。"))
    return _Quantity(left.value / right.value, _combine(left.dimension, right.dimension, -1))


def _result_unit(dimension: Dimension, declared: str | None, inputs: list[Fact], is_growth: bool) -> str:
    currencies = sorted(name for name, _ in dimension if _is_currency(name))
    if len(currencies) > 1:
        mixed = say(" and ", " 与 ").join(currencies)
        raise DataError(say(f"it mixes {mixed}, with no exchange rate.", f"混用了 {mixed}，且没有汇率。"))
    if declared is None:
        units = {fact.unit for fact in inputs}
        return _unit(dimension) or ("fraction" if units == {"fraction"} or is_growth else "x")
    if dimension != _dimension(declared) and not (declared in _COUNTED and not dimension):
        found = _unit(dimension) or say("a plain number", "纯数")
        raise DataError(say(f"its result is in {found}, not {declared}.", f"结果的单位是 {found}，不是 {declared}。"))
    return declared


def derive(metric: str, formula: str, *years: Mapping[str, Fact], unit: str | None = None) -> tuple[Fact, list[Fact]]:
    """The fact that a formula gives, and its inputs. `years` holds the named facts: this year's, then each prior one's.

    `unit` says how a plain number reads ("fraction", "x" or "days"); any other unit follows from the inputs.
    The result has the period of the first input that has one, and spans this year's inputs.
    Raises `UsageError` for a bad formula, `MissingInput` for a name that is absent, and `DataError` for bad units.
    """
    evaluation = _Evaluation(years)
    result = evaluation.visit(parse(formula), 0)
    if not evaluation.used:
        raise UsageError("a formula needs at least one fact.")
    if not math.isfinite(result.value):
        raise DataError(say("its result is too large.", "结果过大。"))
    inputs = [fact for _, fact in evaluation.used.values()]
    nearest = min(back for back, _ in evaluation.used.values())
    current = [fact for back, fact in evaluation.used.values() if back == nearest]
    fact = Fact(
        kind="derived",
        entity=", ".join(dict.fromkeys(fact.entity for fact in inputs)),
        metric=metric,
        value=result.value,
        unit=_result_unit(result.dimension, unit, inputs, formula.startswith(("growth(", "cagr("))),
        start=min((fact.start for fact in current if fact.start), default=None),
        end=max((fact.end for fact in current if fact.end), default=None),
        source="; ".join(dict.fromkeys(part for fact in inputs for part in fact.source.split("; "))),
        period=next((fact.period for fact in current if fact.period), None),
        published=max((fact.published for fact in inputs if fact.published), default=None),
        formula=formula.replace("*", "×").replace("/", "÷").replace(" - ", " − "),
        inputs=tuple(evaluation.used),
    )
    return fact, inputs
