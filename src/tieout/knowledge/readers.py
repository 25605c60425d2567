"""Files to text, page by page."""

import re
from pathlib import Path

from tieout.knowledge.documents import Section, split

SUFFIXES = {".md", ".txt"}


def read(path: Path, data: bytes) -> list[Section]:
    from charset_normalizer import from_bytes

    parts = re.split(r"^#+ (.*)$", str(from_bytes(data).best()), flags=re.MULTILINE)
    pairs = zip(["", *parts[1::2]], parts[::2], strict=True)
    return [Section(1, title, text) for title, body in pairs for text in split(body, 4000)]
