"""Arithmetic over facts, with units checked.

A formula is an expression over names: `+ - * /`, brackets, `abs`, `min`, `max` and `average`, and
`prior(...)` for the same figures a year earlier (`prior(prior(...))` for two).
"""

import ast
import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from tieout.errors import DataError, UsageError
from tieout.evidence.facts import Fact
from tieout.language import say

MAX_LENGTH = 500
# Counts and calendar lengths. Any other number has to be a fact, so that a made-up figure cannot pass as a constant.
CONSTANTS = frozenset({0, 1, 2, 3, 4, 5, 12, 52, 252, 360, 365})
FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "abs": lambda values: abs(values[0]),
    "average": lambda values: math.fsum(values) / len(values),
    "max": max,
    "min": min,
}
_NUMBERS = ("fraction", "x", "")
_COUNTED = ("days", "years")  # a plain number may be declared to count these

Dimension = frozenset[tuple[str, int]]


class MissingInput(DataError):
    """A formula names a figure that is not there."""


@dataclass(frozen=True)
class _Quantity:
    value: float
    dimension: Dimension = frozenset()
    constant: bool = False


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
def _parse(formula: str) -> ast.expr:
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
        match node:
            case ast.Name(name):
                if back >= len(self.years) or name not in self.years[back]:
                    when = say(" for the year before", "（上一年）") if back else ""
                    raise MissingInput(say(f"there is no {name}{when}.", f"缺少 {name}{when}。"))
                fact = self.years[back][name]
                self.used.setdefault(fact.ref, (back, fact))
                return _Quantity(fact.value, _of_fact(fact))
            case ast.Constant(int() | float() as number) if not isinstance(number, bool):
                if number not in CONSTANTS:
                    allowed = ", ".join(map(str, sorted(CONSTANTS)))
                    raise UsageError(f"{number} is not a fact. The only constants allowed are {allowed}.")
                return _Quantity(number, constant=True)
            case ast.UnaryOp(ast.USub(), operand):
                inner = self.visit(operand, back)
                return _Quantity(-inner.value, inner.dimension, inner.constant)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() as operator, right):
                return _apply(operator, self.visit(left, back), self.visit(right, back))
            case ast.Call(ast.Name("prior"), [argument], []):
                return self.visit(argument, back + 1)
            case ast.Call(ast.Name(name), [_, *more] as arguments, []) if name in FUNCTIONS and not (
                more and name == "abs"
            ):
                parts = [self.visit(argument, back) for argument in arguments]
                value = FUNCTIONS[name]([part.value for part in parts])
                return _Quantity(value, _shared(parts), all(part.constant for part in parts))
        raise UsageError(f"'{ast.unparse(node)}' is not allowed. Use + - * /, prior, {', '.join(FUNCTIONS)}.")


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


def _result_unit(dimension: Dimension, declared: str | None, inputs: list[Fact]) -> str:
    currencies = sorted(name for name, _ in dimension if _is_currency(name))
    if len(currencies) > 1:
        mixed = say(" and ", " 与 ").join(currencies)
        raise DataError(say(f"it mixes {mixed}, with no exchange rate.", f"混用了 {mixed}，且没有汇率。"))
    if declared is None:
        units = {fact.unit for fact in inputs}
        return _unit(dimension) or ("fraction" if units == {"fraction"} else "x")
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
    result = evaluation.visit(_parse(formula), 0)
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
        unit=_result_unit(result.dimension, unit, inputs),
        start=min((fact.start for fact in current if fact.start), default=None),
        end=max((fact.end for fact in current if fact.end), default=None),
        source="; ".join(dict.fromkeys(part for fact in inputs for part in fact.source.split("; "))),
        period=next((fact.period for fact in current if fact.period), None),
        published=max((fact.published for fact in inputs if fact.published), default=None),
        formula=formula.replace("*", "×").replace("/", "÷").replace(" - ", " − "),
        inputs=tuple(evaluation.used),
    )
    return fact, inputs
