"""Which company, measure and period each part of a sentence is about."""

import re
from dataclasses import dataclass, replace
from typing import Any

from tieout.periods import Period
from tieout.review.mentions import Mention

_AND = re.compile(r"\s*(?:'s)?\s*(?:,|,? ?and|&|、|和|与|及|/)\s*(?:the |an? )?")
_NEXT_IN_RUN = re.compile(r"\s*(?:,|,? ?and|、|和|与|及|对|比|/|to|vs\.?|versus|against|compared (?:with|to))\s*")
_OWNER_FOLLOWS = re.compile(
    r"(?: (?:return|gain|loss|volatility|drawdown))? (?P<word>for|at|from|by|of|(?:post|record)ed by) (?:the )?| ?[(（]"
)
_OWNS = re.compile(r"'s?\b|' |的|,? (?:which|whose|who)\b| ?[(（:：]| at\b|，?(?:后者|其)")
_METRIC_FOLLOWS = re.compile(r" ?(?:的|(?:in|of|on an?|annuali[sz]ed|annual) )?")
_WHEN = re.compile(
    r"(?:\b(?:in|for|during|over|on|of|at|by|from|between|through|since|across)(?: the| calendar)?|[(（]) ?$"
)
_PRONOUN = re.compile(r"\b(?:it|its|the (?:stock|shares|company))\b|其(?![中他])|该股|该公司|它", re.IGNORECASE)
_GAP_BEFORE = re.compile(
    r"(?:\b(?:difference|gap|spread|lead|advantage) (?:of|was|is)(?: [a-z]+)? |(?:差距|相差|高出|低出?|多出)[为达了]?)$"
)
_GAP_AFTER = re.compile(r" (?:higher|lower|more|less|better|worse|ahead|behind|deeper|above|below|gap|lead)\b")
UNKNOWN = "?"  # a measure that the vocabulary does not have


@dataclass(frozen=True)
class Topic:
    """What is being spoken of. A sentence inherits it from its heading, its table and the sentence before."""

    entities: tuple[str, ...] = ()
    metric: str | None = None
    period: Period | None = None
    direction: Mention | None = None


class Reading:
    """One sentence. Each rule prefers refusing a clumsy true sentence to passing a false one."""

    def __init__(self, text: str, mentions: list[Mention], inherited: Topic, subjects: tuple[str, ...]) -> None:
        self.text, self.mentions, self.inherited, self.subjects = text, mentions, inherited, subjects
        self.values = self.of("figure", "citation")
        self._run_topics: dict[int, Topic] = {}
        self._bind_runs()

    def of(self, *kinds: str, start: int = 0, end: int | None = None) -> list[Mention]:
        limit = len(self.text) if end is None else end
        return [m for m in self.mentions if m.kind in kinds and m.start >= start and m.end <= limit]

    def clause(self, at: Mention, *edges: str) -> tuple[int, int]:
        """The stretch around a mention that reaches to the nearest break, or mention of a kind in `edges`."""
        before, after = self.of("break", *edges, end=at.start), self.of("break", *edges, start=at.end)
        return before[-1].end if before else 0, after[0].start if after else len(self.text)

    def topic(self, at: Mention) -> Topic:
        return self._run_topics.get(at.start) or Topic(self.entities(at), *self._measure(at))

    def _measure(self, at: Mention) -> tuple[str | None, Period | None, Mention | None]:
        metric, direction = self._metric(at)
        return metric, self.period(at), direction

    def entities(self, at: Mention) -> tuple[str, ...]:
        """Several where the words are said of each: "Apple and Microsoft rose"."""
        before, after = self.of("entity", end=at.start), self.of("entity", start=at.end)
        earlier_values = self.of("figure", "citation", end=at.start)
        since = earlier_values[-1].end if earlier_values else 0
        start, end = self.clause(at)
        if at in self.values and after and (link := _OWNER_FOLLOWS.fullmatch(self.text, at.end, after[0].start)):
            is_new = not before or before[-1].start < since
            if link["word"] == "for" or (is_new and link["word"]) or self.text[after[0].end :].startswith((")", "）")):
                return (after[0].value,)
        everyone = self.of("all", "none", start=max(start, before[-1].end if before else 0), end=at.start)
        if everyone and (not before or before[-1].start < start or len(self._listed(before)) > 1):
            named = tuple(dict.fromkeys(m.value for m in before))
            return named if len(named) > 1 else self.subjects
        if not before:
            # "At 32.6%, Apple's return ...", but not "It returned 32.6%, ahead of Microsoft".
            ahead = [m for m in after if not m.is_object]
            if ahead and not (
                self.inherited.entities and _PRONOUN.search(self.text, 0, at.start) and ahead[0].start > end
            ):
                return (ahead[0].value,)
            return self.inherited.entities
        nearest = before[-1]
        if nearest.is_object and not self._owns(nearest, at, since):
            subjects = [m for m in before if not m.is_object]
            return self._listed(subjects) if subjects else self.inherited.entities
        return self._listed(before)

    def _owns(self, entity: Mention, at: Mention, since: int) -> bool:
        """Whether a company named as the other side of a comparison has words of its own here."""
        has_own_clause = since <= entity.end and re.match(
            ",? (?:which|whose|who)|，(?:后者|其)", self.text[entity.end :]
        )
        if self.of("break", start=max(since, entity.end), end=at.start) and not has_own_clause:
            return False
        if since > entity.end and re.search(r"\bwith\b", self.text[since : at.start]):
            return False
        if at.kind == "comparison" and not re.match(r",? (?:which|whose)", self.text[entity.end :]):
            return False
        return bool(_OWNS.match(self.text, entity.end))

    def _listed(self, entities: list[Mention]) -> tuple[str, ...]:
        group = [entities[-1]]
        for other in reversed(entities[:-1]):
            gap = self.text[other.end : group[0].start]
            is_listed = (
                _AND.fullmatch(gap) and other.is_object == group[0].is_object and (len(group) > 1 or gap != ", ")
            )
            owns_previous = re.search(r"(?:\bfor|\bat|\bfrom) $", self.text[: other.start]) and self.of(
                "figure", "citation", end=other.start
            )
            if not is_listed or owns_previous:
                break
            group.insert(0, other)
        return tuple(dict.fromkeys(m.value for m in group))

    def _metric(self, at: Mention) -> tuple[str | None, Mention | None]:
        """The measure, and the word that gives its direction."""
        start, end = self.clause(at, "figure", "citation")
        following = self.of("metric", "direction", "stray", start=at.end, end=end)
        adjacent = (
            following[0] if following and _METRIC_FOLLOWS.fullmatch(self.text, at.end, following[0].start) else None
        )
        if adjacent and adjacent.kind == "stray" and at in self.values:
            unit = self.text[at.end : adjacent.start].strip() in ("of", "in") or len(following) == 1
            if (
                unit
                and not adjacent.value.endswith(("ly", "ing", "ed"))
                and not self.of("metric", start=start, end=at.start)
            ):
                return UNKNOWN, None
        said = self.of("metric", "direction", start=start, end=at.start) + ([at] if at.kind == "direction" else [])
        said += [adjacent] if adjacent and adjacent.kind != "stray" else []
        own = bool(said)
        if not own:  # "Apple rose 32.6% and Microsoft 5.8%"
            earlier = self.of("figure", "citation", "metric", "direction", "comparison", end=at.start)
            earlier = [m for m in earlier if m.kind != "comparison" or m.value.merit or m.value.metric]
            if earlier and earlier[-1] in self.values:
                previous = self.topic(earlier[-1])
                return UNKNOWN if self._has_strays(start, at) else previous.metric, previous.direction
            said = earlier[-1:]
        directions = [m for m in said if m.kind == "direction"]
        direction = directions[-1] if directions else None
        qualifiers = [m for m in self.of("metric", start=start, end=end) if m.qualifies]
        named = [m.value for m in said if m.kind == "metric"]
        if qualifiers and (not named or named[-1] in ("return", "price")):
            return qualifiers[0].value, direction
        if named and own:
            is_other = named[-1] in ("return", "price") and self._has_strays(said[-1].end, at, subject_only=True)
            return UNKNOWN if is_other else named[-1], direction
        if self._has_strays(start, at):
            return UNKNOWN, direction
        implied = [m.value.metric or "return" for m in said if m.kind == "comparison"]
        if found := named or implied:
            return found[-1], direction
        later = [m.value for m in self.of("metric", start=at.end)] if not (said or start) else []
        return (later[0] if later and not self.inherited.metric else None if own else self.inherited.metric), direction

    def _has_strays(self, start: int, at: Mention, subject_only: bool = False) -> bool:
        """Whether an unknown noun, as in "its headcount rose", may be what the figure measures."""
        for stray in self.of("stray", start=start, end=at.start):
            is_noun = re.match(
                r" (?:rate )?(?:was|were|is|are|of|at|stood|rose|fell|grew)\b|[为是达]", self.text[stray.end :]
            )
            is_adverb = stray.value.endswith("ly") or re.search(r"\ban? $", self.text[: stray.start])
            if is_noun or not (subject_only or is_adverb):
                return True
        return False

    def period(self, at: Mention) -> Period | None:
        end = self.clause(at, "figure", "citation", "entity")[1] if at in self.values else self.clause(at, "entity")[1]
        after = [m for m in self.of("period", start=at.end) if self._says_when(m) and not self._is_baseline(m)]
        if after and after[0].end <= end:
            return after[0].value  # type: ignore[no-any-return]
        before = [
            m for m in self.of("period", end=at.start) if not self._is_baseline(m) or m.start >= self.clause(at)[0]
        ]
        if before:
            return before[-1].value  # type: ignore[no-any-return]
        if after and not re.search("[,;，；]", self.text[at.end : after[0].start]):
            return after[0].value  # type: ignore[no-any-return]
        trailing = (
            after
            and not self.of("figure", "citation", start=after[0].start)
            and self.text[: after[0].start].endswith((", in ", ", for "))
        )
        return after[0].value if trailing else self.inherited.period

    def _says_when(self, period: Mention) -> bool:
        words = self.text[period.start : period.end].lower()
        return bool(_WHEN.search(self.text[max(0, period.start - 20) : period.start])) or (
            words.isascii() and not words[-1].isdigit()
        )

    def _is_baseline(self, period: Mention) -> bool:
        """ "up 2% from 2011" and "higher than in 2011" are not about 2011."""
        span: Period = period.value
        lead = self.text[max(0, period.start - 20) : period.start]
        is_named = span.year is not None and re.search(r"\b(?:from|on) $", lead)
        return bool(is_named or re.search(r"(?:\b(?:than(?: in)?|compared (?:with|to)|versus|vs\.?) |[比较于])$", lead))

    def _bind_runs(self) -> None:
        """Pair "32.6% and 5.8%" with as many companies, measures or periods, in their order."""
        runs: list[list[Mention]] = []
        for value in self.values:
            if runs and _NEXT_IN_RUN.fullmatch(self.text, runs[-1][-1].end, value.start):
                runs[-1].append(value)
            else:
                runs.append([value])
        since = 0
        for run in runs:
            if len(run) > 1 and not re.search(r"(?:\bfrom|[从由]) ?$", self.text[: run[0].start]):
                self._bind_run(run, since)
            since = run[-1].end

    def _bind_run(self, run: list[Mention], since: int) -> None:
        first, last = run[0], run[-1]
        end = self.clause(last, "figure", "citation")[1]

        def distinct(kind: str, start: int, stop: int) -> list[Any]:
            return list(dict.fromkeys(m.value for m in self.of(kind, start=start, end=stop)))

        base = replace(self.topic(first), period=self.period(last))
        owners = self.of("entity", start=last.end, end=end)
        if len(owners) == 1 and _OWNER_FOLLOWS.fullmatch(self.text, last.end, owners[0].start):
            return  # "32.6% against 5.8% for Microsoft"
        entities = distinct("entity", 0, first.start)
        others = [symbol for symbol in self.subjects if symbol not in base.entities]
        options: list[tuple[str, list[Any]]] = [
            ("entities", distinct("entity", last.end, end)),
            ("period", distinct("period", since, end)),
            ("entities", distinct("entity", since, first.start)),
            ("metric", distinct("metric", since, first.start)),
            ("entities", entities),
            ("entities", [*base.entities, *others] if len(entities) == 1 else []),
            ("entities", list(self.inherited.entities) if not entities else []),
        ]
        for name, values in options:
            if len(values) == len(run):
                for at, value in zip(run, values, strict=True):
                    change: dict[str, Any] = {name: (value,) if name == "entities" else value}
                    self._run_topics[at.start] = replace(base, **change)
                return

    def is_difference(self, at: Mention) -> bool:
        """Whether a figure is said to be the gap between two others."""
        before, start = self.text[: at.start], self.clause(at, "figure", "citation")[0]
        if re.search(r"\bby(?: [a-z]+)? $", before) and self.of("comparison", start=start, end=at.start):
            return True
        return bool(_GAP_BEFORE.search(before[-40:]) or _GAP_AFTER.match(self.text, at.end))

    def speaks_of_someone(self, at: Mention) -> bool:
        return bool(self.of("entity", "all", "none", end=self.clause(at)[1]) or _PRONOUN.search(self.text, 0, at.start))
