"""From a rule to orders. A signal at one bar's close is filled in the next bar."""

import ast
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from tieout.errors import DataError
from tieout.language import say
from tieout.measures import Floats
from tieout.quant import rules
from tieout.quant.engine import Orders, Simulation
from tieout.quant.panel import Flags, Frequency, Panel

Rebalance = Literal["signal", Frequency]
COST_BPS = 10.0
MAX_COST_BPS = 1_000


@dataclass(frozen=True)
class Strategy:
    """Long while `rule` holds and short while `short_rule` does, or as `code` says; out when both or neither hold.

    The open positions share the capital equally, unless `weights` gives each symbol a share of its own.
    With `rebalance="signal"` it trades whenever a position changes; otherwise in each period's first bar.
    """

    rule: str = ""
    short_rule: str = ""
    code: str = ""
    weights: tuple[float, ...] = ()
    rebalance: Rebalance = "signal"
    cost_bps: float = COST_BPS

    def __post_init__(self) -> None:
        if bool(self.rule or self.short_rule) == bool(self.code):
            raise rules.BadRule("give either `rule` or `code`.", "请提供 `rule` 或 `code` 之一。")
        check_cost(self.cost_bps)
        for name in ("rule", "short_rule"):  # one spelling, so that the same rule is the same trial
            if text := getattr(self, name):
                object.__setattr__(self, name, ast.unparse(rules.parse(text)))

    def signals(self, panel: Panel) -> Floats:
        """From −1 to 1 at each close, and NaN while the rule cannot yet be evaluated."""
        if self.code:
            from tieout.quant.sandbox import run_code

            return run_code(self.code, panel)
        sides = ((1, self.rule), (-1, self.short_rule))
        values = np.array([side * rules.evaluate(rules.parse(text), panel) for side, text in sides if text])
        return np.where(np.isnan(values).all(axis=0), np.nan, np.nansum(values, axis=0))

    def orders(self, panel: Panel, signals: Floats) -> Orders:
        wanted = np.nan_to_num(signals[panel.first : -1])
        is_due = _changes(wanted) if self.rebalance == "signal" else panel.turns(self.rebalance)[panel.first + 1 :]
        due = np.flatnonzero(is_due | (np.arange(len(wanted)) == 0))
        rows = due + panel.first + 1
        return Orders(rows, _sized(wanted[due], self.weights), panel.fills[rows])

    def run(self, panel: Panel) -> Simulation:
        """Net of costs."""
        return Simulation(panel, self.orders(panel, self.signals(panel)), self.cost_bps / 10_000)

    def parameters(self) -> dict[float, str]:
        texts = filter(None, (self.rule, self.short_rule))
        return {value: label for text in texts for value, label in rules.parameters(text).items()}

    def scaled(self, parameter: float, factor: float) -> Self:
        rule, short_rule = (text and rules.scaled(text, parameter, factor) for text in (self.rule, self.short_rule))
        return replace(self, rule=rule, short_rule=short_rule)


def check_cost(bps: float) -> None:
    if not 0 <= bps <= MAX_COST_BPS:
        raise DataError(
            say(f"cost_bps must be from 0 to {MAX_COST_BPS:,}.", f"cost_bps 须在 0 至 {MAX_COST_BPS:,} 之间。")
        )


def holding(panel: Panel, weights: tuple[float, ...] = (), rebalance: Frequency | None = None) -> Simulation:
    """Bought at the period's first close, with no costs. The weights are set anew when a symbol lists or leaves."""
    listed = panel.is_listed[panel.first :].astype(float)
    is_due = _changes(listed)
    if rebalance:
        is_due[:-1] |= panel.turns(rebalance)[panel.first + 1 :]
    due = np.flatnonzero(is_due)
    return Simulation(panel, Orders(due + panel.first, _sized(listed[due], weights), panel.marks[due + panel.first]))


def _changes(values: Floats) -> Flags:
    return np.append(True, (values[1:] != values[:-1]).any(axis=1))


def _sized(signals: Floats, weights: tuple[float, ...]) -> Floats:
    if not weights:
        equal: Floats = signals / np.maximum(np.count_nonzero(signals, axis=1), 1)[:, None]
        return equal
    if len(weights) != signals.shape[1] or not 0 < sum(map(abs, weights)) <= 1 + 1e-9:
        english = "give one weight for each symbol, with sizes that add up to 1 at most, such as 0.6,0.4."
        raise DataError(say(english, "请为每只证券给出一个权重，绝对值之和不超过 1，如 0.6,0.4。"))
    return np.asarray(signals * weights)
