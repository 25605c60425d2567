"""The task card: the contract that every task's output is checked against."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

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
        found = []
        for start, end, (name, symbol) in self._lexicon.find(text):
            # "ALL" and "Gap" are companies; "all" and "gap" are not.
            is_word = name.isascii() and is_ordinary(name)
            if text[start:end] == name or (not is_word and len(name) == end - start):
                found.append(
                    (start, end, symbol, name == symbol != text[start:end] and text[start + 1 : end].islower())
                )
        # A ticker in small letters may be a word: it is one in "the cost of", or beside a name that leaves no doubt.
        has_sure = not all(is_small for *_, is_small in found)
        for start, end, symbol, is_small in found:
            if not is_small or not (
                has_sure or text.startswith(" of ", end) or text.endswith((" a ", "the "), 0, start)
            ):
                yield start, end, symbol


class Calculation(BaseModel, frozen=True):
    """A measure that the request defines, or makes from others. With no formula, code could not follow it."""

    name: str
    formula: str = ""
    unit: Literal["fraction", "pp", "x", "days"] | None = None
    spans: bool = False  # it gives one figure for a run of years, as an average does, and not one for each


class Question(BaseModel, frozen=True):
    text: str
    needs: Literal["figures", "passages", "neither"]
    metrics: tuple[str, ...] = ()
    calculation: Calculation | None = Field(default=None, exclude_if=lambda value: value is None)

    @property
    def measures(self) -> tuple[str, ...]:
        """The `metric` of each fact that would answer it."""
        return (self.calculation.name,) if self.calculation else self.metrics


class Card(BaseModel, frozen=True):
    request: str
    as_of: date
    language: Language = "en"
    subjects: tuple[Subject, ...] = ()
    periods: tuple[Period, ...] = ()
    questions: tuple[Question, ...] = ()
    criteria: tuple[str, ...] = ()
    asks_advice: bool = False
    said: str = ""  # the user's own words, where `request` spells out a follow-up or a preference
    recalled: tuple[str, ...] = ()  # from the user's memory: context, and never evidence
    holdout: Period | None = None  # out of sample: set aside before any rule is tried
    cost_bps: float | None = Field(default=None, exclude_if=lambda value: value is None)  # no trial may assume less

    @property
    def benchmark(self) -> Subject | None:
        """What a relative measure, such as beta, is taken against: an index, else the subject named last."""
        indexes = [subject for subject in self.subjects if subject.symbol.startswith("^")]
        return (indexes or self.subjects)[-1] if len(self.subjects) > 1 else None

    def following(self, opening: "Card") -> "Card":
        """With what the run's opening card recalled, which is not a planner's to change."""
        return self.model_copy(update={"said": opening.said, "recalled": opening.recalled})
