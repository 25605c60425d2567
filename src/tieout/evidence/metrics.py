"""The vocabulary of measures, from a desk's `metrics.yaml`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from tieout.language import in_language, say
from tieout.words import Lexicon


class Metric(BaseModel, frozen=True, extra="forbid"):
    words: tuple[str, ...] = ()
    tool: str | None = None
    any_of: tuple[str, ...] = ()
    all_of: tuple[str, ...] = ()
    change: bool = False
    growth: str | None = None
    earlier: str | None = None
    magnitude: bool = False
    relative: bool = False
    better: Literal["higher", "lower"] | None = None


class Metrics(dict[str, Metric]):
    """A measure that is not listed, such as one from a user's tool, is known by its own name."""

    def __missing__(self, name: str) -> Metric:
        return Metric(words=(name.replace("_", " "), name))

    def label(self, name: str) -> str:
        if name.endswith("_gap") and name not in self:
            return say("gap in {}", "{}之差").format(self.label(name.removesuffix("_gap")))
        return in_language(self[name].words) or name.replace("_", " ")

    def members(self, name: str) -> tuple[str, ...]:
        """The measures that can answer to `name`, the best first."""
        return self[name].any_of or (name,)

    def including(self, names: Iterable[str]) -> "Metrics":
        extra = {name: self[name] for name in names if name not in self and not name.endswith("_gap")}
        return Metrics(extra | self) if extra else self

    @cached_property
    def lexicon(self) -> Lexicon[str]:
        return Lexicon({word: name for name, metric in self.items() for word in metric.words})
