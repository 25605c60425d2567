"""The task card: the contract that every task's output is checked against."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from tieout.language import HAN, Language, current
from tieout.periods import Period


class Subject(BaseModel, frozen=True):
    """A security or company. `symbol` is the `entity` of its facts."""

    symbol: str
    names: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Its first name in the run's language, else any name, else the symbol."""
        fitting = (name for name in self.names if bool(HAN.search(name)) == (current.get() == "zh"))
        return next(fitting, self.names[0] if self.names else self.symbol)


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
