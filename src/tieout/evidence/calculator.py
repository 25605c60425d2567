"""Formulas that a model writes. They combine facts, and must not be a way to make up a number."""

import ast
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tieout.errors import UsageError
from tieout.evidence.facts import Fact
from tieout.evidence.formula import derive, end_of, parse, shifted

MAX_USES = 4  # of one fact: adding it to itself is a constant by another name
MAX_ONES = 2  # as in (1 + F1) * (1 + F2) - 1
DAYS = {252, 360, 365}
CALENDAR = {4, 12, 52, *DAYS}
_ID = re.compile(r"\bF\d+(?:\.\d+)?\b")
_SIGNS = str.maketrans("×÷−[]", "*/-  ")


def calculate(formula: str, facts: Sequence[Fact], unit: str | None = None) -> Fact:
    """The fact that a formula over ids gives. Code names it after its inputs, so it cannot pass for another measure."""
    by_id, formula = {fact.id: fact for fact in facts}, " ".join(formula.translate(_SIGNS).split())
    if absent := [ref for ref in _ID.findall(formula) if ref not in by_id]:
        raise UsageError(f"there is no fact {absent[0]}.")
    named = {_name(ref): fact for ref, fact in by_id.items()}
    tree = parse(_name(formula))
    result, inputs = derive("", _name(formula), named, unit=unit)
    vet(whole := _name(_in_full(formula, by_id)), named)
    paths = list(_paths(parse(whole), 0, ()))
    constants = {number for _, _, met in paths for number in met}
    if len({named[name].key for _, name, _ in paths}) == 1 and (len(paths) > 1 or constants - {1, *CALENDAR}):
        raise UsageError(
            "one fact alone cannot be used more than once, or with constants but 4, 12, 52, 252, 360, 365."
        )
    if unit == "days" and constants.isdisjoint(DAYS) and all(fact.unit != "days" for fact in inputs):
        raise UsageError("a ratio is in days only when it is multiplied by the days of a year.")
    if isinstance(tree, ast.Name):
        raise UsageError(f"{formula} is a fact already. Cite it.")
    shown = re.sub(r"(?<=\d)_(?=\d)", ".", ast.unparse(tree)).replace("*", "×").replace("/", "÷").replace(" - ", " − ")
    entities = list(dict.fromkeys(entity for fact in inputs for entity in fact.entity.split(" vs ") if entity))
    latest = max(inputs, key=lambda fact: (str(end_of(fact) or ""), bool(fact.start)))

    def words(match: re.Match[str]) -> str:
        fact = by_id[match[0]]
        end, last = end_of(fact), end_of(latest)
        is_earlier = bool(end and last and (last - end).days > 60)
        text = f"{fact.entity} " * (len(entities) > 1) + "earlier " * is_earlier + fact.metric
        return f"({text})" if " " in fact.metric else text

    own = {"metric": _ID.sub(words, shown), "formula": shown, "entity": " vs ".join(entities), "period": latest.period}
    return result.model_copy(update=own)


def vet(formula: str, *years: Mapping[str, Fact], constants: int = 1) -> None:
    """Refuse a formula whose result comes from its constants more than from its facts."""
    paths = list(_paths(parse(formula), 0, ()))
    for _, _, met in paths:
        if met.count(1) > MAX_ONES or len(met) - met.count(1) > constants:
            raise UsageError(
                "so many constants could make any number, in one step or several. For a mean, use average."
            )
    for back, branch in _branches(parse(formula), 0):
        vet(ast.unparse(branch), *years[back:], constants=constants)
    # With every branch counted, a fact that loses a max is still one that could have mattered.
    blended = re.sub(r"\b(?:max|min)\(", "average(", formula)
    value = derive("", blended, *years)[0].value
    has_nil = not value and any(not years[back][name].value for back, name, _ in paths)  # no dividend, no payout
    for (back, name), uses in Counter(path[:2] for path in paths).items():
        if uses > MAX_USES:
            raise UsageError(f"{name} is used more than {MAX_USES} times.")
        fact = years[back][name]
        moved = {name: fact.model_copy(update={"value": fact.value * 1.37 or 1.37})}
        changed = [{**year, **moved} if n == back else year for n, year in enumerate(years)]
        if not has_nil and math.isclose(derive("", blended, *changed)[0].value, value, rel_tol=1e-13):
            raise UsageError(f"{name} cancels out, so the result would not rest on it.")


def _branches(node: ast.AST, back: int) -> Iterator[tuple[int, ast.AST]]:
    """The arguments of each outermost min and max. Any one of them may be the whole result."""
    if earlier := shifted(node):
        yield from _branches(earlier[0], back + earlier[1])
    elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("min", "max"):
        yield from ((back, argument) for argument in node.args if _constant(argument) is None)
    else:
        for part in ast.iter_child_nodes(node):
            yield from _branches(part, back)


def _paths(node: ast.AST, back: int, met: tuple[float, ...]) -> Iterator[tuple[int, str, tuple[float, ...]]]:
    """Each use of a fact: its year, its name, and the constants that act on it."""
    if earlier := shifted(node):
        yield from _paths(earlier[0], back + earlier[1], met)
    elif isinstance(node, ast.Name):
        yield back, node.id, met
    else:
        parts = node.args if isinstance(node, ast.Call) else list(ast.iter_child_nodes(node))
        own = [number for part in parts if (number := _constant(part))] if isinstance(node, ast.BinOp) else []
        for part in parts:
            yield from _paths(part, back, (*met, *own))


def _constant(node: ast.AST) -> float | None:
    match node:
        case ast.UnaryOp(_, operand):
            return _constant(operand)
        case ast.Constant(int() | float() as number):
            return number
    return None


def _in_full(formula: str, by_id: Mapping[str, Fact]) -> str:
    """With each earlier result replaced by its own formula, so that a chain of calls is judged as one."""

    def expanded(match: re.Match[str]) -> str:
        fact = by_id[match[0]]
        is_result = fact.inputs and set(_ID.findall(fact.formula)) == set(fact.inputs) and "|" not in fact.formula
        return f"({_in_full(fact.formula.translate(_SIGNS), by_id)})" if is_result else match[0]

    return _ID.sub(expanded, formula)


def _name(text: str) -> str:
    """An id such as F2.1 as a name that Python can parse."""
    return _ID.sub(lambda match: match[0].replace(".", "_"), text)
