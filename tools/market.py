"""Prices, statements and news. A symbol may also be given as a name."""

from datetime import date

from tieout import Context, Evidence, tool


@tool
def price_history(ctx: Context, symbol: str, start: date | None = None, end: date | None = None) -> Evidence:
    """Return, volatility and drawdown of one security. Not for earnings: use `financials`."""
    return ctx.market.price_history(symbol, start, end)


@tool
def find_symbol(ctx: Context, name: str) -> Evidence:
    """The symbols that a company's name may mean."""
    return Evidence(subjects=ctx.market.search(name))
