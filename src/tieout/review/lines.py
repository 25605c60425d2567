"""Finds the rows of documents' tables that a sentence's words name.

A row is meant only if most of its label is there, and no other row accounts for more of the words.
That, and not the figure's value, picks the row: among thousands of cells, any value is found somewhere.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import yaml

from tieout.evidence import Fact
from tieout.language import HAN
from tieout.review.cues import phrases
from tieout.words import Lexicon, is_ordinary

_WORDS = yaml.safe_load(Path(__file__).with_name("terms.yaml").read_bytes())
_SAME = Lexicon({phrase: term for term, others in _WORDS["same"].items() for phrase in phrases(others)})
_TOKEN = re.compile(r"[a-z][a-z\d]*|\d+|[\u3400-\u9fff]+")
_COST_OF = re.compile(r"\bcosts? of (?:[\w&]+ ){0,6}revenue")  # the opposite of the revenue that it names
MOVES = re.compile(r"change|increase|decrease|growth|variance|movement|yoy|增|变动|同比", re.IGNORECASE)
_IGNORED_CHINESE = re.compile("|".join(_WORDS["ignored in Chinese"].split()))
_IGNORED = frozenset(_WORDS["ignored"].split())
Terms = frozenset[str]


def _stem(word: str) -> str:
    word = re.sub(r"(?<=[a-z]{4})\d$", "", word)  # a footnote's mark
    return re.sub(r"(?<=\w{3})ed?$", "", re.sub(r"(?<=\w\w[^s])s$", "", re.sub("ies$", "y", word)))


@lru_cache(maxsize=20_000)
def _terms_of(word: str) -> tuple[str, ...]:
    if HAN.match(word):  # Chinese has no spaces, so each pair of characters is a term
        return tuple(part[i : i + 2] for part in _IGNORED_CHINESE.split(word) for i in range(len(part) - 1))
    return () if word in _IGNORED or word.removesuffix("s") in _IGNORED else (_stem(word),)


def _plain(text: str) -> str:
    for start, end, term in reversed(list(_SAME.find(text))):
        text = f"{text[:start]}{term}{text[end:]}"
    return _COST_OF.sub(r"cogs \g<0>", text.lower())


def _in_order(text: str) -> list[str]:
    return [term for word in _TOKEN.findall(_plain(text)) for term in _terms_of(word)]


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(_in_order(text))


WEAK, NARROWING, TWO_WAY, BELOW_ZERO = (terms(_WORDS[name]) for name in ("weak", "narrowing", "two way", "below zero"))
_PER, _COGS, _SHARE = terms("per"), terms("cogs") - terms("cost revenue"), terms("share")


@dataclass(eq=False)
class Line:
    """One measure of one entity, over time.

    `label` has a document's words for it: its row, column and section, and its table's title and introduction.
    """

    facts: list[Fact] = field(default_factory=list)
    label: dict[str, str] = field(default_factory=dict)

    def part(self, name: str) -> Terms:
        return terms(self.label.get(name, ""))

    @cached_property
    def needed(self) -> Terms:
        """What a sentence has to say. Words in brackets are optional, and a bare "Total" needs its section."""
        row = terms(re.sub(r"\([^()]*\)", " ", self.label.get("row", ""))) or self.part("row")
        return (row if row - {"total"} else row | self.part("section")) | (self.part("column") - WEAK)

    @cached_property
    def head(self) -> Terms:
        """How a long label is spoken of: by its first two words."""
        ordered = [term for term in _in_order(self.label.get("row", "")) if term not in WEAK]
        return frozenset(ordered[:2]) | (self.part("column") - WEAK) if len(ordered) > 1 else self.needed

    @cached_property
    def decisive(self) -> Terms:
        """Without these a sentence means another row: "revenue" is not "deferred revenue", nor a figure per share."""
        row, section = self.needed & self.part("row"), self.part("section")
        return (row & (NARROWING | _PER | _COGS)) | (section & (_COGS if row >= _SHARE else _COGS | _PER))

    @cached_property
    def own(self) -> Terms:
        return self.part("row") | self.part("column") | self.part("section") | self.part("title")

    @cached_property
    def known(self) -> Terms:
        return self.own | self.part("table")

    @cached_property
    def wording(self) -> str:
        return " | ".join(self.label.get(name, "") for name in ("section", "row", "column"))

    @cached_property
    def is_change(self) -> bool:
        return bool(MOVES.search(self.label.get("column", "")))

    @property
    def is_prose(self) -> bool:
        return bool(self.label) and "table" not in self.label


@dataclass(frozen=True)
class Match:
    line: Line
    near: Terms  # of the figure's own words, those that the label has
    far: Terms  # of all the words
    lacking: float  # how much of the label is not said

    def outranks(self, other: "Match") -> bool:
        if self.line.is_prose and not other.line.is_prose:  # a sentence has more words, and means no more by them
            return False
        if self.near != other.near:
            return self.near > other.near and self.lacking < other.lacking + (2 if self.near - other.near - WEAK else 1)
        if self.far != other.far:
            return self.far > other.far and self.lacking <= other.lacking + 0.5
        return self.lacking < other.lacking


class Lines:
    def __init__(self, cells: Iterable[Fact]) -> None:
        lines = self._lines = dict[object, Line]()
        for fact in cells:
            (lines.get(key := _key(fact)) or lines.setdefault(key, Line(label=fact.rows[0]))).facts.append(fact)
        self._tables: dict[str, list[Line]] = defaultdict(list)
        self._with: dict[str, list[Line]] = defaultdict(list)
        for line in lines.values():
            self._tables[line.facts[0].source].append(line)
            for term in (line.needed - WEAK | line.part("row") & BELOW_ZERO) or (line.needed | line.known - WEAK):
                self._with[term].append(line)
        self.vocabulary = frozenset(term for line in lines.values() for term in line.known)
        self.row_terms = frozenset(term for line in lines.values() if not line.is_prose for term in line.needed)

    def __bool__(self) -> bool:
        return bool(self._with)

    def of(self, cell: Fact) -> Line:
        return self._lines[_key(cell)]

    def beside(self, line: Line) -> list[Line]:
        """The lines of the same table."""
        return self._tables[line.facts[0].source]

    def find(self, own: str, wider: str) -> list[Match]:
        """Every line that the words could name. `own` are the figure's; `wider`, earlier ones that it may lean on."""
        near = terms(own)
        said = near | terms(wider)
        # A term in hundreds of labels cannot single one out, and searching by it would take quadratic time.
        postings = sorted((self._with[term] for term in said if term in self._with), key=len)
        found = dict.fromkeys(line for n, lines in enumerate(postings) if not n or len(lines) < 300 for line in lines)
        return [match for line in found if (match := _match(line, near, said))]


def _key(cell: Fact) -> object:
    label = cell.rows[0]
    name = (cell.metric, cell.source, label["table"]) if "table" in label else terms(cell.metric)
    return cell.entity, cell.unit, label.get("column"), name


def _match(line: Line, near: Terms, said: Terms) -> Match | None:
    needed, missing = line.needed - WEAK, line.needed - said
    if "(" in line.label["row"] and line.part("row") & said & (TWO_WAY | BELOW_ZERO):
        missing -= TWO_WAY | BELOW_ZERO  # "(gain) loss" is said as one or the other
    if needed:
        is_named = len(missing - WEAK) * 2 <= len(needed) or line.head <= said
    else:
        is_named = not missing - {"total", "net"} and bool(line.needed & said or line.known & near - WEAK)
    if not (is_named and line.decisive <= said):
        return None
    lacking = min(2.5, len(missing - WEAK)) + 0.2 * len(missing & WEAK - {"total"})
    lacking += 0.3 * len(line.part("section") - said - WEAK - line.needed) ** 0.5
    is_total = line.needed <= {"total", "net"}
    return Match(line, near & (line.known if is_total else line.own), said & line.own, lacking + 0.1 * is_total)


def best(matches: list[Match]) -> list[Match]:
    ranked = sorted(matches, key=lambda match: (-len(match.near), -len(match.far), match.lacking))[:60]
    return [match for match in ranked if not any(other.outranks(match) for other in ranked)]


def is_narrowed(words: str, name: Terms, known: Terms, elsewhere: Terms = frozenset()) -> bool:
    """Whether a name is only part of a longer one, as "revenue" is in "iPhone revenue" and "revenue backlog".

    `known` terms belong to it. Those `elsewhere` belong to other rows.
    """
    for phrase in re.split(r"[^a-z\d &-]+", _plain(words)):
        tokens = _TOKEN.findall(phrase)
        inside = [bool(name.intersection(_terms_of(token))) for token in tokens]
        for i, token in enumerate(tokens):
            stem = next(iter(_terms_of(token)), None)
            if not stem or stem in known or stem in WEAK or not any(inside[max(0, i - 1) : i + 2]):
                continue
            is_verb = token.endswith(("ly", "ed", "ing"))
            is_praise = i > 0 and tokens[i - 1] in ("a", "an")
            if stem in NARROWING or (not is_verb and (stem in elsewhere or not (is_ordinary(token) or is_praise))):
                return True
    return False
