"""What the words around a typed figure ask of it: a level or a change, of what, and over which periods."""

import re
from dataclasses import dataclass
from datetime import date

from tieout.periods import Period
from tieout.review.binding import Reading, Topic
from tieout.review.cues import OPERATIONS, UNREPORTED
from tieout.review.lines import WEAK, terms
from tieout.review.mentions import Mention
from tieout.review.syntax import VALUES, Syntax, once
from tieout.review.timing import is_compared
from tieout.words import blank

# "a gain of $5 million" is a level; "an increase of $5 million" is a change.
_RESULTS = ("gain", "gains", "loss", "losses", "positive", "negative", "亏损")
_TRAILS = re.compile(
    r"\)?(?: [A-Za-z]+)? (?:of|in|per|an? (?=share))| (?![(（]|(?:and|or|due|as|to|from|for|on|by|with)\b)"
)
_TAIL_ENDS = re.compile(
    r"\b(?:or|due|as|to|was|were|is|which|that|primarily|driven|because|reflect\w+|while|but)\b|[;，；—]"
    r"|(?<!, )\band\b|,(?! \w+,? and )(?!(?<=\w,) and (?:\w+ ){1,3}\w+[,.])"  # not within "oil, gas, and NGL sales"
)
_MOVED = re.compile(r"increas|decreas|chang|grow(?!ing)|grew|declin|rise|rose|fall$|fell|drop|move|[^a-z]")


@dataclass(frozen=True)
class Scope:
    topic: Topic
    own: str  # the figure's own words, without names, periods and figures
    wider: str  # earlier words, which it may lean on
    metrics: tuple[str, ...]  # the measures of the vocabulary among them, in order
    phrase: str  # how the topic's measure is written
    periods: tuple[Period, ...]  # those that arithmetic would run over, the earliest first
    operations: frozenset[str]
    sense: int = 0  # the direction that a change is said to have
    may_be_level: bool = False  # "higher interest expense of $29 million" may give either
    is_answer: bool = False  # the words are those of a question before it
    is_reported: bool = True  # as against forecast or supposed


def scope_of(reading: Reading, value: Mention, labels: str, question: Reading | None) -> Scope:
    """`labels` are the heading's or the table's. A bare answer ("It is 12%") takes the words of its `question`."""
    topic, words = reading.topic(value), _words(reading)
    start, end = _stretch(reading, value)
    own, wider = words[start:end], words[:start]
    if question and not terms(own + wider) - WEAK:
        return _asked(question, topic, labels)
    # "..., up 3% to $5 million" carries on from the nearest words that name something.
    earlier = reading.previous(value)
    while earlier and not terms(own) - WEAK:
        start = _stretch(reading, earlier)[0]
        own, wider, earlier = words[start:end], words[:start], reading.previous(earlier)
    own, wider = (own, f"{labels} | {wider}") if terms(own) - WEAK else (f"{labels} | {own}", "")
    near = words[(reading.previous(value) or Mention("", 0, 0)).end : end]
    operations = _operations(near) | (_operations(own) & {"average", "compound"} if own != near else set())
    if restated := reading.restates(value):
        operations |= _operations(words[_stretch(reading, restated)[0] : restated.start]) - {"sum"}
    if re.match(r" of\b", reading.text[value.end : value.end + 4]) and value.value.units == ("fraction",):
        operations |= {"ratio"}
    operations -= {"difference"} if any(value.value.reach) or reading.is_level(value) else set()
    operations |= {"difference"} if reading.is_difference(value) else set()
    is_change = _is_change(reading, value) or (str(topic.metric).endswith("_growth") and not topic.direction)
    operations |= {"difference"} if value.value.units == ("pp",) and not is_change else set()
    higher = [
        m for m in reading.of("comparison", start=start, end=value.start) if reading.written(m) in ("higher", "lower")
    ]
    is_either = bool(higher) and not is_change and reading.lead(value).endswith(" of ") and not reading.of("link")
    sense = higher[-1].value.sense if is_either else topic.direction.value if topic.direction and is_change else 0
    metrics = reading.of("metric", start=start, end=end)
    if "ratio" in operations and len(metrics) < 2:
        metrics = reading.of("metric", end=end)[-2:]
    if reading.is_difference(value):  # "its price return was 3 points below its total return"
        sides = reading.of("metric", end=value.start)[-1:]
        sides += reading.of("metric", start=value.end, end=reading.clause(value, *VALUES, "entity")[1])[:1]
        metrics = sides if len({m.value for m in sides} - {"return", "price", "risk"}) == 2 else metrics
    named = [m for m in reading.of("metric", end=end) if m.value == topic.metric]
    return Scope(
        topic,
        own,
        wider,
        tuple(dict.fromkeys(m.value for m in metrics)),
        reading.written(named[-1]) if named else "",
        _periods(reading, topic.period, is_alone=len(reading.values) == 1),
        frozenset(operations | ({"change"} if is_change or is_either else set())),
        sense,
        is_either,
        is_reported=_reported_until(reading) >= reading.clause(value)[1],
    )


def _asked(question: Reading, topic: Topic, labels: str) -> Scope:
    words, operations = _words(question), _operations(question.text)
    senses = {m.value for m in question.of("direction") if _MOVED.match(question.written(m).lower())}
    operations |= {"change"} if "relative" in operations else set()
    operations -= {"ratio"} if senses and not re.search("ratio|as a|proportion|占|比", words) else set()
    metrics, periods = question.of("metric"), _periods(question, None, is_alone=True)
    entities = tuple(dict.fromkeys(m.value for m in question.of("entity"))) or topic.entities
    asked = Topic(entities, metrics[0].value if metrics else None, periods[-1] if periods else None)
    return Scope(
        asked,
        words,
        labels,
        tuple(dict.fromkeys(m.value for m in metrics)),
        question.written(metrics[0]) if metrics else "",
        periods,
        frozenset(operations | ({"change"} if senses else set())),
        senses.pop() if len(senses) == 1 else 0,
        is_answer=True,
    )


@once
def _words(reading: Syntax) -> str:
    return blank(reading.wording, [(m.start, m.end) for m in reading.of("period")])


@once
def _reported_until(reading: Syntax) -> int:
    return next((start for start, _, _ in UNREPORTED.find(reading.text)), len(reading.text))


def _operations(text: str) -> set[str]:
    return {operation for _, _, operation in OPERATIONS.find(text)}


def _stretch(reading: Reading, value: Mention) -> tuple[int, int]:
    """From the end of the figure before, with its trailing words, to the end of this one's."""
    previous = reading.previous(value)
    return _tail(reading, previous) if previous else 0, _tail(reading, value)


@once
def _tail(reading: Syntax, value: Mention) -> int:
    """The end of the words that follow a figure and say what it is: "$6.86 per diluted share"."""
    end = next((m.start for m in reading.of(*VALUES, "period", "link", start=value.end)), len(reading.text))
    if not _TRAILS.match(reading.text, value.end):
        return value.end
    stop = _TAIL_ENDS.search(reading.text, value.end, end)
    return stop.start() if stop else end


def _is_change(reading: Reading, value: Mention) -> bool:
    word = reading.topic(value).direction
    if not word or reading.written(word).lower() in _RESULTS:
        return False
    previous = reading.previous(value)
    if not previous or word.start >= previous.end:
        is_noun = re.search(r"(?:growth|change|increase|decrease|[速幅率动])$", reading.written(word).lower())
        is_moved_to = reading.is_from(value) or reading.is_to(value) or reading.is_contrast(value)
        return not is_moved_to and bool(is_noun or not reading.is_level(value))
    is_alike = reading.restates(value) or (reading.joined(previous, value) and not reading.is_level(value))
    is_beside = reading.is_contrast(value) and previous.kind == "figure" and previous.value.units == ("fraction",)
    return bool(is_alike or is_beside) and _is_change(reading, previous)


def _periods(reading: Reading, own: Period | None, is_alone: bool) -> tuple[Period, ...]:
    """A span of whole years counts as each of them."""
    mentions = reading.of("period")
    named = list(dict.fromkeys(m.value for m in mentions))
    if not own and not is_alone and len(named) < 2:
        named = []  # it dates another figure
    elif (
        own
        and not (is_alone and mentions)
        and not (len({period.end.year for period in named}) == 2 and own.end.year == max(p.end.year for p in named))
    ):
        named = [own, *[m.value for m in mentions if is_compared(reading, m) and m.value.end < own.end][:1]]
    found: list[Period] = []
    for period in named:
        years = range(period.start.year, period.end.year + 1)
        is_years = period.year is None and 1 < len(years) < 30
        found += [Period(start=date(y, 1, 1), end=date(y, 12, 31), year=y) for y in years] if is_years else [period]
    return tuple(sorted(dict.fromkeys(found), key=lambda period: period.end))
