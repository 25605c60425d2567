"""Which pages of a filing are which: its primary statements, its cover, management's discussion, the exhibits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from tieout.knowledge import metrics
from tieout.knowledge.documents import SIGNED, Section
from tieout.knowledge.tables import Column, Row, cells, is_row, read_columns, read_rows

STATEMENTS = ("income", "balance", "cash_flow")

# Matched without spaces, which PDFs put inside words.
_TITLES = {
    "balance": r"balancesheets?|statements?of(?:consolidated)?financial(?:position|condition)|资产负债表",
    "cash_flow": r"statements?of(?:consolidated)?cashflows?|cashflows?statements?|现金流量表",
    "income": r"statements?of(?:consolidated)?(?:net)?(?:income|earnings|operations|loss|profit(?:or|and)loss)"
    r"(?:and(?:other)?comprehensive(?:income|loss|earnings))?|(?:income|earnings)statements?|利润表|损益表"
    r"|(?<=consolidated)resultsofoperations",
    "comprehensive": r"statements?of(?:consolidated)?comprehensive(?:income|earnings|loss)"
    r"|comprehensiveincomestatements?",
    "other": r"statements?of.{0,50}equity|.{0,15}equitystatements?|notesto.{0,30}statements|(?:所有者|股东)权益变动表",
}
_TITLE = re.compile(
    r"(?:.{0,50}?(?:inc|corporation|corp|company|co|plc|ltd|limited|subsidiaries|companies|公司(?=合并)))??"
    r"(?:[\d一二三四五六七八九十]{1,2}|\d{4}年度?)?(?P<scope>(?:unaudited|condensed|interim|consolidated|combined|group|合并|年初到报告期末|母?公司)*)"
    rf"(?:{'|'.join(f'(?P<{kind}>{title})' for kind, title in _TITLES.items())})"
    r"(?:unaudited|continued|续|.{0,40}(?:subsidiaries|companies))*"
)
_TITLE_WORD = re.compile(r"(?i)statem|sheet|shee t|results of op|表")
_END = re.compile(
    r"(?i)(?:see|refer to|the) (?:the )?(?:accompanying |condensed )*notes|.*integral part|.{0,6}负责人|法定代表人"
)
_FURNITURE = re.compile(r"(?i)table of contents|(?:F-)?\d{1,3}(?: ?/ ?\d+)?|.*年度?报告(?:全文)?|[-|: ]+")
_LAST = {"income": "net_income", "balance": "total_liabilities_and_equity", "cash_flow": "financing_cash_flow"}
_NEEDS = {
    "income": {"revenue", "pretax_income", "operating_income"},
    "balance": {"total_assets", "current_assets"},
    "cash_flow": {"operating_cash_flow"},
}
_ITEMS = {
    "business": r"1\W+business",
    "risks": r"1a\W+risk",
    "legal": r"[13]\W+legal",
    "discussion": r"[27]\W+management",
}
_MAX_SECTIONS, _MAX_LINES, _MAX_TITLES = 4, 400, 500


@dataclass
class Statement:
    kind: str
    title: str
    position: int  # how many lines of its page come before it
    lines: list[tuple[int, str]] = field(default_factory=list)
    closed: bool = False  # it ends by pointing to the notes, as an audited statement does

    @cached_property
    def header(self) -> list[str]:
        first = next((i for i, (_, line) in enumerate(self.lines) if is_row(line)), 0)
        return [self.title, *(line for _, line in self.lines[:first])]

    @cached_property
    def _has_notes(self) -> bool:
        return any(re.search(r"(?i)(?<!\()\bnotes?\b(?! to| \d\d?\b)|附注|注释", line) for line in self.header)

    @cached_property
    def _width(self) -> int:
        counts = [len(figures) - (self._has_notes and figures[0].isdigit() and len(figures[0]) < 3 and len(figures) > 2)
                  for _, line in self.lines if is_row(line) for figures in [cells(line)[1]]]  # fmt: skip
        return Counter(counts).most_common(1)[0][0] if counts else 1

    @cached_property
    def columns(self) -> list[Column]:
        return read_columns(self.header, self._width)

    @cached_property
    def rows(self) -> list[Row]:
        # The header's last lines may be the first row's heading, or the start of its label.
        dated = [
            i for i, line in enumerate(self.header) if re.search(r"(?i)\d{4}|millions|thousands|项\s*目|单位", line)
        ]
        return read_rows(self.lines[max(dated, default=0) :], self._width, has_notes=self._has_notes)

    @cached_property
    def standard(self) -> dict[str, int]:
        return metrics.standard(self.kind, self.rows)

    @property
    def sections(self) -> list[int]:
        return list(dict.fromkeys([self.lines[0][0], *(row.section for row in self.rows)]))


def outline(sections: Mapping[int, Section]) -> dict[int, str]:
    """The kinds of each section that has any, with spaces between them."""
    kinds: dict[int, list[str]] = {}
    part, item = "", re.compile(r"(?im)^item ?(\d\d?[a-c]?\b.{0,60})")
    for number, section in sections.items():
        items = item.findall(f"{section.title}\n{section.text}")
        named = [
            next((kind for kind, sign in _ITEMS.items() if re.match(f"(?i){sign}", it)), "")
            for it in items
            if re.search("[A-Za-z]{4}", it)
        ]
        if len(items) > 8 and len(set(named)) > 3:  # the table of contents
            named = []
        if part == "exhibits":
            named = []
        kinds[number] = [part, *named]
        part = named[-1] if named else part
        if re.search(r"(?i)exact\s+name\s+of\s+registrant", section.text):
            kinds[number].append("cover")
        if section.page > 20 and SIGNED.search(section.text):
            part = "exhibits"
    statements = find_statements(sections)
    if statements and "exhibits" in kinds[statements[0].sections[0]]:  # some file their accounts after the signatures
        kinds = {number: [kind for kind in found if kind != "exhibits"] for number, found in kinds.items()}
    for statement in statements:
        for number in statement.sections:
            kinds[number].append(statement.kind)
    return {number: " ".join(sorted(set(found) - {""})) for number, found in kinds.items() if any(found)}


def find_statements(sections: Mapping[int, Section]) -> list[Statement]:
    """The group's own statements, as against the summaries, segments and subsidiaries that have like titles."""
    found = [
        s for s in islice(_titled(sections), _MAX_TITLES) if _NEEDS[s.kind] & s.standard.keys() and len(s.rows) >= 3
    ]

    def rank(statement: Statement) -> tuple[int, int]:
        page = sections[statement.sections[0]].page
        beside = {other.kind for other in found if abs(sections[other.sections[0]].page - page) <= 6}
        whole = _LAST[statement.kind] in statement.standard
        group = bool(re.search("(?i)consolidated|合并", statement.title))
        comprehensive = bool(re.search("(?i)of comprehensive", statement.title))
        merit = 2 * len(beside) + 3 * statement.closed + 2 * whole + group + (statement.position < 8) - comprehensive
        return merit + 2 * (len(statement.rows) >= 10), -statement.sections[0]

    return [max(of_kind, key=rank) for kind in STATEMENTS if (of_kind := [s for s in found if s.kind == kind])]


def _title(line: str) -> str:
    """The kind of statement that a line is the title of, if any."""
    if len(line) > 160 or not _TITLE_WORD.search(line) or (line.endswith(".") and not line.lower().endswith("inc.")):
        return ""
    text = re.sub(
        r"(?i)\([^()]*\)|\b(?:for the|as of|as at|at|(?:fiscal )?years? ended)\b.*\d{4}$",
        "",
        unicodedata.normalize("NFKC", line),
    )
    if not (match := _TITLE.fullmatch(re.sub(r"[\W_]", "", text).lower())):
        return ""
    kind = next(kind for kind in _TITLES if match[kind])
    return "other" if "公司" in match["scope"] else {"comprehensive": "income"}.get(kind, kind)


def _titled(sections: Mapping[int, Section]) -> Iterator[Statement]:
    """Each run of lines under a statement's title. It goes over a page only while it is unfinished."""
    current: Statement | None = None
    last_number, last_title = -1, ""
    for number, section in sections.items():
        lines = section.text.split("\n")
        if section.title != last_title:
            lines.insert(0, section.title)
        if current and (number != last_number + 1 or not _goes_on(current, section.title == last_title != "")):
            yield current
            current = None
        last_number, last_title = number, section.title
        for position, line in enumerate(lines):
            kind = _title(line)
            if not kind and re.search(r"(?i)statements?(?: of)?$", line):  # a title on two lines
                kind = _title(" ".join(lines[position : position + 2]))
            if (
                current
                and kind == current.kind
                and not _finished(current)
                and current.lines[-1][0] != number
                and not re.search("(?i)of comprehensive", line)
            ):
                continue  # the title again, over its second page
            if kind:
                if current:
                    yield current
                current = Statement(kind, line, position, [(number, "")]) if kind in STATEMENTS else None
            elif current and _END.match(line):
                current.closed = current.closed or any(is_row(text) for _, text in current.lines)
                if current.closed and _finished(current):
                    yield current
                    current = None
            elif current and len(current.lines) < _MAX_LINES and not _FURNITURE.fullmatch(line):
                current.lines.append((number, line))
    if current:
        yield current


def _finished(statement: Statement) -> bool:
    return _LAST[statement.kind] in Statement(statement.kind, statement.title, 0, statement.lines).standard


def _goes_on(statement: Statement, same_heading: bool) -> bool:
    if len({number for number, _ in statement.lines}) >= _MAX_SECTIONS:
        return False
    if same_heading or "表" in statement.title:  # Chinese statements run from page to page, and end with signatures
        return True
    return sum(is_row(line) for _, line in statement.lines) >= 3 and not _finished(statement)
