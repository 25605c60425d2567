"""Which sections hold a query's words. Like BM25, with rarity judged among the filings in question."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tieout.knowledge import words
from tieout.knowledge.query import Query
from tieout.knowledge.store import PASSAGES, SECTIONS, Entry, Store
from tieout.language import HAN

# Against one of the question's own words:
_PAIR = 0.6  # two of them side by side
_SYNONYM = 0.8  # the vocabulary's best word for one of them
_FURTHER = 0.4  # each further synonym, against the best
_ASIDE = 0.3  # a word from the sentences around the question
_FEW = 12  # up to this many documents, it is faster to ask for each than to filter

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Match:
    score: float  # the best has 1
    covered: float  # the share of the question that one passage holds, by rarity
    passage: int  # the best one


class Matches:
    """A section scores for the words anywhere in it, and again for those that stand together in one passage."""

    def __init__(self, store: Store, query: Query, terms: Sequence[str], entries: Sequence[Entry]) -> None:
        pairs = [" ".join(pair) for phrase in words.phrases(query.text) for pair in pairwise(words.tokens(phrase))]
        pairs = [pair for pair in pairs if words.STOP.isdisjoint(pair.split())][: len(terms)]
        weights = dict.fromkeys(query.asides, _ASIDE) | dict.fromkeys(pairs, _PAIR) | dict.fromkeys(terms, 1.0)
        synonyms = [phrase for concept in query.concepts for phrase in concept.find]
        self._size = sum(entry.sections for entry in entries)
        self._find(store, [*weights, *synonyms], [entry.id for entry in entries])

        by_passage, by_section = np.zeros(len(self._passages)), np.zeros(len(self._sections))
        for term, weight in weights.items():
            in_passages, in_sections = self._scores(term)
            by_passage += weight * in_passages
            by_section += weight * in_sections
        for concept in (concept for concept in query.concepts if concept.find):
            weight = _SYNONYM * (1 if query.concepts[concept] & set(map(words.singular, terms)) else _ASIDE)
            for total, each in zip(
                (by_passage, by_section), zip(*map(self._scores, concept.find), strict=True), strict=True
            ):
                total += weight * ((1 - _FURTHER) * np.max(each, axis=0) + _FURTHER * np.sum(each, axis=0))

        held, whole = np.zeros(len(self._passages)), 1e-9
        self.absent = []  # the terms that no passage holds, in the question's word or the vocabulary's
        for i, term in enumerate(terms):
            if self._straddles(terms, i):
                continue
            said = [phrase for c, own in query.concepts.items() if words.singular(term) in own for phrase in c.find]
            where = np.concatenate([self._where[phrase] for phrase in (term, *said)])
            held[where] += self._rarity(where)
            whole += self._rarity(where)
            self.absent += [term] * (not len(where))
        self._by_passage = by_passage
        self._total = by_section + np.maximum.reduceat(by_passage, self._first)
        self._covered = np.maximum.reduceat(held, self._first) / whole

    def best(self, fit: dict[int, float], count: int, covering: float, also: Sequence[int]) -> dict[int, Match]:
        """The best sections that cover so much of the question, given each document's fit; and those in `also`."""
        if not len(self._sections):
            return {}
        documents, document_of = np.unique(self._sections // SECTIONS, return_inverse=True)
        enough = self._covered >= covering
        weighted = self._total * np.array([fit[int(document)] for document in documents])[document_of] * enough
        chosen = np.union1d(np.argsort(-weighted, kind="stable")[:count], np.flatnonzero(np.isin(self._sections, also)))
        ends, top = (
            np.append(self._first[1:], len(self._passages)),
            self._total[np.argmax(weighted if weighted.any() else self._total)],
        )
        found = {}
        for i in chosen:
            passage = self._passages[self._first[i] + np.argmax(self._by_passage[self._first[i] : ends[i]])]
            found[int(self._sections[i])] = Match(self._total[i] / top, self._covered[i], int(passage % PASSAGES))
        return found

    def _find(self, store: Store, terms: list[str], documents: list[int]) -> None:
        found = {}
        for term, numbers in store.matches(terms, documents if len(documents) <= _FEW else None).items():
            array = np.array(numbers, dtype=np.int64)
            found[term] = array[np.isin(array // (PASSAGES * SECTIONS), documents)]
        self._passages = np.unique(np.concatenate([np.empty(0, np.int64), *found.values()]))
        self._sections, self._first, self._section_of = np.unique(
            self._passages // PASSAGES, return_index=True, return_inverse=True
        )
        self._where = {term: np.searchsorted(self._passages, numbers) for term, numbers in found.items()}

    def _straddles(self, terms: Sequence[str], i: int) -> bool:
        """Whether a pair of Chinese characters is only the end of one word and the start of the next."""
        if not 0 < i < len(terms) - 1 or not HAN.match(terms[i]) or terms[i] != terms[i - 1][-1] + terms[i + 1][0]:
            return False
        before, own, after = (len(self._where[term]) for term in terms[i - 1 : i + 2])
        return own < min(before, after)

    def _rarity(self, where: NDArray[np.intp]) -> float:
        count = int(np.count_nonzero(np.bincount(self._section_of[where])))
        return math.log(1 + (self._size - count + 0.5) / (count + 0.5))

    def _scores(self, term: str) -> tuple[Scores, Scores]:
        where = self._where[term]
        in_passages, rarity = np.zeros(len(self._passages)), self._rarity(where)
        in_passages[where] = rarity
        counts = np.bincount(self._section_of[where], minlength=len(self._sections))
        return in_passages, rarity * counts * 1.6 / (counts + 0.6)
