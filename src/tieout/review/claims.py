"""Checks that "rose", "beat" and "the highest" agree with the facts.

Where the words do not fix the period, a claim is wrong only if it is wrong in every period that it could be about.
"""

import re
from collections.abc import Iterator

from tieout.evidence import Fact
from tieout.periods import Period
from tieout.review.binding import UNKNOWN, Reading
from tieout.review.cues import Comparison
from tieout.review.facts import Facts, is_cell, owners_of, row_dates, sign_of
from tieout.review.mentions import Mention
from tieout.review.syntax import VALUES

Fault = tuple[str, list[Fact]]  # why, and the facts that would serve

# "the fall" and "its steepest drop" may be any fall within the period; "posted a loss" is the period's result.
_NOUN = re.compile(
    r"\b(?:an?|the|its|their|that|this|those|these|no|any|of|only)(?: [\w-]+){0,2} $|'s(?: [\w-]+)? $", re.I
)
_RESULT = re.compile(r"\b(?:post|record|deliver|report|show|book|had|made|end|finish)\w*(?: \w+){0,3} an?(?: \w+)? $")
_VERB = re.compile(r"\w+ed\b.*|rose|fell|grew|lost|slid|sank|shrank|risen|fallen|up|down|made money|[^a-z]+")
_MERIT = {"improved": 1, "改善": 1, "worsened": -1, "deteriorated": -1, "恶化": -1}
_VERTICAL = re.compile(r"f[ae]ll|r[io]s|drop|sli|sank|climb|up|down|[^a-z]")
_EVENT = re.compile(r"\b(?:(?P<first>began|started)|bottomed(?: out)?|troughed) (?:in|on) $")
_PART = re.compile(
    r"\b(?:late|early|mid\w*|spring|summer|autumn|winter|first|then|before|after|later|from)\b|[先后曾]"
    r"|[年期][中初末底]"
)


def wrong_directions(reading: Reading, facts: Facts, stated: dict[int, Fact]) -> Iterator[tuple[list[Mention], Fault]]:
    """With the values that the word governs. `stated` has the fact behind each value, by position."""
    for word in reading.of("direction"):
        text = reading.written(word)
        if not word.value:
            yield from _wrong_merit(reading, word, facts, stated)
            continue
        claimed = word.value * (-1 if _is_negated(reading, word) else 1)
        governed = [v for v in reading.values if reading.topic(v).direction is word and reading.governs(word, v)]
        own = [v for v in governed if v.start in stated]
        # In "from a loss of 4.5%" the word gives that value's sign, and says nothing of the move.
        is_sign = bool(_NOUN.search(reading.lead(word))) and text.lower() in ("gain", "loss")
        origins = [v for v in governed if reading.is_from(v) and not is_sign]
        pairs = [(v, end) for v in origins if (end := reading.destination(v)) and {v.start, end.start} <= stated.keys()]
        # "rose by X from Y" gives no level to arrive at.
        pairs = [(v, end) for v, end in pairs if stated[v.start].id not in stated[end.start].inputs]
        for origin, end in pairs[:1]:
            first, last = stated[origin.start], stated[end.start]
            # A drawdown that deepens may be said to fall, but never to narrow.
            moves = {facts.order(last, first), sign_of(last.value - first.value) * bool(_VERTICAL.match(text))}
            if first.unit == last.unit and (claimed not in moves or str(first.end) > str(last.end)):
                yield [origin, end], (f"“{text}” is the wrong direction.", [first, last])
            own = [v for v in own if v.start < end.start and not reading.is_level(v)]
        for value in (v for v in own if v not in origins):
            fact, is_level = stated[value.start], reading.is_to(value) and not is_sign
            if len(owners_of(fact)) > 1 or (is_cell(fact) and not is_level):
                continue
            if _is_only_beside(reading, word, value) and not (
                fact.value < 0 < claimed and facts.metrics[fact.metric].change
            ):
                continue
            moved = sign_of(fact.value) if is_sign else facts.movement(fact, is_level)
            is_plain = word.end <= value.start and not reading.of(*VALUES, start=word.end, end=value.start)
            if (
                moved is None
                and is_plain
                and fact.metric in facts.vocabulary
                and not reading.of("period", start=value.end)[1:]
            ):
                yield [], (f"“{text}” needs an earlier figure to compare with, and the facts have none.", [fact])
            elif moved is not None and moved != claimed:
                yield [value], (f"“{text}” is the wrong direction.", [fact])
        if not pairs and all(v in origins for v in governed):
            yield from (([], fault) for fault in _bare_direction(reading, word, claimed, facts, stated))


def _wrong_merit(
    reading: Reading, word: Mention, facts: Facts, stated: dict[int, Fact]
) -> Iterator[tuple[list[Mention], Fault]]:
    """ "improved from X to Y" is a rise or a fall, as the measure has it."""
    text = reading.written(word)
    origins = [v for v in reading.values if reading.topic(v).direction is word and reading.governs(word, v)]
    pairs = [(v, end) for v in origins if (end := reading.destination(v)) and {v.start, end.start} <= stated.keys()]
    for origin, end in pairs[:1] if text in _MERIT and not _is_negated(reading, word) else ():
        first, last = stated[origin.start], stated[end.start]
        if facts.metrics[last.metric].better and facts.order(last, first, merit=True) != _MERIT[text]:
            yield [origin, end], (f"“{text}” is the wrong direction.", [first, last])


def _is_only_beside(reading: Reading, word: Mention, value: Mention) -> bool:
    """In "the loss came with volatility of [F5]", the loss is not the volatility's."""
    between = [m for m in reading.of("metric", start=word.end, end=value.start) if not m.qualifies]
    is_its_own = between and re.fullmatch(r" (?:in |of )?(?:its |the )?", reading.text[word.end : between[0].start])
    is_carried = reading.of(*VALUES, start=word.end, end=value.start) and reading.is_contrast(value)
    return bool((between and not is_its_own and not reading.is_to(value)) or (is_carried and value.kind == "citation"))


def _has_clear_subject(reading: Reading, word: Mention) -> bool:
    named = {m.value for m in reading.of("entity", end=word.start) if not m.is_object}
    start = reading.clause(word)[0]
    if len(reading.subjects) == 1 and not named and "metric" in reading.topic(word).firm:
        return True
    is_new = reading.of("stray", start=start, end=word.start) and not reading.of(
        "entity", "metric", start=start, end=word.start
    )
    return "entities" in reading.topic(word).firm or bool(
        len(named) < 2 and not is_new and reading.speaks_of_someone(word)
    )


def _bare_direction(
    reading: Reading, word: Mention, claimed: int, facts: Facts, stated: dict[int, Fact]
) -> Iterator[Fault]:
    topic, text, lead = reading.topic(word), reading.written(word), reading.lead(word)
    start, end = reading.clause(word)
    is_noun = not _VERB.fullmatch(text.lower()) and (_NOUN.search(lead) or text.endswith(("s", "ing")))
    if is_noun and not (_RESULT.search(lead) and text in ("gain", "loss", "positive", "negative")):
        return
    is_partial = _PART.search(reading.unnamed, start, end) or text.endswith("幅")
    if _is_hedged(reading, word) or topic.metric == UNKNOWN or is_partial:
        return
    if not _has_clear_subject(reading, word):
        return
    guessed = {m.value for m in reading.of("entity") if m.is_guess}
    for entity in (entity for entity in topic.entities if entity not in guessed):
        if not facts.knows(entity):
            yield f"There are no facts about {facts.names.name(entity)}.", []
        found = [
            fact
            for period in _periods(reading, word, facts, stated)
            for fact in facts.best(entity, topic.metric or "return", period)
        ]
        moves = [facts.movement(fact) for fact in found]
        if -claimed in moves and claimed not in moves and not facts.metrics[found[0].metric].magnitude:
            yield f"“{text}” is the wrong direction.", found


def _periods(reading: Reading, word: Mention, facts: Facts, stated: dict[int, Fact]) -> list[Period | None]:
    topic = reading.topic(word)
    if "period" in topic.firm:
        return [topic.period]
    arrivals = [stated[end.start] for v in reading.values if (end := reading.destination(v)) and end.start in stated]
    if arrivals and not reading.of("period"):
        return [fact.period for fact in arrivals]
    cited = [fact.period for fact in stated.values() if fact.period]
    return list(dict.fromkeys(filter(None, [topic.period, *cited, *facts.card.periods]))) or [None]


def wrong_dates(reading: Reading, facts: Facts) -> Iterator[Fault]:
    """ "The drawdown began in March" against the days of its peak and its trough."""
    for period in reading.of("period"):
        event, topic = _EVENT.search(reading.lead(period)), reading.topic(period)
        named = {m.value for m in reading.of("metric", start=reading.clause(period)[0], end=period.start)}
        if event and "max_drawdown" in named and len(topic.entities) == 1:
            falls = [fall for fall in facts.series(topic.entities[0], "max_drawdown") if row_dates(fall)]
            days = [(min if event["first"] else max)(row_dates(fall)) for fall in falls]
            if falls and not any(period.value.start <= day <= period.value.end for day in days):
                yield f"“{event[0]}{reading.written(period)}” is the wrong date: it was {days[0]}.", falls[:1]


def wrong_comparisons(reading: Reading, facts: Facts, stated: dict[int, Fact]) -> Iterator[Fault]:
    for word in reading.of("comparison"):
        how: Comparison = word.value
        if (pair := _either_side(reading, word, stated)) and not _is_hedged(reading, word):
            is_ambiguous = how.verb and how.merit and facts.metrics[pair[0].metric].better == "lower"
            if not is_ambiguous and (facts.order(*pair, merit=how.merit) == how.sense) == _is_negated(reading, word):
                yield f"“{reading.written(word)}” is the wrong way round.", list(pair)
            continue
        subjects, others = _sides(reading, word)
        metric = _compared_on(reading, word)
        if not (metric and subjects and others and _has_clear_subject(reading, word)) or _is_hedged(reading, word):
            continue
        text, is_negated = reading.written(word), _is_negated(reading, word)
        periods = _periods(reading, word, facts, stated)
        # A loose word may mean any of its measures, and does mean the one that is cited.
        members = facts.metrics.members(metric)
        measures = [m for m in members if any(f.metric == m for f in stated.values())]
        measures = list(members) if metric == "risk" else measures or [metric]
        for subject in subjects:
            verdicts: list[tuple[bool, list[Fact]]] = []
            for other in (other for other in others if other != subject):
                found = [
                    facts.pair(
                        name, (subject, period), (subject, other) if isinstance(other, Period) else (other, period)
                    )
                    for name in measures
                    for period in periods
                    if period != other
                ]
                if pairs := [pair for pair in found if pair]:
                    holds = [facts.order(*pair, merit=how.merit) == how.sense for pair in pairs]
                    verdicts.append((not all(holds) if is_negated else any(holds), list(pairs[0])))
                elif isinstance(other, str) and (unknown := [e for e in (subject, other) if not facts.knows(e)]):
                    yield f"“{text}” cannot be checked: there are no facts about {facts.names.name(unknown[0])}.", []
                elif isinstance(other, str) and "period" in reading.topic(word).firm:
                    yield f"“{text}” cannot be checked: the facts do not give that measure for that period.", []
            wrong = [pair for holds, pair in verdicts if not holds]
            # Among several, "calmer" and "not the best" need only one other that bears them out.
            needs_all = (how.superlative and not is_negated) or len(others) < len(reading.subjects)
            if wrong and (needs_all or len(wrong) == len(verdicts)):
                yield f"“{text}” is the wrong way round.", wrong[0]


def _either_side(reading: Reading, word: Mention, stated: dict[int, Fact]) -> tuple[Fact, Fact] | None:
    """In "its [F1] was deeper than Apple's [F2]" the two values are what is compared."""
    left, right = reading.previous(word), reading.following(word)
    if not (left and right and left.start in stated and right.start in stated) or word.value.superlative:
        return None
    one, other = stated[left.start], stated[right.start]
    has_object = word.value.verb or reading.of("link", start=word.end, end=right.start)
    is_direct = not reading.of("entity", "metric", "direction", start=left.end, end=word.start)
    is_direct = is_direct and reading.joined(left, word) and not reading.of("break", start=word.end, end=right.start)
    is_alike = one.metric == other.metric and not reading.is_contrast(left) and reading.joined(word, right)
    return (one, other) if has_object and is_direct and is_alike else None


def _is_hedged(reading: Reading, word: Mention) -> bool:
    start = reading.clause(word)[0]
    return bool(reading.of("hedge", start=start, end=word.start)) or reading.text.endswith(("?", "？"))


def _is_negated(reading: Reading, word: Mention) -> bool:
    start = reading.clause(word, *VALUES, "direction", "comparison")[0]
    return bool(reading.of("negation", "none", start=start, end=word.start))


def _sides(reading: Reading, word: Mention) -> tuple[tuple[str, ...], list[str | Period]]:
    """Who is said to be more or less, and than whom or when."""
    how: Comparison = word.value
    start, end = reading.clause(word)
    lead, topic = reading.lead(word), reading.topic(word)
    is_own = re.search(r"(?:'s|\bits|\btheir|的|\bsecond|\bthird|\bnext|第[二三]|次)[ -]?$", lead)
    if how.superlative and (is_own or re.match(r" (?:year|quarter|month|day)", reading.text[word.end : word.end + 9])):
        return (), []  # "Apple's worst drawdown" is its own
    entities = [m for m in reading.of("entity") if not m.is_guess]
    stop = reading.clause(word, "comparison")[1]
    objects = [m for m in entities if m.is_object and word.end <= m.start < stop]
    turned = [m for m in entities if m.is_object and m.end <= word.start and (m.start >= start or not how.needs_object)]
    turned = [m for m in turned if not reading.text[word.start].isascii()]  # 苹果比微软高
    others: list[str | Period] = [m.value for m in objects or turned]
    links = reading.of("link", start=word.end, end=end)
    margin = reading.following(word)
    if not others and margin and reading.text[word.end : margin.start] == " by " and len(reading.subjects) == 2:
        return topic.entities, list(reading.subjects)  # "Apple led by [F13]"
    if not others and (links or how.verb):
        others = [m.value for m in reading.of("period", start=links[0].end, end=end)] if links else []
        # "higher than its average" and "beat expectations" are not about the other subjects.
        has_other_object = reading.of("stray", "metric", start=word.end, end=word.end + 24)
        if not others and (links or has_other_object or how.needs_object):
            return (), []
    if not others and (how.needs_object or not reading.speaks_of_someone(word) or len(topic.entities) > 1):
        return (), []  # "both had higher returns" does not say than what
    if not others and (
        len(reading.of("period")) > 1 or (not reading.of("entity", end=word.start) and reading.of("entity"))
    ):
        return (), []  # it may be compared with its own past, or be said of someone named later
    guessed = {m.value for m in reading.of("entity") if m.is_guess}
    return tuple(e for e in topic.entities if e not in guessed), others or list(reading.subjects)


def _compared_on(reading: Reading, word: Mention) -> str | None:
    how: Comparison = word.value
    start, end = reading.clause(word, "comparison")
    after = reading.of("metric", "direction", "stray", start=word.end, end=end)
    if after and re.fullmatch(r" ?(?:的|[a-z]+ )?", reading.text[word.end : after[0].start]) and not how.verb:
        if after[0].kind == "stray":
            return how.metric  # "the larger buyback"
        return how.metric or (after[0].value if after[0].kind == "metric" else _moved(after[0]))
    named = [m for m in after if m.kind == "metric" and re.search(r"\b(?:on|in|by|of) $", reading.lead(m))]
    before = reading.of("metric", "direction", start=start, end=word.start)
    if how.metric or named:
        return how.metric or named[0].value
    if metrics := [m for m in before if m.kind == "metric"]:
        return metrics[-1].value  # type: ignore[no-any-return]
    if before:
        return _moved(before[-1])
    if reading.of("stray", start=start, end=word.start) and not how.verb:
        return None
    previous, opening = reading.previous(word), reading.of("metric", end=start)
    carried = reading.topic(previous).metric if previous else opening[-1].value if opening else None
    if carried and carried != UNKNOWN and not how.merit:
        return carried
    if carried and carried != UNKNOWN and not (previous and reading.of("entity", start=start, end=word.start)):
        # "ahead of" on volatility may mean higher or better.
        return None if how.verb and carried in ("volatility", "max_drawdown", "risk") else carried
    if how.merit:
        return "return" if how.verb or reading.inherited.metric in (None, UNKNOWN) else reading.inherited.metric
    is_predicate = re.search(r"\b(?:was|were|is|are)(?: \w+)? $", reading.lead(word))
    return "return" if previous and not carried else reading.inherited.metric if is_predicate else None


def _moved(direction: Mention) -> str | None:
    """ "rose more" is about returns; "fell further" is about drawdowns unless both returns are losses."""
    return {1: "return", -1: "loss"}.get(direction.value)
