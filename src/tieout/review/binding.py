"""Which company, measure and period each part of a sentence is about, and how firmly the words say so."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tieout.periods import Period
from tieout.review import timing
from tieout.review.mentions import Mention
from tieout.review.syntax import VALUES, Syntax

_AND = re.compile(r"\s*(?:'s)?\s*(?:,|,? ?and|&|、|和|与|及|/)\s*(?:the |an? )?")
_NEXT_IN_RUN = re.compile(r"\s*(?:,|,? ?and|、|和|与|及|对|比|/|to|vs\.?|versus|against|,? ?compared (?:with|to))\s*")
_OWNER_FOLLOWS = re.compile(
    r"(?: (?:return|gain|loss|volatility|drawdown))?"
    r" (?P<word>for|at|from|by|of|in|(?:post|record)ed by) (?:the )?| ?[(（]"
)
_OWNS = re.compile(r"'s?\b|' |的|,? (?:which|whose|who)\b| ?[(（:：]| at\b|，?(?:后者|其)")
_METRIC_FOLLOWS = re.compile(r"[)）]? ?(?:的|(?:in|of|from|on an?|annuali[sz]ed|annual) )?")
_PREDICATE = re.compile(r" (?:was|were|is|are|stood|came)\b")
PRONOUN = re.compile(r"\b(?:it|its|the (?:stock|shares|company))\b|其(?![中他])|该股|该公司|它", re.IGNORECASE)
UNKNOWN = "?"  # a measure that the vocabulary does not have


@dataclass(frozen=True)
class Topic:
    """What is being spoken of. A sentence inherits it from its heading, its table and the sentence before."""

    entities: tuple[str, ...] = ()
    metric: str | None = None
    period: Period | None = None
    direction: Mention | None = None
    firm: frozenset[str] = frozenset()  # which of "entities", "metric" and "period" are said, rather than inferred
    is_baseline: bool = False  # "from X": the reading before that of `period`
    named: tuple[str, ...] = ()  # everyone in the sentence before, in order


class Reading(Syntax):
    def __init__(self, text: str, mentions: list[Mention], inherited: Topic, subjects: tuple[str, ...]) -> None:
        super().__init__(text, mentions)
        self.inherited, self.subjects = inherited, subjects
        self._topics: dict[int, Topic] = {}
        since = 0
        for run in self._runs():
            if len(run) > 1 and not self.is_from(run[0]):
                self._bind_run(run, since)
            for value in run:  # in order, since each may carry on from the one before
                self.topic(value)
            since = run[-1].end

    def topic(self, at: Mention) -> Topic:
        if at.start not in self._topics:
            self._topics[at.start] = self._bind(at)
        return self._topics[at.start]

    def speaks_of_someone(self, at: Mention) -> bool:
        return bool(self.of("entity", "all", "none", end=self.clause(at)[1]) or PRONOUN.search(self.text, 0, at.start))

    def _bind(self, at: Mention) -> Topic:
        (entities, is_owned), (metric, direction, is_named) = self._entities(at), self._metric(at)
        if at.kind not in VALUES:
            when = timing.of_word(self, at, self.inherited.period)
        elif (restated := self.restates(at)) and not self.of("period", start=at.end, end=self.clause(at, *VALUES)[1]):
            other = self.topic(restated)
            when = timing.When(other.period, False, other.is_baseline)
        else:
            previous = self.previous(at)
            is_same = previous and self.topic(previous).entities == entities and len(self.subjects) < 2
            is_dated = previous and self.topic(previous).entities == entities and self.of("period")
            is_alike = previous and (not is_named or self.topic(previous).metric in (metric, UNKNOWN))
            is_baseline = self.is_from(at) or bool((is_same or is_dated) and is_alike and self.is_contrast(at))
            when = timing.of_value(self, at, self.inherited.period, is_baseline)
        said = {"entities": is_owned, "metric": is_named, "period": when.is_firm}
        if when.period is self.inherited.period and not self.of("period") and not when.is_baseline:
            said["period"] = "period" in self.inherited.firm
        firm = frozenset(name for name, is_said in said.items() if is_said)
        return Topic(entities, metric, when.period, direction, firm, when.is_baseline)

    def _entities(self, at: Mention) -> tuple[tuple[str, ...], bool]:
        """Several where the words are said of each: "Apple and Microsoft rose"."""
        before, after = self.of("entity", end=at.start), self.of("entity", start=at.end)
        previous = self.previous(at)
        since, is_value = previous.end if previous else 0, at.kind in VALUES
        start, end = self.clause(at)
        if is_value and after and (link := _OWNER_FOLLOWS.fullmatch(self.text, at.end, after[0].start)):
            is_new = not before or before[-1].start < since
            if link["word"] == "for" or (is_new and link["word"]) or self.text[after[0].end :].startswith((")", "）")):
                return (after[0].value,), not after[0].is_guess
        everyone = self.of("all", "none", start=max(start, before[-1].end if before else 0), end=at.start)
        everyone = [m for m in everyone if not re.search(r"\b(?:of|on|in|than) $", self.lead(m))]  # "calmer of the two"
        if everyone and (not before or before[-1].start < start or len(self._listed(before)) > 1):
            named = tuple(dict.fromkeys(m.value for m in before))
            return named if len(named) > 1 else self.subjects, not previous and self.joined(everyone[-1], at)
        is_other = is_value and self.is_contrast(at)
        if not before:
            # "At 32.6%, Apple's return ...", but not "It returned 32.6%, ahead of Microsoft".
            ahead, pronoun = [m for m in after if not m.is_object], PRONOUN.search(self.text, 0, at.start)
            if ahead and not (self.inherited.entities and pronoun and ahead[0].start > end):
                return (ahead[0].value,), False
            is_clear = "entities" in self.inherited.firm or (pronoun and len(self.inherited.named) == 1)
            return self.inherited.entities, bool(is_clear) and not is_other
        nearest = before[-1]
        if nearest.is_object and not self._owns(nearest, at, since):
            subjects = [m for m in before if not m.is_object]
            if not subjects:
                return self.inherited.entities, False
            return self._listed(subjects), not (previous or subjects[-1].is_guess) and self.joined(nearest, at)
        listed = self._listed(before)
        is_near = nearest.start >= max(start, since)
        is_only = len({m.value for m in before}) == 1 and not is_other and not self.of("all", end=at.start)
        is_carried = previous and not is_other and self.joined(previous, at) and "entities" in self.topic(previous).firm
        return listed, bool(is_near or is_only or is_carried or self.joined(nearest, at) > is_other) > nearest.is_guess

    def _owns(self, entity: Mention, at: Mention, since: int) -> bool:
        """Whether a company named as the other side of a comparison has words of its own here."""
        rest = self.text[entity.end : entity.end + 10]
        has_own_clause = since <= entity.end and re.match(",? (?:which|whose|who)|，(?:后者|其)", rest)
        if self.of("break", start=max(since, entity.end), end=at.start) and not has_own_clause:
            return False
        if since > entity.end and re.search(r"\bwith\b", self.text[since : at.start]):
            return False
        if at.kind == "comparison" and not re.match(r",? (?:which|whose)", rest):
            return False
        return bool(_OWNS.match(rest))

    def _listed(self, entities: list[Mention]) -> tuple[str, ...]:
        group = [entities[-1]]
        for other in reversed(entities[:-1]):
            gap = self.text[other.end : group[0].start]
            is_listed = (
                _AND.fullmatch(gap) and other.is_object == group[0].is_object and (len(group) > 1 or gap != ", ")
            )
            owns_previous = re.search(r"\b(?:for|at|from) $", self.lead(other)) and self.previous(other)
            if not is_listed or owns_previous:
                break
            group.insert(0, other)
        return tuple(dict.fromkeys(m.value for m in group))

    def _after(self, value: Mention) -> Mention | None:
        """The word that directly follows a value and may say what it is: "a 32.6% return"."""
        following = self.of("metric", "direction", "stray", start=value.end, end=self.clause(value, *VALUES)[1])
        return (
            following[0] if following and _METRIC_FOLLOWS.fullmatch(self.text, value.end, following[0].start) else None
        )

    def _metric(self, at: Mention) -> tuple[str | None, Mention | None, bool]:
        """The measure, the word that gives its direction, and whether the measure is plainly this value's."""
        start, end = self.clause(at, *VALUES)
        previous, adjacent = self.previous(at), self._after(at)
        taken = self._after(previous) if previous else None
        if taken and taken.kind == "direction" and self.joined(taken, at) and self.is_level(at):
            taken = None  # "由[F1]升至[F2]"
        if adjacent and adjacent.kind == "direction" and (next_value := self.following(at)):
            adjacent = None if self.is_level(next_value) and self.joined(adjacent, next_value) else adjacent
        if adjacent and adjacent.kind == "stray" and at.kind in VALUES:
            is_last = not self.of("metric", "direction", "stray", start=adjacent.end, end=end)
            is_unit = is_last or self.text[at.end : adjacent.start].strip() in ("of", "in")
            is_noun = not adjacent.value.endswith(("ly", "ing", "ed"))
            if is_unit and is_noun and not self.of("metric", start=start, end=at.start):
                return UNKNOWN, None, False
        said = [m for m in self.of("metric", "direction", start=start, end=at.start) if m is not taken]
        said += [at] * (at.kind == "direction") + ([adjacent] if adjacent and adjacent.kind != "stray" else [])
        directions = [m for m in said if m.kind == "direction"]
        direction = directions[-1] if directions else None
        named = [m for m in said if m.kind == "metric"]
        if any(not (m.qualifies or re.search("return|price|close|risk", m.value)) for m in named[-2:]):
            named = [m for m in named if not m.qualifies]  # "with dividends included" makes no volatility a return
        qualifier = self._qualifier(at, start, end, taken)
        if qualifier and (not named or named[-1].value in ("return", "price")):
            return qualifier.value, direction, qualifier.start >= start and self.joined(qualifier, at)
        if named:
            nearest = named[-1]
            if nearest.value in ("return", "price") and self._has_strays(said[-1].end, at, subject_only=True):
                return UNKNOWN, direction, False
            is_gapped = previous and not self.text[nearest.end : at.start].strip() and self.joined(previous, at)
            if previous and is_gapped and not direction and not self.is_level(previous):
                direction = self.topic(previous).direction  # "revenue grew 4% and free cash flow 6%"
            return nearest.value, direction, len({m.value for m in named}) == 1 and self.joined(nearest, at)
        if self._has_strays(start, at) and not (previous and self.joined(previous, at)):
            return UNKNOWN, direction, False
        return self._carried(at, direction, start, taken)

    def _qualifier(self, at: Mention, start: int, end: int, taken: Mention | None) -> Mention | None:
        """ "Excluding dividends, ..." holds until a figure has used it."""
        near = [m for m in self.of("metric", start=start, end=end) if m.qualifies and m is not taken]
        opening = [m for m in self.of("metric", end=start) if m.qualifies and m.value != "max_drawdown"]
        opening = [m for m in opening if not self.of(*VALUES, start=self.clause(m)[0], end=at.start)]
        return next(iter(near + opening[-1:]), None)

    def _carried(
        self, at: Mention, direction: Mention | None, start: int, taken: Mention | None
    ) -> tuple[str | None, Mention | None, bool]:
        """The measure of a clause that names none: "Apple rose 32.6% and Microsoft 5.8%"."""
        earlier = [
            m
            for m in self.of(*VALUES, "metric", "direction", "comparison", end=start if direction else at.start)
            if m is not taken and (m.kind != "comparison" or m.value.merit or m.value.metric)
        ]
        commas = self.of("break", end=start)
        if len(commas) > 1 and _PREDICATE.match(self.text, start):  # "Working capital, assets less liabilities, was"
            earlier = self.of("metric", end=commas[-2].start) or earlier
        last = earlier[-1] if earlier else None
        # "Apple's volatility was 29% and it rose 33%" has a new subject; "revenue was $5m, up 3%" has not.
        if direction and (self.of("entity", start=start, end=at.start) or PRONOUN.search(self.text, start, at.start)):
            return None, direction, False
        if last and last.kind == "comparison" and (previous := self.previous(at)) and self.joined(previous, at):
            last = previous  # "volatility of 58%, ahead of Google's 55%"
        if last and last.kind in VALUES:
            before = self.topic(last)
            is_single = len({m.value for m in self.of("metric", start=self.clause(last)[0], end=at.start)}) < 2
            is_firm = "metric" in before.firm and is_single and self.joined(last, at) and not direction
            return before.metric, direction or before.direction, is_firm
        if last and last.kind == "metric":
            is_only = len({m.value for m in self.of("metric", end=at.start)}) == 1
            return last.value, direction, is_only and self.joined(last, at) and not direction
        if last and last.kind == "comparison":
            return last.value.metric or "return", direction, False
        if last:
            return self.topic(last).metric, direction or (last if self.joined(last, at) else None), False
        later = [m.value for m in self.of("metric", start=at.end)] if not (direction or start) else []
        if later and not self.inherited.metric:
            return later[0], direction, False
        is_labelled = "metric" in self.inherited.firm
        metric = None if direction and not is_labelled else self.inherited.metric
        return metric, direction or self.inherited.direction, is_labelled

    def _has_strays(self, start: int, at: Mention, subject_only: bool = False) -> bool:
        """Whether an unknown noun, as in "its headcount rose", may be what the figure measures."""
        for stray in self.of("stray", start=start, end=at.start):
            rest = self.text[stray.end : stray.end + 14]
            is_noun = re.match(r" (?:rate )?(?:was|were|is|are|of|at|stood|rose|fell|grew)\b|[为是达]", rest)
            is_adverb = stray.value.endswith("ly") or re.search(r"\ban? $", self.lead(stray))
            is_verb = stray.value.endswith(("ed", "ing")) and at.kind in VALUES and self.is_level(at)  # "edged to"
            if (is_noun and not is_verb) or not (subject_only or is_adverb or is_verb):
                return True
        return False

    def _runs(self) -> list[list[Mention]]:
        runs: list[list[Mention]] = []
        for value in self.values:
            if runs and _NEXT_IN_RUN.fullmatch(self.text, runs[-1][-1].end, value.start):
                runs[-1].append(value)
            else:
                runs.append([value])
        return runs

    def _bind_run(self, run: list[Mention], since: int) -> None:
        """Pair "32.6% and 5.8%" with as many companies, measures or periods, in their order."""
        first, last = run[0], run[-1]
        end = self.clause(last, *VALUES)[1]
        listed = self.of("period", start=last.end, end=(self.following(last) or Mention("", len(self.text), 0)).start)
        for left, right in pairwise(listed):  # "in 2023, 2022 and 2021" runs past a comma
            if left.end <= end and _AND.fullmatch(self.text, left.end, right.start):
                end = max(end, right.end)

        def distinct(kind: str, start: int, stop: int) -> list[Any]:
            return list(dict.fromkeys(m.value for m in self.of(kind, start=start, end=stop)))

        owners = self.of("entity", start=last.end, end=end)
        if len(owners) == 1 and _OWNER_FOLLOWS.fullmatch(self.text, last.end, owners[0].start):
            return  # "32.6% against 5.8% for Microsoft"
        base = self.topic(first)
        entities, periods = distinct("entity", 0, first.start), distinct("period", since, end)
        others = [symbol for symbol in self.subjects if symbol not in base.entities]
        is_dated = self.is_contrast(last) and len(periods) == 1 and self.of("period", start=last.end, end=end)
        is_bare = not (entities or is_dated)
        is_list = not self.is_contrast(last)
        options: list[tuple[str, list[Any], bool]] = [
            ("entities", distinct("entity", last.end, end), True),
            ("period", periods, not any(timing.is_compared(self, m) for m in self.of("period"))),
            ("entities", distinct("entity", since, first.start), True),
            ("metric", distinct("metric", max(since, self.clause(first)[0] * (len(run) == 2)), first.start), True),
            ("metric", distinct("metric", self.clause(first)[0], first.start) if is_list else [], False),
            ("entities", entities, False),
            (
                "entities",
                [*base.entities, *others] if len(entities) < 2 > len(base.entities) > 0 and not is_dated else [],
                False,
            ),
            ("entities", list(self.inherited.named) if is_bare else [], False),
            ("entities", list(self.subjects) if is_bare else [], False),
        ]
        for name, values, is_firm in options:
            if len(values) == len(run):
                firm = base.firm | {name} if is_firm else base.firm - {name}
                for at, value in zip(run, values, strict=True):
                    change: dict[str, Any] = {name: (value,) if name == "entities" else value}
                    self._topics[at.start] = replace(base, firm=firm, **change)
                return
