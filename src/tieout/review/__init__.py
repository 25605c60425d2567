"""Checks on text that need no model: figures against the facts, wording against the rulebook."""

from tieout.review.compliance import Finding, Review, Rule, screen
from tieout.review.figures import find_figures
from tieout.review.tie import Checker

__all__ = ["Checker", "Finding", "Review", "Rule", "find_figures", "screen"]
