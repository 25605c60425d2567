"""Printing: styled for a terminal, plain for a pipe."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.markdown import Markdown
from rich.table import Table


def console(stderr: bool = False) -> Console:
    """Markup is off, since what is printed comes from users, documents and models."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: object) -> str:
    """Without the control characters by which a text could drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", str(text))


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def print_markdown(text: str) -> None:
    if sys.stdout.isatty():
        console().print(Markdown(text), soft_wrap=False)
    else:
        print(text, end="")


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [[" ".join(plain(cell).split()) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        print("\n".join("\t".join(row) for row in [head, *cells]))
        return
    table = Table(*head, box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in cells:
        table.add_row(*row)
    console().print(table, soft_wrap=False)
