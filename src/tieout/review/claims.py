"""Checks that "rose", "beat" and "the highest" agree with the facts."""

import re
from collections.abc import Iterator

from tieout.evidence import Fact
from tieout.periods import Period
from tieout.review.binding import UNKNOWN, Reading
from tieout.review.cues import Comparison
from tieout.review.facts import Facts
from tieout.review.mentions import Mention

Fault = tuple[str, list[Fact]]  # why, and the facts that would serve


def wrong_directions(reading: Reading, facts: Facts, stated: dict[int, Fact]) -> Iterator[Fault]:
    """`stated` has the fact that each figure states, by the figure's position."""
    for word in reading.of("direction"):
        text = reading.text[word.start : word.end]
        own = [stated[v.start] for v in reading.values if v.start in stated and reading.topic(v).direction is word]
        # In "rose from $405 to $532" the movement is that of the later figure.
        own = [fact for fact in own if not any(fact is facts.earlier(other) for other in own)]
        if re.match(" from", reading.text[word.end :]) and text.lower() in ("up", "down"):
            own = [stated[v.start] for v in reading.values if v.start in stated and v.end <= word.start][-1:] or own
        has_figure = bool(own)
        if not own:
            topic = reading.topic(word)
            if _is_hedged(reading, word) or not reading.speaks_of_someone(word) or topic.metric == UNKNOWN:
                continue
            for entity in topic.entities:
                if not facts.knows(entity):
                    yield f"There are no facts about {facts.names.name(entity)}.", []
                own += facts.best(entity, topic.metric or "return", topic.period)
        claimed = word.value * (-1 if _is_negated(reading, word) else 1)
        for fact in own:
            moved = facts.movement(fact)
            if moved is None and has_figure:
                yield f"“{text}” needs an earlier figure to compare with, and the facts have none.", [fact]
            elif moved is not None and moved != claimed:
                yield f"“{text}” is the wrong direction.", [fact]


def wrong_comparisons(reading: Reading, facts: Facts) -> Iterator[Fault]:
    for word in reading.of("comparison"):
        how: Comparison = word.value
        subjects, others = _sides(reading, word)
        metric = _compared_on(reading, word)
        if not (metric and subjects and others) or _is_hedged(reading, word):
            continue
        text, period = reading.text[word.start : word.end], reading.period(word)
        for subject in subjects:
            for other in others:
                if other == subject:
                    continue
                theirs = (subject, other) if isinstance(other, Period) else (other, period)
                pair = facts.pair(metric, (subject, period), theirs)
                if not pair:
                    names = " and ".join(facts.names.name(side) for side in dict.fromkeys((subject, theirs[0])))
                    yield f"“{text}” cannot be checked: the facts do not give that measure for {names} alike.", []
                elif (facts.order(*pair, merit=how.merit) == how.sense) == _is_negated(reading, word):
                    yield f"“{text}” is the wrong way round.", list(pair)


def _is_hedged(reading: Reading, word: Mention) -> bool:
    return bool(reading.of("hedge", start=reading.clause(word)[0], end=word.start)) or reading.text.endswith(
        ("?", "？")
    )


def _is_negated(reading: Reading, word: Mention) -> bool:
    start = reading.clause(word, "figure", "citation", "direction", "comparison")[0]
    return bool(reading.of("negation", "none", start=start, end=word.start))


def _sides(reading: Reading, word: Mention) -> tuple[tuple[str, ...], list[str | Period]]:
    """Who is said to be more or less, and than whom or when."""
    how: Comparison = word.value
    start, end = reading.clause(word)
    if how.superlative and re.search(r"(?:'s|\bits|\btheir|的) ?$", reading.text[: word.start]):
        return (), []  # "Apple's worst drawdown" is its own
    objects = [m for m in reading.of("entity", start=word.end, end=end) if m.is_object]
    turned = [
        m for m in reading.of("entity", end=word.start) if m.is_object and (m.start >= start or not how.needs_object)
    ]
    turned = [m for m in turned if not reading.text[word.start].isascii()]  # 苹果比微软高
    others: list[str | Period] = [m.value for m in objects or turned]
    links = reading.of("link", start=word.end, end=end)
    if not others and (links or how.verb):
        others = [m.value for m in reading.of("period", start=links[0].end, end=end)] if links else []
        # "higher than its average" and "beat expectations" are not about the other subjects.
        if not others and (
            links or reading.of("stray", "metric", start=word.end, end=word.end + 24) or how.needs_object
        ):
            return (), []
    if not others and (how.needs_object or not reading.speaks_of_someone(word)):
        return (), []
    subjects = reading.entities(word)
    if not others and len(subjects) > 1:
        return (), []  # "both had higher returns" does not say than what
    return subjects, others or list(reading.subjects)


def _compared_on(reading: Reading, word: Mention) -> str | None:
    how: Comparison = word.value
    start, end = reading.clause(word, "comparison")
    after = reading.of("metric", "direction", "stray", start=word.end, end=end)
    if after and re.fullmatch(r" ?(?:的|[a-z]+ )?", reading.text[word.end : after[0].start]) and not how.verb:
        if after[0].kind == "stray":
            return None  # "the larger buyback"
        return how.metric or (after[0].value if after[0].kind == "metric" else _moved(after[0]))
    named = [m for m in after if m.kind == "metric" and re.search(r"\b(?:on|in|by|of) $", reading.text[: m.start])]
    before = reading.of("metric", "direction", start=start, end=word.start)
    if how.metric or named:
        return how.metric or named[0].value
    if metrics := [m for m in before if m.kind == "metric"]:
        return metrics[-1].value  # type: ignore[no-any-return]
    if before:
        return _moved(before[-1])
    if reading.of("stray", start=start, end=word.start) and not how.verb:
        return None
    earlier = reading.of("figure", "citation", end=word.start)
    carried = reading.topic(earlier[-1]).metric if earlier else None
    if carried and carried != UNKNOWN and (not how.merit or not reading.of("entity", start=start, end=word.start)):
        return carried
    return "return" if how.merit or (earlier and not carried) else reading.inherited.metric


def _moved(direction: Mention) -> str:
    """ "rose more" is about returns; "fell further" is about drawdowns unless both returns are losses."""
    return "return" if direction.value > 0 else "loss"
