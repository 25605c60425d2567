"""The user's own data: which file holds which security, read only when it is asked for."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import pandas as pd

from tieout.card import Subject
from tieout.errors import DataError, UsageError
from tieout.evidence import Evidence, Fact
from tieout.language import HAN, current, say
from tieout.market import companyfacts
from tieout.market.given import read_given
from tieout.market.header import Header, find_header
from tieout.market.names import looks_like_symbol, name_key, same_company, same_symbol, symbol_key
from tieout.market.pricefile import read_prices, symbols_in
from tieout.market.provider import Prices, Provider
from tieout.market.tables import HEAD, SHEETS, TEXT, Rows, read_tables

Table = str | os.PathLike[str] | pd.DataFrame
Data = Table | tuple[str, Table]
Source = Path | dict[str, Rows]
T = TypeVar("T")

MAX_FILES = 5_000
_JSON = (".json", ".gz")
_NOT_A_NAME = re.compile(
    r"(?i:stocks?|shares?|prices?|history|historical|data|quotes?|daily|weekly|monthly|export|download|companyfacts"
    r"|yahoo|yfinance|stooq|investing|kurse?|historische|daten|ohlcv?|csv|adj|sheet\d*|tabelle\d*|1d|1wk|1mo)"
    r"|(?:19|20)\d\d(?:-?\d\d){0,2}|\d{1,3}|us|en|de|[dwm]|历史数据|历史行情|日线|CIK\d+"
)
_SYMBOL = re.compile(r"(?:S[HZ]\.?)?(?:\^?[A-Z][A-Z&]*\d{0,3}|\d{4,6})(?:[.=-](?:[A-Z]{1,3}))?(?=-|$)")


@dataclass(frozen=True)
class Entry:
    """One security in one file."""

    kind: Literal["prices", "statements", "given", "unreadable"]
    symbol: str = ""  # as the table gives it
    names: tuple[str, ...] = ()
    sheet: str = ""
    problem: str = ""


@dataclass
class Item:
    """A file or a DataFrame."""

    source: Source
    label: str
    symbol: str = ""  # as the user gave it
    in_folder: bool = False

    @property
    def stem(self) -> str:
        return re.sub(r"(?i)(\.json)?\.\w+$", "", self.label) if isinstance(self.source, Path) else ""

    def load(self, read: Callable[[Source, str], T]) -> T:
        try:
            if not isinstance(self.source, Path):
                return read(self.source, self.label)
            stat = self.source.stat()
            cached = _surveyed if read is _survey else _parsed
            result: T = cached(read, self.source, stat.st_size, stat.st_mtime_ns, current.get())
            return result
        except (DataError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise DataError(say(f"{self.label}: {cause}", f"{self.label}：{cause}")) from error

    @cached_property
    def entries(self) -> list[tuple[Entry, Subject, set[str]]]:
        """Each entry with the subject that it stands for, and the other words that find it."""
        try:
            entries = self.load(_survey)
        except DataError as error:
            entries = [Entry("unreadable", problem=str(error))]
        series = [entry for entry in entries if entry.kind != "given"]
        if len(series) != 1:
            chosen = [
                entry for entry in series if not self.symbol or same_symbol(entry.symbol or entry.sheet, self.symbol)
            ]
            return [(entry, Subject(symbol=entry.symbol or entry.sheet, names=entry.names), set()) for entry in chosen]
        entry = series[0]
        inner, words = _read_stem(self.stem)
        if self.symbol:
            return [(entry, Subject(symbol=self.symbol, names=entry.names), set())]
        is_code = looks_like_symbol(entry.symbol.upper()) and not re.match(r"[A-Z][a-z]", entry.symbol)
        candidates = (inner if inner == self.stem else "", entry.symbol.upper() if is_code else "", inner, *entry.names)
        symbol = next(filter(None, (*candidates, self.stem, entry.symbol)), "")
        is_name = words != symbol and (HAN.search(words) or (words[:1].isupper() and not inner))
        subject = Subject(symbol=symbol, names=entry.names or ((words,) if is_name else ()))
        return [(entry, subject, {self.stem, entry.symbol, inner or words} - {""})]


def _read(read: Callable[[Source, str], Any], path: Path, size: int, modified: int, language: str) -> Any:
    """The last three arguments only key the caches. Notes are worded while a file is read."""
    return read(path, path.name)


_surveyed = lru_cache(maxsize=4 * MAX_FILES)(_read)
_parsed = lru_cache(maxsize=256)(_read)


def _read_stem(stem: str) -> tuple[str, str]:
    """The one symbol in a file's name, if there is one, and the words that may name a company."""
    if looks_like_symbol(stem) and not re.search(r"-\d|^CIK\d", stem):
        return stem, ""
    tokens = [token for token in re.split(r"[_\s#()]+", stem) if token and not _NOT_A_NAME.fullmatch(token)]
    symbols = {match[0] for token in tokens if (match := _SYMBOL.match(token))}
    codes = {symbol for symbol in symbols if symbol[-1].isdigit()} or symbols
    words = [word for token in tokens for word in token.split("-") if not _NOT_A_NAME.fullmatch(word)]
    spaced = " " in stem and len(tokens) > 1  # "BMW AG" and "S&P 500" are names
    return codes.pop() if len(codes) == 1 and not spaced else "", " ".join(words)


def _is_json(source: Source) -> bool:
    return isinstance(source, Path) and source.suffix.lower() in _JSON


def _tables(source: Source, limit: int | None = None) -> Iterator[tuple[str, Header, Rows]]:
    """Each sheet that has a header. A workbook's other sheets hold notes or charts."""
    sheets = read_tables(source, limit) if isinstance(source, Path) else source
    problems = []
    for sheet, rows in sheets.items():
        try:
            header = find_header(rows)
        except DataError as error:
            problems.append(error)
        else:
            yield sheet, header, rows
    if len(problems) == len(sheets):
        raise problems[0]


def _survey(source: Source, label: str) -> list[Entry]:
    """What a file holds. Its first rows tell, unless it has a column of symbols."""
    if isinstance(source, Path) and _is_json(source):
        return [Entry("statements", names=(companyfacts.read_file(source).name,))]
    tables = list(_tables(source, HEAD))
    if any(header.is_prices and header.fields & {"symbol", "name"} for _, header, _ in tables):
        tables = list(_tables(source))
    return [
        Entry("prices" if header.is_prices else "given", symbol, names, sheet)
        for sheet, header, rows in tables
        for symbol, names in ((symbols_in(header, rows) if header.is_prices else {}) or {"": ()}).items()
    ]


def _prices(source: Source, label: str) -> dict[tuple[str, str], Prices]:
    return {
        (sheet, symbol): prices
        for sheet, header, rows in _tables(source)
        if header.is_prices
        for symbol, prices in read_prices(header, rows, label).items()
    }


def _given(source: Source, label: str) -> Evidence:
    tables = [(header, rows) for _, header, rows in _tables(source)]
    own = [table for table in tables if not table[0].is_prices]
    named = [table for table in own if table[0].fields & {"symbol", "name"}]
    return Evidence.merge(read_given(*table, label) for table in (own if len(tables) == 1 else named))


def _statements(source: Source, label: str) -> list[Fact]:
    assert isinstance(source, Path)
    return companyfacts.read_file(source).facts(label)


def _frame_rows(frame: pd.DataFrame) -> dict[str, Rows]:
    """As the frame would be saved, so that it is read like any file."""
    if not isinstance(frame.index, pd.RangeIndex):
        frame = frame.reset_index(allow_duplicates=True)
    levels = [[str(label) for label in frame.columns.get_level_values(n)] for n in range(frame.columns.nlevels)]
    if len(levels) > 1:
        for level, name in zip(levels, frame.columns.names, strict=True):
            level[0] = str(name or "")
    elif levels[0][:1] == ["index"]:
        levels[0][0] = ""
    return {"": levels + frame.astype(str).fillna("").to_numpy().tolist()}


def _items(data: Data) -> list[Item]:
    symbol, table = data if isinstance(data, tuple) else ("", data)
    if isinstance(table, pd.DataFrame):
        item = Item(_frame_rows(table), f"DataFrame {symbol}".strip(), symbol)
        if not all(subject.symbol for _, subject, _ in item.entries):
            raise UsageError("a DataFrame needs dates, closes and a symbol column, or pass it as (symbol, frame).")
        return [item]
    if not isinstance(table, str | os.PathLike):
        raise UsageError(
            f"data must be a path, a DataFrame, a (symbol, data) pair or a Provider, not {type(table).__name__}."
        )
    text = os.fspath(table)
    # Symbols (EURUSD=X) and paths may both contain "=", so the first cut that leaves a real path is meant.
    cuts = [(symbol, text), *((text[: cut.start()], text[cut.end() :]) for cut in re.finditer("=", text))]
    paths = [(name.strip(), Path(rest).expanduser().absolute()) for name, rest in cuts if rest]
    if not (found := [(name, path) for name, path in paths if path.exists()]):
        raise UsageError(f"no such data file or folder: {text}")
    symbol, path = found[0]
    if not path.is_dir():
        return [Item(path, path.name, symbol)]
    if symbol:
        raise UsageError(f"{symbol}= needs a file, and {path.name} is a folder.")
    files = [
        file
        for file in sorted(path.iterdir())
        if file.suffix.lower() in (*TEXT, *SHEETS, *_JSON) and file.is_file() and not file.name.startswith((".", "~$"))
    ]
    if not 0 < len(files) <= MAX_FILES:
        raise UsageError(
            f"{text} holds {len(files)} data files. A folder needs 1 to {MAX_FILES} (CSV, TSV, xlsx or JSON)."
        )
    return [Item(file, file.name, in_folder=True) for file in files]


class Files(Provider):
    def __init__(self, data: Sequence[Data]) -> None:
        items = [item for entry in data for item in _items(entry)]
        self._items = list(
            {(item.symbol, str(item.source) if item.stem else id(item)): item for item in items}.values()
        )

    def listings(self) -> list[Subject]:
        found = [(item, entry, subject) for item in self._items for entry, subject, _ in item.entries]
        # A folder's stray files are no securities, unless they are named like one.
        return [
            subject
            for item, entry, subject in found
            if entry.kind != "unreadable" or not item.in_folder or looks_like_symbol(subject.symbol)
        ]

    def _named(self, name: str) -> list[Subject]:
        """The security of the file that has this name, or was given this symbol."""
        for item in sorted(self._items, key=lambda item: not item.symbol):
            if (own := item.symbol or item.stem).casefold() == name.casefold() and len(item.entries) == 1:
                return [Subject(symbol=own, names=item.entries[0][1].names)]
        return []

    def is_named(self, name: str) -> bool:
        return looks_like_symbol(name) and bool(self._named(name))

    def search(self, name: str) -> list[Subject]:
        if named := self._named(name):
            return named
        asked = Subject(symbol=name.upper() if name.isascii() and name.isalnum() else name)
        return [asked] if self._find(asked, "prices") or self._find(asked, "statements") else []

    def _find(self, subject: Subject, kind: str) -> list[tuple[Item, Entry]]:
        """The entries for a subject. A file named for it is enough, and spares opening the others."""
        key = symbol_key(subject.symbol)
        named = [item for item in self._items if symbol_key(item.symbol or item.stem) == key]
        words = {name_key(word) for word in (subject.symbol, *subject.names)}
        for items in ([item for item in named if item.symbol], named, self._items):
            found = [
                (item, entry)
                for item in items
                for entry, listed, aliases in item.entries
                if kind == ("statements" if _is_json(item.source) else "prices")
                if same_symbol(listed.symbol, subject.symbol)
                or any(same_symbol(alias, subject.symbol) or name_key(alias) in words for alias in aliases)
                # Two listings of one company share its statements, but not their prices.
                or (same_company(listed, subject) and (kind == "statements" or not _both_symbols(listed, subject)))
            ]
            if found:
                return found
        return []

    def _one(self, subject: Subject, kind: str) -> tuple[Item, Entry] | None:
        found = self._find(subject, kind)
        if len(found) > 1:
            files = ", ".join(f"{item.label} {entry.sheet}".strip() for item, entry in found[:6])
            raise DataError(
                say(
                    f"several files may be {subject.symbol}: {files}. Choose one with {subject.symbol}=PATH.",
                    f"有多个文件可能是 {subject.symbol}：{files}。请用 {subject.symbol}=路径 指定。",
                )
            )
        if found and found[0][1].problem:
            raise DataError(found[0][1].problem)
        return found[0] if found else None

    def prices(self, subject: Subject, start: date | None) -> Prices | None:
        if not (found := self._one(subject, "prices")):
            return None
        item, entry = found
        prices = item.load(_prices).get((entry.sheet, entry.symbol))
        return prices and replace(prices, names=entry.names)

    def statements(self, company: Subject) -> list[Fact]:
        found = self._one(company, "statements")
        return found[0].load(_statements) if found else []

    def given(self) -> Evidence:
        parts = []
        for item in self._items:
            try:
                if any(entry.kind == "given" for entry in item.load(_survey)):
                    parts.append(item.load(_given))
            except DataError as error:
                if not item.in_folder:
                    parts.append(Evidence(gaps=[str(error)]))
        return Evidence.merge(parts)

    def problems(self) -> list[str]:
        """Why files could not be read: one of them may hold the symbol that was not found."""
        found = [entry.problem for item in self._items for entry, _, _ in item.entries if entry.problem]
        return found[:3] or self.given().gaps[:3]


def _both_symbols(one: Subject, other: Subject) -> bool:
    return looks_like_symbol(one.symbol) and looks_like_symbol(other.symbol)
