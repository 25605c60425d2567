"""Prices, statements and news. A symbol may also be given as a name."""

from datetime import date

from tieout import Context, Evidence, tool


@tool(lasting=True)
def price_history(ctx: Context, symbol: str, start: date | None = None, end: date | None = None) -> Evidence:
    """Return, volatility and drawdown of one security. Not for earnings: use `financials`."""
    return ctx.market.price_history(symbol, start, end)


@tool
def quote(ctx: Context, symbol: str) -> Evidence:
    """The latest price, with its time. Not for a period: use `price_history`."""
    return ctx.market.quote(symbol)


@tool
def company_profile(ctx: Context, symbol: str) -> Evidence:
    """What a company does, with its market value and dividend yield today."""
    return ctx.market.profile(symbol)


@tool
def news(ctx: Context, symbol: str, limit: int = 5) -> Evidence:
    """Recent articles about a company, newest first."""
    return ctx.market.news(symbol, limit)


@tool(lasting=True)
def financials(ctx: Context, company: str, year: int | None = None, quarter: int | None = None) -> Evidence:
    """Statements, growth, margins and valuation for a fiscal year or quarter. With neither: the latest."""
    return ctx.market.financials(company, year, quarter)


@tool
def find_symbol(ctx: Context, name: str) -> Evidence:
    """The symbols that a company's name may mean."""
    return Evidence(subjects=ctx.market.search(name))
