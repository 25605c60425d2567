"""What a run has tried. The best of many tries looks good by luck, so they are limited and counted."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date, timedelta

from tieout.errors import DataError
from tieout.language import say

LETTERS = "ABC"  # one for each variant that a run may try
MAX_REASON = 300


@dataclass(frozen=True)
class Trial:
    letter: str = ""  # none outside a run
    count: int = 1  # of all trials so far
    by_model: bool = False  # whether its code, if it has any, is a model's


class Trials:
    """A variant is a rule or factor with its settings. A trial is a variant on one symbol or universe."""

    def __init__(self) -> None:
        self._variants: list[Hashable] = []
        self._tried: set[tuple[Hashable, Hashable]] = set()
        self.is_closed = False  # once the out-of-sample period has been seen

    def admit(self, variant: Hashable, symbols: Hashable, reason: str) -> Trial:
        if len(reason) > MAX_REASON:
            raise DataError(say(f"A reason may have {MAX_REASON} characters.", f"理由最多 {MAX_REASON} 个字符。"))
        if self.is_closed and (variant, symbols) not in self._tried:
            english = "Nothing new may be tried: the out-of-sample period has been seen."
            raise DataError(say(english, "样本外期间的结果已被查看，不能再作新的尝试。"))
        if variant not in self._variants:
            if len(self._variants) == len(LETTERS):
                english = "A run may try three variants, and this is a fourth. Report what those three showed."
                raise DataError(say(english, "每次运行最多尝试三个变体，这是第四个。请报告已有三个的结果。"))
            if self._variants and not reason.strip():
                english = "A further variant needs a `reason`: why it might work, in a sentence."
                raise DataError(say(english, "新的变体须给出 `reason`：用一句话说明它为何可能有效。"))
            self._variants.append(variant)
        self._tried.add((variant, symbols))
        return Trial(LETTERS[self._variants.index(variant)], len(self._tried))


def trial_count(given: int | str) -> int:
    if not (re.fullmatch(r"[0-9]{1,7}", str(given)) and 1 <= int(given) <= 1_000_000):
        raise DataError(say("trials must be from 1 to 1,000,000.", "trials 须在 1 至 1,000,000 之间。"))
    return int(given)


def holdout_start(first: date, last: date) -> date:
    """Where the last third begins: at the nearest new year in six years or more, or new month in one or more."""
    span = last - first
    day = last - span / 3
    if span >= timedelta(days=6 * 365 - 10):
        return date((day + timedelta(days=182)).year, 1, 1)
    return (day + timedelta(days=15)).replace(day=1) if span >= timedelta(days=355) else day
