"""A follow-up, such as "And in 2011?", as a request that stands on its own."""

import re
from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from tieout.card import Card, Names, Subject
from tieout.errors import RunError
from tieout.evidence.metrics import Metrics
from tieout.language import HAN, listed, say
from tieout.numerals import CHINESE, ENGLISH, read_number
from tieout.periods import DAY, Period, find_periods, months_before
from tieout.words import blank, unusual_words

T = TypeVar("T")
Found = list[tuple[int, int, T]]

_COUNT = rf"\d\d?|{ENGLISH}|{CHINESE}"
_CUES = {
    "continues": r"^\W*(?:and|now|also|then|but|ok|what about|how about|same|sorry|i meant)\b|\b(?:instead|again)\b"
    r"|^(?:那|再|还有|换|改)|呢\W*$",
    "adds": r"\b(?:add|include|also|too|as well|plus)\b|\bcompared? (?:(?:it|that|this|them) )?(?:with|to|against)\b"
    r"|^\W*(?:vs|versus|against)\b|加上|加入|添加|再加|也|^\W*(?:再|那)?[和与跟](?=.*比)",
    "drops": r"\b(?:drop|remove|without|exclud\w+|except|leave out|not)\b|去掉|删掉|删除|除去|除了|不要|不看|排除",
    # What goes is named first, or else second.
    "swaps": r"(?:(?<=replace )|(?<=swap )).*?\b(?P<old_first>with|for|by)\b|(?P<zh>换成|改成|换为|改为)"
    r"|\binstead of\b|\brather than\b|代替|替代|而不是",
    "extends": r"\b(?:extend\w*|back to|through to)\b|延长|追溯",
    "refers": r"\b(?:it|its|that|they|their|them|both|which|why)\b|它|哪|谁|为什么",
    "chatter": r"\b(?:replace|swap|meant|earlier|previous(?:ly)?)\b|之前|刚才|同样|一样|那么|现在|再看|看看|[换改再用]",
}
CUES = {name: re.compile(words, re.IGNORECASE) for name, words in _CUES.items()}
_SHIFT = re.compile(
    rf"(?:(?P<count>{_COUNT}) )?\b(?:years? (?:before|earlier|(?P<later>after|later))|(?:previous|prior"
    r"|(?P<next>following)) year)\b"
    rf"|(?:[前上]|(?P<zlater>[后下]))(?P<zcount>一)年|(?P<zback>{_COUNT})年前",
    re.IGNORECASE,
)
_DEFINES = re.compile(r"\bwhat (?:is|are|does) (?!the\b)|\b(?:define|explain)\b|什么是|是什么|什么意思", re.IGNORECASE)
_LOOSE = re.compile(
    r"\b(?P<risk>(?:riski|saf)e(?:r|st))\b|(?P<return>\b(?:beat|better|worse|best|worst)\b|更好|更差|跑赢)"
)


def standalone(text: str, last: Card, as_of: date, metrics: Metrics, known: Sequence[Subject]) -> str:
    """What `text` leaves unsaid is taken from the last card. A whole request comes back as it is.

    Raises RunError for a follow-up that it cannot read, since the last request would be answered again.
    """
    names = Names([*last.subjects, *known])
    subjects = list(names.find(text))
    rest = _without(text, subjects)
    periods = _shifted(rest, last) or find_periods(rest, as_of, last.periods[-1].end.year if last.periods else None)
    rest = _without(rest, periods)
    measures = list(metrics.lexicon.find(rest)) or [(*m.span(), m.lastgroup or "") for m in _LOOSE.finditer(rest)]
    rest = _without(rest, measures)
    said = {name: match for name, cue in CUES.items() if (match := cue.search(text))}
    if swap := said.get("swaps"):
        rest = blank(rest, [swap.span("old_first") if swap["old_first"] else swap.span()])
    rest = blank(rest, [m.span() for name, cue in CUES.items() if name != "swaps" for m in cue.finditer(rest)])
    strange, is_cued = unusual_words(rest), bool(said.keys() - {"refers", "chatter"})
    has_numbers = bool(re.search(r"\d", rest))

    is_term = _DEFINES.search(text) and not (subjects or periods or "refers" in said)
    has_stranger = any(word[0][0].isupper() and word.start() for word in strange)
    is_whole = not is_cued and (has_stranger or (subjects and (periods or has_numbers) and "refers" not in said))
    if is_term or is_whole or not last.subjects:
        return text
    if is_cued and len(strange) == 1 and (has_stranger or HAN.match(strange[0][0])) and not has_numbers:
        # A name that the desk does not know is passed on as it is written, for the planner to look up.
        subjects, strange = sorted([*subjects, (*strange[0].span(), strange[0][0])]), []

    asked = list(dict.fromkeys(name for question in last.questions for name in question.metrics))
    asked = _revised(said, asked, measures)
    old = [subject.symbol for subject in last.subjects]
    who = _revised(said, old, subjects, adds="refers" in said and "why" not in text.lower())
    if last.benchmark and any(metrics[name].relative for name in asked) and "swaps" not in said and "drops" not in said:
        who = [*(symbol for symbol in who if symbol != last.benchmark.symbol), last.benchmark.symbol]
    spans = _revised(said, list(last.periods), periods)
    if "extends" in said and periods:
        spans = [
            Period(start=min(p.start for p in (*spans, *last.periods)), end=max(p.end for p in (*spans, *last.periods)))
        ]
    when = [period.label for period in spans]

    # A request that said more than measures can, such as a trading rule, keeps its own words.
    has_own_words = not measures and (last.holdout or not all(question.metrics for question in last.questions))
    is_new_question = strange or re.search(r"(?i)\bwhy\b|为什么", text)
    if has_numbers or (is_new_question and last.holdout) or not (subjects or periods or measures or is_new_question):
        english = (
            f"It is not clear what to change in “{last.request}”. Name a company, period or measure, or ask in full."
        )
        raise RunError(say(english, f"不清楚要如何修改“{last.request}”。请指明公司、期间或指标，或给出完整的问题。"))
    if is_new_question:
        unsaid = [
            *(symbol for symbol in who if symbol not in {each[2] for each in subjects}),
            *([] if periods else when),
        ]
        return f"{text} ({', '.join(unsaid)})" if unsaid and (said or subjects) else text
    if has_own_words:
        worded = _replace(last.request, list(names.find(last.request)), who) if subjects else last.request
        dated = find_periods(_without(worded, list(names.find(worded))), as_of)
        return worded if not periods else _replace(worded, dated, when) if dated else f"{worded} ({listed(when)})"
    what = listed([metrics.label(name) for name in asked])
    english = f"The {what} of {listed(who)}" + (f" in {listed(when)}" if when else "")
    return say(english, f"{listed(who)} {listed(when)}的{what}")


def _without(text: str, found: Found[T]) -> str:
    return blank(text, [each[:2] for each in found])


def _shifted(text: str, last: Card) -> Found[Period]:
    if not (last.periods and (match := _SHIFT.search(text))):
        return []
    is_later = match["later"] or match["next"] or match["zlater"]
    years = int(read_number(match["count"] or match["zback"] or "1")[0]) % 100 * (-1 if is_later else 1)
    period = sorted(last.periods, key=lambda period: period.start)[-1 if is_later else 0]
    start, end = months_before(period.start - DAY, 12 * years) + DAY, months_before(period.end, 12 * years)
    return [
        (
            *match.span(),
            period.model_copy(update={"start": start, "end": end, "year": period.year and period.year - years}),
        )
    ]


def _revised(said: dict[str, re.Match[str]], old: list[T], found: Found[T], adds: bool = False) -> list[T]:
    """Each thing named is added, dropped or swapped in as the words say, and otherwise replaces the old ones."""
    if not found:
        return old
    going: list[T] = []
    if swap := said.get("swaps"):
        is_first = bool(swap["old_first"] or swap["zh"])
        going = [item for at, _, item in found if (at < swap.end()) == is_first and item in old]
    elif drop := said.get("drops"):
        until = said["adds"].start() if "adds" in said and said["adds"].start() > drop.start() else len(drop.string)
        going = [item for at, _, item in found if drop.start() < at < until and item in old]
    coming = [item for _, _, item in found if item not in going]
    if going:  # in its place, since the order can say which is the benchmark
        revised = [new for item in old for new in (coming if item == going[0] else [] if item in going else [item])]
    else:
        revised = [*old, *coming] if adds or "adds" in said else coming
    return list(dict.fromkeys(revised)) or old


def _replace(text: str, found: Found[T], items: list[str]) -> str:
    if len(found) == len(items):
        for (start, end, _), item in reversed(list(zip(found, items, strict=True))):
            text = text[:start] + item + text[end:]
        return text
    return text[: found[0][0]] + listed(items) + text[found[-1][1] :] if found else text
