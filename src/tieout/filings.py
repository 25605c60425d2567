"""The desk's filings as a source of statements. The market and the knowledge base meet only here."""

import re
from datetime import date

from tieout.card import Subject
from tieout.evidence import Evidence
from tieout.knowledge import KnowledgeBase
from tieout.market.names import same_company, same_symbol
from tieout.market.statements import PrintedSource


class Filings(PrintedSource):
    def __init__(self, knowledge: KnowledgeBase, as_of: date) -> None:
        self._knowledge, self._as_of = knowledge, as_of

    def listings(self) -> list[Subject]:
        return [Subject(symbol=c.symbol, names=_spellings(c.names)) for c in self._knowledge.companies()]

    def printed(self, company: Subject) -> Evidence:
        held = self._knowledge.companies()
        found = [each for each in held if same_symbol(each.symbol, company.symbol)]
        found = found or [each for each in held if same_company(company, each)]
        return self._knowledge.statements(found[0].symbol, self._as_of) if len(found) == 1 else Evidence()


def _spellings(names: tuple[str, ...]) -> tuple[str, ...]:
    """A cover page's capitals come last. People type a hyphen as a space, "&" as "and", and "A & B" as initials."""
    typed = (name.replace("-", " ").replace(" & ", " and ") for name in names)
    initials = (f"{m[1]}&{m[2]}" for name in names if (m := re.fullmatch(r"([A-Z])\w+ & ([A-Z])\w+", name)))
    return tuple(dict.fromkeys([*sorted(names, key=str.isupper), *typed, *initials]))
