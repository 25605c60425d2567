"""The column names, statement figures and ratios that are known, read from the YAML files beside this one."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def load(name: str) -> dict[str, Any]:
    content: dict[str, Any] = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"))
    return content


def unit_of(metric: str, currency: str) -> str:
    return "shares" if metric.endswith("shares") else f"{currency}/share" if metric.startswith("eps") else currency
