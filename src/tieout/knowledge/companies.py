"""The companies behind a desk's documents, and where a query names them."""

import re
from collections.abc import Iterable, Sequence

from tieout.card import Subject
from tieout.knowledge.store import Entry
from tieout.knowledge.words import STOP, tokens
from tieout.language import HAN

LEGAL = r"(?i:incorporated|inc|corporation|corp|company|co|limited|ltd|plc|llc|l\.?p|n\.v|s\.a|s\.p\.a|a/s)|AG|SE|NV|SA"

_WORD = re.compile(r"[^\W_\u3400-\u9fff]+")
_JOINS = ("and", "the", "com")


def bare_name(company: str) -> str:
    """ "The Acme Company, Inc." gives "Acme"."""
    name = re.sub(rf"(?:,? (?:& |and )?(?:{LEGAL})\b\.?)+$|(?:股份有限|有限责任|有限)公司$", "", company)
    return re.sub(r"(?i)^the ", "", name) or company


def by_company(entries: Iterable[Entry]) -> dict[Subject, list[Entry]]:
    """Documents are of one company if they share a ticker, or a name where one gives no ticker."""
    about = [entry for entry in entries if entry.document.company or entry.document.ticker]
    symbols = {_key(name): e.document.ticker for e in about if e.document.ticker for name in _names(e)}
    groups: dict[str, list[Entry]] = {}
    for entry in about:
        name = _names(entry)[0]
        groups.setdefault(entry.document.ticker or symbols.setdefault(_key(name), name), []).append(entry)
    subjects = {}
    for symbol, group in groups.items():
        names: dict[str, str] = {}
        for name in (name for entry in reversed(group) for name in _names(entry)):
            names.setdefault(name.casefold(), name)
        subjects[Subject(symbol=symbol, names=tuple(names.values()))] = group
    return subjects


def mentions(query: str, subjects: Sequence[Subject]) -> list[tuple[int, int, Subject]]:
    """Each place where the query names one of these companies."""
    words = [word for word in _WORD.finditer(query) if word[0].lower() not in _JOINS]
    runs = [words[i : i + n] for i in range(len(words)) for n in range(1, 6) if i + n <= len(words)]
    spelled: dict[str, list[tuple[int, int]]] = {}
    for run in runs:
        spelled.setdefault("".join(word[0] for word in run).lower(), []).append((run[0].start(), run[-1].end()))
    found = []
    for subject in subjects:
        names = [name for name in subject.names if not HAN.search(name)]
        spans = [match.span() for name in subject.names if HAN.search(name) for match in _chinese(name, query)]
        # "Target" is a company and "price target" is not, unless nothing in the query has capitals.
        careless = query[1:].islower() or not re.search("[a-z]", query[1:])
        for key in {_key(name) for name in names}:
            spans += [
                (a, b) for a, b in spelled.get(key, []) if careless or not query[a:b].islower() or " " in query[a:b]
            ]
        # "COST" and "JnJ" are tickers, "cost" and "Cost" are not.
        for a, b in spelled.get(_key(re.sub(r"(?<=\d)\.[A-Z]+$", "", subject.symbol)), []):
            spans += [(a, b)] * (query[a:b].isdigit() or sum(map(str.isupper, query[a:b])) >= 2)
        # A name's first word, if no other capitalised word follows it: "Acme", but not "Acme Rockets" for Acme Foods.
        for first in {tokens(name)[0] for name in names if len(tokens(name)) > 1} - STOP:
            alone = [(a, b) for a, b in spelled.get(first, []) if not re.match(r" (?!FY|Q\d)[A-Z]", query[b:])]
            spans += [
                (a, b)
                for a, b in alone
                if len(first) > 3 and query[a].isupper() and (a or query[b:].startswith(("'", "’")))
            ]
        found += [(a, b, subject) for a, b in set(spans)]
    return [(a, b, s) for a, b, s in found if not any(x <= a and b <= y and y - x > b - a for x, y, _ in found)]


def _chinese(name: str, query: str) -> Iterable[re.Match[str]]:
    return re.finditer(re.escape(name), query)


def _names(entry: Entry) -> list[str]:
    """Its short forms stand unless the user corrected the company to another."""
    document = entry.document
    bare = bare_name(document.company or document.ticker)
    own = document.names if _key(bare) in map(_key, document.names) else [bare]
    return [*own, document.company or bare]


def _key(name: str) -> str:
    """The same for "Coca-Cola" and "coca cola", and for "A & B" and "A and B"."""
    return "".join(word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _JOINS)
