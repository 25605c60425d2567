"""Runs a rule written in Python, in Monty: an interpreter in another process, with no files and no network.

The sandbox gets a bar only in exchange for its position at the bar before, so the future is never inside it.
"""

from datetime import datetime
from time import monotonic
from typing import Any

import numpy as np
from pydantic_monty import (
    CollectString,
    Monty,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
    OSPolicy,
    ResourceLimits,
)

from tieout.bars import FIELDS
from tieout.language import say
from tieout.measures import Floats
from tieout.quant.panel import Panel
from tieout.quant.rules import BadRule

MAX_CODE = 10_000  # characters
MAX_SECONDS = 30  # for all symbols
MAX_BAR_SECONDS = 2
MAX_MEMORY = 100_000_000
MAX_PRINTED = 1_000_000

# The same code must give the same positions on any day.
_POLICY: OSPolicy = {"datetime": datetime(1970, 1, 1), "sleep": "zero", "random_start": {"seed": 0}}
_LOOP = """
_bars = {name: [] for name in _fields}
_bar = _exchange(0)
while _bar:
    for _name, _value in zip(_fields, _bar):
        _bars[_name].append(_value)
    _bar = _exchange(position(_bars))
"""


def run_code(code: str, panel: Panel) -> Floats:
    """`code` defines `position(bars)`, which is called at each close of each symbol and returns from −1 to 1."""
    if len(code) > MAX_CODE:
        raise BadRule(f"code may have {MAX_CODE:,} characters.", f"代码最多 {MAX_CODE:,} 个字符。")
    signals, deadline = np.full(panel.is_listed.shape, np.nan), monotonic() + MAX_SECONDS
    try:
        with Monty(max_processes=1, request_timeout=MAX_BAR_SECONDS + 3) as pool:
            for column in range(len(panel.symbols)):
                rows = np.flatnonzero(panel.is_listed[:, column])
                fields = (panel.known(field)[rows, column].tolist() for field in FIELDS)
                bars = list(zip(panel.days[rows].astype(str).tolist(), *fields, strict=True))
                signals[rows, column] = _positions(pool, code, bars, deadline)
    except MontyError as error:
        raise _stopped(error) from None
    return signals


def _positions(pool: Monty, code: str, bars: list[tuple[Any, ...]], deadline: float) -> list[float]:
    """Each symbol has a session of its own, or what the code kept from one would be the future of the next."""
    answers: list[Any] = []

    def exchange(position: object) -> tuple[Any, ...] | None:
        is_valid = isinstance(position, int | float) and -1 <= position <= 1
        answers.append(position if is_valid else None)
        return bars[len(answers) - 1] if is_valid and len(answers) <= len(bars) and monotonic() < deadline else None

    limits: ResourceLimits = {
        "max_feed_duration_secs": max(deadline - monotonic(), 0.01),
        "max_turn_duration_secs": MAX_BAR_SECONDS,
        "max_memory": MAX_MEMORY,
        "max_suspensions": len(bars) + 100,
    }
    with pool.checkout(script_name="rule.py", limits=limits, os_policy=_POLICY) as session:
        session.feed_run(
            code + "\n" + _LOOP,
            inputs={"_fields": ["date", *FIELDS]},
            external_lookup={"_exchange": exchange},
            print_callback=CollectString(MAX_PRINTED),
        )
    if monotonic() >= deadline:
        raise BadRule(f"its code may run for {MAX_SECONDS} seconds.", f"代码最多运行 {MAX_SECONDS} 秒。")
    if None in answers or len(answers) != len(bars) + 1:
        raise BadRule("position(bars) must return a number from -1 to 1.", "position(bars) 须返回 -1 至 1 的数。")
    return answers[1:]


def _stopped(error: MontyError) -> BadRule:
    """The kind of error and its line. Its message is the code's own words, which must not reach a report."""
    is_over_limit = isinstance(error.exception(), TimeoutError | MemoryError)
    if is_over_limit or not isinstance(error, MontyRuntimeError | MontySyntaxError):
        return BadRule("its code ran out of time or memory, and was stopped.", "代码超出时间或内存限制，已被终止。")
    kind, line = type(error.exception()).__name__, next((frame.line for frame in reversed(error.traceback())), 1)
    if isinstance(error.exception(), IndexError):
        advice = say(
            "The lists start with one bar: return 0 until they are long enough.",
            "各列表起初只有一根K线：长度不足时请返回 0。",
        )
    elif isinstance(error.exception(), NameError | ImportError | OSError | RuntimeError):
        advice = say(
            "It must define position(bars), and has no files, network or packages.",
            "代码须定义 position(bars)，且不能使用文件、网络或第三方包。",
        )
    else:
        keys = ", ".join(("date", *FIELDS))
        advice = say(f"It is given `bars`, a dict of lists: {keys}.", f"传入的 `bars` 是由列表组成的字典：{keys}。")
    return BadRule(f"its code raised {kind} at line {line}. {advice}", f"代码在第 {line} 行引发 {kind}。{advice}")
