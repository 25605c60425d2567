"""Whose document this is, of what form, for which period and of what date, from what it says itself."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

from tieout.knowledge.companies import LEGAL, bare_name
from tieout.knowledge.dates import DATE, MONTH, MONTHS, YEAR, dates_in, latest_day, shift
from tieout.knowledge.documents import ANNUAL, SIGNED, Document, Section
from tieout.language import HAN
from tieout.periods import find_periods

_WORD = r"(?:[A-Z0-9][\w&.'’-]*|[a-z]+[A-Z][\w-]*)"
_NAME = rf"{_WORD}(?:,? (?:{_WORD}|&|and|of|de)){{0,6}}"
_LEGAL_NAME = rf"{_NAME},? (?:{LEGAL})\b\.?"
_CHINESE_NAME = r"[\u3400-\u9fffA-Z()]{2,24}?(?:股份有限公司|有限责任公司|有限公司)"
_TICKER = r"[A-Z]{1,5}(?:[.-][A-Z])?"
_EXCHANGE = r"(?i:NYSE|Nasdaq|New York Stock Exchange|LSE|TSX|ASX|HKEX|OTC|Cboe)"
_LISTED = re.compile(rf"\({_EXCHANGE}[\w ,]{{0,25}}: ?({_TICKER})\b")
_NOT_TICKERS = {"NYSE", "LLC", "INC", "THE", "NONE", "N", "CLASS", "STOCK", "VALUE", "SHARE", "PAR", "ADS", "NEW"}
_SEC_FORM = re.compile(r"\bFORM\s+(10-?K|10-?Q|8-?K|20-?F|40-?F|6-?K|S-1)(/A)?\b|SCHEDULE (14A)", re.IGNORECASE)
_FORMS = {
    "interim report": r"半年度报告|中期报告|^.{0,60}\b(?:interim|half[- ]year(?:ly)?) (?:financial )?report\b",
    "quarterly report": r"季度报告|^.{0,60}\bquarterly report\b",
    "annual report": r"年度报告|^.{0,60}\bannual report\b",
    "earnings release": r"\b(?:report(?:s|ed)|announce[sd])\b.{0,80}\s.{0,40}\b(?:results|earnings)\b|业绩[快公][报告]",
}
_RESEARCH = re.compile(r"equity research|price target|target price|证券研究报告|目标价|点评", re.IGNORECASE)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "一": 1, "二": 2, "三": 3, "四": 4}


def identify(name: str, path: Path, sections: Sequence[Section]) -> Document:
    pages = [_plain(f"{section.title}\n{section.text}").strip() for section in sections]
    text = "\n".join(pages)
    # A glossy annual report may wrap its Form 10-K in many pages.
    covers = (
        i for i, page in enumerate(pages[:40]) if re.search(r"(?i)securities\s+and\s+exchange\s+commission\n", page)
    )
    cover = next((i for i in covers if _SEC_FORM.search(pages[i][:1500])), None)
    head = "\n".join(pages[cover or 0 :][:8])[:8000]
    form = _form(head, filed=cover is not None)
    company = _company(head, text, form)
    if not company:  # a note or a glossary, in which a year or a form is only a subject
        form = ""
    period_end = _period_end(head, text, form)
    published = _published(head, pages, form, period_end)
    if not published and form in ("", "research note"):
        published = _noted(head, path)
    if period_end and published and form == "earnings release" and (published - period_end).days > 100:
        period_end = None  # it was a mention of an earlier report
    year, quarter = _fiscal_period(head, text, form, period_end, published)
    if company and year is None:
        hinted = re.search(rf"(?<!\d)({YEAR})(?!\d)", path.stem)
        year = published.year if published and form not in ANNUAL else int(hinted[1]) if hinted else None
    return Document(
        file=name,
        path=str(path),
        pages=sections[-1].page,
        company=company,
        ticker=_ticker(head, text, form) if company else "",
        names=_short_forms(company, text),
        form=form,
        year=year,
        quarter=quarter,
        period_end=period_end,
        published=published,
    )


def _plain(text: str) -> str:
    """Without Markdown's emphasis and table rules, and with one kind of hyphen."""
    text = unicodedata.normalize("NFKC", text).replace("‐", "-").replace("**", "")
    return re.sub(r"(?m)^\| | \|$", "", text).replace(" | ", " ")


def _form(head: str, *, filed: bool) -> str:
    if match := _SEC_FORM.search(head) if filed else re.search(f"(?im)^(?:{_SEC_FORM.pattern})$", head[:600]):
        return "DEF 14A" if match[3] else re.sub(r"(?<=\d)(?=[KQF])", "-", match[1].upper()) + (match[2] or "").upper()
    if _RESEARCH.search(head[:1500]):
        return "research note"
    reach = {"earnings release": 2500}
    return next((form for form, sign in _FORMS.items() if re.search(f"(?im){sign}", head[: reach.get(form, 400)])), "")


def _company(head: str, text: str, form: str) -> str:
    def clean(name: str) -> str:
        return " ".join(name.replace(" .", ".").split()).strip("_-–,|# ")

    if before := re.search(r"([^\n]*)\s*\(\s*Exact\s+name\s+of", head, re.IGNORECASE):
        line = clean(re.sub(r"(?i).*(?:file\s+(?:number|no)\W*[\d\s-]*\d(?=\s|$)|_{3,})", "", before[1]))
        if re.search(r"[^\W\d]{2}", line) and len(line) < 80 and not re.search(r"(?i)\.(jpg|gif|png)|period", line):
            return line
    if match := re.search(rf"编制单位\s*:\s*({_CHINESE_NAME})", text):
        return match[1]
    top = head if form else head[:400]
    if match := re.search(rf"({_NAME}),?\s*{_LISTED.pattern}", top):
        return clean(match[1])
    if form == "research note" and (match := re.search(rf"(?m)^({_NAME}) \({_TICKER}(?: US|\.[A-Z]+)?\)", top)):
        return clean(match[1])
    if match := re.search(r"(?m)^([\u3400-\u9fff]{2,8})\s*\(\d{5,6}(?:\.[A-Z]{2})?\)", top):
        return match[1]
    if form == "research note":  # any other name at its top is the broker's
        return ""
    if match := re.search(rf"(?m)^(?:公司名称:\s*)?({_CHINESE_NAME})", top):
        return match[1]
    # The name that heads a page or a statement. Where the cover shows only a logo, that is further in.
    ending = (
        r"(?: ?\.)?(?i:,? and (?:consolidated )?subsidiar.*"
        r"|\W+(?:annual|quarterly|reports|announces|form|consolidated|(?:FY ?)?\d{4})\b.*)?"
    )
    heads = re.compile(rf"(?m)^({_LEGAL_NAME}){ending}$")
    found = [name for name in heads.findall(top) if not re.search(r"(?i)exchange|nasdaq|market\b|^the company", name)]
    if not found and form:
        found = [name for name in heads.findall(text) if name.lower() != "the company"]
        found = [name for name, _ in Counter(found).most_common(1)]
    return clean(found[0]) if found else ""


def _ticker(head: str, text: str, form: str) -> str:
    if code := re.search(r"(?:股票|证券|公司)代码\s*:?\s*(\d{6})|[\u3400-\u9fff]\s*\((\d{6})(?:\.[A-Z]{2})?\)", head):
        number = code[1] or code[2]
        return number + {"6": ".SS", "0": ".SZ", "3": ".SZ"}.get(number[0], ".BJ")
    found = []
    if table := re.search(r"(?is)12\s*\(b\)(.{0,1500})", head):
        shares = rf"(?is:common|ordinary|depositary).{{0,160}}?\s({_TICKER})\s+(?i:The\s+)?{_EXCHANGE}"
        found += re.findall(shares, table[1], re.DOTALL) if re.search("(?i)symbol", table[1]) else []
    found += _LISTED.findall(head[:3000])
    found += re.findall(rf"(?im:^(?:ticker|symbol)): ?({_TICKER})\b", head[:1000])
    if form == "research note":
        found += re.findall(rf"(?m)^{_NAME} \(({_TICKER})(?: US|\.[A-Z]+)?\)", head)
    elif form:
        found += re.findall(rf"(?:under\s+the\s+(?:\w+\s+)?|ticker\s+)symbol\s+(?:is\s+)?[“\"'‘(]?({_TICKER})\b", text)
    return next((ticker for ticker in found if ticker not in _NOT_TICKERS), "")


def _short_forms(company: str, text: str) -> tuple[str, ...]:
    """The bare name, and each way of shortening it that the document itself uses."""
    if not company:
        return ()
    bare = bare_name(company)
    if HAN.search(company):
        return tuple(
            dict.fromkeys(
                [bare, *re.findall(r"(?:股票|证券|公司)简称\s*:?\s*([\u3400-\u9fff]{2,8})", text[:20000])[:1]]
            )
        )
    words = re.findall(r"[\w'’-]+|&", re.sub(r"(?i)\.com\b", "", bare))
    named = [word for word in words if word.lower() not in ("&", "and", "of")]
    # A leading word counts only where it stands for the whole: "Acme's", (“Acme”), "attributable to Acme".
    leading = [r"[ -]".join(map(re.escape, words[:n])) for n in range(1, len(words) + (".com" in bare.lower()))]
    leading = leading * ("&" not in words)
    patterns = [rf"(?i)(?<!& )\b({part})(?:['’]s\b|,?[”\"])" for part in leading]
    if len(named) > 1:
        initials = "".join(word[0] for word in words if word.lower() not in ("and", "of")).upper()
        patterns.append(rf"\b({re.escape(initials)})(?:['’]s\b|,?[”\"])")
    if len(named) == 2 and min(map(len, named)) > 3:  # "FedEx"
        first, second = (re.escape(word[:2]) + f"(?:{re.escape(word[2])})?" for word in named)
        patterns.append(rf"(?i)\b({first}{second})\b")
    sample = text[:300_000]
    spellings = Counter(name for name in re.findall(f"(?i){re.escape(bare)}", sample) if name.istitle())
    forms = [spellings.most_common(1)[0][0] if bare.isupper() and spellings else bare]
    for pattern in patterns:
        used = Counter(re.findall(pattern, sample)).most_common(1)
        if (
            used
            and not used[0][0].islower()
            and len(re.findall(rf"(?<![./@]){re.escape(used[0][0].lower())}\b(?!\.\w)", sample)) < 3
        ):
            forms.append(used[0][0])
    return tuple(dict.fromkeys(forms))


def _period_end(head: str, text: str, form: str) -> date | None:
    if form in ("", "research note", "DEF 14A", "S-1") or form.startswith("8-K"):
        return None
    if chinese := re.search(rf"({YEAR})\s*年?\s*(?:第([一三])季度|(半)年度|年?度)报告", head):
        month = 3 * _ORDINALS[chinese[2]] if chinese[2] else 6 if chinese[3] else 12
        return date(int(chinese[1]), month, 31 if month in (3, 12) else 30)
    ended = re.compile(rf"(?i)(?:year|period|quarter|months|weeks)\s+ended:?\s*({DATE})")
    days = dates_in(" ; ".join(ended.findall(head)[:1])) or dates_in(" ; ".join(ended.findall(text)))
    return max(days, default=None)


def _published(head: str, pages: list[str], form: str, period_end: date | None) -> date | None:
    signed = next((i for i, page in enumerate(pages) if SIGNED.search(page)), None)
    if signed is not None:
        signatures = SIGNED.split("\n".join(pages[signed : signed + 2]), 1)[1][:2500]
        if days := [day for day in dates_in(signatures) if period_end is None or day > period_end]:
            return days[0]
    if form.startswith("8-K"):
        return next(iter(dates_in(head)), None)
    if HAN.search(head) and (approved := re.search(rf"(?:报送|报出|披露|发布)日期?\s*:?\s*({DATE})", "\n".join(pages))):
        return next(iter(dates_in(approved[1])), None)
    if form[:1].isdigit():
        return None
    # A date on a line of its own, after a label, or in a dateline before its dash.
    dated = rf"(?im)^(?:(?:date|published|日期|报告日期)\s*:\s*)?({DATE})$|({DATE})\)?\s*(?:[–—/]|-+ |\([A-Z])"
    body = re.split(r"(?i)balance sheet|资产负债表", head[:2500])[0]  # a statement's date is not the document's
    days = dates_in(" ; ".join("".join(groups) for groups in re.findall(dated, body)))
    return next((day for day in days if period_end is None or day > period_end), None)


def _noted(head: str, path: Path) -> date | None:
    """A note's date: in its title, on a line of its own near the top, or in its file's name. The latest counts."""
    top = re.split(r"(?i)balance sheet|资产负债表", head[:1000])[0]
    lead = r"(?im)^(?:(?:dated?|published|日期|报告日期)\s*:?\s*)?"
    alone = rf"{lead}((?:\d\d?\w* )?{MONTH}\.?,? {YEAR}|[\d./年月日 -]{{6,14}})$"
    places = [top.partition("\n")[0][:120], *re.findall(alone, top), path.stem]
    return max(filter(None, map(latest_day, places)), default=None)


def _fiscal_period(
    head: str, text: str, form: str, end: date | None, published: date | None
) -> tuple[int | None, int | None]:
    if form == "earnings release":
        return _announced(head, published)
    if end is None:
        titled = re.search(rf"(?i)({YEAR})\s+annual report|annual report\D{{0,20}}({YEAR})", head[:400])
        return (int(titled[1] or titled[2]) if titled and form else None), None
    quarter = None
    if form.removesuffix("/A") not in ANNUAL:
        quarter = end.month // 3 if HAN.search(head[:400]) else _quarter(text, end)
    year_end = shift(end, -3 * (4 - (quarter or 4)))
    year = (year_end - timedelta(days=14)).year  # a year of 52 weeks can end in the first days of January
    if year == year_end.year and year_end.month <= 3:
        # Some call a year that ends in January by the year in which it ends, others by the one before.
        for lead in (r"(?i)(?:fiscal\s+(?:year\s+)?|FY ?)", r"(?<!\d, )(?<!\d,\n)\b"):
            this, last = (len(re.findall(rf"{lead}{y}\b", text)) for y in (year, year - 1))
            if this + last >= 10:
                return year - (last > 1.5 * this), quarter
    return year, quarter


def _quarter(text: str, end: date) -> int:
    """From the longest span that an interim report says has ended on its last day."""
    ended = (
        rf"[ -](?:months?|weeks?)(?:\s+periods?)?\s+ended\s+(?:\w+\s+\w+\s+ended\s+)?(?:\d+\s)?{MONTHS[end.month - 1]}"
    )
    spans = {3: "nine|thirty-(?:nine|six)|forty|39|36|40", 2: "six|twenty-(?:four|eight)|26|24|28"}
    return next((quarter for quarter, span in spans.items() if re.search(rf"(?i)\b(?:{span}){ended}", text)), 1)


def _announced(head: str, published: date | None) -> tuple[int | None, int | None]:
    top = head[:2500]
    ordinal = re.search(r"(?i)\b(first|second|third|fourth)[\s-]+(?:fiscal\s+)?quarter|\bQ([1-4])(?!\d)", top)
    quarter = (int(ordinal[2]) if ordinal[2] else _ORDINALS[ordinal[1].lower()]) if ordinal else None
    undated = re.sub(f"(?i){DATE}", "", top[max(0, ordinal.start() - 30) :] if ordinal else top)
    years = [period.year for _, _, period in find_periods(undated[:200], published or date.today()) if period.year]
    written = [year for year in years if str(year)[2:] in undated[:200]]
    if written or published is None:
        return next(iter(written), None), quarter
    return (published - timedelta(days=60 if quarter == 4 else 0)).year, quarter
