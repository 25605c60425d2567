"""Rank passages."""

from collections import Counter

from tieout.evidence import Passage
from tieout.knowledge import words
from tieout.knowledge.documents import Section, split
from tieout.knowledge.store import PASSAGES, SECTIONS, Entry, Store
from tieout.knowledge.vectors import Vectors
from tieout.language import detect


def gist(section: Section) -> str:
    return f"{section.title}\n{section.text}"


def search(store: Store, vectors: Vectors, entries: list[Entry], query: str, k: int) -> list[Passage]:
    terms = words.terms(query)
    near = vectors.nearest(query, [entry.key for entry in entries], 50)
    counts = Counter(n for found in store.matches(terms, None) for n in found)
    scores = {n // PASSAGES: near.get(n // PASSAGES, 0) for n, c in counts.items() if c >= 0.75 * len(terms)}
    scores |= {n: 1 + near.get(n, 0) for n in store.headed(words.phrases(query))}
    files = {entry.id: entry.document.file for entry in entries}
    hits = [
        Passage(file=files[n // SECTIONS], title=s.title, text=split(s.text)[0], score=scores[n])
        for n, s in store.fetch([n for n in scores if n // SECTIONS in files]).items()
    ]
    return sorted(hits, key=lambda hit: (detect(hit.text) != detect(query), -hit.score))[:k]
