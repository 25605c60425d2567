"""Backtests, factor screens and hypothesis tests, on bars that the caller hands in."""

from tieout.quant.engine import Simulation
from tieout.quant.panel import Panel
from tieout.quant.strategy import Strategy

__all__ = ["Panel", "Simulation", "Strategy"]
