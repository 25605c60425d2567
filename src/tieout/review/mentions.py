"""What a sentence mentions, and where."""

import re
from dataclasses import dataclass, field
from typing import Any

from tieout.card import Card, Names
from tieout.evidence.metrics import Metrics
from tieout.evidence.prose import CITATION
from tieout.language import HAN
from tieout.periods import DAY, Period, find_periods, years_before
from tieout.review.cues import COMMON, CUES
from tieout.review.figures import INDEX, find_figures
from tieout.words import blank, unusual_words

_BREAK = re.compile(
    r"[,;，；—]| - |(?<=[a-z]{3}): (?=[a-z])|\b(?:while|whereas|but|although|though|however|despite|because)\b|而|但",
    re.IGNORECASE,
)
# Phrases that say which measure a plain "fell" or "returned" is about.
_QUALIFIERS = {
    "max_drawdown": (
        r"(?:from|off|below) (?:its|their|the|a) (?:\w+ )?(?:peak|high)s?\b|at (?:its|their) (?:worst|low\w*)"
        r"|at one point|along the way|[从自较]高点(?:到低点)?|一度"
        r"|(?:(?<=deepest )|(?<=largest )|(?<=worst )|(?<=deeper )|(?<=maximum ))(?:fall|decline|drop|loss)\b"
    ),
    "total_return": (
        r"(?:including|with|counting) (?:reinvested )?dividends(?: reinvested| included)?|计入股息|含股息|含分红"
        r"|(?:once|after|when) dividends are (?:counted|included|reinvested)"
    ),
    "price_return": (
        r"(?:excluding|without|before) dividends|(?:on|in) price(?: alone| terms)|不含股息|不含分红|不计股息|剔除股息"
    ),
}
_QUALIFIER = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _QUALIFIERS.items()), re.IGNORECASE)
_COUNTS = re.compile(r"\b(?:has|had|have|sold|sells|opened|shipped|employ(?:s|ed)|hired|operates|nearly|some) $")
_TIMES = re.compile(r"(?:\b(?:times|twice|half of)|\dx)(?: that of)? $")  # "3.5 times Google's"
_MULTIPLE_OF = re.compile(r"的[约近]?[\d.一两二三四五六七八九十]{1,6}倍|的一半")
_NAME_TAIL = re.compile(
    r"(?: (?:Inc|Corp|Co|Ltd|Group|stock|shares)\.?)?(?:'s?(?: [a-z]+){0,2}|的| also| has| had| was| is| a|也|则"
    r"|在)* ?[:：(（]? ?"
)


@dataclass(eq=False)
class Mention:
    kind: str  # entity, metric, period, figure, citation, break, stray (an unknown word), or a kind of cue
    start: int
    end: int
    value: Any = None
    is_object: bool = False  # an entity that the subject is compared with
    is_stranger: bool = False  # an unknown word that is used as a name
    is_guess: bool = False  # the words may well mean something else
    qualifies: bool = False  # a metric that narrows a looser word in its clause
    cited: list[str] = field(default_factory=list)  # the ids that back a typed figure


def find_mentions(
    text: str, card: Card, names: Names, metrics: Metrics, about: Period | None = None, named: tuple[str, ...] = ()
) -> list[Mention]:
    """Each kind claims its words in turn, so that "S&P 500" is a name before it can be a figure.

    `about` and `named` are the period and the companies of the sentence before.
    """
    found: list[Mention] = []
    rest = text

    def claim(mentions: list[Mention]) -> None:
        nonlocal rest
        if mentions:
            found.extend(mentions)
            rest = blank(rest, [(mention.start, mention.end) for mention in mentions])

    year = card.periods[-1].end.year if card.periods else None
    claim([Mention("citation", *m.span(), re.findall(r"[FP][\d.]+", m[1])) for m in CITATION.finditer(rest)])
    claim([Mention("entity", *name) for name in names.find(rest) if not _is_inside_number(text, *name[:2])])
    claim([Mention("entity", *m.span(), m[0]) for m in INDEX.finditer(rest)])
    periods = find_periods(rest, card.as_of, year)
    claim([Mention("period", *period) for period in periods if not _is_a_count(text, *period[:2], metrics)])
    claim([Mention("figure", figure.start, figure.end, figure) for figure in find_figures(rest)])
    claim([Mention("metric", *m.span(), m.lastgroup, qualifies=True) for m in _QUALIFIER.finditer(rest)])
    claim([Mention("metric", *metric) for metric in metrics.lexicon.find(rest)])
    claim([Mention("direction", *m.span(), 1) for m in re.finditer(r"\bup(?= to \0+ from\b)", rest)])
    claim([_cue(start, end, kind, value, card) for start, end, (kind, value) in CUES.find(rest)])
    claim([Mention("break", *m.span()) for m in _BREAK.finditer(rest)])
    claim([Mention("stray", *m.span(), m[0]) for m in unusual_words(rest)])
    found.sort(key=lambda mention: mention.start)
    found = [mention for mention in found if mention.kind != "filler" and not _is_aside(text, mention)]
    _resolve_references(found, card, about, named)
    _mark_strangers(text, found)
    _mark_objects(text, found)
    return found


def _is_inside_number(text: str, start: int, end: int) -> bool:
    """ "$3M" is money, even where 3M is a subject."""
    return text[start].isdigit() and bool(re.search(r"(?:[$€£¥]|\d[.,])$", text[max(0, start - 2) : start]))


def _is_a_count(text: str, start: int, end: int, metrics: Metrics) -> bool:
    """ "has 2000 stores" counts them, where "had 2012 returns of" dates them."""
    if not (text[start:end].isdigit() and _COUNTS.search(text, max(0, start - 12), start)):
        return False
    noun = re.match(r" [A-Za-z]+s\b", text[end : end + 24])
    return bool(noun) and not any(at == 1 for at, _, _ in metrics.lexicon.find(text[end : end + 40]))


def _cue(start: int, end: int, kind: str, value: object, card: Card) -> Mention:
    asked = card.periods[0] if len(card.periods) == 1 else None
    if kind == "now":
        return Mention("period", start, end, Period(start=card.as_of - DAY * 6, end=card.as_of))
    if kind == "card period" and asked:
        return Mention("period", start, end, asked)
    return Mention(kind, start, end, value)


def _resolve_references(mentions: list[Mention], card: Card, about: Period | None, named: tuple[str, ...]) -> None:
    """ "the latter" and "the year before" stand for what was named earlier."""
    periods = [m.value for m in mentions if m.kind == "period"]
    about = None if len(card.periods) == 1 and card.periods[0].year else about
    anchor = periods[0] if periods else about or max(card.periods, key=lambda period: period.end, default=None)
    seen: dict[str, None] = {}
    for mention in mentions:
        if mention.kind == "entity":
            seen[mention.value] = None
        elif mention.kind == "period":
            anchor = mention.value
        elif mention.kind in ("former", "latter") and len(pair := list(seen if len(seen) > 1 else named)) > 1:
            mention.kind, mention.value = "entity", pair[-2 if mention.kind == "former" else -1]
        elif mention.kind in ("year before", "year after") and anchor:
            mention.value = years_before(anchor, 1 if mention.kind == "year before" else -1)
            mention.kind, mention.is_guess = "period", not periods and len(card.periods) != 1


def _is_aside(text: str, mention: Mention) -> bool:
    """ "Apple, a member of the S&P 500, ..." is not about the index, nor "despite a weak Q4" about the quarter."""
    before, after = text[max(0, mention.start - 40) : mention.start], text[mention.end : mention.end + 14]
    if mention.kind == "entity" and INDEX.fullmatch(text, mention.start, mention.end):
        belongs = re.search(r"(?:\bin|members? of|part of|constituents? of) the $", before)
        return bool(belongs or re.match(" (?:member|constituent|stock|compan|name)|成[分份]股", after))
    if mention.kind == "period":
        return bool(re.search(r"\b(?:despite|includ\w+|(?:after|with) a)(?: [\w']+){0,3} $", before, re.IGNORECASE))
    return False


def _mark_strangers(text: str, mentions: list[Mention]) -> None:
    """An unknown name that something is said of, or that is compared with, is an entity with no facts."""
    for i, mention in enumerate(mentions):
        if mention.kind != "stray":
            continue
        before = mentions[i - 1] if i else None
        after = mentions[i + 1] if i + 1 < len(mentions) else None
        lead = text[before.end if before else 0 : mention.start]
        if HAN.match(mention.value):
            looks_named = not lead.strip() and (not before or before.kind in ("break", "period", "link", "comparison"))
        else:
            looks_named = mention.value[0].isupper() or any(char.isupper() for char in mention.value[1:])
        has_predicate = (
            after is not None
            and after.kind in ("metric", "direction", "comparison", "figure", "citation", "period")
            and _NAME_TAIL.fullmatch(text, mention.end, after.start)
        )
        # "Robust returns ..." starts with an adjective; "Acme returned ..." with a name.
        is_adjective = (
            not mention.start
            and after is not None
            and (after.kind, after.start) == ("metric", mention.end + 1)
            and text[mention.end] == " "
            and not text[after.start : after.end].endswith("ed")
        )
        is_compared = before is not None and (
            (before.kind == "link" or (before.kind == "comparison" and before.value.verb))
            and lead.strip() in ("", "the")
        )
        is_owner = before is not None and before.kind in ("figure", "citation") and lead.strip() in ("for", "at")
        rest, opens = (
            text[mention.end : mention.end + 20],
            not re.search(r"[^\W\d]", text[max(0, mention.start - 3) : mention.start]),
        )
        is_sure = (has_predicate and not is_adjective) or is_compared or is_owner or rest.startswith("'s")
        if looks_named and (is_sure or re.match(r" (?:[a-z]+ed|had|was|made)\b", rest)):
            # Chinese has no capitals, and any English word has one at the start of a sentence.
            is_common = opens and (mention.value.lower().endswith(COMMON) or not is_sure) and not rest.startswith("'s")
            is_common = is_common and not re.match(r" (?:returned \W|beat [A-Z]|(?:out|under)performed)", rest)
            mention.is_stranger = True
            mention.kind, mention.is_guess = "entity", bool(HAN.match(mention.value) or is_common)


def _mark_objects(text: str, mentions: list[Mention]) -> None:
    expecting, previous = False, None
    for mention in mentions:
        if mention.kind == "link" or (mention.kind == "comparison" and mention.value.verb):
            expecting = True
        elif mention.kind == "break":
            expecting = False
        elif mention.kind == "entity":
            listed = (
                previous and previous.is_object and text[previous.end : mention.start].strip() in ("and", "or", "和")
            )
            turned = re.match("相比|相较", text[mention.end :])  # 与微软相比
            turned = turned or _MULTIPLE_OF.match(text, mention.end) or _TIMES.search(text[: mention.start][-20:])
            mention.is_object, expecting, previous = bool(expecting or listed or turned), False, mention
