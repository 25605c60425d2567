"""The task card: the contract that every task's output is checked against."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from pydantic import BaseModel

from tieout.language import Language, in_language
from tieout.periods import Period
from tieout.words import Lexicon, is_ordinary


class Subject(BaseModel, frozen=True):
    """A security or company. `symbol` is the `entity` of its facts."""

    symbol: str
    names: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return in_language(self.names) or self.symbol


class Names:
    """Finds subjects in text by any name or symbol."""

    def __init__(self, subjects: Iterable[Subject]) -> None:
        self._subjects: dict[str, Subject] = {}
        for subject in subjects:
            known = self._subjects.get(subject.symbol, subject)
            names = tuple(dict.fromkeys(known.names + subject.names))
            self._subjects[subject.symbol] = known.model_copy(update={"names": names})
        # Of two subjects with one name, the one given first wins.
        pairs = [(name, s.symbol) for s in self._subjects.values() for name in (s.symbol, *s.names)]
        self._lexicon = Lexicon({name.lower(): (name, symbol) for name, symbol in reversed(pairs)})

    def name(self, symbol: str) -> str:
        return self._subjects[symbol].name if symbol in self._subjects else symbol

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each subject is named, and its symbol."""
        for start, end, (name, symbol) in self._lexicon.find(text):
            # "ALL" and "Gap" are companies; "all" and "gap" are not.
            is_word = name.isascii() and is_ordinary(name)
            if text[start:end] == name or (not is_word and len(name) == end - start):
                yield start, end, symbol


class Question(BaseModel, frozen=True):
    text: str
    needs: Literal["figures", "passages", "neither"]
    metrics: tuple[str, ...] = ()


class Card(BaseModel, frozen=True):
    request: str
    as_of: date
    language: Language = "en"
    subjects: tuple[Subject, ...] = ()
    periods: tuple[Period, ...] = ()
    questions: tuple[Question, ...] = ()
    criteria: tuple[str, ...] = ()
    asks_advice: bool = False
