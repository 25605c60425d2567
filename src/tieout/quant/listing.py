"""A model's code as a report may print it: what it does, with none of the model's own words."""

import ast
import builtins
import datetime
import math
import re

from tieout.bars import FIELDS

_KEYS = ("date", *FIELDS)
_KNOWN = {"position", "bars", "math", "datetime", "random", "key", "reverse", *_KEYS}.union(
    *map(dir, (builtins, math, list, dict, set, str, datetime.date))
)


def without_words(code: str) -> str:
    """Comments and docstrings go, names are numbered, and any string but a field or part of a date becomes "…"."""
    numbered: dict[str, str] = {}

    def plain(value: object) -> object:
        if isinstance(value, list):
            return [plain(each) for each in value if not _is_idle(each)] or ([ast.Pass()] if value else [])
        if isinstance(value, str) and value not in _KNOWN:
            return numbered.setdefault(value, f"v{len(numbered) + 1}")
        if isinstance(value, ast.Constant):
            text = value.value
            is_plain = isinstance(text, str) and (text in _KEYS or re.fullmatch(r"[\d-]{0,10}", text))
            return ast.Constant("…") if isinstance(text, str | bytes) and not is_plain else value
        if isinstance(value, ast.AST):
            for name, part in ast.iter_fields(value):
                setattr(value, name, plain(part))
        return value

    try:
        plain(tree := ast.parse(code))
        return ast.unparse(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "…"


def _is_idle(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant | ast.JoinedStr | ast.Name)
