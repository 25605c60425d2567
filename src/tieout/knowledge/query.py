"""What a question is about: which companies, which filings, which pages, which words."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

from tieout.card import Subject
from tieout.knowledge import words
from tieout.knowledge.companies import mentions
from tieout.knowledge.documents import ANNUAL, Document
from tieout.periods import Period, find_periods

MAX_TERMS = 40

_FORMS = {
    r"\b10-?k\b|\b20-?f\b|annual report|(?<!半)年报|(?<!半)年度报告": ANNUAL,
    r"\b10-?q\b|quarterly report|季报|季度报告|半年报|半年度报告": {"10-Q", "quarterly report", "interim report"},
    r"\b8-?k\b": {"8-K"},
    r"(?:earnings|press) release": {"earnings release", "8-K"},
    r"proxy statement": {"DEF 14A"},
    r"(?:broker|research|analyst) (?:note|report)|研报": {"research note"},
}
_UNITS = re.compile(r"(?i)\bin (?:usd |units of )?(?:thousands|millions|billions|percents?)\b|\b\w+ decimal|\bfiscal\b")


class Concept(BaseModel, frozen=True, extra="forbid"):
    """An entry of vocabulary.yaml."""

    ask: tuple[str, ...]
    find: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    named: bool = False
    why: bool = False
    ahead: bool = False


@dataclass(frozen=True)
class Query:
    text: str  # what it asks, without its companies and periods: those choose the filing, not the page
    companies: list[Subject]
    periods: list[Period]
    forms: set[str]
    terms: list[str]
    asides: list[str]  # the terms of the sentences around the question, which mostly say how to answer
    concepts: dict[Concept, set[str]]  # each with the words that called it up, in the singular

    def fit(self, document: Document, latest: int) -> float:
        """How likely the answer is in this document, from 0 to 1. `latest` is its company's newest year."""
        if any(
            period.start == period.end and period.end in (document.published, document.period_end)
            for period in self.periods
        ):
            return 1.25
        fit = 0.6 if self.forms and document.form.removesuffix("/A") not in self.forms else 1.0
        if document.year is None:
            return fit * 0.9
        last = max(self.periods, key=lambda period: period.end, default=None)
        years = {period.year or period.end.year for period in self.periods}
        later = document.year - max(years, default=latest)
        if not years:
            fit *= 1 if later == 0 else 0.75
        elif later == -1 and any(concept.ahead for concept in self.concepts):
            fit *= 1
        else:  # a report repeats the two years before its own
            fit *= 1 if later == 0 else 0.65 if document.year in years else {1: 0.6, 2: 0.5, -1: 0.45}.get(later, 0.3)
        annual = document.form.removesuffix("/A") in ANNUAL
        if last and last.quarter:
            return fit * (1 if document.quarter == last.quarter else 0.8 if annual and last.quarter == 4 else 0.6)
        if last and not last.year and document.quarter == (last.end.month + 2) // 3:  # a half year, or a month
            return fit
        return fit * (1 if annual else 0.9 if document.quarter in (None, 4) else 0.8)


def parse(question: str, subjects: list[Subject], as_of: date) -> Query:
    named, dated = mentions(question, subjects), find_periods(question, as_of)
    text = question
    for start, end, _ in [*named, *dated]:
        text = text[:start] + " " * (end - start) + text[end:]
    forms: set[str] = set()
    for sign, meant in _FORMS.items():
        text, count = re.subn(f"(?i){sign}", " ", text)
        forms |= set(meant if count else ())
    text = " ".join(_UNITS.sub(" ", re.sub(r"(?<= )['’]s?\b", "", text)).split())
    spoken = words.spoken(text)
    concepts = {}
    for concept, asks in _vocabulary():
        if heard := [ask for ask, sound in asks.items() if sound in spoken]:
            concepts[concept] = {word for ask in heard for word in asks[ask].split()}
    asked = " ".join(
        sentence
        for sentence in re.split(r"(?<=[.?。？])\s*(?=[A-Z\u3400-\u9fff])", text)
        if sentence.endswith(("?", "？"))
    )
    asked = asked if words.terms(asked) else text
    terms = words.terms(asked)[:MAX_TERMS]
    return Query(
        text=asked,
        companies=list(dict.fromkeys(subject for _, _, subject in named)),
        periods=[period for start, end, named in dated if (period := _reported(named, question[start:end], as_of))],
        forms=forms,
        terms=terms,
        asides=[term for term in words.terms(text) if term not in terms][: MAX_TERMS - len(terms)],
        concepts=concepts,
    )


def _reported(period: Period, written: str, as_of: date) -> Period | None:
    """A period that runs until today points at its start ("since 1 May 2020"), or at the latest filing."""
    if period.end != as_of or period.year:
        return period
    return Period(start=period.start, end=period.start) if str(period.start.year) in written else None


@cache
def _vocabulary() -> list[tuple[Concept, dict[str, str]]]:
    entries = yaml.safe_load(Path(__file__).with_name("vocabulary.yaml").read_bytes())
    return [
        (concept, {ask: words.spoken(ask) for ask in concept.ask}) for concept in map(Concept.model_validate, entries)
    ]
