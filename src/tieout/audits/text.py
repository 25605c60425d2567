"""The text to audit, as Markdown."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from tieout.audits.layout import parts_of
from tieout.errors import DataError, UsageError
from tieout.evidence.prose import CITATION
from tieout.knowledge import readers

MAX_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Text:
    markdown: str
    name: str = ""
    numbers: tuple[int, ...] = ()  # for each line of the Markdown, its place in a file that is not Markdown

    def __post_init__(self) -> None:
        if len(self.markdown) > MAX_CHARACTERS:
            raise DataError(f"{self.name or 'The text'} is longer than the limit of {MAX_CHARACTERS:,} characters.")

    @property
    def words(self) -> str:
        """Without the ids that a report prints, which mean nothing outside their own run."""
        text = re.sub(r"\r\n?", "\n", self.markdown.removeprefix("\ufeff"))
        text = re.sub(r"\x1b\[[\d;]{0,20}m", "", text)  # colours, in text that was copied from a terminal
        return re.sub(rf" ?(?=\[[^\]\n]{{1,200}}\]){CITATION.pattern}", "", text)

    def line(self, number: int) -> int:
        return self.numbers[min(number, len(self.numbers)) - 1] if self.numbers else number


def read_text(file_or_text: str | os.PathLike[str]) -> Text:
    """A string is a file's name if there is such a file, or if it is one word that ends as a document's name does."""
    if isinstance(file_or_text, str) and not os.path.isfile(file_or_text):  # noqa: PTH113 - Path fails on long text
        is_name = len(file_or_text.split()) == 1 and file_or_text.lower().endswith(tuple(readers.SUFFIXES))
        if not is_name:
            return Text(file_or_text)
    path = Path(file_or_text).expanduser()
    if not path.is_file():
        raise UsageError(f"{path} is not a file.")
    try:
        data = readers.load(path)
        sections = readers.read(path, data)
    except DataError as error:
        raise DataError(f"{path}: {error}") from error
    if path.suffix.lower() in (".md", ".markdown", ".txt"):
        return Text(readers.decode(data), path.name)
    lines: list[tuple[int, str]] = []
    number = 0
    for part in parts_of(path, data, sections):
        rows = [[" ".join(_escaped(cell).split()) for cell in row] for row in part.grid or []]
        width = max(map(len, rows), default=0)
        written = ["| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in rows]
        written = written or ["# " * part.is_heading + _escaped(line).strip() for line in part.text.split("\n")]
        for n, line in enumerate(written):
            number += 1
            lines += [(number, line), *[(number, "|" + "-|" * width)] * (bool(rows) and not n)]
        lines.append((number, ""))
    return Text("\n".join(line for _, line in lines), path.name, tuple(number for number, _ in lines))


def _escaped(text: str) -> str:
    """A line that starts "2023." or "-" is no list, and "*" is no emphasis."""
    return re.sub(r"[\\`*_|<&#>]|^[-+=~]|(?<=^\d{4})[.)]", r"\\\g<0>", text)
