"""Finding known phrases in English and Chinese text, and what is left over."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from tieout.language import HAN

T = TypeVar("T")
WORD = re.compile(r"\^?[A-Za-z0-9](?:[A-Za-z0-9&=]|[.\-](?=[A-Za-z0-9]))*|[\u3400-\u9fff]+")


class Lexicon(Generic[T]):
    """Phrases and what each means. The longest match wins; letter case and a plural "s" do not matter."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {phrase.lower(): meaning for phrase, meaning in meanings.items() if phrase}
        phrases = sorted(self._meanings, key=len, reverse=True)
        latin = "|".join(re.escape(phrase) for phrase in phrases if not HAN.search(phrase)) or "(?!)"
        han = "|".join(re.escape(phrase) for phrase in phrases if HAN.search(phrase)) or "(?!)"
        self._pattern = re.compile(rf"({han})|(?<![a-z0-9])({latin})s?(?![a-z0-9])", re.IGNORECASE | re.ASCII)

    def find(self, text: str) -> Iterator[tuple[int, int, T]]:
        for match in self._pattern.finditer(text):
            if (phrase := (match[1] or match[2]).lower()) in self._meanings:
                yield match.start(), match.end(), self._meanings[phrase]


@cache
def _ordinary() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("ordinary.txt").read_text("utf-8").split())


@cache
def _ordinary_chinese() -> Lexicon[None]:
    return Lexicon(dict.fromkeys(word for word in _ordinary() if HAN.search(word)))


def is_ordinary(word: str) -> bool:
    """Whether an English word is of the everyday kind that names no company and no measure."""
    word = word.lower()
    if "-" in word:
        return all(map(is_ordinary, word.split("-")))
    stems = {word, re.sub("ie[sd]$", "y", word), re.sub(r"(.)\1(?:ed|ing|er|est)$", r"\1", word)}
    for suffix in ("s", "es", "ed", "ing", "er", "est"):
        if word.endswith(suffix) and len(word) > len(suffix) + 2:
            stems |= {word.removesuffix(suffix), word.removesuffix(suffix) + "e"}
    return len(word) < 2 or word.isdigit() or not stems.isdisjoint(_ordinary())


def blank(text: str, spans: list[tuple[int, int]]) -> str:
    """`text` with the spans blanked out and every position kept."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def unusual_words(text: str) -> list[re.Match[str]]:
    """The words, and runs of Chinese characters, that are not ordinary."""
    text = blank(text, [(start, end) for start, end, _ in _ordinary_chinese().find(text)])
    return [m for m in WORD.finditer(text) if (len(m[0]) > 1 if HAN.match(m[0]) else not is_ordinary(m[0]))]
