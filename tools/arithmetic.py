"""Arithmetic that code does, so that no model has to."""

from typing import Literal

from tieout import Context, DataError, Evidence, Fact, UsageError, tool
from tieout.card import Calculation
from tieout.evidence import calculator
from tieout.language import say


@tool(pure=True)
def calculate(ctx: Context, formula: str, unit: Literal["fraction", "pp", "x", "days"] | None = None) -> Fact:
    """A new fact from fact ids, such as `(F1 - F2) / F3`. Also average, min, max, abs, growth(later, earlier) and
    cagr(later, earlier). `unit` says how a plain number reads: fraction is a percentage, so never multiply by 100.
    """
    try:
        return calculator.calculate(formula, ctx.evidence.facts, unit)
    except UsageError as error:
        raise DataError(str(error)) from error


@tool
def statement_formula(
    ctx: Context,
    company: str,
    formula: str,
    year: int | None = None,
    quarter: int | None = None,
    name: str = "result",
    unit: Literal["fraction", "pp", "x", "days"] | None = None,
    since: int | None = None,
) -> Evidence:
    """A formula over the metrics of `financials`, such as `capex / prior(revenue)`. Code calls it for the card."""
    try:
        return ctx.market.work_out(company, Calculation(name=name, formula=formula, unit=unit), year, quarter, since)
    except (UsageError, DataError) as error:
        what = name.replace("_", " ")
        raise DataError(
            say(f"No {what} is stated for {company}: {error}", f"不给出 {company} 的{what}：{error}")
        ) from error
