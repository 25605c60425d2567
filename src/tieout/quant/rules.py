"""The rule language: an expression over prices and indicators, such as `sma(10) > sma(20)`.

Nothing in it can refer to a later bar. A condition is 1, 0 or, while an indicator warms up, NaN.
"""

import ast
import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from tieout.bars import FIELDS
from tieout.errors import DataError, unknown
from tieout.language import say
from tieout.measures import ROUNDING, Floats
from tieout.quant.panel import Panel

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_CALLS = 30
MAX_WINDOW = 5_000

Frame = pd.DataFrame


def _rsi(values: Frame, bars: int) -> Frame:
    """Wilder's: gains and losses are smoothed by 1/bars, starting from their plain mean."""

    def smoothed(moves: Frame) -> Frame:
        mean = moves.rolling(bars).mean()
        seen = mean.notna().cumsum()
        return moves.where(seen > 1, mean).ewm(alpha=1 / bars, adjust=False).mean().where(mean.notna())

    return 100 * smoothed(values.diff().clip(lower=0)) / smoothed(values.diff().abs())


# Each is written name(bars), of the close, or name(series, bars).
WINDOWED: dict[str, Callable[[Frame, int], Frame]] = {
    "sma": lambda values, bars: values.rolling(bars).mean(),
    "ema": lambda values, bars: values.ewm(span=bars, adjust=False, min_periods=bars).mean(),
    "std": lambda values, bars: values.rolling(bars).std(),
    "highest": lambda values, bars: values.rolling(bars).max(),
    "lowest": lambda values, bars: values.rolling(bars).min(),
    "lag": lambda values, bars: values.shift(bars),
    "momentum": lambda values, bars: values / values.shift(bars) - 1,
    "volatility": lambda values, bars: (values / values.shift() - 1).rolling(bars).std(),
    "rsi": _rsi,
}
# name: (what its arguments are, what it is)
OTHERS = {
    "abs": (("number",), "number"),
    "rank": (("number",), "number"),
    "percentile": (("number",), "number"),
    "crosses": (("number", "number"), "condition"),
    "hold": (("condition", "condition"), "condition"),
}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SIGNS: dict[type, tuple[int, ...]] = {
    ast.Gt: (1,),
    ast.GtE: (0, 1),
    ast.Lt: (-1,),
    ast.LtE: (-1, 0),
    ast.Eq: (0,),
    ast.NotEq: (-1, 1),
}


class BadRule(DataError):
    def __init__(self, english: str, chinese: str) -> None:
        super().__init__(say(f"The rule was refused: {english}", f"规则被拒绝：{chinese}"))


def parse(text: str, kind: str = "condition") -> ast.expr:
    """The checked expression. `kind` is "condition", or "number" for a factor."""
    if len(text) > MAX_LENGTH:
        raise BadRule(f"it may have {MAX_LENGTH} characters.", f"最多 {MAX_LENGTH} 个字符。")
    try:
        tree = ast.parse(" ".join(text.lower().split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        example = "sma(10) > sma(20)" if kind == "condition" else "momentum(252)"
        raise BadRule(f"it is not an expression like {example}.", f"它不是形如 {example} 的表达式。") from None
    if sum(isinstance(node, ast.Call) for node in ast.walk(tree)) > MAX_CALLS:
        raise BadRule(f"it may call {MAX_CALLS} functions.", f"最多调用 {MAX_CALLS} 个函数。")
    _expect(kind, tree, 0)
    return tree


def _expect(kind: str, node: ast.expr, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise BadRule(f"it may be nested {MAX_DEPTH} deep.", f"最多嵌套 {MAX_DEPTH} 层。")
    own, parts = _shape(node)
    if own != kind:
        chinese = "此处需要条件，如 close > sma(200)。" if kind == "condition" else "此处需要数值，而不是条件。"
        raise BadRule(f"`{ast.unparse(node)}` is a {own} where a {kind} is needed.", chinese)
    for wanted, part in parts:
        _expect(wanted, part, depth + 1)


def _shape(node: ast.expr) -> tuple[str, list[tuple[str, ast.expr]]]:
    """What a node is, and what each of its parts must be."""
    match node:
        case ast.Constant(int() | float() as value) if abs(value) < 1e15:
            return "number", []
        case ast.Name("true" | "false"):
            return "condition", []
        case ast.Name(name) if name in FIELDS:
            return "number", []
        case ast.UnaryOp(ast.USub() | ast.Not() as op, operand):
            kind = "number" if isinstance(op, ast.USub) else "condition"
            return kind, [(kind, operand)]
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            return "number", [("number", left), ("number", right)]
        case ast.BoolOp(_, values):
            return "condition", [("condition", value) for value in values]
        case ast.Compare(left, ops, others) if all(type(op) in _SIGNS for op in ops):
            return "condition", [("number", side) for side in (left, *others)]
        case ast.Call(ast.Name(name), args, []) if name in WINDOWED:
            match args:
                case [*series, ast.Constant(int() as bars)] if len(series) < 2 and 1 <= bars <= MAX_WINDOW:
                    return "number", [("number", each) for each in series]
            forms = f"{name}(bars), {name}(series, bars)"
            raise BadRule(
                f"write one of {forms}, with a whole number of bars from 1 to {MAX_WINDOW:,}.",
                f"应写作 {forms}，bars 为 1 至 {MAX_WINDOW:,} 的整数。",
            )
        case ast.Call(ast.Name(name), args, []) if name in OTHERS:
            kinds, kind = OTHERS[name]
            if len(args) != len(kinds):
                raise BadRule(f"write {name}({', '.join(kinds)}).", f"{name} 需要 {len(kinds)} 个参数。")
            return kind, list(zip(kinds, args, strict=True))
        case ast.Name(name):
            raise BadRule(unknown("field", name, FIELDS), f"未知字段 {name}。可用：{', '.join(FIELDS)}。")
        case ast.Call(ast.Name(name), _, []):
            names = [*WINDOWED, *OTHERS]
            raise BadRule(unknown("function", name, names), f"未知函数 {name}。可用：{', '.join(names)}。")
    raise BadRule(
        "it may use prices, indicators, numbers, + - * /, comparisons and and/or/not. For more, give Python `code`.",
        "只能使用价格、指标、数字、+ - * /、比较以及 and、or、not。更复杂的规则请用 `code` 提供 Python 代码。",
    )


def evaluate(tree: ast.expr, panel: Panel) -> Floats:
    """Its value at each close, for each symbol that is listed then."""
    with np.errstate(all="ignore"):
        return np.where(panel.is_listed, _value(tree, panel), np.nan)


def _value(node: ast.expr, panel: Panel) -> Floats:
    def each(parts: list[ast.expr]) -> Iterator[Floats]:
        return (_value(part, panel) for part in parts)

    match node:
        case ast.Constant(int() | float() as number):
            return np.broadcast_to(float(number), panel.is_listed.shape)
        case ast.Name("true" | "false" as word):
            return np.broadcast_to(float(word == "true"), panel.is_listed.shape)
        case ast.Name(field):
            if np.isnan(panel.known(field)).all():
                raise BadRule(f"the data has no {field}.", f"数据中没有 {field}。")
            return panel.known(field)
        case ast.UnaryOp(op, operand):
            return float(isinstance(op, ast.Not)) - _value(operand, panel)
        case ast.BinOp(left, op, right):
            result = _ARITHMETIC[type(op)](*each([left, right]))
            return np.where(np.isfinite(result), result, np.nan)
        case ast.BoolOp(op, values):
            return reduce(_both if isinstance(op, ast.And) else _either, each(values))
        case ast.Compare(left, ops, others):
            pairs = zip(ops, [left, *others], others, strict=False)
            return reduce(_both, (_compare(_SIGNS[type(op)], *each([a, b])) for op, a, b in pairs))
        case ast.Call(ast.Name(name), [*series, ast.Constant(int() as bars)]) if name in WINDOWED:
            result = WINDOWED[name](Frame(next(each(series), panel.known("close"))), bars).to_numpy()
            return np.where(np.isfinite(result), result, np.nan) * (panel.per_year**0.5 if name == "volatility" else 1)
        case ast.Call(ast.Name(name), args):
            return _call(name, list(each(args)), panel)
    raise AssertionError("parse() lets nothing else through")


def _call(name: str, args: list[Floats], panel: Panel) -> Floats:
    if name == "abs":
        return np.abs(args[0])
    if name == "crosses":
        above = _compare((1,), *args)
        return _both(above, 1 - Frame(above).shift().to_numpy())
    if name == "hold":  # an exit outranks an entry at the same close
        events = np.where(args[1] == 1, 0, np.where(args[0] == 1, 1, np.nan))
        state = Frame(events).ffill().to_numpy()
        return np.where(np.isnan(state), args[0], state)
    peers = Frame(np.where(panel.is_listed, args[0], np.nan))
    if name == "rank":  # 1 is the highest, and a tie goes to the symbol named first
        return peers.rank(axis=1, ascending=False, method="first").to_numpy()
    return peers.rank(axis=1, pct=True).to_numpy()


def _compare(signs: tuple[int, ...], left: Floats, right: Floats) -> Floats:
    """Two averages of a flat price are equal, whatever their rounding."""
    gap = left - right
    sign = np.where(np.abs(gap) <= ROUNDING * np.abs(left), 0, np.sign(gap))
    return np.where(np.isnan(gap), np.nan, reduce(operator.or_, (sign == each for each in signs)))


def _both(one: Floats, other: Floats) -> Floats:
    return np.where((one == 0) | (other == 0), 0, one * other)


def _either(one: Floats, other: Floats) -> Floats:
    return 1 - _both(1 - one, 1 - other)


def uses_level(text: str, kind: str = "condition") -> bool:
    """Whether it would change if a symbol's prices were all doubled, as `close > 50` would."""
    return _power(parse(text, kind)) != 0


def _power(node: ast.expr) -> float:
    """The power of the price that a value goes with. NaN where unlike powers are added, compared or ranked."""
    match node:
        case ast.Name(name):
            return float(name in FIELDS and name != "volume")
        case ast.BinOp(left, ast.Mult() | ast.Div() as op, right):
            return _power(left) + _power(right) * (1 if isinstance(op, ast.Mult) else -1)
        case ast.Call(ast.Name(name), [*series, _]) if name in WINDOWED:
            return (_power(series[0]) if series else 1) * (name not in ("momentum", "volatility", "rsi"))
    parts = [part for _, part in _shape(node)[1] if ast.unparse(part) != "0"]  # zero is zero on any scale
    power, *others = [*map(_power, parts)] or [0]
    is_ranked = isinstance(node, ast.Call) and ast.unparse(node.func) in ("rank", "percentile")
    if any(other != power for other in others) or (is_ranked and power):
        return np.nan
    return power * (_shape(node)[0] == "number")


def _numbers(tree: ast.expr) -> list[tuple[ast.Constant, float, str]]:
    """Each number, its value and, if it is a window, its indicator."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    windows = {call.args[-1]: name for call in calls if (name := ast.unparse(call.func)) in WINDOWED}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [(node, node.value, windows.get(node, "")) for node in constants if isinstance(node.value, int | float)]


def parameters(text: str, kind: str = "condition") -> dict[float, str]:
    """The windows and thresholds that might have been chosen otherwise, with labels. 0 and 1 are only arithmetic."""
    numbers = (number for number in _numbers(parse(text, kind)) if number[1] not in (0, 1))
    return {value: f"{name}({value})" if name else f"{value:g}" for _, value, name in numbers}


def scaled(text: str, parameter: float, factor: float, kind: str = "condition") -> str:
    """The rule with each use of one parameter multiplied."""
    tree = parse(text, kind)
    for node, value, indicator in _numbers(tree):
        if value == parameter:
            node.value = min(MAX_WINDOW, max(1, round(value * factor))) if indicator else round(value * factor, 10)
    return ast.unparse(tree)
