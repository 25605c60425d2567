"""Matching what people type to the securities that are known."""

import re
from collections.abc import Iterable

from tieout.card import Subject
from tieout.language import HAN

_LEGAL_FORM = re.compile(
    r"(?:\s+(?:inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|lp|ag|aktiengesellschaft|se|sa|nv"
    r"|ab|asa|holdings?|group|com|and)|股份有限公司|有限公司|公司)+$"
)
_MAINLAND = re.compile(r"(SH|SZ)[.#]?(\d{6})")


def symbol_key(symbol: str) -> str:
    """One spelling for the ways vendors write a symbol: SH600519, 600519.SH and 600519.SS; BRK-B and BRK.B."""
    key = symbol.strip().upper().replace("-", ".")
    if match := _MAINLAND.fullmatch(key):
        key = f"{match[2]}.{match[1]}"
    return re.sub(r"\.SH$", ".SS", key).removesuffix(".US")


def same_symbol(one: str, other: str) -> bool:
    """A numeric code may leave out its exchange. Letters may not: BP and BP.L are different securities."""
    short, long = sorted((symbol_key(one), symbol_key(other)), key=len)
    return short == long or (short.isdigit() and long.partition(".")[0] == short)


def name_key(name: str) -> str:
    """A name without its case, punctuation and legal form."""
    words = re.findall(r"\w+", re.sub(r"/\w+/?$|[.'’](?!com)", "", name.casefold().replace("&", " and ")))
    return _LEGAL_FORM.sub("", " ".join(words).removeprefix("the "))


def same_company(one: Subject, other: Subject) -> bool:
    keys = {name_key(name) for name in one.names}
    return (
        same_symbol(one.symbol, other.symbol)
        or name_key(other.symbol) in keys
        or any(name_key(name) in {*keys, name_key(one.symbol)} for name in other.names)
    )


def merge(subjects: Iterable[Subject]) -> list[Subject]:
    """One subject for each symbol, with all of its names, in the order first met."""
    merged: dict[str, Subject] = {}
    for subject in subjects:
        first = merged.get(key := symbol_key(subject.symbol), subject)
        merged[key] = Subject(symbol=first.symbol, names=tuple(dict.fromkeys(first.names + subject.names)))
    return list(merged.values())


def exact(text: str, known: list[Subject]) -> list[Subject]:
    """The subjects with this symbol, else those with this name."""
    key = name_key(text)
    return (
        [subject for subject in known if symbol_key(subject.symbol) == symbol_key(text)]
        or [subject for subject in known if same_symbol(subject.symbol, text)]
        or [subject for subject in known if key in map(name_key, subject.names)]
    )


def partial(text: str, known: list[Subject]) -> list[Subject]:
    """The subjects whose name begins with these words, or whose symbol is this one plus an exchange."""
    key = name_key(text)

    def fits(name: str) -> bool:
        return len(key) > 1 and (key in name if HAN.search(key) else name.startswith(f"{key} "))

    return [
        subject
        for subject in known
        if symbol_key(subject.symbol).partition(".")[0] == symbol_key(text)
        or any(map(fits, map(name_key, subject.names)))
    ]


def looks_like_symbol(text: str) -> bool:
    return bool(re.fullmatch(r"\^?[A-Z0-9][A-Z0-9&]{0,14}(?:[.=-][A-Z0-9]{1,6}){0,3}", text))
