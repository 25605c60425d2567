"""Files to text, page by page. A table's row comes out as one line."""

import io
import math
import re
import sys
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from ctypes import c_double
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tieout.errors import DataError
from tieout.knowledge.documents import Section, split

MAX_BYTES = 200_000_000
MAX_PAGES = 5000
MAX_CHARACTERS = 20_000_000

_PAGE, _SECTION = 20_000, 3000  # the most characters in a section: of a printed page, and of running text
_PDFIUM = threading.Lock()  # PDFium is not thread-safe
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\xad\u200b\ufeff\ufffe]")
_SPACES = re.compile(r"[^\S\n]+")


class Block(NamedTuple):
    page: int
    text: str
    is_heading: bool = False


def load(path: Path) -> bytes:
    """The bytes of a file that a reader can take."""
    if path.is_dir():
        raise DataError(f"the folder holds no {', '.join(SUFFIXES)} file")
    if re.search(r"[\ud800-\udfff]", str(path)):
        raise DataError("its name is not valid Unicode; rename it")
    size = path.stat().st_size
    if path.suffix.lower() not in SUFFIXES or not path.is_file():
        raise DataError(f"this kind of file cannot be read; save it as one of {', '.join(SUFFIXES)}")
    if size > MAX_BYTES:
        raise DataError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
    if not size:
        raise DataError("the file is empty")
    return path.read_bytes()


def read(path: Path, data: bytes) -> list[Section]:
    """A file's sections. Raises `DataError` with the cause if it has none."""
    blocks, size = [], 0
    for block in SUFFIXES[path.suffix.lower()](data):
        size += len(block.text)
        if block.page > MAX_PAGES or size > MAX_CHARACTERS:
            raise DataError(f"it is longer than the limit of {MAX_PAGES:,} pages or {MAX_CHARACTERS:,} characters")
        blocks.append(block)
    sections = list(_sections(blocks))
    if not any(section.text for section in sections):
        raise DataError("it holds no text")
    return sections


def _sections(blocks: list[Block]) -> Iterator[Section]:
    printed = bool(blocks) and blocks[-1].page > 1 and not any(block.is_heading for block in blocks)
    title = ""
    for (page, is_heading), run in groupby(blocks, lambda block: (block.page, block.is_heading)):
        if is_heading:
            *outer, title = (_tidy(block.text).replace("\n", " ")[:200] for block in run)
            yield from (Section(page, heading, "") for heading in outer)  # these may name the company
        else:
            text = _tidy("\n".join(block.text for block in run))
            yield from (Section(page, title, part) for part in split(text, _PAGE if printed else _SECTION))


def _tidy(text: str) -> str:
    lines = _SPACES.sub(" ", _CONTROL.sub("", text)).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if (best := from_bytes(data).best()) is None:
        raise DataError("it is not text in any known encoding")
    return re.sub(r"\r\n?", "\n", str(best))


def _text(data: bytes) -> Iterable[Block]:
    return (Block(page, text) for page, text in enumerate(decode(data).split("\f"), 1))


def _markdown(data: bytes) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = decode(data)
    lines, done = text.split("\n"), 0
    if len(text) > MAX_CHARACTERS:
        yield Block(1, text)  # refused before it is parsed
    if front_matter := re.match(r"---\n(?:.+\n)+?---\n", text):  # its closing rule would make it a heading
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    tokens = MarkdownIt().disable("inline").parse(text)
    for i, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            if (body := "\n".join(lines[done : token.map[0]])).strip():
                yield Block(1, body)
            yield Block(1, tokens[i + 1].content.strip("*_ "), is_heading=True)
            done = token.map[1]
    yield Block(1, "\n".join(lines[done:]))


def _pdf(data: bytes) -> list[Block]:
    import pypdfium2

    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                if len(pdf) > MAX_PAGES:
                    raise DataError(f"it has {len(pdf):,} pages, and the limit is {MAX_PAGES:,}")
                texts = []
                for page in pdf:
                    texts.append(_page_text(page.get_textpage()))
                    page.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise DataError("it is encrypted; save a copy without the password") from error
            raise DataError("it is damaged, or not a PDF") from error
    if not any(re.search(r"[^\W\d]{2}", text) for text in texts):
        raise DataError("it has no text layer, so it is probably scanned; run OCR on it first")
    return [Block(number, text) for number, text in enumerate(texts, 1)]


def _page_text(page: Any) -> str:
    """PDFium sometimes runs lines together, and with them a table's rows. A word that starts further left, and
    at another height, starts a line."""
    from pypdfium2 import raw

    handle = page.raw
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(page.count_chars()))
    characters = [chr(min(code, sys.maxunicode)) for code in codes]
    x, y, last_x, last_y = c_double(), c_double(), -math.inf, 0.0
    for word in re.finditer(r"\S+", "".join(characters)):
        raw.FPDFText_GetCharOrigin(handle, word.start(), x, y)
        if x.value < last_x - 2 and abs(y.value - last_y) > 2:
            characters[word.start() - 1] = "\n"
        last_x, last_y = x.value, y.value
    # It gives UTF-16's halves one by one, and marks a hyphen at the end of a line with \x02.
    return "".join(characters).encode("utf-16", "surrogatepass").decode("utf-16", "ignore").replace("\x02", "-")


_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCK_TAGS = {
    "p",
    "div",
    "br",
    "tr",
    "li",
    "dt",
    "dd",
    "table",
    "caption",
    "section",
    "article",
    "pre",
    "hr",
    *_HEADINGS,
}
_UNSEEN = {"head", "script", "style", "noscript", "template", "ix:header"}


def _html(data: bytes) -> Iterator[Block]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    if (root := etree.fromstring(decode(data).encode(), parser)) is None:
        return
    page, cells, preformatted = 1, 0, 0
    parts: list[str] = []
    blank = True  # two breaks with nothing between them make one page
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        tag, style, starts = node.tag, node.get("style", "").lower().replace(" ", ""), event == "start"
        in_cell, is_cell = cells > 0, tag in ("td", "th")
        cells += is_cell * (1 if starts else -1)
        preformatted += (tag == "pre") * (1 if starts else -1)
        turns = re.search(f"break-{'before' if starts else 'after'}:(always|page)", style)
        if turns or tag == "tr" or (tag in BLOCK_TAGS and not in_cell):
            if (line := "".join(parts)).strip():
                yield Block(page, line, is_heading=tag in _HEADINGS and not starts)
                blank = False
            parts = []
            if turns and not blank:
                page, blank = page + 1, True
        elif is_cell or tag in BLOCK_TAGS:
            parts.append(" ")
        # A footnote's mark in a table would be read as a digit of the figure beside it.
        raised = in_cell and (tag == "sup" or "vertical-align:super" in style)
        if starts and (tag in _UNSEEN or "display:none" in style or raised):
            walk.skip_subtree()
        elif text := node.text if starts else node.tail:
            parts.append(text if preformatted else text.replace("\n", " "))
    yield Block(page, "".join(parts))


def _word(data: bytes) -> Iterator[Block]:
    import docx
    from lxml import etree

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise DataError("it is encrypted or in Word's old format; save it as .docx without a password")
    try:
        if sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise DataError(f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB")
        document = docx.Document(io.BytesIO(data))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise DataError("it is damaged, or not a Word document") from error
    headings = {style.style_id for style in document.styles if re.match("heading|title", style.name or "", re.I)}
    body: Any = document.element.body
    # Word records where pages broke when it last saved. Other writers leave only the explicit breaks.
    rendered = bool(body.xpath(".//w:lastRenderedPageBreak"))
    page = 1
    for block in body.xpath(".//*[self::w:p or self::w:tr][not(ancestor::w:tr or ancestor::w:p)]"):
        is_heading, text, turned = getattr(block, "style", None) in headings, "", False
        for node in block.iter("{*}t", "{*}p", "{*}tab", "{*}br", "{*}lastRenderedPageBreak"):
            is_break = node.tag.endswith("PageBreak") if rendered else "page" in node.attrib.values()
            if is_break and not turned:  # each cell of a row repeats the mark
                if text.strip():
                    yield Block(page, text, is_heading)
                page, text, turned = page + 1, "", block.tag.endswith("}tr")
            text += (node.text or "") if node.tag.endswith("}t") else " "
        if text.strip():
            yield Block(page, text, is_heading)


SUFFIXES: dict[str, Callable[[bytes], Iterable[Block]]] = {
    ".pdf": _pdf,
    ".html": _html,
    ".htm": _html,
    ".docx": _word,
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
}
