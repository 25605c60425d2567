"""Prices, statements and news from the user's files, the SEC and Yahoo, as they stood on a date."""

from tieout.market.market import Market
from tieout.market.provider import Prices, Provider, Quote

__all__ = ["Market", "Prices", "Provider", "Quote"]
