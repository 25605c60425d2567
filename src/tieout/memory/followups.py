""" "And in 2011?" as a request that stands on its own."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from tieout.card import Card, Names, Subject
from tieout.evidence.metrics import Metrics
from tieout.language import HAN, listed, say
from tieout.periods import DAY, Period, find_periods, months_before
from tieout.words import blank, unusual_words

T = TypeVar("T")
Found = list[tuple[int, int, T]]


def _cue(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


_CONTINUES = _cue(
    r"^\W*(?:and|now|also|then|but|ok|what about|how about|same)\b|\b(?:instead|again)\b|^(?:那|再|还有|换|改)|呢\W*$"
)
_ADDS = _cue(
    r"\b(?:add|include|also|too|as well|plus)\b|\bcompare[d]? (?:(?:it|that|this|them) )?(?:with|to|against)\b"
    r"|^\W*(?:vs|versus|against)\b"
    r"|加上|加入|添加|再加|也|^\W*(?:再|那)?[和与跟].*比"
)
_DROPS = _cue(r"\b(?:drop|remove|without|exclude|leave out)\b|去掉|删掉|删除|除去|不要|排除")
_SWAPS = _cue(r"\b(?:replace|swap)\b.*?(?P<to>\b(?:with|for|by)\b)|(?P<of>\binstead of\b)|(?P<zh>换成|改成|换为|改为)")
_EARLIER = _cue(r"\b(?:year before|previous year|prior year|year earlier)\b|[前上]一年")
_LATER = _cue(r"\b(?:year after|following year|the next year|year later)\b|[后下]一年|次年")
_REFERS = _cue(r"\b(?:it|its|they|their|them|both|which|why)\b|它|哪|谁|为什么")
_DEFINES = _cue(r"\bwhat (?:is|are|does)\b|\b(?:define|explain)\b|什么是|是什么|什么意思")
_LOOSE = {"risk": _cue(r"\b(?:riski|saf)e(?:r|st)\b"), "return": _cue(r"\b(?:better|worse|best|worst)\b|更好|更差")}
_CHATTER = _cue(
    r"\b(?:last time|before|earlier|previous(?:ly)?|yesterday)\b|上次|之前|刚才|同样|一样|那么|现在|再看|换|改|看看|再"
)


def standalone(text: str, last: Card, as_of: date, metrics: Metrics, known: Sequence[Subject]) -> str:
    """What `text` leaves unsaid is taken from the last card. A whole request comes back as it is."""
    names = Names([*last.subjects, *known])
    subjects = list(names.find(text))
    rest = blank(text, [each[:2] for each in subjects])
    periods = _shifted(rest, last) or find_periods(rest, as_of, last.periods[-1].end.year if last.periods else None)
    rest = blank(rest, [each[:2] for each in periods])
    measures = list(metrics.lexicon.find(rest))
    measures = measures or [(*m.span(), name) for name, cue in _LOOSE.items() for m in cue.finditer(rest)]
    rest = blank(rest, [each[:2] for each in measures])
    for cue in (_CONTINUES, _ADDS, _DROPS, _CHATTER, _REFERS, _cue(r"\b(?:replace|swap)\b|[换改][成为]")):
        rest = blank(rest, [match.span() for match in cue.finditer(rest)])
    strange = unusual_words(rest)
    is_cued = any(cue.search(text) for cue in (_CONTINUES, _ADDS, _DROPS, _SWAPS))
    # A name that the desk does not know is passed on as it is written, for the planner to look up.
    unknown = (
        [m for m in strange if m[0][0].isupper() or HAN.match(m[0]) or m[0][0].isdigit()]
        if is_cued and len(strange) == 1
        else []
    )
    subjects = sorted([*subjects, *((*m.span(), m[0]) for m in unknown)])

    is_term = (
        _DEFINES.search(text)
        and not (subjects or periods or _REFERS.search(text))
        and not re.search(r"(?i)\bthe\b", text)
    )
    has_own_subject = subjects or any(m[0][0].isupper() and m.start() for m in strange)
    if (
        is_term
        or not last.subjects
        or (has_own_subject and periods and not is_cued)
        or (has_own_subject and not subjects)
    ):
        return text
    who = _revised(text, [subject.symbol for subject in last.subjects], subjects)
    when = [period.label for period in _revised(text, list(last.periods), periods)]
    if len(strange) > len(unknown) or re.search(r"(?i)\bwhy\b|为什么", text):  # a new question about the same things
        unsaid = [*([] if subjects else who), *([] if periods else when)]
        return f"{text} ({', '.join(unsaid)})" if unsaid and (is_cued or subjects or _REFERS.search(text)) else text
    asked = [name for question in last.questions for name in question.metrics]
    if not measures and (last.holdout or not all(question.metrics for question in last.questions)):
        # The last request said more than measures can, such as a trading rule, so its own words are kept.
        before = last.request
        worded = _replace(before, list(names.find(before)), who)
        worded = _replace(worded, find_periods(blank(worded, [m[:2] for m in names.find(worded)]), as_of), when)
        return worded if not periods or last.periods else f"{worded} ({listed(when)})"
    what = listed([metrics.label(name) for name in _revised(text, list(dict.fromkeys(asked)), measures)])
    return say(
        f"The {what} of {listed(who)}" + (f" in {listed(when)}" if when else ""),
        f"{listed(who)} {listed(when)}的{what}",
    )


def _shifted(text: str, last: Card) -> Found[Period]:
    for cue, years in ((_EARLIER, 1), (_LATER, -1)):
        if (match := cue.search(text)) and last.periods:
            period = sorted(last.periods, key=lambda period: period.start)[0 if years > 0 else -1]
            start, end = months_before(period.start - DAY, 12 * years) + DAY, months_before(period.end, 12 * years)
            moved = period.model_copy(update={"start": start, "end": end, "year": period.year and period.year - years})
            return [(*match.span(), moved)]
    return []


def _revised(text: str, old: list[T], found: Found[T]) -> list[T]:
    """Each thing named is added, dropped or swapped in as the words say, and otherwise replaces the old ones."""

    def named(where: Callable[[int], bool] = lambda _: True) -> list[T]:
        return [item for start, _, item in found if where(start)]

    if not found:
        return old
    if (swap := _SWAPS.search(text)) and len(found) > 1:
        before, after = named(lambda at: at < swap.end()), named(lambda at: at >= swap.end())
        going, coming = (after, before) if swap["of"] else (before, after)
        return list(dict.fromkeys([*(item for item in old if item not in going), *coming]))
    drop, add = _DROPS.search(text), _ADDS.search(text)
    going = named(
        lambda at: bool(drop) and not (add and drop and (drop.start() < add.start() < at or at < drop.start()))
    )
    going = [item for item in going if item in old]
    kept = [item for item in old if item not in going] if add or going else []
    return list(dict.fromkeys([*kept, *(item for item in named() if item not in going)])) or old


def _replace(text: str, found: Found[T], items: list[str]) -> str:
    return text[: found[0][0]] + listed(items) + text[found[-1][1] :] if found else text
