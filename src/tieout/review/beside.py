"""Words beside a value that make it something other than its fact: "daily", "billion", "the market", "so did"."""

import re

from tieout.evidence import Fact
from tieout.evidence.display import currency_of, show
from tieout.numerals import ENGLISH, read_number
from tieout.review.binding import Reading
from tieout.review.cues import WORDS, phrases
from tieout.review.facts import Facts, is_cell
from tieout.review.figures import CURRENCIES, INDEX
from tieout.review.mentions import Mention
from tieout.review.syntax import VALUES


def _any(name: str) -> str:
    return "|".join(map(re.escape, phrases(WORDS["beside"][name])))


_OUTSIDER = rf"(?<![a-z])(?:{_any('outsiders')})s?"
_ACTS = re.compile(
    rf"({_OUTSIDER})(?:'s?(?= )|(?: itself| as a whole| \w+ly| also| has| had| have)?"
    r" (?:\w+ed|rose|fell|lost|grew|was|were)\b"
    r"|(?<=[\u3400-\u9fff])(?:同期|则|仅|的)?(?:[上下]?[涨跌]|回报|收益|波动|最大|为))",
    re.IGNORECASE,
)
_OWNS = re.compile(rf" (?:for|at|from) (?:the|its|their) (?:\w+ )?({_OUTSIDER})\b(?! [a-z]*[^s\W] of)", re.IGNORECASE)
_IS_MARKET = re.compile(r"\^|index|composite|\betf\b|fund|\b(?:spy|qqq)\b|指|hold|bench|market|weight", re.IGNORECASE)
_OTHER_KIND = re.compile(rf"(?<![a-z])(?:{_any('other kinds')}) ?$", re.IGNORECASE)
_OTHER_TERMS = re.compile(rf"(?<![a-z])(?:{_any('other terms')})(?![a-z])", re.IGNORECASE)
_YEARS = re.compile(rf"\b(\d{{1,2}}|{ENGLISH})-year (?:total |price )?$", re.IGNORECASE)
_SIGN = re.compile(r"(?:(?<![\w\]%)])-|[$€£¥]|(?P<word>\bminus |\bnegative |(?<!为)负))$")
_UNIT = re.compile(
    r" ?((?:thousand|[mb]illion|trillion|bn|basis points|bps|percent(?:age points)?|cents)\b|[%亿万倍]|个基点)"
)
_LIKEWISE = re.compile(r"\b(?:so|as) (?:did|was|has) (?=\0)|\0 did (?:the same|too)\b|\0(?:也是如此|亦然|也一样)")
_DENIED = re.compile(r"(?:\bdid not|\bdidn't|\bnever) \w+ $|\b(?:was|is) not $|(?:并非|不是|没有..)$")


def misfit(reading: Reading, value: Mention, fact: Fact, facts: Facts, label: str) -> str:
    """Why the words do not fit the fact, if they do not. `label` is a table cell's row and column."""
    text, topic = reading.text, reading.topic(value)
    if value.kind == "citation":
        sign, unit = _SIGN.search(text, max(0, value.start - 10), value.start), _UNIT.match(text, value.end)
        if (sign and not (sign["word"] and fact.value < 0)) or (unit and (unit[1] == "%" or unit[1] not in show(fact))):
            return "is printed with its own sign, scale and unit"
    is_down = "▼" in reading.lead(value)[-2:] or (
        topic.direction and topic.direction is reading.inherited.direction and topic.direction.value < 0
    )
    if is_down and fact.value > 0 and (facts.metrics[fact.metric].change or fact.metric.endswith("_growth")):
        return "is not a fall"
    if is_cell(fact) or fact.kind == "quoted":
        return ""
    if _DENIED.search(reading.lead(value)):
        return "is what the sentence denies"
    if not reading.following(value) and _LIKEWISE.search(reading.unnamed, value.end):
        return "is one company's alone"
    if fact.entity in topic.entities and (other := _outsider(reading, value, fact, facts)):
        return f"is not the figure for “{other}”"
    is_price = facts.metrics[fact.metric].tool == "price_history"
    other = _other_measure(reading, value, fact, label) if is_price else ""
    return other and f"is not the figure for “{other}”"


def _outsider(reading: Reading, value: Mention, fact: Fact, facts: Facts) -> str:
    start = reading.clause(value, "entity", *VALUES)[0]
    found = _OWNS.match(reading.text, value.end) or _ACTS.search(reading.text, start, value.start)
    names = f"{fact.entity} {facts.who(fact)} {fact.metric}"
    if not found or _IS_MARKET.search(names) or INDEX.search(names):
        return ""
    # "Apple beat the market's ..." is the market's, but in "returns to bondholders were" the noun is no subject.
    return "" if re.search(r"\b(?:to|of|in|on) (?:\w+ )?$|在$", reading.text[start : found.start()]) else found[1]


def _other_measure(reading: Reading, value: Mention, fact: Fact, label: str) -> str:
    text, (start, end) = reading.text, reading.clause(value, *VALUES)
    leads = [text[start : m.start] for m in reading.of("metric", "direction", start=start, end=value.start)]
    leads += [cell.strip().rpartition(" ")[0] for cell in label.split(" | ")]
    is_annualised = fact.metric == "volatility" and re.search("annuali|年化", text + label, re.IGNORECASE)
    for lead in (lead[-40:] for lead in leads):
        if (kind := _OTHER_KIND.search(lead)) and not is_annualised and not lead.lower().endswith("of daily "):
            return kind[0].strip()
        years = _YEARS.search(lead)
        if (
            years
            and fact.start
            and fact.end
            and abs((fact.end - fact.start).days / 365 - read_number(years[1])[0]) > 0.4
        ):
            return years[0].strip()
    if terms := _OTHER_TERMS.search(text, start, end):
        return terms[0]
    currency = re.match(r" in ([a-z]+)\b", text[value.end : value.end + 14])
    codes = CURRENCIES.get(currency[1], ()) if currency else ()
    return currency[1] if currency and codes and (currency_of(fact.unit) or "USD") not in codes else ""
