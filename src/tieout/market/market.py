"""The market as it stood on one date. Every source is asked through here, so the date holds for all of them."""

from collections.abc import Sequence
from datetime import date

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Evidence
from tieout.market import names as naming
from tieout.market.files import Data, Files
from tieout.market.provider import Provider
from tieout.market.quality import check
from tieout.market.returns import summarize


class Market:
    def __init__(
        self,
        data: Sequence[Data | Provider] = (),
        *,
        as_of: date,
        offline: bool = False,
        names: Sequence[Subject] = (),
        providers: Sequence[Provider] = (),
    ) -> None:
        self.as_of, self.offline, self._names = as_of, offline, list(names)
        self._local = [Files([i for i in data if not isinstance(i, Provider)]), *providers]

    def listings(self) -> list[Subject]:
        return naming.merge([*self._names, *(s for source in self._local for s in source.listings())])

    def search(self, name: str) -> list[Subject]:
        return naming.exact(name, self.listings()) or naming.partial(name, self.listings())

    def given(self) -> Evidence:
        return Evidence()

    def price_history(self, symbol: str, start: date | None = None, end: date | None = None) -> Evidence:
        for subject in self.search(symbol)[:1]:
            for source in self._local:
                if prices := source.prices(subject, start):
                    found = summarize(subject.symbol, check(prices), start, end, self.as_of)
                    found.subjects = [subject]
                    return found
        raise DataError(f"{symbol}: no source has its prices.")
