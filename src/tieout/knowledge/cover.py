"""The count of shares outstanding, from the cover of a report to the SEC."""

import re
from collections.abc import Iterable

from tieout.evidence import Evidence, Fact
from tieout.knowledge.dates import dates_in
from tieout.knowledge.documents import Document, Section
from tieout.periods import Period

COVER_PAGES = 3
_COUNT = re.compile(r"(?<![\d,.$])(?<!\$ )(?:(\d{1,3}(?:,\d{3}){2,})(?!\d|[,.]\d)|(\d{1,4}\.\d+) million)")
_REACH = 200  # characters between a count and the words that say what it is


def shares_outstanding(document: Document, symbol: str, period: Period, cover: Iterable[Section]) -> Evidence:
    """Nothing unless there is one count, or a total of the others: classes of share may not be worth the same."""
    found = []
    for section in cover:
        text = " ".join(section.text.split())
        for count in _COUNT.finditer(text):
            near = text[max(0, count.start() - _REACH) : count.end() + _REACH // 2]
            is_held = re.search(r"(?i)(?:affiliates|treasury)[^.]{0,40}$", text[: count.start()])
            if re.search("(?i)outstanding", near) and re.search("(?i)shares|stock", near) and not is_held:
                size = int(count[1].replace(",", "")) if count[1] else round(float(count[2]) * 1e6)
                found.append((size, near, section))
    counts = {count for count, _, _ in found}
    if not counts or (len(counts) > 1 and sum(counts) != 2 * max(counts)):
        return Evidence()
    shares, near, section = max(found, key=lambda each: each[0])
    if not (days := {day for day in dates_in(near) if day >= period.end}) or len(days) > 1:
        return Evidence()
    evidence = Evidence()
    fact = Fact(
        entity=symbol,
        metric="shares",
        value=shares,
        unit="shares",
        end=days.pop(),
        source=f"{document.file} p. {section.page}",
        period=period,
        published=document.public_by,
        rows=({"form": document.form, "heading": ""},),
        page=section.page,
        quote=near.partition(" ")[2].rpartition(" ")[0] if len(near) > _REACH * 3 // 2 else near,
        data=evidence.freeze(section.page_text),
    )
    evidence.facts.append(fact)
    return evidence
