"""The companies behind a desk's documents, and where a query names them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tieout.card import Subject
from tieout.knowledge.store import Entry
from tieout.knowledge.words import STOP, tokens
from tieout.language import HAN
from tieout.words import is_ordinary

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
    spelled: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for run in runs:
        spelled["".join(word[0] for word in run).lower()].append((run[0].start(), run[-1].end()))
    has_capitals = not query[1:].islower()
    found, guessed = [], []
    for subject in subjects:
        for name in subject.names:
            spans = [m.span() for m in re.finditer(re.escape(name), query)] if HAN.search(name) else spelled[_key(name)]
            # "Target" is a company and "price target" is not, unless nothing in the query has capitals.
            found += [(a, b, subject) for a, b in spans if not (has_capitals and re.fullmatch("[a-z]+", query[a:b]))]
            if len(parts := tokens(name)) > 1 and len(parts[0]) > 3 and parts[0] not in STOP:
                guessed += [(a, b, subject) for a, b in spelled[parts[0]] if _stands_alone(query, a, b)]
        for a, b in spelled[_key(re.sub(r"(?<=\d)\.[A-Z]+$", "", subject.symbol))]:
            if query[a:b].isdigit() or sum(map(str.isupper, query[a:b])) >= 2:  # "COST" is a ticker, and "Cost" is not
                found.append((a, b, subject))
    # Beside a company named in full, a word that describes the next ("American sales") is no second company.
    found += [
        (a, b, s)
        for a, b, s in guessed
        if not found or not re.match(" [a-z]", query[b:]) or tokens(query[b:])[0] in STOP
    ]
    longest = (m for m in found if not any(x <= m[0] and m[1] <= y and y - x > m[1] - m[0] for x, y, _ in found))
    return list(dict.fromkeys(longest))


def _stands_alone(query: str, start: int, end: int) -> bool:
    """Whether a name's first word is the whole of a name here: "Acme", but not "Acme Rockets" for Acme Foods."""
    joined = re.match(r" (?!FY|Q\d)[A-Z]", query[end:]) or re.search(r"\w [A-Z]\w* $", query[:start])
    return query[start].isupper() and not joined and (start > 0 or not is_ordinary(query[start:end]))


def _names(entry: Entry) -> list[str]:
    """Its short forms stand unless the user corrected the company to another."""
    document = entry.document
    bare = bare_name(document.company or document.ticker)
    own = document.names if _key(bare) in map(_key, document.names) else [bare]
    return [*own, document.company or bare]


def _key(name: str) -> str:
    """The same for "Coca-Cola" and "coca cola", and for "A & B" and "A and B"."""
    return "".join(word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in _JOINS)
