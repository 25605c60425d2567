"""What the knowledge base knows about a file, and the parts that it cuts one into."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from pydantic import BaseModel

PASSAGE_CHARACTERS = 1000
SHORT = 10  # pages: a note, as against a filing
SIGNED = re.compile(r"(?i)\breport\s+(?:to\s+be|was)\s+signed\s+on")  # a filing's signature page
ANNUAL = frozenset(["10-K", "20-F", "40-F", "annual report"])


class Document(BaseModel, frozen=True):
    """A file in the knowledge base. `year` and `quarter` are fiscal. What is not known is empty."""

    file: str
    path: str
    pages: int = 1
    company: str = ""
    ticker: str = ""
    names: tuple[str, ...] = ()  # the short forms that it uses for its company
    form: str = ""
    year: int | None = None
    quarter: int | None = None
    period_end: date | None = None
    published: date | None = None

    @property
    def public_by(self) -> date | None:
        """Its date or, if it shows none, a day by which a report for its period is due."""
        end = self.period_end or (date(self.year, 3 * (self.quarter or 4), 30) if self.year else None)
        return self.published or (end and end + timedelta(days=60 if self.quarter in (1, 2, 3) else 120))

    @property
    def is_annual(self) -> bool:
        return self.form.removesuffix("/A") in ANNUAL

    def known_on(self, day: date | None) -> bool:
        # A document that is on the desk today exists today, even if it was not due yet.
        return day is None or (self.public_by or day) <= day or (not self.published and day >= date.today())

    @property
    def description(self) -> str:
        """Such as "Acme Corporation 10-Q Q2 FY2023"."""
        parts = [self.company, self.form, self.quarter and f"Q{self.quarter}", self.year and f"FY{self.year}"]
        return " ".join(part for part in parts if part) or self.file


class Added(BaseModel, frozen=True):
    file: str
    outcome: Literal["added", "replaced", "unchanged", "failed"]
    cause: str = ""


@dataclass(frozen=True)
class Section:
    """What one hit can come from: a page or, in a document with headings, the text under one."""

    page: int
    title: str
    text: str

    @property
    def page_text(self) -> str:
        return f"{self.title}\n{self.text}".strip()


def split(text: str, limit: int = PASSAGE_CHARACTERS) -> list[str]:
    """Even parts of at most `limit` characters, cut at a line's end, else a sentence's, else a word's."""
    parts, start = [], 0
    text = text.strip()
    while (rest := len(text) - start) > limit:
        size = min(limit, rest // (rest // limit + 1) + limit // 10)
        ends = (text.rfind(mark, start + size // 2, start + size) for mark in ("\n", ". ", "。", " "))
        cut = next((end + 1 for end in ends if end > 0), start + size)
        parts.append(text[start:cut].strip())
        start = cut
    return [part for part in [*parts, text[start:].strip()] if part]
