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
_IGNORED = frozenset(_WORDS["ignored"].split())
Terms = frozenset[str]


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:(?<!s)e?s|e|ed)$", "", re.sub("ies$", "y", word).replace("sses", "ss"))


@lru_cache(maxsize=20_000)
def _terms_of(word: str) -> tuple[str, ...]:
    if HAN.match(word):  # Chinese has no spaces, so each pair of characters is a term
        return tuple(word[i : i + 2] for i in range(max(1, len(word) - 1)))
    return () if word in _IGNORED or word.removesuffix("s") in _IGNORED else (_stem(word),)


def _plain(text: str) -> str:
    for start, end, term in reversed(list(_SAME.find(text))):
        text = f"{text[:start]}{term}{text[end:]}"
    return text.lower()


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(term for word in _TOKEN.findall(_plain(text)) for term in _terms_of(word))


WEAK, NARROWING, TWO_WAY, BELOW_ZERO = (terms(_WORDS[name]) for name in ("weak", "narrowing", "two way", "below zero"))


@dataclass(eq=False)
class Line:
    """One measure of one entity, over time. `label` has a document's words for it: table, section, row and column."""

    facts: list[Fact] = field(default_factory=list)
    label: dict[str, str] = field(default_factory=dict)

    def _part(self, name: str) -> Terms:
        return terms(self.label.get(name, ""))

    @cached_property
    def needed(self) -> Terms:
        """What a sentence has to say. Words in brackets are optional, and a bare "Total" needs its section."""
        row = terms(re.sub(r"\([^()]*\)|\d(?<=[a-z]\d)$", " ", self.label.get("row", ""))) or self._part("row")
        return (row if row - WEAK else row | self._part("section")) | (self._part("column") - WEAK)

    @cached_property
    def own(self) -> Terms:
        return self._part("row") | self._part("column") | self._part("section")

    @cached_property
    def known(self) -> Terms:
        return self.own | self._part("table")

    @cached_property
    def wording(self) -> str:
        return " | ".join(self.label.get(name, "") for name in ("section", "row", "column"))


@dataclass(frozen=True)
class Match:
    line: Line
    near: Terms  # of the figure's own words, those that the label has
    far: Terms  # of all the words
    lacking: float  # how much of the label is not said

    def outranks(self, other: "Match") -> bool:
        if self.near != other.near:
            return self.near > other.near and (self.lacking <= other.lacking + 1 or bool(self.near - other.near - WEAK))
        if self.far != other.far:
            return self.far > other.far and self.lacking <= other.lacking + 0.5
        return self.lacking < other.lacking


class Lines:
    def __init__(self, cells: Iterable[Fact]) -> None:
        lines: dict[tuple[str, ...], Line] = {}
        for fact in cells:
            label = fact.rows[0]
            key = (fact.entity, fact.metric, fact.unit, fact.source, label.get("table", ""))
            lines.setdefault(key, Line(label=label)).facts.append(fact)
        self._with: dict[str, list[Line]] = defaultdict(list)
        for line in lines.values():
            for term in (line.needed - WEAK) or (line.known - WEAK):
                self._with[term].append(line)
        self.vocabulary = frozenset(term for line in lines.values() for term in line.known)

    def __bool__(self) -> bool:
        return bool(self._with)

    def find(self, own: str, wider: str) -> list[Match]:
        """Every line that the words could name. `own` are the figure's; `wider`, earlier ones that it may lean on."""
        near = terms(own)
        said = near | terms(wider)
        # A term in hundreds of labels cannot single one out, and searching by it would take quadratic time.
        postings = sorted((self._with[term] for term in said if term in self._with), key=len)
        matches = []
        for line in dict.fromkeys(line for n, lines in enumerate(postings) if not n or len(lines) < 300 for line in lines):
            needed, missing = line.needed - WEAK, line.needed - said
            if len(missing - WEAK) * 2 <= len(needed):
                lacking = len(missing - WEAK) + 0.2 * len(missing & WEAK - {"total"})
                lacking += 0.3 * len(line._part("section") - said - WEAK - line.needed) ** 0.5
                having = line.own if needed else line.known
                matches.append(Match(line, near & having, said & line.own, lacking + (0 if needed else 0.1)))
        return matches


def best(matches: list[Match]) -> list[Match]:
    ranked = sorted(matches, key=lambda match: (-len(match.near), -len(match.far), match.lacking))[:60]
    return [match for match in ranked if not any(other.outranks(match) for other in ranked)]


def is_narrowed(words: str, name: Terms, known: Terms) -> bool:
    """Whether a name is only part of a longer one, as "revenue" is in "iPhone revenue" and "revenue backlog"."""
    for phrase in re.split(r"[^a-z\d &-]+", _plain(words)):
        tokens = _TOKEN.findall(phrase)
        inside = [bool(name.intersection(_terms_of(token))) for token in tokens]
        for i, token in enumerate(tokens):
            stem = next(iter(_terms_of(token)), None)
            if not stem or stem in known or stem in WEAK or not any(inside[max(0, i - 1) : i + 2]):
                continue
            is_praise = i > 0 and tokens[i - 1] in ("a", "an")
            if stem in NARROWING or not (is_ordinary(token) or is_praise or token.endswith(("ly", "ed", "ing"))):
                return True
    return False
