"""The report, and code's own sentences for it."""

from tieout.report.findings import findings, spreads
from tieout.report.markdown import prose_to_markdown, to_markdown
from tieout.report.report import Report, Section, TaskVerdict

__all__ = ["Report", "Section", "TaskVerdict", "findings", "prose_to_markdown", "spreads", "to_markdown"]
