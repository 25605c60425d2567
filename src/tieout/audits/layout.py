"""A document as paragraphs and tables, whatever its format."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from tieout.knowledge import readers
from tieout.knowledge.documents import Section
from tieout.knowledge.tables import cells, is_row, read_columns, read_rows

Grid = list[list[str]]
MAX_SPAN = 50  # columns that one cell may cover


@dataclass(frozen=True)
class Part:
    """A heading, a paragraph or a table."""

    text: str = ""
    grid: Grid | None = None
    is_heading: bool = False
    page: int | None = None


def parts_of(path: Path, data: bytes, sections: list[Section]) -> list[Part]:
    """`sections` are what the knowledge base's reader made of `data`, so the file is known to be sound."""
    suffix = path.suffix.lower()
    if suffix == ".docx":
        return list(_word(data))
    if suffix in (".html", ".htm"):
        return list(_html(readers.decode(data)))
    if suffix == ".pdf":
        return [part for section in sections for part in _printed(section.text, section.page)]
    return list(_markdown(readers.decode(data)))


def _markdown(text: str) -> Iterator[Part]:
    tokens = MarkdownIt("commonmark").enable("table").disable(["inline", "code"]).parse(text)
    grid: Grid = []
    for i, token in enumerate(tokens):
        content = re.sub(r"\*\*|__|\\(?=[^\w\s])|<br ?/?>", lambda m: " " * m[0].startswith("<"), token.content)
        if token.type == "html_block":
            yield from _html(token.content)
        elif token.type == "tr_open":
            grid.append([])
        elif token.type == "table_close":
            yield Part(grid=grid)
            grid = []
        elif token.type == "inline" and grid:
            grid[-1].append(content)
        elif token.type == "inline" and tokens[i - 1].type == "heading_open":
            yield Part(content, is_heading=True)
        elif token.type in ("inline", "fence"):
            lines = content.split("\n")
            if len(lines) > 1 and all(
                line.count("|") > 1 or "\t" in line for line in lines
            ):  # no rule under its header
                yield Part(grid=[re.split(r"[|\t]", re.sub(r"^ *\||\| *$", "", line)) for line in lines])
            else:
                yield from _printed(content, None)


def _html(text: str) -> Iterator[Part]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    if (root := etree.fromstring(text.encode(), parser)) is None:
        return
    # A footnote's mark would be read as a digit of the figure beside it.
    for node in root.xpath("//head|//script|//style|//sup|//*[contains(translate(@style,' ',''),'display:none')]"):
        node.clear(keep_tail=True)
    words: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        is_table = node.tag == "table" and node.find(".//table") is None
        if is_table or node.tag in readers.BLOCK_TAGS:
            if said := " ".join("".join(words).split()):
                yield Part(said, is_heading=event == "end" and bool(re.fullmatch("h[1-6]", node.tag)))
            words = []
        if is_table and event == "start":
            yield from (Part(_inner(caption)) for caption in node.iter("caption"))
            yield Part(grid=_html_grid(node))
            walk.skip_subtree()
        else:
            words.append((node.text if event == "start" else node.tail) or "")


def _inner(node: Any) -> str:
    return " ".join("".join(node.itertext()).split())


def _html_grid(table: Any) -> Grid:
    for node in table.iter("br", "p", "div"):
        node.tail = f" {node.tail or ''}"
    grid: Grid = []
    hanging: dict[int, tuple[int, str]] = {}  # by column: the last row that a cell reaches down to, and its text
    for n, row in enumerate(table.iter("tr")):
        line: list[str] = []
        for cell in row.xpath("td|th"):
            while hanging.get(len(line), (-1, ""))[0] >= n:
                line.append("" if line else hanging[0][1])
            across, down = (
                min(int(s), MAX_SPAN) if (s := cell.get(name, "")).isdecimal() else 1 for name in ("colspan", "rowspan")
            )
            text = _inner(cell)
            hanging |= {len(line) + k: (n + down - 1, text) for k in range(across)}
            # A heading belongs to every column under it; an amount, or a row's label, to one.
            is_amount = re.fullmatch(r"[^A-Za-z\u3400-\u9fff]*", text) and not re.fullmatch(r"(?:19|20)\d\d", text)
            line += (
                [text] + [""] * (across - 1)
                if not line
                else [""] * (across - 1) + [text]
                if is_amount
                else [text] * across
            )
        grid.append(line)
    return grid


def _word(data: bytes) -> Iterator[Part]:
    import docx
    from docx.table import Table

    for block in docx.Document(io.BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            yield Part(grid=[[cell.text for cell in row.cells] for row in block.rows])
        else:
            style = block.style.name if block.style else ""
            yield Part(block.text, is_heading=bool(re.match("heading|title", style or "", re.IGNORECASE)))


def _printed(text: str, page: int | None) -> Iterator[Part]:
    """On a printed page a table's row is a line. It is read only if the heading gives each column's period."""
    runs = [(kind, list(lines)) for kind, lines in groupby(text.split("\n"), is_row)]
    header: list[str] = []
    grid: Grid = []
    for has_rows, lines in runs:
        if has_rows and not grid:
            width = max(len(cells(line)[1]) for line in lines)
            columns = next(filter(None, (read_columns(header[-n:], width) for n in range(4, 0, -1))), [])
            names = [f"{c.months} months ended " * (c.months in (3, 6, 9)) + str(c.end or c.year) for c in columns]
            grid = [["", *names]] if columns else []
        if grid and (
            has_rows or (len(lines) < 3 and all(len(line) < 70 and not re.search(r"\d{4}", line) for line in lines))
        ):
            rows = read_rows(enumerate(lines), len(grid[0]) - 1, has_notes=False) if has_rows else []
            sign = "$" * any("$" in line for line in lines)
            grid += [
                [row.label, *("-" if v is None else f"{sign}{v}" for v in row.values)] for row in rows if row.values
            ]
            grid += [] if has_rows else [[lines[-1]]]
            continue
        if grid:
            yield Part(grid=grid, page=page)
        grid, header = [], lines
        if not has_rows or len(text) < 2000:
            yield Part("\n".join(lines), page=page)
    if grid:
        yield Part(grid=grid, page=page)
