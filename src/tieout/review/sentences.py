"""Markdown, cut into sentences that know their place."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tieout.evidence.prose import CITATION, Sentence
from tieout.review.figures import NARROW

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "code"])
_CITES = rf"(?:\s*{CITATION.pattern}){{0,20}}"
_END = re.compile(
    rf"[.!?][\"”')]{{0,4}}{_CITES}(?=\s[^a-z\s]|\s?$)|(?<=\w\w)\.(?=[A-Z][a-z]+ )|[。！？][”）]{{0,4}}{_CITES}"
    r"|(?= •)|“[^“”]{0,2000}”"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|inc|corp|co|ltd|no|p|pp|mr|ms|dr|approx|e\.g|i\.e|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
    r"|\b[a-z]\.[a-z])$",
    re.IGNORECASE,
)
MAX_LABEL = 300  # characters of a heading or a table's label that each sentence under it is read with


def split(markdown: str) -> list[Sentence]:
    """Only the words are kept. Emphasis, links and images could hide a figure or reach out of the page."""
    sentences: list[Sentence] = []
    heading = lead_in = row_label = ""
    columns: list[str] = []
    block = column = depth = line = 0
    if fenced := re.fullmatch(r"```\w*(\n.*)```", markdown.strip(), re.DOTALL):
        markdown = fenced[1]
    tokens = _MARKDOWN.parse(markdown)
    for i, token in enumerate(tokens):
        depth += token.nesting if token.tag == "li" else 0
        line = token.map[0] + 1 + (token.type == "fence") if token.map else line
        if token.type == "tr_open":
            block, column = block + 1, 0
        if token.type not in ("inline", "fence"):
            continue
        lines, opener = _words(token), tokens[i - 1].type if token.type == "inline" else ""
        text = " ".join(lines.split())
        if opener in ("th_open", "td_open"):
            if opener == "th_open":
                columns[column:] = [text[:MAX_LABEL]]
            row_label = row_label if column else text[:MAX_LABEL]
            labels = [columns[0], row_label, columns[column]] if opener == "td_open" and column else []
            context = " | ".join([heading, *labels])
            sentences.append(Sentence(text=text, style="cell", block=block, context=context, line=line))
            column += 1
            continue
        block += 1
        if opener == "heading_open":
            heading, lead_in = text[:MAX_LABEL], ""
            sentences.append(Sentence(text=text, style="heading", block=block, line=line))
            continue
        context = f"{heading} | {lead_in}" if depth else heading
        for part, offset in _cut(lines):
            breaks = tuple(match.start() for match in re.finditer("\n", part))
            place: dict[str, Any] = {"block": block, "context": context, "line": line + offset, "breaks": breaks}
            sentences.append(Sentence(text=part.replace("\n", " "), style="item" if depth else "paragraph", **place))
        if text and (text.endswith((":", "：")) or not depth):
            lead_in = sentences[-1].text[-MAX_LABEL:] if text.endswith((":", "：")) else ""
    return sentences


def _words(token: Token) -> str:
    """With its line breaks, and no other control character."""
    parts = ["\n" if child.type.endswith("break") else child.content for child in token.children or [token]]
    text = "\n".join(" ".join(line.split()) for line in "".join(parts).split("\n"))
    if not text.replace("\n", " ").isprintable():
        text = "".join(char for char in text if char == "\n" or unicodedata.category(char) not in ("Cc", "Cf"))
    return text.replace("**", "").translate(NARROW)


def _cut(text: str) -> Iterator[tuple[str, int]]:
    """Each sentence, and how many lines down it starts."""
    cuts = {0, len(text), *_line_ends(text)}
    for end in _END.finditer(text):
        is_quotation = end[0].startswith("“")
        if not is_quotation and not _ABBREVIATION.search(text[max(0, end.start() - 8) : end.start()]):
            cuts.add(end.end())
    down = 0
    for start, stop in pairwise(sorted(cuts)):
        part = text[start:stop]
        if part.strip():
            yield part.strip(), down + part[: len(part) - len(part.lstrip())].count("\n")
        down += part.count("\n")


def _line_ends(text: str) -> Iterator[int]:
    """Where a line stands alone though it has no full stop: an equation, "Revenue: $5m", or a short title."""
    lines = text.split("\n")
    position, longest = 0, max(map(len, lines))
    for line, after in pairwise(lines):
        position += len(line) + 1
        is_entry = "=" in line or (re.search(r"[:：]", line) and re.search(r"[:：]", after))
        is_title = len(line) < longest / 2 and not re.search(r"(?:,|\b[a-z]{1,4})$", line)
        if (is_entry or is_title or "=" in after) and after[:1].isupper():
            yield position
