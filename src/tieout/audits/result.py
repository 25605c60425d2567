"""What an audit found."""

from collections import Counter
from typing import Literal

from pydantic import BaseModel, Field

from tieout.evidence import Fact
from tieout.evidence.prose import Prose
from tieout.language import Language, speaking


class AuditedFigure(BaseModel, frozen=True):
    text: str
    line: int
    verdict: Literal["tied", "contradicted", "untraced"]
    fact: Fact | None  # what it ties to or, if contradicted, what it should be
    evidence: str = ""  # that fact in words: its value, what it is, and its source or formula
    sentence: str = ""


class WrongClaim(BaseModel, frozen=True):
    """A direction or a comparison that the facts deny."""

    line: int
    quote: str
    reason: str


class Breach(BaseModel, frozen=True):
    rule: str
    line: int
    quote: str
    reason: str = ""


class Audit(BaseModel):
    file: str = ""
    figures: list[AuditedFigure]
    claims: list[WrongClaim]
    compliance: list[Breach]
    inputs: list[Fact] = Field(default=[], repr=False)  # the facts that the formulas use
    notes: list[str] = []
    language: Language = Field(default="en", exclude=True, repr=False)
    marked: Prose = Field(default=Prose(), exclude=True, repr=False)  # a span's `ref` is an index into `figures`

    @property
    def counts(self) -> Counter[str]:
        return Counter(figure.verdict for figure in self.figures)

    @property
    def passed(self) -> bool:
        """Nothing is contradicted and no rule is broken. Figures may still be untraced."""
        return not (self.counts["contradicted"] or self.claims or self.compliance)

    @property
    def html(self) -> str:
        from tieout.report.html import templates

        with speaking(self.language):
            return templates().get_template("audit.html").render(audit=self)
