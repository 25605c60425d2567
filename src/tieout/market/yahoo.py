"""Yahoo Finance, through yfinance's session.

yfinance keeps the cookie and crumb that Yahoo demands. The replies are read here, because its
`Ticker` methods hide the HTTP status, remember failed replies for good, and drop a statement's currency.
"""

import json
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from math import isclose
from typing import Any
from urllib.parse import quote, urlsplit
from zoneinfo import ZoneInfo

import pandas as pd
import yfinance
from curl_cffi import requests
from yfinance.const import fundamentals_v2_fallback_keys, fundamentals_v2_period_suffix
from yfinance.data import YfData
from yfinance.exceptions import YFException, YFRateLimitError

from tieout.card import Subject
from tieout.evidence import Evidence, Fact, Passage
from tieout.language import say
from tieout.market import names, web
from tieout.market.catalog import load, unit_of
from tieout.market.provider import MINOR_UNITS, Prices, Provider, Quote
from tieout.market.valuation import mixed_currencies
from tieout.periods import Period
from tieout.settings import home

SOURCE = "Yahoo Finance"
_HOST = "https://query2.finance.yahoo.com"
_SECURITIES = ("EQUITY", "ETF", "INDEX", "MUTUALFUND", "CRYPTOCURRENCY", "CURRENCY", "FUTURE")


class _Redirected(requests.Session):  # type: ignore[type-arg]
    """Sends every request to one address, such as a mirror or a test server."""

    base = ""

    def request(self, method: Any, url: str, *args: Any, **kwargs: Any) -> Any:
        parts = urlsplit(url)
        return super().request(method, f"{self.base}{parts.path or '/'}?{parts.query}".rstrip("?"), *args, **kwargs)


@cache
def _session(base: str) -> _Redirected | None:
    yfinance.set_tz_cache_location(str(home() / "cache" / "yfinance"))  # where it keeps its cookie, too
    logging.getLogger("yfinance").addHandler(logging.NullHandler())  # its failures become our gaps
    if not base:
        return None
    session = _Redirected()
    session.base = base
    return session


def _fetch(key: str, send: Callable[[Any], web.Reply], max_age: int) -> Any:
    base = os.environ.get("TIEOUT_YAHOO_URL", "").rstrip("/")

    def request() -> web.Reply:
        try:
            return send(_session(base))
        except YFRateLimitError:
            return 429, ""
        except OSError:  # the base of curl's errors
            return web.NO_ANSWER, ""
        except YFException:
            return 503, ""

    return web.get_json(SOURCE, f"{base} {key}", request, max_age)


def _get(path: str, max_age: int, **params: Any) -> Any:
    def send(session: Any) -> web.Reply:
        client = YfData(session=session)
        reply = client.get(_HOST + path, params=params, timeout=web.TIMEOUT)
        if reply.status_code == 200 and client._cookie is None:
            # Yahoo answers without one. Otherwise yfinance asks for it before every request, under a lock.
            client._cookie = True
        return reply.status_code, reply.text

    return _fetch(f"{path} {params}", send, max_age)


@contextmanager
def _reading() -> Iterator[None]:
    """A reply that is not of the usual shape is an unreadable reply."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise web.empty(SOURCE) from error


def _symbol(subject: Subject) -> str:
    """Yahoo's spelling, or nothing for what cannot be a symbol."""
    symbol = re.sub(r"^([A-Z]+)\.([AB])$", r"\1-\2", re.sub(r"\.SH$", ".SS", subject.symbol))
    return symbol if names.looks_like_symbol(symbol) else ""


def _names(record: dict[str, Any]) -> tuple[str, ...]:
    name = next(filter(None, map(record.get, ("longName", "longname", "shortName", "shortname"))), "")
    return (name,) if name else ()


def _currency(record: dict[str, Any]) -> str:
    return (
        "points" if "INDEX" in (record.get("instrumentType"), record.get("quoteType")) else record.get("currency") or ""
    )


def _raw(value: Any) -> Any:
    return value.get("raw") if isinstance(value, dict) else value


def _bars(chart: dict[str, Any]) -> pd.DataFrame:
    meta, stamps = chart["meta"], chart["timestamp"]

    def days(seconds: list[int]) -> pd.DatetimeIndex:
        local = pd.to_datetime(seconds, unit="s", utc=True).tz_convert(meta["exchangeTimezoneName"]).tz_localize(None)
        # Where summer time began at midnight, a day's bar is stamped 23:00 of the day before.
        early = (local.hour == 23) & (local.minute == 0)
        return (local + pd.to_timedelta(early.astype(int), unit="h")).normalize()

    columns = {**chart["indicators"]["quote"][0]}
    if adjusted := chart["indicators"].get("adjclose"):
        columns["adj_close"] = adjusted[0].get("adjclose")
    bars = pd.DataFrame({name: values for name, values in columns.items() if values}, days(stamps), dtype=float)
    bars = bars[~bars.index.duplicated(keep="last")]
    hours = meta.get("currentTradingPeriod", {}).get("regular")
    if hours and hours["start"] <= stamps[-1] and datetime.now(UTC).timestamp() < hours["end"]:
        bars = bars.iloc[:-1]  # the market is open, so this is no close yet
    events = chart.get("events", {})
    splits = {event["date"]: event["numerator"] / event["denominator"] for event in events.get("splits", {}).values()}
    paid = {event["date"]: event["amount"] for event in events.get("dividends", {}).values()}
    for name, values in (("split", splits), ("dividend", paid)):
        if values:
            column = pd.Series(list(values.values()), days(list(values)), float, name)
            bars = bars.join(column[~column.index.duplicated()], how="outer")
    return bars


class Yahoo(Provider):
    def _search(self, text: str) -> dict[str, Any]:
        found: dict[str, Any] = _get("/v1/finance/search", web.HOUR, q=text, quotesCount=8, newsCount=10)
        return found

    def search(self, name: str) -> list[Subject]:
        with _reading():
            hits = [hit for hit in self._search(name).get("quotes", []) if hit.get("quoteType") in _SECURITIES]
            found = [Subject(symbol=hit["symbol"], names=_names(hit)) for hit in hits]
        # Yahoo ranks a company's main listing above its others.
        if clear := names.exact(name, found):
            return clear[:1]
        companies: dict[str, Subject] = {}
        for subject in names.partial(name, found) or found:
            companies.setdefault(names.name_key(subject.name), subject)
        return list(companies.values())

    def prices(self, subject: Subject, start: date | None) -> Prices | None:
        if not (symbol := _symbol(subject)):
            return None
        # Always up to now: closes are adjusted for every later split, and only the whole reply lists them.
        first, last = ((day - date(1970, 1, 1)).days * web.DAY for day in (start or date(1900, 1, 1), date.today()))
        path = f"/v8/finance/chart/{quote(symbol, safe='')}"
        reply = _get(
            path, 15 * web.MINUTE, period1=first, period2=last + 2 * web.DAY, interval="1d", events="div,splits"
        )
        with _reading():
            chart = reply["chart"]["result"][0]
            meta = chart["meta"]
            if not chart.get("timestamp"):
                raise web.NotFound(
                    say(
                        f"{SOURCE} knows the symbol, but sent no prices for these dates.",
                        f"{SOURCE} 有该代码，但没有返回这些日期的价格。",
                    )
                )
            bars = _bars(chart)
            if meta.get("instrumentType") in ("CURRENCY", "FUTURE"):  # no interest or roll is in their "adjusted" close
                bars = bars.drop(columns="adj_close", errors="ignore")
            return Prices(bars, SOURCE, _currency(meta), "split-adjusted", all_splits=True, names=_names(meta))

    def quote(self, subject: Subject) -> Quote | None:
        if not (symbol := _symbol(subject)):
            return None
        try:
            reply = _get("/v7/finance/quote", web.MINUTE, symbols=symbol, formatted="false")
        except web.NotFound:
            return None
        with _reading():
            for found in reply["quoteResponse"]["result"]:
                if found["symbol"] == symbol and found.get("regularMarketPrice"):
                    return Quote(
                        price=float(found["regularMarketPrice"]),
                        currency=_currency(found),
                        time=datetime.fromtimestamp(
                            found["regularMarketTime"], ZoneInfo(found["exchangeTimezoneName"])
                        ),
                        source=SOURCE,
                        delay_minutes=found.get("exchangeDataDelayedBy"),
                        previous_close=found.get("regularMarketPreviousClose"),
                        names=_names(found),
                    )
        return None

    def profile(self, subject: Subject) -> Evidence | None:
        if not (symbol := _symbol(subject)):
            return None
        modules = ("assetProfile", "financialData", "quoteType", "summaryDetail")
        path = f"/v10/finance/quoteSummary/{quote(symbol, safe='')}"
        reply = _get(path, 15 * web.MINUTE, modules=",".join(modules), formatted="false")
        with _reading():
            result = reply["quoteSummary"]["result"][0]
            info = {key: _raw(value) for module in modules for key, value in result.get(module, {}).items()}
            found = _profile(subject, {key: value for key, value in info.items() if value is not None})
        return found if found.facts or found.passages else None

    def news(self, subject: Subject) -> list[Passage]:
        if not (symbol := _symbol(subject)):
            return []

        def send(session: Any) -> web.Reply:
            return 200, json.dumps({"articles": yfinance.Ticker(symbol, session).get_news(count=20)})

        def article(title: str, text: str, url: str, publisher: str, when: datetime) -> Passage:
            title = f"{title} ({publisher})" if publisher else title
            return Passage(file=url or SOURCE, title=title, text=text, entity=subject.symbol, published=when.date())

        with _reading():
            stories = [item["content"] for item in _fetch(f"news {symbol}", send, 15 * web.MINUTE)["articles"]]
            found = [
                article(
                    story["title"],
                    story.get("summary") or story["title"],
                    (story.get("canonicalUrl") or {}).get("url", ""),
                    (story.get("provider") or {}).get("displayName", ""),
                    datetime.fromisoformat(story["pubDate"]),
                )
                for story in stories
                if story.get("title") and story.get("pubDate")
            ]
            # `get_news` gives an empty list for any failure. Search has headlines too, and shows its status.
            return found or [
                article(hit["title"], hit["title"], hit["link"], hit["publisher"], datetime.fromtimestamp(stamp, UTC))
                for hit in self._search(symbol).get("news", [])
                if symbol in hit.get("relatedTickers", ()) and (stamp := hit.get("providerPublishTime"))
            ]

    def statements(self, company: Subject) -> list[Fact]:
        if not (symbol := _symbol(company)):
            return []
        path = f"/ws/fundamentals-timeseries/v1/finance/timeseries/{quote(symbol, safe='')}"
        now = ((date.today() - date(1970, 1, 1)).days + 2) * web.DAY
        points = []
        with _reading():
            for frequency in ("annual", "quarterly"):
                types = _types(frequency)
                reply = _get(path, web.HOUR, symbol=symbol, type=",".join(types), period1=1483142400, period2=now)
                series = {name: part[name] for part in reply["timeseries"]["result"] for name in part if name in types}
                points += [(frequency, name, types[name], p) for name in types for p in series.get(name) or () if p]
            return _statements(company.symbol, points)


def _types(frequency: str) -> dict[str, str]:
    """The metric of each series to ask for, the preferred first. Yahoo serves some only under a newer code."""
    codes, suffix = fundamentals_v2_fallback_keys["financials"], fundamentals_v2_period_suffix[frequency]
    keys = [(key, metric) for metric, where in load("metrics").items() for key in where.get("yahoo", ())]
    return {frequency + key: metric for key, metric in keys} | {
        f"{codes[key]}_{suffix}": metric for key, metric in keys if key in codes
    }


def _statements(symbol: str, points: list[tuple[str, str, str, dict[str, Any]]]) -> list[Fact]:
    year_ends = [date.fromisoformat(point["asOfDate"]) for frequency, *_, point in points if frequency == "annual"]
    currencies = Counter(point["currencyCode"] for *_, point in points if point.get("currencyCode"))
    facts: dict[tuple[str, Period], Fact] = {}
    for frequency, name, metric, point in points:
        value, months = (
            _raw(point.get("reportedValue") or point.get("restatedValue")),
            12 if frequency == "annual" else 3,
        )
        if value is None or not currencies or point.get("periodType", f"{months}M") != f"{months}M":
            continue
        end = date.fromisoformat(point["asOfDate"])
        start = (pd.Timestamp(end + timedelta(days=1)) - pd.DateOffset(months=months)).date()
        period = Period(start=start, end=end, year=end.year, fiscal=True)
        if months == 3:
            ahead = (max(year_ends).month - end.month) % 12 if year_ends else None
            year = None if ahead is None else end.year + (end.month + ahead > 12)
            period = Period(
                start=start, end=end, year=year, quarter=None if ahead is None else 4 - ahead // 3, fiscal=True
            )
        currency = point.get("currencyCode") or currencies.most_common(1)[0][0]
        fact = Fact(
            entity=symbol,
            metric=metric,
            value=-value if metric in ("capex", "dividends_paid") else value,
            unit=unit_of(metric, currency),
            start=None if load("metrics")[metric].get("balance") else start,
            end=end,
            source=SOURCE,
            period=period,
            rows=({"series": name, "date": str(end), "value": f"{value:.15g}", "currency": currency},),
        )
        facts.setdefault((metric, period), fact)
    checked = (_checked_eps(fact, facts) if fact.metric == "eps_diluted" else fact for fact in facts.values())
    return [fact for fact in checked if fact]


def _checked_eps(eps: Fact, facts: dict[tuple[str, Period], Fact]) -> Fact | None:
    """Yahoo labels a depositary receipt's EPS with the price's currency, even where it is in the statements'."""
    same_period = {metric: fact for (metric, period), fact in facts.items() if period == eps.period}
    income, shares = same_period.get("net_income"), same_period.get("diluted_shares")
    if not income or eps.unit == f"{income.unit}/share":
        return eps
    if shares and isclose(eps.value * shares.value, income.value, rel_tol=0.05):
        formula = say(f"in {income.unit}: it equals net income ÷ shares", f"以 {income.unit} 计：等于净利润 ÷ 股数")
        return eps.model_copy(update={"unit": f"{income.unit}/share", "formula": formula})
    return None


def _profile(subject: Subject, info: dict[str, Any]) -> Evidence:
    symbol, found = subject.symbol, Evidence(subjects=[Subject(symbol=subject.symbol, names=_names(info))])
    quoted = _currency(info)
    currency, scale = (MINOR_UNITS[quoted], 0.01) if quoted in MINOR_UNITS else (quoted, 1)
    figures = [
        ("market_cap", "marketCap", currency, 1),  # in pounds even where the price is in pence
        ("high_52_week", "fiftyTwoWeekHigh", currency, scale),
        ("low_52_week", "fiftyTwoWeekLow", currency, scale),
        # Fractions in this reply. The quote's `dividendYield` is in percent, and is not used.
        ("dividend_yield", "dividendYield" if "dividendYield" in info else "yield", "fraction", 1),
        ("employees", "fullTimeEmployees", "employees", 1),
    ]
    if info.get("financialCurrency", currency) == currency:
        figures.append(("pe_ratio", "trailingPE", "x", 1))
    elif "trailingPE" in info:
        found.gaps.append(mixed_currencies(symbol, currency, info["financialCurrency"]))
    if "." not in symbol and info.get("country") == "United States":  # Yahoo measures beta against the S&P 500
        figures.append(("beta", "beta", "x", 1))
    figures = [figure for figure in figures if figure[2] and isinstance(info.get(figure[1]), int | float)]
    data = found.freeze(json.dumps({key: info[key] for _, key, _, _ in figures}))
    found.facts = [
        Fact(
            entity=symbol,
            metric=metric,
            value=info[key] * factor,
            unit=unit,
            end=date.today(),
            source=SOURCE,
            rows=({"field": key, "value": str(info[key])},),
            data=data,
        )
        for metric, key, unit, factor in figures
    ]
    labels = (
        ("sector", say("Sector", "板块")),
        ("industry", say("Industry", "行业")),
        ("country", say("Country", "国家或地区")),
    )
    lines = [
        info.get("longBusinessSummary") or info.get("description", ""),
        *(f"{label}: {info[key]}." for key, label in labels if key in info),
    ]
    if text := " ".join(filter(None, lines)):
        found.passages.append(Passage(file=SOURCE, title=found.subjects[0].name, text=text, entity=symbol))
    return found
