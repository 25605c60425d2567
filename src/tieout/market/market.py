"""The market as it stood on one date. Every source is asked through here, so the date holds for all of them."""

import os
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property, partial
from typing import TypeVar

import pandas as pd

from tieout.bars import Bars
from tieout.card import Calculation, Subject
from tieout.errors import DataError, Outage, UsageError
from tieout.evidence import Evidence, Fact
from tieout.language import say
from tieout.market import names as naming
from tieout.market import returns, statements
from tieout.market.bars import to_bars
from tieout.market.checked import Checked
from tieout.market.files import Data, Files
from tieout.market.provider import NoSource, Provider
from tieout.market.quality import check
from tieout.market.quotes import describe_quote
from tieout.market.statements import Books, PrintedSource
from tieout.market.valuation import report
from tieout.market.web import NotFound
from tieout.periods import Period

T = TypeVar("T")
FromBooks = Callable[[Subject, Books, Period, list[Fact]], Evidence]

MAX_NAME = 200
MAX_ARTICLES = 20
LEAD_IN = timedelta(days=100)  # fetched before a period: its opening close, and the volume that is usual


class Market:
    """Sources are tried in order: the user's `data`, then `providers`, then the SEC and Yahoo unless `offline`."""

    def __init__(
        self,
        data: Sequence[Data | Provider] = (),
        *,
        as_of: date,
        offline: bool = False,
        names: Sequence[Subject] = (),
        providers: Sequence[Provider] = (),
    ) -> None:
        if isinstance(data, str | os.PathLike | pd.DataFrame | Provider):
            raise UsageError("data must be a list, such as ['prices/'].")
        self.as_of, self.offline = as_of, offline
        self._past = as_of < date.today()
        self._names = list(names)
        self._files = Files([item for item in data if not isinstance(item, Provider)])
        self._local = [self._files, *(item for item in data if isinstance(item, Provider)), *providers]

    def _sources(self) -> Iterator[Provider]:
        yield from self._local
        if not self.offline:
            from tieout.market.sec import Sec
            from tieout.market.yahoo import Yahoo  # yfinance takes a second to import

            yield from (Sec(), Yahoo())

    @cached_property
    def _listings(self) -> list[Subject]:
        listed = naming.merge([*self._names, *(subject for source in self._local for subject in source.listings())])
        # What is known only by a name, or a bare code, joins the one symbol that it belongs to.
        owners = [subject for subject in listed if subject.names or "." in subject.symbol]

        def joined(subject: Subject) -> Subject:
            if naming.looks_like_symbol(subject.symbol) and not subject.symbol.isdigit():
                return subject
            found = [
                o
                for o in owners
                if o != subject
                and not o.symbol.isdigit()
                and naming.looks_like_symbol(o.symbol)
                and naming.same_company(o, subject)
            ]
            return Subject(symbol=found[0].symbol, names=found[0].names + subject.names) if len(found) == 1 else subject

        return naming.merge(map(joined, listed))

    def listings(self) -> list[Subject]:
        """Everything that is known without the network."""
        return list(self._listings)

    def search(self, name: str) -> list[Subject]:
        """One subject when a name or symbol is clear, several when it is ambiguous, none when it is unknown.

        Raises `DataError` when the answer depends on an online source that failed.
        """
        if not 0 < len(name := name.strip()) <= MAX_NAME:
            return []
        if found := self._search_locally(name):
            return found
        failure = None
        for source in list(self._sources())[len(self._local) :]:
            try:
                if found := source.search(name):
                    return found
            except DataError as error:
                failure = error
        if failure and not isinstance(failure, NotFound):
            raise failure
        return []

    def _search_locally(self, name: str) -> list[Subject]:
        if found := naming.exact(name, self._listings):
            return found
        for source in self._local:
            if found := source.search(name):
                return found
        # Online, a symbol means itself: SAP is not the SAP.DE of a file.
        return [] if naming.looks_like_symbol(name) and not self.offline else naming.partial(name, self._listings)

    def resolve(self, name: str) -> Subject:
        """The one subject that a tool's argument means."""
        if not 0 < len(name := name.strip()) <= MAX_NAME:
            raise DataError(
                say(f"a symbol or name needs 1 to {MAX_NAME} characters.", f"代码或名称须为 1 至 {MAX_NAME} 个字符。")
            )
        if self._files.is_named(name):  # spares opening every other file
            desk = [subject for subject in self._names if naming.symbol_key(subject.symbol) == naming.symbol_key(name)]
            return naming.merge([*desk, *self._files.search(name)])[0]
        found = self._search_locally(name) if naming.looks_like_symbol(name) else self.search(name)
        if len(found) > 1:
            options = ", ".join(f"{s.symbol} ({s.name})" if s.names else s.symbol for s in found[:8])
            raise DataError(
                say(f"'{name}' is ambiguous. It may be: {options}.", f"“{name}”有歧义，可能是：{options}。")
            )
        return found[0] if found else Subject(symbol=name.upper() if "." in name and " " not in name else name)

    def given(self) -> Evidence:
        """The user's own estimates and holdings."""
        found = self._files.given()
        subjects = {entity: naming.exact(entity, self._listings) for entity in {fact.entity for fact in found.facts}}
        known = {entity: match[0] if len(match) == 1 else Subject(symbol=entity) for entity, match in subjects.items()}
        found.subjects = list(dict.fromkeys(known[fact.entity] for fact in found.facts))
        found.facts = [fact.model_copy(update={"entity": known[fact.entity].symbol}) for fact in found.facts]
        return found

    def _first(self, subject: Subject, what: str, ask: Callable[[Provider], T | None]) -> T:
        """The first source's answer. A source that has the subject and fails is not passed over."""
        for source in self._sources():
            try:
                if answer := ask(source):
                    return answer
            except DataError as error:
                if str(error).startswith(subject.symbol):
                    raise
                raise type(error)(say(f"{subject.symbol}: {error}", f"{subject.symbol}：{error}")) from error
        raise self._no_source(subject, what)

    def _no_source(self, subject: Subject, what: str, causes: Sequence[str] = ()) -> NoSource:
        hint = (
            say(" The run is offline: give a file with --data.", "当前为离线运行，请用 --data 提供文件。")
            if self.offline
            else ""
        )
        text = say(f"{subject.symbol}: no source has {what}.", f"{subject.symbol}：没有数据源提供{what}。")
        return NoSource(
            " ".join(filter(None, [text, *causes])) if causes else " ".join([text + hint, *self._files.problems()])
        )

    def _series(self, subject: Subject, start: date | None) -> Checked:
        since = max(start, date(1900, 1, 1)) - LEAD_IN if start else None
        prices = self._first(subject, say("its prices", "其价格"), lambda source: source.prices(subject, since))
        return check(prices, subject.symbol)

    def _check_dates(self, symbol: str, start: date | None, end: date | None) -> None:
        if start and end and start > end:
            raise DataError(
                say(f"the start, {start}, is after the end, {end}.", f"开始日期 {start} 晚于结束日期 {end}。")
            )
        if start and start > self.as_of:
            raise DataError(
                say(
                    f"{symbol}: {start} is after the as-of date, {self.as_of}.",
                    f"{symbol}：{start} 晚于基准日 {self.as_of}。",
                )
            )

    def bars(self, symbol: str, start: date | None = None, end: date | None = None) -> Bars:
        """For a simulation: the period's bars, and all those before it."""
        self._check_dates(symbol, start, end)
        subject = self.resolve(symbol)
        return to_bars(subject, self._series(subject, None), start, end, self.as_of)

    def universe(self) -> list[str]:
        """The symbols in the user's own data."""
        priced = (source for source in self._local if not isinstance(source, PrintedSource))
        return list(dict.fromkeys(subject.symbol for source in priced for subject in source.listings()))

    def price_history(self, symbol: str, start: date | None = None, end: date | None = None) -> Evidence:
        self._check_dates(symbol, start, end)
        subject = self.resolve(symbol)
        series = self._series(subject, start)
        return _about(returns.summarize(subject.symbol, series, start, end, self.as_of), subject, series.given.names)

    def quote(self, symbol: str) -> Evidence:
        """The live price, or the last close from a file or in a past-dated run."""
        subject, since = self.resolve(symbol), self.as_of - timedelta(days=3 * 365)

        def ask(source: Provider) -> Evidence | None:
            live = None if self._past else source.quote(subject)
            if live and live.time.date() <= self.as_of:
                return _about(describe_quote(subject.symbol, live, self.as_of), subject, live.names)
            if not (prices := source.prices(subject, since)):
                return None
            found = returns.latest(subject.symbol, check(prices, subject.symbol), self.as_of, self.as_of)
            return _about(found, subject, prices.names)

        return self._first(subject, say("its price", "其价格"), ask)

    def _known_then(self, published: date | None) -> bool:
        return not self._past or (published is not None and published <= self.as_of)

    def _undated(self, subject: Subject, what: str) -> DataError:
        return DataError(
            say(
                f"{subject.symbol}: there is no {what} known to have been published by {self.as_of}.",
                f"{subject.symbol}：没有可确认在 {self.as_of} 之前发布的{what}。",
            )
        )

    def profile(self, symbol: str) -> Evidence:
        subject, what = self.resolve(symbol), say("profile", "公司概况")
        found = self._first(subject, say("its profile", "其公司概况"), lambda source: source.profile(subject))
        names = [name for other in found.subjects for name in other.names]
        if self._past:
            facts = [fact for fact in found.facts if self._known_then(fact.published)]
            passages = [passage for passage in found.passages if self._known_then(passage.published)]
            if not facts and not passages:
                raise self._undated(subject, what)
            found = Evidence(
                facts=facts, passages=passages, data={f.data: found.data[f.data] for f in facts if f.data in found.data}
            )
        return _about(found, subject, names)

    def news(self, symbol: str, limit: int = 5) -> Evidence:
        if not 1 <= limit <= MAX_ARTICLES:
            raise DataError(say(f"limit must be from 1 to {MAX_ARTICLES}.", f"limit 须在 1 至 {MAX_ARTICLES} 之间。"))
        subject = self.resolve(symbol)
        articles = self._first(subject, say("news of it", "其新闻"), lambda source: source.news(subject))
        if not (known := [article for article in articles if self._known_then(article.published)]):
            raise self._undated(subject, say("article", "新闻"))
        return _about(
            Evidence(passages=sorted(known, key=lambda a: a.published or date.min, reverse=True)[:limit]), subject
        )

    def financials(self, company: str, year: int | None = None, quarter: int | None = None) -> Evidence:
        """A fiscal period's figures and ratios, from the first source that had published them."""

        def answer(subject: Subject, books: Books, period: Period, reported: list[Fact]) -> Evidence:
            return report(books, period, bool(year or quarter), self.as_of, reported, partial(self._series, subject))

        return self._from_books(company, year, quarter, answer)

    def work_out(
        self, company: str, calculation: Calculation, year: int | None, quarter: int | None, since: int | None = None
    ) -> Evidence:
        """A formula over the same figures. With `since`, its result is for the years from that one to `year`."""
        name, formula, unit = calculation.name, calculation.formula, calculation.unit
        return self._from_books(
            company,
            year,
            quarter,
            lambda _, books, period, __: statements.work_out(books, period, name, formula, unit, since),
        )

    def _from_books(self, company: str, year: int | None, quarter: int | None, answer: FromBooks) -> Evidence:
        if quarter not in (None, 1, 2, 3, 4):
            raise DataError(say("quarter must be 1, 2, 3 or 4.", "quarter 须为 1、2、3 或 4。"))
        subject, causes, outage = self.resolve(company), list[str](), False
        for source in self._sources():
            try:
                printed = source.printed(subject) if isinstance(source, PrintedSource) else None
                reported = printed.facts if printed else source.statements(subject)
            except DataError as error:
                if source is self._files:
                    raise
                outage = outage or isinstance(error, Outage)
                causes.append(str(error)[:1].upper() + str(error)[1:])
                continue
            known = [fact for fact in reported if self._known_then(fact.published)]
            books = Books(subject.symbol, known)
            if period := books.find(year, quarter):
                if printed and year:
                    books = Books(subject.symbol, statements.as_first_filed(known, period))
                    period = books.find(year, quarter) or period
                found = answer(subject, books, period, reported)
                if printed:
                    found.data |= {f.data: printed.data[f.data] for f in found.facts if f.data in printed.data}
                found.notes += [say(f"{subject.symbol}: {cause}", f"{subject.symbol}：{cause}") for cause in causes]
                return _about(found, subject, [known[0].entity])
            if reported:
                causes.append(self._held(books, reported))
            causes += printed.notes if printed else []
        name = statements.label(year, quarter)
        what = say(f"statements for {name} published by {self.as_of}", f"在 {self.as_of} 之前发布的{name}财报")
        failure = self._no_source(subject, what, causes)
        raise Outage(str(failure)) if outage else failure

    def _held(self, books: Books, reported: list[Fact]) -> str:
        """What a source has instead, without a word of what came after the as-of date."""
        if years := sorted({period.year for period in books.periods if period.year and not period.quarter}):
            return say(
                f"Known by then: fiscal {years[0]} to {years[-1]}.", f"当时已有 {years[0]} 至 {years[-1]} 财年。"
            )
        if self._past and not any(fact.published for fact in reported):
            source = reported[0].source
            return say(
                f"{source} gives no publication dates, so a past-dated run cannot use it.",
                f"{source} 不提供发布日期，不能用于以过去日期为基准的运行。",
            )
        return ""


def _about(found: Evidence, subject: Subject, names: Sequence[str] = ()) -> Evidence:
    more = Subject(symbol=subject.symbol, names=tuple(name for name in names if name != subject.symbol))
    return found.model_copy(update={"subjects": naming.merge([subject, more])})
