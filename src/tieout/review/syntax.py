"""The shape of one sentence: its clauses, and the part that each value plays in them."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from tieout.review.cues import CONNECTIVES
from tieout.review.mentions import Mention
from tieout.words import blank

P = ParamSpec("P")
T = TypeVar("T")
VALUES = ("figure", "citation")
_TOKEN = re.compile(r"[a-z]+|[\u3400-\u9fff;；]")
_NAMED = r"(?:\0++(?:'s|的)? ?)*"  # "from 2011's 4.5%"
_ABOUT = r"(?:(?:about|around|approximately|roughly|nearly|only|just|over|under) |[约仅])?\(?"
_WHOSE = r"(?:[\u3400-\u9fff\0]{1,12}的)?"  # 从年初的
_FROM = re.compile(
    rf"(?:\bfrom (?:(?:an?|the|its) (?:[\w-]+ ){{1,3}}of )?|[从由自较]{_WHOSE}){_NAMED}{_ABOUT}$",
    re.IGNORECASE,
)
_TO = re.compile(rf"(?:\bto (?:(?:an?|the) (?:[\w-]+ ){{1,3}}of )?|[至到]{_WHOSE}){_NAMED}{_ABOUT}$")
_AT = re.compile(rf"(?:\b(?:at|reached|reaching|hit) |[为达于]){_ABOUT}$")
_CONTRAST = re.compile(
    rf"(?:\b(?:against|versus|vs\.?|compared (?:with|to)|than|after|following) (?:(?:[\w-]+ ){{1,6}}of |the )?|[对比])"
    rf"{_NAMED}{_ABOUT}$"
)
_RESTATED = re.compile(r"[^,，]{0,30}, or |\)? ?(?:or |\()|，即|（")
_GAP_BEFORE = re.compile(
    r"(?:\b(?:difference|gap|spread|lead|advantage) (?:of|was|is)(?: [a-z]+)? "
    r"|(?:差距|相差|高出|低出?|多出|领先|落后)[为达了]?)$"
)
_GAP_AFTER = re.compile(
    r" (?:(?:higher|lower|more|less|better|worse|deeper|shallower)(?= than| in| on|[,.;)]|$)"
    r"|(?:ahead|behind|above|below|gap|lead|short of)\b)"
)


def once(function: Callable[Concatenate["Syntax", P], T]) -> Callable[Concatenate["Syntax", P], T]:
    """Remembers what it works out about a sentence, since every value asks the same of its neighbours."""

    def remembered(s: "Syntax", /, *args: P.args, **options: P.kwargs) -> T:
        if (key := (function, *args)) not in s.memo:
            s.memo[key] = function(s, *args, **options)
        return cast(T, s.memo[key])

    return remembered


class Syntax:
    def __init__(self, text: str, mentions: list[Mention]) -> None:
        self.text, self.mentions = text, mentions
        self._kinds: dict[tuple[str, ...], list[Mention]] = {}
        self.values = self.of(*VALUES)
        self._ends = [value.end for value in self.values]
        self.memo: dict[object, Any] = {}
        self.wording = blank(text, [(m.start, m.end) for m in self.values])  # "$5,574" has no comma of the sentence's
        self.unnamed = blank(text, [(m.start, m.end) for m in self.of("entity", "period")])
        self._unknown = blank(text, [(m.start, m.end) for m in mentions if m.kind not in ("stray", "break")]).lower()

    def of(self, *kinds: str, start: int = 0, end: int | None = None) -> list[Mention]:
        if (found := self._kinds.get(kinds)) is None:
            found = self._kinds[kinds] = [m for m in self.mentions if m.kind in kinds]
        if not found or (not start and end is None):
            return found
        limit = len(self.text) if end is None else end
        return [m for m in found if m.start >= start and m.end <= limit]

    def written(self, at: Mention) -> str:
        return self.text[at.start : at.end].strip()

    def clause(self, at: Mention, *edges: str) -> tuple[int, int]:
        """The stretch around a mention that reaches to the nearest break, or mention of a kind in `edges`."""
        start, end = 0, len(self.text)
        for edge in self.of("break", *edges):
            if edge.end <= at.start:
                start = edge.end
            elif edge.start >= at.end:
                return start, edge.start
        return start, end

    def previous(self, at: Mention) -> Mention | None:
        count = bisect_right(self._ends, at.start)
        return self.values[count - 1] if count else None

    def following(self, at: Mention) -> Mention | None:
        later = self.of(*VALUES, start=at.end)
        return later[0] if later else None

    def lead(self, at: Mention) -> str:
        """The words just before a mention, with names and periods blanked out."""
        return self.unnamed[max(0, at.start - 70) : at.start]

    def joined(self, left: Mention, right: Mention) -> bool:
        """Whether nothing between the two could start a statement about something else."""
        return CONNECTIVES.issuperset(_TOKEN.findall(self._unknown, left.end, right.start))

    def governs(self, word: Mention, value: Mention) -> bool:
        """Whether "rose" or "loss" is said of this value, rather than only near it."""
        if word.start > value.start:
            return True
        previous = self.previous(value)
        if previous and previous.start > word.start:  # "Apple rose 32.6% and Microsoft 5.8%"
            is_next = self.joined(previous, value) and not self.of("comparison", start=previous.end, end=value.start)
            return is_next and self.governs(word, previous)
        colon = max(self.text.find(mark, word.end, value.start) for mark in ":：")
        if self.of("comparison", start=word.end, end=value.start) or (
            colon >= 0 and self.of("metric", start=colon, end=value.start) and self.is_from(value)
        ):
            return False
        is_near = (
            not self.of("break", start=word.end, end=value.start) and self.text.count(" ", word.end, value.start) < 6
        )
        return is_near or self.joined(word, value)

    @once
    def is_from(self, value: Mention) -> bool:
        return bool(_FROM.search(self.lead(value)))

    @once
    def is_to(self, value: Mention) -> bool:
        return bool(_TO.search(self.lead(value))) and not self.is_contrast(value)

    @once
    def is_contrast(self, value: Mention) -> bool:
        """ "against 5.8%" is another company's figure, or another period's."""
        return bool(self.previous(value) and _CONTRAST.search(self.lead(value)))

    @once
    def is_level(self, value: Mention) -> bool:
        """ "rose to $532" gives a level, where "rose $127" gives a change."""
        return self.is_from(value) or self.is_to(value) or self.is_contrast(value) or bool(_AT.search(self.lead(value)))

    @once
    def restates(self, value: Mention) -> Mention | None:
        """The value that this one puts another way, as in "$14 million, or 1%"."""
        before = self.previous(value)
        return before if before and _RESTATED.fullmatch(self.text, before.end, value.start) else None

    def destination(self, value: Mention) -> Mention | None:
        """For the X of "from X to Y", "to Y from X" or "Y, up from X", the Y."""
        if not self.is_from(value):
            return None
        before, after = self.previous(value), self.following(value)
        has_arrived = (
            before
            and self.is_to(before)
            and not self.of("break", "metric", "direction", start=before.end, end=value.start)
        )
        if after and self.is_to(after) and not has_arrived and not self.of("break", start=value.end, end=after.start):
            return after
        return before and (self.restates(before) or before)

    @once
    def is_difference(self, at: Mention) -> bool:
        """Whether a value is said to be the gap between two others."""
        before, start = self.text[max(0, at.start - 40) : at.start], self.clause(at, "direction")[0]
        compared = self.of("comparison", start=start, end=at.start)
        if compared and re.search(r"\bby(?: [a-z]+)? $|[高深浅多少]了?$", before):
            return True
        return bool(_GAP_BEFORE.search(before) or (_GAP_AFTER.match(self.text, at.end) and not self.is_level(at)))
