"""Markdown as a model writes it, cut into sentences."""

import re
import unicodedata

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tieout.evidence.prose import CITATION, Sentence

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "code"])
_FULL_WIDTH = str.maketrans("０１２３４５６７８９％．＄－−＋［］【】’‑", "0123456789%.$--+[][]'-")
_CITES = rf"(?:\s*{CITATION.pattern})*"
_END = re.compile(rf"[.!?][\"”')]*{_CITES}(?=\s+[^a-z\s]|\s*$)|[。！？][”）]*{_CITES}|“[^“”]{{0,2000}}”")
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|inc|corp|co|ltd|no|p|pp|mr|ms|dr|approx|e\.g|i\.e|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
    r"|\b[a-z]\.[a-z])$",
    re.IGNORECASE,
)


def split(markdown: str) -> list[Sentence]:
    """Only the words are kept. Emphasis, links and images could hide a figure or reach out of the page."""
    sentences: list[Sentence] = []
    heading = lead_in = row_label = ""
    columns: list[str] = []
    block = column = depth = 0
    tokens = _MARKDOWN.parse(re.sub(r"\A\s*```\w*\n(.*)```\s*\Z", r"\1", markdown, flags=re.DOTALL))
    for i, token in enumerate(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.type == "tr_open":
            block, column = block + 1, 0
        if token.type not in ("inline", "fence"):
            continue
        text, opener = _words(token), tokens[i - 1].type if token.type == "inline" else ""
        if opener in ("th_open", "td_open"):
            columns = [*columns[:column], text] if opener == "th_open" else columns
            row_label = row_label if column else text
            labels = [columns[0], row_label, columns[column]] if opener == "td_open" and column else []
            sentences.append(Sentence(text=text, style="cell", block=block, context=" | ".join([heading, *labels])))
            column += 1
            continue
        block += 1
        if opener == "heading_open":
            heading, lead_in = text, ""
            sentences.append(Sentence(text=text, style="heading", block=block))
            continue
        parts = _cut(text)
        context = f"{heading} | {lead_in}" if depth else heading
        sentences += [
            Sentence(text=part, style="item" if depth else "paragraph", block=block, context=context) for part in parts
        ]
        if parts and (text.endswith((":", "：")) or not depth):
            lead_in = parts[-1] if text.endswith((":", "：")) else ""
    return sentences


def _words(token: Token) -> str:
    parts = [" " if child.type.endswith("break") else child.content for child in token.children or [token]]
    visible = (char for char in " ".join("".join(parts).split()) if unicodedata.category(char) not in ("Cc", "Cf"))
    return "".join(visible).replace("**", "").translate(_FULL_WIDTH)


def _cut(text: str) -> list[str]:
    parts, start = [], 0
    for end in _END.finditer(text):
        is_quotation = end[0].startswith("“")
        if not is_quotation and not _ABBREVIATION.search(text[max(0, end.start() - 8) : end.start()]):
            parts.append(text[start : end.end()])
            start = end.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]
