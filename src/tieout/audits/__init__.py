"""Ties out a text that was written elsewhere, with no model."""

from tieout.audits.auditor import Auditor, audit
from tieout.audits.result import Audit

__all__ = ["Audit", "Auditor", "audit"]
