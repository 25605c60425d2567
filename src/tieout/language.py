"""The language in which code writes its own sentences: English or Chinese."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Language = Literal["en", "zh"]
HAN = re.compile(r"[\u3400-\u9fff]")

current: ContextVar[Language] = ContextVar("language", default="en")


def detect(text: str) -> Language:
    """Chinese if most words are. "Compare 茅台 and Apple" is English; "比较 AAPL 和 MSFT" is Chinese."""
    characters = len(HAN.findall(text))
    return "zh" if characters and characters / 2 >= len(re.findall(r"\b[a-z]{2,}\b", text, re.ASCII)) else "en"


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def say(english: str, chinese: str) -> str:
    """Whichever of the two is in the run's language. A new thread needs `contextvars.copy_context()`."""
    return chinese if current.get() == "zh" else english


def in_language(names: Sequence[str]) -> str:
    """The first name in the run's language, else the first of all, else nothing."""
    fitting = (name for name in names if bool(HAN.search(name)) == (current.get() == "zh"))
    return next(fitting, names[0] if names else "")


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return say(", ", "、").join(items[:-1]) + say(" and ", "和") + items[-1]
