"""Finding known phrases in English and Chinese text, and what is left over."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Generic, TypeVar

from tieout.language import HAN

T = TypeVar("T")
WORD = re.compile(r"\^?[A-Za-z0-9](?:[A-Za-z0-9&=]|[.\-](?=[A-Za-z0-9]))*|[\u3400-\u9fff]+")
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)  # str.lower can change a text's length
_START = re.compile(r"[a-z0-9]+|[^\s\0]")
_ENDS = re.compile(r"(?<=[\u3400-\u9fff])|s?(?![a-z0-9])")


class Lexicon(Generic[T]):
    """Phrases and what each means. The longest match wins; letter case and a plural "s" do not matter."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {phrase.translate(_LOWER): meaning for phrase, meaning in meanings.items() if phrase}
        # Phrases are looked up by their first word, so that the time does not grow with their number.
        lengths: dict[str, set[int]] = {}
        for phrase in self._meanings:
            if first := _START.match(phrase):
                lengths.setdefault(first[0].rstrip("s"), set()).add(len(phrase))
        self._lengths = {first: sorted(each, reverse=True) for first, each in lengths.items()}

    def find(self, text: str) -> Iterator[tuple[int, int, T]]:
        text, done = text.lower() if text.isascii() else text.translate(_LOWER), 0
        for first in _START.finditer(text):
            if not (lengths := self._lengths.get(first[0].rstrip("s"))):
                continue
            start = first.start()
            for length in lengths if start >= done else ():
                phrase = text[start : start + length]
                if phrase in self._meanings and (end := _ENDS.match(text, start + len(phrase))):
                    done = end.end()
                    yield start, done, self._meanings[phrase]
                    break


@cache
def _ordinary() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("ordinary.txt").read_text("utf-8").split())


@cache
def _ordinary_chinese() -> Lexicon[None]:
    return Lexicon(dict.fromkeys(word for word in _ordinary() if HAN.search(word)))


@lru_cache(maxsize=50_000)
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
    if not spans:
        return text
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def unusual_words(text: str) -> list[re.Match[str]]:
    """The words, and runs of Chinese characters, that are not ordinary."""
    if not text.isascii():
        text = blank(text, [(start, end) for start, end, _ in _ordinary_chinese().find(text)])
    return [m for m in WORD.finditer(text) if (len(m[0]) > 1 if HAN.match(m[0]) else not is_ordinary(m[0]))]
